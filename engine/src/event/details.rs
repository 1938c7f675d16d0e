//! How much of an event a host sends.

use std::sync::{Arc, LazyLock};

use serde::Serialize;

use crate::Symbol;

/// What to send with an event, besides each entity's id, kind, tags, health and position.
///
/// It holds for every entity in the event: its parties, those nearby and those related to either.
/// Sending more does no harm.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Details {
    /// What a host calls these when it has sent them. No others in the process have this number.
    pub number: u32,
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

    /// All that the game knows. It will do for any event.
    pub fn whole() -> &'static Arc<Self> {
        static WHOLE: LazyLock<Arc<Details>> = LazyLock::new(|| {
            Arc::new(Details {
                number: Details::WHOLE,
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
