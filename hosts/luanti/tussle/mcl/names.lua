-- Minecraft's names for these games' mobs, projectiles and items, so that the same maps work.

local use = ...
local names, snapshot = use("names"), use("snapshot")

local MOBS = "mobs_mc:"

-- The entities of each kind, where they are not just one of the kind's own name. Rules summon the first
-- that the game has. A name with no mod is of `mobs_mc`.
local KINDS = {
	arrow = "mcl_bows:arrow_entity",
	blaze = "blaze elemental_fire",
	creeper = "creeper stalker creeper_charged stalker_overloaded",
	dragon_fireball = "dragon_fireball",
	egg = "mcl_throwing:egg_entity",
	elder_guardian = "guardian_elder",
	ender_dragon = "enderdragon",
	enderman = "enderman rover",
	fireball = "fireball",
	llama_spit = "llama_spit llamaspit",
	magma_cube = "magma_cube_big magma_cube_small magma_cube_tiny",
	piglin = "piglin sword_piglin",
	rabbit = "rabbit killer_bunny",
	shulker_bullet = "shulkerbullet",
	slime = "slime_big slime_small slime_tiny",
	small_fireball = "small_fireball blaze_fireball",
	snow_golem = "snowman",
	snowball = "mcl_throwing:snowball_entity",
	tnt = "mcl_tnt:tnt",
	trident = "vl_tridents:trident_entity mcl_tridents:trident",
	wither_skeleton = "witherskeleton",
	wither_skull = "wither_skull wither_skull_strong",
	wolf = "wolf dog",
	zombie_villager = "villager_zombie",
	zombified_piglin = "zombified_piglin pigman baby_pigman",
}

local ITEM_MODS = { "mcl_", "mesecons", "mobs_mc:", "vl_", "xpanes:" }

-- An item's id is its English name with these changes, in order.
local REWORDINGS = {
	{ "^block_of_(.*)", "%1_block" },
	{ "^bucket_of_(.*)", "%1_bucket" },
	{ "^minecart_with_(.*)", "%1_minecart" },
	{ "^empty_", "" },
	{ "grey", "gray" },
	{ "lapis_lazuli_", "lapis_" },
	{ "_wood_", "_" },
}

-- And these are irregular.
local IDS = {
	bottle_o_enchanting = "experience_bottle",
	book_and_quill = "writable_book",
	clownfish = "tropical_fish",
	cooked_fish = "cooked_cod",
	dragons_breath = "dragon_breath",
	eye_of_ender = "ender_eye",
	flaming_powder = "blaze_powder",
	flaming_rod = "blaze_rod",
	glistering_melon = "glistering_melon_slice",
	gold_hoe = "golden_hoe",
	hay_bale = "hay_block",
	jack_olantern = "jack_o_lantern",
	leather_cap = "leather_helmet",
	leather_pants = "leather_leggings",
	leather_tunic = "leather_chestplate",
	milk = "milk_bucket",
	nether_quartz = "quartz",
	rabbits_foot = "rabbit_foot",
	raw_beef = "beef",
	raw_chicken = "chicken",
	raw_fish = "cod",
	raw_mutton = "mutton",
	raw_porkchop = "porkchop",
	raw_rabbit = "rabbit",
	raw_salmon = "salmon",
	redstone_comparator = "comparator",
	redstone_dust = "redstone",
	slimeball = "slime_ball",
	squid_ink_sac = "ink_sac",
	steak = "cooked_beef",
	sugar_canes = "sugar_cane",
	sweet_berry = "sweet_berries",
	vines = "vine",
	wood_hoe = "wooden_hoe",
}

local function add_kinds()
	local known = minetest.registered_entities
	for kind, entities in pairs(KINDS) do
		for entity in entities:gmatch("%S+") do
			entity = entity:find(":") and entity or MOBS .. entity
			-- The games also register old names and each other's, as entities with no looks that remove themselves.
			local definition = known[entity] or {}
			if definition.initial_properties or definition.visual or definition.textures then
				names.add_kind("minecraft:" .. kind, entity)
			end
		end
	end
	for _, prefix in ipairs({ "", "baby_" }) do
		for entity, definition in pairs(known) do
			local kind = definition.is_mob and names.kind(entity):match("^" .. MOBS .. prefix .. "(.*)")
			if kind and not kind:find("^baby_") then
				names.add_kind("minecraft:" .. kind, entity)
			end
		end
	end
end

local function is_the_games(item)
	for _, start in ipairs(ITEM_MODS) do
		if item:sub(1, #start) == start then
			return true
		end
	end
end

local function id_of(item)
	local english = (snapshot.plain_text(minetest.registered_items[item].description) or ""):match("[^\n]*")
	local id = english:lower():gsub("'", ""):gsub("%W+", "_"):match("^_?(.-)_?$")
	for _, change in ipairs(REWORDINGS) do
		id = id:gsub(change[1], change[2])
	end
	if minetest.get_item_group(item, "spawn_egg") > 0 then
		id = names.kind(item):match("[^:]*$") .. "_spawn_egg"
	end
	return id ~= "" and "minecraft:" .. (IDS[id] or id) or nil
end

--- Variants, such as an enchanted sword, are hidden from the creative inventory and share the plain item's
--- id. Of several others with one English name, such as music discs, only the first has it as its id.
local function add_ids()
	for _, liquid in ipairs({ "water", "lava" }) do
		names.add_id("minecraft:" .. liquid, "mcl_core:" .. liquid .. "_source")
		names.add_id("minecraft:" .. liquid, "mcl_core:" .. liquid .. "_flowing")
	end
	local items = snapshot.sorted(minetest.registered_items)
	for _, is_variant in ipairs({ false, true }) do
		for _, item in ipairs(items) do
			local is_hidden = minetest.get_item_group(item, "not_in_creative_inventory") > 0
			local id = is_hidden == is_variant and is_the_games(item) and names.id(item) == item and id_of(item)
			if id and (is_variant or names.item(id) == id) then
				names.add_id(id, item)
			end
		end
	end
end

minetest.register_on_mods_loaded(function()
	add_kinds()
	add_ids()
end)
