-- The games' damage modifiers, in three stages, so that the rules can come between them:
--   attack   what makes the hit: criticals, Strength, and landing in water
--   defence  Resistance, absorption, shields, armour and enchantments
--   rescue   totems

local use = ...
local reasons, statuses = use("mcl/reasons"), use("mcl/statuses")

local LAST_ATTACK, FIRST_RESCUE = -100, 1000

local origins = setmetatable({}, { __mode = "k" })

local modifiers = {
	--- Mineclonia applies them to mobs too, and keeps fractions of a player's health.
	is_mineclonia = mcl_damage.damage_player ~= nil,
}

local function is_from(modifier, mod)
	origins[modifier] = origins[modifier] or debug.getinfo(modifier.func, "S").source
	return origins[modifier]:find("[/\\]" .. mod .. "[/\\]") ~= nil
end

local function stage_of(modifier)
	-- Strength has the same priority as armour.
	if modifier.priority <= LAST_ATTACK or modifier.priority == 0 and is_from(modifier, "mcl_potions") then
		return "attack"
	end
	return modifier.priority >= FIRST_RESCUE and "rescue" or "defence"
end

--- Returns what a stage leaves of the damage, and the modifier that stopped it, if one did.
function modifiers.run(stage, object, damage, reason)
	for _, modifier in ipairs(damage > 0 and mcl_damage.modifiers or {}) do
		if stage_of(modifier) == stage then
			damage = modifier.func(object, damage, reason) or damage
			if damage <= 0 then
				return 0, modifier
			end
		end
	end
	return damage
end

--- A class's `reduce`.
function modifiers.reduce(body, hit, amount)
	local left, stopper = modifiers.run("defence", body.object, amount, reasons.of(hit))
	if stopper and is_from(stopper, "mcl_shields") then
		hit.notes = { blocked = true }
	end
	statuses.end_spent_absorption(body)
	return left
end

return modifiers
