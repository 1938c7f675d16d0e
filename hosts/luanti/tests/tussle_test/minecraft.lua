-- Minetest Game with Mobs Redo: what the cases fight with, and the Minecraft names that the conformance
-- suite uses, made as a Luanti game would make them. Returns how a case acts in this game.

local t = ...

mobs:register_mob("tussle_test:dolphin", {
	type = "npc",
	passive = true,
	hp_min = 10,
	hp_max = 10,
	armor = 100,
	walk_chance = 0,
	jump = false,
	knock_back = false,
	randomly_turn = false,
	lava_damage = 4,
	visual = "sprite",
	collisionbox = { -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 },
	textures = { { "wool_cyan.png" } },
	drops = { { name = "default:coral_cyan", chance = 1, min = 1, max = 1 } },
})

for _, name in ipairs({ "apple", "bone", "feather", "iron_helmet", "shield", "stick" }) do
	minetest.register_craftitem(":minecraft:" .. name, { inventory_image = "default_stick.png" })
end

minetest.register_tool(":minecraft:iron_sword", { tool_capabilities = { damage_groups = { fleshy = 6 } } })
minetest.register_node(":minecraft:stone", { tiles = { "default_stone.png" }, groups = { cracky = 3 } })
minetest.register_node(":minecraft:ice", { tiles = { "default_ice.png" }, groups = { cracky = 3 } })
minetest.register_node(":minecraft:chest", {
	tiles = { "default_wood.png" },
	on_construct = function(position)
		minetest.get_meta(position):get_inventory():set_size("main", 27)
	end,
})

local function register_mob(name, sort, health, more)
	more = more or {}
	mobs:register_mob(":" .. name, {
		type = sort,
		passive = true,
		hp_min = health,
		hp_max = health,
		walk_chance = 0,
		jump = false,
		knock_back = false,
		randomly_turn = false,
		-- Mobs Redo never despawns one that has this long to live.
		lifetimer = 20000,
		visual = "sprite",
		-- Its origin is not at its feet, as with many mobs.
		collisionbox = { -0.45, -0.5, -0.45, 0.45, 0.9, 0.45 },
		textures = { { more.texture or "wool_brown.png" } },
		attack_type = more.attack_type,
		drops = { { name = "minecraft:bone", chance = 1, min = 1, max = 1 } },
	})
	-- Mobs Redo has filed it under its name with the colon.
	mobs.spawning_mobs[name] = {}
end

register_mob("minecraft:cow", "animal", 10)
register_mob("minecraft:husk", "monster", 20, { texture = "wool_yellow.png" })
register_mob("minecraft:zombie", "monster", 20, { texture = "wool_green.png" })
register_mob("minecraft:enderman", "monster", 40, { texture = "wool_black.png" })
register_mob("minecraft:creeper", "monster", 20, { texture = "wool_dark_green.png", attack_type = "explode" })
mobs:spawn({ name = "minecraft:husk", nodes = { "wool:yellow" }, interval = 1, chance = 1 })

minetest.register_entity("tussle_test:faulty_arrow", {
	on_step = function(self)
		return self.thrower.name
	end,
})

mobs:register_arrow(":minecraft:arrow", {
	visual = "sprite",
	textures = { "default_stick.png" },
	on_activate = function(self)
		self.from = self.object:get_pos()
	end,
	-- It looks along its whole path, since a slow step would carry it past a mob.
	on_step = function(self)
		local from = self.from
		self.from = self.object:get_pos()
		for found in minetest.raycast(from, self.from) do
			if found.ref and found.ref ~= self.object and tostring(found.ref) ~= self.owner_id then
				found.ref:punch(self.object, 1, { full_punch_interval = 1, damage_groups = { fleshy = 3 } }, vector.zero())
				return self.object:remove()
			end
		end
	end,
})

local game = { water = "default:water_source" }

function game.entity(kind)
	return minetest.registered_entities[kind] and kind or "minecraft:pig"
end

function game.item(id)
	return id
end

game.id = game.item

game.strike = t.punch

function game.shoot(victim, shooter, amount)
	local arrow = minetest.add_entity(victim:get_pos(), "minecraft:arrow")
	arrow:get_luaentity().owner_id = tostring(shooter)
	t.punch(victim, arrow, amount)
	arrow:remove()
end

--- Returns an arrow that a mob has shot.
function game.loose(shooter, velocity)
	local arrow = minetest.add_entity(vector.offset(shooter:get_pos(), 0, 2, 0), "minecraft:arrow")
	arrow:get_luaentity().owner_id = tostring(shooter)
	arrow:set_velocity(velocity)
	return arrow
end

function game.set_weather() end

--- Mobs Redo takes 1 for each whole node of a fall past the fifth.
function game.drop(mob, amount)
	mob.old_y = mob.object:get_pos().y + 5.5 + amount
	mob:falling(mob.object:get_pos())
end

--- Whether a mob is gone after what makes the game despawn one.
function game.despawns(mob)
	mob:get_staticdata()
	mob:get_staticdata()
	return not mob.object:get_pos()
end

function game.target(mob)
	return mob.attack
end

--- Makes a mob want to attack an object, as it would by itself.
function game.provoke(mob, object)
	mob:do_attack(object)
end

--- Makes a mob look for another to attack.
function game.hunt(mob)
	mob.passive, mob.attack_type, mob.attack_animals, mob.attack_players = false, "dogfight", true, false
	mob:general_attack()
end

function game.set_creative(player, is_creative)
	t.set_privilege(player, "creative", is_creative)
end

--- Each boss bar as `TITLE PROGRESS`. A bar is a text with two strips just under it, one over the other.
function game.bars(player)
	local bars = {}
	for _, title in ipairs(t.hud(player, "text")) do
		local widths = {}
		for _, strip in ipairs(t.hud(player, "image")) do
			if strip.position.y == title.position.y and strip.offset.y == title.offset.y + 12 then
				widths[strip.z_index] = strip.scale.x
			end
		end
		bars[#bars + 1] = widths[1] and minetest.strip_colors(title.text) .. " " .. widths[1] / widths[0] or nil
	end
	return bars
end

--- The picture that has a bar's notches.
function game.bar_pictures(player)
	local pictures = {}
	for _, strip in ipairs(t.hud(player, "image")) do
		pictures[#pictures + 1] = strip.z_index == 2 and strip.text or nil
	end
	return pictures
end

function game.keeps_inventory()
	return minetest.settings:get("bones_mode") == "keep"
end

return game
