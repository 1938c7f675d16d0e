//! What an author should look at.

use serde::Serialize;

use super::Matchup;
use super::tally::Tally;

/// Something about the fights that is probably not meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Flag {
    /// What it is.
    pub kind: FlagKind,
    /// The mob or the rule. Empty for faults.
    pub name: String,
    /// The same in a sentence, whose words may change.
    pub message: String,
}

/// The sorts of [`Flag`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FlagKind {
    /// One hit killed a player who had full health.
    OneShot,
    /// One hit killed the mob from full health.
    MobOneShot,
    /// No party ever killed the mob.
    Unkillable,
    /// Some fights reached the time limit.
    Stalemate,
    /// A module cancelled the mob's spawn, and summoned nothing in its place.
    NeverSpawned,
    /// A rule fired in none of the explained fights.
    NeverFired,
    /// A module faulted.
    Fault,
}

pub(super) fn find(matchups: &[Matchup], rules: &[String], all: &Tally) -> Vec<Flag> {
    let mut flags: Vec<Flag> =
        matchups.chunk_by(|one, next| one.mob == next.mob).flat_map(of_mob).collect();
    flags.extend(rules.iter().filter(|rule| !all.fired.contains(rule.as_str())).map(|rule| Flag {
        kind: FlagKind::NeverFired,
        name: rule.clone(),
        message: format!("the rule `{rule}` never fired in {} explained fights", all.explained),
    }));
    flags.extend(all.faults.first().map(|fault| Flag {
        kind: FlagKind::Fault,
        name: String::new(),
        message: format!("there were {} faults, such as: {fault}", all.fault_count),
    }));
    flags
}

fn of_mob(matchups: &[Matchup]) -> Vec<Flag> {
    let mob = &matchups[0].mob;
    let flag = |kind, message: String| Flag { kind, name: mob.clone(), message };
    if matchups.iter().all(|matchup| matchup.fights == 0) {
        return vec![flag(
            FlagKind::NeverSpawned,
            format!("`{mob}` never spawned: a module cancels it"),
        )];
    }
    let counted = |kind, what: &str, count: fn(&Matchup) -> u64| {
        let worst = matchups
            .iter()
            .rev()
            .max_by_key(|matchup| count(matchup))
            .filter(|worst| count(worst) > 0)?;
        let total: u64 = matchups.iter().map(count).sum();
        let place = format!("{} on {}", worst.side(), worst.difficulty);
        Some(flag(kind, format!("`{mob}` {what} in {total} fights, most often against {place}")))
    };
    let ending = match matchups.iter().any(|matchup| matchup.wins > 0) {
        true => counted(FlagKind::Stalemate, "outlasts the time limit", |matchup| matchup.timeouts),
        false => {
            let lowest = matchups
                .iter()
                .filter_map(|it| it.mob_health.last().copied())
                .fold(100.0, f64::min);
            let message = format!(
                "`{mob}` looks unkillable: no party won, and the best left it {lowest:.0}% of its health"
            );
            Some(flag(FlagKind::Unkillable, message))
        }
    };
    let one_shots = [
        counted(FlagKind::OneShot, "one-shots a player", |matchup| matchup.one_shots),
        counted(FlagKind::MobOneShot, "dies to one hit", |matchup| matchup.mob_one_shots),
    ];
    one_shots.into_iter().chain([ending]).flatten().collect()
}
