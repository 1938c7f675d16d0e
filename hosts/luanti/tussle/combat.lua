-- The course of a hit, for every class of body. A hit is:
--   amount      before armour
--   exposure    the share that armour lets through; 1 if absent
--   killer      the object that the game is told of, if it kills
--   wielder     the body whose held item struck
--   is_inflicted, if the game did not start it
--   is_healing, stage, damage_type, reason, attacker, source, cause, notes

local use = ...
local rules, bodies, snapshot, damage_types = use("rules"), use("bodies"), use("snapshot"), use("damage_types")

local MAX_HEALTH = 65535
-- The share of a blow that each level of the status stops.
local RESISTANCE = 0.2
-- Less health than this is an error of arithmetic.
local ROUNDING = 1e-6

local combat = {
	--- The cause of each projectile that a rule launched.
	causes = setmetatable({}, { __mode = "k" }),
}

--- Luanti's own health is a whole number.
function combat.whole(health)
	return snapshot.clamp(math.floor(health + 0.5), 0, MAX_HEALTH)
end

--- The hit for a punch that the game would let do this much damage.
function combat.punch(victim, puncher, damage)
	local exposure = bodies.exposure(victim)
	local hit = { amount = damage / exposure, exposure = exposure, killer = puncher }
	local striker = bodies.of_any(puncher)
	if striker and puncher == victim.object then
		-- Mods make a victim punch itself when a blast has no other source.
		hit.damage_type = "minecraft:explosion"
	elseif striker and bodies.of(puncher) then
		hit.attacker, hit.wielder = striker, striker
		hit.damage_type = striker.is_player and "minecraft:player_attack" or "minecraft:mob_attack"
	elseif striker then
		hit.attacker, hit.source, hit.cause = bodies.of(puncher:get_luaentity().owner_id), striker, combat.causes[puncher]
		hit.damage_type = "minecraft:mob_projectile"
	end
	return hit
end

local function report(kind, body, hit, amount)
	local event = { event = kind, amount = amount, stage = hit.stage, cause = hit.cause, notes = hit.notes }
	if hit.is_healing then
		event.reason = hit.reason or "custom"
	else
		event.damage_type = hit.damage_type or "minecraft:generic"
	end
	return rules.report(event, body, hit.attacker, hit) or { amount = amount, stage = hit.stage }
end

local function is_immune(body, hit)
	return body.saved.properties.invulnerable
		or body.immunity_ticks and not hit.is_inflicted and bodies.now < (body.last_hit or -math.huge) + body.immunity_ticks
		or body.class.is_immune and body.class.is_immune(body, hit)
		or bodies.level(body, "fire_resistance") > 0 and damage_types.has(hit.damage_type, "is_fire")
end

--- What armour and statuses leave of a base amount.
local function reduce(body, hit, amount)
	amount = amount * (hit.exposure or 1) * math.max(0, 1 - RESISTANCE * bodies.level(body, "resistance"))
	return body.class.reduce and body.class.reduce(body, hit, amount) or amount
end

--- Asks the rules about a hit. Returns the health to take or give, or nil if it is cancelled.
local function propose(body, hit)
	if not hit.is_healing and is_immune(body, hit) then
		return nil
	end
	local verdict = report(hit.is_healing and "heal" or "hurt", body, hit, hit.amount)
	if verdict.cancelled then
		return nil
	end
	-- A rule may have found who is responsible, which Luanti often cannot say.
	local named = bodies.by_id(verdict.attacker)
	if named then
		hit.attacker, hit.killer = named, named.object
	end
	local is_final = hit.is_healing or verdict.stage == "final"
	local amount = is_final and verdict.amount or reduce(body, hit, verdict.amount)
	return body.class.has_fractions and amount or math.floor(amount + 0.5)
end

--- Puts a hit through the rules. Returns the health that the caller must now give the body, and how
--- much that takes or adds before any limit. Returns nil if the hit is cancelled.
function combat.resolve(body, hit)
	local amount = propose(body, hit)
	if not amount then
		return nil
	end
	local is_fatal = not hit.is_healing and amount >= body.class.health(body)
	if is_fatal and body.class.has_totem and body.class.has_totem(body, hit) then
		hit.notes = hit.notes or {}
		hit.notes.totem = true
	end
	-- The answer is less if the game's health is only a gauge of the body's.
	amount = report(hit.is_healing and "healed" or "damaged", body, hit, amount).amount
	if is_fatal and body.class.rescue then
		amount = body.class.rescue(body, hit, amount)
	end
	local before = body.class.health(body)
	if hit.is_healing then
		return math.max(before, math.min(before + amount, bodies.shape(body).hp_max)), amount
	end
	if body.remembers_hits then
		body.provoker, body.last_hit = hit.attacker or body.provoker, bodies.now
	end
	if before - amount > ROUNDING then
		body.killer = nil
		return before - amount, amount
	end
	body.killer = hit.killer
	return 0, math.max(amount, before)
end

--- Puts a hit that the game did not start through the rules, and applies it.
function combat.inflict(body, hit)
	hit.killer, hit.is_inflicted = hit.attacker and hit.attacker.object, true
	if body.is_dead or body.class.health(body) <= 0 then
		return
	elseif body.class.inflict then
		return body.class.inflict(body, hit)
	end
	local health = combat.resolve(body, hit)
	if health then
		body.class.set_health(body, health)
	end
end

return combat
