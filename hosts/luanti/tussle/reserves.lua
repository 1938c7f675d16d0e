-- The properties that run out by themselves, so that this mod does not save them: air, absorption, and the
-- time for which a shield is lowered.

local use = ...
local bodies = use("bodies")

-- Minecraft's.
local FULL_AIR_TICKS, MAX_ABSORPTION = 300, 2048

--- Each is given a body and a number that is not negative, and returns whether the body can have that.
local reserves = {}

function reserves.air_ticks(body, ticks)
	local mob = body.mob or {}
	local most = mob.breath_max or body.object:get_properties().breath_max
	local breath = math.ceil(most * math.min(1, ticks / FULL_AIR_TICKS))
	if body.is_player then
		body.object:set_breath(breath)
	elseif mob.breath then
		mob.breath = breath
	end
	return body.is_player or mob.breath ~= nil
end

function reserves.absorption(body, amount)
	return body.class.absorb and body.class.absorb(body, math.min(amount, MAX_ABSORPTION)) or amount == 0
end

--- What has no shield cannot raise one anyway.
function reserves.shield_ticks(body, ticks)
	body.shield_ready = bodies.now + ticks
	return true
end

return reserves
