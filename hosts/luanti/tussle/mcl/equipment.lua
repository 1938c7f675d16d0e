-- Armour, the off hand and enchantments.

local use = ...
local snapshot, components, gear = use("snapshot"), use("components"), use("gear")

-- For each slot: its list and index in a player's inventory, and its keys in a mob's `armor_list`, in
-- VoxeLibre and in Mineclonia.
local SLOTS = {
	head = { list = "armor", index = 2, "helmet", "head" },
	chest = { list = "armor", index = 3, "chestplate", "torso" },
	legs = { list = "armor", index = 4, "leggings", "legs" },
	feet = { list = "armor", index = 5, "boots", "feet" },
	offhand = { list = "offhand", index = 1 },
}

-- The enchantments that do not have Minecraft's name.
local IDS = { curse_of_binding = "binding_curse", curse_of_vanishing = "vanishing_curse" }
local OWN_NAMES = table.key_value_swap(IDS)

local equipment = {}

gear.slots = SLOTS

local function key_of(mob, slot)
	for _, key in ipairs(mob.armor_list and slot or {}) do
		if mob.armor_list[key] then
			return key
		end
	end
end

local function worn(body, slot)
	if body.is_player then
		return body.object:get_inventory():get_stack(slot.list, slot.index)
	end
	local key = key_of(body.mob, slot)
	local stack, whole = ItemStack(key and body.mob.armor_list[key] or ""), ItemStack((body.saved.armor or {})[key])
	return key == slot[1] and whole:get_name() == stack:get_name() and whole or stack
end

--- A class's `equip`. Returns whether the body has the slot.
function equipment.equip(body, name, stack)
	local slot = SLOTS[name]
	local key = body.mob and key_of(body.mob, slot)
	if key then
		-- VoxeLibre knows a mob's armour by its bare name, so the whole stack is kept beside it.
		if key == slot[1] then
			body.saved.armor = body.saved.armor or {}
			body.saved.armor[key] = stack:to_string()
		end
		body.mob.armor_list[key] = key == slot[1] and stack:get_name() or stack:to_string()
		body.mob:set_armor_texture()
	elseif slot and body.is_player then
		body.object:get_inventory():set_stack(slot.list, slot.index, stack)
		mcl_armor.update(body.object)
	end
	return key or slot and body.is_player
end

--- Adds what is worn. Returns its armour points and its toughness.
function equipment.describe(body, entity)
	local properties, points, toughness = entity.properties, 0, 0
	for name, slot in pairs(SLOTS) do
		local stack = worn(body, slot)
		if not stack:is_empty() then
			entity.equipment = entity.equipment or {}
			entity.equipment[name] = snapshot.item(stack)
		end
		if slot.list == "armor" and not stack:is_empty() then
			points = points + minetest.get_item_group(stack:get_name(), "mcl_armor_points")
			toughness = toughness + minetest.get_item_group(stack:get_name(), "mcl_armor_toughness")
			for enchantment, level in pairs(mcl_enchanting.get_enchantments(stack)) do
				local key = "enchantment/minecraft:" .. (IDS[enchantment] or enchantment)
				properties[key] = (properties[key] or 0) + level
			end
		end
	end
	return points, toughness
end

table.insert(components.writers, function(stack, get)
	local meta = stack:get_meta()
	-- The games make the description again from this name and from their snippets.
	if meta:contains(components.NAME) then
		meta:set_string("name", meta:get_string(components.NAME))
	end
	for id, level in pairs(get("enchantments", "table") or {}) do
		local name = tostring(id):gsub("^minecraft:", "")
		name = OWN_NAMES[name] or name
		if mcl_enchanting.enchantments[name] and type(level) == "number" and mcl_enchanting.is_enchantable(stack:get_name()) then
			mcl_enchanting.enchant(stack, name, level)
		end
	end
end)

tt.register_snippet(function(_, _, stack)
	return stack and stack:get_meta():get(components.LORE), false
end)

local unload_enchantments = mcl_enchanting.unload_enchantments

--- This resets a weapon's damage, before its enchantments add to it.
function mcl_enchanting.unload_enchantments(stack)
	unload_enchantments(stack)
	gear.arm(stack)
end

return equipment
