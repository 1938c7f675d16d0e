-- Named items, blocks that are set for a while, and a title's times, in any game.

local t = ...

local SPOT = vector.new(9, 64, 9)
local STONE, ICE = t.game.item("minecraft:stone"), t.game.item("minecraft:ice")
local player

t.case("a named item has its colours, lore and damage, and its attributes count while it is held", function()
	player = t.await_player()
	tussle.send_custom("smith", nil, player)
	t.await(function()
		return player:get_properties().hp_max == 30
	end)
	local sword = player:get_wielded_item()
	local description = sword:get_description()
	assert(description:find("\27(c@#ffaa00)Ember\27(c@#ff0000) Fang", 1, true))
	assert(minetest.strip_colors(description):find("\nWarm\nto the touch", 1, true))
	t.equal(sword:get_tool_capabilities().damage_groups.fleshy, 12)
	t.equal(player:get_physics_override().speed, 1)
	sword:set_wear(1000)
	player:set_wielded_item(sword)
	t.await(function()
		return player:get_wielded_item():get_wear() == 0
	end)
	player:set_wielded_item("")
	t.await(function()
		return player:get_properties().hp_max == 20
	end)
end)

t.case("an item keeps its tag when it is saved, and a click on a block with it is a `use`", function()
	t.tell("equip_key player minecraft:bone")
	local key = player:get_wielded_item():to_string()
	player:set_wielded_item(key)
	t.forget()
	ItemStack(key):get_definition().on_place(player:get_wielded_item(), player, { type = "node", under = SPOT, above = SPOT })
	t.await_event("use player tagged=1 item_name=Key")
	player:set_wielded_item("")
end)

t.case("a block that is set drops nothing, is safe from other mods, and comes back even if it was dug", function()
	minetest.set_node(SPOT, { name = STONE })
	t.tell("set_block 9,64,9 minecraft:ice 30")
	t.equal(minetest.get_node(SPOT).name, ICE)
	assert(minetest.is_protected(SPOT, "Alex"))
	local items, inventory = #t.all("__builtin:item"), player:get_inventory():get_stack("main", 1):to_string()
	minetest.node_dig(SPOT, minetest.get_node(SPOT), player)
	t.equal(minetest.get_node(SPOT).name, "air")
	t.equal(#t.all("__builtin:item"), items)
	t.equal(player:get_inventory():get_stack("main", 1):to_string(), inventory)
	t.await(function()
		return minetest.get_node(SPOT).name == STONE
	end)
	t.equal(next(minetest.get_meta(SPOT):to_table().fields), nil)
	assert(not minetest.is_protected(SPOT, "Alex"))
	minetest.remove_node(SPOT)
end)

t.case("water that is set does not flow, and sand does not fall", function()
	local low, high, sand = vector.new(12, 64, 4), vector.new(14, 66, 4), t.game.water:gsub("water_source", "sand")
	t.tell("set_block 12,64,4 " .. t.game.water .. " 60", "set_block 14,66,4 " .. sand .. " 60")
	minetest.check_for_falling(high)
	t.wait(45)
	t.equal(minetest.get_node(low).name, t.game.water)
	t.equal(minetest.get_node(vector.offset(low, 1, 0, 0)).name, "air")
	t.equal(minetest.get_node(high).name, sand)
	t.wait(20)
	t.equal(minetest.get_node(low).name .. minetest.get_node(high).name, "airair")
end)

t.case("a title is shown for all of its times", function()
	local function is_shown()
		return dump(t.hud(player, "text")):find("brief") ~= nil
	end
	t.tell("message player title brief fade_in=2 stay=4 fade_out=2")
	assert(is_shown())
	t.wait(12)
	assert(not is_shown())
end)
