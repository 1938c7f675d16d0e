//! Sends off the book's projectiles, and runs their lists.

use tussle_sdk::effects::{self, Hits};
use tussle_sdk::event::Progress;
use tussle_sdk::{Entity, Flight, Vector, Verdict};

use super::party::Party;
use super::scene::Scene;
use super::{Site, Turn};
use crate::book::Projectile;
use crate::scope::Class;

/// What a projectile carries, since its shooter may die before it lands.
pub struct Launch<'a> {
    pub label: &'a str,
    /// The shooter's faction, its id in the book, and whom it acts for. Each may be empty.
    faction: &'a str,
    mob: &'a str,
    leader: &'a str,
}

impl<'a> Launch<'a> {
    fn parse(data: &'a str) -> Self {
        let mut parts = data.split(' ');
        let [label, faction, mob, leader] = std::array::from_fn(|_| parts.next().unwrap_or(""));
        Self { label, faction, mob, leader }
    }
}

impl Turn<'_> {
    /// A [`Launch`] as text. It is the same for a whole volley.
    pub fn launch_data(&self) -> String {
        let (scene, label) = (self.scene, &*self.label());
        let Some(me) = self.me.filter(|me| me.is_present) else {
            let own = || [label, "", "", ""].join(" ");
            return if scene.words.flight.is_empty() { own() } else { scene.words.flight.into() };
        };
        let faction = scene.faction_of(me).map_or("", |faction| &faction.name);
        let mob = scene.mob_of(me).map_or("", |mob| &mob.id);
        [label, faction, mob, &scene.leader_of(me).id().after("")].join(" ")
    }

    pub fn send_off(
        &self,
        kind: &Projectile,
        data: &str,
        from: Vector,
        velocity: Vector,
        follow: Option<Entity>,
    ) {
        let mut it = effects::Projectile::new(&kind.name, velocity);
        (it.ticks, it.label, it.data) = (kind.ticks, Launch::parse(data).label, data);
        it.shooter = self.me.map(|me| me.entity);
        it.follow = follow.filter(|_| kind.homing > 0.0 || kind.orbit > 0.0);
        (it.gravity, it.homing, it.orbit, it.radius) =
            (kind.gravity, kind.homing, kind.orbit, kind.radius);
        (it.tilt, it.hover, it.height) = (kind.tilt.map(Into::into), kind.hover, kind.height);
        it.hits = match &kind.hits[..] {
            [] => Hits::Nobody,
            [Class::Players] => Hits::Players,
            [Class::Mobs] => Hits::Mobs,
            _ => Hits::All,
        };
        (it.max_hits, it.hit_interval, it.passes_walls) =
            (kind.max_hits, kind.hit_interval, kind.passes_walls);
        (it.interval, it.nearby) = (kind.interval, kind.nearby());
        if let Some(trail) = &kind.trail {
            (it.trail, it.trail_color) = (Some(trail.particle.as_str()), trail.color);
            (it.trail_count, it.trail_spread) = (trail.count, trail.spread);
        }
        it.launch(from);
    }
}

impl<'a> Scene<'a> {
    /// That of the projectile whose list is in hand.
    pub fn launch(&self) -> Option<Launch<'a>> {
        (!self.words.flight.is_empty()).then(|| Launch::parse(self.words.flight))
    }

    /// The subject is the shooter, and the victim is whom it has hit.
    pub fn fly(&self, flight: &Flight) {
        let place = self.program.index.projectile(&flight.name);
        let Some(kind) = place.and_then(|place| self.book.projectiles.get(place)) else { return };
        let list = match (flight.progress, self.victim) {
            (_, Some(victim)) if !self.can_hit(kind, victim) => {
                return self.verdict.set(Verdict::Cancel);
            }
            (_, Some(_)) => &kind.hit,
            (Progress::Step, _) => &kind.step,
            _ => &kind.end,
        };
        let Some((list, account)) = list.as_ref().and_then(|list| Some((list, list.account?)))
        else {
            return;
        };
        let origin = Site {
            is_airborne: kind.speed > 0.0,
            is_listed: true,
            ..Site::at(flight.position).facing(flight.velocity())
        };
        let turn = Turn::new(self, &list.name, self.subject);
        let turn = Turn { each: self.victim.or(self.subject), ..turn.at(&origin) };
        self.within(account, || {
            turn.announce(&"fired");
            turn.perform(list);
        });
    }

    fn can_hit(&self, kind: &Projectile, body: Party<'a>) -> bool {
        kind.hits.iter().any(|class| self.is(body, class))
            && !body.is_out_of_play()
            && (kind.hits_allies || !self.is_shooters_ally(body))
    }

    fn is_shooters_ally(&self, body: Party<'a>) -> bool {
        if let Some(shooter) = self.subject {
            return !self.may_fight(shooter, body);
        }
        self.launch().is_some_and(|launch| {
            let faction = self.book.factions.iter().find(|it| it.name == launch.faction);
            let mob = self.book.mob(launch.mob).map(|mob| &self.book.mobs[mob]);
            self.is_spared_by(mob, faction, body)
                || self.leader_of(body).id().after("") == launch.leader
        })
    }
}
