//! The conformance suite's module. It says what it sees of each event, as a custom event
//! `probe:saw`, and obeys the orders in each custom event `probe`.

mod asking;
mod options;
mod orders;
mod seeing;
mod words;

use tussle_sdk::event::Progress;
use tussle_sdk::state::{Key, Owner};
use tussle_sdk::{
    Click, Command, Custom, Death, Entity, EventKind, Flight, Heal, Hit, Item, Problem, Rules,
    Setup, Shot, Timer, Vector, Verdict, event, export_rules,
};

use orders::Scene;
use seeing::{Line, labels};

/// The orders that wait for an event, with its name.
const WAITING: Key<Vec<(String, String)>> = Key::new("waiting");

pub struct Probe;

/// Says what was seen, and obeys the orders that were waiting for this sort of event.
fn react(line: Line, scene: Scene) -> Verdict {
    if scene.subject.is_some_and(|subject| seeing::label(subject).is_none()) {
        return Verdict::Keep;
    }
    let event = line.event;
    line.say(scene.subject);
    obey_waiting(event, scene)
}

fn obey_waiting(event: &str, scene: Scene) -> Verdict {
    let waiting = WAITING.get(Owner::Map).unwrap_or_default();
    let (now, later): (Vec<_>, Vec<_>) = waiting.into_iter().partition(|order| order.0 == event);
    if !now.is_empty() {
        WAITING.set(Owner::Map, &later);
    }
    now.iter().fold(Verdict::Keep, |last, (_, order)| orders::obey(order, scene).unwrap_or(last))
}

fn about(event: &'static str, subject: Entity) -> Verdict {
    react(Line::new(event), Scene::of(Some(subject)))
}

fn hit(event: &'static str, hit: &Hit, death: Option<&Death>) -> Verdict {
    let scene = Scene { hit: Some(hit), death, ..Scene::of(Some(hit.victim())) };
    react(Line::new(event).hit(hit), scene)
}

fn heal(event: &'static str, heal: &Heal) -> Verdict {
    react(Line::new(event).amount(heal.amount()), Scene::of(Some(heal.entity())))
}

impl Rules for Probe {
    fn start(setup: &Setup) -> Result<Self, Problem> {
        use EventKind::*;
        for event in [
            Load, Tick, Spawn, Remove, Damaged, Heal, Healed, Death, Join, Leave, Item, Convert,
            Interact, Use, Shoot,
        ] {
            setup.on(event).every();
        }
        // A module can name only a party that is listed.
        setup.on(Hurt).with_nearby(8.0).every();
        setup.on(Combat).tag("fighter");
        setup.on(Projectile).named(options::BOLT);
        setup.on(Custom).named("probe");
        setup.on(Command).named("pay");
        setup.command("probe", "/probe", None);
        setup.command("guarded", "/guarded", Some("probe_guarded"));
        Ok(Self)
    }

    fn load(&self) {
        _ = react(Line::new("load"), Scene::of(None));
    }

    fn tick(&self) {
        _ = obey_waiting("tick", Scene::of(None));
    }

    fn spawn(&self, mob: Entity) -> Verdict {
        match event::old_body() {
            Some(old) => seeing::hand_over_label(old, mob),
            None => seeing::christen(mob),
        }
        _ = obey_waiting("arrival", Scene::of(Some(mob)));
        about("spawn", mob)
    }

    fn convert(&self, new: Entity, old: Entity) {
        let line = Line::new("convert").with("kind", new.kind().name());
        let line = line.with("from", old.kind().name()).with("from_health", old.health().round());
        _ = react(line, Scene::of(Some(new)));
    }

    fn loaded(&self, mob: Entity) {
        _ = self.spawn(mob);
    }

    fn remove(&self, entity: Entity) {
        _ = about("remove", entity);
    }

    fn unloaded(&self, entity: Entity) {
        self.remove(entity);
    }

    fn hurt(&self, hurt: &Hit) -> Verdict {
        hit("hurt", hurt, None)
    }

    fn damaged(&self, damaged: &Hit) {
        _ = hit("damaged", damaged, None);
    }

    fn heal(&self, healing: &Heal) -> Verdict {
        heal("heal", healing)
    }

    fn healed(&self, healing: &Heal) {
        _ = heal("healed", healing);
    }

    fn death(&self, death: &Death) {
        _ = hit("death", death, Some(death));
    }

    fn join(&self, player: Entity) {
        seeing::christen(player);
        _ = about("join", player);
    }

    fn leave(&self, player: Entity) {
        _ = about("leave", player);
    }

    fn item(&self, player: Entity, item: Item) {
        _ = react(Line::new("item").item("item", Some(item)), Scene::of(Some(player)));
    }

    fn timer(&self, timer: &Timer) {
        _ = react(Line::new("timer").with("name", &timer.name), Scene::of(timer.owner));
    }

    fn command(&self, command: &Command) -> Verdict {
        let line = Line::new("command").with("name", &command.name).with("args", &command.args);
        react(line, Scene::of(command.sender))
    }

    fn interact(&self, click: &Click) -> Verdict {
        let line = Line::new("interact").with("by", labels([click.player]));
        react(line.item("item", click.item), Scene::of(Some(click.mob)))
    }

    fn use_item(&self, player: Entity, item: Item) -> Verdict {
        let line = Line::new("use").item("item", Some(item));
        react(line.with("item_name", item.name().unwrap_or_default()), Scene::of(Some(player)))
    }

    fn shoot(&self, shot: &Shot) -> Verdict {
        let line = Line::new("shoot").with("source", shot.projectile.kind().name());
        react(line.item("weapon", shot.weapon), Scene::of(Some(shot.shooter)))
    }

    fn enter_combat(&self, entity: Entity, other: Option<Entity>) {
        _ = react(Line::new("combat").with("by", labels(other)), Scene::of(Some(entity)));
    }

    fn leave_combat(&self, entity: Entity) {
        _ = about("combat", entity);
    }

    fn projectile(&self, flight: &Flight) -> Verdict {
        let Vector { x, y, z } = flight.position;
        let at = seeing::place(Vector::new(x.round(), y.round(), z.round()));
        let line = match flight.progress {
            Progress::Hit(body) => Line::new("projectile").with("by", labels([body])),
            _ => Line::new("projectile"),
        };
        react(line.with("at", at), Scene::of(flight.shooter))
    }

    fn custom(&self, custom: &Custom) {
        for order in custom.data::<Vec<String>>().expect("orders are a list of strings") {
            match order.strip_prefix("on ").and_then(|rest| rest.split_once(' ')) {
                Some((event, order)) => {
                    let mut waiting = WAITING.get(Owner::Map).unwrap_or_default();
                    waiting.push((event.to_owned(), order.to_owned()));
                    WAITING.set(Owner::Map, &waiting);
                }
                None if order == "forget" => WAITING.set(Owner::Map, &Vec::new()),
                None => {
                    _ = orders::obey(
                        &order,
                        Scene { other: custom.other(), ..Scene::of(custom.subject) },
                    )
                }
            }
        }
    }
}

export_rules!(Probe);
