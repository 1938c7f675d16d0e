-- VoxeLibre and Mineclonia, held still. Returns how a case acts in them.

local t = ...

local game = { water = "mcl_core:water_source", poses = {}, is_mineclonia = mcl_damage.damage_player ~= nil }

local ITEMS = {
	["minecraft:apple"] = "mcl_core:apple",
	["minecraft:bone"] = minetest.registered_aliases["mcl_mobitems:bone"] or "mcl_mobitems:bone",
	["minecraft:feather"] = "mcl_mobitems:feather",
	["minecraft:iron_helmet"] = "mcl_armor:helmet_iron",
	["minecraft:stick"] = "mcl_core:stick",
	["minecraft:stone"] = "mcl_core:stone",
	["minecraft:ice"] = "mcl_core:ice",
	["minecraft:chest"] = "mcl_chests:chest_small",
}

local ENTITIES = {
	["minecraft:armor_stand"] = "mobs_mc:pig",
	["minecraft:creeper"] = not game.is_mineclonia and "mobs_mc:stalker",
	["minecraft:enderman"] = not game.is_mineclonia and "mobs_mc:rover",
	["minecraft:slime"] = "mobs_mc:slime_big",
}

function game.entity(kind)
	return ENTITIES[kind] or kind:gsub("^minecraft:", "mobs_mc:") .. ""
end

function game.item(id)
	return ITEMS[id]
end

function game.id(name)
	return table.key_value_swap(ITEMS)[name:gsub("_enchanted$", "")] or name
end

for _, kind in ipairs({ "cow", "husk", "pig", "zombie" }) do
	local mob = minetest.registered_entities["mobs_mc:" .. kind]
	mob.walk_chance, mob.jump, mob.runaway, mob.knock_back = 0, false, false, false
	mob.pushable, mob.mob_pushable, mob.projectile_knockback = false, false, function() end
	mob.passive, mob.ignited_by_sunlight, mob.sunlight_damage, mob.order, mob.sounds = true, false, 0, "stand", {}
	mob.follow, mob.check_herd, mob.ai_functions, mob._targeting_rules = nil, function() end, {}, {}
end

--- A player who is pushed may leave the floor, and one who is falling strikes harder.
local function hold_still(player)
	local methods = getmetatable(player)
	local push = methods.add_velocity
	function methods.add_velocity(object, velocity)
		if not object:is_player() then
			push(object, velocity)
		end
	end
	playerphysics.add_physics_factor(player, "gravity", "tussle_test", 0)
end

-- A player who is well fed heals.
minetest.register_on_joinplayer(function(player)
	hold_still(player)
	mcl_hunger.set_hunger(player, 12)
end)
minetest.register_on_respawnplayer(function(player)
	mcl_hunger.set_hunger(player, 12)
end)

--- VoxeLibre ignores a punch from afar, or within half a second of the last.
function game.strike(victim, attacker, amount)
	local mob, from = victim:get_luaentity(), attacker:get_pos()
	if mob then
		mob.invul_timestamp = 0
	end
	while not mob and minetest.get_us_time() < (game.safe_until or 0) do
		coroutine.yield()
	end
	game.safe_until = not mob and minetest.get_us_time() + 600000 or game.safe_until
	if attacker:is_player() then
		attacker:set_pos(victim:get_pos())
	end
	t.punch(victim, attacker, amount)
	attacker:set_pos(from)
end

mcl_damage.register_type("mob_projectile", { is_projectile = true })

function game.shoot(victim, shooter, amount)
	local arrow = minetest.add_entity(victim:get_pos(), "mcl_bows:arrow_entity")
	mcl_util.deal_damage(victim, amount, { type = "mob_projectile", direct = arrow, source = shooter })
	arrow:remove()
end

function game.loose(shooter, velocity)
	local at = vector.offset(shooter:get_pos(), 0, 2, 0)
	local arrow = mcl_bows.shoot_arrow("mcl_bows:arrow", at, vector.normalize(velocity), 0, shooter)
	arrow:set_velocity(velocity)
	return arrow
end

function game.set_weather(kind)
	mcl_weather.change_weather(kind == "clear" and "none" or kind)
end

function game.drop(mob, amount)
	mob:damage_mob("fall", amount)
end

function game.despawns(mob)
	local player = minetest.get_player_by_name("Alex")
	local from = player:get_pos()
	player:set_pos(vector.new(1000, 64, 1000))
	mob.lifetimer = 0
	local is_gone = mob:check_despawn(mob.object:get_pos(), 1)
	player:set_pos(from)
	return is_gone == true
end

function game.target(mob)
	return mob.run_targeting_rules and mob._active_target or mob.attack
end

function game.provoke(mob, object)
	if mob.do_attack then
		return mob:do_attack(object)
	end
	mob._targeting_rules = { function()
		return object
	end }
	mob:run_targeting_rules(0, mob.object:get_pos())
	mob._targeting_rules = nil
end

function game.hunt(mob)
	if mob.run_targeting_rules then
		mob._targeting_rules = { mcl_mobs.build_nearest_target_rule("animal", { "mobs_mc:cow" }) }
		return
	end
	mob.passive, mob.attack_animals, mob.specific_attack, mob.damage = false, true, { "mobs_mc:cow" }, 1
	mob._timers = setmetatable({}, { __index = function()
		return 0
	end })
	local search = game.is_mineclonia and mob.attack_specific or mob.monster_attack
	search(mob)
end

function game.set_creative(player, is_creative)
	mcl_gamemode.set_gamemode(player, is_creative and "creative" or "survival")
end

function game.poses.blocking(player, is_blocking)
	mcl_shields.players[player].blocking = is_blocking and 1 or 0
end

function game.can_block(player)
	game.poses.blocking(player, true)
	local is_blocking = mcl_shields.is_blocking(player)
	game.poses.blocking(player, false)
	return is_blocking ~= nil
end

function game.poses.absorption(player, amount)
	if amount then
		mcl_potions.give_effect("absorption", player, amount, 60)
	else
		mcl_potions.clear_effect(player, "absorption")
	end
end

function game.poses.fall_flying(player, is_gliding)
	local elytra = game.is_mineclonia and mcl_player.players[player].elytra or mcl_playerplus.elytra[player]
	elytra.active = is_gliding or false
end

function game.bars(player)
	local bars = {}
	for index, bar in ipairs(mcl_bossbars.huds[player:get_player_name()]) do
		bars[index] = minetest.strip_colors(bar.text) .. " " .. bar.image:match("lowpart:(%d+)") / 100
	end
	return bars
end

function game.bar_pictures(player)
	local pictures = {}
	for index, bar in ipairs(mcl_bossbars.huds[player:get_player_name()]) do
		pictures[index] = bar.image
	end
	return pictures
end

--- Whether the game shows a status of its own. Nil if the mob has none.
function game.swirls(object)
	local effect = mcl_potions.get_effect(object, "slowness")
	return effect and not effect.no_particles
end

--- Takes away the orbs that it counts.
function game.experience()
	local total = 0
	for _, orb in ipairs(t.all("mcl_experience:orb")) do
		total = total + orb:get_luaentity()._xp
		orb:remove()
	end
	return total
end

function game.keeps_inventory()
	if minetest.global_exists("vl_tuning") then
		return vl_tuning.setting("gamerule:keepInventory").getter()
	end
	return minetest.settings:get_bool("mcl_keepInventory", false)
end

return game
