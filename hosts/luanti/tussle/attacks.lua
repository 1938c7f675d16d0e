-- The blows and shots of a mob that has goals.

local use = ...
local bodies, names, game, walking = use("bodies"), use("names"), use("effects"), use("walking")
local places, textures, with = use("places"), use("textures"), use("with")

local USUAL_DAMAGE, ARROW_DAMAGE = 2, 3
local ARROW_SPEED, ARROW_SECONDS = 24, 4
local ANIMATION_TICKS = 10

local attacks = {}

local function punch(victim, puncher, damage)
	local direction = vector.direction(puncher:get_pos(), victim:get_pos())
	victim:punch(puncher, 1, { full_punch_interval = 1, damage_groups = { fleshy = damage } }, direction)
end

-- For a game that has no arrows.
minetest.register_entity("tussle:arrow", {
	initial_properties = {
		visual = "cube",
		visual_size = vector.new(0.06, 0.06, 0.6),
		textures = (textures.pixel("#8a6a3a") .. " "):rep(6):split(" "),
		automatic_face_movement_dir = -90,
		physical = false,
		pointable = false,
		static_save = false,
	},
	age = 0,
	on_activate = function(self)
		self.from = self.object:get_pos()
	end,
	on_step = function(self, seconds)
		local from, wall = self.from, places.wall(self.from, self.object:get_pos())
		self.from, self.age = self.object:get_pos(), self.age + seconds
		for found in minetest.raycast(from, self.from) do
			local is_before_wall = not wall or vector.distance(from, found.intersection_point) < wall
			if is_before_wall and bodies.of(found.ref) and tostring(found.ref) ~= self.owner_id then
				punch(found.ref, self.object, ARROW_DAMAGE)
				return self.object:remove()
			end
		end
		if wall or self.age > ARROW_SECONDS then
			self.object:remove()
		end
	end,
})

local function act(body, animation, sound)
	body.busy_until = bodies.now + ANIMATION_TICKS
	walking.animate(body, animation)
	if body.mob then
		body.class.make_sound(body, sound)
	end
end

function attacks.strike(body, target)
	local own = body.mob and (body.mob.damage or 0) > 0 and body.mob.damage
	act(body, "punch", "attack")
	punch(target.object, body.object, body.saved.properties.attack_damage or own or USUAL_DAMAGE)
	if body.class.after_strike and bodies.is_alive(target) then
		body.class.after_strike(body, target)
	end
end

--- The name of what it shoots.
local function missile_of(mob)
	for _, name in ipairs({ mob and mob.arrow or "", names.entity("minecraft:arrow") }) do
		if minetest.registered_entities[name] then
			return name
		end
	end
	return "tussle:arrow"
end

function attacks.shoot(body, target)
	local from, to = bodies.eyes(body), vector.divide(vector.add(bodies.feet(target), bodies.eyes(target)), 2)
	local name, direction = missile_of(body.mob), vector.direction(from, to)
	local speed = tonumber(minetest.registered_entities[name].velocity) or ARROW_SPEED
	act(body, "shoot", "shoot_attack")
	local missile
	if body.mob and body.mob.shoot_arrow then
		-- The game's own are aimed a little high, as most of them fall.
		local aim = vector.normalize(vector.offset(direction, 0, 0.1, 0))
		with(body.mob, "attack", target.object, body.mob.shoot_arrow, body.mob, from, aim)
	else
		missile = game.shoot(name, from, vector.multiply(direction, speed), body.object)
	end
	local entity = missile and missile:get_luaentity()
	if entity then
		local fall = missile:get_acceleration().y * vector.distance(from, to) / speed / 2
		missile:add_velocity(vector.new(0, -fall, 0))
		entity._target = entity.homing and target.object or nil
		game.guard(entity)
	end
	if entity and body.mob and body.mob.arrow_override then
		body.mob.arrow_override(entity, body.mob)
	end
end

return attacks
