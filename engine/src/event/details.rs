//! How much of an event a host sends.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};

use serde::Serialize;

use crate::Symbol;

/// What to send with an event, besides each entity's id, kind, tags, health and position.
///
/// Sending more does no harm.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Details {
    /// What a host calls these when it has sent them. No others in the process have this number.
    pub number: u32,
    /// Whose names, properties, slots and relations to send. Those related to them get the same.
    pub of: Roles,
    /// Whether to send every property, slot and relation, and not only those that are listed.
    pub every_key: bool,
    pub properties: Vec<Symbol>,
    pub slots: Vec<Symbol>,
    pub relations: Vec<Symbol>,
    /// Whether to send entities' names.
    pub names: bool,
    /// Whether to send [`Event::item`](crate::Event::item).
    pub weapon: bool,
    pub items: ItemDetail,
    pub nearby: Listing,
}

/// Some of an event's entities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Roles {
    pub subject: bool,
    pub attacker: bool,
    pub source: bool,
    pub nearby: bool,
}

impl Roles {
    pub(crate) const ALL: Self = Self { subject: true, attacker: true, source: true, nearby: true };

    #[inline]
    pub(crate) fn with(self, more: Self) -> Self {
        Self {
            subject: self.subject | more.subject,
            attacker: self.attacker | more.attacker,
            source: self.source | more.source,
            nearby: self.nearby | more.nearby,
        }
    }
}

/// How much of each item to send.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemDetail {
    /// All but its name and its data.
    #[default]
    Plain,
    /// All but its data.
    Named,
    Whole,
}

/// Whom to list within an event's radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Listing {
    #[default]
    Nobody,
    Players,
    Everyone,
}

impl Details {
    /// The number of [`whole`](Self::whole).
    pub const WHOLE: u32 = 0;

    /// Everyone's name and these properties, and nothing else.
    #[doc(hidden)]
    pub fn naming(properties: &[&str]) -> Arc<Self> {
        Arc::new(Self {
            number: Self::new_number(),
            of: Roles::ALL,
            properties: properties.iter().copied().map(Symbol::new).collect(),
            names: true,
            nearby: Listing::Everyone,
            ..Self::default()
        })
    }

    /// Hosts keep the number in a signed integer, and use those below 0 for their own ends.
    pub(crate) fn new_number() -> u32 {
        static LAST_NUMBER: AtomicU32 = AtomicU32::new(0);
        LAST_NUMBER.fetch_add(1, Ordering::Relaxed) % i32::MAX as u32 + 1
    }

    /// All that the game knows. It will do for any event.
    pub fn whole() -> &'static Arc<Self> {
        static WHOLE: LazyLock<Arc<Details>> = LazyLock::new(|| {
            Arc::new(Details {
                number: Details::WHOLE,
                of: Roles::ALL,
                every_key: true,
                names: true,
                weapon: true,
                items: ItemDetail::Whole,
                nearby: Listing::Everyone,
                ..Details::default()
            })
        });
        &WHOLE
    }
}
