//! Mechanics that show text and play sounds.

use tussle_mobs::source::vocabulary::SOUND_CATEGORIES;

use super::flow::listed;
use super::{Actions, Mechanic};
use crate::game;
use crate::remark::{Carried, Reason};
use crate::skills::Args;
use crate::write::{Table, Toml, snake, table, time};

pub const ALL: &[Mechanic] = &[
    Mechanic::new("message msg m", "`message`", |it| {
        let text = it.message("message msg m")?;
        it.on_entities(vec![table! { message = text }])
    }),
    Mechanic::new("actionmessage sendactionmessage am", "`message`, in the `action_bar`", |it| {
        let text = it.message("message msg m")?;
        it.on_entities(vec![table! { message = text, channel = "action_bar" }])
    }),
    Mechanic::new(
        "sendtitle sendtitlemessage title",
        "`message`, as a `title` and a `subtitle`",
        title,
    ),
    Mechanic::new("randommessage randommsg rmsg rm", "`run_one_of` those messages", |it| {
        let names = "messages message msgs msg m";
        let written = it.require(names)?;
        let messages = if it.call.is_quoted(names) { vec![written] } else { listed(written)? };
        let one = |written: &str| [table! { message = it.text(written.trim_matches('"')) }];
        let lists: Toml = messages.into_iter().map(one).collect();
        it.on_entities(vec![table! { run_one_of = lists }])
    }),
    Mechanic::new("speak speech", "`floating_text`, and a `message` to players nearby", speak),
    Mechanic::new("hologram holo summonhologram", "`floating_text`", |it| {
        let action = table! { floating_text = it.message("text t")?, duration = it.ticks("stay time", 100.0), rises = false };
        it.at_places(vec![action])
    }),
    Mechanic::new(
        "barcreate baradd createbar barset barupdate",
        "`boss_bar`, for the players who are near then",
        |it| {
            it.approximate("a skill's boss bar is shown to those who are near when it is set");
            let (id, progress) = (bar_id(it), it.number("value v", 1.0));
            let title = it.get("display d").map(|text| it.text(text));
            let color = it.get("color c").unwrap_or("red").to_lowercase();
            let style = it.get("style s").and_then(crate::definitions::looks::bar_style);
            let bar = table! { boss_bar = id, progress = progress, color = color }
                .with_some("title", title)
                .with_some("style", style);
            Ok(vec![bar.with("to", "players").and(it.around(64.0, false))])
        },
    ),
    Mechanic::new("barremove removebar", "`hide_boss_bar`", |it| {
        Ok(vec![table! { hide_boss_bar = bar_id(it), to = "everyone" }])
    }),
    Mechanic::new("sound s", "`sound`", |it| {
        let category = it.get("soundcategory category sc").and_then(|written| {
            // Bukkit has some of them in the plural.
            let is_it =
                |name: &&str| name.eq_ignore_ascii_case(written.trim_end_matches(['s', 'S']));
            let known = SOUND_CATEGORIES.words().find(is_it);
            it.or_without(|_| known.ok_or_else(|| Reason::missing("sound category", written)))
        });
        let sound = sound(it)?;
        let (volume, pitch) = (it.within("volume v", 1.0, 0.0..=100.0), it.number("pitch p", 1.0));
        // The game plays no higher.
        let pitch = pitch.fixed().map_or(pitch.into(), |pitch| Toml::from(pitch.clamp(0.0, 2.0)));
        it.at_places(vec![
            table! { sound = sound }
                .unless("volume", volume, 1.0)
                .unless("pitch", pitch, 1.0)
                .with_some("category", category.filter(|&it| it != "hostile")),
        ])
    }),
];

fn bar_id(it: &Args<'_, '_>) -> String {
    format!("{}_${{self}}", snake(it.get("name n").unwrap_or("infobar")))
}

/// One that the game lacks may be a resource pack's.
fn sound(it: &mut Args<'_, '_>) -> Carried<String> {
    let written =
        it.get("sound s").unwrap_or("entity.zombie.attack_iron_door").trim().to_lowercase();
    if !written.chars().all(|c| c.is_ascii_alphanumeric() || "_-./:".contains(c)) {
        return Err(Reason::invalid(&written, "a sound's name"));
    }
    let is_the_games =
        ["entity.", "block.", "item.", "ambient.", "mob.", "random.", "step.", "dig."];
    Ok(match game::SOUNDS.find(&written) {
        Some(name) => name.into(),
        None if written.contains(':') => written,
        None => {
            if is_the_games.iter().any(|start| written.replace('_', ".").starts_with(start)) {
                it.approximate(
                    Reason::from("the game has no such sound, so it needs a resource pack")
                        .and(&written),
                );
            }
            format!("minecraft:{written}")
        }
    })
}

fn title(it: &mut Args<'_, '_>) -> Actions {
    let times = table! {
        fade_in = it.ticks("fadein fi", 1.0),
        duration = it.ticks("duration d", 1.0),
        fade_out = it.ticks("fadeout fo", 1.0),
    };
    let subtitle =
        it.get("subtitle st").map(|text| table! { message = it.text(text), channel = "subtitle" });
    let title = it.get("title t").unwrap_or_default();
    let title = table! { message = it.text(title), channel = "title" };
    it.on_entities(
        subtitle.into_iter().chain([title]).map(|action| action.and(times.clone())).collect(),
    )
}

fn speak(it: &mut Args<'_, '_>) -> Actions {
    let written = it.require("message m")?;
    let [line, chat] = [("lineprefix lp", "&f"), ("chatprefix cp", "<caster.name>&f<&co> ")].map(
        |(names, usual)| {
            let prefix = it.get(names).unwrap_or(usual);
            it.text(&[prefix, written].concat())
        },
    );
    let duration = it
        .given("duration d t")
        .map_or(time(4.0 * written.chars().count() as f64), |ticks| ticks.ticks());
    let offset = [
        0.0.into(),
        Toml::from(format!("self.height + {}", it.number("offset o", 0.6))),
        0.0.into(),
    ];
    let mut actions: Vec<Table> = vec![
        table! { floating_text = line, duration = duration, rises = false, at = "self", offset = offset },
    ];
    let radius = it.radius("radius r", 12.0);
    if it.flag("sendchatmessage chatmessage chat", true) {
        actions.push(table! { message = chat, to = "players" }.and(it.around(radius, false)));
    }
    Ok(actions)
}
