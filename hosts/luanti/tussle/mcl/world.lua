-- The games' projectiles, explosions, weather and players' looks.

local use = ...
local game, names, with = use("effects"), use("names"), use("with")
local places, disguises = use("places"), use("disguises")

local TICKS_A_SECOND = 20
-- Minecraft's arrows do this much for each block a tick.
local ARROW_DAMAGE = 2

local shoot = game.shoot

local function shoot_arrow(at, velocity, shooter)
	local direction, speed = vector.normalize(velocity), vector.length(velocity)
	-- Later Mineclonia, which has this function, allows for the speed itself.
	local damage = mcl_bows.add_inaccuracy and ARROW_DAMAGE or math.ceil(ARROW_DAMAGE * speed / TICKS_A_SECOND)
	local yaw = minetest.dir_to_yaw(direction)
	local arrow = mcl_bows.shoot_arrow("mcl_bows:arrow", at, direction, yaw, shooter, speed, damage, false, nil, false)
	if arrow then
		arrow:set_velocity(velocity)
	end
	return arrow
end

function game.shoot(name, at, velocity, shooter)
	local direction, speed = vector.normalize(velocity), vector.length(velocity)
	local kind = names.kind(name)
	if kind == "minecraft:arrow" then
		return shoot_arrow(at, velocity, shooter)
	elseif kind == "minecraft:snowball" or kind == "minecraft:egg" then
		return mcl_throwing.throw(name:gsub("_entity$", ""), at, direction, speed, shooter)
	end
	local object
	if minetest.registered_entities[name]._vl_projectile then
		object = vl_projectile.create(name, { pos = at, dir = direction, velocity = speed, owner = shooter })
	else
		object = shoot(name, at, velocity, shooter)
	end
	local projectile = object and object:get_luaentity()
	if projectile then
		projectile.switch, projectile._shooter, projectile._prev_pos = 1, shooter, at
	end
	return object
end

local function harmless()
	return 0
end

function game.blast(at, power, starts_fire)
	if power > 0 then
		with(mcl_util, "deal_damage", harmless, mcl_explosions.explode, at, power, { fire = starts_fire })
	end
end

local WEATHERS = { rain = "rain", snow = "rain", thunder = "thunder" }

function places.weather(at)
	return mcl_worlds.has_weather(at) and WEATHERS[mcl_weather.get_weather()] or "clear"
end

local player = disguises.player
player.visual, player.mesh = "mesh", "mcl_armor_character.b3d"
player.textures = { "character.png", "blank.png", "blank.png" }
