-- What Mobs Redo's mobs share with VoxeLibre's and Mineclonia's, which descend from them. They keep their
-- health in `self.health`, and any code may write it. So this remembers the health that the rules last saw,
-- and turns each difference into a hit before the mob acts on it.
--
-- A framework's class adds:
--   hit_of(body, amount, ...)  the hit for a loss of health, from the arguments of `check_for_death`
--   check_health(body)         makes the mob act on its health
--   stand_still(body, seconds) a step with no AI
--   knockback_speed            in nodes a second
--   ai                         the names of the methods in which a mob moves and attacks by its own will

local use = ...
local bodies, combat, snapshot = use("bodies"), use("combat"), use("snapshot")
local deaths, enemies, with = use("deaths"), use("enemies"), use("with")

-- Nodes a second for each unit of Minecraft's `movement_speed`.
local SPEED = 10
-- A difference of two healths is exact to about this many parts in one.
local PRECISION = 1e9

local class = { spawn_reason = "custom" }
local mobs = { class = class }

function class.adopt(body, target)
	body.mob = body.object:get_luaentity()
	body.health = body.mob.health
	body.class.set_target(body, target)
end

function class.health(body)
	return body.health
end

function class.write_health(body, health)
	body.health, body.mob.health = health, health
end

function class.set_health(body, health)
	body.class.write_health(body, health)
	body.class.check_health(body)
end

function class.set_target(body, target)
	local mob = body.mob
	if mob.state ~= "die" and (target or mob.state == "attack") then
		mob.state, mob.attack = "stand", nil
	end
	if target then
		with(body, "is_ordered", true, mob.do_attack, mob, target.object)
	end
end

--- Takes a mob out of any state that only its muted AI would end.
function class.calm(body)
	body.mob.state = body.mob.attack and "attack" or "stand"
end

function class.scale_speed(body, factor)
	body.speed_factor = factor
end

local function scaled(box, factor)
	for index = 1, 6 do
		box[index] = box[index] * factor
	end
	return box
end

--- Scales a mob, and gives its feet their old place.
function mobs.resize(object, factor)
	local looks, feet = object:get_properties(), snapshot.feet(object)
	object:set_properties({
		visual_size = vector.multiply(looks.visual_size, factor),
		collisionbox = scaled(looks.collisionbox, factor),
		selectionbox = scaled(looks.selectionbox, factor),
	})
	snapshot.place(object, { feet.x, feet.y, feet.z })
end

local function is_baby(mob)
	return mob.child == true or mob.child == 1
end

local SET = {}

function SET.max_health(body)
	body.mob.hp_max = body.object:get_properties().hp_max
	body.class.write_health(body, math.min(body.health, body.mob.hp_max))
end

function SET.attack_damage(body, value)
	body.mob.damage = snapshot.clamp(value, 0, 32767)
end

function SET.follow_range(body, value)
	body.mob.view_range = snapshot.clamp(value, 0, 128)
end

function SET.movement_speed(body, value)
	body.mob.run_velocity = snapshot.clamp(value * SPEED, 0, 50)
	body.mob.walk_velocity = body.mob.run_velocity / 2
end

function SET.nametag(body, value)
	body.mob.nametag = value
end

function SET.baby(body, value)
	if value ~= is_baby(body.mob) then
		body.mob.child, body.mob.hornytimer = value, 0
		mobs.resize(body.object, value and 0.5 or 2)
	end
end

function class.set(body, name, value)
	if SET[name] then
		SET[name](body, value)
	end
end

function class.describe(body, entity)
	local mob, properties = body.mob, entity.properties
	properties.hostile, properties.baby = mob.type == "monster", is_baby(mob)
	properties.attack_damage, properties.follow_range = mob.damage, mob.view_range
	properties.movement_speed = mob.run_velocity and mob.run_velocity / SPEED
	-- `old_y` is the height at which it last stood.
	properties.fall_distance = mob.old_y and not mob.fly and math.max(0, mob.old_y - body.object:get_pos().y) or 0
end

function class.ties(body)
	local tamer = body.mob.owner
	return { target = bodies.of(body.mob.attack), tamer = type(tamer) == "string" and tamer ~= "" and tamer or nil }
end

--- A class that has all of the above, for a framework to add to.
function mobs.new_class()
	return setmetatable({}, { __index = class })
end

--- Puts whatever has happened to the mob's health through the rules.
function mobs.settle(body, ...)
	if not body or body.mob.health == body.health or body.is_dead then
		return
	end
	local change = math.floor((body.mob.health - body.health) * PRECISION + 0.5) / PRECISION
	body.mob.health = body.health
	local hit = change > 0 and { amount = change, is_healing = true } or body.class.hit_of(body, -change, ...)
	local health = combat.resolve(body, hit)
	body.was_spared = not health
	body.class.write_health(body, health or body.health)
end

local function wrap_health(definition)
	local check_for_death, step = definition.check_for_death, definition.on_step

	function definition.check_for_death(self, ...)
		local body = bodies.of(self)
		mobs.settle(body, ...)
		if body and body.health <= 0 and not body.loot then
			return deaths.watch(body, check_for_death, self, ...)
		end
		return check_for_death(self, ...)
	end

	function definition.on_step(self, seconds, ...)
		local body = bodies.of(self)
		mobs.settle(body)
		if body and body.health <= 0 and not body.loot then
			return body.class.check_health(body)
		end
		local properties = body and body.health > 0 and body.saved.properties or {}
		-- This counts the time until a child grows up.
		if properties.baby then
			self.hornytimer = 0
		end
		if properties.no_ai then
			return body.class.stand_still(body, seconds)
		end
		return step(self, seconds, ...)
	end
end

local function wrap_punch(definition)
	local punch = definition.on_punch

	function definition.on_punch(self, puncher, ...)
		local body, velocity = bodies.of(self), self.object:get_velocity()
		if not body then
			return punch(self, puncher, ...)
		elseif bodies.stunned[puncher] then
			return true
		end
		mobs.settle(body)
		body.was_spared = false
		with(body, "puncher", puncher, punch, self, puncher, ...)
		local resisted = body.was_spared and 1 or snapshot.clamp(body.saved.properties.knockback_resistance or 0, 0, 1)
		local pushed = resisted > 0 and self.object:get_velocity()
		if pushed then
			self.object:set_velocity(vector.add(vector.multiply(velocity, resisted), vector.multiply(pushed, 1 - resisted)))
		end
		-- Otherwise Luanti would take the original damage from the object's hit points as well.
		return true
	end
end

--- Keeps a mob from those it must not attack. `searches` are the names of the methods in which it looks for a target.
function mobs.wrap_targets(definition, searches)
	local attack = definition.do_attack

	function definition.do_attack(self, target, ...)
		local body = bodies.of(self)
		if not body or body.is_ordered or not enemies.refuses(body, target) then
			return attack(self, target, ...)
		end
		-- A mob that is punched clears its state, in order to turn on the puncher.
		if self.state == "" then
			self.state = self.attack and "attack" or "stand"
		end
	end

	for _, name in ipairs(searches) do
		local search = definition[name]
		definition[name] = search and function(self, ...)
			local body = bodies.of(self)
			if not (body and enemies.is_choosy(body)) then
				return search(self, ...)
			end
			local find = minetest.get_objects_inside_radius
			return with(minetest, "get_objects_inside_radius", function(...)
				return enemies.among(body, find(...))
			end, search, self, ...)
		end
	end
end

local function wrap_traits(definition)
	local set_velocity, make_sound = definition.set_velocity, definition.mob_sound

	-- The mob's own speeds are left alone, since it would be saved with them.
	function definition.set_velocity(self, speed, ...)
		local body = bodies.of(self)
		return set_velocity(self, speed and speed * (body and body.speed_factor or 1), ...)
	end

	function definition.mob_sound(self, ...)
		local body = bodies.of(self)
		if not (body and body.saved.properties.silent) then
			return make_sound(self, ...)
		end
	end
end

function mobs.wrap(definition)
	wrap_health(definition)
	wrap_punch(definition)
	wrap_traits(definition)
end

return mobs
