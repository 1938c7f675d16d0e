//! Running totals of one matchup's fights. They take the same room however many fights there are,
//! and come to the same in whatever order they are added up.

use std::collections::{BTreeMap, BTreeSet};

use tussle_engine::SmolStr;

use super::estimate::{Samples, Sum, rounded};
use super::examples::Examples;
use crate::world::Ending;

/// How many different faults are kept.
const MAX_FAULTS: usize = 5;

/// Who takes damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Players,
    Mobs,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub fights: u64,
    pub losses: u64,
    pub timeouts: u64,
    /// The fights in which no mob came.
    pub no_shows: u64,
    pub explained: u64,
    /// By side: the fights in which one of them was killed from full health by one hit.
    pub one_shots: [u64; 2],
    /// Of the fights that were won.
    pub seconds_to_kill: Samples,
    pub damage_taken: Samples,
    pub by_type: Damage,
    /// In explained fights only.
    pub by_rule: Damage,
    pub fired: BTreeSet<SmolStr>,
    pub fault_count: u64,
    pub faults: BTreeSet<String>,
    pub examples: Examples,
    seconds: Vec<Second>,
}

/// The shares of health of both sides, summed over fights, at one second.
#[derive(Clone, Copy, Debug, Default)]
struct Second {
    fighting: [Sum; 2],
    /// In fights that ended in the second before. These last for all later seconds.
    ended: [Sum; 2],
}

impl Tally {
    pub fn count_fight(
        &mut self,
        ending: Option<Ending>,
        seconds: f64,
        taken: f64,
        one_shot: [bool; 2],
        explained: bool,
    ) {
        self.fights += 1;
        self.explained += u64::from(explained);
        match ending {
            Some(Ending::PlayersWon) => self.seconds_to_kill.add(seconds),
            Some(Ending::MobsWon) => self.losses += 1,
            None => self.timeouts += 1,
        }
        self.damage_taken.add(taken);
        self.one_shots.iter_mut().zip(one_shot).for_each(|(count, was)| *count += u64::from(was));
    }

    pub fn count_no_show(&mut self) {
        self.no_shows += 1;
    }

    pub fn count_firing(&mut self, rule: &str) {
        if !self.fired.contains(rule) {
            self.fired.insert(rule.into());
        }
    }

    pub fn count_fault(&mut self, message: String) {
        self.fault_count += 1;
        self.keep_fault(message);
    }

    /// Keeps the first few in alphabetical order, which does not depend on which came first.
    fn keep_fault(&mut self, message: String) {
        self.faults.insert(message);
        if self.faults.len() > MAX_FAULTS {
            self.faults.pop_last();
        }
    }

    fn second(&mut self, second: usize) -> &mut Second {
        if self.seconds.len() <= second {
            self.seconds.resize(second + 1, Second::default());
        }
        &mut self.seconds[second]
    }

    pub fn sample_health(&mut self, second: usize, shares: [f64; 2]) {
        self.second(second).fighting.iter_mut().zip(shares).for_each(|(sum, share)| sum.add(share));
    }

    /// Counts the health with which a fight ended, for this second and all after it.
    pub fn settle_health(&mut self, second: usize, shares: [f64; 2]) {
        self.second(second).ended.iter_mut().zip(shares).for_each(|(sum, share)| sum.add(share));
    }

    /// A side's mean health in per cent, second by second until the longest fight ends.
    pub fn health(&self, side: Side) -> Vec<f64> {
        let mut ended = Sum::default();
        let mean = |second: &Second| {
            ended.absorb(second.ended[side as usize]);
            rounded(
                100.0
                    * (ended.mean(self.fights) + second.fighting[side as usize].mean(self.fights)),
            )
        };
        self.seconds.iter().map(mean).collect()
    }

    pub fn absorb(&mut self, other: &Self) {
        self.fights += other.fights;
        self.losses += other.losses;
        self.timeouts += other.timeouts;
        self.no_shows += other.no_shows;
        self.explained += other.explained;
        self.fault_count += other.fault_count;
        self.one_shots.iter_mut().zip(other.one_shots).for_each(|(ours, theirs)| *ours += theirs);
        self.seconds_to_kill.absorb(&other.seconds_to_kill);
        self.damage_taken.absorb(&other.damage_taken);
        self.examples.absorb(&other.examples);
        self.by_type.absorb(&other.by_type);
        self.by_rule.absorb(&other.by_rule);
        self.fired.extend(other.fired.iter().cloned());
        other.faults.iter().for_each(|fault| self.keep_fault(fault.clone()));
        for (index, theirs) in other.seconds.iter().enumerate() {
            let ours = self.second(index);
            for side in 0..2 {
                ours.fighting[side].absorb(theirs.fighting[side]);
                ours.ended[side].absorb(theirs.ended[side]);
            }
        }
    }
}

/// Health lost by each side, under the name of what took it.
#[derive(Clone, Debug, Default)]
pub(super) struct Damage([BTreeMap<SmolStr, Sum>; 2]);

impl Damage {
    pub fn add(&mut self, side: Side, name: &str, lost: f64) {
        let sums = &mut self.0[side as usize];
        match sums.get_mut(name) {
            Some(sum) => sum.add(lost),
            None => sums.entry(name.into()).or_default().add(lost),
        }
    }

    fn absorb(&mut self, other: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            theirs
                .iter()
                .for_each(|(name, &sum)| ours.entry(name.clone()).or_default().absorb(sum));
        }
    }

    pub fn per_fight(&self, side: Side, fights: u64) -> BTreeMap<String, f64> {
        let means = self.0[side as usize]
            .iter()
            .map(|(name, sum)| (name.to_string(), rounded(sum.mean(fights))));
        means.filter(|&(_, mean)| mean > 0.0).collect()
    }
}
