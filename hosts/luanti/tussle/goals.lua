-- What a mob does, in the place of its own AI. Its saved `goals` are the `list`, the `place`, the `radius`
-- and the `speed` of the effect, and whether it `has_arrived`.

local use = ...
local rules, bodies, snapshot, places = use("rules"), use("bodies"), use("snapshot"), use("places")
local habits, walking, enemies, attacks = use("habits"), use("walking"), use("enemies"), use("attacks")

local TICKS_BETWEEN_BLOWS, TICKS_BETWEEN_SHOTS = 20, 40
local ARM, MAX_SHOT, ARRIVED, LOOK_RANGE = 1, 15, 1, 8
local FLEE_DISTANCE, STROLL_DISTANCE, STROLL_TICKS = 6, 8, 120
-- It takes a step of one node in its stride.
local STEP_HEIGHT = 1.1
local FOLLOW_FROM, FOLLOW_UNTIL = 5, 2
-- The speeds are in nodes a second. Things fall more slowly than in Minecraft, so these give about its leap.
local SHORTEST_LEAP, LONGEST_LEAP, LEAPS_A_SECOND, LEAP_ALONG, LEAP_UP = 2, 4, 4, 6, 4.7

local goals = {}

--- Each is given the body, its goals, its target and the step's length, and returns whether it ran.
local RUN = {}

local function is_ready(body, ticks)
	if bodies.now >= (body.next_attack or 0) then
		body.next_attack = bodies.now + ticks
		return true
	end
end

--- The room between two bodies' boxes.
local function gap(body, other)
	local feet, its_feet = bodies.feet(body), bodies.feet(other)
	local box, its_box = bodies.shape(body).collisionbox, bodies.shape(other).collisionbox
	local across = math.sqrt((feet.x - its_feet.x) ^ 2 + (feet.z - its_feet.z) ^ 2) - box[4] - its_box[4]
	return math.max(across, its_feet.y - (feet.y + box[5] - box[2]), feet.y - (its_feet.y + its_box[5] - its_box[2]))
end

local function engage(body, saved, target, seconds, is_near)
	if not (is_near and enemies.can_see(body, target)) then
		walking.go(body, bodies.feet(target), saved.speed, true, seconds)
		return false
	end
	walking.halt(body, seconds)
	walking.face(body, bodies.feet(target))
	return true
end

function RUN.melee(body, saved, target, seconds)
	if target and engage(body, saved, target, seconds, gap(body, target) <= ARM) and is_ready(body, TICKS_BETWEEN_BLOWS) then
		attacks.strike(body, target)
	end
	return target
end

function RUN.ranged(body, saved, target, seconds)
	local is_near = target and vector.distance(bodies.feet(body), bodies.feet(target)) <= math.min(saved.radius, MAX_SHOT)
	if target and engage(body, saved, target, seconds, is_near) and is_ready(body, TICKS_BETWEEN_SHOTS) then
		attacks.shoot(body, target)
	end
	return target
end

function RUN.chase(body, saved, target, seconds)
	if target then
		engage(body, saved, target, seconds, gap(body, target) <= ARM)
	end
	return target
end

function RUN.follow(body, saved, _, seconds)
	local tamer = body.class.ties and body.class.ties(body).tamer
	local owner = bodies.by_id(tamer and bodies.player_id(tamer) or body.saved.owner)
	local to = owner and bodies.is_alive(owner) and bodies.feet(owner)
	body.is_following = to and vector.distance(bodies.feet(body), to) > (body.is_following and FOLLOW_UNTIL or FOLLOW_FROM)
	if body.is_following then
		walking.go(body, to, saved.speed, true, seconds)
		return true
	end
end

local function leap(body, target, seconds)
	local way, velocity = vector.subtract(bodies.feet(target), bodies.feet(body)), body.object:get_velocity()
	local is_in_range = vector.length(way) >= SHORTEST_LEAP and vector.length(way) <= LONGEST_LEAP
	if is_in_range and velocity.y == 0 and not body.object:get_attach() and math.random() < LEAPS_A_SECOND * seconds then
		local along = vector.multiply(vector.normalize(vector.new(way.x, 0, way.z)), LEAP_ALONG)
		body.object:set_velocity(vector.offset(along, 0, LEAP_UP, 0))
	end
end

local function nearest_player(feet, radius, is_wanted)
	local nearest
	for _, player in ipairs(bodies.players_around(feet, radius)) do
		local distance = vector.distance(feet, bodies.feet(player))
		if distance <= radius and bodies.is_alive(player) and (not is_wanted or is_wanted(player)) then
			nearest, radius = player, distance
		end
	end
	return nearest
end

local function is_threat(player)
	return not bodies.is_creative(player)
end

function RUN.flee(body, saved, target, seconds)
	local feet = bodies.feet(body)
	local threat = target or nearest_player(feet, saved.radius, is_threat)
	local from = threat and bodies.feet(threat)
	if from and vector.distance(feet, from) <= saved.radius then
		local away = minetest.yaw_to_dir(minetest.dir_to_yaw(vector.subtract(feet, from)))
		walking.go(body, vector.add(feet, vector.multiply(away, FLEE_DISTANCE)), saved.speed, true, seconds)
		return true
	end
end

local function is_at(body, place)
	local offset = vector.subtract(bodies.feet(body), place)
	return offset.x ^ 2 + offset.z ^ 2 <= ARRIVED ^ 2 and math.abs(offset.y) <= 2 * ARRIVED
end

function RUN.go_to(body, saved, _, seconds)
	local place = snapshot.to_position(saved.place)
	saved.has_arrived = saved.has_arrived or is_at(body, place)
	if not saved.has_arrived then
		walking.go(body, place, saved.speed, false, seconds)
		return true
	end
end

function RUN.guard(body, saved, target, seconds)
	local place = snapshot.to_position(saved.place)
	local has_strayed = body.is_returning or vector.distance(bodies.feet(body), place) > saved.radius
	body.is_returning = has_strayed and not is_at(body, place)
	if body.is_returning then
		if target then
			enemies.set_target(body, nil)
		end
		walking.go(body, place, saved.speed, true, seconds)
		return true
	end
end

local function somewhere_near(feet)
	local direction = minetest.yaw_to_dir(math.random() * 2 * math.pi)
	local at = vector.add(feet, vector.multiply(direction, math.random(2, STROLL_DISTANCE)))
	local height = places.ground(at, 3)
	return vector.new(at.x, height or at.y, at.z)
end

function RUN.stroll(body, saved, _, seconds)
	if bodies.now >= body.next_stroll then
		body.stroll = not body.stroll and somewhere_near(bodies.feet(body)) or nil
		body.next_stroll = bodies.now + (body.stroll and STROLL_TICKS or math.random(2 * STROLL_TICKS))
	end
	if body.stroll and not is_at(body, body.stroll) then
		walking.go(body, body.stroll, saved.speed, false, seconds)
		return true
	end
end

function RUN.look(body, _, _, seconds)
	local player = nearest_player(bodies.feet(body), LOOK_RANGE)
	if player then
		walking.halt(body, seconds)
		walking.face(body, bodies.feet(player))
	end
	return player
end

local function act(body, seconds)
	if bodies.stunned[body.object] then
		return
	elseif body.class.calm then
		body.class.calm(body)
	end
	local saved, target = body.saved.goals, enemies.target(body)
	if target and table.indexof(saved.list, "leap") > 0 then
		leap(body, target, seconds)
	end
	for _, goal in ipairs(saved.list) do
		if RUN[goal] and RUN[goal](body, saved, target, seconds) then
			return
		end
	end
	walking.halt(body, seconds)
end

function goals.restore(body)
	local saved = body.saved.goals
	if not saved then
		return
	elseif body.mob then
		body.mob.floats = table.indexof(saved.list, "swim") > 0 and 1 or 0
	end
	body.is_returning, body.stroll, body.next_path, body.next_stroll = nil, nil, nil, bodies.now + math.random(STROLL_TICKS)
	body.is_following = nil
	body.object:set_properties({ stepheight = math.max(STEP_HEIGHT, body.object:get_properties().stepheight) })
	enemies.widen_view(body)
	habits.set(body, "goals", walking.habit(body, act))
end

function rules.effects.set_goals(effect, body)
	local feet = bodies.feet(body)
	local place = effect.place or { feet.x, feet.y, feet.z }
	body.saved.goals = { list = effect.goals, place = place, radius = effect.radius, speed = math.max(0, effect.speed) }
	goals.restore(body)
end

return goals
