//! Sorts the game's own hits into kinds.

use tussle_sdk::event::Note;
use tussle_sdk::{Hit, Symbol};

use crate::word::words;

words! {
    pub enum Kind as "kind of hit" {
        Melee = "melee",
        Projectile = "projectile",
        Explosion = "explosion",
        Other = "other",
    }
}

/// The damage types of each kind. Explosions also go by their tag, which a host may not send.
const TYPES: &[(Kind, &[&str])] = &[
    (Kind::Melee, &["player_attack", "mob_attack", "mob_attack_no_aggro"]),
    (
        Kind::Projectile,
        &[
            "arrow",
            "trident",
            "mob_projectile",
            "fireball",
            "unattributed_fireball",
            "wither_skull",
            "thrown",
            "indirect_magic",
        ],
    ),
    (Kind::Explosion, &["explosion", "player_explosion", "fireworks", "bad_respawn_point"]),
];

/// What a record calls a hit of no other kind that no mob dealt, by its damage tag.
const NATURAL: [&str; 4] = ["drowning", "fire", "freezing", "lightning"];

pub struct Kinds {
    types: Vec<(Symbol, Kind)>,
    is_explosion: Symbol,
    /// What `mob-tags` read from the criteria, for a host that knows no damage type.
    from_criteria: Note,
    words: Vec<(Symbol, Kind)>,
    natural: [(Symbol, &'static str); 4],
}

impl Kinds {
    pub fn new() -> Self {
        let symbol = |name: &str| Symbol::new(&format!("minecraft:{name}"));
        let types = TYPES.iter().flat_map(|&(kind, names)| names.iter().map(move |n| (n, kind)));
        Self {
            types: types.map(|(name, kind)| (symbol(name), kind)).collect(),
            is_explosion: symbol("is_explosion"),
            from_criteria: Note::new("mob-tags:kind"),
            words: Kind::ALL.iter().map(|&kind| (Symbol::new(kind.word()), kind)).collect(),
            natural: NATURAL.map(|name| (symbol(&format!("is_{name}")), name)),
        }
    }

    pub fn of(&self, hit: &Hit) -> Kind {
        let damage_type = hit.damage_type();
        match self.types.iter().find(|(known, _)| *known == damage_type) {
            Some((_, Kind::Melee)) => Kind::Melee,
            _ if hit.has_damage_tag(self.is_explosion) => Kind::Explosion,
            known => known
                .or_else(|| self.words.iter().find(|(word, _)| self.from_criteria.has(*word)))
                .map_or(Kind::Other, |&(_, kind)| kind),
        }
    }

    /// The `type` in the records of a hit.
    pub fn record_type(&self, hit: &Hit) -> String {
        let kind = self.of(hit);
        let natural = (kind == Kind::Other && hit.attacker().is_none())
            .then(|| self.natural.iter().rfind(|(tag, _)| hit.has_damage_tag(*tag)))
            .flatten();
        format!("vanilla_{}", natural.map_or(kind.word(), |(_, name)| name))
    }
}
