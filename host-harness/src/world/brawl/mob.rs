//! What a mob does in a tick, where bodies move. It follows its goals as it would in a server.

use glam::{DVec2, DVec3, Vec3Swizzles};
use tussle_engine::Value;

use super::player::Player;
use super::route::Route;
use super::{Luck, MOB_WAIT, SHOT_WAIT, is_fair_game};
use crate::vanilla::habits::{self, Habit};
use crate::vanilla::names::NAMES;
use crate::vanilla::{mobs, short_id};
use crate::world::mind::LOOKING_TICKS;
use crate::world::missiles::{Aim, MOB_SHOT_SPEED};
use crate::world::motion::{KNOCK, along_ground, gap};
use crate::world::{Actor, ActorId, Blast, Hit, World};

/// How far beyond its own box a mob strikes.
const REACH: f64 = 0.828;

/// It stops this far from its target.
const CLOSEST: f64 = 0.5;

const LONGEST_SHOT: f64 = 15.0;
const LOOK_RANGE: f64 = 8.0;
const ARRIVED: f64 = 1.0;

/// A stroll goes up to this far, and begins after about this many ticks of rest.
const STROLL_RANGE: f64 = 8.0;
const STROLL_TICKS: u64 = 120;

/// A follower sets out beyond the first of these distances, and stops within the second.
const FOLLOWING: [f64; 2] = [5.0, 2.0];

/// A creeper's fuse is lit within the first of these distances, and goes out beyond the second.
const FUSE_RANGES: [f64; 2] = [3.0, 7.0];
const FUSE_TICKS: f64 = 30.0;

/// How long an animal runs after it is hurt.
const PANIC_TICKS: u64 = 100;

pub(super) struct Mob {
    pub id: ActorId,
    /// The tick from which it can attack again.
    pub ready: f64,
    route: Route,
    /// What it does if rules have given it no goals. Its gear can change that.
    habit: Habit,
    own_pace: f64,
    /// The goals that the rest is about.
    orders: u32,
    has_arrived: bool,
    is_returning: bool,
    is_following: bool,
    /// Where it strolls to, and until when.
    stroll: (DVec3, u64),
    fuse: u32,
}

impl Mob {
    pub fn new(world: &World, id: ActorId, ready: f64) -> Self {
        let Actor { entity, mind, .. } = &world[id];
        Self {
            id,
            ready,
            route: Route::default(),
            habit: habits::habit(entity, world.difficulty()),
            own_pace: habits::own_pace(&entity.kind),
            orders: mind.orders.number,
            has_arrived: false,
            is_returning: false,
            is_following: false,
            stroll: (DVec3::ZERO, 0),
            fuse: 0,
        }
    }

    pub fn act(&mut self, world: &mut World, players: &[Player], luck: &mut Luck) {
        let id = self.id;
        if !world[id].is_active() {
            return;
        }
        if self.orders != world[id].mind.orders.number {
            *self = Self::new(world, id, self.ready);
        }
        if world.now().is_multiple_of(LOOKING_TICKS) {
            self.habit = habits::habit(&world[id].entity, world.difficulty());
        }
        if !world[id].is_awake() {
            return;
        }
        let target = world.living_target(id).or_else(|| self.pick_player(world, players));
        let Some(goals) = world[id].mind.goals.clone() else {
            return target.into_iter().for_each(|target| self.by_habit(world, target, luck));
        };
        if let Some(target) = target.filter(|_| world[id].mind.has_goal("leap")) {
            self.leap(world, target, luck);
        }
        let threat = |world: &World| target.or_else(|| nearest(world, id, players.iter()));
        for goal in goals.iter() {
            let can_run = match (goal.as_str(), target) {
                ("melee", Some(target)) => self.strike(world, target, luck),
                ("ranged", Some(target)) => self.shoot(world, target, SHOT_WAIT, luck),
                ("chase", Some(target)) => {
                    self.approach(world, target);
                    true
                }
                ("flee", _) => threat(world).is_some_and(|threat| self.flee(world, threat)),
                ("follow", _) => self.follow(world),
                ("go_to", _) => self.go_to(world),
                ("guard", _) => self.guard(world),
                ("stroll", _) => self.stroll(world, luck),
                ("look", _) => self.look(world, players),
                _ => false,
            };
            if can_run {
                break;
            }
        }
    }

    fn pick_player(&self, world: &mut World, players: &[Player]) -> Option<ActorId> {
        let is_game =
            |it: &&Player| is_fair_game(world, self.id, it.id) && !world[it.id].is_out_of_play();
        let player = nearest(world, self.id, players.iter().filter(is_game))?;
        world.set_target(self.id, Some(player));
        Some(player)
    }

    fn by_habit(&mut self, world: &mut World, target: ActorId, luck: &mut Luck) {
        match self.habit {
            Habit::Melee => _ = self.strike(world, target, luck),
            Habit::Pounce => {
                self.leap(world, target, luck);
                self.strike(world, target, luck);
            }
            Habit::Shoot { drawing_ticks } => {
                self.shoot(world, target, SHOT_WAIT + f64::from(drawing_ticks), luck);
            }
            Habit::Explode => self.creep(world, target),
            Habit::Flee => {
                let (recovered, _) = world[self.id].immunity;
                if recovered > 0 && world.now() < recovered.saturating_add(PANIC_TICKS) {
                    self.flee(world, target);
                }
            }
        }
    }

    /// The mob that does its walking: what it rides, unless that has goals of its own.
    fn legs(&self, world: &World) -> Option<ActorId> {
        let Some(steed) = world[self.id].linked(&NAMES.vehicle) else { return Some(self.id) };
        let Actor { mind, entity, .. } = &world[steed];
        let is_led = mind.goals.as_ref().is_none_or(|goals| goals.is_empty());
        (is_led && !entity.player && world[steed].is_awake()).then_some(steed)
    }

    /// The blocks that it covers in a tick.
    pub fn pace(&self, world: &World) -> f64 {
        let own = match &world[self.id].mind.goals {
            Some(_) => self.own_pace.min(1.0) * world[self.id].mind.orders.speed,
            None => self.own_pace,
        };
        self.legs(world).map_or(0.0, |legs| world[legs].pace() * own)
    }

    /// Takes one tick's step, at a share of its pace, and faces that way.
    fn walk(&mut self, world: &mut World, goal: DVec3, share: f64) {
        let Some(legs) = self.legs(world) else { return };
        let (way, pace) = (self.route.towards(world, legs, goal), self.pace(world) * share);
        world[legs].walk(way * pace);
        world[legs].look_along(way);
    }

    /// Returns false if it is there already.
    fn walk_to(&mut self, world: &mut World, place: DVec3) -> bool {
        let way = place - world[self.id].feet();
        let is_far = way.xz().length() > ARRIVED || way.y.abs() > 2.0 * ARRIVED;
        if is_far {
            self.walk(world, place, 1.0);
        }
        is_far
    }

    /// Walks up to its target. Returns whether that is in reach.
    fn approach(&mut self, world: &mut World, target: ActorId) -> bool {
        let (mob, other) = (&world[self.id], &world[target]);
        let ([width, height], [its_width, its_height]) = (mob.size(), other.size());
        let way = other.feet() - mob.feet();
        let is_in_reach = way.xz().abs().max_element() <= (width + its_width) / 2.0 + REACH
            && (-its_height..=height).contains(&way.y)
            && world.can_see(self.id, target);
        if !is_in_reach || gap(mob, other) > CLOSEST {
            self.walk(world, other.feet(), 1.0);
        } else {
            world[self.id].look_along(way.xz());
        }
        is_in_reach
    }

    fn take_turn(&mut self, world: &World, wait: f64) -> bool {
        let is_ready = self.ready <= world.now() as f64;
        if is_ready {
            self.ready = world.now() as f64 + wait;
        }
        is_ready
    }

    fn is_dodged(world: &World, target: ActorId, luck: &mut Luck) -> bool {
        world[target].entity.player && luck.has(luck.style.dodge)
    }

    fn strike(&mut self, world: &mut World, target: ActorId, luck: &mut Luck) -> bool {
        if self.approach(world, target)
            && self.take_turn(world, MOB_WAIT)
            && !Self::is_dodged(world, target, luck)
        {
            world.hurt(Hit { respects_immunity: true, ..world.blow(self.id, target) });
            world.settle();
        }
        true
    }

    fn shoot(&mut self, world: &mut World, target: ActorId, wait: f64, luck: &mut Luck) -> bool {
        let (from, to) = (world[self.id].feet(), world[target].feet());
        let range = world[self.id].mind.orders.radius.min(LONGEST_SHOT);
        if from.distance(to) > range || !world.can_see(self.id, target) {
            self.walk(world, to, 1.0);
            return true;
        }
        if from.distance(to) < range / 2.0 {
            self.walk(world, away(from, to, 2.0), 0.5);
        }
        world[self.id].look_along((to - from).xz());
        if self.take_turn(world, wait) {
            let Actor { entity, .. } = &world[self.id];
            let kind = match world[self.id].held() {
                Some(held) if short_id(&held.id) == "trident" => held.id.clone(),
                _ if entity.kind == "minecraft:witch" => "minecraft:splash_potion".into(),
                _ => mobs::missile(&entity.kind),
            };
            let spread = habits::shot_spread(world.difficulty());
            let error =
                DVec3::from([0; 3].map(|_| spread * (luck.random.f64() - luck.random.f64())));
            let is_wide = Self::is_dodged(world, target, luck);
            let aim =
                Aim { speed: MOB_SHOT_SPEED, error, leads: false, is_wide, is_critical: false };
            world.shoot_at(self.id, &kind, target, aim);
        }
        true
    }

    fn leap(&self, world: &mut World, target: ActorId, luck: &mut Luck) {
        let way = world[target].feet() - world[self.id].feet();
        let motion = &mut world[self.id].motion;
        if !motion.is_airborne && (2.0..=4.0).contains(&way.length()) && luck.has(0.2) {
            motion.velocity = way.with_y(0.0).normalize_or_zero().with_y(1.0) * KNOCK;
        }
    }

    fn creep(&mut self, world: &mut World, target: ActorId) {
        let (id, feet) = (self.id, world[self.id].feet());
        let range = FUSE_RANGES[usize::from(self.fuse > 0)];
        if feet.distance(world[target].feet()) > range || !world.can_see(id, target) {
            self.fuse = self.fuse.saturating_sub(1);
            return self.walk(world, world[target].feet(), 1.0);
        }
        let flag = |name| world[id].mind.flags.named(name).and_then(Value::number);
        let power = if flag("charged").is_some_and(|it| it > 0.0) { 6.0 } else { 3.0 };
        let fuse_ticks = flag("fuse_ticks").unwrap_or(FUSE_TICKS);
        self.fuse += 1;
        world.marks.circle(feet, 2.0 * power, world.now, 2);
        if f64::from(self.fuse) >= fuse_ticks {
            world.explode(Blast { position: feet.into(), power, attacker: Some(id), cause: None });
            if world[id].is_active() {
                world.remove(id, "despawned".into());
            }
            world.settle();
        }
    }

    fn flee(&mut self, world: &mut World, threat: ActorId) -> bool {
        let (feet, threat) = (world[self.id].feet(), world[threat].feet());
        let is_near = feet.distance(threat) <= world[self.id].mind.orders.radius;
        if is_near {
            self.walk(world, away(feet, threat, STROLL_RANGE), 1.0);
        }
        is_near
    }

    fn follow(&mut self, world: &mut World) -> bool {
        let owner = world[self.id].linked(&NAMES.owner).filter(|&id| world[id].is_active());
        let (feet, slack) = (world[self.id].feet(), FOLLOWING[usize::from(self.is_following)]);
        let ahead = owner.map(|id| world[id].feet()).filter(|it| it.distance(feet) > slack);
        ahead.into_iter().for_each(|place| self.walk(world, place, 1.0));
        self.is_following = ahead.is_some();
        self.is_following
    }

    fn go_to(&mut self, world: &mut World) -> bool {
        let place = world[self.id].mind.orders.place.into();
        self.has_arrived = self.has_arrived || !self.walk_to(world, place);
        !self.has_arrived
    }

    fn guard(&mut self, world: &mut World) -> bool {
        let (feet, orders) = (world[self.id].feet(), world[self.id].mind.orders);
        let has_strayed = self.is_returning || feet.distance(orders.place.into()) > orders.radius;
        self.is_returning = has_strayed && self.walk_to(world, orders.place.into());
        if self.is_returning {
            world.set_target(self.id, None);
        }
        self.is_returning
    }

    fn stroll(&mut self, world: &mut World, luck: &mut Luck) -> bool {
        let (mob, now) = (&world[self.id], world.now());
        if now >= self.stroll.1 && luck.random.u64(..STROLL_TICKS) == 0 {
            let way = DVec2::from([0; 2].map(|_| STROLL_RANGE * (luck.random.f64() - 0.5)));
            let (place, orders) = (mob.feet() + along_ground(way), mob.mind.orders);
            if !mob.mind.has_goal("guard") || place.distance(orders.place.into()) < orders.radius {
                self.stroll = (place, now + STROLL_TICKS);
            }
        }
        now < self.stroll.1 && self.walk_to(world, self.stroll.0)
    }

    fn look(&self, world: &mut World, players: &[Player]) -> bool {
        let way = |id: ActorId| world[id].feet() - world[self.id].feet();
        let seen = nearest(world, self.id, players.iter()).map(way);
        let seen = seen.filter(|way| way.length() <= LOOK_RANGE);
        seen.inspect(|way| world[self.id].look_along(way.xz())).is_some()
    }
}

fn nearest<'a>(
    world: &World,
    mob: ActorId,
    players: impl Iterator<Item = &'a Player>,
) -> Option<ActorId> {
    let distance = |&id: &ActorId| world[id].feet().distance_squared(world[mob].feet());
    let standing = players.map(|it| it.id).filter(|&id| world[id].is_active());
    standing.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The place that is this much further from a threat, on the level.
fn away(from: DVec3, threat: DVec3, distance: f64) -> DVec3 {
    from + (from - threat).with_y(0.0).normalize_or(DVec3::X) * distance
}
