//! Gathers the names that the files define, before any definition is read.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::Outline;
use super::{Projectile, faction_tag};
use crate::expr::{Value, is_field};
use crate::scope::{Class, Host, MobName, Names, Report, Variable};
use crate::source::vocabulary::{DAMAGE_TAGS, DAMAGE_TYPES, ITEMS, KINDS};
use crate::source::{Name, Node, Parsed};

/// Words with a meaning of their own in `to`, `at` and `for`.
const RESERVED: &str = "self each victim attacker source target owner vehicle passenger \
                        players mobs all minions foes everyone";

/// Those that a mob may have for its name, and then hides.
const ALSO_RESERVED: &str =
    "origin other giver targets player monsters attackers default other_factions";

/// Whether a word has a meaning where a mob's or a faction's name could stand.
pub fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').chain(ALSO_RESERVED.split(' ')).any(|word| word == name)
}

pub fn read(outline: &Outline<'_>, host: &Host<'_>, report: &mut Report) -> Names {
    let tags = host.damage_types.values().flatten().map(String::as_str);
    let flying = outline.projectiles.iter().enumerate();
    let mut names = Names {
        mobs: BTreeMap::new(),
        mob_ids: outline.mobs.iter().map(|mob| mob.id.clone()).collect(),
        variables: BTreeMap::new(),
        phases: BTreeSet::new(),
        rules: outline.rules.iter().map(|rule| rule.0.clone()).collect(),
        factions: BTreeMap::new(),
        auras: outline.auras.iter().map(|aura| aura.id.clone()).zip(0..).collect(),
        projectiles: flying
            .map(|(place, (id, it))| (id.clone(), (place, Projectile::flies(it))))
            .collect(),
        items: outline.items.iter().map(|item| item.0.clone()).collect(),
        damage_types: DAMAGE_TYPES.with(host.damage_types.keys().map(String::as_str)),
        damage_tags: DAMAGE_TAGS.with(tags),
    };
    add_mobs(&mut names, outline, report);
    add_factions(&mut names, outline, report);
    for aura in &outline.auras {
        let rules = aura.rules.iter().map(|rule| format!("rules.{}", rule.0));
        let parts = rules.chain(["start".into(), "end".into()]);
        names.rules.extend(parts.map(|part| format!("auras.{}.{part}", aura.id)));
    }
    for (id, node) in outline.items.iter().chain(&outline.loot).filter(|it| ITEMS.has(&it.0)) {
        report.error(
            node.problem(format!("`{id}` is one of the game's items: give this another name")),
        );
    }
    for (id, node) in outline.loot.iter().filter(|table| names.items.contains(&table.0)) {
        report.error(node.problem(format!("`{id}` is already one of the map's items")));
    }
    for (name, node) in &outline.variables {
        let initial = report.keep(read_variable(name, *node)).unwrap_or(Value::Number(0.0));
        names
            .variables
            .insert(name.clone(), Variable { key: format!("variable/{name}"), initial }.into());
    }
    names
}

fn add_mobs(names: &mut Names, outline: &Outline<'_>, report: &mut Report) {
    let mut families = vec![Vec::new(); outline.mobs.len()];
    for (index, mob) in outline.mobs.iter().enumerate() {
        mob.lineage.iter().for_each(|&elder| families[elder].push(index));
    }
    for (index, (mob, family)) in outline.mobs.iter().zip(families).enumerate() {
        let kind = match outline.inherited(index, "kind") {
            Some(node) => {
                Some(report.keep(node.text().and_then(|kind| node.locate(KINDS.id(kind)))))
            }
            // The mob that it could not extend may have had one.
            None if mob.has_lost_elders => Some(None),
            None if family.len() == 1 => Some(report.keep(Err(mob.fields.node.problem(format!(
                "`{}` needs a `kind`, such as \"zombie\", or a mob that it `extends`",
                mob.id
            ))))),
            None => None,
        };
        // With a stand-in, whatever summons it is not blamed as well.
        let kind = kind.and_then(|kind| kind.or(Name::new("minecraft:pig").ok()));
        if RESERVED.split(' ').any(|word| word == mob.id) {
            report.error(mob.fields.node.problem(format!("`{}` is a reserved word", mob.id)));
        }
        names.mobs.insert(mob.id.clone(), MobName { kind, family: family.into() });
        names.rules.extend(mob.rules.iter().map(|rule| format!("{}.{}", mob.id, rule.0)));
        for (phase, _) in &mob.phases {
            names.rules.insert(format!("{}.phases.{phase}", mob.id));
            names.phases.insert(phase.clone());
        }
    }
}

fn add_factions(names: &mut Names, outline: &Outline<'_>, report: &mut Report) {
    let mut members = BTreeMap::<String, Vec<usize>>::new();
    for index in 0..outline.mobs.len() {
        if let Some(faction) = outline.inherited(index, "faction").and_then(Node::as_text) {
            members.entry(faction.trim().to_lowercase()).or_default().push(index);
        }
    }
    for (place, (id, node)) in outline.factions.iter().enumerate() {
        if is_reserved(id) {
            report.error(node.problem(format!("`{id}` is a reserved word")));
        } else if names.mobs.contains_key(id) || KINDS.has(id) {
            report.error(node.problem(format!(
                "`{id}` is already a mob or a kind: give the faction another name"
            )));
        }
        if let Some(tag) = report.keep(node.locate(Name::new(faction_tag(id)))) {
            let class = Class::Faction(tag, members.remove(id).unwrap_or_default().into());
            names.factions.insert(id.clone(), (place, class));
        }
    }
}

fn read_variable(name: &str, node: Node<'_>) -> Parsed<Value> {
    if is_field(name) {
        return Err(node.problem(format!("every entity already has `{name}`: rename this")));
    }
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(node.problem("a variable's name cannot begin with a digit"));
    }
    (node.as_flag().map(Value::Flag))
        .or_else(|| node.as_text().map(|text| Value::Text(text.into())))
        .or_else(|| Value::finite(node.as_number()?).ok())
        .ok_or_else(|| node.expected("a finite number, text, true or false"))
}
