-- What Luanti holds after a step of the conformance suite, read without asking the mod.

local t, cast, paid, allowed = ...

local OF_OBJECT, OF_WORLD = assert(loadfile(t.folder .. "/flag_readings.lua"))(t), {}
local customs, old_drops = {}, {}

local function label(object)
	return table.key_value_swap(cast)[object] or ""
end

tussle.register_on_custom(function(name, data, entity, attacker)
	if name ~= "probe:saw" then
		table.insert(customs, ("%s %s %s %s"):format(name, data, label(entity), label(attacker)))
	end
end)

local function constant(value)
	return function()
		return value
	end
end

local function describe(stack)
	return t.game.id(stack:get_name()) .. " " .. stack:get_count()
end

function OF_OBJECT.exists(object)
	return object:get_pos() ~= nil
end

function OF_OBJECT.health(object)
	return object:is_player() and object:get_hp() or object:get_luaentity().health
end

function OF_OBJECT.max_health(object)
	return object:get_properties().hp_max
end

function OF_OBJECT.position(object)
	local feet = t.feet(object)
	return { feet.x, feet.y, feet.z }
end

function OF_OBJECT.is_east_of_start(object)
	return object:get_pos().x > 4.1
end

function OF_OBJECT.is_short_of_air(player)
	return player:get_breath() < player:get_properties().breath_max / 2
end

function OF_OBJECT.is_shield_disabled(player)
	return t.game.can_block ~= nil and not t.game.can_block(player)
end

function OF_OBJECT.name(object)
	return minetest.strip_colors(object:get_properties().nametag)
end

--- From what Luanti would save.
function OF_OBJECT.tags(object)
	local saved = object:get_luaentity():get_staticdata():match("%-%-tussle:(.*)$")
	local tags = {}
	for tag in pairs(minetest.parse_json(minetest.decode_base64(saved)).tags) do
		tags[#tags + 1] = tag
	end
	table.sort(tags)
	return tags
end

function OF_OBJECT.armor(object)
	return (100 - object:get_armor_groups().fleshy) / 4
end

function OF_OBJECT.glowing(object)
	return object:get_properties().glow > 0
end

function OF_OBJECT.target(object)
	return label(t.game.target(object:get_luaentity()))
end

function OF_OBJECT.flinched(object)
	return object:get_texture_mod() ~= ""
end

function OF_OBJECT.inventory(player)
	local stacks = {}
	for _, stack in ipairs(player:get_inventory():get_list("main")) do
		stacks[#stacks + 1] = not stack:is_empty() and describe(stack) or nil
	end
	return stacks
end

for channel, height in pairs({ title = 0.35, subtitle = 0.45, action_bar = 0.6 }) do
	OF_OBJECT[channel] = function(player)
		local texts = {}
		for _, element in ipairs(t.hud(player, "text")) do
			local is_there = element.text ~= "" and math.abs(element.position.y - height) < 0.01
			texts[#texts + 1] = is_there and minetest.strip_colors(element.text) or nil
		end
		return texts
	end
end

function OF_OBJECT.window()
	local form = t.forms[#t.forms] or ""
	local container, words = form:match("list%[detached:([^;]*);"), { "grid" }
	if container then
		return "container " .. minetest.get_inventory({ type = "detached", name = container }):get_size("main")
	end
	for id in form:gmatch("item_image%[[^;]*;[^;]*;([^%]]*)%]") do
		words[#words + 1] = t.game.id(id)
	end
	return words[2] and table.concat(words, " ") or form
end

--- A reading that has something for each spawner of particles.
local function of_particles(read)
	return function()
		local found = {}
		for index, spawner in ipairs(t.particles) do
			found[index] = read(spawner)
		end
		return found
	end
end

OF_OBJECT.particles = of_particles(function(spawner)
	return spawner.amount
end)

OF_OBJECT.particle_places = of_particles(function(spawner)
	local centre = vector.divide(vector.add(spawner.minpos, spawner.maxpos), 2)
	return { centre.x, centre.y, centre.z }
end)

--- Particles do not slow down here, so they start at half of Minecraft's speed.
OF_OBJECT.particle_motions = of_particles(function(spawner)
	local spread = vector.divide(vector.subtract(spawner.maxpos, spawner.minpos), 2)
	return { spread.x, spread.y, spread.z, spawner.maxvel.x / 10 }
end)

OF_OBJECT.particle_data = of_particles(function(spawner)
	return spawner.node and t.game.id(spawner.node.name) or { tonumber(spawner.texture:match("#(%x+)"), 16), spawner.maxsize }
end)

function OF_OBJECT.bar_styles(player)
	local styles = {}
	for index, picture in ipairs(t.game.bar_pictures(player)) do
		local _, lines = picture:gsub("%d,0=", "")
		styles[index] = lines > 0 and "notched_" .. lines + 1 or "progress"
	end
	return styles
end

function OF_OBJECT.yaw(object)
	return math.deg(object:is_player() and object:get_look_horizontal() or object:get_yaw())
end

function OF_OBJECT.pitch(player)
	return math.deg(player:get_look_vertical())
end

function OF_OBJECT.vehicle(object)
	return label((object:get_attach()))
end

function OF_OBJECT.shown_kind(object)
	local shown = object:get_properties()
	for _, kind in ipairs({ "minecraft:cow", "minecraft:husk" }) do
		local definition = minetest.registered_entities[t.game.entity(kind)]
		local mesh = definition.mesh or (definition.initial_properties or {}).mesh or ""
		if shown.mesh == mesh and dump(definition.texture_list):find(shown.textures[1], 1, true) then
			return kind
		end
	end
end

function OF_OBJECT.swirls(object)
	local own = t.game.swirls and t.game.swirls(object)
	for _, speck in ipairs(t.specks) do
		own = own or vector.distance(speck.pos, t.feet(object)) < 1.5
	end
	return own or false
end

function OF_OBJECT.pushed(object)
	return object:get_luaentity().was_pushed
end

function OF_WORLD.block()
	local name = minetest.get_node(vector.new(6, 64, 6)).name
	return name == "air" and "minecraft:air" or t.game.id(name)
end

--- What is seen there: the entity that covers the node, or else the node.
function OF_OBJECT.blocks()
	local cover = t.find("tussle:block")
	return { cover and t.game.id(cover:get_properties().wield_item) or OF_WORLD.block() }
end

OF_OBJECT.title_times, OF_WORLD.allowed = constant(""), constant(allowed)

OF_OBJECT.bars, OF_OBJECT.chat, OF_OBJECT.sounds = t.game.bars, constant(t.chat), constant(t.sounds)
OF_WORLD.paid, OF_WORLD.customs = constant(paid), constant(customs)

function OF_OBJECT.head(player)
	return t.game.id(player:get_inventory():get_stack("armor", 2):get_name())
end

function OF_WORLD.experience()
	return t.game.experience and t.game.experience() or ""
end

function OF_WORLD.cows()
	return #t.all(t.game.entity("minecraft:cow"))
end

function OF_WORLD.texts()
	local texts = {}
	for index, object in ipairs(t.all("tussle:text")) do
		texts[index] = OF_OBJECT.name(object)
	end
	return texts
end

function OF_WORLD.drops()
	local drops = {}
	for _, object in ipairs(t.all("__builtin:item")) do
		drops[#drops + 1] = not old_drops[object] and describe(ItemStack(object:get_luaentity().itemstring)) or nil
	end
	return drops
end

OF_WORLD.keep_inventory = t.game.keeps_inventory

--- Reads each name, and then forgets what was shown or done.
return function(names)
	local held = {}
	for _, name in ipairs(names) do
		local who, what = name:match("^(.-)%.(.*)$")
		local value = (who == "world" and OF_WORLD or OF_OBJECT)[what](cast[who])
		held[name] = type(value) == "table" and table.copy(value) or value
	end
	old_drops = table.key_value_swap(t.all("__builtin:item"))
	for _, list in ipairs({ t.chat, t.sounds, t.particles, t.specks, paid, allowed, customs }) do
		for index = #list, 1, -1 do
			list[index] = nil
		end
	end
	return held
end
