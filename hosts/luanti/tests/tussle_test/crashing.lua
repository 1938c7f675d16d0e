-- Leaves blocks set, for test.sh to kill the server.

local t = ...

t.case("blocks are set, and the world is saved with them", function()
	t.build_floor()
	minetest.set_node(vector.new(9, 64, 9), { name = t.game.item("minecraft:stone"), param2 = 3 })
	t.tell("set_block 9,64,9 minecraft:ice 9000", "set_block 9,65,9 minecraft:ice 9000")
	t.tell("set_block 9,65,9 minecraft:stone 9000")
	-- test.sh has it saved every 10 ticks.
	t.wait(60)
	minetest.log("action", "[crash wanted]")
	t.wait(math.huge)
end)
