//! A fight: who is in it, whose turn it is, and when it is over.

mod danger;
mod mob;
mod player;
mod route;
mod skill;
mod standing;

use fastrand::Rng;

pub use skill::Skill;
pub(crate) use skill::Style;

use super::{ActorId, Fate, Hit, TICKS_PER_SECOND, World};
use crate::vanilla::gear;
use crate::vanilla::names::NAMES;
use mob::Mob;
use player::Player;

/// The ticks between a mob's blows.
const MOB_WAIT: f64 = 20.0;

/// The ticks between its shots.
const SHOT_WAIT: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    PlayersWon,
    MobsWon,
}

/// A fight that goes on tick by tick. Mobs that are summoned meanwhile join it. With no players, it
/// lasts while any mob has a target.
pub(crate) struct Brawl {
    players: Vec<Player>,
    mobs: Vec<Mob>,
    /// The players' own mobs. They act only where bodies move.
    pets: Vec<Mob>,
    /// How many of the mobs, from the first, must be gone for the players to win.
    goals: usize,
    /// How many of the world's actors have been looked at as recruits.
    known: usize,
    /// Where nobody moves: the first tick at which anyone is ready.
    next_swing: f64,
    luck: Luck,
}

/// How the players play, with the dice for it.
struct Luck {
    style: Style,
    random: Rng,
}

impl Brawl {
    pub fn new(world: &World, fighters: &[ActorId], style: Style, seed: u64) -> Self {
        let ready = world.now() as f64 + 1.0;
        let (players, mobs): (Vec<_>, Vec<_>) =
            fighters.iter().partition(|&&id| world[id].entity.player);
        // A pet with no other mob to fight is the foe.
        let has_foe = mobs.iter().any(|&&id| !is_pet(world, id));
        let takes_sides = has_foe && style.skill != Skill::Still;
        let mobs = mobs.into_iter().map(|&id| Mob::new(world, id, ready));
        let (pets, mobs): (Vec<_>, Vec<_>) =
            mobs.partition(|it| takes_sides && is_pet(world, it.id));
        Self {
            goals: mobs.len(),
            players: players.into_iter().map(|&id| Player::new(id, ready)).collect(),
            mobs,
            pets,
            known: world.ids().len(),
            next_swing: ready,
            luck: Luck { style, random: Rng::with_seed(seed) },
        }
    }

    /// Lets mobs that were there before it began take part, without their having to be killed.
    pub fn recruit_from(&mut self, first: ActorId) {
        self.known = first.0;
    }

    /// Plays one tick. Players act before mobs.
    pub fn tick(&mut self, world: &mut World) -> Option<Ending> {
        world.is_moving = self.luck.style.skill != Skill::Still;
        world.tick();
        if self.known < world.ids().len() {
            self.recruit(world);
        }
        if world.is_moving {
            self.move_and_strike(world);
        } else {
            self.trade_blows(world);
        }
        if self.luck.style.recovery.is_some_and(|wait| world.now().is_multiple_of(wait)) {
            self.recover(world);
        }
        world.is_moving = false;
        if self.players.is_empty() {
            self.is_at_peace(world).then_some(Ending::MobsWon)
        } else if !self.mobs[..self.goals].iter().any(|mob| world[mob.id].is_active()) {
            Some(Ending::PlayersWon)
        } else {
            self.players.iter().all(|it| !world[it.id].is_active()).then_some(Ending::MobsWon)
        }
    }

    fn move_and_strike(&mut self, world: &mut World) {
        let Self { players, mobs, pets, luck, .. } = self;
        world.marks.turn_over(world.now);
        for player in players.iter_mut() {
            player.act(world, mobs, luck);
        }
        for mob in mobs.iter_mut() {
            mob.act(world, players, luck);
        }
        for pet in pets {
            if world[pet.id].mind.enemies.is_none() && world.living_target(pet.id).is_none() {
                let foe = mobs.iter().map(|mob| mob.id).find(|&mob| world[mob].is_active());
                world.set_target(pet.id, foe);
            }
            pet.act(world, &[], luck);
        }
        world.move_bodies();
    }

    fn recruit(&mut self, world: &World) {
        let ready = world.now() as f64 + MOB_WAIT;
        for id in world.ids().skip(self.known) {
            let is_named = self.mobs[..self.goals].iter().any(|mob| mob.id == id);
            if !(world[id].entity.player || is_named) {
                let side = if is_pet(world, id) { &mut self.pets } else { &mut self.mobs };
                side.push(Mob::new(world, id, ready));
            }
        }
        self.known = world.ids().len();
        self.next_swing = self.next_swing.min(ready);
    }

    /// Whether none of the mobs has a target, or can find one.
    fn is_at_peace(&self, world: &mut World) -> bool {
        self.mobs.iter().all(|&Mob { id, .. }| {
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

impl Luck {
    fn has(&mut self, chance: f64) -> bool {
        self.random.f64() < chance
    }

    /// The ticks between a player's swings.
    fn swing_wait(&self, world: &World, player: ActorId) -> f64 {
        let own = || gear::attack_rate(world[player].held());
        f64::from(TICKS_PER_SECOND) / self.style.attack_rate.unwrap_or_else(own)
    }

    /// A player's swing at a mob, which may miss.
    fn swing(&mut self, world: &mut World, player: ActorId, mob: ActorId) -> Swing {
        if !self.has(self.style.accuracy) {
            return Swing::Other;
        }
        let mut hit = Hit { respects_immunity: true, ..world.blow(player, mob) };
        if self.has(self.style.critical) {
            hit.make_critical();
        }
        let report = world.hurt(hit);
        world.settle();
        match report {
            Some(report) if report.health.after <= 0.0 => Swing::Killed,
            Some(report) if report.ruling.fate != Fate::Happened => Swing::DidNothing,
            _ => Swing::Other,
        }
    }
}

/// What came of a swing, as far as it decides whom to strike next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Swing {
    Killed,
    DidNothing,
    Other,
}

fn is_pet(world: &World, mob: ActorId) -> bool {
    world[mob].linked(&NAMES.owner).is_some_and(|owner| world[owner].entity.player)
}

/// Whether a mob with no enemy in sight would go for this player.
fn is_fair_game(world: &World, mob: ActorId, player: ActorId) -> bool {
    let mind = &world[mob].mind;
    match mind.enemies {
        None => world[player].is_active(),
        Some(_) => mind.lists("default") && world.may_pick(mob, player),
    }
}
