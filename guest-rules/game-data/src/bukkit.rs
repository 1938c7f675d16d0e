//! The names that Bukkit and older versions of the game have for things, as plugins' files still use them.

/// The old names of one sort of thing, in lower case, each before `=` and today's name.
#[derive(Clone, Copy, Debug)]
pub struct OldNames {
    whole: &'static str,
    /// Pieces of names that were changed wherever they stood.
    pieces: &'static str,
}

impl OldNames {
    pub const NONE: Self = Self { whole: "", pieces: "" };

    /// Today's name for an old one in any letter case, if it is among `known`.
    pub fn today<'a>(&self, old: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let old = old.trim().to_lowercase().replace(['.', ' ', '-'], "_");
        // The game's own names once ran their words together, as in `witchMagic`.
        let letters = |name: &'_ str| name.replace('_', "");
        let whole = pairs(self.whole).find(|pair| letters(pair.0) == letters(&old));
        let renamed = match whole {
            Some((_, today)) => today.to_owned(),
            None => pairs(self.pieces).fold(old.clone(), |name, (from, to)| name.replace(from, to)),
        };
        let mut second_best = None;
        for name in known {
            if has_same_letters(name, &renamed) {
                return Some(name);
            } else if has_same_letters(name, &old) {
                second_best = Some(name);
            }
        }
        second_best
    }
}

fn pairs(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.split_whitespace().filter_map(|pair| pair.split_once('='))
}

fn has_same_letters(a: &str, b: &str) -> bool {
    let is_letter = |byte: &u8| !matches!(byte, b'_' | b'.');
    a.bytes().filter(is_letter).eq(b.bytes().filter(is_letter))
}

pub static KINDS: OldNames = OldNames {
    whole: "pig_zombie=zombified_piglin zombie_pigman=zombified_piglin mushroom_cow=mooshroom
        snowman=snow_golem villager_golem=iron_golem lava_slime=magma_cube ozelot=ocelot
        wither_boss=wither entity_horse=horse primed_tnt=tnt lightning=lightning_bolt
        firework=firework_rocket ender_crystal=end_crystal dropped_item=item
        thrown_exp_bottle=experience_bottle ender_signal=eye_of_ender leash_hitch=leash_knot
        fishing_hook=fishing_bobber large_fireball=fireball evocation_illager=evoker
        vindication_illager=vindicator illusion_illager=illusioner evocation_fangs=evoker_fangs
        minecart_tnt=tnt_minecart minecart_chest=chest_minecart boat=oak_boat potion=splash_potion
        baby_zombie=zombie baby_pig_zombie=zombified_piglin villager_zombie=zombie_villager
        pig_zombie_villager=zombified_piglin undead_horse=zombie_horse giant_zombie=giant
        village_zombie=zombie_villager",
    pieces: "",
};

pub static STATUSES: OldNames = OldNames {
    whole: "slow=slowness fast_digging=haste slow_digging=mining_fatigue increase_damage=strength
        heal=instant_health harm=instant_damage jump=jump_boost confusion=nausea
        damage_resistance=resistance",
    pieces: "",
};

pub static ATTRIBUTES: OldNames = OldNames {
    whole: "damage=attack_damage health=max_health horse_jump_strength=jump_strength
        zombie_spawn_reinforcements=spawn_reinforcements",
    pieces: "generic_= player_=",
};

pub static SLOTS: OldNames = OldNames {
    whole: "hand=mainhand weapon=mainhand helmet=head chestplate=chest leggings=legs boots=feet",
    pieces: "",
};

pub static ENCHANTMENTS: OldNames = OldNames {
    whole: "protection_environmental=protection protection_fire=fire_protection
        protection_fall=feather_falling protection_explosions=blast_protection
        protection_projectile=projectile_protection oxygen=respiration water_worker=aqua_affinity
        damage_all=sharpness damage_undead=smite damage_arthropods=bane_of_arthropods
        loot_bonus_mobs=looting loot_bonus_blocks=fortune dig_speed=efficiency durability=unbreaking
        arrow_damage=power arrow_knockback=punch arrow_fire=flame arrow_infinite=infinity
        luck=luck_of_the_sea sweeping=sweeping_edge",
    pieces: "",
};

/// Bukkit's causes of damage. Some stand for several of today's types, and give the commonest.
pub static DAMAGE_TYPES: OldNames = OldNames {
    whole:
        "entity_attack=mob_attack entity_sweep_attack=player_attack projectile=arrow fire=in_fire
        fire_tick=on_fire contact=cactus suffocation=in_wall drowning=drown void=out_of_world
        block_explosion=explosion entity_explosion=explosion lightning=lightning_bolt
        starvation=starve poison=magic melting=on_fire suicide=generic_kill kill=generic_kill
        custom=generic world_border=outside_border",
    pieces: "",
};

pub static PARTICLES: OldNames = OldNames {
    whole: "redstone=dust red_dust=dust explosion_normal=poof explode=poof explosion_large=explosion
        large_explode=explosion explosion_huge=explosion_emitter huge_explosion=explosion_emitter
        fireworks_spark=firework water_bubble=bubble water_splash=splash water_wake=fishing
        wake=fishing suspended=underwater suspended_depth=underwater depth_suspend=underwater
        crit_magic=enchanted_hit magic_crit=enchanted_hit smoke_normal=smoke smoke_large=large_smoke
        spell=effect spell_instant=instant_effect instant_spell=instant_effect
        spell_mob=entity_effect mob_spell=entity_effect spell_mob_ambient=entity_effect
        mob_spell_ambient=entity_effect spell_witch=witch witch_magic=witch
        drip_water=dripping_water drip_lava=dripping_lava villager_angry=angry_villager
        villager_happy=happy_villager town_aura=mycelium enchantment_table=enchant
        snowball=item_snowball snowball_poof=item_snowball snow_shovel=item_snowball slime=item_slime
        item_crack=item icon_crack=item block_crack=block block_dust=block water_drop=rain
        droplet=rain mob_appearance=elder_guardian totem=totem_of_undying barrier=block_marker
        tile_crack=block ambient_entity_effect=entity_effect ender_chest=portal",
    pieces: "",
};

/// Items and blocks.
pub static MATERIALS: OldNames = OldNames {
    whole: "sulphur=gunpowder web=cobweb grass=short_grass skull_item=player_head skull=player_head
        exp_bottle=experience_bottle eye_of_ender=ender_eye fireball=fire_charge
        firework=firework_rocket firework_charge=firework_star leash=lead watch=clock
        book_and_quill=writable_book carrot_item=carrot potato_item=potato pork=porkchop
        grilled_pork=cooked_porkchop raw_beef=beef raw_chicken=chicken raw_fish=cod
        cooked_fish=cooked_cod mushroom_soup=mushroom_stew speckled_melon=glistering_melon_slice
        nether_stalk=nether_wart nether_warts=nether_wart ink_sack=ink_sac seeds=wheat_seeds
        totem=totem_of_undying dragons_breath=dragon_breath carrot_stick=carrot_on_a_stick
        wool=white_wool wood=oak_planks log=oak_log leaves=oak_leaves fence=oak_fence sign=oak_sign
        workbench=crafting_table mob_spawner=spawner ender_stone=end_stone mycel=mycelium
        smooth_brick=stone_bricks iron_fence=iron_bars thin_glass=glass_pane magma=magma_block
        stained_glass=white_stained_glass hard_clay=terracotta stationary_water=water
        stationary_lava=lava enchantment_table=enchanting_table red_rose=poppy
        yellow_flower=dandelion rose_red=red_dye cactus_green=green_dye scute=turtle_scute
        chain=iron_chain grass_path=dirt_path",
    pieces: "wood_=wooden_ gold_=golden_ _spade=_shovel _barding=_horse_armor",
};

pub static SOUNDS: OldNames = OldNames {
    whole: "entity_lightning_thunder=entity.lightning_bolt.thunder
        entity_lightning_impact=entity.lightning_bolt.impact random_explode=entity.generic.explode
        explode=entity.generic.explode level_up=entity.player.levelup
        orb_pickup=entity.experience_orb.pickup anvil_land=block.anvil.land
        mob_endermen_portal=entity.enderman.teleport random_fizz=block.fire.extinguish
        random_levelup=entity.player.levelup random_orb=entity.experience_orb.pickup
        random_anvil_land=block.anvil.land random_anvil_use=block.anvil.use
        random_anvil_break=block.anvil.destroy random_bow=entity.arrow.shoot
        random_bowhit=entity.arrow.hit random_break=entity.item.break random_burp=entity.player.burp
        random_click=ui.button.click random_drink=entity.generic.drink random_eat=entity.generic.eat
        random_fuse=entity.tnt.primed game_tnt_primed=entity.tnt.primed random_pop=entity.item.pickup
        random_glass=block.glass.break dig_glass=block.glass.break dig_stone=block.stone.break
        dig_grass=block.grass.break dig_gravel=block.gravel.break dig_sand=block.sand.break
        dig_snow=block.snow.break dig_wood=block.wood.break dig_cloth=block.wool.break
        random_splash=entity.generic.splash liquid_splash=entity.generic.splash
        liquid_swim=entity.generic.swim liquid_water=block.water.ambient liquid_lava=block.lava.ambient
        liquid_lavapop=block.lava.pop fire_fire=block.fire.ambient fire_ignite=item.flintandsteel.use
        portal_portal=block.portal.ambient portal_travel=block.portal.travel
        portal_trigger=block.portal.trigger ambient_cave_cave=ambient.cave
        ambient_weather_thunder=entity.lightning_bolt.thunder ambient_weather_rain=weather.rain
        mob_zombie_unfect=entity.zombie_villager.converted mob_zombie_remedy=entity.zombie_villager.cure
        mob_zombie_metal=entity.zombie.attack_iron_door mob_zombie_wood=entity.zombie.attack_wooden_door
        mob_zombie_woodbreak=entity.zombie.break_wooden_door mob_blaze_breathe=entity.blaze.ambient
        mob_ghast_fireball=entity.ghast.shoot mob_ghast_charge=entity.ghast.warn
        mob_ghast_moan=entity.ghast.ambient mob_enderdragon_wings=entity.ender_dragon.flap
        mob_enderdragon_end=entity.ender_dragon.death mob_irongolem_throw=entity.iron_golem.attack
        mob_creeper_say=entity.creeper.hurt mob_wolf_bark=entity.wolf.ambient
        fireworks_blast=entity.firework_rocket.blast fireworks_launch=entity.firework_rocket.launch
        fireworks_large_blast=entity.firework_rocket.large_blast
        fireworks_twinkle=entity.firework_rocket.twinkle note_harp=block.note_block.harp
        note_pling=block.note_block.pling note_bass=block.note_block.bass",
    pieces:
        "mob_=entity_ endermen=enderman zombie_pigman=zombified_piglin zombie_pig_=zombified_piglin_
        block_note_=block_note_block_ entity_firework_=entity_firework_rocket_ snowman=snow_golem
        evocation_illager=evoker vindication_illager=vindicator illusion_illager=illusioner
        evocation_fangs=evoker_fangs block_cloth_=block_wool_ _door_wood=_wooden_door _say=_ambient
        _idle=_ambient _hit=_hurt",
};

pub static BIOMES: OldNames = OldNames {
    whole: "hell=nether_wastes nether=nether_wastes sky=the_end swampland=swamp mesa=badlands
        mesa_bryce=eroded_badlands mesa_plateau_forest=wooded_badlands roofed_forest=dark_forest
        wooded_badlands_plateau=wooded_badlands ice_plains=snowy_plains snowy_tundra=snowy_plains
        ice_flats=snowy_plains ice_plains_spikes=ice_spikes ice_mountains=snowy_plains
        snowy_mountains=snowy_plains cold_taiga=snowy_taiga taiga_cold=snowy_taiga beaches=beach
        cold_beach=snowy_beach stone_beach=stony_shore stone_shore=stony_shore
        extreme_hills=windswept_hills mountains=windswept_hills small_mountains=windswept_hills
        mountain_edge=windswept_hills extreme_hills_plus=windswept_forest
        wooded_mountains=windswept_forest gravelly_mountains=windswept_gravelly_hills wooded_hills=forest
        jungle_edge=sparse_jungle mushroom_island=mushroom_fields mushroom_shore=mushroom_fields
        mushroom_field_shore=mushroom_fields mega_taiga=old_growth_pine_taiga
        giant_tree_taiga=old_growth_pine_taiga mega_spruce_taiga=old_growth_spruce_taiga
        giant_spruce_taiga=old_growth_spruce_taiga tall_birch_forest=old_growth_birch_forest
        shattered_savanna=windswept_savanna deep_warm_ocean=warm_ocean
        shattered_savanna_plateau=windswept_savanna modified_jungle_edge=sparse_jungle
        tall_birch_hills=old_growth_birch_forest",
    // Hills and the like were merged into the biomes that they were part of.
    pieces: "modified_= _mountains= extreme_hills=windswept _hills= _lakes= windswept=windswept_hills
        swampland=swamp roofed_=dark_ cold_taiga=snowy_taiga mega_taiga=old_growth_pine_taiga
        mega_spruce=old_growth_spruce giant_tree=old_growth_pine giant_spruce=old_growth_spruce
        mesa=badlands badlands_plateau=badlands",
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_old_name_leads_to_one_that_the_game_has() {
        let materials = [crate::ITEMS, crate::BLOCKS].concat();
        for (old, known) in [
            (KINDS, crate::KINDS),
            (STATUSES, crate::STATUSES),
            (ATTRIBUTES, crate::ATTRIBUTES),
            (ENCHANTMENTS, crate::ENCHANTMENTS),
            (DAMAGE_TYPES, crate::DAMAGE_TYPES),
            (PARTICLES, crate::PARTICLES),
            (MATERIALS, &materials),
            (SOUNDS, crate::SOUNDS),
            (BIOMES, crate::BIOMES),
        ] {
            for (name, today) in pairs(old.whole) {
                assert_eq!(old.today(name, known.iter().copied()), Some(today));
            }
        }
    }

    #[test]
    fn a_piece_is_not_renamed_in_a_name_that_kept_it() {
        let item = |name| MATERIALS.today(name, crate::ITEMS.iter().copied());
        assert_eq!(item("GOLD_SPADE"), Some("golden_shovel"));
        assert_eq!(item("GOLD_INGOT"), Some("gold_ingot"));
        assert_eq!(item("GOLD_SPOON"), None);
    }
}
