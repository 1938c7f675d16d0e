-- What the games add to players. mcl/damage.lua has the hits that they take.

local use = ...
local rules, bodies, combat, players = use("rules"), use("bodies"), use("combat"), use("players")
local inventories, reasons, modifiers = use("inventories"), use("mcl/reasons"), use("mcl/modifiers")
local statuses, equipment = use("mcl/statuses"), use("mcl/equipment")

local TOTEM = "mcl_totems:totem"
local NORMAL_SPEED = 0.1

local class = players.class
local plain = table.copy(class)

players.reports_only_healing = true
table.insert_all(inventories.lists, { "armor", "offhand" })
class.give_status, class.ignite = statuses.give, statuses.ignite
class.equip, class.reduce, class.absorb = equipment.equip, modifiers.reduce, statuses.absorb

function inventories.on_taken(player, list)
	if list == "armor" then
		mcl_armor.update(player)
	end
end

local is_blocking = mcl_shields.is_blocking

--- The games ask this both to stop a hit and to draw the raised shield.
function mcl_shields.is_blocking(object)
	local body = bodies.of(object)
	if not (body and body.shield_ready and bodies.now < body.shield_ready) then
		return is_blocking(object)
	end
end

function class.is_immune(body, hit)
	return plain.is_immune(body) or statuses.resists_fire(body, hit)
end

function class.has_totem(body, hit)
	local player = body.object
	local held = { player:get_wielded_item():get_name(), player:get_inventory():get_stack("offhand", 1):get_name() }
	-- VoxeLibre's totems save a player from the void too.
	return table.indexof(held, TOTEM) > 0 and not (modifiers.is_mineclonia and reasons.of(hit).flags.bypasses_totem)
end

function class.set_health(body, health)
	body.exact_health = health
	if modifiers.is_mineclonia then
		body.object:get_meta():set_float("mcl_health", health)
	end
	local reason = { type = "generic", tussle_silent = true }
	body.object:set_hp(math.ceil(health), { type = "set_hp", mcl_damage = true, _mcl_reason = reason })
	if minetest.global_exists("mcl_serverplayer") then
		mcl_serverplayer.update_vitals(body.object)
	end
end

local function heal(body, hit)
	local health = combat.resolve(body, hit)
	if health then
		class.set_health(body, health)
	end
end

function class.inflict(body, hit)
	if hit.is_healing then
		return heal(body, hit)
	end
	local reason = reasons.of(hit)
	-- The game finishes a reason by giving it its type's flags, so the hit keeps its own.
	hit.mcl_reason, hit.exposure = table.copy(reason), reasons.exposure(body, hit.damage_type)
	reason.tussle_hit = hit
	-- The engine ignores a change of 0.
	mcl_util.deal_damage(body.object, math.max(1, hit.amount), reason)
end

if modifiers.is_mineclonia then
	class.has_fractions = true

	function class.health(body)
		local health, points = body.object:get_meta():get_float("mcl_health"), body.object:get_hp()
		return math.ceil(health) == points and health or points
	end

	local heal_player = mcl_damage.heal_player

	function mcl_damage.heal_player(player, amount)
		local body = bodies.of(player)
		if not body or amount <= 0 or player:get_hp() == 0 then
			return heal_player(player, amount)
		end
		heal(body, { amount = amount, is_healing = true })
	end
end

function class.set(body, name, value)
	if name == "movement_speed" then
		playerphysics.add_physics_factor(body.object, "speed", "tussle", math.max(0, math.min(value / NORMAL_SPEED, 10)))
	elseif name == "armor" then
		-- The armour group would stop only punches, and before the rules.
		local groups = body.object:get_armor_groups()
		groups.fleshy = 100
		body.object:set_armor_groups(groups)
	end
end

class.flags = {}

function class.flags.gravity(body, value)
	playerphysics.add_physics_factor(body.object, "gravity", "tussle", value and 1 or 0)
	return true
end

local function is_gliding(player)
	local of_voxelibre = minetest.global_exists("mcl_playerplus") and mcl_playerplus.elytra
	local elytra = of_voxelibre and of_voxelibre[player] or (mcl_player.players and mcl_player.players[player] or {}).elytra
	return elytra ~= nil and elytra.active == true
end

function class.describe(body, entity)
	local player, properties = body.object, entity.properties
	plain.describe(body, entity)
	statuses.describe(body, properties)
	local points, toughness = equipment.describe(body, entity)
	properties.armor = points + bodies.armor(body)
	properties.armor_toughness = toughness + (body.saved.properties.armor_toughness or 0)
	properties.blocking = not not mcl_shields.is_blocking(player)
	properties.sprinting, properties.fall_flying = not not mcl_sprint.is_sprinting(entity.name), is_gliding(player)
end

--- The games have no hook for hunger, so what a player with `no_hunger` loses is given back.
local function keep_fed(body)
	local food = body.saved.properties.no_hunger and mcl_hunger.get_hunger(body.object) or nil
	if food and food < (body.food or 0) then
		mcl_hunger.set_hunger(body.object, body.food)
	else
		body.food = food
	end
end

table.insert(rules.on_tick, function()
	for _, player in ipairs(minetest.get_connected_players()) do
		if bodies.of(player) then
			keep_fed(bodies.of(player))
		end
	end
end)
