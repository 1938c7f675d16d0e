-- The games' own statuses and fire, for their mobs and players.

local use = ...
local rules, damage_types = use("rules"), use("damage_types")

local TICKS_A_SECOND, MAX_TICKS = 20, 2 ^ 31 - 1

-- The statuses that do not have Minecraft's name.
local IDS = {
	dolphin_grace = "dolphins_grace",
	food_poisoning = "hunger",
	hero_of_village = "hero_of_the_village",
	bad_luck = "unluck",
	fatigue = "mining_fatigue",
	leaping = "jump_boost",
	swiftness = "speed",
	withering = "wither",
}

-- VoxeLibre gives these to no mob, and this mod can.
local STAND_INS = table.key_value_swap({ "swiftness", "slowness", "resistance", "fire_resistance" })

-- The health that each gives at level 1. Each further level doubles it.
local INSTANT = { ["minecraft:instant_health"] = 4, ["minecraft:instant_damage"] = -6 }

local statuses = {}

local function id_of(name)
	return "minecraft:" .. (IDS[name] or name)
end

local function name_of(id)
	for name in pairs(mcl_potions.registered_effects) do
		if id_of(name) == id then
			return name
		end
	end
end

--- A class's `give_status`. Returns false for one that is left to this mod.
function statuses.give(body, id, level, ticks, is_hidden)
	local name = name_of(id)
	if INSTANT[id] and level > 0 then
		mcl_potions.healing_func(body.object, INSTANT[id] * 2 ^ math.min(level - 1, 16))
		return true
	elseif not name then
		return false
	end
	mcl_potions.clear_effect(body.object, name)
	if level > 0 and mcl_potions.give_effect_by_level(name, body.object, level, ticks / TICKS_A_SECOND, is_hidden) then
		return true
	elseif level > 0 and not STAND_INS[name] then
		rules.cannot_take(body, "the status `" .. id .. "`")
	end
	return not STAND_INS[name]
end

--- A class's `absorb`. The games keep absorption in the status, so a body that has none gets an endless one.
function statuses.absorb(body, amount)
	local old = mcl_potions.get_effect(body.object, "absorption")
	local seconds, is_hidden = old and old.dur - old.timer or math.huge, not old or old.no_particles
	mcl_potions.clear_effect(body.object, "absorption")
	-- Their bar takes only a whole number as its size.
	if amount > 0 and mcl_potions.give_effect("absorption", body.object, math.ceil(amount), seconds, is_hidden) then
		mcl_potions.get_effect(body.object, "absorption").absorb = amount
		return true
	end
end

--- An endless status would keep out a weaker one, such as a golden apple's.
function statuses.end_spent_absorption(body)
	local effect = mcl_potions.get_effect(body.object, "absorption")
	if effect and effect.dur == math.huge and effect.absorb <= 0 then
		mcl_potions.clear_effect(body.object, "absorption")
	end
end

function statuses.ignite(body, ticks)
	if ticks > 0 then
		mcl_burning.set_on_fire(body.object, ticks / TICKS_A_SECOND)
	else
		mcl_burning.extinguish(body.object)
	end
end

function statuses.resists_fire(body, hit)
	return damage_types.has(hit.damage_type, "is_fire") and mcl_potions.has_effect(body.object, "fire_resistance")
end

function statuses.describe(body, properties)
	for name in pairs(mcl_potions.registered_effects) do
		local effect = mcl_potions.get_effect(body.object, name)
		if effect then
			properties["status/" .. id_of(name)] = math.floor(mcl_potions.get_effect_level(body.object, name) + 0.5)
			properties["status_ticks/" .. id_of(name)] = math.min(math.ceil((effect.dur - effect.timer) * TICKS_A_SECOND), MAX_TICKS)
		end
	end
	properties.absorption = (mcl_potions.get_effect(body.object, "absorption") or {}).absorb or 0
	properties.on_fire = not not mcl_burning.is_burning(body.object)
end

return statuses
