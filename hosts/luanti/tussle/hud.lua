-- Messages and boss bars.

local use = ...
local rules, bodies = use("rules"), use("bodies")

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

-- By player's name: for each channel and bar, the ids of its HUD elements.
local screens = {}
-- The bars that are for everyone, by id, for players who join later.
local shared_bars = {}

local function screen_of(player)
	local name = player:get_player_name()
	screens[name] = screens[name] or { channels = {}, bars = {}, rows = {} }
	return screens[name]
end

local function add(player, sort, element)
	-- The key was renamed in Luanti 5.9.
	element[minetest.features.hud_def_type_field and "type" or "hud_elem_type"] = sort
	return player:hud_add(element)
end

local function flash(player, channel, text)
	local channels, look = screen_of(player).channels, CHANNELS[channel]
	if channels[channel] then
		player:hud_remove(channels[channel].id)
	end
	local element = { position = { x = 0.5, y = look.y }, size = { x = look.size }, text = text, number = 0xFFFFFF }
	local shown = { id = add(player, "text", element) }
	channels[channel] = shown
	minetest.after(SECONDS_SHOWN, function()
		if channels[channel] == shown and player:is_player() then
			player:hud_remove(shown.id)
			channels[channel] = nil
		end
	end)
end

function rules.effects.message(effect)
	if not effect.to and not CHANNELS[effect.channel] then
		minetest.log("action", "[tussle] " .. effect.plain)
		return minetest.chat_send_all(effect.text)
	end
	for _, player in ipairs(bodies.audience(effect.to)) do
		if CHANNELS[effect.channel] then
			flash(player, effect.channel, effect.text)
		else
			minetest.chat_send_player(player:get_player_name(), effect.text)
		end
	end
end

--- A texture of one pixel.
local function pixel(color)
	return "blank.png^[resize:1x1^[noalpha^[colorize:" .. color .. ":255"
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
	local function strip(layer)
		return add(player, "image", {
			position = bottom,
			offset = { x = -BAR_WIDTH / 2, y = y },
			alignment = { x = 1, y = 1 },
			scale = { x = BAR_WIDTH, y = BAR_HEIGHT },
			text = pixel("#303030"),
			z_index = layer,
		})
	end
	local title = add(player, "text", { position = bottom, offset = { x = 0, y = y - 12 }, number = 0xFFFFFF })
	return { row = row, title = title, back = strip(0), fill = strip(1) }
end

local function show_bar(player, effect)
	local screen = screen_of(player)
	local bar = screen.bars[effect.id] or new_bar(player, screen)
	screen.bars[effect.id] = bar
	if bar then
		player:hud_change(bar.title, "text", effect.text)
		player:hud_change(bar.fill, "text", pixel(BAR_COLORS[effect.color] and effect.color or "purple"))
		player:hud_change(bar.fill, "scale", { x = BAR_WIDTH * effect.progress, y = BAR_HEIGHT })
	end
end

function rules.effects.boss_bar(effect)
	if not effect.to then
		shared_bars[effect.id] = effect
	end
	for _, player in ipairs(bodies.audience(effect.to)) do
		show_bar(player, effect)
	end
end

function rules.effects.hide_boss_bar(effect)
	if not effect.to then
		shared_bars[effect.id] = nil
	end
	for _, player in ipairs(bodies.audience(effect.to)) do
		local screen = screen_of(player)
		local bar = screen.bars[effect.id]
		if bar then
			for _, id in ipairs({ bar.title, bar.back, bar.fill }) do
				player:hud_remove(id)
			end
			screen.bars[effect.id], screen.rows[bar.row] = nil, nil
		end
	end
end

minetest.register_on_joinplayer(function(player)
	for _, effect in pairs(shared_bars) do
		show_bar(player, effect)
	end
end)

minetest.register_on_leaveplayer(function(player)
	screens[player:get_player_name()] = nil
end)
