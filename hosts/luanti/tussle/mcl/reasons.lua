-- The games' reasons for damage, as hits, and back. A reason has a `type`, the object that struck as
-- `direct`, the one responsible as `source`, and `flags`.

local use = ...
local bodies, combat, damage_types = use("bodies"), use("combat"), use("damage_types")
local shots = use("shots")

-- The types that do not have Minecraft's name.
local RENAMED = {
	anvil = "falling_anvil",
	falling_node = "falling_block",
	mob = "mob_attack",
	player = "player_attack",
	sweet_berry = "sweet_berry_bush",
}
local OWN_NAMES = table.key_value_swap(RENAMED)
OWN_NAMES.player_explosion = "explosion"

-- What VoxeLibre's mobs call the harm that their surroundings do them.
local SURROUNDINGS = {
	drowning = "drown",
	fire = "in_fire",
	light = "on_fire",
	rain = "drown",
	suffocation = "in_wall",
	water = "drown",
}

-- The games give most projectiles' hits no type.
local PROJECTILES = {
	["minecraft:arrow"] = "arrow",
	["minecraft:egg"] = "thrown",
	["minecraft:fireball"] = "fireball",
	["minecraft:small_fireball"] = "fireball",
	["minecraft:snowball"] = "thrown",
	["minecraft:trident"] = "trident",
	["minecraft:wither_skull"] = "wither_skull",
}

local reasons = {
	--- The projectile that is taking its step. Some do not name themselves in their reasons.
	flying = nil,
}

local shooter_of = shots.shooter_of

--- Later VoxeLibre knows a mob that shoots by an id of its own.
function shots.shooter_of(projectile)
	local find, owner = mcl_util.get_luaentity_from_uuid, projectile._owner
	return shooter_of(projectile) or find and type(owner) == "string" and bodies.of(find(owner)) or nil
end

local function damage_type_of(reason, hit)
	local name = RENAMED[reason.type] or SURROUNDINGS[reason.type] or reason.type or "generic"
	if name == "generic" and hit.source then
		name = PROJECTILES[hit.source.kind] or "mob_projectile"
	elseif name == "explosion" and hit.attacker and hit.attacker.is_player then
		name = "player_explosion"
	end
	return damage_types.tags["minecraft:" .. name] and "minecraft:" .. name or "minecraft:generic"
end

--- The share that the `armor` which a rule has set lets through. The games apply a body's armour groups to
--- punches only.
function reasons.exposure(body, damage_type)
	local points = not damage_types.has(damage_type, "bypasses_armor") and bodies.armor(body)
	return 1 - math.max(0, math.min(points or 0, 20)) / 25
end

function reasons.to_hit(body, amount, reason)
	local direct = reason.direct ~= body.object and reason.direct or reasons.flying
	local striker, hit = bodies.of_any(direct), { amount = amount, mcl_reason = reason }
	hit.attacker = reason.source ~= body.object and bodies.of(reason.source) or bodies.of(direct)
	if striker and not bodies.of(direct) then
		hit.source, hit.cause = striker, combat.causes[direct]
		hit.attacker = hit.attacker or shots.shooter_of(striker.entity)
	elseif reason.type == "player" or reason.type == "mob" then
		hit.wielder = hit.attacker
	end
	hit.damage_type, hit.killer = damage_type_of(reason, hit), hit.attacker and hit.attacker.object
	hit.exposure = reasons.exposure(body, hit.damage_type)
	return hit
end

--- The reason for any hit, with its flags.
function reasons.of(hit)
	if hit.mcl_reason and hit.mcl_reason.flags then
		return hit.mcl_reason
	end
	local name = (hit.damage_type or ""):match("^minecraft:(.*)")
	name = OWN_NAMES[name] or name
	local attacker = hit.attacker and hit.attacker.object
	-- The games have no death message for these without a killer.
	local is_known = mcl_damage.types[name] and (attacker or name ~= "mob" and name ~= "player")
	local flags = {}
	for _, flag in ipairs({ "bypasses_armor", "is_explosion", "is_fire", "is_projectile" }) do
		flags[flag] = damage_types.has(hit.damage_type, flag) or nil
	end
	return {
		type = is_known and name or "generic",
		flags = is_known and mcl_damage.types[name] or flags,
		direct = attacker,
		source = attacker,
	}
end

return reasons
