//! One scripted projectile: where it goes in a tick, and what comes of that.

use foldhash::HashMap;
use tussle_engine::{EntityId, Listing, Projectile, Symbol, Vector};

use super::orbit::Orbit;
use crate::geometry::{between, direction, length, minus, plus, times, turned};
use crate::{Body, Sweep, Swept};

/// In blocks a tick.
const MAX_SPEED: f64 = 10.0;

/// An orbit whose centre has jumped further than this jumps with it, and hits nothing on the way.
const MAX_STEP: f64 = 16.0;

/// How far from its feet a body is looked for.
const BODY_REACH: f64 = 6.0;

/// It stops this short of a wall, so that its last place is in the open.
const WALL_GAP: f64 = 1.0 / 16.0;

/// One that follows the ground looks for it from each of these heights in turn, a tick for each, and
/// down to this far below. A low start keeps it under a low ceiling.
const CLIMBS: [f64; 3] = [1.5, 2.5, 3.5];
const MAX_DROP: f64 = 10.0;

/// No game has blocks past this.
const WORLD_EDGE: f64 = (1 << 25) as f64;

/// What a tick of flight leads to, in this order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Happening {
    Hit(EntityId),
    Trail,
    Step,
    Wall,
    End,
}

/// What is ahead of one that follows the ground.
#[derive(Clone, Copy, PartialEq)]
enum Footing {
    Ground,
    Wall,
    None,
}

/// A scripted projectile in the air.
pub struct Flight {
    number: u64,
    pub(super) world: Symbol,
    pub(super) name: Symbol,
    /// Its position and velocity are kept up to date.
    pub(super) projectile: Box<Projectile>,
    /// The last tick in which it had a turn.
    pub(super) served: u64,
    /// How many bodies its last sweep found.
    pub(super) crowd: Option<usize>,
    pub(super) is_over: bool,
    age: u32,
    hits: u32,
    /// The age at which each entity can be hit again.
    spared: HashMap<EntityId, u32>,
    orbit: Option<Orbit>,
    /// Its place in [`CLIMBS`].
    climb: usize,
    has_landed: bool,
    /// Where the sweep in hand goes.
    to: Vector,
    /// What has yet to be told, each with its place. The next is last.
    happenings: Vec<(Happening, Vector)>,
}

pub(super) fn is_in_world(place: Vector) -> bool {
    place.iter().all(|axis| axis.abs() <= WORLD_EDGE)
}

impl Flight {
    /// Sends one off. The number is for telling it from others.
    pub fn new(number: u64, world: Symbol, mut projectile: Box<Projectile>) -> Self {
        let is_fixed = projectile.orbit > 0.0 && projectile.follow.is_none();
        let orbit = is_fixed.then(|| Orbit::new(&projectile, projectile.position));
        if let Some(orbit) = &orbit {
            (projectile.position, projectile.velocity) = (orbit.position(), orbit.velocity());
        }
        projectile.hover.take_if(|_| projectile.orbit > 0.0);
        if projectile.hover.is_some() {
            (projectile.velocity[1], projectile.gravity) = (0.0, 0.0);
        }
        let to = projectile.position;
        let is_spent = projectile.ticks == 0 || !is_in_world(to);
        Self {
            number,
            world,
            name: Symbol::new(&projectile.name),
            projectile,
            served: 0,
            crowd: None,
            is_over: false,
            age: 0,
            hits: 0,
            spared: HashMap::default(),
            orbit,
            climb: 0,
            has_landed: false,
            to,
            happenings: Vec::from_iter(is_spent.then_some((Happening::End, to))),
        }
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// The effect that sent it off, with its position and velocity as they are now.
    pub fn projectile(&self) -> &Projectile {
        &self.projectile
    }

    /// The ticks for which it has flown.
    pub fn age(&self) -> u32 {
        self.age
    }

    /// Flies on for a tick over level ground with nothing in the way, for a tool that draws it with no
    /// game to ask. Returns false once it has ended.
    pub fn coast(&mut self, followed: Option<Body>) -> bool {
        self.projectile.hover = None;
        if self.happenings.is_empty() {
            self.sweep();
            self.advance(Some(Swept { followed, ..Swept::default() }), |_| false);
        }
        while !self.happenings.is_empty() {
            self.settle(false);
        }
        !self.is_over
    }

    /// The next thing to tell. It does not move on until there is none.
    pub(super) fn happening(&self) -> Option<(Happening, Vector)> {
        self.happenings.last().copied()
    }

    /// An orbit spends its first tick in finding whom it circles.
    fn is_seeking(&self) -> bool {
        self.projectile.orbit > 0.0 && self.orbit.is_none()
    }

    /// Begins a tick of flight.
    pub(super) fn sweep(&mut self) -> Sweep {
        let (is_seeking, rise, it) = (self.is_seeking(), self.rise(), &mut *self.projectile);
        self.to = match &mut self.orbit {
            Some(orbit) => {
                orbit.advance();
                it.velocity = orbit.velocity();
                orbit.position()
            }
            None if is_seeking => it.position,
            None => plus(it.position, it.velocity),
        };
        if length(minus(self.to, it.position)) > MAX_STEP {
            it.position = self.to;
        }
        let step = length(minus(self.to, it.position));
        let (from, to) = match it.hover {
            Some(hover) => {
                (plus(self.to, [0.0, rise, 0.0]), minus(self.to, [0.0, hover + MAX_DROP, 0.0]))
            }
            None => (it.position, self.to),
        };
        Sweep {
            world: self.world.clone(),
            from,
            to,
            walls: it.hover.is_some() || !it.passes_walls && step > 0.0,
            bodies: match &*it.hits {
                _ if is_seeking => Listing::Nobody,
                "none" => Listing::Nobody,
                "players" => Listing::Players,
                _ => Listing::Everyone,
            },
            reach: step
                + it.radius.max(it.height.unwrap_or(0.0))
                + BODY_REACH
                + it.hover.map_or(0.0, |hover| hover + length(minus(from, to))),
            follow: it.follow.filter(|_| it.orbit > 0.0 || it.homing > 0.0),
        }
    }

    /// Ends that tick, with what the game has found, if it has answered.
    pub(super) fn advance(&mut self, found: Option<Swept>, is_player: impl Fn(EntityId) -> bool) {
        let is_answered = found.is_some();
        let Swept { is_loaded, wall, mut bodies, followed } = found.unwrap_or_default();
        let footing = (is_answered && self.projectile.hover.is_some()).then(|| self.land(wall));
        let (from, to) = (self.projectile.position, self.to);
        let step = length(minus(to, from));
        let wall = match footing {
            Some(footing) => (footing == Footing::Wall).then_some(0.0),
            None => wall.filter(|wall| {
                !self.projectile.passes_walls && step > 0.0 && *wall <= step + WALL_GAP
            }),
        };
        (self.age, self.crowd) = (self.age + 1, Some(bodies.len()));
        match &*self.projectile.hits {
            _ if self.is_seeking() => bodies.clear(),
            "none" => bodies.clear(),
            "mobs" => bodies.retain(|body| !is_player(body.id)),
            _ => {}
        }
        let part = |distance: f64| if distance > 0.0 { distance / step } else { 0.0 };
        let touches = self.touches(&bodies, wall.map_or(1.0, part));
        let is_lost = !(is_loaded && is_in_world(to)) || footing == Some(Footing::None);
        self.projectile.position = match wall {
            Some(wall) => between(from, to, part(wall - WALL_GAP)),
            None if is_lost => from,
            None => to,
        };
        let followed = followed.filter(Body::is_sound);
        let it = &self.projectile;
        let is_alone = it.orbit > 0.0 && it.follow.is_some() && is_answered && followed.is_none();
        let has_stopped = wall.is_some() || is_lost || is_alone;
        if !has_stopped {
            self.steer(followed);
        }
        let it = &self.projectile;
        let last_first = [
            (Happening::End, wall.is_none() && (has_stopped || self.age >= it.ticks)),
            (Happening::Wall, wall.is_some()),
            (Happening::Step, !has_stopped && self.age.is_multiple_of(it.interval)),
            (Happening::Trail, !has_stopped && it.trail.is_some()),
        ];
        let happened = last_first.into_iter().filter(|(_, has)| *has);
        self.happenings.extend(happened.map(|(happening, _)| (happening, it.position)));
        let hits = touches.into_iter().rev();
        self.happenings
            .extend(hits.map(|(part, id)| (Happening::Hit(id), between(from, to, part))));
    }

    /// How far above itself one that follows the ground looks for it from. Until it has found any, it
    /// begins at its own height.
    fn rise(&self) -> f64 {
        CLIMBS[self.climb] - self.projectile.hover.filter(|_| self.has_landed).unwrap_or(CLIMBS[0])
    }

    /// Sets where it goes, by how far down the ground was found.
    fn land(&mut self, found: Option<f64>) -> Footing {
        let (top, is_highest) =
            (self.rise() + self.projectile.hover.unwrap_or(0.0), self.climb + 1 == CLIMBS.len());
        match found.filter(|depth| (0.0..=top + MAX_DROP).contains(depth)) {
            None => return Footing::None,
            Some(depth) if depth > 0.0 => {
                (self.to[1], self.climb, self.has_landed) = (self.to[1] + top - depth, 0, true)
            }
            Some(_) if is_highest && self.projectile.passes_walls => {}
            Some(_) if is_highest => return Footing::Wall,
            Some(_) => (self.to, self.climb) = (self.projectile.position, self.climb + 1),
        }
        Footing::Ground
    }

    /// Whom it can hit within this part of the way, the nearest first.
    fn touches(&mut self, bodies: &[Body], most: f64) -> Vec<(f64, EntityId)> {
        let (it, age, mut touches) = (&self.projectile, self.age, Vec::new());
        for body in bodies.iter().filter(|body| Some(body.id) != it.shooter && body.is_sound()) {
            let touch = body.first_touch_by(it.position, self.to, it.radius, it.height);
            let Some(part) = touch.filter(|part| *part <= most) else { continue };
            let until = self.spared.entry(body.id).or_default();
            if *until <= age {
                touches.push((part, body.id));
            }
            // With no interval, one that it passes is spared until they have parted.
            if *until <= age || it.hit_interval == 0 {
                *until = (*until).max(age.saturating_add(if it.hit_interval == 0 {
                    2
                } else {
                    it.hit_interval
                }));
            }
        }
        if age.is_multiple_of(64) {
            self.spared.retain(|_, until| *until > age);
        }
        touches.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        touches
    }

    fn steer(&mut self, followed: Option<Body>) {
        let it = &mut *self.projectile;
        match (&mut self.orbit, followed.filter(|_| it.follow.is_some())) {
            (Some(orbit), Some(body)) => orbit.centre = body.position,
            (None, Some(body)) if it.orbit > 0.0 => {
                let orbit = self.orbit.insert(Orbit::new(it, body.position));
                (it.position, it.velocity) = (orbit.position(), orbit.velocity());
            }
            (None, followed) if it.orbit == 0.0 => {
                it.velocity[1] -= it.gravity;
                if let Some(body) = followed {
                    let towards = minus(body.middle(), it.position);
                    it.velocity = turned(it.velocity, towards, it.homing.to_radians());
                }
                if it.hover.is_some() {
                    it.velocity = times(
                        direction([it.velocity[0], 0.0, it.velocity[2]]).unwrap_or_default(),
                        length(it.velocity),
                    );
                }
                it.velocity = times(it.velocity, MAX_SPEED / length(it.velocity).max(MAX_SPEED));
            }
            _ => {}
        }
    }

    /// Takes the modules' verdict on its next happening.
    pub(super) fn settle(&mut self, is_cancelled: bool) {
        let Some((happening, place)) = self.happenings.pop() else { return };
        let ends = match happening {
            Happening::Hit(id) if !is_cancelled => {
                if self.projectile.hit_interval == 0 {
                    self.spared.insert(id, u32::MAX);
                }
                self.hits = self.hits.saturating_add(1);
                self.hits == self.projectile.max_hits
            }
            Happening::Step => is_cancelled,
            Happening::Hit(_) | Happening::Trail => false,
            Happening::Wall | Happening::End => return self.is_over = true,
        };
        if ends {
            self.happenings = vec![(Happening::End, place)];
        }
    }
}
