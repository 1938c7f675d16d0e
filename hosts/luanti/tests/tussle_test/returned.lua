-- What leaving.lua left.

local t = ...

t.case("after a restart, a persistent monster has its great health, name, age and armour", function()
	t.build_floor()
	local it = t.await_event("spawn health=45000 reason=loaded")
	local husk = t.find(t.game.entity("minecraft:husk"))
	t.forget()
	t.tell(husk, "look max_health name baby persistent armor")
	t.expect("look max_health=90000 name=Bob baby=1 persistent=1 armor=5")
	t.tell(("damage %s 10 base mob_attack %s"):format(it, it))
	t.expect("hurt health=45000", "damaged health=44992")
end)

t.case("the cow has its rider, disguise and flag, and hunts. The block was put back", function()
	local cow = t.await(function()
		return t.find(t.game.entity("minecraft:cow"), function(entity)
			return entity.object:get_children()[1]
		end)
	end)
	local zombie = minetest.registered_entities[t.game.entity("minecraft:zombie")]
	assert(dump(zombie.texture_list):find(cow:get_properties().textures[1], 1, true))
	t.equal(cow:get_properties().collide_with_objects, false)
	t.equal(minetest.get_node(vector.new(3, 64, 9)).name, "air")
	local prey = t.cast("minecraft:cow", t.feet(cow).x + 1.25, t.feet(cow).z)
	t.tell("add_tag " .. prey .. " prey")
	t.await_event("hurt " .. prey .. " amount=2 type=minecraft:mob_attack")
end)
