-- Messages and boss bars.

local use = ...
local rules, bodies, inventories, textures = use("rules"), use("bodies"), use("inventories"), use("textures")

local SECONDS_SHOWN = 3
local CHANNELS = {
	title = { y = 0.35, size = 3 },
	subtitle = { y = 0.45, size = 2 },
	action_bar = { y = 0.6, size = 1 },
}

local BAR_WIDTH, BAR_HEIGHT, BAR_SPACING = 360, 8, 40
local HOTBAR_HEIGHT = 75
local MAX_BARS = 4
local BAR_COLORS = { pink = 1, blue = 1, red = 1, green = 1, yellow = 1, purple = 1, white = 1 }

--- A game with boss bars of its own replaces `show_bar` and `hide_bar`.
local hud = {}

--- For each channel and bar of a player's, the ids of its HUD elements.
function hud.screen_of(body)
	body.screen = body.screen or { channels = {}, bars = {}, rows = {} }
	return body.screen
end

local function add(player, sort, element)
	-- The key was renamed in Luanti 5.9.
	element[minetest.features.hud_def_type_field and "type" or "hud_elem_type"] = sort
	return player:hud_add(element)
end

--- Luanti's texts cannot fade, so one is shown whole for all of a title's times.
local function seconds_of(effect)
	local is_timed = effect.fade_in or effect.stay or effect.fade_out
	return is_timed and ((effect.fade_in or 10) + (effect.stay or 70) + (effect.fade_out or 20)) / 20 or SECONDS_SHOWN
end

local function show_briefly(body, channel, text, seconds)
	local player, channels, look = body.object, hud.screen_of(body).channels, CHANNELS[channel]
	if channels[channel] then
		player:hud_remove(channels[channel].id)
	end
	local element = { position = { x = 0.5, y = look.y }, size = { x = look.size }, text = text, number = 0xFFFFFF }
	local shown = { id = add(player, "text", element) }
	channels[channel] = shown
	minetest.after(seconds, function()
		if channels[channel] == shown and player:is_player() then
			player:hud_remove(shown.id)
			channels[channel] = nil
		end
	end)
end

function rules.effects.message(effect)
	for _, body in ipairs(effect.players) do
		if CHANNELS[effect.channel] then
			show_briefly(body, effect.channel, effect.text, seconds_of(effect))
		else
			minetest.chat_send_player(body.object:get_player_name(), effect.text)
		end
	end
end

local function new_bar(player, screen)
	local row = 1
	while screen.rows[row] do
		row = row + 1
	end
	if row > MAX_BARS then
		return nil
	end
	screen.rows[row] = true
	-- Chat fills the top of the screen, so bars stack up from the hotbar.
	local bottom, y = { x = 0.5, y = 1 }, -HOTBAR_HEIGHT - row * BAR_SPACING
	local function strip(layer, scale, texture)
		return add(player, "image", {
			position = bottom,
			offset = { x = -BAR_WIDTH / 2, y = y },
			alignment = { x = 1, y = 1 },
			scale = scale or { x = BAR_WIDTH, y = BAR_HEIGHT },
			text = texture or textures.pixel("#303030"),
			z_index = layer,
		})
	end
	local title = add(player, "text", { position = bottom, offset = { x = 0, y = y - 12 }, number = 0xFFFFFF })
	return { row = row, title = title, back = strip(0), fill = strip(1), notches = strip(2, { x = 1, y = 1 }, "blank.png") }
end

function hud.show_bar(body, effect)
	local player, screen = body.object, hud.screen_of(body)
	local bar = screen.bars[effect.id] or new_bar(player, screen)
	screen.bars[effect.id] = bar
	if bar then
		player:hud_change(bar.title, "text", effect.text)
		player:hud_change(bar.fill, "text", textures.pixel(BAR_COLORS[effect.color] and effect.color or "purple"))
		player:hud_change(bar.fill, "scale", { x = BAR_WIDTH * effect.progress, y = BAR_HEIGHT })
		if bar.style ~= effect.style then
			bar.style = effect.style
			player:hud_change(bar.notches, "text", textures.notches(effect.style, BAR_WIDTH, BAR_HEIGHT) or "blank.png")
		end
	end
end

function hud.hide_bar(body, id)
	local screen = hud.screen_of(body)
	local bar = screen.bars[id]
	if bar then
		for _, element in ipairs({ bar.title, bar.back, bar.fill, bar.notches }) do
			body.object:hud_remove(element)
		end
		screen.bars[id], screen.rows[bar.row] = nil, nil
	end
end

function rules.effects.boss_bar(effect)
	for _, body in ipairs(effect.players) do
		hud.show_bar(body, effect)
	end
end

function rules.effects.hide_boss_bar(effect)
	for _, body in ipairs(effect.players) do
		hud.hide_bar(body, effect.id)
	end
end

function rules.tasks.reset(task)
	local body = bodies.by_id(task.player)
	if body then
		for id in pairs(hud.screen_of(body).bars) do
			hud.hide_bar(body, id)
		end
		inventories.close_grid(body)
	end
end

return hud
