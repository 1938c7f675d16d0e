//! The numbers that blocks and items had before Minecraft 1.13.

/// Runs of names, each after the number of its first. A `*` stands for a colour, a `+` for a wood,
/// and `/` parts the variants.
const RUNS: &[(usize, &str)] = &[
    (
        0,
        "air stone/granite/polished_granite/diorite/polished_diorite/andesite/polished_andesite \
        grass_block dirt/coarse_dirt/podzol cobblestone +_planks +_sapling bedrock water water lava lava \
        sand/red_sand gravel gold_ore iron_ore coal_ore +_log +_leaves sponge/wet_sponge glass lapis_ore \
        lapis_block dispenser sandstone/chiseled_sandstone/cut_sandstone note_block red_bed powered_rail \
        detector_rail sticky_piston cobweb dead_bush/short_grass/fern dead_bush piston piston_head *_wool \
        moving_piston dandelion \
        poppy/blue_orchid/allium/azure_bluet/red_tulip/orange_tulip/white_tulip/pink_tulip/oxeye_daisy \
        brown_mushroom red_mushroom gold_block iron_block smooth_stone smooth_stone_slab bricks tnt \
        bookshelf mossy_cobblestone obsidian torch fire spawner oak_stairs chest redstone_wire diamond_ore \
        diamond_block crafting_table wheat farmland furnace furnace oak_sign oak_door ladder rail \
        cobblestone_stairs oak_wall_sign lever stone_pressure_plate iron_door oak_pressure_plate \
        redstone_ore redstone_ore redstone_torch redstone_torch stone_button snow ice snow_block cactus \
        clay sugar_cane jukebox oak_fence carved_pumpkin netherrack soul_sand glowstone nether_portal \
        jack_o_lantern cake repeater repeater *_stained_glass oak_trapdoor infested_stone \
        stone_bricks/mossy_stone_bricks/cracked_stone_bricks/chiseled_stone_bricks brown_mushroom_block \
        red_mushroom_block iron_bars glass_pane melon pumpkin_stem melon_stem vine oak_fence_gate \
        brick_stairs stone_brick_stairs mycelium lily_pad nether_bricks nether_brick_fence \
        nether_brick_stairs nether_wart enchanting_table brewing_stand cauldron end_portal \
        end_portal_frame end_stone dragon_egg redstone_lamp redstone_lamp +_planks +_slab cocoa \
        sandstone_stairs emerald_ore ender_chest tripwire_hook tripwire emerald_block spruce_stairs \
        birch_stairs jungle_stairs command_block beacon cobblestone_wall/mossy_cobblestone_wall flower_pot \
        carrots potatoes oak_button skeleton_skull anvil trapped_chest light_weighted_pressure_plate \
        heavy_weighted_pressure_plate comparator comparator daylight_detector redstone_block \
        nether_quartz_ore hopper quartz_block/chiseled_quartz_block/quartz_pillar quartz_stairs \
        activator_rail dropper *_terracotta *_stained_glass_pane acacia_leaves/dark_oak_leaves \
        acacia_log/dark_oak_log acacia_stairs dark_oak_stairs slime_block barrier iron_trapdoor \
        prismarine/prismarine_bricks/dark_prismarine sea_lantern hay_block *_carpet terracotta coal_block \
        packed_ice sunflower/lilac/tall_grass/large_fern/rose_bush/peony white_banner white_wall_banner \
        daylight_detector red_sandstone red_sandstone_stairs red_sandstone red_sandstone_slab",
    ),
    (
        198,
        "end_rod chorus_plant chorus_flower purpur_block purpur_pillar purpur_stairs purpur_block \
        purpur_slab end_stone_bricks beetroots dirt_path end_gateway repeating_command_block \
        chain_command_block frosted_ice magma_block nether_wart_block red_nether_bricks bone_block \
        structure_void observer",
    ),
    (251, "*_concrete *_concrete_powder"),
    (
        256,
        "iron_shovel iron_pickaxe iron_axe flint_and_steel apple bow arrow coal/charcoal diamond \
        iron_ingot gold_ingot iron_sword wooden_sword wooden_shovel wooden_pickaxe wooden_axe stone_sword \
        stone_shovel stone_pickaxe stone_axe diamond_sword diamond_shovel diamond_pickaxe diamond_axe \
        stick bowl mushroom_stew golden_sword golden_shovel golden_pickaxe golden_axe string feather \
        gunpowder wooden_hoe stone_hoe iron_hoe diamond_hoe golden_hoe wheat_seeds wheat bread \
        leather_helmet leather_chestplate leather_leggings leather_boots chainmail_helmet \
        chainmail_chestplate chainmail_leggings chainmail_boots iron_helmet iron_chestplate iron_leggings \
        iron_boots diamond_helmet diamond_chestplate diamond_leggings diamond_boots golden_helmet \
        golden_chestplate golden_leggings golden_boots flint porkchop cooked_porkchop painting \
        golden_apple/enchanted_golden_apple oak_sign oak_door bucket water_bucket lava_bucket minecart \
        saddle iron_door redstone snowball oak_boat leather milk_bucket brick clay_ball sugar_cane paper \
        book slime_ball chest_minecart furnace_minecart egg compass fishing_rod clock glowstone_dust \
        cod/salmon/tropical_fish/pufferfish cooked_cod/cooked_salmon \
        ink_sac/red_dye/green_dye/cocoa_beans/lapis_lazuli/purple_dye/cyan_dye/light_gray_dye/gray_dye/\
        pink_dye/lime_dye/yellow_dye/light_blue_dye/magenta_dye/orange_dye/bone_meal \
        bone sugar cake red_bed repeater cookie filled_map shears melon_slice pumpkin_seeds melon_seeds \
        beef cooked_beef chicken cooked_chicken rotten_flesh ender_pearl blaze_rod ghast_tear gold_nugget \
        nether_wart potion glass_bottle spider_eye fermented_spider_eye blaze_powder magma_cream \
        brewing_stand cauldron ender_eye glistering_melon_slice pig_spawn_egg experience_bottle \
        fire_charge writable_book written_book emerald item_frame flower_pot carrot potato baked_potato \
        poisonous_potato map golden_carrot \
        skeleton_skull/wither_skeleton_skull/zombie_head/player_head/creeper_head/dragon_head \
        carrot_on_a_stick nether_star pumpkin_pie firework_rocket firework_star enchanted_book comparator \
        nether_brick quartz tnt_minecart hopper_minecart prismarine_shard prismarine_crystals rabbit \
        cooked_rabbit rabbit_stew rabbit_foot rabbit_hide armor_stand iron_horse_armor golden_horse_armor \
        diamond_horse_armor lead name_tag command_block_minecart mutton cooked_mutton white_banner \
        end_crystal spruce_door birch_door jungle_door acacia_door dark_oak_door chorus_fruit \
        popped_chorus_fruit beetroot beetroot_seeds beetroot_soup dragon_breath splash_potion \
        spectral_arrow tipped_arrow lingering_potion shield elytra spruce_boat birch_boat jungle_boat \
        acacia_boat dark_oak_boat totem_of_undying shulker_shell",
    ),
    (452, "iron_nugget knowledge_book"),
    (
        2256,
        "music_disc_13 music_disc_cat music_disc_blocks music_disc_chirp music_disc_far music_disc_mall \
        music_disc_mellohi music_disc_stal music_disc_strad music_disc_ward music_disc_11 music_disc_wait",
    ),
];

/// Bukkit's names for those that had variants.
const NAMED: &[(&str, usize)] = &[
    ("wood", 5),
    ("log", 17),
    ("leaves", 18),
    ("wool", 35),
    ("red_rose", 38),
    ("stained_glass", 95),
    ("stained_clay", 159),
    ("stained_glass_pane", 160),
    ("carpet", 171),
    ("double_plant", 175),
    ("concrete", 251),
    ("raw_fish", 349),
    ("ink_sack", 351),
    ("skull_item", 397),
];

const COLORS: &str = "white orange magenta light_blue yellow lime pink gray light_gray cyan purple \
                      blue brown green red black";
const WOODS: &str = "oak spruce birch jungle acacia dark_oak";

/// A variant that it does not have, such as a sword's wear, gives the first.
pub fn name(id: &str, variant: usize) -> Option<String> {
    let named = || NAMED.iter().find(|it| it.0.eq_ignore_ascii_case(id)).map(|it| it.1);
    let id = id.parse().ok().or_else(named)?;
    let (first, names) = RUNS.iter().rev().find(|run| run.0 <= id)?;
    let pick = |all: &'static str, mark| all.split(mark).nth(variant).or(all.split(mark).next());
    let name = pick(names.split(' ').nth(id - first)?, '/')?;
    Some(name.replace('*', pick(COLORS, ' ')?).replace('+', pick(WOODS, ' ')?))
}

#[cfg(test)]
mod tests {
    use tussle_game_data::{BLOCKS, ITEMS};

    use super::name;

    #[test]
    fn every_number_is_a_block_or_an_item() {
        for (id, variant) in (0..2300).flat_map(|id| (0..16).map(move |variant| (id, variant))) {
            let Some(name) = name(&id.to_string(), variant) else { continue };
            assert!(
                ITEMS.contains(&&*name) || BLOCKS.contains(&&*name),
                "{id}:{variant} is {name}"
            );
        }
    }

    #[test]
    fn no_run_has_slipped() {
        let known = [(57, "diamond_block"), (152, "redstone_block"), (182, "red_sandstone_slab")];
        let more = [(218, "observer"), (352, "bone"), (399, "nether_star"), (450, "shulker_shell")];
        for (id, expected) in known.into_iter().chain(more) {
            assert_eq!(name(&id.to_string(), 0).unwrap(), expected);
        }
    }
}
