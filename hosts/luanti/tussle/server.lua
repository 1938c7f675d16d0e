-- Starts the host core, ticks it, does its tasks and stops it. `/tussle` is here too.

local use = ...
local library, json, rules, facts = use("library"), use("json"), use("rules"), use("facts")
local bodies, snapshot, players = use("bodies"), use("snapshot"), use("players")

local TICK = 0.05
-- After a stall the map's clock falls behind, as Minecraft's does, rather than racing to catch up.
local MAX_TICKS_A_STEP = 10

local function write_logs()
	for line, level in library.next_log do
		minetest.log(level, "[tussle] " .. line)
	end
end

local function check(what, ok, problem)
	if not ok then
		minetest.log("error", ("[tussle] %s: %s"):format(what, problem))
	end
	return ok
end

function rules.tasks.effect(task)
	local effect = task.effect
	local carry_out, target = rules.effects[effect.effect], bodies.by_id(effect.target)
	effect.display, effect.points, effect.players = task.display, task.points, {}
	for _, id in ipairs(task.players) do
		effect.players[#effect.players + 1] = bodies.by_id(id)
	end
	if not carry_out then
		rules.warn("Could not carry out `" .. effect.effect .. "`", "this mod has no such effect")
	elseif target or not effect.target then
		rules.guarded("carry out `" .. effect.effect .. "`", carry_out, effect, target)
	end
end

function rules.tasks.timer(task)
	rules.report({ event = "timer", module = task.module, name = task.name }, bodies.by_id(task.owner), nil, nil, task)
end

function rules.tasks.event(task)
	rules.report({ event = task.event }, bodies.by_id(task.entity), bodies.by_id(task.attacker), nil, task)
end

local function do_task(written)
	local task = minetest.parse_json(written)
	assert(rules.tasks[task.task], "this mod has no task " .. task.task)(task)
end

local function do_tasks()
	for written in library.next_task do
		rules.guarded("do a task", do_task, written)
	end
end

local function call_all(callbacks)
	for _, callback in ipairs(callbacks) do
		callback()
	end
end

--- The core ignores those who are in the map already.
local function enter_map()
	local ok, problem, is_another = library.load_world(snapshot.world)
	if is_another then
		call_all(rules.on_close)
	end
	for _, body in pairs(bodies.all) do
		if body.is_player or not body.is_dead then
			rules.report(body.is_player and { event = "join" } or { event = "spawn", reason = "loaded" }, body)
		end
	end
	rules.tasks.maps_changed()
	return ok, problem
end

minetest.register_on_mods_loaded(function()
	local texts = tonumber(minetest.settings:get("tussle.floating_texts"))
	local options = json.write({
		facts = facts(),
		-- The core flies projectiles, with the help of sweeps.lua.
		effects = { "projectile", unpack(snapshot.sorted(rules.effects)) },
		text = "luanti",
		floating_texts = texts and snapshot.clamp(math.floor(texts), 1, 4096),
		cache = minetest.get_modpath("tussle") .. "/cache",
	})
	rules.is_running = check("Running without rules", library.start(minetest.get_worldpath() .. "/tussle", options))
	if rules.is_running and check("Running without rules", enter_map()) then
		minetest.log("action", "[tussle] " .. library.version .. " " .. select(2, library.command("status")):match("[^\n]*"))
	end
	write_logs()
end)

--- Who last used each verb whose result comes later.
local operators = { check = "", import = "", reload = "" }

function rules.tasks.reply(task)
	if minetest.get_player_by_name(operators[task.to]) then
		minetest.chat_send_player(operators[task.to], task.text)
	else
		minetest.log("action", "[tussle] " .. task.text)
	end
end

minetest.register_chatcommand("tussle", {
	params = "status | check | reload | import | costs | record | stop",
	description = "Look after the combat rules",
	privs = { server = true },
	func = function(name, arguments)
		if not rules.is_running then
			return false, "Tussle did not start. The log says why: mend that, and restart the server."
		end
		local verb = arguments:lower():match("%S*")
		operators[verb] = operators[verb] and name
		local ok, reply = library.command(arguments)
		-- A reload may have given the world another map.
		enter_map()
		return ok, reply
	end,
})

-- Luanti has no hook for a save of the world, so the state is saved as often as the world is.
local save_interval = tonumber(minetest.settings:get("server_map_save_interval")) or 5.3
local owed, unsaved = 0, 0

minetest.register_globalstep(function(elapsed)
	if not rules.is_running then
		return
	end
	owed, unsaved = math.min(owed + elapsed, MAX_TICKS_A_STEP * TICK), unsaved + elapsed
	repeat
		if owed >= TICK then
			owed, bodies.now = owed - TICK, bodies.now + 1
			rules.report({ event = "tick" })
			call_all(rules.on_tick)
		end
		do_tasks()
	until owed < TICK
	if unsaved >= save_interval then
		unsaved = 0
		check("Could not save the state", library.flush())
	end
	write_logs()
end)

minetest.register_on_shutdown(function()
	if not rules.is_running then
		return
	end
	for _, body in pairs(bodies.all) do
		if body.is_player then
			players.leave(body, "shutdown")
		else
			rules.report({ event = "remove", reason = bodies.reason_to_go(body) }, body)
		end
	end
	do_tasks()
	call_all(rules.on_close)
	call_all(rules.on_stop)
	rules.is_running = false
	check("Could not save the state", library.close())
	write_logs()
end)
