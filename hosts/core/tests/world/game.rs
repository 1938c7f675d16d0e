//! A small game that does all that an adapter must, with guests of WAT as its rules.

use tussle_engine::{
    Answer, Effect, Entity, EntityId, Event, EventKind, MapSource, Outcome, Question, Symbol,
    Topic, Vector,
};
use tussle_host::{Body, HostedMap, Journal, Manner, Reply, Report, Sweep, Swept, Task};
use tussle_tests::{Guest, open, source};

pub const NOBODY: &str = "(i32.const 0) (i32.const 0)";

pub fn vector([x, y, z]: Vector) -> String {
    format!("(f64.const {x:e}) (f64.const {y:e}) (f64.const {z:e})")
}

pub fn distance(a: Vector, b: Vector) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

/// Each option is a number if it reads as one.
pub fn options(options: &str) -> String {
    let option = |(key, value): (&str, &str)| match value.parse::<f64>() {
        Ok(_) => format!("(call $effects.option-number '{key}' (f64.const {value}))"),
        Err(_) => format!("(call $effects.option-text '{key}' '{value}')"),
    };
    options.split_whitespace().filter_map(|it| it.split_once('=')).map(option).collect()
}

pub fn mob(id: i64, at: Vector) -> Entity {
    Entity::new(id, "zombie").at(at)
}

pub fn map_of(guests: &[Guest]) -> MapSource {
    let manifest: String =
        (0..guests.len()).map(|n| format!("[[rules]]\nmodule = 'm{n}.wasm'\n")).collect();
    let files = guests.iter().enumerate();
    files.fold(source(&manifest), |map, (n, guest)| {
        map.with_file(&format!("m{n}.wasm"), guest.wasm())
    })
}

pub struct Game {
    pub hosted: HostedMap,
    /// Each is 1 wide and 2 high.
    pub entities: Vec<Entity>,
    /// All is wall from this x on, and nothing is loaded from that one.
    pub wall: f64,
    pub edge: f64,
    /// The events that the core has asked for, as modules had them.
    pub prompted: Vec<Event>,
    pub effects: Vec<(Effect, Vec<Vector>)>,
    pub sweeps: Vec<Sweep>,
    pub skipped: usize,
}

impl Game {
    pub fn new(guests: &[Guest], entities: Vec<Entity>) -> Self {
        let mut manner = Manner::default();
        (manner.measures_time, manner.max_health) = (false, 1024.0);
        let mut hosted = HostedMap::new(open(map_of(guests)), manner);
        hosted.journal = Some(Journal::default());
        let (prompted, effects, sweeps) = Default::default();
        let mut game =
            Self { hosted, entities, wall: 1e9, edge: 1e9, prompted, effects, sweeps, skipped: 0 };
        for entity in game.entities.clone() {
            let kind = if entity.player { EventKind::Join } else { EventKind::Spawn };
            game.report(Event::about(kind, entity).because("loaded"));
        }
        game.tick(1);
        game.effects.clear();
        game
    }

    pub fn find(&self, id: impl Into<EntityId>) -> Option<Entity> {
        let id = id.into();
        self.entities.iter().find(|it| it.id == id).cloned()
    }

    /// Reports an event until it has a verdict, and gives that with the event as the core left it.
    pub fn report(&mut self, first: Event) -> (Outcome, Event) {
        let (world, mut listed, mut questions) =
            (Symbol::new("world"), None, Vec::<Question>::new());
        for _ in 0..20 {
            let mut event = first.clone();
            for &question in &questions {
                event.answers.push(Answer { question, value: Some(true.into()) });
                event.nearby.extend(
                    self.entities.iter().filter(|_| question.about == Topic::Nearby).cloned(),
                );
            }
            event.nearby.extend(self.entities.iter().filter(|_| listed > Some(0.0)).cloned());
            match self
                .hosted
                .report(Report { listed, ..Report::outline(&world, &mut event) })
                .unwrap()
            {
                Reply::Needs(needs) => (listed, questions) = (Some(needs.radius), needs.questions),
                Reply::Verdict(verdict) => return (verdict, event),
            }
        }
        panic!("no verdict");
    }

    pub fn hit(&mut self, victim: i64, attacker: i64, amount: f64) {
        let mut hit = Event::hurt(self.find(victim).unwrap(), "generic", amount);
        (hit.kind, hit.attacker) = (EventKind::Damaged, self.find(attacker));
        self.report(hit);
    }

    /// Sends a custom event about 1 and 2, and takes the tasks.
    pub fn start(&mut self) {
        let mut event = Event::new(EventKind::Custom);
        (event.subject, event.attacker) = (self.find(1), self.find(2));
        self.report(event);
        self.settle();
    }

    pub fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.report(Event::new(EventKind::Tick));
            self.settle();
        }
    }

    pub fn settle(&mut self) {
        while let Some(task) = self.hosted.next_task() {
            match task {
                Task::Effect { effect, points, .. } => self.effects.push((effect, points)),
                Task::Timer { timer, .. } => {
                    drop(self.report(timer.event(timer.owner.and_then(|id| self.find(id)))))
                }
                Task::Event { kind, entity, attacker, .. } => {
                    let mut event = Event::new(kind);
                    [event.subject, event.attacker] = [entity, attacker].map(|id| self.find(id?));
                    let (_, event) = self.report(event);
                    self.prompted.push(event);
                }
                Task::Sweep { sweeps, .. } => {
                    self.hosted.swept(sweeps.iter().map(|sweep| self.sweep(sweep)).collect());
                    self.sweeps = sweeps;
                }
                _ => {}
            }
        }
        for (.., outcome) in self.hosted.journal.as_mut().unwrap().entries.drain(..) {
            assert_eq!(outcome.faults, []);
            self.skipped += outcome.skipped.len();
        }
    }

    fn sweep(&self, sweep: &Sweep) -> Swept {
        let body = |it: &Entity| Body { id: it.id, position: it.position, width: 1.0, height: 2.0 };
        let is_listed = |it: &&Entity| {
            distance(it.position, sweep.to) <= sweep.reach
                && (it.player || sweep.bodies != tussle_engine::Listing::Players)
        };
        let part = (self.wall - sweep.from[0]) / (sweep.to[0] - sweep.from[0]);
        Swept {
            is_loaded: sweep.to[0] < self.edge,
            wall: (sweep.walls && sweep.to[0] >= self.wall)
                .then(|| part * distance(sweep.from, sweep.to)),
            bodies: self.entities.iter().filter(is_listed).map(body).collect(),
            followed: sweep.follow.and_then(|id| self.find(id)).as_ref().map(body),
        }
    }

    /// Takes each event that was asked for, as its reason and the ids of its parties.
    pub fn told(&mut self) -> Vec<String> {
        let line = |event: Event| {
            let ids = [event.subject, event.attacker]
                .into_iter()
                .flatten()
                .map(|it| format!(" {}", it.id));
            format!("{}{}", event.reason, ids.collect::<String>())
        };
        self.prompted.drain(..).map(line).collect()
    }

    /// Takes the names of the effects so far.
    pub fn done(&mut self) -> Vec<&'static str> {
        self.effects.drain(..).map(|(effect, _)| effect.name()).collect()
    }
}
