-- How the cases act and watch, in any game.

local PATIENCE = 60

local t = { chat = {}, forms = {}, customs = {}, particles = {}, specks = {}, sounds = {}, saw = {}, log = {} }

t.own_data = minetest.serialize({ sign = "a player wrote\n--tussle:e30" })

-- A node's top is half way between two heights, so this one is taller than a node.
minetest.register_node("tussle_test:floor", {
	drawtype = "nodebox",
	paramtype = "light",
	tiles = { "default_stone.png" },
	node_box = { type = "fixed", fixed = { -0.5, -0.5, -0.5, 0.5, 1, 0.5 } },
})

minetest.register_entity("tussle_test:dummy", {
	initial_properties = { hp_max = 30, collisionbox = { -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 }, textures = { "wool_orange.png" } },
	on_activate = function(self, data)
		self.data = data
	end,
	get_staticdata = function()
		return t.own_data
	end,
	on_death = function(_, killer)
		t.killer = killer
	end,
})

-- For crowds. Hundreds of a game's own mobs in one place would stall the server.
minetest.register_entity(":minecraft:pig", {
	initial_properties = { hp_max = 10, textures = { "wool_pink.png" }, static_save = false },
})

minetest.register_entity("tussle_test:creatura", { _creatura_mob = true })

local function spy(name, record)
	local original = minetest[name]
	minetest[name] = function(...)
		record(...)
		return original(...)
	end
end

spy("chat_send_all", function(text)
	table.insert(t.chat, minetest.strip_colors(text))
end)
spy("chat_send_player", function(_, text)
	table.insert(t.chat, minetest.strip_colors(text))
end)
spy("show_formspec", function(_, _, formspec)
	table.insert(t.forms, formspec)
end)
spy("add_particlespawner", function(spawner)
	table.insert(t.particles, table.copy(spawner))
end)
spy("add_particle", function(particle)
	table.insert(t.specks, particle)
end)
spy("sound_play", function(sound)
	table.insert(t.sounds, sound)
end)

-- test.sh fails on any trouble in the log, so what a case expects is kept out of it.
local log = minetest.log
function minetest.log(level, text)
	table.insert(t.log, text or level)
	if not (t.expected_trouble and text and text:find(t.expected_trouble, 1, true)) then
		log(level, text)
	end
end

tussle.register_on_custom(function(name, data, object)
	t.customs[name] = { data = data, object = object }
	if name == "probe:saw" then
		table.insert(t.saw, data)
	end
end)

-- As an armour mod does, this registers its modifier while mods load. It leaves `t.share` of a change.
minetest.register_on_player_hpchange(function(_, change)
	t.offered = change
	return change * (t.share or 1)
end, true)

function t.equal(actual, expected)
	if actual ~= expected then
		error(("expected %s, got %s"):format(dump(expected), dump(actual)), 2)
	end
end

--- Lets the server run until `condition` gives something, and returns that.
function t.await(condition, what)
	local deadline = os.time() + PATIENCE
	while true do
		local found = condition()
		if found then
			return found
		elseif os.time() > deadline then
			local seen = ("the last chat was: %s\n%s"):format(t.chat[#t.chat], table.concat(t.saw, "\n"))
			error(("waited in vain for %s; %s"):format(what or "this", seen), 2)
		end
		coroutine.yield()
	end
end

--- Lets the effects of what has happened so far be carried out.
function t.settle()
	coroutine.yield()
	coroutine.yield()
end

--- However long a server step takes, mods are then told that it took one tick. Call it while mods load.
function t.steady_clock()
	for index, callback in ipairs(minetest.registered_globalsteps) do
		local function steady()
			callback(0.05)
		end
		minetest.registered_globalsteps[index], minetest.callback_origins[steady] = steady, minetest.callback_origins[callback]
	end
end

function t.wait(ticks)
	for _ = 1, ticks do
		coroutine.yield()
	end
end

function t.load_block(position)
	local is_made
	minetest.emerge_area(position, position, function()
		is_made = true
	end)
	t.await(function()
		return is_made
	end)
	minetest.forceload_block(position, true)
	t.await(function()
		return minetest.compare_block_status(position, "active")
	end)
end

--- test.sh starts the client when it reads this line.
function t.await_player()
	minetest.log("action", "[client wanted]")
	return t.await(function()
		return minetest.get_player_by_name("Alex")
	end)
end

function t.feet(object)
	return vector.offset(object:get_pos(), 0, object:get_properties().collisionbox[2], 0)
end

function t.all(kind)
	local objects = {}
	for _, entity in pairs(minetest.luaentities) do
		objects[#objects + 1] = entity.name == kind and entity.object:get_pos() and entity.object or nil
	end
	return objects
end

--- A player's HUD elements of one type, oldest first.
function t.hud(player, sort)
	local elements = {}
	for id = 0, 299 do
		local element = player:hud_get(id)
		elements[#elements + 1] = element and element.type == sort and element or nil
	end
	return elements
end

--- The first entity of a kind for which `test`, if given, holds.
function t.find(kind, test)
	for _, entity in pairs(minetest.luaentities) do
		if entity.name == kind and entity.object:get_pos() and (not test or test(entity)) then
			return entity.object
		end
	end
end

function t.spawn(kind, x, z)
	local object = minetest.add_entity(vector.new(x, 9, z), "tussle_test:" .. kind)
	t.settle()
	return object
end

function t.punch(victim, attacker, damage)
	victim:punch(attacker, 1, { full_punch_interval = 1, damage_groups = { fleshy = damage } }, vector.zero())
end

--- Waits for a floating text that starts with these words.
function t.await_text(words)
	return t.await(function()
		return t.find("tussle:text", function(entity)
			return minetest.strip_colors(entity.object:get_properties().nametag):sub(1, #words) == words
		end)
	end)
end

function t.await_chat(pattern)
	return t.await(function()
		return table.concat(t.chat, "\n"):match(pattern)
	end)
end

--- Gives orders to the conformance suite's probe, about an object if the first argument is one.
function t.tell(first, ...)
	if type(first) == "string" then
		tussle.send_custom("probe", { first, ... })
	else
		tussle.send_custom("probe", { ... }, first)
	end
	t.settle()
end

--- Forgets all that the probe has seen so far.
function t.forget()
	t.settle()
	t.saw = {}
end

--- Whether a line of the probe's is of the same event as these words, and has them all.
local function has_words(line, words)
	for word in words:gmatch("%S+") do
		if not (" " .. line .. " "):find(" " .. word .. " ", 1, true) then
			return false
		end
	end
	return line:match("%S+") == words:match("%S+")
end

--- Checks that the probe has seen events with these words and no others, and forgets them.
function t.expect(...)
	t.settle()
	local saw, wanted = t.saw, { ... }
	t.saw = {}
	for index = 1, math.max(#saw, #wanted) do
		if not (saw[index] and wanted[index] and has_words(saw[index], wanted[index])) then
			error(("expected `%s` as event %d of:\n%s"):format(wanted[index], index, table.concat(saw, "\n")), 2)
		end
	end
end

--- Waits until the probe has seen an event with these words, and returns its subject's label.
function t.await_event(words)
	return t.await(function()
		for _, line in ipairs(t.saw) do
			if has_words(line, words) then
				return line:match("^%S+ (%S+)")
			end
		end
	end, words)
end

--- Gives the probe orders that the mod must warn of.
function t.expect_warning(words, ...)
	t.expected_trouble, t.log = words, {}
	t.tell(...)
	t.settle()
	t.expected_trouble = nil
	assert(table.concat(t.log, "\n"):find(words, 1, true), "the log lacks: " .. words)
end

--- Builds the floor that the conformance suite asks for.
function t.build_floor()
	t.load_block(vector.new(8, 63, 8))
	t.load_block(vector.new(8, 64, 8))
	for x = 0, 15 do
		for z = 0, 15 do
			minetest.set_node(vector.new(x, 63, z), { name = "tussle_test:floor" })
		end
	end
end

--- Adds a mob of one of Minecraft's kinds on that floor.
function t.add(kind, x, z, y)
	local name = t.game.entity(kind)
	local definition = minetest.registered_entities[name]
	local box = (definition.initial_properties or {}).collisionbox or definition.collisionbox or { 0, -0.5 }
	return minetest.add_entity(vector.new(x, (y or 64) - box[2], z), name)
end

--- The same, but returns the probe's label for it, it and its entity. What the probe saw is forgotten.
function t.cast(kind, x, z)
	t.forget()
	local object = t.add(kind, x, z)
	local label = t.await_event("spawn")
	t.forget()
	return label, object, object:get_luaentity()
end

function t.set_privilege(player, name, is_held)
	local privileges = minetest.get_player_privs(player:get_player_name())
	privileges[name] = is_held or nil
	minetest.set_player_privs(player:get_player_name(), privileges)
end

--- Types a command as a player or the operator would.
function t.type(sender, line)
	for _, callback in ipairs(minetest.registered_on_chat_messages) do
		if callback(sender, line) then
			return
		end
	end
end

function t.operate(arguments)
	return select(2, minetest.registered_chatcommands.tussle.func("", arguments))
end

return t
