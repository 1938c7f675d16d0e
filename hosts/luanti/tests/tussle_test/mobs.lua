local t = ...

local function health(mob)
	return mob:get_luaentity().health
end

local function item(name)
	return t.find("__builtin:item", function(entity)
		return entity.itemstring == name
	end)
end

local flipper, dummy

t.case("a dolphin spawns with 40 health", function()
	flipper, dummy = t.spawn("dolphin", 4, 4), t.spawn("dummy", 6, 4)
	t.equal(health(flipper), 40)
	t.equal(flipper:get_luaentity().hp_max, 40)
end)

t.case("its bite does 0, 4, 6 and 9 by difficulty", function()
	for _, row in ipairs({ { "peaceful", 0 }, { "easy", 4 }, { "normal", 6 }, { "hard", 9 } }) do
		minetest.settings:set("tussle.difficulty", row[1])
		dummy:set_hp(30)
		t.punch(dummy, flipper, 2)
		t.equal(30 - dummy:get_hp(), row[2])
	end
end)

t.case("a damage number floats, is not saved, and goes", function()
	local text = t.await_text("-9.0")
	local start = text:get_pos()
	t.equal(text:get_properties().static_save, false)
	t.await(function()
		return text:get_pos() ~= start
	end)
	t.await(function()
		return not t.find("tussle:text")
	end)
end)

t.case("armour reduces what the rule sets, and the killer is passed on", function()
	dummy:set_armor_groups({ fleshy = 33 })
	dummy:set_hp(4)
	t.punch(dummy, flipper, 6)
	t.equal(dummy:get_hp(), 1)
	t.punch(dummy, flipper, 6)
	t.equal(t.killer, flipper)
end)

t.case("a mob's own changes to its health become hits", function()
	local mob = flipper:get_luaentity()
	mob.health = mob.health - 7
	t.await_text("-7.0")
	mob.health = mob.health + 100
	t.await_text("+7.0")
	t.equal(mob.health, 40)
end)

t.case("a hit that the mob refuses is skipped", function()
	local other = t.spawn("dolphin", 8, 4)
	other:get_luaentity().do_punch = function()
		return false
	end
	t.punch(other, flipper, 2)
	t.equal(health(other), 40)
	other:remove()
end)

t.case("a named dolphin's death is announced, and a rule adds to its drops, which keep their tags", function()
	t.await_player()
	local killer = t.spawn("dummy", 6, 4)
	flipper:get_luaentity().nametag = "<red>Flip\27(c@#f00)per"
	t.punch(flipper, killer, 39)
	t.equal(health(flipper), 1)
	flipper:get_luaentity().on_die = function(self, at)
		minetest.add_item(at, 'default:stick 1 0 "\\u0001tussle:tag\\u0002key\\u0003"')
		self.object:remove()
	end
	t.punch(flipper, killer, 39)
	t.await_chat("<red>Flipper was killed by Dummy at 4.00, 8.5%d, 4.00")
	t.await(function()
		return item("default:apple 3") and item("default:coral_cyan")
	end)
	local stick = t.find("__builtin:item", function(entity)
		return entity.itemstring:find("^default:stick")
	end)
	t.equal(ItemStack(stick:get_luaentity().itemstring):get_meta():get_string("tussle:tag"), "key")
	killer:remove()
end)

t.case("effects reach a plain entity, and custom events carry any data", function()
	local probed, bystander = t.spawn("dummy", 6, 6), t.spawn("dummy", 2, 13)
	tussle.send_custom("probe", { broken = "\255", infinite = math.huge }, probed)
	t.settle()
	t.equal(probed:get_hp(), 27)
	t.equal(probed:get_properties().nametag, "probe")
	t.equal(probed:get_pos(), vector.new(12, 9, 12))
	t.equal(health(t.find("tussle_test:dolphin")), 40)
	t.equal(bystander:get_hp(), 26)
	t.punch(probed, bystander, 5)
	t.equal(probed:get_hp(), 27)
	local custom = t.await(function()
		return t.customs.crowded
	end)
	t.equal(custom.object, probed)
	t.equal(custom.data.n, 3)
	t.punch(t.find("tussle_test:dolphin"), bystander, 5)
	bystander:remove()
end)

t.case("the operator sees costs and records", function()
	assert(t.operate("costs"):find("dolphin"))
	assert(t.operate("record"):find("recording to"))
	t.settle()
	assert(io.open(t.operate("stop"):match("saved (.*)"))):close()
end)
