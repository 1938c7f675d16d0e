-- What the cases fight with, and how they watch.

local PATIENCE = 60

local t = { chat = {}, forms = {}, customs = {}, particles = {} }

t.own_data = minetest.serialize({ sign = "a player wrote\n--tussle:e30" })

local BOX = { -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 }

local function cube(texture)
	return { texture, texture, texture, texture, texture, texture }
end

mobs:register_mob("tussle_test:dolphin", {
	type = "npc",
	passive = true,
	hp_min = 10,
	hp_max = 10,
	armor = 100,
	walk_chance = 0,
	knock_back = false,
	randomly_turn = false,
	lava_damage = 4,
	visual = "cube",
	collisionbox = BOX,
	textures = { cube("wool_cyan.png") },
	drops = { { name = "default:coral_cyan", chance = 1, min = 1, max = 1 } },
})

mobs:register_arrow("tussle_test:dart", {
	visual = "sprite",
	textures = { "default_stick.png" },
	hit_player = function() end,
})

minetest.register_entity("tussle_test:dummy", {
	initial_properties = { hp_max = 30, visual = "cube", collisionbox = BOX, textures = cube("wool_orange.png") },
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
	table.insert(t.particles, spawner.texture)
end)
tussle.register_on_custom(function(name, data, object)
	t.customs[name] = { data = data, object = object }
end)

function t.equal(actual, expected)
	if actual ~= expected then
		error(("expected %s, got %s"):format(dump(expected), dump(actual)), 2)
	end
end

--- Lets the server run until `condition` gives something, and returns that.
function t.await(condition)
	local deadline = os.time() + PATIENCE
	while true do
		local found = condition()
		if found then
			return found
		elseif os.time() > deadline then
			error("waited in vain; the last chat was: " .. tostring(t.chat[#t.chat]), 2)
		end
		coroutine.yield()
	end
end

--- Lets the effects of what has happened so far be carried out.
function t.settle()
	coroutine.yield()
	coroutine.yield()
end

function t.load_arena()
	minetest.forceload_block(vector.new(0, 0, 0), true)
	t.await(function()
		return minetest.compare_block_status(vector.new(8, 8, 8), "active")
	end)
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
