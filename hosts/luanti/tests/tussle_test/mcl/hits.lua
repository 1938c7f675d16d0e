-- The order of a hit in VoxeLibre and Mineclonia, its causes, and statuses.

local t = ...

local player, label, cow

local function health()
	return mcl_util.get_hp(player)
end

local function near(actual, expected)
	-- VoxeLibre's players have whole health, and both games round what armour leaves.
	assert(math.abs(actual - expected) <= 0.5, ("expected about %s, got %s"):format(expected, actual))
end

local function reset(...)
	t.tell("set_health player 20", ...)
	t.forget()
end

t.case("a base amount comes before armour and Resistance, and a final one skips them", function()
	player = t.await_player()
	label, cow = t.cast("minecraft:cow", 4, 1)
	t.tell("set_attribute " .. label .. " max_health 200", "set_health " .. label .. " 200")
	for slot, piece in pairs({ head = "helmet", chest = "chestplate", legs = "leggings", feet = "boots" }) do
		t.tell(("equip player %s minecraft:diamond_%s unbreaking 1"):format(slot, piece))
	end
	t.tell(player, "look armor armor_toughness")
	t.await_event("look armor=20 armor_toughness=8")
	reset("on hurt amount 10")
	t.game.strike(player, cow, 2)
	near(health(), 17)
	reset("on hurt amount 20", "status player resistance 2 600")
	t.game.strike(player, cow, 2)
	near(health(), 16)
	reset("on hurt final 10")
	t.game.strike(player, cow, 2)
	t.equal(health(), 10)
	reset("status player resistance 0 0", "damage player 10 base mob_attack " .. label)
	near(health(), 17)
	reset("equip player head", "equip player chest", "equip player legs", "equip player feet")
end)

t.case("rules see the whole of a hit that is more than the health left", function()
	reset("set_health player 3", "on hurt amount 1")
	t.game.strike(player, cow, 12)
	t.await_event("hurt player health=3 amount=12")
	t.equal(health(), 2)
end)

t.case("a totem saves from a raised hit and a final one, and is kept if a rule lowers the hit", function()
	for order, left in pairs({ ["amount 50"] = 1, ["final 50"] = 1, ["amount 2"] = 18 }) do
		player:set_wielded_item("mcl_totems:totem")
		for _, status in ipairs({ "absorption", "regeneration", "fire_resistance" }) do
			mcl_potions.clear_effect(player, status)
		end
		reset("on hurt " .. order)
		t.game.strike(player, cow, left == 1 and 2 or 50)
		t.equal(health(), left)
		t.equal(player:get_wielded_item():is_empty(), left == 1)
		t.await_event("damaged player health=" .. left)
	end
	player:set_wielded_item("")
	for _, status in ipairs({ "absorption", "regeneration", "fire_resistance" }) do
		mcl_potions.clear_effect(player, status)
	end
end)

t.case("absorption is used up before health, and then makes way for a weaker status", function()
	reset("set_property player absorption 6")
	t.game.strike(player, cow, 4)
	t.tell(player, "look absorption")
	t.await_event("look absorption=2")
	t.equal(health(), 20)
	t.game.strike(player, cow, 5)
	t.equal(health(), 17)
	assert(not mcl_potions.has_effect(player, "absorption"))
	t.tell("status player absorption 1 600", "set_property player absorption 0.5")
	local status = mcl_potions.get_effect(player, "absorption")
	assert(status.absorb == 0.5 and status.dur <= 30)
	t.tell("set_property player absorption 0")
	assert(not mcl_potions.has_effect(player, "absorption"))
end)

t.case("a mob has breath, and in Mineclonia absorption", function()
	local mob = cow:get_luaentity()
	t.tell("set_property " .. label .. " absorption 3", "set_property " .. label .. " air_ticks 0")
	assert(mob.breath <= 1)
	local before = mob.health
	t.game.strike(cow, player, 5)
	t.equal(before - mob.health, t.game.is_mineclonia and 2 or 5)
end)

t.case("armour that is taken protects no more", function()
	t.tell("equip player head minecraft:iron_helmet unbreaking 1")
	t.equal(player:get_meta():get_int("mcl_armor:armor_points"), 2)
	t.tell("take_item player iron_helmet 1")
	t.equal(player:get_meta():get_int("mcl_armor:armor_points"), 0)
end)

t.case("a shield stops a raised hit, unless a rule has lowered it", function()
	player:get_inventory():set_stack("offhand", 1, "mcl_shields:shield")
	player:set_look_horizontal(-math.pi / 2)
	reset("on hurt amount 15")
	t.game.poses.blocking(player, true)
	mcl_util.deal_damage(player, 2, { type = "mob", direct = cow })
	t.game.poses.blocking(player, false)
	t.await_event("damaged player health=20 amount=0")
	t.equal(health(), 20)
	reset("set_property player shield_ticks 100")
	t.game.poses.blocking(player, true)
	mcl_util.deal_damage(player, 2, { type = "mob", direct = cow })
	t.game.poses.blocking(player, false)
	t.equal(health(), 18)
	t.tell("set_property player shield_ticks 0")
	player:get_inventory():set_stack("offhand", 1, "")
end)

t.case("lowering a hit does not end VoxeLibre's invulnerability time, and cancelling one begins none", function()
	local attacker = t.add("minecraft:pig", 4, 3)
	for _, victim in ipairs(t.game.is_mineclonia and {} or { player, cow }) do
		reset("on hurt amount 1")
		t.game.strike(victim, attacker, 6)
		t.punch(victim, attacker, 6)
		t.expect("hurt", "damaged")
	end
	reset("on hurt cancel")
	t.game.strike(cow, attacker, 1)
	t.punch(cow, attacker, 1)
	t.expect("hurt", "hurt", "damaged")
	attacker:remove()
end)

t.case("the games' own causes have Minecraft's types, and their attackers", function()
	local in_line = cow:get_pos()
	local function expect_hurt(pattern)
		t.await_event("hurt " .. pattern)
		-- A hit may knock the cow out of the way of the next.
		cow:set_pos(in_line)
		cow:set_velocity(vector.zero())
		reset("ignite player 0", "ignite " .. label .. " 0")
		cow:get_luaentity().invul_timestamp = 0
	end
	mcl_util.deal_damage(player, 1, { type = "sweet_berry" })
	expect_hurt("player health=20 amount=1 type=minecraft:sweet_berry_bush")
	mcl_burning.set_on_fire(cow, 3)
	expect_hurt(label .. " amount=1 type=minecraft:on_fire")
	mcl_bows.shoot_arrow("mcl_bows:arrow", vector.new(4, 64.8, 4), vector.new(0, 0, -1), 0, player, 20, 4)
	expect_hurt(label .. " type=minecraft:arrow by=player source=minecraft:arrow")
	t.tell("launch minecraft:small_fireball 4,65,7 0,0,-0.4 player")
	expect_hurt(label .. " amount=5 type=minecraft:fireball by=player source=minecraft:small_fireball")
	mcl_explosions.explode(vector.new(6, 65, 1), 1.5, { griefing = false }, player)
	expect_hurt(label .. " type=minecraft:player_explosion by=player")
	cow:set_velocity(vector.zero())
end)

t.case("statuses are the games' own, under Minecraft's names", function()
	t.tell("status player speed 2 600", "status " .. label .. " wither 1 600")
	t.equal(mcl_potions.get_effect_level(player, "swiftness"), 2)
	assert(mcl_potions.has_effect(cow, "withering"))
	mcl_potions.give_effect_by_level("leaping", player, 3, 30)
	t.tell(player, "look status/minecraft:jump_boost", "status player speed 0 0", "status " .. label .. " wither 0 0")
	t.await_event("look status/minecraft:jump_boost=3")
	assert(not mcl_potions.has_effect(player, "swiftness") and not mcl_potions.has_effect(cow, "withering"))
	reset("status " .. label .. " resistance 2 600", "set_health " .. label .. " 100")
	t.game.strike(cow, player, 10)
	t.await_event("damaged " .. label .. " health=94 amount=6")
	cow:remove()
end)

t.case("a player with `no_hunger` does not get hungry", function()
	t.tell("set_property player no_hunger 1")
	t.settle()
	mcl_hunger.set_hunger(player, 3)
	t.settle()
	t.equal(mcl_hunger.get_hunger(player), 12)
end)

t.case("a rule's death message replaces the game's, which is otherwise kept", function()
	for _, order in ipairs({ "on death death_message farewell", "on death look health" }) do
		reset(order)
		t.chat = {}
		mcl_util.deal_damage(player, 50, { type = "cactus" })
		t.await_event("death player type=minecraft:cactus")
		local said = minetest.get_translated_string("en", table.concat(t.chat, "\n"))
		t.equal(said:find("farewell") ~= nil, order:find("farewell") ~= nil)
		t.equal(said:find("pricked") ~= nil, order:find("farewell") == nil)
		player:respawn()
		t.settle()
		player:set_pos(vector.new(1, 64, 1))
	end
end)
