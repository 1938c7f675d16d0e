//! The spawners that players set going. Each player has one timer, and looks up those near them in a
//! grid. So a spawner that nobody is near has no timer, and costs nothing.

use rustc_hash::FxHashMap;
use tussle_sdk::event::{self, Note};
use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{Entity, Symbol, Vector, effects, places, random};

use super::party::Party;
use super::scene::Scene;
use super::surroundings::Among;
use super::{Site, Turn, around};
use crate::book::{Book, Post, Range, Spawner};
use crate::scope::MAX_RADIUS;

/// A player's timer.
pub const SCOUT: &str = "scout";
const SCOUT_TICKS: u32 = 20;

/// The map's timer that learns the name of its first world, and the key that keeps it.
pub const WORLD: &str = "world";

/// The timer of a mob that was added around a player, or of its minion. The key has its spawner's name.
pub const STRAY: &str = "stray";
const STRAY_TICKS: u32 = 200;

/// Such a mob is removed once no player is within this much more than its spawner's distance.
const STRAY_MARGIN: f64 = 48.0;

/// It counts towards a player's cap within this much more.
const CAP_MARGIN: f64 = 16.0;

/// With this many entities near, a host lists no more mobs.
const CROWD: u32 = 256;

/// The side of a square of the grid, in blocks.
const CELL: f64 = 64.0;

/// Places in [`Book::spawners`].
#[derive(Default)]
pub struct Grid {
    /// Each is in every square that its range touches.
    posts: FxHashMap<(i64, i64), Vec<usize>>,
    around_players: Vec<usize>,
}

fn cell(axis: f64) -> i64 {
    (axis / CELL).floor() as i64
}

impl Grid {
    pub fn new(book: &Book) -> Self {
        let mut grid = Self::default();
        for (place, spawner) in book.spawners.iter().enumerate() {
            match spawner.range {
                Range::At(Post { at, within: Some(range), .. }) => {
                    for x in cell(at.x - range)..=cell(at.x + range) {
                        for z in cell(at.z - range)..=cell(at.z + range) {
                            grid.posts.entry((x, z)).or_default().push(place);
                        }
                    }
                }
                Range::At(_) => {}
                Range::Around(..) => grid.around_players.push(place),
            }
        }
        grid
    }

    pub fn is_empty(&self) -> bool {
        self.posts.is_empty() && self.around_players.is_empty()
    }
}

impl<'a> Scene<'a> {
    /// The map has been opened or reloaded.
    pub fn start_scouts(&self) {
        if !self.program.grid.is_empty() {
            state::set_timer(Owner::Map, WORLD, 1);
            Entity::online().zip(0..).for_each(|(player, place)| self.start_scout(player, place));
        }
    }

    /// `place` spreads a crowd's timers over the ticks.
    pub fn start_scout(&self, player: Entity, place: u32) {
        if !self.program.grid.is_empty() && state::timer(player, SCOUT).is_none() {
            state::set_timer(player, SCOUT, 2 + place % SCOUT_TICKS);
        }
    }

    pub fn note_world(&self) {
        Note::new("world").text().inspect(|name| Key::new(WORLD).set(Owner::Map, name));
    }

    pub fn scout(&self, player: Party<'a>) {
        let (grid, here) = (&self.program.grid, player.entity.position());
        if grid.is_empty() {
            return;
        }
        state::set_timer(player.entity, SCOUT, SCOUT_TICKS);
        let spawner = |&place: &usize| &self.book.spawners[place];
        let is_near = |spawner: &&Spawner| {
            spawner.post().is_some_and(|post| Some(post.at.distance(here)) <= post.within)
        };
        let posts = grid.posts.get(&(cell(here.x), cell(here.z))).into_iter().flatten();
        let mut all = posts
            .map(spawner)
            .filter(is_near)
            .chain(grid.around_players.iter().map(spawner))
            .peekable();
        if all.peek().is_none() || !player.is_alive() || player.is_spectator() {
            return;
        }
        let (world, first) =
            (player.entity.text(Symbol::new("world")), Key::<String>::new(WORLD).get(Owner::Map));
        for spawner in all {
            let wanted = spawner.world.as_ref().map(|it| it.as_str()).or(first.as_deref());
            if wanted.zip(world.as_deref()).is_some_and(|(wanted, world)| wanted != world) {
                continue;
            }
            match spawner.range {
                Range::At(Post { warmup, .. }) if is_warm(spawner, warmup) => self.visit(spawner),
                Range::At(_) => {}
                Range::Around(near, far) => self.spawn_around(spawner, player, near, far),
            }
        }
    }

    /// Each player gets one try for each cooldown.
    fn spawn_around(&self, spawner: &Spawner, player: Party<'a>, near: f64, far: f64) {
        let name = ["around/", &spawner.name].concat();
        let (key, now, cooldown) = (Key::<u64>::new(&name), state::now(), spawner.cooldown);
        let next = key.get(player.entity).filter(|&next| next <= now + u64::from(cooldown));
        if next.is_some_and(|next| next > now) {
            return;
        }
        self.within(spawner.account, || {
            // The first comes at a random time, so that those who joined together do not try together.
            let ticks =
                if next.is_some() { cooldown } else { 1 + random::below(cooldown as usize) as u32 };
            key.set_for(
                player.entity,
                &(now + u64::from(ticks)),
                ticks.saturating_add(2 * SCOUT_TICKS),
            );
            if next.is_some() {
                let outcome = self.try_around(spawner, player, near, far);
                self.explainer.text(format_args!("spawner {}", spawner.name), outcome);
            }
        });
    }

    fn try_around(&self, spawner: &Spawner, player: Party<'a>, near: f64, far: f64) -> String {
        let (here, share) = (player.entity.position(), random::fraction());
        let distance = (near * near + (far * far - near * near) * share).sqrt();
        let at = here + around(360.0 * random::fraction()) * distance;
        let at = Vector::new(at.x.floor() + 0.5, at.y, at.z.floor() + 0.5);
        let Some(y) = places::ground(at) else { return "found no ground".into() };
        let site = Site::at(Vector { y, ..at });
        let turn = Turn::new(self, &spawner.name, Some(player));
        if let Some(why) = turn.at(&site).refusal(&spawner.gate) {
            return why;
        }
        let Some(others) = self.around(&Site::at(here), far + CAP_MARGIN, Among::Everyone) else {
            return "cannot see who is near".into();
        };
        let tag = Symbol::new(&spawner.tag());
        let room =
            spawner.cap.saturating_sub(others.iter().filter(|one| one.entity.has_tag(tag)).count());
        let is_too_near =
            |one: Entity| one.is_player() && one.position().distance(site.position) < near - 1.0;
        if room == 0 || event::nearby_count() >= CROWD {
            return "at its cap".into();
        } else if others.iter().any(|one| is_too_near(one.entity)) {
            return "too near a player".into();
        }
        (0..spawner.count.min(room))
            .for_each(|_| turn.at(&site).summon_for(spawner, site.position));
        "spawns".into()
    }

    pub fn start_stray(&self, mob: Party<'a>, spawner: &Spawner) {
        if let Range::Around(_, far) = spawner.range {
            Key::new(STRAY).set(mob.entity, &spawner.name);
            spawner.account.set_timer(
                mob.entity,
                STRAY,
                STRAY_TICKS,
                (far + STRAY_MARGIN).min(MAX_RADIUS),
            );
        }
    }

    fn spawner_of_stray(&self, mob: Party<'_>) -> Option<&'a Spawner> {
        self.spawner_named(&Key::<String>::new(STRAY).get(mob.entity)?)
    }

    /// A stray's mount and minions go the same way.
    pub fn follow_stray(&self, minion: Party<'a>, owner: Party<'a>) {
        if !self.program.grid.around_players.is_empty() {
            self.spawner_of_stray(owner).inspect(|spawner| self.start_stray(minion, spawner));
        }
    }

    /// Not every game lets a mob despawn, and none must fill up with these.
    pub fn check_stray(&self, mob: Party<'a>) {
        let Some(spawner) = self.spawner_of_stray(mob) else { return };
        let is_kept = || {
            mob.entity.flag(Symbol::new("persistent"))
                || self.related(mob, "owner").is_some_and(Party::is_player)
        };
        if event::nearby_players().next().is_none() && !is_kept() {
            effects::remove(mob.entity);
        }
        self.start_stray(mob, spawner);
    }
}

/// Whether players have been near a spawner, with no break, for this long.
fn is_warm(spawner: &Spawner, warmup: u32) -> bool {
    if warmup == 0 {
        return true;
    }
    let (name, now) = (["warm/", &spawner.name].concat(), state::now());
    let key = Key::<u64>::new(&name);
    let since = key.get(Owner::Map).unwrap_or(now);
    key.set_for(Owner::Map, &since, 3 * SCOUT_TICKS);
    now.saturating_sub(since) >= warmup.into()
}
