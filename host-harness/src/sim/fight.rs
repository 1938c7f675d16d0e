//! One random fight.

use fastrand::Rng;
use tussle_engine::{EventKind, SmolStr, Stage, Step, Value};

use super::Plan;
use super::ground::Ground;
use super::tally::{Side, Tally};
use crate::film::{Camera, Film};
use crate::world::{
    Actor, ActorId, Brawl, Ending, Fate, Happening, HitReport, Style, TICKS_PER_SECOND, World,
};
use crate::{Difficulty, Skill};

/// One fight in this many is explained, from the first, to learn which rules fire and what they do.
const EXPLAIN_EVERY: u64 = 10;

/// The number of a fight that is not explained.
pub(super) const UNEXPLAINED: u64 = 1;

/// A party against a mob, on one difficulty.
pub(super) struct Pairing {
    pub mob: Actor,
    pub players: Vec<Actor>,
    pub loadout: SmolStr,
    pub style: Style,
    pub difficulty: Difficulty,
    pub ground: Ground,
}

impl Pairing {
    /// Plays the fight with this number, which with the plan's seed decides all that is random.
    pub fn fight(&self, world: &mut World, plan: &Plan, number: u64, tally: &mut Tally) {
        self.play(world, plan, number, tally, None);
    }

    /// Plays the same fight again, for a page.
    pub fn film(&self, world: &mut World, plan: &Plan, number: u64, mut camera: Camera) -> Film {
        if self.style.skill == Skill::Still {
            camera.note("Nobody moves here, as the skill is `still`.");
        }
        self.play(world, plan, number, &mut Tally::default(), Some(&mut camera));
        camera.finish()
    }

    fn play(
        &self,
        world: &mut World,
        plan: &Plan,
        number: u64,
        tally: &mut Tally,
        mut camera: Option<&mut Camera>,
    ) {
        let [map_seed, brawl_seed] = seeds(plan, number);
        world.reset(map_seed);
        world.set_difficulty(self.difficulty);
        world.journal().explain = number.is_multiple_of(EXPLAIN_EVERY) || camera.is_some();
        let (players, mobs) = self.enter(world);
        let mut watch = Watch {
            tally,
            mobs: &mobs,
            taken: 0.0,
            one_shot: [false; 2],
            changed_by: SmolStr::default(),
        };
        watch.read_log(world, &mut camera);
        if mobs.is_empty() {
            return watch.tally.count_no_show();
        }

        let mut brawl = Brawl::new(world, &[&players[..], &mobs].concat(), self.style, brawl_seed);
        brawl.recruit_from(players[0]);
        let health =
            |world: &World| [share_of_health(world, &players), share_of_health(world, &mobs)];
        let (mut ending, mut seconds) = (None, 0);
        while ending.is_none() && seconds < plan.time_limit as usize {
            watch.tally.sample_health(seconds, health(world));
            ending = (0..TICKS_PER_SECOND).find_map(|_| {
                let ending = brawl.tick(world);
                camera.iter_mut().for_each(|camera| camera.shoot(world));
                ending
            });
            watch.read_log(world, &mut camera);
            seconds += 1;
        }
        watch.tally.settle_health(seconds, health(world));
        let [players_left, mobs_left] = health(world);
        let trouble = match ending {
            Some(Ending::PlayersWon) => [0.0, 1.0 - players_left, watch.taken],
            None => [1.0, mobs_left, watch.taken],
            Some(Ending::MobsWon) => [2.0, mobs_left, -(world.now() as f64)],
        };
        watch.tally.examples.note(number, trouble);
        watch.finish(world, ending, players.len());
    }

    /// Lets everyone in. If a module cancels the mob's spawn, the mobs are what it summons instead.
    fn enter(&self, world: &mut World) -> (Vec<ActorId>, Vec<ActorId>) {
        self.ground.build(world, self.mob.entity.position);
        world.collect_load();
        let players: Vec<ActorId> =
            self.players.iter().map(|player| world.add(player.clone())).collect();
        players.iter().for_each(|&player| world.join(player));
        world.settle();
        let mob = world.add(self.mob.clone());
        world.spawn(mob, "command".into());
        world.settle();
        let newcomers = world.ids().skip_while(|&id| id != mob).filter(|&id| world[id].is_active());
        (players, if world[mob].is_active() { vec![mob] } else { newcomers.collect() })
    }
}

/// The seeds of the map and of the blows in a fight. They are the same in every matchup, so that
/// matchups differ by what they are rather than by luck.
pub(super) fn seeds(plan: &Plan, number: u64) -> [u64; 2] {
    let scramble = |seed| Rng::with_seed(seed).u64(..);
    let mut seeds = Rng::with_seed(scramble(scramble(plan.seed) ^ number));
    [seeds.u64(..), seeds.u64(..)]
}

/// The mean of their health as a share of their maximum.
fn share_of_health(world: &World, side: &[ActorId]) -> f64 {
    let living = side.iter().map(|&id| &world[id]).filter(|actor| actor.is_active());
    living.map(|actor| actor.entity.health / actor.entity.max_health).sum::<f64>()
        / side.len() as f64
}

/// Follows one fight through the world's log.
struct Watch<'a> {
    tally: &'a mut Tally,
    mobs: &'a [ActorId],
    /// The health that the players have lost.
    taken: f64,
    /// By side: whether one hit has taken someone from full health to none.
    one_shot: [bool; 2],
    /// The rules, or else the module, that had the last word on the hit in hand.
    changed_by: SmolStr,
}

impl Watch<'_> {
    fn read_log(&mut self, world: &mut World, camera: &mut Option<&mut Camera>) {
        if let Some(camera) = camera {
            camera.shoot(world);
            camera.forget_log();
        }
        for entry in &world.log {
            match &entry.happening {
                Happening::Hit(hit) if hit.ruling.fate == Fate::Happened => self.hit(world, hit),
                Happening::Explained { event, steps, .. } => self.explained(*event, steps),
                Happening::Fault(fault) => self.tally.count_fault(fault.to_string()),
                Happening::Refused(error) => {
                    self.tally.count_fault(format!("the engine refused an event: {error}"))
                }
                _ => {}
            }
        }
        world.log.clear();
    }

    fn explained(&mut self, event: EventKind, steps: &[Step]) {
        let has_fired = |step: &&Step| matches!(&step.value, Value::Text(text) if text == "fired");
        let fired =
            steps.iter().filter(has_fired).filter_map(|step| step.step.strip_prefix("rule "));
        fired.clone().for_each(|rule| self.tally.count_firing(rule));
        if event == EventKind::Hurt {
            let last_word =
                steps.iter().rfind(|step| step.step == "verdict").map(|step| &step.module);
            let rules = fired.collect::<Vec<_>>().join(" + ");
            self.changed_by = if rules.is_empty() {
                last_word.cloned().unwrap_or_default()
            } else {
                rules.into()
            };
        }
    }

    fn hit(&mut self, world: &World, hit: &HitReport) {
        let side = if world[hit.victim].entity.player { Side::Players } else { Side::Mobs };
        let lost = hit.health.before - hit.health.after;
        if side == Side::Players {
            self.taken += lost;
        }
        if lost >= hit.health.max && (side == Side::Players || self.mobs.contains(&hit.victim)) {
            self.one_shot[side as usize] = true;
        }
        self.tally.by_type.add(side, &hit.damage_type, lost);
        if world.is_explained() {
            let is_changed = hit.ruling.amount != hit.offered || hit.ruling.stage == Stage::Final;
            let rule = match hit.label.rsplit('/').next() {
                Some(label) if !label.is_empty() => label,
                _ if is_changed && !self.changed_by.is_empty() => &self.changed_by,
                _ => "(no rule)",
            };
            self.tally.by_rule.add(side, rule, lost);
        }
    }

    fn finish(self, world: &World, ending: Option<Ending>, party: usize) {
        let seconds = world.now() as f64 / f64::from(TICKS_PER_SECOND);
        self.tally.count_fight(
            ending,
            seconds,
            self.taken / party as f64,
            self.one_shot,
            world.is_explained(),
        );
    }
}
