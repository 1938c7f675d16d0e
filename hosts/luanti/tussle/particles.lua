-- Particles. Minecraft's have no textures here, so the best known are specks of their colour.

local use = ...
local rules, snapshot, names, textures = use("rules"), use("snapshot"), use("names"), use("textures")

local MAX_SPREAD, MAX_SPEED, MAX_SIZE = 64, 4, 4
-- Nodes a second for each unit of `speed`. Minecraft's particles start twice as fast, but slow down.
local SPEED = 10

local COLORS = {}
for color, particles in pairs({
	["#ff9a1f"] = "flame small_flame lava dripping_lava falling_lava",
	["#4fe3e8"] = "soul soul_fire_flame sonic_boom sculk_soul glow electric_spark",
	["#505050"] = "smoke large_smoke ash squid_ink campfire_cosy_smoke",
	["#ffffff"] = "cloud poof explosion explosion_emitter end_rod firework snowflake sweep_attack white_ash flash",
	["#ff2020"] = "dust heart damage_indicator angry_villager",
	["#a030e0"] = "portal reverse_portal witch dragon_breath enchant effect entity_effect",
	["#40e040"] = "happy_villager composter item_slime totem_of_undying",
	["#e0d090"] = "crit enchanted_hit",
}) do
	for particle in particles:gmatch("%S+") do
		COLORS["minecraft:" .. particle] = color
	end
end

--- A spawner with the effect's looks.
local function spawner_of(effect)
	local file = effect.particle:match("^[%w_.-]+%.png$")
	local color = effect.color and ("#%06x"):format(effect.color % 0x1000000)
	local material = effect.material and minetest.registered_items[names.item(effect.material)]
	if file then
		return { texture = color and file .. "^[multiply:" .. color or file }
	elseif material and material.type == "node" then
		return { node = { name = material.name }, texture = "bubble.png" }
	elseif material and material.inventory_image ~= "" then
		return { texture = material.inventory_image }
	end
	color = color or COLORS[snapshot.namespaced(effect.particle)]
	return { texture = color and textures.pixel(color) or "bubble.png", glow = color and minetest.LIGHT_MAX }
end

function rules.effects.particle(effect)
	local spawner, spreads = spawner_of(effect), effect.spreads or { effect.spread, effect.spread, effect.spread }
	local spread = vector.apply(vector.new(unpack(spreads)), function(axis)
		return math.min(math.abs(axis), MAX_SPREAD)
	end)
	local speed = math.min(math.abs(effect.speed or 0), MAX_SPEED) * SPEED
	local size = snapshot.clamp(effect.size or 1, 0.1, MAX_SIZE)
	spawner.amount, spawner.time, spawner.minsize, spawner.maxsize = effect.count, 0.1, size, size
	spawner.minvel, spawner.maxvel = vector.new(-speed, -speed, -speed), vector.new(speed, speed, speed)
	for _, point in ipairs(effect.points or { effect.position }) do
		local at = snapshot.to_position(point)
		spawner.minpos, spawner.maxpos = vector.subtract(at, spread), vector.add(at, spread)
		minetest.add_particlespawner(spawner)
	end
end
