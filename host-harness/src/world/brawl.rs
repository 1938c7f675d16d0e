//! Players and mobs trading blows, with nobody moving and everyone in reach.

use fastrand::Rng;

use super::mind::Attack;
use super::{ActorId, Fate, Hit, TICKS_PER_SECOND, World};
use crate::vanilla::names::NAMES;
use crate::vanilla::{gear, mobs};

/// The ticks between a mob's blows.
const MOB_WAIT: f64 = 20.0;

/// The ticks between its shots.
const SHOT_WAIT: f64 = 40.0;

/// What stands in for a player's movement and aim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skill {
    /// Swings a second. None for the weapon's own rate.
    pub attack_rate: Option<f64>,
    /// The share of swings that land.
    pub accuracy: f64,
    /// The share of those that are critical hits.
    pub critical: f64,
    /// The share of mobs' blows that are avoided.
    pub dodge: f64,
    /// The ticks that it takes to regain one health by being well fed. None for never.
    pub recovery: Option<u64>,
}

impl Skill {
    /// Every blow lands, and nothing is left to chance.
    pub const PLAIN: Self =
        Self { attack_rate: None, accuracy: 1.0, critical: 0.0, dodge: 0.0, recovery: None };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    PlayersWon,
    MobsWon,
}

struct Fighter {
    id: ActorId,
    /// The tick of its next swing, with the fraction that keeps its rate exact.
    ready: f64,
    /// For a player: which of the mobs to try first.
    focus: usize,
}

/// A fight that goes on tick by tick. Mobs that are summoned meanwhile join it. With no players, it
/// lasts while any mob has a target.
pub(crate) struct Brawl {
    players: Vec<Fighter>,
    mobs: Vec<Fighter>,
    /// How many of the mobs, from the first, must be gone for the players to win.
    goals: usize,
    /// How many of the world's actors have been looked at as recruits.
    known: usize,
    /// The first tick at which anyone is ready.
    next_swing: f64,
    skill: Skill,
    random: Rng,
}

impl Brawl {
    pub fn new(world: &World, fighters: &[ActorId], skill: Skill, seed: u64) -> Self {
        let ready = world.now() as f64 + 1.0;
        let fighters = fighters.iter().map(|&id| Fighter { id, ready, focus: 0 });
        let (players, mobs): (Vec<_>, Vec<_>) = fighters.partition(|it| world[it.id].entity.player);
        Self {
            goals: mobs.len(),
            players,
            mobs,
            known: world.ids().len(),
            next_swing: ready,
            skill,
            random: Rng::with_seed(seed),
        }
    }

    /// The mobs that the players must kill.
    pub fn goals(&self) -> impl Iterator<Item = ActorId> {
        self.mobs[..self.goals].iter().map(|mob| mob.id)
    }

    /// Lets mobs that were there before it began take part, without their having to be killed.
    pub fn recruit_from(&mut self, first: ActorId) {
        self.known = first.0;
    }

    /// Plays one tick. Players swing before mobs.
    pub fn tick(&mut self, world: &mut World) -> Option<Ending> {
        world.tick();
        if self.known < world.ids().len() {
            self.recruit(world);
        }
        let now = world.now() as f64;
        if self.next_swing <= now {
            (0..self.players.len()).for_each(|index| self.player_turn(index, world, now));
            (0..self.mobs.len()).for_each(|index| self.mob_turn(index, world, now));
            let standing =
                self.players.iter().chain(&self.mobs).filter(|it| world[it.id].is_active());
            self.next_swing = standing.map(|it| it.ready).fold(f64::INFINITY, f64::min);
        }
        if self.skill.recovery.is_some_and(|wait| world.now().is_multiple_of(wait)) {
            self.recover(world);
        }
        if self.players.is_empty() {
            self.is_at_peace(world).then_some(Ending::MobsWon)
        } else if !self.goals().any(|id| world[id].is_active()) {
            Some(Ending::PlayersWon)
        } else {
            self.players.iter().all(|it| !world[it.id].is_active()).then_some(Ending::MobsWon)
        }
    }

    fn recruit(&mut self, world: &World) {
        let ready = world.now() as f64 + MOB_WAIT;
        for id in world.ids().skip(self.known) {
            let is_pet =
                world[id].linked(&NAMES.owner).is_some_and(|owner| world[owner].entity.player);
            if !is_pet && !world[id].entity.player && self.mobs.iter().all(|mob| mob.id != id) {
                self.mobs.push(Fighter { id, ready, focus: 0 });
            }
        }
        self.known = world.ids().len();
        self.next_swing = self.next_swing.min(ready);
    }

    /// A player keeps at one mob, and turns to the next only when a blow does nothing.
    fn player_turn(&mut self, index: usize, world: &mut World, now: f64) {
        let player = &mut self.players[index];
        if player.ready > now || !world[player.id].is_active() {
            return;
        }
        let rate =
            self.skill.attack_rate.unwrap_or_else(|| gear::attack_rate(world[player.id].held()));
        player.ready += f64::from(TICKS_PER_SECOND) / rate;
        if world[player.id].is_stunned() {
            return;
        }
        let standing = |&index: &usize| world[self.mobs[index].id].is_active();
        let Some(focus) = (player.focus..self.mobs.len()).chain(0..player.focus).find(standing)
        else {
            return;
        };
        if self.random.f64() >= self.skill.accuracy {
            return;
        }
        let mut hit = Hit { respects_immunity: true, ..world.blow(player.id, self.mobs[focus].id) };
        if self.random.f64() < self.skill.critical {
            hit.amount *= 1.5;
            hit.notes.set(NAMES.critical.clone(), true);
        }
        let report = world.hurt(hit);
        world.settle();
        player.focus = match report {
            Some(report) if report.health.after <= 0.0 => 0,
            Some(report) if report.ruling.fate != Fate::Happened => focus + 1,
            _ => focus,
        };
    }

    /// A mob keeps its target. With none it takes one of its enemies, or else a player at random.
    fn mob_turn(&mut self, index: usize, world: &mut World, now: f64) {
        let Fighter { id: mob, ready, .. } = self.mobs[index];
        if ready > now || !world[mob].is_active() {
            return;
        }
        let attack = world[mob].attack();
        self.mobs[index].ready += if attack == Some(Attack::Ranged) { SHOT_WAIT } else { MOB_WAIT };
        world.look_for_enemy(mob);
        let Some(target) = world.living_target(mob).or_else(|| self.pick_player(world, mob)) else {
            return;
        };
        world.set_target(mob, Some(target));
        let Some(attack) = attack.filter(|_| world[mob].is_awake()) else { return };
        let lands = self.random.f64() >= self.skill.dodge;
        if attack == Attack::Ranged {
            let kind = mobs::missile(&world[mob].entity.kind);
            if world.aim(mob, &kind) == Fate::Happened && lands {
                world.strike(&kind, Some(mob), None, target);
            }
        } else if lands {
            world.hurt(Hit { respects_immunity: true, ..world.blow(mob, target) });
        }
        world.settle();
    }

    fn pick_player(&mut self, world: &World, mob: ActorId) -> Option<ActorId> {
        let mind = &world[mob].mind;
        let is_fair_game = |&id: &ActorId| match mind.enemies {
            None => world[id].is_active(),
            Some(_) => mind.lists("default") && world.may_pick(mob, id),
        };
        let standing = self.players.iter().map(|it| it.id).filter(is_fair_game);
        self.random.choice(standing.collect::<Vec<_>>())
    }

    /// Whether none of the mobs has a target, or can find one.
    fn is_at_peace(&self, world: &mut World) -> bool {
        self.mobs.iter().all(|&Fighter { id, .. }| {
            !world[id].is_active() || {
                world.look_for_enemy(id);
                world.living_target(id).is_none()
            }
        })
    }

    fn recover(&self, world: &mut World) {
        for player in &self.players {
            if world[player.id].entity.health < world[player.id].entity.max_health {
                world.heal(player.id, 1.0, None, NAMES.satiated.clone());
                world.settle();
            }
        }
    }
}
