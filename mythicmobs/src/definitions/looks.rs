//! A mob's disguise and boss bar.

use tussle_mobs::source::vocabulary::BAR_COLORS;

use crate::game;
use crate::read::{Node, Value, is_one_of};
use crate::remark::{Carried, Reason};
use crate::unit::{Need, Unit};
use crate::words::{flag, plain_number};
use crate::write::{Section, Table, Toml, table};

/// The options of a disguise that are properties of its mob.
const FLAGS: [(&str, &str); 3] = [
    ("setinvisible", "invisible"),
    ("setglowing", "glowing"),
    ("setshowname setcustomnamevisible", "name_visible"),
];

pub struct Disguise {
    pub kind: &'static str,
    /// The keys that stand beside its kind.
    pub options: Table,
    /// Those of [`FLAGS`] that it has.
    pub flags: Vec<&'static str>,
}

/// From a line for LibsDisguises, such as `player Guard setSkin Notch`.
pub fn disguise(unit: &mut Unit<'_>, written: &str) -> Carried<Disguise> {
    let written = written.replace('"', "");
    let mut words = written.split([' ', ':']).filter(|word| !word.is_empty()).peekable();
    let name = words.next().unwrap_or_default();
    let unknown = || Reason::needs("LibsDisguises").and(format_args!("`{name}` is not a mob type"));
    let kind = game::kind(if name.eq_ignore_ascii_case("block") { "falling_block" } else { name })
        .ok_or_else(unknown)?;
    let (is_player, has_material) =
        (kind.name == "player", ["falling_block", "item"].contains(&kind.name));
    let mut skin = is_player.then(|| words.next()).flatten();
    let mut material =
        words.next_if(|word| has_material && !word.to_lowercase().starts_with("set"));
    let (mut is_baby, mut is_nameless) = (kind.flag == Some("baby"), false);
    let (mut flags, mut is_more) = (Vec::new(), kind.flag.is_some() && !is_baby);
    while let Some(word) = words.next() {
        let is_on =
            words.next_if(|word| flag(word).is_ok()).is_none_or(|word| flag(word) == Ok(true));
        match (FLAGS.iter().find(|flag| is_one_of(word, flag.0)), &*word.to_lowercase()) {
            (Some(flag), _) => flags.extend(is_on.then_some(flag.1)),
            (_, "setskin") if is_player => skin = words.next(),
            (_, "setnamevisible") if is_player => is_nameless = !is_on,
            (_, "setdynamicname") if is_player && is_on => {}
            (_, "setbaby" | "baby") if !is_player => is_baby = is_on,
            (_, "setblock" | "setitemstack") if has_material => material = words.next(),
            _ => is_more = true,
        }
    }
    if is_more {
        unit.approximate("a disguise has an option that is not supported");
    }
    let known = if kind.name == "item" { game::ITEMS } else { game::BLOCKS };
    let material = material.and_then(|written| unit.or_without(|_| known.material(written)));
    let is_name = |skin: &&str| {
        skin.len() <= 16 && skin.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    if skin.is_some_and(|skin| !is_name(&skin)) {
        unit.approximate("a disguise's skin must be a player's name");
    }
    unit.need(Need::Plugin("LibsDisguises"));
    let options = Table::default()
        .with_some("skin", skin.filter(is_name))
        .with_some("material", material)
        .unless("baby", is_baby, false)
        .unless("nameless", is_nameless, false);
    Ok(Disguise { kind: kind.name, options, flags })
}

/// Gives a mob the disguise in a line, or in keys.
pub fn disguise_key(unit: &mut Unit<'_>, mob: &mut Section, node: &Node) -> Carried<()> {
    let part = |keys| node.get(keys).map(|it| it.typed().replace(' ', "_"));
    let line = match &node.value {
        Value::Map(options) => {
            let kind = part("type").ok_or_else(|| Reason::invalid(&node.typed(), "a disguise"))?;
            let is_player = kind.eq_ignore_ascii_case("player");
            let first =
                if is_player { part("skin").or(part("player")) } else { part("block item") };
            let is_off =
                |it: &Node| it.is_empty() || flag(&it.typed()) == Ok(false) || it.typed() == "0";
            let options =
                options.iter().filter(|it| !it.is("type skin player block item") && !is_off(it));
            options.fold(format!("{kind} {}", first.unwrap_or_default()), |line, it| {
                format!("{line} set{}", it.key)
            })
        }
        _ => node.typed(),
    };
    let Disguise { kind, options, flags } = disguise(unit, &line)?;
    mob.set(
        "disguise",
        node.spot,
        if options.is_empty() {
            Toml::from(kind)
        } else {
            table! { kind = kind }.and(options).into()
        },
    );
    flags.into_iter().for_each(|flag| mob.set(&format!("properties.{flag}"), node.spot, true));
    Ok(())
}

/// None for a solid one.
pub fn bar_style(written: &str) -> Option<String> {
    let notches = written.rsplit('_').next().filter(|it| ["6", "10", "12", "20"].contains(it));
    notches.map(|notches| format!("notched_{notches}"))
}

/// Whether it has one.
pub fn boss_bar(unit: &mut Unit<'_>, mob: &mut Section, bar: &Node) -> bool {
    if bar.get("enabled").is_none_or(|it| flag(&it.typed()) != Ok(true)) {
        return false;
    }
    mob.set("boss_bar.color", bar.spot, "white");
    mob.set("boss_bar.within", bar.spot, 64.0);
    for key in bar.entries().iter().filter(|key| !key.is_empty() && !key.is("enabled")) {
        let value = key.typed();
        unit.key(key, |unit| {
            match &*key.key.to_lowercase() {
                "title" => mob.set("boss_bar.title", key.spot, unit.text(&value)),
                "range" => mob.set(
                    "boss_bar.within",
                    key.spot,
                    unit.limited("a radius", plain_number(&value)?, 1.0..=128.0),
                ),
                "color" => {
                    let color = BAR_COLORS.words().find(|color| color.eq_ignore_ascii_case(&value));
                    mob.set(
                        "boss_bar.color",
                        key.spot,
                        color.ok_or_else(|| Reason::missing("bar colour", &value))?,
                    );
                }
                "style" if value.eq_ignore_ascii_case("solid") => {}
                "style" => mob.set(
                    "boss_bar.style",
                    key.spot,
                    bar_style(&value).ok_or_else(|| Reason::missing("bar style", &value))?,
                ),
                _ if flag(&value) == Ok(false) => {}
                "createfog" => mob.set("boss_bar.fog", key.spot, flag(&value)?),
                "darkensky" => mob.set("boss_bar.dark", key.spot, flag(&value)?),
                "playmusic" => mob.set("boss_bar.music", key.spot, flag(&value)?),
                _ => return Err(Reason::unsupported("boss bar option", &key.key)),
            }
            Ok(())
        });
    }
    true
}
