local t = ...

t.case("with no engine, the game's own numbers apply", function()
	local dolphin, dummy = t.spawn("dolphin", 4, 4), t.spawn("dummy", 6, 4)
	tussle.send_custom("probe", nil, dummy)
	t.punch(dummy, dolphin, 2)
	t.equal(dummy:get_hp(), 28)
	t.equal(dolphin:get_luaentity().health, 10)
end)
