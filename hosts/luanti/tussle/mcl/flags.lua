-- The flags that the games' mobs have in their own ways. See flags.lua.

local use = ...
local bodies, habits, looks, mobs, with = use("bodies"), use("habits"), use("looks"), use("mobs"), use("with")
local shared = use("flags").set

local SADDLE, SADDLE_TEXTURE = "mcl_mobitems:saddle", "mobs_mc_pig_saddle.png"
local HORSES = table.key_value_swap({ "horse", "donkey", "mule", "skeleton_horse", "zombie_horse" })
local SIZES = { big = 4, small = 2, tiny = 1 }
local MAX_SIZE = 32
local CHARGED = { "mobs_mc:creeper_charged", "mobs_mc:stalker_overloaded" }
local UNCHARGED = { "mobs_mc:stalker", "mobs_mc:creeper" }
-- Later Mineclonia's, in ticks.
local USUAL_FUSE = 30

local SET = {}

local function kind_of(body)
	return body.kind:match("[^:]*$")
end

function SET.burns_in_sun(body, value)
	body.mob.ignited_by_sunlight = value
	body.mob.sunlight_damage = value and body.mob.sunlight_damage or 0
	return true
end

function SET.picks_up_items(body, value)
	local mob = body.mob
	habits.set(body, "picks_up_items", not value and { muted = { "check_item_pickup" } } or nil)
	return not value or mob.pick_up or mob.wears_armor or mob.can_wield_items
end

function SET.teleports(body, value)
	habits.set(body, "teleports", not value and { muted = { "do_teleport" } } or nil)
	return not value or body.mob.do_teleport
end

--- A charged creeper is another entity, whose looks and strength this one takes.
function SET.charged(body, value)
	for _, name in ipairs(kind_of(body) == "creeper" and (value and CHARGED or UNCHARGED) or {}) do
		local model = minetest.registered_entities[name]
		if model and model.explosion_strength then
			for _, key in ipairs({ "explosion_strength", "explosion_radius", "explosion_damage_radius" }) do
				body.mob[key] = model[key]
			end
			looks.force(body, "charged", { textures = looks.usual_textures(model) })
			return true
		end
	end
	return not value
end

local function show(mob, textures)
	mob.base_texture = textures
	if mob.set_textures then
		mob:set_textures(textures)
	else
		mob.object:set_properties({ textures = textures })
	end
end

local function saddle_horse(mob, value)
	if mob.remove_saddle and value then
		return mob:set_saddle(ItemStack(SADDLE))
	elseif mob.remove_saddle then
		return mob:remove_saddle()
	end
	-- The third texture is the saddle's, and is cut from the same picture as the coat.
	mob._saddle, mob._naked_texture = value, mob._naked_texture or mob.base_texture[2]
	show(mob, { mob.base_texture[1], mob.base_texture[2], value and mob._naked_texture or "blank.png" })
end

function SET.saddled(body, value)
	local mob, kind = body.mob, kind_of(body)
	if kind == "pig" or kind == "strider" then
		mob.saddle = value and "yes" or "no"
		show(mob, { mob.base_texture[1], value and SADDLE_TEXTURE or "blank.png" })
	elseif HORSES[kind] then
		saddle_horse(mob, value)
	else
		return not value
	end
	return true
end

function SET.angry(body, value)
	local is_wolf = kind_of(body) == "wolf"
	looks.force(body, "angry", is_wolf and value and { textures = { "mobs_mc_wolf_angry.png" } } or nil)
	return is_wolf or not value
end

--- Each size of slime is another entity. This one is only scaled.
function SET.size(body, value)
	local own = SIZES[body.mob.name:match("[^_]*$")]
	if own then
		local usual = looks.usual(minetest.registered_entities[body.mob.name], "collisionbox")[4]
		local wanted = usual * math.max(1, math.min(value, MAX_SIZE)) / own
		mobs.resize(body.object, wanted / bodies.shape(body).collisionbox[4])
		body.mob.collisionbox = body.object:get_properties().collisionbox
	end
	return own
end

--- Later Mineclonia's creeper swells for a fixed time, so it is told that time runs faster or slower.
function SET.fuse_ticks(body, value)
	if not body.mob.update_swell then
		return shared.fuse_ticks(body, value)
	end
	local swell = minetest.registered_entities[body.mob.name].do_custom
	local function scaled(mob, seconds, ...)
		return swell(mob, seconds * USUAL_FUSE / math.max(1, value), ...)
	end
	habits.set(body, "fuse_ticks", {
		around = function(_, step, mob, ...)
			-- A stun has muted it.
			return with(mob, "do_custom", rawget(mob, "do_custom") or scaled, step, mob, ...)
		end,
	})
	return true
end

local function nothing() end

--- A snow golem leaves its trail without asking.
function SET.griefs(body, value)
	local function without_trail(_, ...)
		return with(minetest, "set_node", nothing, ...)
	end
	habits.set(body, "trail", not value and kind_of(body) == "snow_golem" and { around = without_trail } or nil)
	return shared.griefs(body, value)
end

return SET
