//! Who fights: the mobs and loadouts that a map and its `sim.toml` name.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;
use tussle_engine::{Effect, Event, EventKind, Map, Problem, Symbol};

use super::fight::Pairing;
use super::ground::Ground;
use super::loadout::Loadout;
use super::{MAX_FIGHTS, MAX_PARTY, MAX_TIME_LIMIT, Plan, SimError};
use crate::Difficulty;
use crate::entity_keys::{EntityKeys, Id};
use crate::scenario::{Scenario, files_in};
use crate::toml_file::{Keys, TomlFile, unknown};
use crate::vanilla::{full_id, mobs, short_id};
use crate::world::Actor;

const USUAL_PARTIES: [u32; 2] = [1, 3];
const USUAL_DIFFICULTIES: [Difficulty; 3] =
    [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

#[derive(Default)]
pub(super) struct Roster {
    mobs: Vec<Actor>,
    /// The rules that modules say they have.
    rules: Vec<String>,
    loadouts: Vec<Loadout>,
    parties: Vec<u32>,
    difficulties: Vec<Difficulty>,
    ground: Ground,
    pub fights: Option<u32>,
}

/// The data of a module's `tussle:description`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Description {
    mobs: Vec<DescribedMob>,
    rules: Vec<String>,
    /// Where a long list goes on.
    next: Option<u64>,
}

#[derive(Deserialize)]
struct DescribedMob {
    name: Option<String>,
    kind: Id,
    #[serde(default)]
    tags: Vec<Symbol>,
}

/// Reads a map's `sim.toml`, if it has one, and says what is wrong with it.
pub fn check_file(map: &Path) -> Result<(), Problem> {
    Roster::read(map).map(drop)
}

impl Roster {
    /// The mobs are those in `sim.toml` and those that modules describe. With none, they are those
    /// that the scenarios spawn, or at last a zombie.
    pub fn gather(folder: &Path, map: &mut Map) -> Result<Self, Problem> {
        let mut roster = Self::read(folder)?;
        let mut known = BTreeSet::new();
        for description in descriptions(folder, map)? {
            roster
                .rules
                .extend(description.rules.into_iter().filter(|rule| known.insert(rule.clone())));
            for DescribedMob { name, kind, tags } in description.mobs {
                let is_listed = |mob: &Actor| mob.entity.kind == kind.0 && mob.entity.tags == tags;
                if roster.mobs.iter().any(is_listed) {
                    continue;
                }
                let mut mob = Actor::new(name.as_deref().unwrap_or_default(), mobs::mob(kind.0));
                mob.entity.tags = tags;
                roster.add(if name.is_some() { mob } else { named_by_kind(mob) });
            }
        }
        if roster.mobs.is_empty() {
            let scenarios = files_in(folder)?.into_iter().map(Scenario::read);
            for scenario in scenarios.collect::<Result<Vec<_>, _>>()? {
                scenario.mobs().for_each(|mob| roster.add(named_by_kind(mob)));
            }
        }
        if roster.mobs.is_empty() {
            roster.add(plain_mob("zombie"));
        }
        Ok(roster)
    }

    fn read(folder: &Path) -> Result<Self, Problem> {
        let (path, mut roster) = (folder.join("sim.toml"), Self::default());
        if !path.exists() {
            return Ok(roster);
        }
        let file = TomlFile::read(&path)?;
        let mut keys = file.keys()?;
        let parties: Vec<Spanned<u32>> = keys.take_or_default("parties")?;
        if let Some(bad) = parties.iter().find(|size| !(1..=MAX_PARTY).contains(size.get_ref())) {
            return Err(
                file.problem(bad.span().start, format!("parties: must be from 1 to {MAX_PARTY}"))
            );
        }
        roster.parties = parties.into_iter().map(Spanned::into_inner).collect();
        roster.difficulties = keys.take_or_default("difficulties")?;
        let fights: Option<Spanned<u32>> = keys.take("fights")?;
        if let Some(bad) = fights.as_ref().filter(|it| !(1..=MAX_FIGHTS).contains(it.get_ref())) {
            return Err(
                file.problem(bad.span().start, format!("fights: must be from 1 to {MAX_FIGHTS}"))
            );
        }
        roster.fights = fights.map(Spanned::into_inner);
        roster.ground = Ground::read(&mut keys)?;
        roster.loadouts = each_table(&mut keys, "loadouts", Loadout::read)?;
        roster.mobs = each_table(&mut keys, "mobs", |name, mut keys| {
            let kind = keys.take::<Id>("kind")?.ok_or_else(|| keys.missing("kind", "a mob"))?;
            let mut mob = Actor::new(name, mobs::mob(kind.0));
            EntityKeys::take(&mut keys)?.create(&mut mob);
            keys.finish().map(|()| mob)
        })?;
        keys.finish().map(|()| roster)
    }

    fn add(&mut self, mob: Actor) {
        if self.mob(&mob.label).is_none() {
            self.mobs.push(mob);
        }
    }

    pub fn mob(&self, name: &str) -> Option<&Actor> {
        self.mobs.iter().find(|mob| mob.label == name)
    }

    /// The rules that these could fire: all but those of the mobs that do not fight.
    pub fn rules_for(&self, pairings: &[Pairing]) -> Vec<String> {
        let mut absent: BTreeSet<&str> = self.mobs.iter().map(|mob| mob.label.as_str()).collect();
        pairings.iter().for_each(|pairing| _ = absent.remove(pairing.mob.label.as_str()));
        let is_absent =
            |rule: &str| rule.split_once('.').is_some_and(|(mob, _)| absent.contains(mob));
        self.rules.iter().filter(|rule| !is_absent(rule)).cloned().collect()
    }

    /// Every matchup in a plan.
    pub fn pairings(&self, plan: &Plan) -> Result<Vec<Pairing>, SimError> {
        let is_within = (1..=MAX_FIGHTS).contains(&plan.fights)
            && (1..=MAX_TIME_LIMIT).contains(&plan.time_limit)
            && plan.parties.iter().all(|size| (1..=MAX_PARTY).contains(size));
        if !is_within {
            return Err(SimError::Plan(
                "the fights, the time limit or a party is out of range".into(),
            ));
        }
        let mut pairings = Vec::new();
        let loadouts = self.choose_loadouts(&plan.loadouts)?;
        for mob in self.choose_mobs(&plan.mobs)? {
            for &difficulty in
                first_given([&plan.difficulties, &self.difficulties, &USUAL_DIFFICULTIES])
            {
                for &size in first_given([&plan.parties, &self.parties, &USUAL_PARTIES]) {
                    pairings.extend(loadouts.iter().map(|loadout| {
                        let style = loadout.style(plan);
                        Pairing {
                            mob: mob.clone(),
                            players: loadout.party(size, &mob, self.ground.distance(style.skill)),
                            loadout: loadout.name.clone(),
                            style,
                            difficulty,
                            ground: self.ground.clone(),
                        }
                    }));
                }
            }
        }
        Ok(pairings)
    }

    fn choose_mobs(&self, names: &[String]) -> Result<Vec<Actor>, SimError> {
        let find = |name: &String| match self.mob(name) {
            Some(mob) => Ok(mob.clone()),
            None if name.contains(':')
                || mobs::kinds().any(|kind| kind.eq_ignore_ascii_case(name)) =>
            {
                Ok(plain_mob(name))
            }
            None => {
                let known = self.mobs.iter().map(|mob| mob.label.as_str());
                Err(SimError::Plan(unknown("mob", name, known.chain(["minecraft:KIND"]))))
            }
        };
        if names.is_empty() { Ok(self.mobs.clone()) } else { names.iter().map(find).collect() }
    }

    fn choose_loadouts(&self, names: &[String]) -> Result<Vec<Loadout>, SimError> {
        let usual = Loadout::usual();
        let all = || self.loadouts.iter().chain(&usual);
        let find = |name: &String| {
            let found = all().find(|loadout| loadout.name.eq_ignore_ascii_case(name)).cloned();
            found.ok_or_else(|| {
                SimError::Plan(unknown("loadout", name, all().map(|loadout| &loadout.name)))
            })
        };
        if names.is_empty() {
            Ok(first_given([&self.loadouts, &usual]).to_vec())
        } else {
            names.iter().map(find).collect()
        }
    }
}

fn first_given<T, const N: usize>(lists: [&[T]; N]) -> &[T] {
    lists.into_iter().find(|list| !list.is_empty()).unwrap_or_default()
}

/// Reads each `[key.NAME]`, in the file's order.
fn each_table<T>(
    keys: &mut Keys,
    key: &str,
    read: impl Fn(&str, Keys) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    let Some(mut tables) = keys.take_table(key)? else { return Ok(Vec::new()) };
    let mut all = Vec::new();
    for (name, _) in tables.names() {
        all.extend(tables.take_table(&name)?.map(|table| read(&name, table)).transpose()?);
    }
    Ok(all)
}

/// Ends the asking, for a module that always says there is more.
const MOST_ANSWERS: usize = 10_000;

fn descriptions(folder: &Path, map: &mut Map) -> Result<Vec<Description>, Problem> {
    let mut question = Event::new(EventKind::Custom);
    question.name = "tussle:describe".into();
    let complain =
        |why: String| Problem::new(folder, format!("cannot ask for the map's mobs: {why}"));
    let (mut all, mut places) = (Vec::new(), BTreeSet::from([0]));
    while let Some(from) = places.pop_first().filter(|_| all.len() < MOST_ANSWERS) {
        question.data = (from > 0).then(|| serde_json::json!({ "from": from })).into();
        let outcome = map.handle(&question).map_err(|error| complain(error.to_string()))?;
        for effect in outcome.effects {
            if let Effect::Custom { name, data, .. } = effect
                && name == "tussle:description"
            {
                let answer: Description =
                    serde_json::from_value(data).map_err(|error| complain(error.to_string()))?;
                places.extend(answer.next.filter(|&next| next > from));
                all.push(answer);
            }
        }
    }
    Ok(all)
}

fn plain_mob(kind: &str) -> Actor {
    named_by_kind(Actor::new(kind, mobs::mob(full_id(kind))))
}

/// Scenarios use one label for many mobs and many for one, so only kind and tags tell them apart.
fn named_by_kind(mut mob: Actor) -> Actor {
    let tags: String = mob.entity.tags.iter().map(|tag| format!("+{tag}")).collect();
    mob.label = format!("{}{tags}", short_id(&mob.entity.kind)).into();
    mob
}
