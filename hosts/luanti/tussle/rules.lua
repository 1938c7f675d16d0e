-- Reports events to the host core, and holds the tables in which other files say how its tasks are done.

local use = ...
local library, json, snapshot, details = use("library"), use("json"), use("snapshot"), use("details")
local answer = use("questions")

local rules = {
	--- How to carry out each effect, by name: `function(effect, target)`. The effect also has its task's
	--- `display` and `points`, and its `players` as bodies.
	effects = {},
	--- How to do each task, by name.
	tasks = {},
	--- Called on each of the map's ticks.
	on_tick = {},
	--- Called at shutdown, after the last task.
	on_stop = {},
	--- Called when the world's map closes, at shutdown too.
	on_close = {},
	--- The game's own, if it has one.
	difficulty = nil,
	is_running = false,
}

--- Logs trouble that may come up on every hit, at most once a minute.
function rules.warn(trouble, detail)
	library.warn(json.valid_text(trouble), json.valid_text(tostring(detail)))
end

--- Logs that an effect means nothing for a body's kind in this game.
function rules.cannot_take(body, what)
	rules.warn(("A %s cannot take %s"):format(body.kind, what), "it has no such thing in this game")
end

--- Snapshots read other mods' fields, which may hold anything, and an error in a callback would stop
--- the server.
function rules.guarded(what, action, ...)
	local ok, result = pcall(action, ...)
	if ok then
		return result
	end
	rules.warn("Could not " .. what, result)
end

local function send(event, subject, attacker, others, sent, radius, origin)
	event.entity, event.attacker = snapshot.entity(subject, sent, "subject"), snapshot.entity(attacker, sent, "attacker")
	if others then
		event.source = snapshot.entity(others.source, sent, "source")
		event.item = others.item or sent.weapon and snapshot.weapon(others.wielder, sent) or nil
	end
	local answers = event.answers
	event.nearby = (radius > 0 or answers) and snapshot.nearby(subject or attacker, origin, radius, answers, sent) or nil
	local is_operator = event.event == "command" and subject and minetest.check_player_privs(subject.object, "server")
	local verdict, needs = library.report(event, sent.number, radius, is_operator)
	if verdict then
		return verdict
	end
	event.answers = needs.questions and answer(needs.questions) or answers
	return send(event, subject, attacker, others, details.learn(event.event, needs, sent), needs.radius, origin)
end

--- Reports an event about some bodies, and returns the verdict, or nil if there is none. `others` may have the
--- bodies that are its `source` and the `wielder` of its weapon, or its `item`. `task` is the one that asked for it.
function rules.report(event, subject, attacker, others, task)
	if not rules.is_running then
		return nil
	end
	event.difficulty = minetest.settings:get("tussle.difficulty") or rules.difficulty
	local sent = task and details.numbered(task.details) or details.for_event(event.event)
	local what = "report `" .. event.event .. "`"
	return rules.guarded(what, send, event, subject, attacker, others, sent, task and task.radius or 0, task and task.origin)
end

return rules
