-- Items: what players gain, what rules give, grids to look at, and shared containers.

local use = ...
local library, rules, bodies, snapshot = use("library"), use("rules"), use("bodies"), use("snapshot")

local GRID_FORM, CONTAINER_FORM = "tussle:grid:", "tussle:container:"
local TICKS_BETWEEN_LOOKS = 5
local MAX_COLUMNS, MAX_ROWS = 16, 6
-- In formspec units: a slot, the step from one to the next, the margin, and the title's room.
local SLOT, STEP, MARGIN, TOP = 1, 1.25, 0.4, 1

local effects, storage, names, components = rules.effects, use("storage"), use("names"), use("components")

local inventories = {
	--- The lists of a player's in which an item counts as theirs.
	lists = { "main" },
	--- Called with a player and a list of theirs, after a rule has taken from it.
	on_taken = function() end,
}

function effects.drop_item(effect)
	minetest.add_item(snapshot.to_position(effect.position), snapshot.to_stack(effect.item))
end

function effects.give_item(effect, target)
	local stack = snapshot.to_stack(effect.item)
	local left = target.is_player and target.object:get_inventory():add_item("main", stack) or stack
	minetest.add_item(target.object:get_pos(), left)
end

--- Whether a stack is what `take_item` names: an id, or `#` and the tag that a rule gave it.
local function is_wanted(stack, wanted)
	if wanted:sub(1, 1) == "#" then
		return stack:get_meta():get(components.TAG) == wanted:sub(2)
	end
	return stack:get_name() == wanted or names.id(stack:get_name()) == snapshot.namespaced(wanted)
end

function effects.take_item(effect, target)
	if not target.is_player then
		return
	end
	local player, left = target.object, effect.count
	local inventory = player:get_inventory()
	local function take(list, index)
		local stack = inventory:get_stack(list, index)
		if left > 0 and is_wanted(stack, effect.item) then
			left = left - stack:take_item(math.min(left, stack:get_count())):get_count()
			inventory:set_stack(list, index, stack)
			inventories.on_taken(player, list)
		end
	end
	take(player:get_wield_list(), player:get_wield_index())
	-- In the crafting grid, an item would be safe from the rules.
	for _, list in ipairs({ "main", "craft", unpack(inventories.lists, 2) }) do
		for index = 1, inventory:get_size(list) do
			take(list, index)
		end
	end
end

function effects.equip(effect, target)
	local stack = effect.item and snapshot.to_stack(effect.item) or ItemStack()
	if target.is_player and effect.slot == "mainhand" then
		target.object:set_wielded_item(stack)
	elseif not (target.class.equip and target.class.equip(target, effect.slot, stack)) and effect.item then
		rules.cannot_take(target, "an item in `" .. effect.slot .. "`")
	end
end

--- Mods put items in inventories with no hook, so this looks for stacks that have grown.
local function report_gains(body)
	local before, counts, stacks = body.counts, {}, {}
	for _, list in ipairs(inventories.lists) do
		for _, stack in ipairs(body.object:get_inventory():get_list(list) or {}) do
			local name = stack:get_name()
			if not counts[name] and name ~= "" then
				stacks[#stacks + 1] = stack
			end
			counts[name] = (counts[name] or 0) + stack:get_count()
		end
	end
	body.counts = counts
	-- What a player has at the first look is not a gain.
	for _, stack in ipairs(before and stacks or {}) do
		if counts[stack:get_name()] > (before[stack:get_name()] or 0) then
			rules.report({ event = "item", item = snapshot.item(stack) }, body)
		end
	end
end

table.insert(rules.on_tick, function()
	if bodies.now % TICKS_BETWEEN_LOOKS == 0 and library.wants_items() then
		for _, player in ipairs(minetest.get_connected_players()) do
			if bodies.of(player) then
				report_gains(bodies.of(player))
			end
		end
	end
end)

local function frame(columns, height, title)
	local width = math.max(2 * MARGIN + columns * STEP - (STEP - SLOT), 5)
	return ("formspec_version[4]size[%f,%f]label[%f,0.5;%s]"):format(width, height, MARGIN, minetest.formspec_escape(title))
end

local function show(body, form, formspec)
	body.form = formspec ~= "" and form or nil
	minetest.show_formspec(body.object:get_player_name(), form, formspec)
end

minetest.register_on_player_receive_fields(function(player, form, fields)
	local body = bodies.of(player)
	if body and (fields.quit or form ~= body.form) then
		body.form = nil
	end
end)

local function grid(effect)
	local columns = snapshot.clamp(effect.columns, 1, MAX_COLUMNS)
	local parts = { frame(columns, TOP + math.ceil(#effect.cells / columns) * STEP + MARGIN / 2, effect.text) }
	for index, cell in ipairs(effect.cells) do
		local x, y = MARGIN + (index - 1) % columns * STEP, TOP + math.floor((index - 1) / columns) * STEP
		local area = ("%f,%f;%f,%f"):format(x, y, SLOT, SLOT)
		local item = names.item(cell.item.id)
		local definition = minetest.registered_items[item]
		local name = cell.item.name or definition and definition.description or cell.item.id
		parts[#parts + 1] = ("box[%s;%s]"):format(area, cell.marked and "#2E9E3EFF" or "#00000060")
		parts[#parts + 1] = ("item_image[%s;%s]"):format(area, minetest.formspec_escape(item))
		parts[#parts + 1] = ("tooltip[%s;%s]"):format(area, minetest.formspec_escape(name))
	end
	return table.concat(parts)
end

function effects.item_grid(effect)
	local body, form = effect.players[1], GRID_FORM .. effect.id
	if body and (effect.open or body.form == form) then
		show(body, form, #effect.cells > 0 and grid(effect) or "")
	end
end

function inventories.close_grid(body)
	if body.form and body.form:sub(1, #GRID_FORM) == GRID_FORM then
		show(body, body.form, "")
	end
end

--- A name for a container that is safe in a formspec.
local function container_name(id)
	return "tussle_" .. minetest.sha1(id)
end

local function store(inventory)
	local stacks = {}
	for index, stack in ipairs(inventory:get_list("main")) do
		stacks[index] = stack:to_string()
	end
	storage:set_string(inventory:get_location().name, minetest.serialize(stacks))
end

local containers = {}

local function container(name, size)
	if not containers[name] then
		-- Every client is sent a detached inventory, but only those who were shown it may change it.
		local function allow(player, count)
			local body = bodies.of(player)
			return body and body.form == CONTAINER_FORM .. name and count or 0
		end
		local function allow_stack(_, _, _, stack, player)
			return allow(player, stack:get_count())
		end
		containers[name] = minetest.create_detached_inventory(name, {
			allow_move = function(_, _, _, _, _, count, player)
				return allow(player, count)
			end,
			allow_put = allow_stack,
			allow_take = allow_stack,
			on_move = store,
			on_put = store,
			on_take = store,
		})
		local stacks = minetest.deserialize(storage:get_string(name)) or {}
		containers[name]:set_size("main", #stacks)
		containers[name]:set_list("main", stacks)
	end
	containers[name]:set_size("main", math.max(size, containers[name]:get_size("main")))
end

function effects.open_container(effect)
	local body, name, rows = effect.players[1], container_name(effect.id), snapshot.clamp(effect.rows, 1, MAX_ROWS)
	if body then
		container(name, 9 * rows)
		local below = TOP + rows * STEP + MARGIN
		local columns = body.object:get_inventory():get_size("main") > 32 and 9 or 8
		show(body, CONTAINER_FORM .. name, table.concat({
			frame(9, below + 4 * STEP + MARGIN / 2, effect.text),
			("list[detached:%s;main;%f,%f;9,%d;]"):format(name, MARGIN, TOP, rows),
			("list[current_player;main;%f,%f;%d,4;]listring[]"):format(MARGIN + (9 - columns) * STEP / 2, below, columns),
		}))
	end
end

function effects.discard_container(effect)
	local name = container_name(effect.id)
	for _, body in pairs(bodies.all) do
		if body.form == CONTAINER_FORM .. name then
			show(body, body.form, "")
		end
	end
	if containers[name] then
		minetest.remove_detached_inventory(name)
		containers[name] = nil
	end
	storage:set_string(name, "")
end

return inventories
