//! Gives the names in an expression their meaning.

use super::check::{Checked, Checker, function_names};
use super::eval::Expr;
use super::locate::{FEATURES, OF_A_PLACE, OF_THE_WORLD};
use super::syntax::{Form, Syntax};
use super::{Fact, Feature, Field, Location, Relation, Role, Type, Who};
use crate::scope::{Part, SEARCH_RADIUS, item_tag};
use crate::source::vocabulary::{
    BIOMES, BLOCKS, DIFFICULTIES, ENCHANTMENTS, FLAG_PROPERTIES, ITEMS, KINDS, NUMBER_PROPERTIES,
    SLOTS, STATUSES, TEXT_PROPERTIES, WEATHERS,
};
use crate::source::{Name, unknown};

const ROLES: &[(&str, Role, Part)] = &[
    ("self", Role::Me, Part::Me),
    ("each", Role::Each, Part::Each),
    ("victim", Role::Victim, Part::Victim),
    ("attacker", Role::Attacker, Part::Attacker),
    ("other", Role::Other, Part::Attacker),
    ("source", Role::Source, Part::Source),
    ("giver", Role::Giver, Part::Aura),
];

const RELATIONS: &[(&str, Relation)] = &[
    ("target", Relation::Target),
    ("owner", Relation::Owner),
    ("vehicle", Relation::Vehicle),
    ("passenger", Relation::Passenger),
];

const WORDS: &[(&str, Fact, Type, Option<Part>)] = &[
    ("amount", Fact::Amount, Type::Number, Some(Part::Amount)),
    ("damage_type", Fact::DamageType, Type::Text, Some(Part::Hit)),
    ("weapon", Fact::Item, Type::Text, Some(Part::Hit)),
    ("item", Fact::Item, Type::Text, Some(Part::Item)),
    ("reason", Fact::Reason, Type::Text, Some(Part::Reason)),
    ("name", Fact::Name, Type::Text, Some(Part::Name)),
    ("args", Fact::Args, Type::Text, Some(Part::Args)),
    ("stacks", Fact::Stacks, Type::Number, Some(Part::Aura)),
    ("difficulty", Fact::Difficulty, Type::Text, None),
    ("cause", Fact::Cause, Type::Text, None),
    ("depth", Fact::Depth, Type::Number, None),
    ("now", Fact::Now, Type::Number, None),
    ("online", Fact::Online, Type::Number, None),
];

const FIELDS: &[(&str, Field, Type)] = &[
    ("health", Field::Health, Type::Number),
    ("max_health", Field::MaxHealth, Type::Number),
    ("health_share", Field::HealthShare, Type::Number),
    ("x", Field::X, Type::Number),
    ("y", Field::Y, Type::Number),
    ("z", Field::Z, Type::Number),
    ("distance", Field::Distance, Type::Number),
    ("threat", Field::Threat, Type::Number),
    ("damage_dealt", Field::DamageDealt, Type::Number),
    ("damage_share", Field::DamageShare, Type::Number),
    ("level", Field::MobLevel, Type::Number),
    ("faction", Field::Faction, Type::Text),
    ("player", Field::Player, Type::Flag),
    ("name", Field::Name, Type::Text),
    ("kind", Field::Kind, Type::Text),
    ("mob", Field::Mob, Type::Text),
    ("phase", Field::Phase, Type::Text),
];

/// What can be asked of the event and of an entity, with what each takes.
const QUESTIONS: &[(&str, &str)] = &[
    ("damage_is", "'#is_fire'"),
    ("count", "'players', 10"),
    ("noted", "'critical'"),
    ("note_number", "'name'"),
    ("note_text", "'name'"),
];

pub(super) const METHODS: &[(&str, &str)] = &[
    ("is", "'zombie'"),
    ("has_tag", "'tag'"),
    ("has_permission", "'permission'"),
    ("has", "'property', 'member'"),
    ("status", "'poison'"),
    ("enchantment", "'protection'"),
    ("number", "'property'"),
    ("text", "'property'"),
    ("aura", "'name'"),
    ("distance_to", "x, y, z"),
    ("can_see", "target"),
    ("count", "'players', 10"),
];

/// The fields whose names a map may use for its own variables, which then hide them.
const UNRESERVED: [&str; 6] =
    ["damage_dealt", "damage_share", "faction", "level", "persistent", "stunned"];

fn field_names() -> impl Iterator<Item = &'static str> {
    let properties = [&NUMBER_PROPERTIES, &FLAG_PROPERTIES, &TEXT_PROPERTIES, &SLOTS];
    let own = FIELDS.iter().map(|field| field.0).chain(RELATIONS.iter().map(|entry| entry.0));
    own.chain(properties.into_iter().flat_map(|vocabulary| vocabulary.words()))
}

/// Whether every entity has this, so that a variable cannot have the name.
pub fn is_field(name: &str) -> bool {
    field_names().any(|field| field == name) && !UNRESERVED.contains(&name)
}

pub(super) fn fact(fact: Fact, written: &str) -> Expr {
    Expr::Fact(fact.into(), written.into())
}

fn relation(name: &str) -> Option<Relation> {
    RELATIONS.iter().find(|relation| relation.0 == name).map(|relation| relation.1)
}

fn quoted<'s>(syntax: &'s Syntax<'_>) -> Option<&'s str> {
    match &syntax.form {
        Form::Text(text) => Some(text),
        _ => None,
    }
}

pub(super) fn misuse(name: &str, usages: &[(&'static str, &str)], also: &[&'static str]) -> String {
    match usages.iter().find(|usage| usage.0 == name) {
        Some((_, usage)) => format!("write it like `{name}({usage})`"),
        None => unknown("function", name, usages.iter().map(|usage| usage.0).chain(also.to_vec())),
    }
}

impl Checker<'_> {
    /// A name on its own.
    pub fn word(&mut self, written: &str, name: &str) -> Checked {
        if let Some(&(_, role, part)) = ROLES.iter().find(|role| role.0 == name) {
            // A list may be for events with another party and without.
            if !(role == Role::Other && self.scope.has_target) {
                self.scope.need(part, name)?;
            }
            self.scope.reads_each.update(|has| has || role == Role::Each);
            if role == Role::Giver {
                self.scope.look_if_it_can(SEARCH_RADIUS);
            }
            return Ok((fact(Fact::Entity(role.into()), written), Type::Entity));
        }
        if let Some(relation) = relation(name) {
            self.scope.need(Part::Me, name)?;
            self.scope.needs_event();
            let who = Who { role: Role::Me, relations: vec![relation] };
            return Ok((fact(Fact::Entity(who), written), Type::Entity));
        }
        if let Some((_, word, found, part)) = WORDS.iter().find(|word| word.0 == name) {
            part.map_or(Ok(()), |part| self.scope.need(part, name))?;
            if matches!(word, Fact::Stacks) {
                self.scope.needs_event();
            }
            return Ok((fact(word.clone(), written), *found));
        }
        if OF_THE_WORLD.contains(&name) {
            return self.feature(written, Location::Origin, name);
        }
        if name == "origin" {
            return Err("`origin` is a place: ask something of it, as in `origin.block`".into());
        }
        if is_field(name) || self.scope.names().variables.contains_key(name) {
            return Err(format!("say whose `{name}` it is, as in `self.{name}`"));
        }
        let roles = ROLES.iter().map(|role| role.0).chain(RELATIONS.iter().map(|entry| entry.0));
        let known = roles
            .chain(WORDS.iter().map(|word| word.0))
            .chain(OF_THE_WORLD)
            .chain(["map", "origin", "true", "false"]);
        Err(unknown("name", name, known))
    }

    /// A call of a function that asks about the event.
    pub fn question(&mut self, written: &str, name: &str, arguments: &[Syntax<'_>]) -> Checked {
        let first = arguments.first().and_then(quoted);
        let (asked, found) = match (name, first, arguments) {
            ("damage_is", Some(class), [_]) => {
                self.scope.need(Part::Hit, name)?;
                (Fact::DamageIs(self.scope.loader.damage_class(self.node, class)?), Type::Flag)
            }
            ("count", Some(class), [_, Syntax { form: Form::Number(radius), .. }]) => {
                let class = self.scope.loader.class(self.node, class)?;
                (Fact::Count(class, self.scope.look_around(self.node, *radius)?), Type::Number)
            }
            ("noted", Some(note), [_]) => (Fact::NoteFlag(Name::new(note)?), Type::Flag),
            ("note_number", Some(note), [_]) => (Fact::NoteNumber(Name::new(note)?), Type::Number),
            ("note_text", Some(note), [_]) => (Fact::NoteText(Name::new(note)?), Type::Text),
            ("place", ..) => return Err("write it like `place(x, y, z).block`".into()),
            _ => return Err(misuse(name, QUESTIONS, &function_names().collect::<Vec<_>>())),
        };
        Ok((fact(asked, written), found))
    }

    /// `of.name` or `of.name(..)`.
    pub fn member(
        &mut self,
        written: &str,
        of: &Syntax<'_>,
        name: &str,
        arguments: Option<&[Syntax<'_>]>,
    ) -> Checked {
        if of.text.eq_ignore_ascii_case("map") && arguments.is_none() {
            let variable = self.scope.names().variable(name)?;
            let found = variable.initial.type_of();
            self.scope.needs_event();
            return Ok((fact(Fact::MapVariable(variable), written), found));
        }
        if let Some(place) = self.bare_place(of)? {
            return self.of_place(written, of.text, place, name, arguments);
        }
        let owner = match self.check(of)?.0 {
            Expr::Fact(owner, _) => Some(*owner),
            _ => None,
        };
        let (asked, found) = match (owner, name, arguments) {
            (Some(Fact::Item), "name", None) => (Fact::ItemName, Type::Text),
            (Some(Fact::Item), "count", None) => (Fact::ItemCount, Type::Number),
            (Some(Fact::Item), ..) => return Err(unknown("field", name, ["name", "count"])),
            (Some(Fact::Entity(who)), ..) if self.is_about_its_place(name, arguments) => {
                return self.of_place(written, of.text, Location::Of(who), name, arguments);
            }
            (Some(Fact::Entity(mut who)), _, None) if relation(name).is_some() => {
                self.scope.needs_event();
                who.relations.extend(relation(name));
                (Fact::Entity(who), Type::Entity)
            }
            (Some(Fact::Entity(who)), ..) => {
                let (field, found) = match arguments {
                    Some(arguments) => self.method(name, arguments)?,
                    None => self.field(name)?,
                };
                let is_of_fight =
                    matches!(field, Field::Threat | Field::DamageDealt | Field::DamageShare);
                if is_of_fight {
                    self.scope.reads_threat();
                }
                let lasts = is_of_fight || matches!(field, Field::Name | Field::Player);
                if !(lasts && who.role == Role::Each) {
                    self.scope.needs_event();
                }
                (Fact::Of(who, field), found)
            }
            _ => return Err(format!("`{}` is not an entity, so it has no `{name}`", of.text)),
        };
        Ok((fact(asked, written), found))
    }

    fn is_about_its_place(&self, name: &str, arguments: Option<&[Syntax<'_>]>) -> bool {
        let is_its_own = is_field(name) || self.scope.names().variables.contains_key(name);
        match arguments {
            Some(_) => OF_A_PLACE.contains(&name),
            None => !is_its_own && FEATURES.iter().any(|feature| feature.0 == name),
        }
    }

    fn field(&self, name: &str) -> Result<(Field, Type), String> {
        let variables = &self.scope.names().variables;
        Ok(if let Some(variable) = variables.get(name) {
            (Field::Variable(variable.clone()), variable.initial.type_of())
        } else if let Some((_, field, found)) = FIELDS.iter().find(|field| field.0 == name) {
            if matches!(
                field,
                Field::Distance | Field::Threat | Field::DamageDealt | Field::DamageShare
            ) {
                self.scope.need(Part::Me, name)?;
            }
            (field.clone(), *found)
        } else if NUMBER_PROPERTIES.has(name) {
            (Field::Number(Name::new(name)?), Type::Number)
        } else if FLAG_PROPERTIES.has(name) {
            (Field::Flag(Name::new(name)?), Type::Flag)
        } else if TEXT_PROPERTIES.has(name) {
            (Field::Text(Name::new(name)?), Type::Text)
        } else if SLOTS.has(name) {
            (Field::Equipment(Name::new(name)?), Type::Text)
        } else {
            let mut known: Vec<&str> = field_names().collect();
            known.extend(FEATURES.iter().map(|feature| feature.0));
            known.extend(variables.keys().map(String::as_str));
            return Err(unknown("field or variable", name, known));
        })
    }

    fn method(&self, name: &str, arguments: &[Syntax<'_>]) -> Result<(Field, Type), String> {
        let texts: Option<Vec<&str>> = arguments.iter().map(quoted).collect();
        let level = |id: Name| Name::new(format!("{name}/{}", id.as_str())).map(Field::Level);
        Ok(match (name, &texts.unwrap_or_default()[..]) {
            ("is", &[class]) => (Field::Is(self.scope.loader.class(self.node, class)?), Type::Flag),
            ("has_tag", &[tag]) => (Field::HasTag(Name::new(tag)?), Type::Flag),
            ("has_permission", &[permission]) => {
                (Field::Has(Name::new("permissions")?, Name::new(permission)?), Type::Flag)
            }
            ("has", &[key, member]) => {
                (Field::Has(Name::new(key)?, Name::new(member)?), Type::Flag)
            }
            ("status", &[status]) => (level(STATUSES.id(status)?)?, Type::Number),
            ("enchantment", &[id]) => {
                (level(self.scope.loader.doubted_id(self.node, &ENCHANTMENTS, id)?)?, Type::Number)
            }
            ("aura", &[aura]) => (Field::Stacks(self.scope.names().aura(aura)?), Type::Number),
            ("number", &[key]) => (Field::Number(Name::new(key)?), Type::Number),
            ("text", &[key]) => (Field::Text(Name::new(key)?), Type::Text),
            _ => return Err(misuse(name, METHODS, &[])),
        })
    }

    /// Whether a fact is an item that is the map's item of this name, if there is one.
    pub fn is_named_item(&self, one: &Expr, other: &Syntax<'_>) -> Option<Expr> {
        let name = quoted(other)?.trim().to_lowercase();
        let (Expr::Fact(item, written), true) = (one, self.scope.names().items.contains(&name))
        else {
            return None;
        };
        let slot = match &**item {
            Fact::Item => None,
            Fact::Of(who, Field::Equipment(slot)) => Some((who.clone(), slot.clone()).into()),
            _ => return None,
        };
        let asked = Fact::ItemTag(slot, Name::new(item_tag(&name)).ok()?);
        Some(fact(asked, &format!("{written} is {name}")))
    }

    /// Checks text that a fact is compared with, and spells it as the fact will.
    pub fn possible_value(&self, fact: &Fact, text: &str) -> Result<String, String> {
        let (loader, names) = (self.scope.loader, self.scope.names());
        let name = match fact {
            Fact::Of(_, Field::Kind) => loader.id(self.node, &KINDS, text)?,
            Fact::DamageType => loader.id(self.node, &names.damage_types, text)?,
            Fact::Item | Fact::Of(_, Field::Equipment(_)) => {
                loader.doubted_id(self.node, &ITEMS, text)?
            }
            Fact::Difficulty => DIFFICULTIES.bare(text)?,
            Fact::Of(_, Field::Text(key)) if key.as_str() == "biome" => {
                loader.doubted_id(self.node, &BIOMES, text)?
            }
            Fact::At(_, Feature::Biome) => loader.doubted_id(self.node, &BIOMES, text)?,
            Fact::At(_, Feature::Block | Feature::BlockBelow) => {
                loader.doubted_id(self.node, &BLOCKS, text)?
            }
            Fact::At(_, Feature::Weather) => WEATHERS.exact(text)?,
            Fact::Of(_, Field::Faction) => {
                return names.faction(text).map(|_| text.trim().to_lowercase());
            }
            Fact::Of(_, Field::Mob) => return names.mob(text).map(|_| text.to_lowercase()),
            Fact::Of(_, Field::Phase) => return names.phase(text),
            Fact::Cause => return names.rule(text),
            _ => return Ok(text.into()),
        };
        Ok(name.as_str().into())
    }
}

impl Expr {
    pub fn fact(&self) -> Option<&Fact> {
        match self {
            Self::Fact(fact, _) => Some(fact),
            _ => None,
        }
    }

    pub fn entity(&self) -> Option<&Who> {
        match self.fact() {
            Some(Fact::Entity(who)) => Some(who),
            _ => None,
        }
    }
}
