-- The blocks that crashing.lua left.

local t = ...

local found, swap_node = {}, minetest.swap_node

function minetest.swap_node(position, node)
	found[position.y] = minetest.get_node(position).name
	return swap_node(position, node)
end

t.case("after a crash, the blocks that were set are put back, with nobody near", function()
	t.await(function()
		return found[64] and found[65]
	end)
	t.equal(found[64], t.game.item("minecraft:ice"))
	t.equal(found[65], t.game.item("minecraft:stone"))
	t.equal(minetest.get_node(vector.new(9, 64, 9)).name, t.game.item("minecraft:stone"))
	t.equal(minetest.get_node(vector.new(9, 64, 9)).param2, 3)
	t.equal(minetest.get_node(vector.new(9, 65, 9)).name, "air")
end)

t.case("a block is put back when the world gets another map", function()
	t.build_floor()
	t.tell("set_block 9,65,9 minecraft:ice 9000")
	t.operate("status")
	t.equal(minetest.get_node(vector.new(9, 65, 9)).name, t.game.item("minecraft:ice"))
	local folder = minetest.get_worldpath() .. "/tussle/"
	minetest.mkdir(folder .. "empty")
	assert(minetest.safe_file_write(folder .. "empty/map.toml", ""))
	assert(minetest.safe_file_write(folder .. "tussle.toml", '[[worlds]]\nmatch = "*"\nmap = "empty"\n'))
	t.operate("reload")
	t.equal(minetest.get_node(vector.new(9, 65, 9)).name, "air")
end)
