//! What a player does in a tick, where bodies move.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::danger::Dangers;
use super::mob::Mob;
use super::route::{Route, is_straight};
use super::skill::Footwork;
use super::{Luck, Swing};
use crate::vanilla::names::NAMES;
use crate::vanilla::short_id;
use crate::world::missiles::Aim;
use crate::world::motion::gap;
use crate::world::{ActorId, TICKS_PER_SECOND, World};

/// How far from their eyes a player strikes.
const REACH: f64 = 3.0;

/// What their pace is multiplied by.
const SPRINTING: f64 = 1.3;
const DRAWING: f64 = 0.2;

/// They sprint at a mob that is further away than this.
const SPRINT_BEYOND: f64 = 4.0;

/// An archer runs from a mob within the first of these gaps until it is the second, and shoots from
/// up to the third.
const BOW_GAPS: [f64; 3] = [4.0, 9.0, 14.0];

/// From a mob with more than this share of their walking pace, running gains too little time to shoot.
const OUTRUN: f64 = 0.7;

const BOW_TICKS: f64 = 22.0;
const ARROW_SPEED: f64 = 3.0;

pub(super) struct Player {
    pub id: ActorId,
    /// The tick of their next swing, with the fraction that keeps its rate exact.
    pub ready: f64,
    /// Which of the mobs to try first.
    focus: usize,
    route: Route,
    /// The tick at which they next think about giving ground.
    next_thought: u64,
    /// Whom they are backing away from.
    fleeing: Option<ActorId>,
    /// Which way they circle: 1 or -1.
    side: f64,
    /// Decides which warnings they overlook.
    seed: Option<u64>,
}

impl Player {
    pub fn new(id: ActorId, ready: f64) -> Self {
        let route = Route::default();
        Self { id, ready, focus: 0, route, next_thought: 0, fleeing: None, side: 1.0, seed: None }
    }

    /// The place in the list of the mob that they are after.
    pub fn quarry(&self, world: &World, mobs: &[Mob]) -> Option<usize> {
        (self.focus..mobs.len()).chain(0..self.focus).find(|&it| world[mobs[it].id].is_active())
    }

    /// They keep at one mob, and turn to the next only when a blow does nothing.
    pub fn refocus(&mut self, quarry: usize, swing: Swing) {
        self.focus = match swing {
            Swing::Killed => 0,
            Swing::DidNothing => quarry + 1,
            Swing::Other => quarry,
        };
    }

    pub fn act(&mut self, world: &mut World, mobs: &[Mob], luck: &mut Luck) {
        let actor = &world[self.id];
        if !actor.is_active() || actor.is_stunned() {
            return;
        }
        let Some(quarry) = self.quarry(world, mobs) else { return };
        let mob = mobs[quarry].id;
        let has_bow = actor.held().is_some_and(|it| matches!(short_id(&it.id), "bow" | "crossbow"));
        let stride = match luck.style.skill.footwork() {
            Some(footwork) => {
                self.think(world, mobs, footwork, has_bow, luck);
                self.stride(world, mob, footwork, has_bow, luck) * world[self.id].pace()
            }
            None => DVec2::ZERO,
        };
        let (is_running, way) = (stride.length() > world[self.id].pace() * 1.1, world[mob].feet());
        let actor = &mut world[self.id];
        actor.walk(stride);
        actor.look_along(if is_running { stride } else { (way - actor.feet()).xz() });
        actor.entity.properties.set(NAMES.sprinting.clone(), is_running);
        match has_bow {
            true if is_running => self.ready = world.now() as f64 + self.bow_wait(luck),
            true => self.shoot(world, mobs, quarry, luck),
            false => self.swing(world, mobs, quarry, luck),
        }
    }

    fn is_hunted_by(&self, world: &World, mob: ActorId) -> bool {
        world[mob].is_active() && world[mob].linked(&NAMES.target) == Some(self.id)
    }

    /// Now and then they decide whether to give ground, and keep to that until the next time.
    fn think(&mut self, world: &World, mobs: &[Mob], it: Footwork, has_bow: bool, luck: &mut Luck) {
        if world.now() < self.next_thought {
            return;
        }
        self.next_thought = world.now() + it.reaction / 2 + luck.random.u64(..=it.reaction);
        let can_outrun = |mob: &&Mob| mob.pace(world) < OUTRUN * world[self.id].pace();
        let hunters = mobs.iter().filter(|mob| !has_bow || can_outrun(mob)).map(|mob| mob.id);
        let hunters = hunters.filter(|&mob| self.is_hunted_by(world, mob));
        let gaps = hunters.map(|mob| (gap(&world[self.id], &world[mob]), mob));
        let wanted = match has_bow {
            true => BOW_GAPS[usize::from(self.fleeing.is_some())],
            false => it.spacing,
        };
        let nearest = gaps.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 < wanted);
        let keeps_running = has_bow && self.fleeing.is_some();
        self.fleeing = nearest.filter(|_| keeps_running || luck.has(it.retreats)).map(|it| it.1);
        if luck.has(0.15) {
            self.side = -self.side;
        }
    }

    /// Their step in this tick, as a share of their pace.
    fn stride(
        &mut self,
        world: &World,
        mob: ActorId,
        footwork: Footwork,
        has_bow: bool,
        luck: &mut Luck,
    ) -> DVec2 {
        let (actor, quarry) = (&world[self.id], world[mob].feet());
        let seed = *self.seed.get_or_insert_with(|| luck.random.u64(..));
        let dangers = Dangers { world, player: self.id, footwork, quarry, seed };
        if let Some(way) = dangers.escape() {
            return way * SPRINTING;
        }
        let [safe, near] = match has_bow {
            true => [BOW_GAPS[1], BOW_GAPS[2]],
            false => [footwork.spacing + 0.3, footwork.spacing + 0.3],
        };
        let is_close = |&mob: &ActorId| world[mob].is_active() && gap(actor, &world[mob]) < safe;
        if let Some(hunter) = self.fleeing.filter(is_close) {
            let way = self.retreat(world, world[hunter].feet());
            return dangers.around(way) * if has_bow { SPRINTING } else { 1.0 };
        }
        let apart = gap(actor, &world[mob]);
        if apart > near || !world.can_see(self.id, mob) {
            let way = dangers.around(self.route.towards(world, self.id, quarry));
            return way * if apart > SPRINT_BEYOND || has_bow { SPRINTING } else { 1.0 };
        }
        let circling = (quarry - actor.feet()).xz().normalize_or_zero().perp() * self.side;
        if has_bow { dangers.around(circling) * DRAWING } else { DVec2::ZERO }
    }

    /// The way back from a mob. It curves, so that a fight stays in one place and follows a wall.
    fn retreat(&mut self, world: &World, hunter: DVec3) -> DVec2 {
        let (feet, frame) = (world[self.id].feet(), world[self.id].frame());
        let back = (feet - hunter).xz().normalize_or(DVec2::X);
        let aslant = |slant: f64| (back + back.perp() * self.side * slant).normalize();
        let is_open =
            |&slant: &f64| is_straight(&world.terrain, frame, feet, feet.xz() + aslant(slant));
        let slant = [0.6, 4.0, -0.6, -4.0].into_iter().find(is_open);
        let way = slant.map(aslant).unwrap_or_default();
        self.side *= slant.unwrap_or(1.0).signum();
        way
    }

    /// Whether their next attack is due. If so, the one after it is timed.
    fn take_turn(&mut self, now: f64, wait: f64) -> bool {
        let is_ready = self.ready <= now;
        if is_ready {
            self.ready = wait + if now - self.ready < 1.0 { self.ready } else { now };
        }
        is_ready
    }

    /// They strike their quarry or, on the way to it, a mob that is after them.
    fn swing(&mut self, world: &mut World, mobs: &[Mob], quarry: usize, luck: &mut Luck) {
        let now = world.now() as f64;
        if self.ready > now {
            return;
        }
        let eyes = DVec3::from(world[self.id].eyes());
        let is_in_reach = |&mob: &ActorId| {
            let ([width, height], feet) = (world[mob].size(), world[mob].feet());
            let half = DVec3::new(width, 0.0, width) / 2.0;
            let nearest = eyes.max(feet - half).min(feet + half.with_y(height));
            nearest.distance(eyes) <= REACH && world.can_see(self.id, mob)
        };
        let hunters = mobs.iter().map(|mob| mob.id).filter(|&mob| self.is_hunted_by(world, mob));
        let Some(mob) = [mobs[quarry].id].into_iter().chain(hunters).find(is_in_reach) else {
            return;
        };
        self.take_turn(now, luck.swing_wait(world, self.id));
        let way = (world[mob].feet() - eyes).xz();
        world[self.id].look_along(way);
        let swing = luck.swing(world, self.id, mob);
        if mob == mobs[quarry].id {
            self.refocus(quarry, swing);
        }
    }

    fn bow_wait(&self, luck: &Luck) -> f64 {
        luck.style.attack_rate.map_or(BOW_TICKS, |rate| f64::from(TICKS_PER_SECOND) / rate)
    }

    fn shoot(&mut self, world: &mut World, mobs: &[Mob], quarry: usize, luck: &mut Luck) {
        let mob = mobs[quarry].id;
        if !(world.can_see(self.id, mob) && self.take_turn(world.now() as f64, self.bow_wait(luck)))
        {
            return;
        }
        if world[mob].last_hit_failed {
            self.refocus(quarry, Swing::DidNothing);
        } else {
            self.refocus(0, Swing::Other);
        }
        let (is_wide, is_critical) =
            (!luck.has(luck.style.accuracy), luck.has(luck.style.critical));
        let aim = Aim { speed: ARROW_SPEED, error: DVec3::ZERO, leads: true, is_wide, is_critical };
        world.shoot_at(self.id, &"minecraft:arrow".into(), mob, aim);
    }
}
