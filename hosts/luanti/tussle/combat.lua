-- The course of a hit, for every class of body. A hit is:
--   amount      before armour
--   exposure    the share that armour lets through; 1 if absent
--   is_healing, stage, damage_type, reason, attacker, source, cause

local use = ...
local rules, bodies, snapshot = use("rules"), use("bodies"), use("snapshot")

local MAX_HEALTH = 65535
-- The share of a blow that each level of the status stops.
local RESISTANCE = 0.2
local FIRE = { ["minecraft:in_fire"] = true, ["minecraft:on_fire"] = true, ["minecraft:lava"] = true }

local combat = {
	--- For each projectile that a rule launched: its `shooter`'s id and its `cause`.
	launched = setmetatable({}, { __mode = "k" }),
}

--- Luanti's health is a whole number.
function combat.whole(health)
	return snapshot.clamp(math.floor(health + 0.5), 0, MAX_HEALTH)
end

--- The hit for a punch that the game would let do this much damage.
function combat.punch(victim, puncher, damage)
	local exposure = bodies.exposure(victim)
	local hit = { amount = damage / exposure, exposure = exposure }
	local striker = bodies.of_any(puncher)
	if striker and puncher == victim.object then
		-- Mods make a victim punch itself when a blast has no other source.
		hit.damage_type = "minecraft:explosion"
	elseif striker and bodies.of(puncher) then
		hit.attacker, hit.source = striker, striker
		hit.damage_type = striker.is_player and "minecraft:player_attack" or "minecraft:mob_attack"
	elseif striker then
		local launch = combat.launched[puncher] or {}
		hit.attacker, hit.source, hit.cause = bodies.by_id(launch.shooter), striker, launch.cause
		hit.damage_type = "minecraft:mob_projectile"
	end
	return hit
end

--- The damage type for standing in a node.
function combat.node_damage_type(node)
	for group, damage_type in pairs({ lava = "minecraft:lava", fire = "minecraft:in_fire", water = "minecraft:drown" }) do
		if minetest.get_item_group(node or "", group) > 0 then
			return damage_type
		end
	end
	return "minecraft:generic"
end

local function send(kind, body, hit, amount, health, drops)
	return rules.send(kind, body, hit.attacker, function(subject)
		subject.health = health or subject.health
		return {
			amount = amount,
			stage = health and "final" or hit.stage,
			damage_type = not hit.is_healing and (hit.damage_type or "minecraft:generic") or nil,
			reason = hit.reason,
			source = snapshot.entity(hit.source),
			weapon = hit.source == hit.attacker and snapshot.weapon(hit.attacker) or nil,
			cause = hit.cause,
			drops = drops,
		}
	end)
end

local function is_immune(body, hit)
	return body.saved.properties.invulnerable or (FIRE[hit.damage_type] and bodies.level(body, "fire_resistance") > 0)
end

--- Asks the rules about a hit. Returns the health to take or give, or nil if it is cancelled.
function combat.propose(body, hit)
	if not hit.is_healing and is_immune(body, hit) then
		return nil
	end
	local verdict = send(hit.is_healing and "heal" or "hurt", body, hit, hit.amount) or hit
	if verdict.cancelled then
		return nil
	end
	-- A rule may have found who is responsible, which Luanti often cannot say.
	hit.attacker = bodies.by_id(verdict.attacker) or hit.attacker
	if hit.is_healing or verdict.stage == "final" then
		return combat.whole(verdict.amount)
	end
	return combat.whole(verdict.amount * (hit.exposure or 1) * (1 - RESISTANCE * bodies.level(body, "resistance")))
end

--- Tells the rules that a hit of this amount is being applied. Returns the health that it leaves.
function combat.report(body, hit, amount)
	local before = body.class.health(body)
	if hit.is_healing then
		local after = math.max(before, math.min(before + amount, body.object:get_properties().hp_max))
		send("healed", body, hit, after - before, after)
		return after
	end
	local after = math.max(0, before - amount)
	body.last_hit = after == 0 and hit or nil
	hit.dealt = amount
	send("damaged", body, hit, amount, after)
	return after
end

--- Puts a hit that the game did not start through the rules, and applies it.
function combat.inflict(body, hit)
	if body.class.inflict then
		return body.class.inflict(body, hit)
	end
	local amount = body.class.health(body) > 0 and combat.propose(body, hit)
	if amount then
		body.class.set_health(body, combat.report(body, hit, amount))
	end
end

--- Tells the rules of a death, and of the objects that it dropped, and applies what they change.
function combat.die(body, dropped)
	if body.is_dead then
		return
	end
	local hit, at, drops = body.last_hit or {}, body.object:get_pos(), {}
	body.is_dead, body.last_hit = true, nil
	for _, object in ipairs(dropped or {}) do
		drops[#drops + 1] = snapshot.item(ItemStack(object:get_luaentity().itemstring))
	end
	local outcome = send("death", body, hit, hit.dealt or 0, 0, drops) or {}
	if outcome.message and outcome.message.plain ~= "" then
		minetest.chat_send_all(outcome.message.text)
	end
	if outcome.drops and at then
		for _, object in ipairs(dropped or {}) do
			object:remove()
		end
		for _, item in ipairs(outcome.drops) do
			rules.queue({ effect = "drop_item", item = item, position = { at.x, at.y, at.z } })
		end
	end
end

return combat
