-- Nodes that are set for a while. The old node is noted in the new one's metadata, so Luanti saves both
-- or neither. Luanti has no hook for a mapblock that loads, so a file lists those to search after a crash.
-- A mapblock is listed before it is changed, and until a later start finds it as it should be.

local use = ...
local rules, bodies, snapshot = use("rules"), use("bodies"), use("snapshot")
local names, places = use("names"), use("places")

local OLD_NODE = "tussle:old_node"
local LIST = minetest.get_worldpath() .. "/tussle/changed_mapblocks.txt"
local MAPBLOCK = 16
local SEARCHES_A_STEP, TICKS_BETWEEN_CHECKS = 32, 20

local hash = minetest.hash_node_position

-- By the hash of its position: that `position`, the `old` node, and the tick at which it `ends`.
local changes = {}
-- For each tick, the changes that were to end then.
local endings = {}
-- The set of the file's lines, and the list of those that are yet to be searched.
local listed, unsearched = {}, {}

local function change_at(position)
	return position and next(changes) and changes[hash(vector.round(position))]
end

local function list_mapblock(position)
	local line = minetest.pos_to_string(vector.multiply(vector.floor(vector.divide(position, MAPBLOCK)), MAPBLOCK))
	if not listed[line] then
		local file = assert(io.open(LIST, "a"))
		assert(file:write("\n", line))
		assert(file:close())
	end
	listed[line] = true
end

local function noted_at(position)
	local name, param2 = minetest.get_meta(position):get_string(OLD_NODE):match("^(%S+) (%d+)$")
	return name and { name = name, param2 = tonumber(param2) }
end

local function note(change)
	minetest.get_meta(change.position):set_string(OLD_NODE, change.old.name .. " " .. change.old.param2)
end

local function put_back(position, old)
	minetest.load_area(position)
	minetest.swap_node(position, old)
	minetest.get_meta(position):from_table(nil)
end

local function undo(change)
	changes[hash(change.position)] = nil
	put_back(change.position, change.old)
end

local function can_replace(position, definition)
	local data, groups = minetest.get_meta(position):to_table() or {}, definition.groups or {}
	local is_unbreakable = not definition.diggable or definition._mcl_hardness == -1 or groups.unbreakable
	local holds_data = next(data.fields or {}) or next(data.inventory or {}) or minetest.get_node_timer(position):is_started()
	return not holds_data and (definition.buildable_to or not is_unbreakable)
end

local function place(position, name)
	if minetest.registered_nodes[name].liquidtype == "none" then
		return minetest.swap_node(position, { name = name })
	end
	-- This way is slower, but does not start a liquid flowing.
	local area = minetest.get_voxel_manip(position, position)
	area:set_node_at(position, { name = name })
	area:write_to_map()
end

function rules.effects.set_block(effect)
	local position, name = places.node_at(snapshot.to_position(effect.position)), names.node(effect.block)
	local definition, change = places.definition(position), changes[hash(position)]
	local old = definition and (change and change.old or noted_at(position))
	if not (old or definition and can_replace(position, definition)) then
		return
	end
	list_mapblock(position)
	change = change or { position = position, old = old or minetest.get_node(position), ends = 0 }
	change.ends = math.max(change.ends, bodies.now + math.max(1, effect.ticks))
	changes[hash(position)], endings[change.ends] = change, endings[change.ends] or {}
	endings[change.ends][change] = true
	note(change)
	place(position, name)
end

table.insert(rules.on_tick, function()
	local ending = endings[bodies.now]
	if ending then
		endings[bodies.now] = nil
		for change in pairs(ending) do
			if change.ends == bodies.now then
				undo(change)
			end
		end
	end
	-- A mod that changes the node, as when ice melts, wipes the note.
	if bodies.now % TICKS_BETWEEN_CHECKS == 0 then
		for _, change in pairs(changes) do
			if places.definition(change.position) and not noted_at(change.position) then
				note(change)
			end
		end
	end
end)

table.insert(rules.on_close, function()
	for _, change in pairs(changes) do
		undo(change)
	end
	endings = {}
end)

--- Puts back what an earlier run left in a mapblock. If that was nothing, it need not be listed.
local function search(line)
	local least = minetest.string_to_pos(line)
	local most = vector.add(least, MAPBLOCK - 1)
	minetest.load_area(least, most)
	for _, position in ipairs(minetest.find_nodes_with_meta(least, most)) do
		local old = not changes[hash(position)] and noted_at(position)
		if old then
			put_back(position, old)
			listed[line] = true
		end
	end
end

local function search_some()
	for _ = 1, math.min(#unsearched, SEARCHES_A_STEP) do
		search(table.remove(unsearched))
	end
	if unsearched[1] then
		minetest.after(0, search_some)
	else
		minetest.safe_file_write(LIST, table.concat(snapshot.sorted(listed), "\n"))
	end
end

local file = io.open(LIST)
if file then
	for line in file:lines() do
		unsearched[#unsearched + 1] = minetest.string_to_pos(line) and line or nil
	end
	file:close()
	minetest.after(0, search_some)
end

-- Such a node must never leave its place, or it would last.
minetest.register_on_mods_loaded(function()
	local dig, is_protected, fall = minetest.node_dig, minetest.is_protected, minetest.check_single_for_falling

	function minetest.node_dig(position, node, digger)
		if not change_at(position) then
			return dig(position, node, digger)
		elseif is_protected(position, digger and digger:get_player_name() or "") then
			return false
		end
		minetest.swap_node(position, { name = "air" })
		return true
	end

	-- This keeps off explosions, pistons, buckets and builders.
	function minetest.is_protected(position, ...)
		return change_at(position) ~= nil or is_protected(position, ...)
	end

	function minetest.check_single_for_falling(position, ...)
		return not change_at(position) and fall(position, ...)
	end
end)
