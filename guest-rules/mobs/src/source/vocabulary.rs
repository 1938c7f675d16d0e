//! The game's names that are checked at load.
//!
//! A name with no namespace must be one of these. One with a namespace is taken as it is, which is
//! how a map names what another game, a mod or a later Minecraft adds.

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use tussle_sdk::namespaced;

use super::{Name, nearest, unknown};

/// The known names of one sort of thing.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    what: &'static str,
    /// Separated by white space.
    words: Cow<'static, str>,
    set: OnceLock<FxHashSet<SmolStr>>,
}

impl Vocabulary {
    const fn new(what: &'static str, words: &'static str) -> Self {
        Self { what, words: Cow::Borrowed(words), set: OnceLock::new() }
    }

    /// These names and more.
    pub fn with<'a>(&self, more: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words = self.words.to_string();
        for id in more.into_iter().filter_map(|id| id.strip_prefix("minecraft:")) {
            words.extend([" ", id]);
        }
        Self { what: self.what, words: words.into(), set: OnceLock::new() }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.split_ascii_whitespace()
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.words().map(SmolStr::new).collect()).contains(word)
    }

    /// A name that must be one of these.
    pub fn exact(&self, written: &str) -> Result<Name, String> {
        let word = written.trim().to_lowercase();
        match self.has(&word) {
            true => Name::new(word),
            false => Err(unknown(self.what, &word, self.words())),
        }
    }

    /// A name that hosts know without a namespace, such as an attribute.
    pub fn bare(&self, written: &str) -> Result<Name, String> {
        let word = written.trim().to_lowercase();
        match word.strip_prefix("minecraft:") {
            Some(bare) => Name::new(bare),
            None if word.contains(':') => Name::new(word),
            None => self.exact(&word),
        }
    }

    /// A name with its namespace.
    pub fn id(&self, written: &str) -> Result<Name, String> {
        let id = id(written)?;
        if !written.contains(':') {
            let advice = |message| format!("{message} (a name with a namespace is not checked)");
            self.exact(written).map_err(|message| match message.ends_with('?') {
                true => message,
                false => advice(message),
            })?;
        }
        Ok(id)
    }

    /// A warning, if this looks like a slip for one of Minecraft's names.
    pub fn doubt(&self, written: &str) -> Option<String> {
        let word = written.strip_prefix("minecraft:").filter(|word| !self.has(word))?;
        let near =
            nearest(word, self.words()).filter(|near| strsim::osa_distance(word, near) < 3)?;
        Some(format!("`{written}` is not a known {}; did you mean `{near}`?", self.what))
    }
}

/// An id of which only the form can be checked: an item, a sound or a particle.
pub fn id(written: &str) -> Result<Name, String> {
    let word = written.trim().to_lowercase();
    let is_part = |part: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c))
    };
    if !word.splitn(2, ':').all(is_part) {
        return Err(format!("`{written}` is not an id, such as `iron_sword` or `mod:thing`"));
    }
    Name::new(namespaced(&word))
}

pub static KINDS: Vocabulary = Vocabulary::new(
    "kind",
    "allay armadillo armor_stand axolotl bat bee blaze bogged breeze camel camel_husk cat
     cave_spider chicken cod copper_golem cow creaking creeper dolphin donkey drowned
     elder_guardian ender_dragon enderman endermite evoker fox frog ghast giant glow_squid goat
     guardian happy_ghast hoglin horse husk illusioner iron_golem llama magma_cube mannequin
     mooshroom mule nautilus ocelot panda parched parrot phantom pig piglin piglin_brute pillager
     player polar_bear pufferfish rabbit ravager salmon sheep shulker silverfish skeleton
     skeleton_horse slime sniffer snow_golem spider squid stray strider tadpole trader_llama
     tropical_fish turtle vex villager vindicator wandering_trader warden witch wither
     wither_skeleton wolf zoglin zombie zombie_horse zombie_nautilus zombie_villager
     zombified_piglin
     area_effect_cloud arrow breeze_wind_charge dragon_fireball egg end_crystal ender_pearl
     evoker_fangs experience_bottle falling_block fireball firework_rocket fishing_bobber
     lightning_bolt lingering_potion llama_spit shulker_bullet small_fireball snowball
     spectral_arrow splash_potion tnt trident wind_charge wither_skull",
);

pub static STATUSES: Vocabulary = Vocabulary::new(
    "status",
    "absorption bad_omen blindness conduit_power darkness dolphins_grace fire_resistance glowing
     haste health_boost hero_of_the_village hunger infested instant_damage instant_health
     invisibility jump_boost levitation luck mining_fatigue nausea night_vision oozing poison
     raid_omen regeneration resistance saturation slow_falling slowness speed strength trial_omen
     unluck water_breathing weakness weaving wind_charged wither",
);

pub static DAMAGE_TYPES: Vocabulary = Vocabulary::new(
    "damage type",
    "arrow bad_respawn_point cactus campfire cramming dragon_breath drown dry_out ender_pearl
     explosion fall falling_anvil falling_block falling_stalactite fireball fireworks
     fly_into_wall freeze generic generic_kill hot_floor in_fire in_wall indirect_magic lava
     lightning_bolt mace_smash magic mob_attack mob_attack_no_aggro mob_projectile on_fire
     out_of_world outside_border player_attack player_explosion sonic_boom spear spit stalagmite
     starve sting sweet_berry_bush thorns thrown trident unattributed_fireball wind_charge wither
     wither_skull",
);

pub static DAMAGE_TAGS: Vocabulary = Vocabulary::new(
    "damage tag",
    "bypasses_armor bypasses_effects bypasses_enchantments bypasses_invulnerability
     bypasses_resistance bypasses_shield damages_helmet is_drowning is_explosion is_fall is_fire
     is_freezing is_lightning is_player_attack is_projectile no_anger no_impact no_knockback
     witch_resistant_to wither_immune_to",
);

pub static ATTRIBUTES: Vocabulary = Vocabulary::new(
    "attribute",
    "armor armor_toughness attack_damage attack_knockback attack_speed burning_time
     explosion_knockback_resistance fall_damage_multiplier flying_speed follow_range gravity
     jump_strength knockback_resistance luck max_absorption max_health movement_speed
     safe_fall_distance scale spawn_reinforcements step_height",
);

/// What `set_property` can set.
pub static SETTABLE: Vocabulary =
    Vocabulary::new("property", "baby glowing invulnerable no_ai no_hunger silent team");

pub static SLOTS: Vocabulary =
    Vocabulary::new("slot", "mainhand offhand head chest legs feet body");

pub static DIFFICULTIES: Vocabulary = Vocabulary::new("difficulty", "peaceful easy normal hard");

pub static REACTIONS: Vocabulary = Vocabulary::new("reaction", "pain fall block ko");

pub static BAR_COLORS: Vocabulary =
    Vocabulary::new("color", "pink blue red green yellow purple white");

/// The properties that an expression reads by name, by the type of their value.
pub static NUMBER_PROPERTIES: Vocabulary = Vocabulary::new(
    "property",
    "absorption age armor armor_toughness attack_damage fall_distance follow_range height
     knockback_resistance movement_speed permission_level pitch scale velocity_x velocity_y
     velocity_z width yaw",
);

pub static FLAG_PROPERTIES: Vocabulary = Vocabulary::new(
    "property",
    "baby blocking fall_flying flying glowing hostile in_water invulnerable no_ai no_hunger
     on_fire on_ground silent sneaking sprinting swimming",
);

pub static TEXT_PROPERTIES: Vocabulary = Vocabulary::new("property", "biome game_mode team world");
