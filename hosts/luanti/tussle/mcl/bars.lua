-- Boss bars, among the game's own.

local use = ...
local bodies, snapshot, hud, textures = use("bodies"), use("snapshot"), use("hud"), use("textures")

-- The size of the game's picture of a bar.
local WIDTH, HEIGHT = 1456, 40
local COLORS = { pink = "light_purple", blue = "blue", red = "red", green = "green", yellow = "yellow", white = "white" }

function hud.show_bar(body, effect)
	local screen = hud.screen_of(body)
	screen.shown = (screen.shown or 0) + 1
	screen.bars[effect.id] = {
		text = effect.text,
		color = COLORS[effect.color] or "dark_purple",
		percentage = math.ceil(snapshot.clamp(effect.progress, 0, 1) * 100),
		notches = textures.notches(effect.style, WIDTH, HEIGHT),
		-- The game lists bars by this, and gives its own bosses' their distance.
		priority = (screen.bars[effect.id] or {}).priority or -1 / screen.shown,
	}
end

function hud.hide_bar(body, id)
	hud.screen_of(body).bars[id] = nil
end

-- A lasting bar of the game's cannot change its progress, so these are added for one step, as its bosses' are.
minetest.register_globalstep(function()
	for _, player in ipairs(minetest.get_connected_players()) do
		local body = bodies.of(player)
		for _, bar in pairs(body and hud.screen_of(body).bars or {}) do
			local all = mcl_bossbars.bars[player:get_player_name()]
			local index = #all + 1
			mcl_bossbars.add_bar(player, bar, true, bar.priority)
			if bar.notches and all[index] then
				all[index].image = all[index].image .. "^(" .. bar.notches .. ")"
			end
		end
	end
end)
