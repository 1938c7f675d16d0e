-- Gives the world the conformance suite's map for a while, since its probe says all that it sees.

local t = ...

local SETTINGS = minetest.get_worldpath() .. "/tussle/tussle.toml"
local player, cow, first_settings

local function reload(settings)
	assert(minetest.safe_file_write(SETTINGS, settings))
	t.type("Alex", "/tussle reload")
end

t.case("/tussle reload reads tussle.toml, and everyone enters the map that it gives", function()
	local file = assert(io.open(SETTINGS))
	first_settings = file:read("*a")
	file:close()
	player, cow = t.await_player(), minetest.add_entity(vector.new(2, 9, 14), "minecraft:cow")
	player:set_hp(20)
	reload('[[worlds]]\nmatch = "*"\nmap = "suite/probe"\ngrants.game_rules = ["keep_inventory"]\n')
	t.await_event("join player health=20 difficulty=hard")
	t.await_event("spawn a health=10 reason=loaded difficulty=hard")
	assert(minetest.registered_chatcommands.probe and not minetest.registered_chatcommands.bingo)
end)

t.case("/tussle check answers when it is done", function()
	t.type("Alex", "/tussle check")
	t.await_chat("No errors in suite/probe")
end)

t.case("someone who is not in the game needs a command's privilege too", function()
	t.type("Steve", "/guarded")
	t.await_chat("missing privileges")
end)

t.case("another mod's modifier reduces a rule's damage", function()
	t.tell("status player resistance 0 0")
	t.share = 0.5
	t.tell("damage player 8 base magic a")
	t.share = nil
	t.await_event("hurt player amount=8 type=minecraft:magic by=a health=20 difficulty=hard label=probe depth=1")
	t.equal(player:get_hp(), 16)
	cow:remove()
end)

t.case("a mob that Mobs Redo spawns by itself is natural", function()
	minetest.set_node(vector.new(15, 8, 15), { name = "wool:yellow" })
	t.await_event("spawn b health=20 reason=natural difficulty=hard")
	minetest.set_node(vector.new(15, 8, 15), { name = "default:stone" })
	t.find("minecraft:husk"):remove()
end)

t.case("a projectile whose code fails is removed, and the server goes on", function()
	t.expect_warning("A launched tussle_test:faulty_arrow failed", "launch tussle_test:faulty_arrow 2,10,2 0,1,0 player")
	t.equal(t.find("tussle_test:faulty_arrow"), nil)
end)

t.case("a crowd with long names does not make an event too large", function()
	-- Each of these takes six bytes in JSON.
	local name = ("\1"):rep(1000)
	for _ = 1, 260 do
		minetest.add_entity(player:get_pos(), "minecraft:pig"):set_properties({ nametag = name, is_visible = false })
	end
	t.tell("timer player 1 2")
	t.await_event("timer player name=bell health=16 difficulty=hard crowd=256")
	for _, pig in ipairs(t.all("minecraft:pig")) do
		pig:remove()
	end
end)

t.case("no more texts float than the setting allows", function()
	for _ = 1, 20 do
		tussle.send_custom("probe", { "floating_text 2,10,2 many 60000" })
	end
	t.settle()
	t.equal(#t.all("tussle:text"), 16)
end)

t.case("a map that loses the world takes its bars, grid, texts and commands along", function()
	t.tell("boss_bar king all King 0.5", "item_grid default:apple", "game_rule keep_inventory true")
	t.equal(t.game.bars(player)[1], "King 0.5")
	reload(first_settings)
	t.await(function()
		return not t.find("tussle:text")
	end)
	t.equal(table.indexof(t.game.bars(player), "King 0.5"), -1)
	t.equal(t.forms[#t.forms], "")
	assert(minetest.registered_chatcommands.bingo and not minetest.registered_chatcommands.probe)
end)
