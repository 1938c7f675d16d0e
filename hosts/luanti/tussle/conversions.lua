-- A mob that becomes another. In Luanti that is one entity added and one removed, in either order. So
-- while code that may do it runs, the old one's removal is put off until the rules have answered.

local use = ...
local rules, bodies = use("rules"), use("bodies")
local traits, allies, with = use("traits"), use("allies"), use("with")

local conversions = {
	--- While such code runs: the `old` body and `reason_for`, and then the `new` body and `is_cancelled`.
	current = nil,
}

--- Reports a new body as a conversion, if it is one.
function conversions.claim(body)
	local current = conversions.current
	local old = current and not current.new and current.old
	local reason = old and current.reason_for(old, body)
	if not reason then
		return false
	end
	current.new = body
	traits.inherit(body, old)
	local verdict = rules.report({ event = "convert", reason = reason }, body, nil, { source = old })
	current.is_cancelled = verdict and verdict.cancelled
	if not current.is_cancelled then
		allies.hand_over(old, body)
	end
	bodies.forget(current.is_cancelled and body or old)
	return true
end

local function finish(current, ...)
	local new = current.new
	if current.is_cancelled then
		new.object:remove()
		-- VoxeLibre marks a mob before it removes it.
		current.old.object:get_luaentity()._removed = nil
	elseif current.is_removed then
		current.old.object:remove()
	end
	-- The game may have given the new mob the old one's health, which is no hit.
	if new and new.mob then
		new.health = new.mob.health
	end
	return ...
end

--- Calls the action, and returns its results. If that adds a mob for which `reason_for(old, new)` gives
--- a reason, the body has become that mob.
function conversions.watch(body, reason_for, action, ...)
	if not body or body.is_player then
		return action(...)
	elseif conversions.current and conversions.current.old == body then
		return with(conversions.current, "reason_for", reason_for, action, ...)
	end
	local current, methods = { old = body, reason_for = reason_for }, getmetatable(body.object)
	local remove = methods.remove
	local function remove_later(object)
		if object ~= body.object then
			return remove(object)
		end
		current.is_removed = true
	end
	return finish(current, with(conversions, "current", current, with, methods, "remove", remove_later, action, ...))
end

local replace = tussle.convert

function tussle.convert(object, name, reason)
	local new = conversions.watch(bodies.of(object), function(_, body)
		return body.object:get_luaentity().name == name and (reason or "converted")
	end, replace, object, name)
	return new and new:get_pos() and new or nil
end

return conversions
