//! The balance lab: thousands of seeded fights under a map's real modules.
//!
//! ```no_run
//! use tussle::sim::{Lab, Plan};
//!
//! let lab = Lab::open(&tussle::engine()?, "maps/boss")?;
//! for matchup in lab.run(&Plan::default(), &|_| {})?.matchups {
//!     println!("{}: {}% won", matchup.title(), matchup.win_rate.value);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod charts;
mod estimate;
mod examples;
mod fight;
mod films;
mod flags;
mod ground;
mod loadout;
mod page;
mod report;
mod roster;
mod table;
mod tally;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use tussle_engine::{Engine, Event, Facts, LoadError, MapOptions, MapSource, Problem};

pub use estimate::Estimate;
pub use flags::{Flag, FlagKind};
pub use report::{DamageShares, Matchup, ModuleCost, Report};
#[doc(hidden)]
pub use roster::check_file;

use crate::world::World;
use crate::{Difficulty, Skill};
use fight::Pairing;
use roster::Roster;
use tally::Tally;

#[doc(hidden)]
pub const MAX_FIGHTS: u32 = 10_000_000;
#[doc(hidden)]
pub const MAX_PARTY: u32 = 100;
/// In seconds.
#[doc(hidden)]
pub const MAX_TIME_LIMIT: u32 = 3600;

/// How many fights a thread takes at a time.
const BATCH: u64 = 8;

const MAX_THREADS: usize = 256;

/// Which fights to play. An empty list means the map's own, or else the usual ones.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// By name, or by kind.
    pub mobs: Vec<String>,
    /// By name: `leather`, `iron`, `diamond`, `netherite`, or one from `sim.toml`.
    pub loadouts: Vec<String>,
    /// The numbers of players, each from 1 to 100.
    pub parties: Vec<u32>,
    /// The usual ones are all but Peaceful.
    pub difficulties: Vec<Difficulty>,
    /// How well the players move, in place of each loadout's own.
    pub skill: Option<Skill>,
    /// For a loadout that says nothing of it.
    pub(crate) usual_skill: Skill,
    /// For each matchup: 100 by default, and at most ten million.
    pub fights: u32,
    /// The seconds of game time after which a fight is broken off: 300 by default, and at most 3,600.
    pub time_limit: u32,
    /// The same seed gives the same report.
    pub seed: u64,
    /// One for each core by default. The results do not depend on it.
    pub threads: Option<NonZeroUsize>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            mobs: Vec::new(),
            loadouts: Vec::new(),
            parties: Vec::new(),
            difficulties: Vec::new(),
            skill: None,
            usual_skill: Skill::Average,
            fights: 100,
            time_limit: 300,
            seed: 0,
            threads: None,
        }
    }
}

/// Why fights could not be played or drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// The map, its `sim.toml` or one of its scenarios is bad.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The plan names a mob or a loadout that there is not, or is past a limit.
    #[error("{0}")]
    Plan(String),
    /// The page could not be made.
    #[error("cannot draw a chart: {0}")]
    Chart(String),
}

/// A map, with its mobs, rules and loadouts.
pub struct Lab {
    engine: Engine,
    name: String,
    source: MapSource,
    options: MapOptions,
    roster: Roster,
    warnings: Vec<Problem>,
}

impl Lab {
    /// Opens a map, asks its modules for their mobs, and reads its `sim.toml` if it has one.
    pub fn open(engine: &Engine, folder: impl AsRef<Path>) -> Result<Self, SimError> {
        let folder = folder.as_ref();
        Self::with_source(engine, folder, MapSource::folder(folder), Arc::new(crate::facts()))
    }

    pub(crate) fn with_source(
        engine: &Engine,
        folder: &Path,
        source: MapSource,
        facts: Arc<Facts>,
    ) -> Result<Self, SimError> {
        let mut options = crate::world_options();
        options.facts = facts;
        let mut map = engine.open(source.clone(), options.clone())?;
        Ok(Self {
            engine: engine.clone(),
            name: folder.display().to_string(),
            roster: Roster::gather(folder, &mut map).map_err(LoadError::from)?,
            warnings: map.warnings().to_vec(),
            source,
            options,
        })
    }

    /// What loading the map warned of.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The default plan, with the `fights` of the map's `sim.toml`.
    pub fn plan(&self) -> Plan {
        let usual = Plan::default();
        Plan { fights: self.roster.fights.unwrap_or(usual.fights), ..usual }
    }

    /// How many fights a plan comes to.
    pub fn fights(&self, plan: &Plan) -> Result<u64, SimError> {
        Ok(self.roster.pairings(plan)?.len() as u64 * u64::from(plan.fights))
    }

    /// Plays a plan. `progress` is told of each few fights that end, from any thread.
    pub fn run(&self, plan: &Plan, progress: &(dyn Fn(u64) + Sync)) -> Result<Report, SimError> {
        self.play(&self.roster.pairings(plan)?, plan, progress)
    }

    /// Plays a plan here, and then with the same loadouts and seeds under another map. That map's
    /// mob of the same name is used where it has one.
    pub fn compare(
        &self,
        other: &Self,
        plan: &Plan,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Report, SimError> {
        let mut pairings = self.roster.pairings(plan)?;
        let mut report = self.play(&pairings, plan, progress)?;
        other.adopt(&mut pairings);
        report.against = Some(Box::new(other.play(&pairings, plan, progress)?));
        Ok(report)
    }

    /// Puts this map's mobs in place of those with the same names.
    fn adopt(&self, pairings: &mut [Pairing]) {
        for pairing in pairings {
            if let Some(own) = self.roster.mob(&pairing.mob.label) {
                pairing.mob = own.clone();
            }
        }
    }

    /// The events of each of a plan's fights, after its map's seed. A benchmark sends them to a
    /// bare map, to learn the engine's share of the time.
    #[doc(hidden)]
    pub fn events(&self, plan: &Plan) -> Result<Vec<(u64, Vec<Event>)>, SimError> {
        let (mut world, mut fights) = (self.world()?, Vec::new());
        for pairing in self.roster.pairings(plan)? {
            for number in 0..plan.fights.into() {
                world.journal().events = Some(Vec::new());
                pairing.fight(&mut world, plan, number, &mut Tally::default());
                fights.push((
                    fight::seeds(plan, number)[0],
                    world.journal().events.take().unwrap_or_default(),
                ));
            }
        }
        Ok(fights)
    }

    fn world(&self) -> Result<World, LoadError> {
        Ok(World::new(
            self.engine.open(self.source.clone(), self.options.clone())?,
            &self.options.facts,
        ))
    }

    fn play(
        &self,
        pairings: &[Pairing],
        plan: &Plan,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Report, SimError> {
        let (fights, next) = (u64::from(plan.fights), AtomicU64::new(0));
        let total = pairings.len() as u64 * fights;
        let work = || -> Result<Vec<Tally>, LoadError> {
            let (mut world, mut tallies) = (self.world()?, vec![Tally::default(); pairings.len()]);
            while let first = next.fetch_add(BATCH, Ordering::Relaxed)
                && first < total
            {
                let batch = first..total.min(first + BATCH);
                for index in batch.clone() {
                    let which = (index / fights) as usize;
                    pairings[which].fight(&mut world, plan, index % fights, &mut tallies[which]);
                }
                progress(batch.end - batch.start);
            }
            Ok(tallies)
        };
        let cores =
            plan.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        let threads = cores.min(MAX_THREADS).min(total.div_ceil(BATCH) as usize);
        let (costs, tallies) = thread::scope(|scope| {
            // A thread that cannot be started leaves its share to the others.
            let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..threads).filter_map(start).collect();
            let costs = self.costs(pairings, plan)?;
            let mut tallies = work()?;
            for helper in helpers {
                let theirs =
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                tallies.iter_mut().zip(&theirs).for_each(|(ours, theirs)| ours.absorb(theirs));
            }
            Ok::<_, LoadError>((costs, tallies))
        })?;
        Ok(Report::new(
            &self.name,
            plan,
            pairings,
            &tallies,
            &self.roster.rules_for(pairings),
            costs,
        ))
    }

    /// Plays one fight of each matchup on a map of its own. Fuel depends a little on what an
    /// instance has done before, so counting it in the threads would make it depend on their number.
    fn costs(&self, pairings: &[Pairing], plan: &Plan) -> Result<Vec<ModuleCost>, LoadError> {
        let mut world = self.world()?;
        for pairing in pairings {
            pairing.fight(&mut world, plan, fight::UNEXPLAINED, &mut Tally::default());
        }
        let modules = world.map().stats().modules;
        Ok(modules.iter().map(|stats| ModuleCost::new(stats, pairings.len())).collect())
    }
}
