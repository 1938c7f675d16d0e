-- Mobs that enter the world: why they came, and the `summon` effect.

local use = ...
local rules, bodies, snapshot, names = use("rules"), use("bodies"), use("snapshot"), use("names")
local traits, allies, conversions, with = use("traits"), use("allies"), use("conversions"), use("with")

local arrivals = {
	--- The reason for whatever spawns now, if it is known.
	reason = nil,
	--- The `summon` effect that is being carried out.
	summoning = nil,
}

--- Returns the action, changed so that what it spawns has this reason.
function arrivals.because(reason, action)
	return function(...)
		return with(arrivals, "reason", reason, action, ...)
	end
end

--- Gives an entity that has been activated its body, and tells the rules.
function arrivals.add(object, class, saved, was_away)
	local body = bodies.add(object, class, saved)
	local summoning = arrivals.summoning
	-- A mob may add others while it is activated.
	if summoning and (summoning.has_come or names.entity(summoning.kind) ~= body.entity.name) then
		summoning = nil
	end
	if summoning then
		summoning.has_come = true
		allies.summoned_by(body, summoning.owner)
		body.ordered = bodies.by_id(summoning.attack)
		snapshot.place(object, summoning.position)
	end
	if class.adopt then
		class.adopt(body, body.ordered, summoning ~= nil)
	end
	traits.restore(body)
	if body.saved.health then
		class.set_health(body, body.saved.health)
	end
	if not was_away and conversions.claim(body) then
		return
	end
	-- The core gives a summoned mob its reason.
	local reason = was_away and "loaded" or arrivals.reason or class.spawn_reason or "natural"
	local verdict = rules.report({ event = "spawn", reason = reason }, body)
	if verdict and verdict.cancelled then
		bodies.forget(body)
		object:remove()
	end
end

function rules.effects.summon(effect)
	local name, at = names.entity(effect.kind), snapshot.to_position(effect.position)
	local object = minetest.registered_entities[name] and with(arrivals, "summoning", effect, minetest.add_entity, at, name)
	local entity = object and object:get_pos() and object:get_luaentity()
	if not effect.has_come and (not entity or entity.removed) then
		local why = minetest.registered_entities[name] and "the game or another mod refused it" or "this game has no such entity"
		rules.warn("Could not summon " .. effect.kind, ("at %s, %s"):format(minetest.pos_to_string(at, 1), why))
	end
end

return arrivals
