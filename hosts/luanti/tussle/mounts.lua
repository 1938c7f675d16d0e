-- Riders. Luanti saves no attachments, so a mob's saved data has its `vehicle`'s id.

local use = ...
local rules, bodies, snapshot = use("rules"), use("bodies"), use("snapshot")

-- An attachment's offset is in tenths of a node.
local UNITS, SEAT_HEIGHT = 10, 0.75
local TICKS_TO_WAIT = 100

local mounts = {}

-- For each rider, its `vehicle` and that one's `size`, or the tick until which it `waits` for it to load.
local seats = {}

--- The games stop animating a player who is attached, and stop others from seating them.
local function mark_player(body, is_seated)
	for _, mod in ipairs(body.is_player and { "player_api", "mcl_player" } or {}) do
		local attached = minetest.global_exists(mod) and _G[mod].player_attached
		if attached then
			attached[body.object:get_player_name()] = is_seated
		end
	end
end

--- A rider is drawn at its vehicle's scale.
local function rescale(object, operation, size)
	local own = object:get_properties().visual_size
	object:set_properties({ visual_size = vector.combine(own, size, operation) })
end

local function times(a, b)
	return a * b
end

local function over(a, b)
	return a / math.max(b, 0.01)
end

local function get_off(body)
	local seat = seats[body] or {}
	seats[body] = nil
	if not body.object:get_pos() then
		return
	end
	body.saved.vehicle = nil
	local vehicle = body.object:get_attach()
	body.object:set_detach()
	mark_player(body, false)
	if seat.size then
		rescale(body.object, times, seat.size)
	end
	if vehicle and vehicle:get_pos() then
		local feet = snapshot.feet(vehicle)
		snapshot.place(body.object, { feet.x, feet.y, feet.z })
	end
end

local function carries(object, other)
	while other and other ~= object do
		other = other:get_attach()
	end
	return other ~= nil
end

local function seat(body, vehicle)
	assert(not carries(body.object, vehicle.object), "an entity cannot ride itself or its own rider")
	get_off(body)
	local box, size = bodies.shape(vehicle).collisionbox, vehicle.object:get_properties().visual_size
	local height = box[2] + (box[5] - box[2]) * SEAT_HEIGHT - bodies.shape(body).collisionbox[2]
	body.object:set_attach(vehicle.object, "", vector.new(0, over(height * UNITS, size.y), 0), vector.zero())
	rescale(body.object, over, size)
	mark_player(body, true)
	seats[body], body.saved.vehicle = { vehicle = vehicle, size = size }, not body.is_player and vehicle.saved.id or nil
end

function rules.effects.mount(effect, body)
	local vehicle = bodies.by_id(effect.vehicle)
	if vehicle then
		seat(body, vehicle)
	elseif not effect.vehicle then
		get_off(body)
	end
end

function mounts.restore(body)
	seats[body] = body.saved.vehicle and { waits = bodies.now + TICKS_TO_WAIT } or nil
end

local function stays_on(body, vehicle)
	local is_leaving = body.is_player and body.object:get_player_control().sneak
	return not is_leaving and bodies.is_alive(body) and bodies.is_alive(vehicle) and body.object:get_attach() == vehicle.object
end

local function check(body, its_seat)
	local awaited = its_seat.waits and body.object:get_pos() and bodies.by_id(body.saved.vehicle)
	if awaited then
		seats[body] = nil
		seat(body, awaited)
	elseif its_seat.waits and bodies.now >= its_seat.waits or its_seat.vehicle and not stays_on(body, its_seat.vehicle) then
		get_off(body)
	end
end

table.insert(rules.on_tick, function()
	for body, its_seat in pairs(seats) do
		rules.guarded("seat a rider", check, body, its_seat)
	end
end)

return mounts
