//! The first pass over the files: what they define, and which mob extends which.

use std::collections::BTreeMap;

use super::{Aura, Faction, List, LootTable, Rule, mob, named_item, projectile, spawner};
use crate::scope::Report;
use crate::source::{Fields, Key, Node, Parsed, Shape, unknown};

/// The keys at the top of a file.
pub const SECTIONS: [Key; 10] = [
    Key::new("mobs", Shape::ByName(&Shape::Table(mob::KEYS)), "Mobs by name."),
    Key::new("rules", Shape::ByName(&Rule::SHAPE), "The map's rules by name."),
    Key::new("actions", Shape::ByName(&List::NAMED), "Lists of actions by name, for `run`."),
    Key::new("spawners", Shape::ByName(&Shape::Table(spawner::KEYS)), "Spawners by name."),
    Key::new(
        "variables",
        Shape::ByName(&Shape::Scalar),
        "Each variable's first value, which also gives its type.",
    ),
    Key::new("factions", Shape::ByName(&Shape::Table(Faction::KEYS)), "Factions by name."),
    Key::new(
        "items",
        Shape::ByName(&Shape::Table(named_item::KEYS)),
        "The map's own items by name.",
    ),
    Key::new("loot", Shape::ByName(&Shape::Table(LootTable::KEYS)), "Loot tables by name."),
    Key::new("auras", Shape::ByName(&Shape::Table(Aura::KEYS)), "Auras by name."),
    Key::new(
        "projectiles",
        Shape::ByName(&Shape::Table(projectile::KEYS)),
        "Scripted projectiles by name, for `launch`.",
    ),
];

const MAX_GENERATIONS: usize = 16;

/// Definitions by name, in the order in which they were written.
pub type Section<'a> = Vec<(String, Node<'a>)>;

pub struct Outline<'a> {
    pub mobs: Vec<MobOutline<'a>>,
    pub rules: Section<'a>,
    pub lists: Section<'a>,
    pub spawners: Section<'a>,
    pub variables: Section<'a>,
    pub factions: Section<'a>,
    pub items: Section<'a>,
    pub loot: Section<'a>,
    pub auras: Vec<AuraOutline<'a>>,
    pub projectiles: Vec<(String, Fields<'a>)>,
}

pub struct AuraOutline<'a> {
    pub id: String,
    pub fields: Fields<'a>,
    pub rules: Section<'a>,
}

pub struct MobOutline<'a> {
    pub id: String,
    pub fields: Fields<'a>,
    pub rules: Section<'a>,
    pub phases: Section<'a>,
    /// The mobs that it extends, eldest first, and then itself.
    pub lineage: Vec<usize>,
    /// Whether its `extends` is wrong.
    pub has_lost_elders: bool,
}

impl<'a> Outline<'a> {
    pub fn read(roots: impl Iterator<Item = Node<'a>>, report: &mut Report) -> Self {
        let files: Vec<_> = roots.filter_map(|root| report.keep(root.table(&SECTIONS))).collect();
        let [mobs, rules, lists, spawners, variables, factions, items, loot, auras, projectiles] =
            SECTIONS.map(|key| section(&files, key.name, report));
        let mut tables = |section: Section<'a>, keys| {
            let table = |(id, node): (String, Node<'a>)| Some((id, report.keep(node.table(keys))?));
            section.into_iter().filter_map(table).collect::<Vec<_>>()
        };
        let (mobs, auras) = (tables(mobs, mob::KEYS), tables(auras, Aura::KEYS));
        let projectiles = tables(projectiles, projectile::KEYS);
        let mut part =
            |fields: &Fields<'a>, key| section(std::slice::from_ref(fields), key, report);
        let aura = |(id, fields)| AuraOutline { id, rules: part(&fields, "rules"), fields };
        let auras = auras.into_iter().map(aura).collect();
        let mob = |(id, fields)| {
            let (rules, phases) = (part(&fields, "rules"), part(&fields, "phases"));
            MobOutline { id, fields, rules, phases, lineage: Vec::new(), has_lost_elders: false }
        };
        let mobs = mobs.into_iter().map(mob).collect();
        let mut outline = Self {
            mobs,
            rules,
            lists,
            spawners,
            variables,
            factions,
            items,
            loot,
            auras,
            projectiles,
        };
        outline.trace_lineages(report);
        outline
    }

    fn trace_lineages(&mut self, report: &mut Report) {
        let indices: BTreeMap<String, usize> =
            self.mobs.iter().enumerate().map(|(index, mob)| (mob.id.clone(), index)).collect();
        for index in 0..self.mobs.len() {
            let lineage =
                (!report.is_full()).then(|| report.keep(self.lineage(index, &indices))).flatten();
            self.mobs[index].has_lost_elders = lineage.is_none();
            self.mobs[index].lineage = lineage.unwrap_or_else(|| vec![index]);
        }
    }

    fn lineage(&self, index: usize, indices: &BTreeMap<String, usize>) -> Parsed<Vec<usize>> {
        let mut lineage = vec![index];
        while let Some(node) = self.mobs[lineage[0]].fields.get("extends") {
            let name = node.word()?;
            let known = indices.keys().map(String::as_str);
            let parent =
                *node.locate(indices.get(&name).ok_or_else(|| unknown("mob", &name, known)))?;
            if lineage.contains(&parent) {
                return Err(node.problem(format!("`{name}` ends up extending itself")));
            }
            if lineage.len() == MAX_GENERATIONS {
                return Err(node.problem(format!("`extends` goes over {MAX_GENERATIONS} deep")));
            }
            lineage.insert(0, parent);
        }
        Ok(lineage)
    }

    /// A mob and those that it extends, eldest first.
    pub fn generations(&self, index: usize) -> impl DoubleEndedIterator<Item = &MobOutline<'a>> {
        self.mobs[index].lineage.iter().map(|&elder| &self.mobs[elder])
    }

    /// A key of a mob, or else of the nearest mob that it extends.
    pub fn inherited(&self, index: usize, key: &str) -> Option<Node<'a>> {
        self.generations(index).rev().find_map(|mob| mob.fields.get(key))
    }
}

fn section<'a>(tables: &[Fields<'a>], key: &str, report: &mut Report) -> Section<'a> {
    let mut places = BTreeMap::new();
    let mut section = Vec::new();
    for table in tables.iter().flat_map(|table| table.all(key)) {
        for node in report.keep(table.entries()).unwrap_or_default() {
            let Some(id) = report.keep(node.id()) else { continue };
            match places.insert(id.clone(), node.path()) {
                Some(path) if !report.is_full() => {
                    report.error(node.problem(format!("`{id}` is already defined in {path}")));
                }
                _ => section.push((id, node)),
            }
        }
    }
    section
}
