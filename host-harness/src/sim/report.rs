//! What the fights came to.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tussle_engine::ModuleStats;

use super::estimate::rounded;
use super::fight::Pairing;
use super::tally::{Damage, Side, Tally};
use super::{Estimate, Flag, Plan, flags};
use crate::paint::counted;
use crate::{Difficulty, Skill};

/// The results of a [`Plan`]. It serialises to the JSON of `tussle sim --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The map's folder, as it was given.
    pub map: String,
    /// The plan's seed.
    pub seed: u64,
    /// In all matchups together.
    pub fights: u64,
    /// How many of them were explained, to learn which rules fire.
    pub explained_fights: u64,
    /// In seconds.
    pub time_limit: u32,
    /// By mob, then difficulty, then size of party, then loadout.
    pub matchups: Vec<Matchup>,
    /// What an author should look at.
    pub flags: Vec<Flag>,
    /// A few of the faults that there were.
    pub faults: Vec<String>,
    /// From all the fights.
    pub damage_by_type: DamageShares,
    /// From the explained fights.
    pub damage_by_rule: DamageShares,
    /// In the map's order.
    pub modules: Vec<ModuleCost>,
    /// The same matchups, in the same order, under the other map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Box<Report>>,
}

/// The results of one party against one mob, on one difficulty.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Matchup {
    /// The mob's name, or its kind if it has none.
    pub mob: String,
    /// What it was played on.
    pub difficulty: Difficulty,
    /// The name of what each player had.
    pub loadout: String,
    /// How well they moved.
    pub skill: Skill,
    /// How many players there were.
    pub party: usize,
    /// How many were played. None are if the mob never spawns.
    pub fights: u64,
    /// The fights in which the mob was dead or gone before all the players were.
    pub wins: u64,
    /// The fights in which every player died.
    pub losses: u64,
    /// The fights that reached the time limit.
    pub timeouts: u64,
    /// In per cent.
    pub win_rate: Estimate,
    /// The mean seconds of the fights that were won, if any were.
    pub time_to_kill: Option<Estimate>,
    /// The mean health that each player lost.
    pub damage_taken: Estimate,
    /// The fights in which one hit killed a player who had full health.
    pub one_shots: u64,
    /// The same for the mob.
    pub mob_one_shots: u64,
    /// The players' mean health in per cent, second by second. A fight that has ended stays as it was.
    pub player_health: Vec<f64>,
    /// The same for the mob.
    pub mob_health: Vec<f64>,
    /// The numbers of a typical fight and of the worst.
    #[serde(skip)]
    pub(super) examples: Option<[u64; 2]>,
}

/// The mean health lost in a fight, by what took it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DamageShares {
    /// What the players lost, together.
    pub to_players: BTreeMap<String, f64>,
    /// What the mob and those that it summoned lost.
    pub to_mobs: BTreeMap<String, f64>,
}

/// What a module costs in a fight, as the mean of one fight of each matchup.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ModuleCost {
    /// Its id in the map.
    pub module: String,
    /// How often it is called.
    pub calls: f64,
    /// The fuel that those calls use.
    pub fuel: f64,
}

impl Report {
    pub(super) fn new(
        map: &str,
        plan: &Plan,
        pairings: &[Pairing],
        tallies: &[Tally],
        rules: &[String],
        modules: Vec<ModuleCost>,
    ) -> Self {
        let mut all = Tally::default();
        tallies.iter().for_each(|tally| all.absorb(tally));
        let matchups: Vec<_> = pairings
            .iter()
            .zip(tallies)
            .map(|(pairing, tally)| Matchup::new(pairing, tally))
            .collect();
        Self {
            map: map.to_owned(),
            seed: plan.seed,
            fights: all.fights,
            explained_fights: all.explained,
            time_limit: plan.time_limit,
            flags: flags::find(&matchups, rules, &all),
            matchups,
            damage_by_type: DamageShares::new(&all.by_type, all.fights),
            damage_by_rule: DamageShares::new(&all.by_rule, all.explained),
            faults: all.faults.into_iter().collect(),
            modules,
            against: None,
        }
    }

    /// Its matchups, one mob at a time.
    pub(super) fn by_mob(&self) -> impl Iterator<Item = &[Matchup]> {
        self.matchups.chunk_by(|one, next| one.mob == next.mob)
    }

    /// What was played, in a line.
    pub(super) fn scope(&self) -> String {
        let skills = BTreeSet::from_iter(self.matchups.iter().map(|it| it.skill.name()));
        format!(
            "{} in {}, skill {}, seed {}, with 95% intervals",
            counted(self.fights, "fight"),
            counted(self.matchups.len(), "matchup"),
            Vec::from_iter(skills).join(" or "),
            self.seed
        )
    }
}

impl Matchup {
    fn new(pairing: &Pairing, tally: &Tally) -> Self {
        let wins = tally.seconds_to_kill.count();
        Self {
            mob: pairing.mob.label.to_string(),
            difficulty: pairing.difficulty,
            loadout: pairing.loadout.to_string(),
            skill: pairing.style.skill,
            party: pairing.players.len(),
            fights: tally.fights,
            wins,
            losses: tally.losses,
            timeouts: tally.timeouts,
            win_rate: Estimate::percentage(wins, tally.fights),
            time_to_kill: (wins > 0).then(|| tally.seconds_to_kill.mean()),
            damage_taken: tally.damage_taken.mean(),
            one_shots: tally.one_shots[Side::Players as usize],
            mob_one_shots: tally.one_shots[Side::Mobs as usize],
            player_health: tally.health(Side::Players),
            examples: tally.examples.numbers(),
            mob_health: tally.health(Side::Mobs),
        }
    }

    /// The party, as in `3 × iron`.
    pub(super) fn side(&self) -> String {
        format!("{} × {}", self.party, self.loadout)
    }

    /// As in `3 × iron against king on hard`.
    pub fn title(&self) -> String {
        format!("{} against {} on {}", self.side(), self.mob, self.difficulty)
    }

    /// Its three figures in a line.
    pub(crate) fn summary(&self) -> String {
        let [wins, time, taken] = self.figures();
        format!("wins {wins}, seconds to kill {time}, damage taken {taken}")
    }

    /// The win rate, the time to kill and the damage taken, each with its interval.
    pub(super) fn figures(&self) -> [String; 3] {
        let time = self.time_to_kill.map_or("-".to_owned(), |time| time.as_mean_of(self.wins));
        [self.win_rate.as_percentage(), time, self.damage_taken.as_mean_of(self.fights)]
    }

    /// Each of those figures from here to another map, and whether chance fails to explain the change.
    pub(super) fn changes(&self, other: &Self) -> [(String, bool); 3] {
        let change = |ours: Option<Estimate>, theirs: Option<Estimate>, show: fn(f64) -> String| {
            let [from, to] =
                [ours, theirs].map(|it| it.map_or("-".to_owned(), |it| show(it.value)));
            (
                format!("{from} → {to}"),
                ours.zip(theirs).is_some_and(|(ours, theirs)| ours.differs_from(&theirs)),
            )
        };
        let mean = |ours, theirs, samples: u64| {
            let (change, is_apart) = change(ours, theirs, |mean| format!("{mean:.1}"));
            (change, is_apart && samples > 1)
        };
        [
            change(Some(self.win_rate), Some(other.win_rate), |rate| format!("{rate:.0}%")),
            mean(self.time_to_kill, other.time_to_kill, self.wins.min(other.wins)),
            mean(Some(self.damage_taken), Some(other.damage_taken), self.fights.min(other.fights)),
        ]
    }
}

impl DamageShares {
    fn new(damage: &Damage, fights: u64) -> Self {
        Self {
            to_players: damage.per_fight(Side::Players, fights),
            to_mobs: damage.per_fight(Side::Mobs, fights),
        }
    }
}

impl ModuleCost {
    pub(super) fn new(stats: &ModuleStats, fights: usize) -> Self {
        let per_fight = |total: u64| rounded(total as f64 / fights as f64);
        Self {
            module: stats.module.to_string(),
            calls: per_fight(stats.events.iter().map(|event| event.calls).sum()),
            fuel: per_fight(stats.events.iter().map(|event| event.fuel).sum()),
        }
    }
}
