-- The causes of damage go by Minecraft's names and have its tags, so that rules run unchanged.

local TAGS = {
	arrow = "is_projectile",
	cactus = "",
	cramming = "bypasses_armor",
	dragon_breath = "bypasses_armor",
	drown = "is_drowning bypasses_armor",
	explosion = "is_explosion",
	fall = "is_fall bypasses_armor",
	falling_anvil = "",
	falling_block = "",
	fireball = "is_projectile is_fire",
	fireworks = "is_explosion",
	fly_into_wall = "bypasses_armor",
	freeze = "is_freezing bypasses_armor",
	generic = "bypasses_armor",
	hot_floor = "is_fire",
	in_fire = "is_fire",
	in_wall = "bypasses_armor",
	lava = "is_fire",
	lightning_bolt = "is_lightning",
	magic = "bypasses_armor",
	mob_attack = "",
	mob_projectile = "is_projectile",
	on_fire = "is_fire bypasses_armor",
	out_of_world = "bypasses_armor bypasses_invulnerability bypasses_resistance",
	player_attack = "is_player_attack",
	player_explosion = "is_explosion",
	spit = "is_projectile",
	starve = "bypasses_armor bypasses_effects",
	sweet_berry_bush = "",
	thorns = "",
	thrown = "is_projectile",
	trident = "is_projectile",
	wither = "bypasses_armor",
	wither_skull = "is_projectile",
}

local damage_types = {
	--- The list of each type's tags.
	tags = {},
}

for name, tags in pairs(TAGS) do
	damage_types.tags["minecraft:" .. name] = tags:gsub("%S+", "minecraft:%0"):split(" ")
end

--- Whether a type has a tag, which is given without its namespace.
function damage_types.has(damage_type, tag)
	return table.indexof(damage_types.tags[damage_type] or {}, "minecraft:" .. tag) > 0
end

--- Whether a type is one that knocks back.
function damage_types.is_blow(damage_type)
	return damage_type:find("_attack$") ~= nil or damage_types.has(damage_type, "is_projectile")
end

--- The damage type for standing in a node.
function damage_types.of_node(node)
	for group, damage_type in pairs({ lava = "minecraft:lava", fire = "minecraft:in_fire", water = "minecraft:drown" }) do
		if minetest.get_item_group(node or "", group) > 0 then
			return damage_type
		end
	end
	return "minecraft:generic"
end

return damage_types
