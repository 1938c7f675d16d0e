-- The lives of VoxeLibre's and Mineclonia's mobs.

local t = ...

local KINDS = [[axolotl bat blaze cat cave_spider chicken cod creeper dolphin donkey elder_guardian enderman endermite
	evoker ghast glow_squid guardian horse illusioner iron_golem llama magma_cube mooshroom mule ocelot parrot piglin
	piglin_brute pillager polar_bear rabbit salmon sheep shulker silverfish skeleton_horse slime snow_golem spider squid
	stray strider tropical_fish vex villager vindicator witch wither_skeleton wolf zoglin zombie_horse zombie_villager
	zombified_piglin wither ender_dragon]]

local function clear()
	for _, entity in pairs(minetest.luaentities) do
		if entity.is_mob or entity.name == "__builtin:item" or entity.switch or entity._is_arrow then
			entity.object:remove()
		end
	end
	t.game.experience()
	t.forget()
end

--- The probe watches only cows and husks, and whatever they become.
local function cast(name)
	clear()
	local label, cow = t.cast("minecraft:cow", 10, 10)
	local object = tussle.convert(cow, name)
	t.await_event("remove old")
	t.forget()
	return label, object, object:get_luaentity()
end

local function wait(seconds)
	local deadline = minetest.get_us_time() + seconds * 1e6
	t.await(function()
		return minetest.get_us_time() > deadline
	end)
end

t.case("a mob's drops and experience are its own unless a rule replaces them, and come once", function()
	local player = t.await_player()
	for _, is_replaced in ipairs({ false, true }) do
		clear()
		local _, cow, mob = t.cast("minecraft:cow", 14, 14)
		mob.drops, mob.xp_min, mob.xp_max = { { name = "mcl_core:apple", chance = 1, min = 1, max = 1 } }, 3, 3
		if is_replaced then
			t.tell("on death drops minecraft:blaze_rod", "on death experience 11")
		end
		t.game.strike(cow, player, 50)
		t.await_event("death")
		t.await(function()
			return not cow:get_pos()
		end)
		local items = t.all("__builtin:item")
		t.equal(#items, 1)
		assert(items[1]:get_luaentity().itemstring:find(is_replaced and "_rod" or "apple"))
		t.equal(t.game.experience(), is_replaced and 11 or 3)
	end
end)

t.case("the games' conversions keep a mob's tags", function()
	local function strike(mob)
		local on_strike = mob.on_lightning_strike or mob._on_lightning_strike
		on_strike(mob)
	end
	local function cure(mob)
		mob._curing = 0
	end
	local function leave_be() end
	for _, case in ipairs({
		{ "mobs_mc:pig", strike, "kind=minecraft:zombified_piglin from=minecraft:pig reason=lightning" },
		{ "mobs_mc:villager_zombie", cure, "kind=minecraft:villager from=minecraft:zombie_villager reason=cured" },
		{ "mobs_mc:hoglin", leave_be, "kind=minecraft:zoglin from=minecraft:hoglin reason=piglin_zombified" },
	}) do
		clear()
		local label, cow = t.cast("minecraft:cow", 10, 10)
		t.tell("add_tag " .. label .. " x")
		local object = tussle.convert(cow, case[1])
		tussle.send_custom("probe", { "on convert look tags" })
		case[2](object:get_luaentity())
		t.await_event("convert " .. label .. " " .. case[3])
		t.await_event("look tags=x")
		t.await(function()
			return not object:get_pos()
		end)
		assert(not table.concat(t.saw):find("despawned"))
	end
end)

t.case("a rule can stop one", function()
	local _, pig, mob = cast("mobs_mc:pig")
	t.tell("on spawn cancel")
	mcl_util.replace_mob(pig, "mobs_mc:zombified_piglin")
	wait(0.3)
	t.equal(t.find("mobs_mc:zombified_piglin"), nil)
	t.forget()
	t.game.drop(mob, 1)
	t.expect("hurt", "damaged")
end)

t.case("a slime's pieces are new mobs, and an egg's mob says so", function()
	local label = cast("mobs_mc:slime_big")
	local small, cow = minetest.registered_entities["mobs_mc:slime_small"], minetest.registered_entities["mobs_mc:cow"]
	-- The probe says nothing of a slime, so each piece is a cow.
	minetest.registered_entities["mobs_mc:slime_small"] = cow
	local on_spawn = rawget(cow, "on_spawn")
	function cow.on_spawn(self)
		self.name = cow.name
	end
	t.tell("set_health " .. label .. " 0")
	t.await_event("death " .. label)
	t.await_event("spawn health=10 reason=slime_split")
	minetest.registered_entities["mobs_mc:slime_small"], cow.on_spawn = small, on_spawn
	local spot = { type = "node", under = vector.new(5, 63, 5), above = vector.new(5, 65, 5) }
	cow = minetest.registered_items["mobs_mc:cow"]
	cow.on_place(ItemStack(cow.name), t.await_player(), spot)
	t.await_event("spawn health=10 reason=egg")
end)

t.case("a summoned mob is an adult with no armour, mount or rider", function()
	for _ = 1, 25 do
		clear()
		for _, kind in ipairs({ "skeleton", "spider", "zombie_villager" }) do
			for z = 1, 12 do
				tussle.send_custom("probe", { ("summon minecraft:%s 10,64,%d none none"):format(kind, z) })
			end
		end
		t.settle()
		local count = 0
		for _, mob in pairs(minetest.luaentities) do
			if mob.is_mob and mob.object:get_pos() then
				count = count + 1
				assert(not mob.child and not dump(mob.armor_list):find("mcl_armor"), mob.name)
			end
		end
		t.equal(count, 36)
	end
	clear()
end)

t.case("a mob wears what a rule gives it, or the log says that it cannot", function()
	local label, husk = t.cast("minecraft:husk", 10, 10)
	t.tell("equip " .. label .. " head minecraft:golden_helmet protection 1")
	t.tell(husk, "look head")
	t.await_event("look head=minecraft:golden_helmet")
	label = t.cast("minecraft:cow", 10, 12)
	t.expect_warning("cow cannot take an item in `head`", "equip " .. label .. " head minecraft:golden_helmet protection 1")
end)

t.case("items go by Minecraft's names", function()
	local player = t.await_player()
	for id in ([[diamond_sword netherite_chestplate iron_block lapis_block bucket cooked_beef oak_planks gray_wool redstone
		totem_of_undying ender_pearl enchanted_golden_apple experience_bottle cow_spawn_egg glass_pane]]):gmatch("%S+") do
		t.tell("equip player mainhand minecraft:" .. id .. " unbreaking 1")
		t.tell(player, "look mainhand")
		t.await_event("look mainhand=minecraft:" .. id)
	end
	player:set_wielded_item("")
end)

t.case("each of Minecraft's kinds that the game has can be summoned or launched", function()
	clear()
	local label = t.cast("minecraft:cow", 14, 2)
	t.tell("set_property player invulnerable 1", "set_property " .. label .. " invulnerable 1")
	for kind in ("arrow egg snowball small_fireball llama_spit shulker_bullet"):gmatch("%S+") do
		for _, shooter in ipairs({ label, "player", "none" }) do
			t.tell(("launch minecraft:%s 8,65,2 0.5,0,0 %s"):format(kind, shooter))
		end
	end
	for kind in ("fireball dragon_fireball wither_skull"):gmatch("%S+") do
		t.tell(("launch minecraft:%s 8,70,8 0,1,0 %s"):format(kind, label))
	end
	wait(1.5)
	assert(not table.concat(t.log):find("A launched"))
	clear()
	for kind in KINDS:gmatch("%S+") do
		t.tell(("summon minecraft:%s 10,64,12 none none"):format(kind))
		local count = 0
		for _, entity in pairs(minetest.luaentities) do
			count = count + (entity.is_mob and entity.object:get_pos() and 1 or 0)
		end
		assert(count > 0, kind)
		clear()
	end
	t.tell("set_property player invulnerable 0", "set_health player 20", "ignite player 0")
end)

t.case("each of those kinds takes goals, enemies, a disguise, flags and a stun with no error", function()
	t.tell("set_property player invulnerable 1")
	t.log = {}
	for kind in KINDS:gmatch("%S+") do
		t.tell("label subject_" .. kind, ("summon minecraft:%s 6,64,4 none none"):format(kind))
		local function give(...)
			for _, order in ipairs({ ... }) do
				tussle.send_custom("probe", { (order:gsub("^%S+", "%0 subject_" .. kind)) })
			end
			t.wait(3)
		end
		give("set_property griefs 0", "set_property saddled 1", "set_enemies players", "disguise minecraft:player")
		give("set_goals ranged", "disguise minecraft:slime", "set_property size 2", "set_property charged 1")
		give("set_goals flee", "set_property gravity 0", "disguise")
		give("stun 20", "set_property saddled 0", "set_property invisible 1")
		clear()
	end
	for _, line in ipairs(t.log) do
		assert(not (line:find("Could not") or line:find("faulted") or line:find("stack traceback") or line:find("bug")), line)
	end
	t.tell("set_property player invulnerable 0", "set_health player 20", "ignite player 0")
end)
