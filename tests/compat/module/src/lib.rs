//! Calls every import of tussle:rules@1.0.0, and shows what each getter gave in a `custom` effect.

mod acts;
mod sees;

use serde_json::{Value, json};
use tussle_sdk::bindings::tussle::rules::setup::{config_number, config_text};
use tussle_sdk::effects::{self, Grant};
use tussle_sdk::event::{self, Note};
use tussle_sdk::report::{self, Explainer};
use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{
    Command, Custom, Death, Entity, EventKind, Heal, Hit, Item, NewItem, Problem, Rules, Setup,
    Timer, Verdict, random,
};

/// Too long for `peek` alone.
const STORY: Key<String> = Key::new("story").version(2, |_, bytes| state::decode(bytes));
const HITS: Key<u32> = Key::new("hits");

pub struct EveryImport {
    started_with: Value,
}

fn show(name: &str, seen: Value) {
    effects::custom(name, &seen, None, None);
}

impl Rules for EveryImport {
    fn start(setup: &Setup) -> Result<Self, Problem> {
        use EventKind::*;

        for kind in [Load, Tick, Remove, Damaged, Heal, Healed, Join, Leave, Item] {
            setup.on(kind).every();
        }
        setup.on(Spawn).kind("minecraft:zombie");
        setup.on(Hurt).with_nearby(8.0).tag("boss");
        setup.on(Hurt).attacker_tag("archer");
        setup.on(Death).attacker_kind("minecraft:player");
        setup.on(Custom).named("ping");
        setup.command("act", "/act [panic]", Some("compat.act"));
        setup.need("message");
        setup.warn(&Problem::config("size", "a warning about the config"));
        setup.warn(&Problem::file("notes/hello.txt", 1, "a warning about a file"));
        let started_with = json!({
            "config": setup.config::<Value>()?,
            "size": config_number("size"),
            "word": config_text("deep.word"),
            "files": setup.list_files("notes"),
            "file": setup.read_text("notes/hello.txt")?,
            "fact": setup.fact("weather"),
            "granted": [Grant::Click.is_given(), Grant::GameRule("pvp").is_given()],
        });
        Ok(Self { started_with })
    }

    fn load(&self) {
        show("load", self.started_with.clone());
    }

    fn tick(&self) {
        let keys: Vec<String> = state::keys(Owner::Map, "").collect();
        show("tick", json!([state::now(), keys, state::timer(Owner::Map, "bell")]));
    }

    fn spawn(&self, mob: Entity) -> Verdict {
        state::set_timer_with_nearby(mob, "roar", 2, 5.0);
        state::set_timer(mob, "never", 1);
        state::cancel_timer(mob, "never");
        state::set_timer(Owner::Map, "bell", 100);
        STORY.set(Owner::Map, &"a value of more than thirty-two bytes".to_owned());
        HITS.set_for(Owner::Map, &1, 3);
        show("spawn", json!([event::reason().name(), event::depth(), event::cause_label()]));
        Verdict::Keep
    }

    fn remove(&self, entity: Entity) {
        show("remove", json!([HITS.get(entity), STORY.get(Owner::Map)]));
        STORY.delete(Owner::Map);
    }

    fn hurt(&self, hit: &Hit) -> Verdict {
        show("hurt", sees::hit(hit));
        HITS.set(hit.victim(), &(HITS.get(hit.victim()).unwrap_or(0) + 1));
        Note::new("weight").set_number(2.5);
        Note::new("mood").set_text("grim");
        event::report_amount(70.0);
        Explainer::current().number("doubled", hit.amount() * 2.0);
        Explainer::current().text("why", "always");
        if let (None, Some(near)) = (hit.attacker(), event::nearby().next()) {
            hit.set_attacker(near);
            hit.set_victim(hit.victim());
        }
        Verdict::Amount(hit.amount() * 2.0)
    }

    fn damaged(&self, hit: &Hit) {
        show(
            "damaged",
            json!([hit.amount(), Note::new("weight").number(), Note::new("mood").text()]),
        );
    }

    fn heal(&self, heal: &Heal) -> Verdict {
        if heal.healer().is_some() { Verdict::Final(heal.amount() + 1.0) } else { Verdict::Cancel }
    }

    fn healed(&self, heal: &Heal) {
        show("healed", json!([heal.entity().id().to_string(), heal.amount()]));
    }

    fn death(&self, death: &Death) {
        let drops: Vec<Value> = death.drops().into_iter().map(sees::item).collect();
        show("death", json!([drops, death.experience()]));
        death.set_message(&acts::obituary(death));
        death.clear_drops();
        death.add_drop(NewItem::new("minecraft:bone").make());
        death.set_experience(12);
    }

    fn join(&self, player: Entity) {
        let online: Vec<_> = Entity::online().map(Entity::name).collect();
        show("join", json!([Entity::online_count(), online, player.id().entity().name()]));
    }

    fn leave(&self, player: Entity) {
        report::info("a player left");
        show("leave", json!([player.name(), event::reason().name()]));
    }

    fn item(&self, _: Entity, item: Item) {
        show("item", sees::item(item));
    }

    fn timer(&self, timer: &Timer) {
        show("timer", json!([timer.name, timer.owner.is_some(), random::below(1_000_000)]));
    }

    fn command(&self, command: &Command) -> Verdict {
        assert!(command.args != "panic", "it was asked to");
        command.sender.into_iter().for_each(acts::every_effect);
        Verdict::Cancel
    }

    fn custom(&self, custom: &Custom) {
        let data = custom.data::<Value>().ok();
        let parties = [custom.subject, custom.other()].map(|party| party.and_then(Entity::name));
        show("pong", json!([custom.name, data, parties, effects::has_listener("ping")]));
    }
}

tussle_sdk::export_rules!(EveryImport);
