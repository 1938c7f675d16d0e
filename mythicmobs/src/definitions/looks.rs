//! A mob's disguise and boss bar.

use crate::game;
use crate::read::{Node, Value};
use crate::remark::{Carried, Reason};
use crate::unit::{Need, Unit};
use crate::words::{flag, plain_number};
use crate::write::{Section, Toml, table};

const BAR_COLORS: [&str; 7] = ["pink", "blue", "red", "green", "yellow", "purple", "white"];

/// The options of a disguise that are properties of its mob.
const FLAGS: [&str; 2] = ["invisible", "glowing"];

pub struct Disguise {
    pub kind: &'static str,
    pub skin: Option<String>,
    /// Those of [`FLAGS`] that it has.
    pub flags: Vec<&'static str>,
}

/// From a line for LibsDisguises, such as `player Guard setSkin Notch`.
pub fn disguise(unit: &mut Unit<'_>, written: &str) -> Carried<Disguise> {
    let written = written.replace('"', "");
    let mut words = written.split([' ', ':']).filter(|word| !word.is_empty()).peekable();
    let name = words.next().unwrap_or_default();
    let unknown = || Reason::needs("LibsDisguises").and(format_args!("`{name}` is not a mob type"));
    let kind = game::kind(name).ok_or_else(unknown)?;
    let mut skin = (kind.name == "player").then(|| words.next()).flatten();
    let (mut flags, mut is_more) = (Vec::new(), kind.flag.is_some());
    while let Some(word) = words.next() {
        let option = word.to_lowercase();
        let is_on =
            words.next_if(|word| flag(word).is_ok()).is_none_or(|word| flag(word) == Ok(true));
        match FLAGS.into_iter().find(|&flag| option.strip_prefix("set") == Some(flag)) {
            Some(flag) => flags.extend(is_on.then_some(flag)),
            None if option == "setskin" && skin.is_some() => skin = words.next(),
            None => is_more = true,
        }
    }
    if is_more {
        unit.approximate(
            "a disguise has a kind and a skin, and may be invisible or glow, but no more",
        );
    }
    let is_name = |skin: &&str| {
        skin.len() <= 16 && skin.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    if skin.is_some_and(|skin| !is_name(&skin)) {
        unit.approximate("a disguise's skin must be a player's name");
    }
    unit.need(Need::Plugin("LibsDisguises"));
    Ok(Disguise { kind: kind.name, skin: skin.filter(is_name).map(Into::into), flags })
}

/// Gives a mob the disguise in a line, or in keys.
pub fn disguise_key(unit: &mut Unit<'_>, mob: &mut Section, node: &Node) -> Carried<()> {
    let part = |keys| node.get(keys).map(|it| it.typed().replace(' ', "_"));
    let line = match &node.value {
        Value::Map(options) => {
            let kind = part("type").ok_or_else(|| Reason::invalid(&node.typed(), "a disguise"))?;
            let skin =
                part("skin").or(part("player")).filter(|_| kind.eq_ignore_ascii_case("player"));
            let is_off = |it: &Node| it.is_empty() || flag(&it.typed()) == Ok(false);
            let options = options.iter().filter(|it| !it.is("type skin player") && !is_off(it));
            options.fold(format!("{kind} {}", skin.unwrap_or_default()), |line, it| {
                format!("{line} set{}", it.key)
            })
        }
        _ => node.typed(),
    };
    let Disguise { kind, skin, flags } = disguise(unit, &line)?;
    mob.set(
        "disguise",
        node.spot,
        skin.map_or(Toml::from(kind), |skin| table! { kind = kind, skin = skin }.into()),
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
                    let color =
                        BAR_COLORS.into_iter().find(|color| color.eq_ignore_ascii_case(&value));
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
                _ => return Err(Reason::unsupported("boss bar option", &key.key)),
            }
            Ok(())
        });
    }
    true
}
