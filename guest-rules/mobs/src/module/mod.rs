//! The module as the engine sees it: its start-up, its subscriptions and a handler for each event.

mod command;
mod describe;
mod start;
mod subscribe;

use tussle_sdk::event::{Note, Progress};
use tussle_sdk::{
    Click, Command, Custom, Death, Entity, Flight, Heal, Hit, Item, Problem, Rules, Setup, Shot,
    Timer, Verdict,
};

use crate::book::Trigger;
use crate::config::Config;
use crate::play::{Party, Program, Scene, Words};

/// The module.
pub struct Mobs {
    config: Config,
    program: Program,
}

impl Rules for Mobs {
    fn start(setup: &Setup) -> Result<Self, Problem> {
        start::start(setup)
    }

    fn load(&self) {
        let scene = Scene::new(&self.program, None);
        scene.start_timers(None);
        if self.program.index.has(Trigger::Every) {
            scene.start_player_timers(&Entity::online().map(Entity::id).collect::<Vec<_>>());
        }
        scene.start_spawners();
        scene.start_scouts();
        scene.fire(Trigger::Load);
    }

    fn spawn(&self, mob: Entity) -> Verdict {
        Scene::new(&self.program, Some(mob)).play(Scene::spawn)
    }

    fn loaded(&self, mob: Entity) {
        Scene::new(&self.program, Some(mob)).loaded();
    }

    fn remove(&self, entity: Entity) {
        let scene = Scene::parting(&self.program, entity);
        scene.depart();
        if !scene.lives_on() {
            scene.fire(Trigger::Remove);
        }
    }

    fn convert(&self, new: Entity, old: Entity) {
        Scene::new(&self.program, Some(new)).convert(Party::present(old));
    }

    fn unloaded(&self, entity: Entity) {
        Scene::new(&self.program, Some(entity)).unloaded();
    }

    fn hurt(&self, hit: &Hit) -> Verdict {
        Scene { is_pending: true, ..Scene::of_hit(&self.program, hit) }.play(|scene| {
            scene.stop_friendly_fire();
            scene.apply_shot_damage();
            scene.fire_for_attacker(Trigger::Attack);
            scene.resist();
            scene.fire(Trigger::Hurt);
        })
    }

    fn damaged(&self, hit: &Hit) {
        let scene = Scene::after_hit(&self.program, hit);
        if hit.amount() > 0.0 || !Note::new("blocked").flag() {
            scene.fire_for_attacker(Trigger::Hit);
        }
        scene.wounded();
        scene.fire(Trigger::Damaged);
    }

    fn heal(&self, heal: &Heal) -> Verdict {
        Scene { is_pending: true, ..Scene::of_heal(&self.program, heal) }
            .play(|scene| scene.fire(Trigger::Heal))
    }

    fn healed(&self, heal: &Heal) {
        let scene = Scene::of_heal(&self.program, heal);
        scene.show_health();
        scene.fire(Trigger::Healed);
    }

    fn death(&self, death: &Death) {
        let (ended, scene) = (Some(death.victim().id()), Scene::after_hit(&self.program, death));
        let scene = Scene { death: Some(death), is_parting: true, ended, ..scene };
        scene.count_death();
        scene.drop_loot();
        scene.depart();
        scene.fire_for_attacker(Trigger::Kill);
        scene.fire(Trigger::Death);
        scene.end_variables();
    }

    fn join(&self, player: Entity) {
        let scene = Scene::new(&self.program, Some(player));
        scene.start_timers(scene.subject);
        scene.start_scout(player, Entity::online_count());
        scene.resume_auras(Party::present(player));
        scene.fire(Trigger::Join);
    }

    fn leave(&self, player: Entity) {
        let scene = Scene { is_parting: true, ..Scene::new(&self.program, Some(player)) };
        scene.stop_timers(player);
        scene.lose_bars(player);
        scene.fire(Trigger::Leave);
    }

    fn item(&self, player: Entity, item: Item) {
        let scene = Scene { item: Some(item), ..Scene::new(&self.program, Some(player)) };
        scene.fire(Trigger::Item);
    }

    fn interact(&self, click: &Click) -> Verdict {
        let (attacker, item) = (Some(Party::present(click.player)), click.item);
        Scene { attacker, item, ..Scene::new(&self.program, Some(click.mob)) }.play(Scene::clicked)
    }

    fn use_item(&self, player: Entity, item: Item) -> Verdict {
        let scene = Scene { item: Some(item), ..Scene::new(&self.program, Some(player)) };
        scene.play(|scene| scene.fire(Trigger::Use))
    }

    fn shoot(&self, shot: &Shot) -> Verdict {
        let scene = Scene { item: shot.weapon, ..Scene::new(&self.program, Some(shot.shooter)) };
        scene.play(|scene| scene.fire(Trigger::Shoot))
    }

    fn enter_combat(&self, entity: Entity, other: Option<Entity>) {
        let attacker = other.map(Party::present);
        Scene { attacker, ..Scene::new(&self.program, Some(entity)) }.fire(Trigger::EnterCombat);
    }

    fn leave_combat(&self, entity: Entity) {
        Scene::new(&self.program, Some(entity)).fire(Trigger::LeaveCombat);
    }

    fn projectile(&self, flight: &Flight) -> Verdict {
        let victim = if let Progress::Hit(body) = flight.progress {
            Some(Party::present(body))
        } else {
            None
        };
        let words = &Words { flight: &flight.data(), ..Words::NONE };
        Scene { victim, words, ..Scene::new(&self.program, flight.shooter) }
            .play(|scene| scene.fly(flight))
    }

    fn timer(&self, timer: &Timer) {
        Scene { is_timer: true, ..Scene::new(&self.program, timer.owner) }.on_timer(&timer.name);
    }

    fn command(&self, command: &Command) -> Verdict {
        let (name, args) = (&command.name, Some(command.args.trim()));
        let aliases = &Note::new("aliases").text().unwrap_or_default();
        let words = &Words { name, aliases, args, ..Words::NONE };
        Scene { words, ..Scene::new(&self.program, command.sender) }.play(|scene| {
            scene.fire(Trigger::Command);
            if command.name == self.config.command && !scene.is_cancelled() {
                command::run(self, command);
            }
        })
    }

    fn custom(&self, custom: &Custom) {
        if describe::answer(&self.program.book, custom) {
            return;
        }
        let attacker = custom.other().map(Party::present);
        let words = &Words { name: &custom.name, ..Words::NONE };
        let scene = Scene { words, attacker, ..Scene::new(&self.program, custom.subject) };
        scene.fire(Trigger::Custom);
    }
}
