//! A mob's keys.

use std::collections::HashMap;

use tussle_game_data::{DAMAGE_TAGS, MOBS};

use super::ai::Selectors;
use super::{drops, looks, options, triggers};
use crate::game;
use crate::index::{Outcome, entry_text, skill_entries};
use crate::read::{Line, Node, Sort, Spot, inherit};
use crate::remark::{Carried, Reason, Verdict};
use crate::skills::Context;
use crate::skills::conditions::among;
use crate::unit::Unit;
use crate::words::{flag, percent, plain_number};
use crate::write::{Entry, Number, Section, Table, Toml, table};

/// What a kind has of something by nature.
type Usual = fn(&tussle_game_data::Mob) -> f64;

/// What `LevelModifiers` can raise, with its key.
const BY_LEVEL: [(&str, &str, Option<Usual>); 7] = [
    ("health", "health", Some(|kind| kind.health)),
    ("damage", "attributes.attack_damage", Some(|kind| kind.attack_damage)),
    ("armor", "attributes.armor", Some(|kind| kind.armor)),
    ("knockbackresistance", "attributes.knockback_resistance", None),
    ("movementspeed", "attributes.movement_speed", Some(|kind| kind.movement_speed)),
    ("attackspeed", "attributes.attack_speed", None),
    ("scale", "attributes.scale", Some(|_| 1.0)),
];

/// Those that the plugin keeps from drowning or freezing, unless it is told not to.
const ZOMBIES: [&str; 4] = ["zombie", "husk", "zombie_villager", "drowned"];

/// A mob as it is put together.
pub struct Mob {
    id: String,
    pub section: Section,
    /// Those that its keys and options come to.
    rules: Vec<Section>,
    prevents: Vec<&'static str>,
    pub keeps_drops: bool,
    /// Whether the slots that it has no equipment for are empty.
    pub is_bare: bool,
    pub repeats_skills: bool,
    has_power: bool,
    /// The keys that hold numbers, for `LevelModifiers` to add to.
    numbers: Vec<(String, Number)>,
}

impl Mob {
    pub fn rule(&mut self, name: &str, node: &Node, keys: Table) {
        let header = format!("mobs.{}.rules.{name}", self.id);
        self.rules.retain(|rule| rule.header != header);
        self.rules.push(Section::of(header, node.spot, keys));
    }

    pub fn prevent(&mut self, what: &'static str, is_prevented: bool) {
        self.prevents.retain(|&it| it != what);
        self.prevents.extend(is_prevented.then_some(what));
    }

    pub fn set_number(&mut self, key: &str, spot: Spot, number: Number) {
        self.numbers.push((key.into(), number.clone()));
        self.section.set(key, spot, number);
    }
}

pub fn write(unit: &mut Unit<'_>, own: &Node) -> Vec<Section> {
    let (node, lost) = inherit(own, &|name| unit.index.node(Sort::Mob, name));
    if let Some((name, key)) = lost.first().zip(own.get("template templates")) {
        unit.key(key, |_| {
            Err::<(), _>(Reason::missing("template", name).and("or it leads back to this mob"))
        });
    }
    let mut mob = Mob {
        id: unit.id.into(),
        section: Section::new(format!("mobs.{}", unit.id), own.spot),
        rules: Vec::new(),
        prevents: vec!["leashing", "renaming"],
        keeps_drops: unit.index.pack.setting(&["preventotherdropsbydefault"]).map(flag)
            != Some(Ok(true)),
        is_bare: false,
        repeats_skills: false,
        has_power: false,
        numbers: Vec::new(),
    };
    kind(unit, &mut mob, &node);
    let keys = || node.entries().iter().filter(|key| !key.is_empty());
    keys().for_each(|key| apply(unit, &mut mob, key));
    for modifier in keys().filter(|key| key.is("levelmodifiers")).flat_map(Node::members) {
        unit.member(modifier, |unit, text| by_level(unit, &mut mob, modifier, text));
    }
    let drops = keys().filter(|key| key.is("drops dropsperlevel"));
    if let Some(payment) = drops::of_mob(unit, &mut mob.section, drops, mob.keeps_drops) {
        mob.rule("pay", own, table! { on = "death", do = payment });
    }
    freeze_name(unit, &mut mob, &node);
    unit.context.has_power = mob.has_power;
    let skills = triggers::rules(unit, skill_entries(&node));
    finish(unit, mob, own).into_iter().chain(skills).collect()
}

/// `mobs` renews a name that shows health at each hit. The plugin does so only by `setname`.
fn freeze_name(unit: &Unit<'_>, mob: &mut Mob, node: &Node) {
    let shows_health = matches!(mob.section.get("name"), Some(Toml::Text(name)) if name.contains("${") && name.contains("self.health"));
    let mut lines = skill_entries(node).filter_map(|line| Line::parse(&entry_text(line)).ok());
    if let Some(display) = node.get("display displayname").filter(|_| shows_health)
        && !lines.any(|line| unit.index.leads_to(&line, Outcome::Renames))
        && let Some(name) = mob.section.get("name").cloned()
    {
        mob.section.keys.retain(|key| key.0 != "name");
        mob.rule("name", display, table! { on = "spawn", do = [table! { set_name = name }] });
    }
}

fn kind(unit: &mut Unit<'_>, mob: &mut Mob, node: &Node) {
    let kind = match (node.get("type mobtype"), game::kind(&node.key)) {
        (Some(key), _) => unit.key(key, |_| {
            let kind = game::kind(&key.typed()).filter(|kind| kind.name != "player");
            kind.ok_or_else(|| Reason::missing("mob type", &key.typed()).and("so this is a zombie"))
        }),
        // One that is named after a kind stands in for all of that kind.
        (None, Some(kind)) => {
            mob.section.set("replaces", node.spot, kind.name);
            mob.prevents.clear();
            Some(kind)
        }
        (None, None) if unit.index.survey.templates.contains(&node.key.to_lowercase()) => None,
        (None, None) => {
            unit.remark(
                Verdict::LeftOut,
                Reason::mistake("a mob has no `Type`", "it has no `Type`, so this is a zombie"),
            );
            None
        }
    };
    let (name, spot) = (
        kind.as_ref().map_or("zombie", |kind| kind.name),
        node.get("type mobtype").unwrap_or(node).spot,
    );
    mob.section.keys.insert(0, ("kind".into(), Entry::new(spot, name)));
    mob.prevent("converting", ZOMBIES.contains(&name));
    mob.prevent("clicks", name == "villager" && node.get("type mobtype").is_some());
    kind.and_then(|kind| kind.flag)
        .into_iter()
        .for_each(|flag| mob.section.set(&format!("properties.{flag}"), spot, true));
}

fn apply(unit: &mut Unit<'_>, mob: &mut Mob, key: &Node) {
    let members = || key.members().iter().filter(|member| !member.is_empty());
    match &*key.key.trim().to_lowercase() {
        "type" | "mobtype" | "skills" | "drops" | "dropsperlevel" | "levelmodifiers" => {}
        "options" => {
            for option in key.options().into_iter().filter(|option| !option.is_empty()) {
                unit.key(option, |unit| options::apply(unit, mob, option));
            }
        }
        "modules" => members()
            .for_each(|module| _ = unit.key(module, |unit| apply_module(unit, mob, module))),
        "bossbar" => {
            // Here a boss would never despawn.
            if looks::boss_bar(unit, &mut mob.section, key)
                && mob.section.get("properties.persistent").is_none()
            {
                mob.section.set("properties.persistent", key.spot, false);
            }
        }
        "equipment" => {
            for member in members() {
                for (slot, item) in unit.member(member, Unit::equipment).into_iter().flatten() {
                    mob.section.set(&format!("equipment.{slot}"), member.spot, item);
                }
            }
        }
        "aigoalselectors" => {
            let mut goals = Selectors::default();
            // What stands before a `clear` is cleared with the game's own.
            let clears = |member: &&Node| {
                member.typed().split_whitespace().any(|word| word.eq_ignore_ascii_case("clear"))
            };
            let first = members().position(|member| clears(&member)).unwrap_or(0);
            members().skip(first).for_each(|member| {
                _ = unit.member(member, |unit, line| goals.add_goal(unit, line))
            });
            goals.is_cleared.then(|| mob.section.set("goals", key.spot, goals.words()));
        }
        "aitargetselectors" => {
            let mut enemies = Selectors::default();
            members().for_each(|member| {
                _ = unit.member(member, |unit, line| enemies.add_enemy(unit, line))
            });
            mob.section.set("enemies", key.spot, enemies.enemies());
            enemies.follows_threat.then(|| mob.section.set("threat", key.spot, true));
        }
        "damagemodifiers" => {
            // Of two for one cause, as from a template, the later is used.
            let cause =
                |member: &Node| pair(member, entry_text(member).trim()).map(|pair| pair.0).ok();
            let last: HashMap<_, _> =
                members().map(|member| (cause(member), member.spot)).collect();
            for member in members().filter(|it| cause(it).is_none() || last[&cause(it)] == it.spot)
            {
                unit.member(member, |_, text| resist(mob, member, text));
            }
        }
        "killmessages" => kill_messages(unit, mob, key),
        _ => _ = unit.key(key, |unit| apply_value(unit, mob, key)),
    }
}

/// A key that has one value.
fn apply_value(unit: &mut Unit<'_>, mob: &mut Mob, key: &Node) -> Carried<()> {
    let (value, spot) = (key.typed(), key.spot);
    match &*key.key.trim().to_lowercase() {
        "display" | "displayname" if value.is_empty() => {}
        "display" | "displayname" => mob.section.set("name", spot, unit.text(&value)),
        "health" => {
            let health = unit.number(&value)?;
            let health = unit.within_limits("`Health`", health, 0.5..=1e15);
            mob.set_number("health", spot, health);
        }
        "damage" => mob.set_number("attributes.attack_damage", spot, unit.number(&value)?),
        "armor" | "armour" => mob.set_number("attributes.armor", spot, unit.number(&value)?),
        "level" => mob.section.set("level", spot, unit.number(&value)?),
        "faction" => mob.section.set("faction", spot, unit.faction(&value)),
        "mount" | "riding" => mob.section.set("mount", spot, unit.mob(&value)?),
        "threattable" => {
            mob.section.set("threat", spot, flag(&key.get("enabled").unwrap_or(key).typed())?)
        }
        // It only sorts the plugin's menus, so it is kept as a tag.
        "group" => mob.section.set("tags", spot, format!("group.{}", crate::write::snake(&value))),
        "model" => return Err(Reason::needs("ModelEngine")),
        // Before 2.0, some options stood among the keys.
        _ if options::find(key).is_some() => options::apply(unit, mob, key)?,
        _ => return Err(Reason::unsupported("key", key.key.trim())),
    }
    Ok(())
}

fn apply_module(unit: &mut Unit<'_>, mob: &mut Mob, module: &Node) -> Carried<()> {
    match flag(&module.typed())? {
        is_on if module.is("threattable threattables") => {
            mob.section.set("threat", module.spot, is_on)
        }
        false => {}
        true if module.is("immunitytable immunitytables") => {
            unit.approximate(
                "an attacker's invulnerability ticks are for all mobs of one name together",
            );
            let name = format!("has hit {}", mob.id);
            let has_hit = format!("attacker.{}", unit.variable(&name, &name, false));
            let actions = [
                table! { cancel = true, if = &*has_hit },
                table! { set = &*has_hit, value = true, duration = "10t", if = format!("not {has_hit}") },
            ];
            mob.rule(
                "immunity_table",
                module,
                table! { on = "hurt", if = "attacker", do = actions },
            );
            mob.section.set("properties.immunity_ticks", module.spot, 0.0);
        }
        true => return Err(Reason::unsupported("module", module.key.trim())),
    }
    Ok(())
}

/// The two words of `FIRE 0.5`, which may also be a key and its value.
fn pair(node: &Node, text: &str) -> Carried<(String, f64)> {
    let line = if node.key.is_empty() || node.is("damagemodifiers levelmodifiers") {
        text.into()
    } else {
        node.source()
    };
    let (name, number) =
        line.split_once([' ', ':']).ok_or_else(|| Reason::invalid(&line, "a name and a number"))?;
    Ok((name.to_lowercase(), plain_number(number)?))
}

fn resist(mob: &mut Mob, node: &Node, text: &str) -> Carried<()> {
    let (cause, factor) = pair(node, text)?;
    // Only a snow golem melts, and the game counts that as burning.
    let melts = mob.section.get("kind") == Some(&"snow_golem".into());
    let types = match &*cause {
        "melting" if !melts => return Ok(()),
        "melting" => vec!["on_fire"],
        cause => game::damage_types(cause)?,
    };
    if factor < 0.0 {
        let actions = [
            table! { heal = format!("amount * {}", Number::Fixed(-factor)) },
            table! { cancel = true },
        ];
        mob.rule(
            &format!("healed_by_{cause}"),
            node,
            table! { on = "hurt", if = among("damage_type", types), do = actions },
        );
    } else {
        let share = percent((1.0 - factor).max(-100.0));
        for name in types {
            // Without its namespace, it would be taken for the tag of that name.
            let key = if DAMAGE_TAGS.contains(&name) {
                format!("\"minecraft:{name}\"")
            } else {
                name.into()
            };
            mob.section.set(&format!("resist.{key}"), node.spot, &*share);
        }
    }
    Ok(())
}

fn by_level(unit: &mut Unit<'_>, mob: &mut Mob, node: &Node, text: &str) -> Carried<()> {
    let (name, step) = pair(node, text)?;
    if step == 0.0 {
        return Ok(());
    } else if name == "power" {
        let set = table! { set = unit.power_per_level(), value = step };
        mob.rule("power", node, table! { on = "spawn", do = [set] });
        mob.has_power = true;
        return Ok(());
    }
    let &(_, key, usual) = BY_LEVEL
        .iter()
        .find(|it| it.0 == name)
        .ok_or_else(|| Reason::unsupported("level modifier", &name))?;
    let own =
        mob.numbers.iter().rev().find(|number| number.0 == key).map(|number| number.1.clone());
    let kind = MOBS.iter().find(|it| mob.section.get("kind") == Some(&it.kind.into()));
    let base = own.or_else(|| Some(Number::Fixed(usual?(kind?)))).ok_or_else(|| {
        Reason::from("a level modifier needs the mob's own value to add to").and(&name)
    })?;
    mob.section.set(key, node.spot, format!("{base} + {} * (self.level - 1)", Number::Fixed(step)));
    Ok(())
}

fn kill_messages(unit: &mut Unit<'_>, mob: &mut Mob, key: &Node) {
    let prefix = unit.index.pack.setting(&["killmessageprefix"]).unwrap_or_default();
    let message = |node| {
        unit.member(node, |unit, text| {
            unit.context = Context { is_killing: true, ..Context::default() };
            Ok(table! { death_message = if text.is_empty() { String::new() } else { unit.text(&[prefix, text].concat()) } })
        })
    };
    let mut messages: Vec<_> = key.members().iter().filter_map(message).collect();
    if messages.len() > 1 {
        messages = vec![
            table! { run_one_of = messages.into_iter().map(|it| Entry::new(key.spot, [it])).collect::<Vec<_>>() },
        ];
    }
    mob.rule(
        "kill_message",
        key,
        table! { on = "kill", if = "victim.player", do = Toml::from_iter(messages) },
    );
}

/// With the plugin's defaults, where the game's differ.
fn finish(unit: &mut Unit<'_>, mut mob: Mob, own: &Node) -> Vec<Section> {
    let slots = ["mainhand", "offhand", "head", "chest", "legs", "feet"]
        .map(|slot| format!("equipment.{slot}"));
    let off = slots.into_iter().filter(|_| mob.is_bare).chain(["properties.picks_up_items".into()]);
    for key in off.collect::<Vec<_>>() {
        mob.section.get(&key).is_none().then(|| mob.section.set(&key, own.spot, false));
    }
    if !mob.prevents.is_empty() {
        mob.section.set("prevents", own.spot, Toml::from_iter(mob.prevents.clone()));
    }
    if mob.repeats_skills && !unit.output.thresholds.is_empty() {
        let reset = |(flag, below): &(String, String)| {
            Entry::new(
                own.spot,
                table! { set = &**flag, value = false, if = format!("not ({below})") },
            )
        };
        let actions: Vec<_> = unit.output.thresholds.iter().map(reset).collect();
        mob.rule("repeat_skills", own, table! { on = "healed", do = actions });
    }
    // The keys of one table stand together.
    let family = |key: &str| key.split_once('.').map(|it| it.0.to_owned());
    let order: Vec<_> = mob.section.keys.iter().map(|key| family(&key.0)).collect();
    mob.section.keys.sort_by_key(|key| {
        family(&key.0).map(|own| order.iter().position(|it| it.as_ref() == Some(&own)))
    });
    [mob.section].into_iter().chain(mob.rules).collect()
}
