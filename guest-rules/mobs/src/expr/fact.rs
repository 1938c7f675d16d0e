//! What an expression can ask about the game.

use std::rc::Rc;

use super::eval::Expr;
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
    /// The attacker or, if that is `self`, the victim.
    Other,
    Source,
    /// Who gave the aura whose rule it is.
    Giver,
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

/// A place that an expression asks about.
#[derive(Clone, Debug)]
pub enum Location {
    /// That of the list in hand or, with none, where `self` is.
    Origin,
    Of(Who),
    Point(Box<[Expr; 3]>),
}

/// Something that the game knows about a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    X,
    Y,
    Z,
    Block,
    BlockBelow,
    Solid,
    Light,
    Outside,
    Ground,
    Biome,
    Time,
    Night,
    Weather,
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
    /// The same around a place.
    CountAround(Box<(Location, Class)>, f64),
    At(Location, Feature),
    /// Whether no wall is between two.
    Sees(Box<[Location; 2]>),
    /// Whether the event's item, or that in someone's slot, has this tag.
    ItemTag(Option<Box<(Who, Name)>>, Name),
    /// Those of the aura whose rule it is.
    Stacks,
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
    /// Its part of all the health that has been taken from `self`.
    DamageShare,
    MobLevel,
    Faction,
    /// Of the aura at this place in the book.
    Stacks(usize),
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
