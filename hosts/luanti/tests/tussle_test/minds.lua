-- Goals, enemies, stuns and mounts, with real steps and physics, in any game.

local t = ...

local player

local function tell(orders, ...)
	t.tell(unpack(orders:format(...):split("; ")))
end

local function distance(a, b)
	return vector.distance(t.feet(a), t.feet(b))
end

local function clear()
	for _, entity in pairs(minetest.luaentities) do
		if entity._cmi_is_mob or entity.is_mob then
			entity.object:remove()
		end
	end
	player:set_pos(vector.new(1, 64, 1))
	tell("forget; set_health player 20")
	t.forget()
end

local function count_seen(pattern)
	return select(2, table.concat(t.saw, "\n"):gsub(pattern, ""))
end

local function wall(name)
	for z = 0, 5 do
		minetest.set_node(vector.new(6, 64, z), { name = name })
		minetest.set_node(vector.new(6, 65, z), { name = name })
	end
end

t.case("a cow with `melee` and `players` hunts a player, unless they are in creative", function()
	t.build_floor()
	player = t.await_player()
	clear()
	local it, cow, mob = t.cast("minecraft:cow", 12, 10)
	t.game.set_creative(player, true)
	tell("set_goals %s melee; set_enemies %s players; set_attribute %s attack_damage 3", it, it, it)
	t.wait(25)
	t.equal(t.game.target(mob), nil)
	t.game.set_creative(player, false)
	t.await_event("hurt player amount=3 type=minecraft:mob_attack by=" .. it)
	assert(distance(cow, player) < 3)
end)

t.case("a stunned mob neither walks nor strikes, but falls, and hunts again afterwards", function()
	local cow = t.find(t.game.entity("minecraft:cow"))
	tussle.send_custom("probe", { "stun it 600", "teleport it 2,66,1" }, cow)
	t.forget()
	t.await(function()
		return t.feet(cow).y < 64.1
	end)
	t.wait(30)
	t.equal(count_seen("hurt player"), 0)
	t.tell(cow, "teleport it 9,64,1")
	t.wait(30)
	assert(t.feet(cow).x > 8.5)
	t.tell(cow, "stun it 0")
	t.await_event("hurt player")
end)

t.case("two factions fight, and each spares its own even when it is struck", function()
	clear()
	local labels, objects = {}, {}
	for index, place in ipairs({ { 4, 10 }, { 4, 12 }, { 13, 10 }, { 13, 12 } }) do
		labels[index], objects[index] = t.cast("minecraft:cow", unpack(place))
		tell("add_tag %s %s; set_attribute %s max_health 500", labels[index], index <= 2 and "red" or "blue", labels[index])
		tell("set_health %s 500", labels[index])
	end
	for index, label in ipairs(labels) do
		tell("set_enemies %s attackers,mobs #%s", label, index <= 2 and "red" or "blue")
	end
	t.game.strike(objects[1], objects[2], 1)
	t.forget()
	for _, label in ipairs(labels) do
		tell("set_goals %s melee", label)
	end
	local places = table.key_value_swap(labels)
	t.await(function()
		local has_struck = {}
		for victim, attacker in table.concat(t.saw, "\n"):gmatch("hurt (%S+)[^\n]* by=(%S+)") do
			assert((places[victim] <= 2) ~= (places[attacker] <= 2), attacker .. " struck " .. victim)
			has_struck[places[attacker] <= 2] = true
		end
		return has_struck[true] and has_struck[false] and count_seen("hurt") >= 6
	end)
end)

t.case("a cow with `ranged` shoots from afar, and hits", function()
	clear()
	local it, cow = t.cast("minecraft:cow", 14, 1)
	tell("set_goals %s ranged radius=7; set_enemies %s players", it, it)
	t.await_event("shoot " .. it)
	assert(distance(cow, player) < 7.5 and distance(cow, player) > 4)
	t.await_event("hurt player source=minecraft:arrow by=" .. it)
end)

t.case("in a game with no arrows, it shoots this mod's own", function()
	clear()
	local arrows = {}
	for _, name in ipairs({ "minecraft:arrow", "mcl_bows:arrow_entity" }) do
		arrows[name], minetest.registered_entities[name] = minetest.registered_entities[name], nil
	end
	local it = t.cast("minecraft:cow", 7, 1)
	tell("set_goals %s ranged; set_target %s player", it, it)
	t.await_event("hurt player amount=3 source=tussle:arrow by=" .. it)
	for name, definition in pairs(arrows) do
		minetest.registered_entities[name] = definition
	end
end)

t.case("a plain entity that moves by itself stops while it is stunned, and takes goals", function()
	clear()
	local it, cow = t.cast("minecraft:cow", 4, 12)
	local dummy = tussle.convert(cow, "tussle_test:dummy")
	dummy:get_luaentity().on_step = function()
		dummy:set_velocity(vector.new(0, 0, -1))
	end
	tell("stun %s 600", it)
	t.wait(15)
	assert(vector.length(dummy:get_velocity()) < 0.01)
	tell("stun %s 0", it)
	t.equal(dummy:get_velocity().z, -1)
	tell("set_goals %s melee; set_enemies %s players", it, it)
	t.await_event("hurt player amount=2 by=" .. it)
	dummy:remove()
end)

t.case("a mob walks around a wall, and a guard drops its target and goes home", function()
	clear()
	wall(t.game.item("minecraft:stone"))
	local it, cow, mob = t.cast("minecraft:cow", 9, 3)
	tell("set_goals %s go_to place=3,64,3 speed=2", it)
	t.await(function()
		return vector.distance(t.feet(cow), vector.new(3, 64, 3)) < 1.1
	end)
	wall("air")
	tell("teleport %s 9,64,9; set_goals %s guard,melee radius=3; set_target %s player", it, it, it)
	t.await(function()
		return not t.game.target(mob)
	end)
	assert(vector.distance(t.feet(cow), vector.new(9, 64, 9)) > 2.5)
	t.await(function()
		return vector.distance(t.feet(cow), vector.new(9, 64, 9)) < 1.1
	end)
	t.equal(count_seen("hurt"), 0)
end)

t.case("a mob strolls, and its goals, enemies and flags follow it to a new body", function()
	clear()
	local it, cow = t.cast("minecraft:cow", 8, 8)
	tell("set_goals %s melee,stroll speed=2; set_enemies %s #prey; set_property %s invisible 1", it, it, it)
	t.await(function()
		return vector.distance(t.feet(cow), vector.new(8, 64, 8)) > 1
	end)
	local husk = tussle.convert(cow, t.game.entity("minecraft:husk"))
	t.equal(husk:get_properties().textures[1], "blank.png")
	tell("add_tag player prey")
	t.await_event("hurt player by=" .. it)
	tell("remove_tag player prey")
end)

t.case("a mob leaps at its target, and a chaser stops beside it and never strikes", function()
	clear()
	local it, cow = t.cast("minecraft:cow", 4, 1)
	tell("set_goals %s leap; set_target %s player", it, it)
	t.await(function()
		return t.feet(cow).y > 64.6 and t.feet(cow).x < 3.5
	end)
	tell("set_goals %s chase speed=2; teleport %s 6,64,1", it, it)
	t.await(function()
		return distance(cow, player) < 2
	end)
	t.wait(5)
	t.equal(count_seen("hurt player"), 0)
end)

t.case("a minion follows its owner from five nodes to two", function()
	clear()
	tell("on arrival set_goals it follow speed=2; summon minecraft:cow 5,64,1 player -")
	t.await_event("spawn")
	local cow = t.find(t.game.entity("minecraft:cow"))
	t.wait(10)
	assert(distance(cow, player) > 3.9)
	t.tell(cow, "teleport it 7,64,1")
	t.await(function()
		return distance(cow, player) <= 2
	end)
end)

t.case("the options and the goal that this game lacks do no harm", function()
	clear()
	local it, cow = t.cast("minecraft:cow", 12, 12)
	tell("sound a 1,64,1 category=voice; particle dust_color_transition 1,64,1 1 color=255 fade=1 range=64")
	tell("boss_bar a all King 1 fog=1 dark=1 music=1; hide_boss_bar a all; status %s speed 1 99 no_icon=1", it)
	tell("set_goals %s doors; disguise %s minecraft:player baby=1 nameless=1 material=stone", it, it)
	t.equal(cow:get_properties().mesh, player:get_properties().mesh)
end)

t.case("a stunned player cannot move, and then has the speed that another mod gave meanwhile", function()
	clear()
	local physics = getmetatable(player).get_physics_override
	tell("stun player 600")
	player:set_physics_override({ speed = 1.5 })
	t.equal(physics(player).speed + physics(player).jump, 0)
	tell("stun player 0")
	t.equal(physics(player).speed, 1.5)
	player:set_physics_override({ speed = 1 })
	tell("stun player 600; set_health player 0")
	t.await_event("death player")
	player:respawn()
	t.equal(physics(player).speed, 1)
	t.equal(physics(player).jump, 1)
end)

t.case("a rider goes with its vehicle, cannot carry it, and gets off when it dies", function()
	clear()
	local rider, husk = t.cast("minecraft:husk", 4, 12)
	local vehicle, cow = t.cast("minecraft:cow", 6, 12)
	local size = husk:get_properties().visual_size.y
	tell("mount %s %s; set_goals %s go_to place=12,64,12 speed=2", rider, vehicle, vehicle)
	t.expect_warning("cannot ride itself or its own rider", ("mount %s %s"):format(vehicle, rider))
	t.await(function()
		return husk:get_pos().x > 10
	end)
	t.equal(husk:get_attach(), cow)
	tell("set_health %s 0", vehicle)
	t.await(function()
		return not husk:get_attach()
	end)
	assert(math.abs(husk:get_properties().visual_size.y - size) < 0.001)
end)

t.case("a disguise holds when the game changes the mob's looks, which come back after it", function()
	clear()
	local it, cow = t.cast("minecraft:cow", 12, 12)
	tell("disguise %s minecraft:player skin=Alex", it)
	cow:set_properties({ textures = { "bubble.png" } })
	t.equal(cow:get_properties().mesh, player:get_properties().mesh)
	t.equal(cow:get_properties().textures[1], player:get_properties().textures[1])
	assert(math.abs(t.feet(cow).y - 64) < 0.1)
	tell("disguise %s", it)
	t.equal(cow:get_properties().textures[1], "bubble.png")
	clear()
end)
