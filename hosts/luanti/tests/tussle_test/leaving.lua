-- Commands' aliases, and what lasts over a respawn and a restart. test.sh checks the `leave` that follows.

local t = ...

local paid = 0
local pay = {
	func = function()
		paid = paid + 1
	end,
}
minetest.register_chatcommand("pay", pay)
minetest.register_chatcommand("Tip", { func = pay.func })
minetest.register_chatcommand("passwd", minetest.registered_chatcommands.setpassword)

t.case("a rule that names a command has its aliases too", function()
	t.forget()
	t.tell("on command cancel")
	t.type("Alex", "/Tip 1")
	t.expect("command player name=pay args=1")
	t.equal(paid, 0)
	t.type("Alex", "/Tip 2")
	t.equal(paid, 1)
end)

t.case("a monster is left for after the restart", function()
	local it = t.cast("minecraft:husk", 12, 12)
	t.tell("set_attribute " .. it .. " max_health 90000", "set_health " .. it .. " 45000", "set_name " .. it .. " Bob")
	t.tell("set_property " .. it .. " persistent 1", "set_property " .. it .. " baby 1", "set_attribute " .. it .. " armor 5")
	t.forget()
end)

t.case("so are a disguised cow with goals, enemies and a flag, its rider, and a block that is set", function()
	local it = t.cast("minecraft:cow", 8, 12)
	local rider = t.cast("minecraft:cow", 8, 8)
	t.tell("set_goals " .. it .. " melee", "set_enemies " .. it .. " #prey", "disguise " .. it .. " minecraft:zombie")
	t.tell("set_property " .. it .. " collides 0", "mount " .. rider .. " " .. it, "set_block 3,64,9 minecraft:ice 9000")
	t.equal(minetest.get_node(vector.new(3, 64, 9)).name, t.game.item("minecraft:ice"))
	t.forget()
end)

t.case("a boss bar is still shown after a respawn", function()
	local player = t.await_player()
	t.tell("boss_bar king player King 0.5", "set_health player 0")
	t.await_event("death player")
	player:respawn()
	t.settle()
	t.equal(table.concat(t.game.bars(player)), "King 0.5")
	tussle.register_on_custom(function(_, line)
		minetest.log("action", "[saw] " .. line)
	end)
end)
