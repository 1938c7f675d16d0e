-- Floating texts: name tags on invisible entities, which the library moves.

local use = ...
local library, rules, bodies, snapshot = use("library"), use("rules"), use("bodies"), use("snapshot")

local cap = snapshot.clamp(math.floor(tonumber(minetest.settings:get("tussle.floating_texts")) or 256), 1, 4096)
local add, tick = library.floating_texts(cap)
local displays, last_display = {}, 0

minetest.register_entity("tussle:text", {
	initial_properties = {
		visual = "sprite",
		textures = { "blank.png" },
		collisionbox = { 0, 0, 0, 0, 0, 0 },
		physical = false,
		pointable = false,
		static_save = false,
		nametag_bgcolor = "#000000B0",
	},
	on_activate = function(self, text)
		self.object:set_armor_groups({ immortal = 1 })
		self.object:set_properties({ nametag = text })
	end,
})

local function show(display, position)
	local object = displays[display]
	if object and position then
		object:move_to(snapshot.to_position(position), true)
	elseif object then
		object:remove()
		displays[display] = nil
	end
end

--- Luanti can do this from 5.9.
local function hide(object, body)
	if body and body.is_player and object.set_observers then
		local observers = {}
		for _, player in ipairs(minetest.get_connected_players()) do
			observers[player:get_player_name()] = player ~= body.object or nil
		end
		object:set_observers(observers)
	end
end

function rules.effects.floating_text(effect)
	-- Luanti's fonts have no emoji, and draw a gap for each.
	local text = effect.text:gsub("[\240-\244][\128-\191]*", "")
	local object = minetest.add_entity(snapshot.to_position(effect.position), "tussle:text", text)
	if object then
		hide(object, bodies.by_id(effect.hidden_from))
		last_display = last_display + 1
		displays[last_display] = object
		show(add(effect, last_display), nil)
	end
end

table.insert(rules.on_tick, function()
	if next(displays) then
		tick(show)
	end
end)
