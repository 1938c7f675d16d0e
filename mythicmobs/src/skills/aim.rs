//! Whom a line is for, and how that is written on its actions.

use super::{Args, Context};
use crate::read::is_one_of;
use crate::remark::{Carried, Reason};
use crate::write::{Entry, Number, Table, Toml, table};

const PLACE_KEYS: &str = "offset forward right toward places ground";

#[derive(Clone, Debug, Default)]
pub struct Aim {
    /// The value of `to` or `at`. None for the targets that its skill was given.
    pub whom: Option<Toml>,
    /// Keys such as `within` and `where`.
    pub narrowing: Table,
    /// Keys such as `offset` and `places`.
    pub place: Table,
    /// Whether it is places, and not entities.
    pub is_place: bool,
    pub is_many: bool,
    /// Whether a skill is run for nobody if it finds no target.
    pub is_optional: bool,
}

impl Aim {
    pub fn one(whom: &str) -> Self {
        Self { whom: Some(whom.into()), ..Self::default() }
    }

    pub fn many(whom: impl Into<Toml>, narrowing: Table) -> Self {
        Self { whom: Some(whom.into()), narrowing, is_many: true, ..Self::default() }
    }

    /// Where they stand, with these keys.
    pub fn placed(self, place: Table) -> Self {
        Self { is_many: self.is_many || place.has("places"), place, is_place: true, ..self }
    }

    pub fn is(&self, whom: &str) -> bool {
        self.whom == Some(whom.into()) && self.place.is_empty()
    }

    /// Whether it is for the mobs that are near, and for no player.
    pub fn looks_for_mobs(&self) -> bool {
        self.narrowing.has("within")
            && !["players", "all"].iter().any(|&whom| self.whom == Some(whom.into()))
    }

    /// The one entity that it is, if it is plainly that.
    pub fn single(&self) -> Option<&str> {
        match &self.whom {
            Some(Toml::Text(whom))
                if !self.is_many && self.narrowing.is_empty() && self.place.is_empty() =>
            {
                Some(whom)
            }
            _ => None,
        }
    }

    /// That of a skill which is run with it.
    pub fn context(&self, caller: Context) -> Context {
        match self.whom {
            None => caller,
            Some(_) if self.is_place => Context {
                has_group: false,
                is_placed: true,
                has_many_places: self.is_many,
                is_away: true,
                has_left_flight: caller.has_left_flight
                    || caller.is_in_flight && !self.is("origin"),
                ..caller
            },
            Some(_) => Context {
                has_group: self.is_many,
                is_placed: false,
                has_many_places: false,
                ..caller
            },
        }
    }
}

/// Adds to an offset.
pub fn shifted(place: Table, by: [Number; 3]) -> Table {
    if by.iter().all(|axis| axis.fixed() == Some(0.0)) {
        place
    } else {
        merged(place, &table! { offset = by })
    }
}

/// An action with the keys of a place. Distances that both have are added up.
fn merged(mut action: Table, place: &Table) -> Table {
    fn sum(one: &Toml, other: &Toml) -> Toml {
        let part = |it: &Toml| match it {
            Toml::Number(number) => Number::Fixed(*number),
            Toml::Text(text) => Number::Formula(text.clone()),
            _ => Number::Fixed(0.0),
        };
        match (one, other) {
            (Toml::List(one), Toml::List(other)) => {
                one.iter().zip(other).map(|(a, b)| sum(a, b)).collect()
            }
            (one, Toml::Number(more)) | (Toml::Number(more), one) => part(one).plus(*more).into(),
            _ => format!("{} + {}", part(one), part(other)).into(),
        }
    }
    for (key, value) in &place.0 {
        action.set(key, action.get(key).map_or_else(|| value.clone(), |own| sum(own, value)));
    }
    action
}

impl Args<'_, '_> {
    /// An action that runs these, once for each target.
    pub fn each(&self, actions: Vec<Table>) -> Table {
        inline(self.spot, actions)
    }

    /// Aims actions, which are written as if for one target, at the line's entities.
    pub fn on_entities(&self, actions: Vec<Table>) -> Carried<Vec<Table>> {
        if self.aim.is_place {
            let detail = format_args!(
                "`{}` acts on entities, but its targeter gives places",
                self.call.name
            );
            return Err(Reason::mistake("a mechanic for entities is aimed at a place", detail));
        }
        // These are done once unless they are told whom for.
        let is_once =
            actions.iter().any(|it| it.has("set add console_command custom remove teleport"));
        let needs_word = self.context.is_placed || is_once && self.context.has_group;
        let Some(whom) = self.aim.whom.clone().or(needs_word.then(|| "targets".into())) else {
            return Ok(actions);
        };
        let aimed = |action: Table| {
            let key = ["remove", "teleport"].into_iter().find(|&key| action.has(key));
            action.with(key.unwrap_or("to"), whom.clone()).and(self.aim.narrowing.clone())
        };
        let is_shared = actions.len() == 1 || self.aim.narrowing.is_empty();
        Ok(
            match is_shared && actions.iter().all(|action| !action.has("to") && self.suits(action))
            {
                true => actions.into_iter().map(aimed).collect(),
                false => vec![aimed(self.each(actions))],
            },
        )
    }

    /// The same for actions that happen at a place, which may be where an entity stands.
    pub fn at_places(&self, actions: Vec<Table>) -> Carried<Vec<Table>> {
        let Aim { whom, narrowing, place, is_place, .. } = &self.aim;
        // `launch` does not take it for granted whom it is aimed at.
        let inherited = |actions: Vec<Table>| {
            let aimed = |it: Table| {
                if it.has("launch") && !it.has("at") { it.with("at", "targets") } else { it }
            };
            actions.into_iter().map(aimed).collect()
        };
        let Some(whom) = whom else { return Ok(inherited(actions)) };
        let fits = |action: &Table| {
            let clashes = place.has("places") && action.has("places toward forward right")
                || place.has("forward right toward") && action.has("toward");
            !(clashes || action.has("at to")) && self.suits(action)
        };
        let aimed = |action: Table, key| {
            let (own, rest) = action.0.into_iter().partition(|it| is_one_of(&it.0, PLACE_KEYS));
            merged(
                Table(rest).with(key, whom.clone()).and(narrowing.clone()).and(Table(own)),
                place,
            )
        };
        let is_shared = actions.len() == 1 || narrowing.is_empty() && !place.has("places");
        Ok(match is_shared && actions.iter().all(fits) {
            true => actions.into_iter().map(|action| aimed(action, "at")).collect(),
            false => {
                vec![aimed(self.each(inherited(actions)), if *is_place { "at" } else { "to" })]
            }
        })
    }

    /// Runs actions with each target's place as their origin.
    pub fn with_origin_at_each(&self, actions: Vec<Table>) -> Carried<Vec<Table>> {
        let Aim { whom, narrowing, place, .. } = self.aim.clone();
        Ok(vec![
            self.each(actions)
                .with("at", whom.unwrap_or("targets".into()))
                .and(narrowing)
                .and(place),
        ])
    }

    /// Whether an action and the line's group would agree on what `from` means.
    fn suits(&self, action: &Table) -> bool {
        let (own, group) = (action.get("from"), self.aim.narrowing.get("from"));
        let picks = action.has("set_target provoke") && action.has("within");
        !picks
            && (!self.aim.narrowing.has("within")
                || own.is_none()
                || own == group.or(Some(&"origin".into())))
    }

    /// Where the plugin's origin is.
    pub fn origin(&mut self) -> &'static str {
        if self.context.has_left_flight {
            self.approximate(
                "in a skill that is run at a place, `origin` is that place and not the projectile",
            );
        }
        if self.context.is_in_flight { "origin" } else { "self" }
    }

    /// The keys for a radius around `self`, or around the plugin's origin.
    pub fn around(&mut self, radius: f64, is_of_origin: bool) -> Table {
        let is_elsewhere = self.context.is_away && !(is_of_origin && self.origin() == "origin");
        table! { within = radius }.with_some("from", is_elsewhere.then_some("self"))
    }
}

/// An action that runs these.
pub fn inline(spot: crate::read::Spot, actions: Vec<Table>) -> Table {
    match actions.len() {
        1 => table! { run = Toml::from_iter(actions) },
        _ => {
            table! { run = actions.into_iter().map(|action| Entry::new(spot, action)).collect::<Vec<_>>() }
        }
    }
}
