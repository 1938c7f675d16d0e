-- Moves a mob whose own AI is muted. Its class may have its own `turn(body, yaw)`, and either
-- `walk(body, speed, seconds)` or, if the game finds paths, `go` and `halt`.

local use = ...
local rules, bodies, places = use("rules"), use("bodies"), use("places")

-- Nodes a second for each unit of Minecraft's `movement_speed`, and a zombie's.
local SPEED, USUAL_SPEED = 10, 0.23
-- How quickly a mob's velocity follows its will. A push wears off at the same rate.
local GRIP_ON_GROUND, GRIP_IN_AIR = 12, 2
local TICKS_BETWEEN_PATHS, PATH_MARGIN, MAX_PATH, MAX_DROP = 20, 6, 32, 3
local WAYPOINT_REACH = 0.4

local walking = {}

local function level_distance(a, b)
	return math.sqrt((a.x - b.x) ^ 2 + (a.z - b.z) ^ 2)
end

--- Some models face sideways.
function walking.turn(body, yaw)
	body.object:set_yaw(yaw - (body.mob and body.mob.rotate or 0))
	if body.class.turn then
		body.class.turn(body, yaw)
	end
end

function walking.face(body, at)
	local from = body.object:get_pos()
	if level_distance(from, at) > 0.01 then
		walking.turn(body, minetest.dir_to_yaw(vector.subtract(at, from)))
	end
end

function walking.animate(body, name)
	if body.mob then
		body.mob:set_animation(name)
	end
end

local function walk(body, speed, seconds)
	if body.class.walk then
		return body.class.walk(body, speed, seconds)
	end
	local velocity, yaw = body.object:get_velocity(), math.rad(bodies.yaw(body))
	local wanted = vector.multiply(minetest.yaw_to_dir(yaw), speed * (body.speed_factor or 1))
	local share = 1 - math.exp(-seconds * (velocity.y == 0 and GRIP_ON_GROUND or GRIP_IN_AIR))
	body.object:add_velocity(vector.new((wanted.x - velocity.x) * share, 0, (wanted.z - velocity.z) * share))
end

local function climb(body, speed)
	if body.mob and (body.mob.fly or body.mob.swims) then
		body.object:add_velocity(vector.new(0, speed - body.object:get_velocity().y, 0))
		return true
	end
end

--- A habit that runs `after` in the place of an entity's AI. A plain entity's cannot be muted, so what its step
--- does to its level speed is undone.
function walking.habit(body, after, ...)
	local habit = { muted = { ... }, after = after }
	table.insert_all(habit.muted, body.class.ai or {})
	habit.around = not body.mob and function(_, step, ...)
		local before = body.object:get_velocity()
		step(...)
		local velocity = body.object:get_velocity()
		if before and velocity then
			body.object:set_velocity(vector.new(before.x, velocity.y, before.z))
		end
	end
	return habit
end

function walking.halt(body, seconds)
	if body.class.halt then
		return body.class.halt(body)
	end
	walk(body, 0, seconds)
	climb(body, 0)
	-- A blow's animation is left to finish.
	if bodies.now >= (body.busy_until or 0) then
		walking.animate(body, "stand")
	end
end

--- Whether the next step towards a place is no deep drop, and not into lava.
local function is_safe(feet, to)
	local ahead = places.node_at(vector.add(feet, vector.direction(feet, vector.new(to.x, feet.y, to.z))))
	for depth = 0, MAX_DROP + 1 do
		local definition = places.definition(vector.offset(ahead, 0, -depth, 0))
		if not definition or minetest.get_item_group(definition.name, "lava") > 0 then
			return false
		elseif definition.walkable or definition.liquidtype ~= "none" then
			return true
		end
	end
end

local function find_path(feet, to)
	local is_open = not places.wall(vector.offset(feet, 0, 0.6, 0), vector.offset(to, 0, 0.6, 0)) and is_safe(feet, to)
	if not is_open and vector.distance(feet, to) <= MAX_PATH then
		return minetest.find_path(places.node_at(feet), places.node_at(to), PATH_MARGIN, 1, MAX_DROP)
	end
end

--- Where to head for now: the place itself, or the next node of a way around what is between.
local function waypoint(body, feet, to)
	if bodies.now >= (body.next_path or 0) then
		body.path, body.next_path = find_path(feet, to), bodies.now + TICKS_BETWEEN_PATHS
		-- It is in the first node already.
		table.remove(body.path or {}, 1)
	end
	while body.path and body.path[1] and level_distance(feet, body.path[1]) < WAYPOINT_REACH do
		table.remove(body.path, 1)
	end
	return body.path and body.path[1] or to
end

--- Takes a step towards a place. `pace` multiplies its usual speed.
function walking.go(body, to, pace, is_running, seconds)
	if body.class.go then
		return body.class.go(body, to, pace, is_running)
	end
	local mob, feet = body.mob, bodies.feet(body)
	local usual = mob and (is_running and mob.run_velocity or mob.walk_velocity)
		or (body.saved.properties.movement_speed or USUAL_SPEED) * SPEED * (is_running and 1 or 0.5)
	local is_flying = climb(body, math.max(-1, math.min(1, to.y - feet.y)) * usual * pace)
	local next_place = is_flying and to or waypoint(body, feet, to)
	if not (is_flying or is_safe(feet, next_place)) then
		return walking.halt(body, seconds)
	end
	walking.face(body, next_place)
	walk(body, usual * pace, seconds)
	walking.animate(body, is_running and mob and mob.animation and mob.animation.run_start and "run" or "walk")
end

function rules.effects.face(effect, body)
	local pitch = math.max(-90, math.min(90, effect.pitch))
	if body.is_player then
		body.object:set_look_horizontal(math.rad(effect.yaw % 360))
		body.object:set_look_vertical(math.rad(pitch))
	else
		body.pitch = pitch
		walking.turn(body, math.rad(effect.yaw % 360))
	end
end

return walking
