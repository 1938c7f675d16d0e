//! What an expression can ask about the game.

use std::rc::Rc;

use crate::scope::{Class, DamageClass, Variable};
use crate::source::Name;

/// The part that an entity plays in the rule in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `self`: whose rule it is.
    Me,
    /// Whom the action in hand is aimed at.
    Each,
    Victim,
    Attacker,
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Target,
    Owner,
    Vehicle,
    Passenger,
}

/// An entity, such as `attacker` or `self.owner.target`.
#[derive(Clone, Debug)]
pub struct Who {
    pub role: Role,
    pub relations: Vec<Relation>,
}

impl From<Role> for Who {
    fn from(role: Role) -> Self {
        Self { role, relations: Vec::new() }
    }
}

/// Something that the game knows.
#[derive(Clone, Debug)]
pub enum Fact {
    Entity(Who),
    Of(Who, Field),
    MapVariable(Rc<Variable>),
    Amount,
    DamageType,
    DamageIs(DamageClass),
    /// The id of the weapon, or of the item gained.
    Item,
    ItemName,
    ItemCount,
    Difficulty,
    Reason,
    Name,
    Args,
    Cause,
    Depth,
    Now,
    Online,
    NoteNumber(Name),
    NoteFlag(Name),
    NoteText(Name),
    /// A number from 0 up to 1.
    Random,
    /// How many of a class are within a radius.
    Count(Class, f64),
}

impl Fact {
    /// Whether it is text that the engine has as a symbol, which can be compared without reading it.
    pub fn is_id(&self) -> bool {
        matches!(
            self,
            Self::DamageType
                | Self::Item
                | Self::Difficulty
                | Self::Reason
                | Self::Of(_, Field::Kind | Field::Equipment(_))
        )
    }
}

/// Something that the game knows about an entity.
#[derive(Clone, Debug)]
pub enum Field {
    Health,
    MaxHealth,
    HealthShare,
    X,
    Y,
    Z,
    /// From `self`.
    Distance,
    Player,
    Name,
    Kind,
    Mob,
    Phase,
    /// In the threat table of `self`.
    Threat,
    /// The health that it has taken from `self`.
    DamageDealt,
    Is(Class),
    HasTag(Name),
    Has(Name, Name),
    Number(Name),
    /// A number that is 0 when absent: the level of a status or an enchantment.
    Level(Name),
    Flag(Name),
    Text(Name),
    Equipment(Name),
    Variable(Rc<Variable>),
}
