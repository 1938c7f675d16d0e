//! A small host, which keeps a list of entities and answers timers as an adapter does.

use std::collections::BTreeMap;

use tussle_engine::{
    Effect, Entity, EntityId, Event, EventKind, Map, MapOptions, MapSource, Outcome,
};
use tussle_tests::{Lane, source, take_log};

pub const MOBS: &str = "[[rules]]\nmodule = 'mobs'\n";

type Near = Box<dyn Fn(&Entity) -> Vec<Entity>>;

pub struct Server {
    pub map: Map,
    pub entities: BTreeMap<EntityId, Entity>,
    pub near: Near,
    /// Whether it says so when it cannot find a timer's owner, as it should.
    pub reports_absence: bool,
    /// Whether a summons brings a mob.
    pub summons: bool,
    last_id: i64,
}

/// A map with these files in `mobs/`, each named without its ending.
pub fn files(manifest: &str, files: &[(&str, &str)]) -> MapSource {
    files.iter().fold(source(manifest), |map, &(name, text)| {
        map.with_file(&format!("mobs/{name}.toml"), text)
    })
}

pub fn options() -> MapOptions {
    let mut options = MapOptions::default();
    options.grants.commands.push("eco give".into());
    options
}

impl Server {
    pub fn of(mobs: &[(&str, &str)]) -> Self {
        Self::open(files(MOBS, mobs), options())
    }

    pub fn open(source: MapSource, options: MapOptions) -> Self {
        take_log();
        let map =
            Lane::Direct.engine().open(source, options).unwrap_or_else(|error| panic!("{error}"));
        let near = Box::new(|_: &Entity| Vec::new());
        Self {
            map,
            entities: BTreeMap::new(),
            near,
            reports_absence: true,
            summons: false,
            last_id: 1_000_000,
        }
    }

    /// Stops with no word to the rules, as a crash does, and starts again on the same world.
    pub fn restart(self, source: MapSource, options: MapOptions) -> Self {
        self.map.close().unwrap();
        let map = Lane::Direct.engine().open(source, options).unwrap();
        let mut server = Self { map, ..self };
        let entities = std::mem::take(&mut server.entities);
        server.enter(entities.into_values(), "loaded");
        server
    }

    pub fn reload(&mut self, source: MapSource) {
        self.map.reload_from(source);
        self.map.wait_for_reload().unwrap();
    }

    pub fn send(&mut self, event: Event) -> Outcome {
        self.map.handle(&event).unwrap()
    }

    pub fn enter(
        &mut self,
        entities: impl IntoIterator<Item = Entity>,
        reason: &str,
    ) -> Vec<Outcome> {
        let enter = |entity: Entity| {
            self.entities.insert(entity.id, entity.clone());
            match entity.player {
                true => self.send(Event::about(EventKind::Join, entity)),
                false => self.send(Event::about(EventKind::Spawn, entity).because(reason)),
            }
        };
        entities.into_iter().map(enter).collect()
    }

    pub fn remove(&mut self, id: impl Into<EntityId>, reason: &str) -> Outcome {
        let entity = self.entities.remove(&id.into()).unwrap();
        let kind = if entity.player { EventKind::Leave } else { EventKind::Remove };
        self.send(Event::about(kind, entity).because(reason))
    }

    pub fn tick(&mut self, ticks: u32) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for _ in 0..ticks {
            let (first, tick) = (outcomes.len(), self.send(Event::new(EventKind::Tick)));
            for timer in &tick.timers {
                let owner = timer.owner.map(|id| self.entities.get(&id).ok_or(id)).transpose();
                let event = match owner {
                    Ok(owner) => {
                        let mut event = timer.event(owner.cloned());
                        event.nearby = owner
                            .filter(|_| timer.radius > 0.0)
                            .map(&self.near)
                            .unwrap_or_default();
                        event
                    }
                    Err(id) if self.reports_absence => {
                        Event::about(EventKind::Remove, Entity::new(id, "")).because("unloaded")
                    }
                    Err(_) => continue,
                };
                outcomes.push(self.send(event));
            }
            outcomes.push(tick);
            if self.summons {
                outcomes[first..]
                    .iter()
                    .flat_map(|outcome| &outcome.effects)
                    .for_each(|effect| self.summon(effect));
            }
        }
        outcomes
    }

    fn summon(&mut self, effect: &Effect) {
        let Effect::Summon { kind, position, cause, .. } = effect else { return };
        self.last_id += 1;
        let mut mob = Entity::new(self.last_id, kind.as_str()).at(*position);
        let mut spawn = Event::about(EventKind::Spawn, mob.clone()).because("summoned");
        spawn.cause = Some(cause.clone());
        for effect in self.send(spawn).effects {
            if let Effect::AddTag { tag, .. } = effect {
                mob.tags.push(tag.as_str().into());
            }
        }
        self.entities.insert(mob.id, mob);
    }

    /// How many timers the first module has.
    pub fn timers(&self) -> u64 {
        self.map.stats().modules[0].timers
    }
}
