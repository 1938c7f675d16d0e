-- The conformance suite's driver, as docs/hosts/adapters.md describes it. It only plays the steps and
-- writes down what it finds: `tussle conform check` compares that.

local t = ...

local TICK = 0.05
local folder = minetest.get_worldpath() .. "/tussle/"
local cast, paid, allowed = {}, {}, {}
local read = assert(loadfile(t.folder .. "/readings.lua"))(t, cast, paid, allowed)

minetest.register_chatcommand("pay", {
	func = function(_, arguments)
		table.insert(paid, arguments)
	end,
})

--- The player stands still, as the mobs do.
function minetest.calculate_knockback()
	return 0
end

t.steady_clock()

--- The game's own answers to a click, which the mod wraps once all mods have loaded.
minetest.registered_entities[t.game.entity("minecraft:cow")].on_rightclick = function()
	table.insert(allowed, "interact")
end
minetest.override_item(t.game.item("minecraft:bone"), {
	on_secondary_use = function()
		table.insert(allowed, "use")
	end,
})

--- Each puts an object in a state or, with no value, takes it out. The game has no other states that a
--- server can set.
local POSES = t.game.poses or {}

function POSES.yaw(object, degrees)
	object:set_yaw(math.rad(degrees or 0))
end

function POSES.pitch(player, degrees)
	player:set_look_vertical(math.rad(degrees or 0))
end

function POSES.velocity(object, axes)
	object:set_velocity(axes and vector.new(unpack(axes)) / TICK or vector.zero())
end

function POSES.fall_distance(object, distance)
	local mob = object:get_luaentity()
	mob.old_y, mob._fall_distance = object:get_pos().y + (distance or 0), distance or 0
end

function POSES.baby(object, is_baby)
	object:get_luaentity().child = is_baby or false
end

function POSES.in_water(object, is_in)
	minetest.set_node(t.feet(object):round(), { name = is_in and t.game.water or "air" })
end

function POSES.game_mode(player, mode)
	t.game.set_creative(player, mode == "creative")
end

function POSES.permission_level(player, level)
	t.set_privilege(player, "server", level == 4)
end

function POSES.vehicle(object, vehicle)
	if vehicle then
		object:set_attach(cast[vehicle])
	else
		object:set_detach()
	end
end

function POSES.passenger(object, passenger)
	if passenger then
		cast[passenger]:set_attach(object)
	else
		object:get_children()[1]:set_detach()
	end
end

local ACTIONS = { [""] = function() end }

--- test.sh puts the spawn point where the step says.
function ACTIONS.join(step)
	assert(minetest.setting_get_pos("static_spawnpoint") == vector.new(unpack(step.at)))
	cast.player = t.await_player()
end

function ACTIONS.leave()
	minetest.kick_player("Alex")
	t.await(function()
		return not minetest.get_player_by_name("Alex")
	end)
end

function ACTIONS.spawn(step)
	cast[step.who] = t.add(step.kind, step.at[1], step.at[3], step.at[2])
end

function ACTIONS.crowd(step)
	for _ = 1, step.amount do
		minetest.add_entity(vector.offset(vector.new(unpack(step.at)), 0, 0.5, 0), "minecraft:pig")
	end
end

function ACTIONS.convert(step, who)
	cast[step.who] = tussle.convert(who, t.game.entity(step.kind), "drowned")
end

function ACTIONS.remove(_, who)
	who:remove()
end

function ACTIONS.hit(step, who, by)
	local mob = who:get_luaentity()
	if step.projectile ~= "" then
		t.game.shoot(who, by, step.amount)
	elseif by then
		t.game.strike(who, by, step.amount)
	elseif step.type ~= "minecraft:fall" then
		error("cannot deal " .. step.type)
	elseif mob then
		t.game.drop(mob, step.amount)
	else
		who:set_hp(who:get_hp() - step.amount, { type = "fall" })
	end
end

function ACTIONS.heal(step, who)
	local mob = who:get_luaentity()
	if mob then
		mob.health = mob.health + step.amount
	else
		who:set_hp(who:get_hp() + step.amount)
	end
end

function ACTIONS.give(step)
	cast.player:set_wielded_item(t.game.item(step.item))
end

function ACTIONS.interact(_, who)
	who:right_click(cast.player)
end

function ACTIONS.use()
	local stack = cast.player:get_wielded_item()
	stack:get_definition().on_secondary_use(stack, cast.player, { type = "nothing" })
end

function ACTIONS.shoot(_, who)
	local arrow = t.game.loose(who, vector.new(0, 5, 0))
	t.wait(1)
	allowed[1] = arrow:get_pos() and "shoot"
	arrow:remove()
end

function ACTIONS.place(step)
	minetest.set_node(vector.new(unpack(step.at)), { name = step.kind == "minecraft:air" and "air" or t.game.item(step.kind) })
end

function ACTIONS.time(step)
	minetest.set_timeofday((step.amount + 6000) % 24000 / 24000)
end

function ACTIONS.weather(step)
	t.game.set_weather(step.kind)
end

--- Notes whether a mob is pushed in the next ticks, and keeps it where it is.
local function watch_pushes(object, ticks)
	local methods, mob = getmetatable(object), object:get_luaentity()
	local push = methods.add_velocity
	function methods.add_velocity(pushed, velocity)
		if pushed ~= object then
			return push(pushed, velocity)
		end
		mob.was_pushed = mob.was_pushed or velocity.x > 1
	end
	mob.was_pushed, mob.knock_back = false, true
	t.wait(ticks)
	methods.add_velocity, mob.knock_back = push, false
end

--- Luanti's console types as the account that `name` in minetest.conf gives.
function ACTIONS.command(step, _, by)
	t.type(by and by:get_player_name() or minetest.settings:get("name"), by and step.line or "/" .. step.line)
end

local function pose(who, states, is_wanted)
	for name, value in pairs(states) do
		if POSES[name] then
			POSES[name](who, is_wanted and value or nil)
		end
	end
end

local function play(step)
	local who, by = cast[step.who], cast[step.by]
	if step.difficulty ~= "" then
		minetest.settings:set("tussle.difficulty", step.difficulty)
	end
	pose(who, step.set, true)
	if step.tell[1] then
		tussle.send_custom("probe", step.tell, who, by)
	end
	ACTIONS[step["do"]](step, who, by)
	pose(who, step.set, false)
	local pushed = cast[table.concat(step.read, " "):match("(%S+)%.pushed")]
	if pushed then
		watch_pushes(pushed, step.ticks)
	else
		t.wait(step.ticks)
	end
	local found = { name = step.name, saw = t.saw, held = read(step.read) }
	-- These have the game's own AI, and would not stand still.
	if step.name:find("'s flags$") and step["do"] == "spawn" then
		cast[step.who]:remove()
	end
	t.saw, t.last_seen = {}, t.saw
	return found
end

t.case("the conformance suite's steps are played to the end", function()
	local file = assert(io.open(folder .. "steps.json"))
	local steps, results = minetest.parse_json(file:read("*a")), {}
	file:close()
	t.build_floor()
	for index, step in ipairs(steps) do
		results[index] = play(step)
	end
	assert(minetest.safe_file_write(folder .. "results.json", assert(minetest.write_json(results))))
end)

t.case("a player who is kicked leaves as `kicked`, and still owns a pet", function()
	t.equal(t.last_seen[1], "leave player health=0 reason=kicked")
	local _, pet, mob = t.cast("minecraft:cow", 12, 12)
	mob.owner, mob.tamed = "Alex", true
	t.tell(pet, "look owner")
	t.expect("look owner=player")
end)
