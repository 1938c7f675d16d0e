-- Stuns. Nothing of one is saved, so none outlasts a crash.

local use = ...
local rules, bodies, habits, walking = use("rules"), use("bodies"), use("habits"), use("walking")

local HELD = { "speed", "jump" }
-- A client takes some ticks to say that a push has reached it.
local TICKS_BETWEEN_BRAKES, LEAST_DRIFT = 6, 0.1

local stunned = bodies.stunned
-- The `speed` and `jump` that each stunned player will have again.
local physics = {}
local set_physics

--- Other mods change a player's speed at any time, and some save it. To them a stunned player has their usual one.
local function watch_physics(methods)
	local get_physics = methods.get_physics_override
	set_physics = methods.set_physics_override

	function methods.set_physics_override(player, given, ...)
		local own = type(given) == "table" and physics[player]
		if own then
			given = table.copy(given)
			for _, key in ipairs(HELD) do
				own[key], given[key] = given[key] or own[key], nil
			end
		end
		return set_physics(player, given, ...)
	end

	function methods.get_physics_override(player)
		local found = get_physics(player)
		for key, value in pairs(found and physics[player] or {}) do
			found[key] = value
		end
		return found
	end
end

local function hold(body)
	if not body.is_player then
		return habits.set(body, "stun", walking.habit(body, walking.halt, "do_custom"))
	elseif not set_physics then
		watch_physics(getmetatable(body.object))
	end
	local own = body.object:get_physics_override()
	physics[body.object], body.next_brake = { speed = own.speed, jump = own.jump }, bodies.now + TICKS_BETWEEN_BRAKES
	set_physics(body.object, { speed = 0, jump = 0 })
end

local function release(body)
	local own = physics[body.object]
	stunned[body.object], physics[body.object], body.stun_ends = nil, nil, nil
	if own then
		set_physics(body.object, own)
	elseif not body.is_player then
		habits.set(body, "stun", nil)
	end
end

function rules.effects.stun(effect, body)
	if effect.ticks > 0 and bodies.is_alive(body) then
		if not stunned[body.object] then
			hold(body)
		end
		stunned[body.object], body.stun_ends = body, math.max(body.stun_ends or 0, bodies.now + effect.ticks)
	elseif stunned[body.object] then
		release(body)
	end
end

--- With a speed of 0 a player has no friction either, and would slide.
local function brake(body)
	local velocity = body.object:get_velocity()
	if bodies.now >= body.next_brake and velocity.y == 0 and vector.length(velocity) > LEAST_DRIFT then
		local link = minetest.get_player_information(body.object:get_player_name()) or {}
		body.next_brake = bodies.now + TICKS_BETWEEN_BRAKES + 20 * (link.avg_rtt or 0)
		body.object:add_velocity(vector.multiply(velocity, -1))
	end
end

table.insert(rules.on_tick, function()
	for object, body in pairs(stunned) do
		if bodies.now >= body.stun_ends or bodies.of(object) ~= body or not bodies.is_alive(body) then
			release(body)
		elseif body.is_player then
			brake(body)
		end
	end
end)

minetest.register_on_dieplayer(function(player)
	if stunned[player] then
		release(stunned[player])
	end
end)

minetest.register_on_mods_loaded(function()
	local knockback = minetest.calculate_knockback
	function minetest.calculate_knockback(player, puncher, ...)
		return stunned[puncher] and 0 or knockback(player, puncher, ...)
	end
end)
