//! The rules that the benchmarks time, each on an event of its own.

use tussle_sdk::effects::Channel;
use tussle_sdk::state::Key;
use tussle_sdk::{
    Color, Death, EventKind, Heal, Hit, Problem, Rules, Setup, Symbol, Text, Verdict, effects,
};

const HEALS: Key<u32> = Key::new("heals");

pub struct BenchRules {
    armor: Symbol,
    toughness: Symbol,
}

impl Rules for BenchRules {
    fn start(setup: &Setup) -> Result<Self, Problem> {
        for event in [EventKind::Hurt, EventKind::Heal, EventKind::Damaged, EventKind::Death] {
            setup.on(event).every();
        }
        Ok(Self { armor: Symbol::new("armor"), toughness: Symbol::new("armor_toughness") })
    }

    /// The simple hurt rule: vanilla's armour formula, and half as much again to a wounded mob.
    fn hurt(&self, hit: &Hit) -> Verdict {
        let (victim, amount) = (hit.victim(), hit.amount());
        let armor = victim.number_or(self.armor, 0.0);
        let toughness = victim.number_or(self.toughness, 0.0);
        let (health, max_health, is_player) =
            (victim.health(), victim.max_health(), victim.is_player());
        let points = (armor - amount / (2.0 + toughness / 4.0)).max(armor / 5.0).min(20.0);
        let bonus = if !is_player && health < max_health / 2.0 { 1.5 } else { 1.0 };
        Verdict::Amount(amount * (1.0 - points / 25.0) * bonus)
    }

    /// The stateful rule: each heal adds the entity's count of them, up to 3 and round again.
    fn heal(&self, heal: &Heal) -> Verdict {
        let count = HEALS.get(heal.entity()).unwrap_or(0).wrapping_add(1);
        HEALS.set(heal.entity(), &count);
        Verdict::Amount(heal.amount() + f64::from(count % 4))
    }

    /// The message rule: the victim's name in gold, and the whole points lost in red.
    fn damaged(&self, hit: &Hit) {
        effects::message_written(None, Channel::Chat, |text| {
            text.name(hit.victim(), Color::GOLD);
            text.words(" took ", Color::GRAY);
            text.words(itoa::Buffer::new().format(hit.amount() as u32), Color::RED);
        });
    }

    /// The same message, built as a tree first.
    fn death(&self, hit: &Death) {
        let lost = Text::new((hit.amount() as u32).to_string()).color(Color::RED);
        let name = Text::name(hit.victim()).color(Color::GOLD);
        effects::broadcast(&name.then(Text::new(" took ").color(Color::GRAY)).then(lost));
    }
}

tussle_sdk::export_rules!(BenchRules);
