//! The texts and effects.

use tussle_sdk::effects::{self, Channel, Damage, Explosion, Floating};
use tussle_sdk::text::{Content, Extra};
use tussle_sdk::{Color, Death, Entity, NewItem, Text, Vector};

pub fn obituary(death: &Death) -> Text {
    let victim = death.victim();
    let card = Extra::HoverEntity {
        kind: victim.kind().name().into(),
        id: victim.id(),
        name: Some(Text::name(victim)),
    };
    let key =
        Content::Special { json: r#"{"keybind":"key.jump"}"#.into(), fallback: "Space".into() };
    let advice = Text::translate("compat.advice", " (press %s)", vec![key.into()])
        .with(Extra::HoverText(Text::new("or not").italic()))
        .with(Extra::Click { action: "suggest_command".into(), value: "/act".into() })
        .with(Extra::Insertion("act".into()))
        .with(Extra::Font("minecraft:alt".into()))
        .with(Extra::Shadow(0xFF10_2030));
    Text::from(Content::DeathMessage)
        .with(card)
        .then(" with ")
        .then(death.weapon().map(Text::item).unwrap_or_default().bold())
        .then(advice)
}

pub fn every_effect(player: Entity) {
    let (here, up) = (player.position(), Vector::new(0.0, 0.5, 0.0));
    let mut crown = NewItem::new("minecraft:golden_helmet");
    crown.name = Some("Crown".into());
    crown.components = r#"{"minecraft:damage":3}"#.into();
    let (crown, title) = (crown.make(), Text::new("Title").color(Color(0x12_3456)));

    effects::message_written(Some(player), Channel::ActionBar, |text| {
        text.name(player, Color::GOLD);
        text.words(" acts", Color::GRAY);
    });
    Floating::at(here + up).show(&title);
    effects::boss_bar("bar", Some(player), &title, 0.25, "blue");
    effects::hide_boss_bar("old", Some(player));
    effects::item_grid("grid", player, &title, 2, &[(crown, false), (crown, true)], false);
    effects::open_container("chest", player, &title, 2);
    effects::discard_container("old");
    effects::particle("minecraft:crit", here, 7, 1.5);
    effects::sound("minecraft:block.bell.use", here, 0.5, 1.25, Some(player));

    Damage::new(1.5, "minecraft:thorns").by(player).deal(player);
    effects::heal(player, 2.5, "mend");
    effects::set_health(player, 9.0);
    effects::set_attribute(player, "max_health", 30.0);
    effects::set_number(player, "no_ai", 1.0);
    effects::set_text(player, "team", "blue");
    effects::set_name(player, None);
    effects::remove_tag(player, "idle");
    effects::add_tag(player, "busy");
    effects::ignite(player, 30);
    effects::status(player, "minecraft:speed", 3, 200);
    effects::reaction(player, "pain", Some("pain2"), Some("idle"));
    effects::knockback(player, up);
    effects::teleport(player, here + up * 4.0);
    effects::equip(player, "head", Some(crown));
    effects::give_item(player, crown);

    effects::drop_item(here, crown);
    effects::summon("minecraft:wolf", here, Some(player), Some(player), "pet");
    effects::set_target(player, Some(player));
    effects::launch("minecraft:snowball", here, up, Some(player), "toss");
    Explosion { power: 2.0, breaks_blocks: true, label: "boom", ..Explosion::default() }
        .detonate(here);
    effects::remove(player);
    effects::game_rule("pvp", None);
    effects::console_command("eco give ${} 5", &[&player.name().unwrap_or_default()]);
}
