-- The properties that rules set and cannot read back. A body's saved `flags` has them.

local use = ...
local rules, habits, looks, with = use("rules"), use("habits"), use("looks"), use("with")

local NUMBERS = table.key_value_swap({ "size", "immunity_ticks", "fuse_ticks" })
local BOOLEANS = table.key_value_swap(([[burns_in_sun picks_up_items collides gravity name_visible invisible teleports
	charged saddled angry small marker age_locked griefs]]):split("%s", false, -1, true))
-- The share of a weightless mob's rise or fall that is left after a second.
local DRAG = 0.1

--- Each of `set` is given a body and a value, and returns whether the body can have that. A class has its
--- own as `flags`, which come first.
local flags = { set = {} }
local SET = flags.set

function SET.collides(body, value)
	looks.force(body, "collides", not value and { collide_with_objects = false } or nil)
	if body.mob then
		for _, key in ipairs({ "pushable", "mob_pushable" }) do
			body.mob[key] = value and minetest.registered_entities[body.mob.name][key] or false
		end
	end
	return true
end

local WEIGHTLESS = {}

function WEIGHTLESS.around(body, step, entity, seconds, ...)
	if body.mob then
		with(entity, "fall_speed", 0, step, entity, seconds, ...)
	else
		step(entity, seconds, ...)
	end
	local velocity = body.object:get_velocity()
	if velocity then
		body.object:set_acceleration(vector.zero())
		body.object:add_velocity(vector.new(0, velocity.y * (DRAG ^ seconds - 1), 0))
	end
end

function SET.gravity(body, value)
	if body.is_player then
		body.object:set_physics_override({ gravity = value and 1 or 0 })
		return true
	end
	habits.set(body, "gravity", not value and WEIGHTLESS or nil)
	if not value then
		body.weight = body.weight or body.object:get_acceleration()
		body.object:set_acceleration(vector.zero())
	elseif body.weight then
		body.object:set_acceleration(body.weight)
		body.weight = nil
	end
	return true
end

--- The name stays, for rules to read.
function SET.name_visible(body, value)
	looks.force(body, "name_visible", not value and { nametag_color = { a = 0, r = 255, g = 255, b = 255 } } or nil)
	return true
end

--- With `is_visible` it could not be hit.
function SET.invisible(body, value)
	looks.force(body, "invisible", value and { textures = { "blank.png" } } or nil)
	return true
end

function SET.immunity_ticks(body, value)
	body.immunity_ticks, body.remembers_hits = value, true
	return true
end

function SET.burns_in_sun(body, value)
	local mob = body.mob
	if mob and value then
		mob.light_damage, mob.light_damage_min, mob.light_damage_max = math.max(1, mob.light_damage or 0), 15, 15
	elseif mob and (mob.light_damage_max or 15) >= 15 then
		mob.light_damage = 0
	end
	return mob or not value
end

local AGE_LOCKED = {}

function AGE_LOCKED.before(body)
	if body.mob.child then
		body.mob.hornytimer = 0
	end
end

function SET.age_locked(body, value)
	if body.mob then
		habits.set(body, "age_locked", value and AGE_LOCKED or nil)
	end
	return body.mob or not value
end

local function is_protected()
	return true
end

--- Calls the action while no node may be changed. Mobs and explosions ask before they change one.
function flags.without_griefing(action, ...)
	return with(minetest, "is_protected", is_protected, action, ...)
end

local HARMLESS = { muted = { "replace", "replace_node" } }

function HARMLESS.around(_, ...)
	return flags.without_griefing(...)
end

function SET.griefs(body, value)
	if not body.is_player then
		habits.set(body, "griefs", not value and HARMLESS or nil)
	end
	return not body.is_player or value
end

--- The games count each second of a fuse twice.
function SET.fuse_ticks(body, value)
	if body.mob and body.mob.attack_type == "explode" then
		body.mob.explosion_timer = 2 * value / 20
		return true
	end
end

--- What has no such thing has it switched off already.
local function apply(body, name, value)
	local set = (body.class.flags or SET)[name] or SET[name]
	if set then
		return set(body, value)
	end
	return value == false
end

function flags.has(name)
	return NUMBERS[name] or BOOLEANS[name]
end

function flags.change(body, name, value)
	if BOOLEANS[name] then
		value = value ~= 0 and value ~= false
	else
		value = math.max(0, math.floor(assert(tonumber(value), "it takes a number")))
	end
	if apply(body, name, value) then
		body.saved.flags = body.saved.flags or {}
		body.saved.flags[name] = value
	else
		rules.cannot_take(body, "the property `" .. name .. "`")
	end
end

function flags.restore(body)
	for name, value in pairs(body.saved.flags or {}) do
		rules.guarded("set `" .. name .. "` again", apply, body, name, value)
	end
end

return flags
