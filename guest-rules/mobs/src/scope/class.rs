//! Names that stand for a sort of entity or of damage.

use std::fmt;
use std::rc::Rc;

use super::Loader;
use crate::source::vocabulary::KINDS;
use crate::source::{Name, Node, Parsed, Shape, unknown};

/// One of the game's kinds or, where that is allowed, of the map's mobs.
pub const KIND: Shape = Shape::Shared("kind", &Shape::Suggested(|| KINDS.words().collect()));

/// The words for sorts of entity that are not kinds.
pub const CLASSES: &[&str] = &["all", "players", "mobs"];

/// A sort of entity.
#[derive(Clone, Debug)]
pub enum Class {
    All,
    Players,
    Mobs,
    Kind(Name),
    Tag(Name),
    /// One of the map's mobs, and all that extend it.
    Family(Rc<[usize]>),
    /// Those with a faction's tag, and the mobs that get it as they spawn.
    Faction(Name, Rc<[usize]>),
}

#[derive(Clone, Debug)]
pub enum DamageClass {
    Type(Name),
    Tag(Name),
}

impl fmt::Display for DamageClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type(name) => f.write_str(name.as_str()),
            Self::Tag(name) => write!(f, "#{}", name.as_str()),
        }
    }
}

/// One of the map's mobs, or a plain one.
#[derive(Clone, Debug)]
pub struct Summonable {
    pub kind: Name,
    /// Empty for a plain one.
    pub mob: String,
}

impl Loader<'_> {
    pub fn class(&self, node: Node<'_>, written: &str) -> Result<Class, String> {
        self.class_or(node, written, &[])
    }

    /// `also` names what else would have been right.
    pub fn class_or(&self, node: Node<'_>, written: &str, also: &[&str]) -> Result<Class, String> {
        if let Some(tag) = written.trim().strip_prefix('#') {
            return Name::new(tag).map(Class::Tag);
        }
        let word = written.trim().to_lowercase();
        if let Some((_, members)) = self.names.factions.get(&word) {
            return Ok(members.clone());
        }
        Ok(match (&*word, self.names.mobs.get(&word)) {
            ("all", _) => Class::All,
            ("players" | "player", _) => Class::Players,
            ("mobs", _) => Class::Mobs,
            (_, Some(mob)) => Class::Family(mob.family.clone()),
            _ => Class::Kind(self.kind(node, &word, &[also, CLASSES].concat())?),
        })
    }

    pub fn summonable(&self, node: Node<'_>) -> Parsed<Summonable> {
        let word = node.word()?;
        match self.names.mobs.get(&word).map(|mob| mob.kind.clone()) {
            Some(Some(kind)) => Ok(Summonable { kind, mob: word }),
            Some(None) => Err(node.problem(format!("`{word}` has no `kind`, so it cannot spawn"))),
            None => {
                Ok(Summonable { kind: node.locate(self.kind(node, &word, &[]))?, mob: "".into() })
            }
        }
    }

    /// A kind, where one of the map's mobs would also have been right.
    fn kind(&self, node: Node<'_>, word: &str, also: &[&str]) -> Result<Name, String> {
        if word.contains(':') || KINDS.has(word) {
            return self.id(node, &KINDS, word);
        }
        let own = self.names.mobs.keys().chain(self.names.factions.keys()).map(String::as_str);
        let known = KINDS.words().chain(own).chain(also.iter().copied());
        Err(KINDS.outdated(word).unwrap_or_else(|| unknown("mob or kind", word, known)))
    }

    pub fn damage_class(&self, node: Node<'_>, written: &str) -> Result<DamageClass, String> {
        match written.trim().strip_prefix('#') {
            Some(tag) => self.id(node, &self.names.damage_tags, tag).map(DamageClass::Tag),
            None if self.names.damage_tags.has(written) => {
                Err(format!("`{written}` is a tag of damage types: write `#{written}`"))
            }
            None => self.id(node, &self.names.damage_types, written).map(DamageClass::Type),
        }
    }
}
