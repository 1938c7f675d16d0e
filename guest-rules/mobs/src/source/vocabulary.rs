//! The game's names that are checked at load.
//!
//! A name with no namespace must be one of these. One with a namespace is taken as it is, which is
//! how a map names what another game, a mod or a later Minecraft adds. An unknown item, sound or
//! particle only gets a warning.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use tussle_game_data as game;
use tussle_game_data::bukkit::{self, OldNames};
use tussle_sdk::namespaced;

use super::{Name, nearest, unknown};

/// A name that is more edits than this from a known one is no slip of the keys.
const MAX_SLIP: usize = 2;

/// Comparing two names well is slow, so only this many are: those with the most similar letters.
const SHORTLIST: usize = 32;

/// None of the game's names is nearly this long.
const MAX_COMPARED: usize = 100;

/// The known names of one sort of thing.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub what: &'static str,
    listed: &'static [&'static str],
    old: OldNames,
    /// What the host has besides.
    added: Vec<SmolStr>,
    set: OnceLock<FxHashSet<SmolStr>>,
}

impl Vocabulary {
    const fn new(what: &'static str, listed: &'static [&'static str]) -> Self {
        Self::renamed(what, listed, OldNames::NONE)
    }

    const fn renamed(what: &'static str, listed: &'static [&'static str], old: OldNames) -> Self {
        Self { what, listed, old, added: Vec::new(), set: OnceLock::new() }
    }

    /// The message for one of Bukkit's old names, if this is one.
    pub fn outdated(&self, word: &str) -> Option<String> {
        let today = self.today(word)?;
        Some(format!("unknown {} `{word}`; did you mean `{today}`?", self.what))
    }

    fn today(&self, word: &str) -> Option<&str> {
        (word.len() <= MAX_COMPARED).then(|| self.old.today(word, self.words()))?
    }

    /// These names and more.
    pub fn with<'a>(&self, more: impl IntoIterator<Item = &'a str>) -> Self {
        let more = more.into_iter().filter_map(|id| id.strip_prefix("minecraft:"));
        let added = more.filter(|word| !self.has(word)).map(SmolStr::new).collect();
        Self { added, ..Self::renamed(self.what, self.listed, self.old) }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().copied().chain(self.added.iter().map(SmolStr::as_str))
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.words().map(SmolStr::new).collect()).contains(word)
    }

    /// A name that must be one of these.
    pub fn exact(&self, written: &str) -> Result<Name, String> {
        let word = written.trim().to_lowercase();
        match self.has(&word) {
            true => Name::new(word),
            false => {
                Err(self.outdated(&word).unwrap_or_else(|| unknown(self.what, &word, self.words())))
            }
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

    /// The known name that an unknown one is most like.
    pub fn suggest(&self, word: &str) -> Option<Suggestion> {
        if word.len() > MAX_COMPARED {
            return None;
        }
        if let Some(name) = self.today(word) {
            let is_slip = strsim::osa_distance(word, name) <= MAX_SLIP;
            return Some(Suggestion { name: name.into(), is_slip });
        }
        let letters = count_letters(word);
        let difference = |name| -> u32 {
            letters.iter().zip(count_letters(name)).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
        };
        let mut ranked: Vec<_> = self.words().map(|name| (difference(name), name)).collect();
        if ranked.len() > SHORTLIST {
            ranked.select_nth_unstable(SHORTLIST);
        }
        let name = nearest(word, ranked.iter().take(SHORTLIST).map(|(_, name)| *name))?;
        let is_slip = strsim::osa_distance(word, name) <= MAX_SLIP;
        Some(Suggestion { name: name.into(), is_slip })
    }
}

/// How often each letter occurs. Other characters share the counts, which only blurs them.
fn count_letters(word: &str) -> [u8; 32] {
    let mut counts = [0u8; 32];
    for byte in word.bytes() {
        let count = &mut counts[usize::from(byte % 32)];
        *count = count.wrapping_add(1);
    }
    counts
}

#[derive(Clone, Debug)]
pub struct Suggestion {
    pub name: SmolStr,
    /// Whether the two differ by only a letter or two.
    pub is_slip: bool,
}

/// An id with its namespace, of which only the form is checked.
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

pub static KINDS: Vocabulary = Vocabulary::renamed("kind", game::KINDS, bukkit::KINDS);
pub static STATUSES: Vocabulary = Vocabulary::renamed("status", game::STATUSES, bukkit::STATUSES);
pub static DAMAGE_TYPES: Vocabulary =
    Vocabulary::renamed("damage type", game::DAMAGE_TYPES, bukkit::DAMAGE_TYPES);
pub static DAMAGE_TAGS: Vocabulary = Vocabulary::new("damage tag", game::DAMAGE_TAGS);
pub static ATTRIBUTES: Vocabulary =
    Vocabulary::renamed("attribute", game::ATTRIBUTES, bukkit::ATTRIBUTES);
pub static ITEMS: Vocabulary = Vocabulary::renamed("item", game::ITEMS, bukkit::MATERIALS);
pub static BLOCKS: Vocabulary = Vocabulary::renamed("block", game::BLOCKS, bukkit::MATERIALS);
pub static ENCHANTMENTS: Vocabulary =
    Vocabulary::renamed("enchantment", game::ENCHANTMENTS, bukkit::ENCHANTMENTS);
pub static SOUNDS: Vocabulary = Vocabulary::renamed("sound", game::SOUNDS, bukkit::SOUNDS);
pub static PARTICLES: Vocabulary =
    Vocabulary::renamed("particle", game::PARTICLES, bukkit::PARTICLES);
pub static BIOMES: Vocabulary = Vocabulary::renamed("biome", game::BIOMES, bukkit::BIOMES);

/// What `set_property` can set. All are flags, but for `team` and [`SETTABLE_NUMBERS`].
pub static SETTABLE: Vocabulary = Vocabulary::new(
    "property",
    &[
        "absorption",
        "age_locked",
        "air_ticks",
        "angry",
        "baby",
        "burns_in_sun",
        "charged",
        "collides",
        "fuse_ticks",
        "glowing",
        "gravity",
        "griefs",
        "immunity_ticks",
        "invisible",
        "invulnerable",
        "marker",
        "name_visible",
        "no_ai",
        "no_hunger",
        "persistent",
        "picks_up_items",
        "saddled",
        "shield_ticks",
        "silent",
        "size",
        "small",
        "team",
        "teleports",
    ],
);

pub const SETTABLE_NUMBERS: &[&str] =
    &["absorption", "air_ticks", "fuse_ticks", "immunity_ticks", "shield_ticks", "size"];

pub static WEATHERS: Vocabulary = Vocabulary::new("weather", &["clear", "rain", "thunder"]);

pub static BAR_STYLES: Vocabulary =
    Vocabulary::new("style", &["notched_6", "notched_10", "notched_12", "notched_20"]);

pub static SOUND_CATEGORIES: Vocabulary = Vocabulary::new(
    "category",
    &[
        "master", "music", "record", "weather", "block", "hostile", "neutral", "player", "ambient",
        "voice",
    ],
);

pub static SLOTS: Vocabulary = Vocabulary::renamed(
    "slot",
    &["mainhand", "offhand", "head", "chest", "legs", "feet", "body"],
    bukkit::SLOTS,
);

pub static DIFFICULTIES: Vocabulary =
    Vocabulary::new("difficulty", &["peaceful", "easy", "normal", "hard"]);

pub static REACTIONS: Vocabulary = Vocabulary::new("reaction", &["pain", "fall", "block", "ko"]);

pub static BAR_COLORS: Vocabulary =
    Vocabulary::new("color", &["pink", "blue", "red", "green", "yellow", "purple", "white"]);

/// The properties that an expression reads by name, by the type of their value.
pub static NUMBER_PROPERTIES: Vocabulary = Vocabulary::new(
    "property",
    &[
        "absorption",
        "age",
        "armor",
        "armor_toughness",
        "attack_damage",
        "fall_distance",
        "follow_range",
        "height",
        "knockback_resistance",
        "movement_speed",
        "permission_level",
        "pitch",
        "scale",
        "velocity_x",
        "velocity_y",
        "velocity_z",
        "width",
        "yaw",
    ],
);

pub static FLAG_PROPERTIES: Vocabulary = Vocabulary::new(
    "property",
    &[
        "baby",
        "blocking",
        "fall_flying",
        "flying",
        "glowing",
        "hostile",
        "in_water",
        "invulnerable",
        "no_ai",
        "no_hunger",
        "on_fire",
        "on_ground",
        "persistent",
        "silent",
        "sneaking",
        "sprinting",
        "stunned",
        "swimming",
    ],
);

pub static TEXT_PROPERTIES: Vocabulary =
    Vocabulary::new("property", &["biome", "game_mode", "team", "world"]);
