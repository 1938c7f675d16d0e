-- Players: joining, leaving, and changes to their health.

local use = ...
local rules, bodies, snapshot = use("rules"), use("bodies"), use("snapshot")
local combat, traits, deaths, damage_types = use("combat"), use("traits"), use("deaths"), use("damage_types")

local META_KEY = "tussle:saved"
-- A Minecraft player's `movement_speed`.
local NORMAL_SPEED = 0.1
local DAMAGE_TYPES = { fall = "minecraft:fall", drown = "minecraft:drown" }
local HEALING_REASONS = { regeneration = "magic_regen", healing = "magic" }

local class = { health = bodies.plain.health, is_immune = bodies.plain.is_immune }

local players = {
	class = class,
	--- Whether other code reports what takes their health, and this only what adds to it.
	reports_only_healing = false,
}

--- The change in the engine's hit points that gives a player this health.
function players.change_to(body, health)
	body.exact_health = health
	return math.ceil(health) - body.object:get_hp()
end

--- With no `hurt` or `heal`.
function class.set_health(body, health)
	body.exact_health = health
	body.object:set_hp(math.ceil(health), { type = "set_hp", tussle_silent = true })
end

--- Goes through the game, so that other mods can stop it as they would any damage.
function class.inflict(body, hit)
	local amount = math.max(1, combat.whole(hit.amount * (hit.exposure or 1)))
	local reason = { type = hit.attacker and "punch" or "set_hp", object = hit.attacker and hit.attacker.object }
	body.expected = { hit = hit, amount = amount }
	body.object:set_hp(body.object:get_hp() + (hit.is_healing and amount or -amount), reason)
	body.expected = nil
end

function class.set(body, name, value)
	if name == "movement_speed" then
		body.object:set_physics_override({ speed = snapshot.clamp(value / NORMAL_SPEED, 0, 10) * (body.speed_factor or 1) })
	end
end

--- Scales the speed that the player has, which other mods may have set.
function class.scale_speed(body, factor)
	local speed = body.object:get_physics_override().speed / (body.speed_factor or 1)
	body.object:set_physics_override({ speed = speed * factor })
	body.speed_factor = factor
end

function class.store(body)
	body.object:get_meta():set_string(META_KEY, minetest.serialize(body.saved))
end

function class.describe(body, entity)
	local player, properties = body.object, entity.properties
	local privileges = minetest.get_player_privs(entity.name)
	properties.sneaking = player:get_player_control().sneak
	properties.game_mode = minetest.is_creative_enabled(entity.name) and "creative" or "survival"
	properties.permissions = snapshot.sorted(privileges)
	properties.permission_level = privileges.server and 4 or 0
end

minetest.register_on_joinplayer(function(player)
	local body = bodies.add(player, class, minetest.deserialize(player:get_meta():get_string(META_KEY)))
	body.exact_health = body.saved.health
	traits.restore(body)
	rules.report({ event = "join" }, body)
end)

function players.leave(body, reason)
	body.saved.health = body.exact_health
	class.store(body)
	rules.report({ event = "leave", reason = reason }, body)
end

minetest.register_on_leaveplayer(function(player)
	local body = bodies.of(player)
	if body then
		players.leave(body, body.is_kicked and "kicked" or "quit")
		bodies.forget(body)
	end
end)

-- Luanti does not say why a player left. `kick_player` calls the first of these.
for _, name in ipairs({ "disconnect_player", "ban_player" }) do
	local send_away = minetest[name]
	minetest[name] = function(player_name, ...)
		local body = type(player_name) == "string" and bodies.of(minetest.get_player_by_name(player_name))
		if body then
			body.is_kicked = true
		end
		return send_away(player_name, ...)
	end
end

-- Luanti 5.6 cuts the change in health that follows at the health left, so the whole damage is noted here.
minetest.register_on_punchplayer(function(player, puncher, _, _, _, damage)
	local body = bodies.of(player)
	if bodies.stunned[puncher] then
		return true
	elseif body then
		body.expected = { hit = combat.punch(body, puncher, damage), amount = damage, is_punch = true }
	end
end)

local function hit_of(body, change, reason)
	local expected = body.expected
	body.expected = nil
	if expected and (reason.type == "punch" or not expected.is_punch) then
		local hit, is_cut = expected.hit, change == -body.object:get_hp() and expected.amount > -change
		-- What other mods' modifiers have left of it.
		local share = is_cut and 1 or math.abs(change) / expected.amount
		hit.is_healing = change > 0
		if expected.is_punch or hit.is_healing then
			hit.amount = share == 1 and hit.amount or math.abs(change) / (hit.exposure or 1)
		else
			-- The core tells rules the effect's own amount, so their change counts as armour.
			hit.exposure = (hit.exposure or 1) * share
		end
		return hit
	elseif change > 0 then
		return { amount = change, is_healing = true, reason = HEALING_REASONS[reason.other] }
	elseif reason.type == "punch" then
		return combat.punch(body, reason.object, -change)
	end
	return { amount = -change, damage_type = DAMAGE_TYPES[reason.type] or damage_types.of_node(reason.node) }
end

local function modify(player, change, reason)
	local body = bodies.of(player)
	local is_skipped = change < 0 and players.reports_only_healing or reason.tussle_silent or reason.mcl_damage
	-- A change of 0 is one that another mod has cancelled.
	if not body or change == 0 or is_skipped or reason.type == "respawn" then
		return change
	end
	local health = combat.resolve(body, hit_of(body, change, reason))
	return health and players.change_to(body, health) or 0
end

minetest.register_on_player_hpchange(modify, true)

-- Luanti runs the newest modifier first. Ours goes to the other end, so that other mods have had their say.
-- But Mineclonia's keeps its own count of health, and must see what the rules leave.
if not minetest.global_exists("mcl_damage") then
	local modifiers = minetest.registered_on_player_hpchanges.modifiers
	table.insert(modifiers, 1, table.remove(modifiers))
end

minetest.register_on_dieplayer(function(player)
	local body = bodies.of(player)
	if body then
		deaths.report(body, { dropped = {} })
		body.is_dead = false
	end
end)

return players
