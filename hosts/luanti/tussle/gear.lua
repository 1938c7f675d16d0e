-- Items' attribute modifiers, and unbreakable items. Luanti has no hook for what a player holds or wears,
-- so it is looked at twice a second, in worlds where a rule has made such an item.

local use = ...
local rules, bodies, snapshot, storage = use("rules"), use("bodies"), use("snapshot"), use("storage")
local components, traits = use("components"), use("traits")

local MODIFIERS, UNBREAKABLE, IS_USED = "tussle:modifiers", "tussle:unbreakable", "has_gear"
local TICKS_BETWEEN_LOOKS = 10
local MAX_DAMAGE = 32767
-- A player's own, before any rule's.
local BASES = { armor = 0, max_health = minetest.PLAYER_MAX_HP_DEFAULT, movement_speed = 0.1, scale = 1 }
local GROUPS = { mainhand = "hand", offhand = "hand", head = "armor", chest = "armor", legs = "armor", feet = "armor" }

local gear = {
	--- The `list` and `index` of each slot of a player's but the main hand.
	slots = {},
}

local is_used = storage:contains(IS_USED)

--- Adds a stack's modifiers that count in a slot to the sums for each attribute.
local function add_up(sums, stack, slot)
	local written = stack:get_meta():get(MODIFIERS)
	for _, modifier in ipairs(written and minetest.parse_json(written) or {}) do
		if modifier.slot == slot or modifier.slot == GROUPS[slot] or modifier.slot == "any" then
			local sum = sums[modifier.type] or { added = 0, share = 1, factor = 1 }
			sums[modifier.type] = sum
			if modifier.operation == "add_multiplied_base" then
				sum.share = sum.share + modifier.amount
			elseif modifier.operation == "add_multiplied_total" then
				sum.factor = sum.factor * (1 + modifier.amount)
			else
				sum.added = sum.added + modifier.amount
			end
		end
	end
	return sums
end

local function modified(base, sum)
	return (base + sum.added) * sum.share * sum.factor
end

--- Gives a weapon the damage and the speed that its modifiers say. As in Minecraft, they replace its own.
function gear.arm(stack)
	local sums = add_up({}, stack, "mainhand")
	if sums.attack_damage or sums.attack_speed then
		local tool = stack:get_tool_capabilities()
		if sums.attack_damage then
			tool.damage_groups.fleshy = snapshot.clamp(math.floor(modified(1, sums.attack_damage) + 0.5), 0, MAX_DAMAGE)
		end
		if sums.attack_speed then
			tool.full_punch_interval = 1 / math.max(0.1, modified(4, sums.attack_speed))
		end
		stack:get_meta():set_tool_capabilities(tool)
	end
end

table.insert(components.writers, function(stack, get)
	local meta, modifiers = stack:get_meta(), {}
	for _, it in ipairs(get("attribute_modifiers", "table") or {}) do
		if type(it) == "table" and type(it.type) == "string" and type(it.amount) == "number" then
			local attribute = it.type:match("[^:.]*$")
			table.insert(modifiers, { type = attribute, amount = it.amount, operation = it.operation, slot = it.slot or "any" })
		end
	end
	meta:set_string(MODIFIERS, modifiers[1] and minetest.write_json(modifiers) or "")
	meta:set_string(UNBREAKABLE, get("unbreakable") and "1" or "")
	gear.arm(stack)
	if not is_used and (modifiers[1] or get("unbreakable")) then
		is_used = true
		storage:set_string(IS_USED, "1")
	end
end)

local function look_at(body)
	local player, sums = body.object, {}
	local inventory = player:get_inventory()
	local function count(slot, list, index)
		local stack = inventory:get_stack(list, index)
		add_up(sums, stack, slot)
		if stack:get_wear() > 0 and stack:get_meta():contains(UNBREAKABLE) then
			stack:set_wear(0)
			inventory:set_stack(list, index, stack)
		end
	end
	count("mainhand", player:get_wield_list(), player:get_wield_index())
	for slot, place in pairs(gear.slots) do
		count(slot, place.list, place.index)
	end
	for attribute, base in pairs(BASES) do
		base = body.saved.properties[attribute] or base
		traits.modify(body, attribute, sums[attribute] and modified(base, sums[attribute]), base)
	end
end

table.insert(rules.on_tick, function()
	if is_used and bodies.now % TICKS_BETWEEN_LOOKS == 0 then
		for _, player in ipairs(minetest.get_connected_players()) do
			if bodies.of(player) then
				rules.guarded("apply an item's attributes", look_at, bodies.of(player))
			end
		end
	end
end)

return gear
