//! Who or what a death is credited to.

use tussle_sdk::{Death, Entity, Item, NewItem, Symbol, Text};

const TRIDENT: &str = "minecraft:trident";

/// With no shooter, one of these is reported as its own attacker.
const MISSILES: [&str; 3] = [TRIDENT, "minecraft:arrow", "minecraft:spectral_arrow"];

pub struct Blame {
    /// Whoever is responsible, else the thing that struck.
    pub killer: Option<Text>,
    /// What someone responsible used.
    pub weapon: Option<Item>,
}

impl Blame {
    pub fn of(death: &Death) -> Self {
        let is_other = |entity: &Entity| entity.id() != death.victim().id();
        let source = death.source().or(death.attacker()).filter(is_other);
        let trident = source.filter(|source| source.kind() == Symbol::new(TRIDENT));
        let trident = trident.map(|trident| as_item(trident, death.weapon()));
        let responsible = (death.attacker().filter(|&attacker| !is_missile(attacker)))
            .or_else(|| source?.related(Symbol::new("owner")).next())
            .filter(is_other);
        match responsible {
            Some(killer) => {
                Self { killer: Some(Text::name(killer)), weapon: trident.or(death.weapon()) }
            }
            None => {
                Self { killer: trident.map(Text::item).or(source.map(Text::name)), weapon: None }
            }
        }
    }
}

fn is_missile(entity: Entity) -> bool {
    MISSILES.map(Symbol::new).contains(&entity.kind())
}

/// The item of a thrown trident. A host may have reported whatever the thrower holds by now.
fn as_item(trident: Entity, reported: Option<Item>) -> Item {
    reported
        .filter(|item| item.id() == Symbol::new(TRIDENT))
        .unwrap_or_else(|| NewItem { name: trident.name(), ..NewItem::new(TRIDENT) }.make())
}
