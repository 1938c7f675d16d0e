-- The world's map: sends it events and ticks, and carries out its effects after the game's handlers.

local use = ...
local library, json, bodies, snapshot = use("library"), use("json"), use("bodies"), use("snapshot")

local TICK = 0.05
-- After a stall the map's clock falls behind, as Minecraft's does, rather than racing to catch up.
local MAX_TICKS_A_STEP = 10
local TICKS_BETWEEN_PRUNES = 20 * 60 * 60
local MAX_WARNINGS = 1000

local rules = {
	--- How to carry out each effect, by name: `function(effect, target)`. The engine is told the names.
	effects = {},
	--- Called on each of the map's ticks.
	on_tick = {},
	--- Called with the map's description when it has been opened or reloaded.
	on_load = {},
}

local is_open, world, map, prune_ticks
local pending = {}
-- The cause of the effect that is being carried out. Whatever the game and other mods do in answer
-- gets it too, so that the engine can cut every chain.
local cause
local warned, warnings = {}, 0

--- Logs a problem that may come up on every hit, once.
function rules.warn(message)
	if not warned[message] and warnings < MAX_WARNINGS then
		warned[message], warnings = true, warnings + 1
		minetest.log("warning", "[tussle] " .. message)
	end
end

local function write_logs()
	for line, level in library.next_log do
		minetest.log(level, "[tussle] " .. line)
	end
end

local function check(ok, problem)
	if not ok then
		minetest.log("error", "[tussle] " .. problem)
	end
end

local function accept(ok, answer)
	if not ok then
		return rules.warn("An event was refused: " .. answer)
	end
	local outcome = answer and minetest.parse_json(answer)
	table.insert_all(pending, outcome and outcome.effects or {})
	return outcome
end

--- Carries out an effect along with those of the rules.
function rules.queue(effect)
	pending[#pending + 1] = effect
end

local function deliver(event, subject, radius)
	event.nearby = subject and radius > 0 and snapshot.nearby(subject, radius) or nil
	event.cause = cause or event.cause
	event.difficulty = minetest.settings:get("tussle.difficulty")
	return accept(library.send(map, json(event)))
end

function rules.wants(kind)
	return map ~= nil and library.wants(map, kind)
end

--- Snapshots read other mods' fields, which may hold anything, and an error in a callback would stop
--- the server.
function rules.guarded(what, action, ...)
	local ok, result = pcall(action, ...)
	if ok then
		return result
	end
	rules.warn(("Could not %s: %s"):format(what, result))
end

local function send(kind, subject, attacker, fields)
	local radius = map and library.interest(map, kind, subject, attacker)
	if not radius then
		return nil
	end
	local entity = snapshot.entity(subject)
	local event = fields and fields(entity) or {}
	local is_hit = kind == "hurt" or kind == "damaged" or kind == "death"
	event[is_hit and "victim" or "entity"] = entity
	event.event, event.attacker = kind, snapshot.entity(attacker)
	return deliver(event, subject, radius)
end

--- Sends an event about a body if any module wants it, and returns the outcome. `fields` makes the
--- rest of the event from the subject's snapshot, and is called only if it is wanted.
function rules.send(kind, subject, attacker, fields)
	return rules.guarded("send an event", send, kind, subject, attacker, fields)
end

local function answer(timer)
	local owner = bodies.by_id(timer.owner)
	if timer.owner and not owner then
		return deliver({ event = "remove", reason = "unloaded", entity = { id = timer.owner, kind = "" } })
	end
	local event = { event = "timer", module = timer.module, name = timer.name, entity = snapshot.entity(owner) }
	deliver(event, owner, timer.radius)
end

--- The engine cuts chains of effects, so this ends.
local function carry_out_effects()
	while #pending > 0 do
		local effects = pending
		pending = {}
		for _, effect in ipairs(effects) do
			local carry_out, target = rules.effects[effect.effect], bodies.by_id(effect.target)
			if carry_out and (target or not effect.target) then
				cause = effect.cause
				rules.guarded("carry out `" .. effect.effect .. "`", carry_out, effect, target)
				cause = nil
			end
		end
	end
end

local function announce(is_new)
	local ok, description = library.describe(map)
	for _, callback in ipairs(ok and rules.on_load or {}) do
		callback(minetest.parse_json(description), is_new)
	end
end

local function load_world()
	local problem
	map, problem = library.load_world(world)
	if map then
		prune_ticks = minetest.parse_json(select(2, library.describe_world(world))).prune_ticks
		announce(true)
	end
	return problem
end

--- Reads the settings in the world's folder, and opens its map.
function rules.open(world_path, facts, cache)
	local effects = {}
	for name in pairs(rules.effects) do
		effects[#effects + 1] = name
	end
	world = world_path:gsub("[/\\]+$", ""):match("[^/\\]*$")
	local options = json({ facts = facts, effects = effects, text = "luanti", cache = cache })
	local problem
	is_open, problem = library.open(world_path .. "/tussle", options)
	if is_open then
		problem = load_world()
	end
	write_logs()
	check(not problem, "Running without rules: " .. tostring(problem))
	if map then
		minetest.log("action", "[tussle] " .. library.version .. " " .. rules.command("status"):match("[^\n]*"))
	end
end

--- Runs `/tussle`, and returns the reply.
function rules.command(arguments)
	if not is_open then
		return "Tussle did not start. The log says why: mend that, and restart the server."
	end
	local _, reply = library.command(arguments)
	if not map then
		load_world()
	end
	return reply
end

local ticks = 0

local function tick()
	local outcome = accept(library.tick(map))
	for _, timer in ipairs(outcome and outcome.timers or {}) do
		rules.guarded("answer a timer", answer, timer)
	end
	if prune_ticks and ticks % TICKS_BETWEEN_PRUNES == 0 then
		accept(library.prune(map, prune_ticks))
	end
	ticks = ticks + 1
	carry_out_effects()
	for _, callback in ipairs(rules.on_tick) do
		callback()
	end
end

-- Luanti has no hook for a save of the world, so the state is saved as often as the world is.
local save_interval = tonumber(minetest.settings:get("server_map_save_interval")) or 5.3
local owed, unsaved = 0, 0

minetest.register_globalstep(function(elapsed)
	if map then
		carry_out_effects()
		owed, unsaved = math.min(owed + elapsed, MAX_TICKS_A_STEP * TICK), unsaved + elapsed
		while owed >= TICK do
			owed = owed - TICK
			tick()
		end
		if library.has_reloaded(map) then
			announce(false)
		end
		if unsaved >= save_interval then
			unsaved = 0
			check(library.flush())
		end
	end
	write_logs()
end)

minetest.register_on_shutdown(function()
	if not is_open then
		return
	end
	for _, body in pairs(bodies.all) do
		rules.send(body.is_player and "leave" or "remove", body, nil, function()
			return { reason = body.is_player and "quit" or bodies.lasts(body) and "unloaded" or "despawned" }
		end)
	end
	carry_out_effects()
	is_open, map = false, nil
	check(library.close())
	write_logs()
end)

return rules
