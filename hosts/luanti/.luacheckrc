std = "luajit"
max_line_length = 125
globals = { "tussle" }
read_globals = {
	"minetest",
	"vector",
	"ItemStack",
	"dump",
	"mobs",
	"tnt",
	"vl_tuning",
	table = { fields = { "copy", "indexof", "insert_all", "key_value_swap" } },
}
-- Luanti has few hooks, so the mod wraps some of its functions and callbacks, as the tests do to watch it.
files["tussle/blocks.lua"] = { globals = { "minetest" } }
files["tussle/stuns.lua"] = { globals = { "minetest" } }
files["tussle/deaths.lua"] = { globals = { "minetest" } }
files["tussle/players.lua"] = { globals = { "minetest" } }
files["tests"] = { globals = { "minetest", "mobs" } }
files["**/mcl/*"] = {
	globals = { "minetest", "mcl_damage", "mcl_enchanting", "mcl_experience", "mcl_mobs", "mcl_shields", "mcl_util" },
	read_globals = {
		"mcl_armor", "mcl_bossbars", "mcl_bows", "mcl_burning", "mcl_explosions", "mcl_gamemode",
		"mcl_hunger", "mcl_player", "mcl_playerplus", "mcl_potions", "mcl_serverplayer", "mcl_sprint", "mcl_throwing",
		"mcl_vars", "mcl_weather", "mcl_worlds", "playerphysics", "tt", "vl_projectile", "vl_tuning",
	},
}
