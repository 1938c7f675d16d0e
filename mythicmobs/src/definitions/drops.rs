//! Drops and drop tables.

use super::item;
use crate::game;
use crate::index::{Space, entry_text};
use crate::read::is_one_of;
use crate::read::{Call, Node, Sort, words};
use crate::remark::{Carried, Reason, malformed};
use crate::skills::mechanics::{refuse_own, refuse_sudo};
use crate::skills::{Aim, Args, Subject};
use crate::unit::{Need, Unit};
use crate::words::{percent, plain_number};
use crate::write::{Entry, Number, Section, Table, Toml, table};

/// How many lines of a mob's tables are searched for what is no item.
const MAX_SEARCHED: usize = 20_000;

/// How often a table's experience and money are written out, for its amount.
const MAX_TIMES: f64 = 8.0;

/// How often `DropsPerLevel` is dropped.
const LEVELS: &str = "(self.level - 1)";

const OF_PLUGINS: [(&str, &str); 8] = [
    ("heroesexp heroes-exp", "Heroes"),
    ("mcmmo-exp mcmmoexp", "mcMMO"),
    ("skillapi-exp skillapiexp", "SkillAPI"),
    ("champions-exp", "Champions"),
    ("mythicdrop mythicdrops", "MythicDrops"),
    ("phatloot phatloots", "PhatLoots"),
    ("mmoitems mmoitem", "MMOItems"),
    ("mmocoreexp", "MMOCore"),
];

pub enum Kind {
    /// An item or a table.
    Goods(Toml),
    Nothing,
    Experience,
    Money,
    Command(String),
}

pub struct Drop {
    pub kind: Kind,
    pub count: Number,
    /// Or its weight, in a table that picks.
    pub chance: f64,
}

impl Unit<'_> {
    /// One of the pack's items, or else one of the game's.
    pub fn item_name(&mut self, written: &str) -> Carried<String> {
        match self.index.find(Sort::Item, written) {
            Some(_) => Ok(self.index.ids[self.index.require(Sort::Item, written)?].clone()),
            None => game::ITEMS.material(written).map(Into::into),
        }
    }

    /// A drop table or an item, which may have attributes.
    pub(super) fn goods(&mut self, call: &Call) -> Carried<Toml> {
        let (name, index) = (call.name.trim_end_matches(':'), self.index);
        if let Some(plugin) = OF_PLUGINS.iter().find(|it| is_one_of(name, it.0)) {
            return Err(Reason::needs(plugin.1));
        }
        // A table may have the name of an item that it holds.
        let table = index.find(Sort::DropTable, name).filter(|&table| index.ids[table] != self.id);
        let is_exact = |sort| index.node(sort, name).is_some_and(|it| it.key == name);
        let is_item = !is_exact(Sort::DropTable)
            && (is_exact(Sort::Item) || game::ITEMS.find(name).is_some());
        if table.is_some() && !is_item {
            return Ok(index.ids[index.require(Sort::DropTable, name)?].clone().into());
        }
        let name = self.item_name(name).map_err(|_| Reason::missing("item or drop table", name))?;
        item::inline(self, name, call)
    }

    /// A line such as `diamond 1-3 0.5`.
    pub fn drop(&mut self, line: &str) -> Carried<Drop> {
        let mut words = words(line).map_err(malformed)?;
        // The oldest packs have `item:amount:chance`.
        if let [word] = words[..]
            && let Some((rest, chance)) = word.trim_start_matches("minecraft:").rsplit_once(':')
            && let Some((item, amount)) = rest.rsplit_once(':')
            && plain_number(chance).is_ok()
        {
            words = vec![item, amount, chance];
        }
        let (first, rest) =
            words.split_first().ok_or_else(|| malformed("the drop is empty".into()))?;
        let call = Call::parse(first).map_err(malformed)?;
        let (kind, amount) = match &*call.name.to_lowercase() {
            "nothing" | "air" => (Kind::Nothing, None),
            name @ ("exp" | "experience" | "xp" | "money") => {
                let amount =
                    Args::read(self, &call, Aim::default(), |it| Ok(it.given("amount a")))?;
                (if name == "money" { Kind::Money } else { Kind::Experience }, amount)
            }
            "cmd" | "command" => Args::read(self, &call, Aim::default(), |it| {
                refuse_sudo(it)?;
                let command = it.require("command cmd c")?;
                refuse_own(command.trim_start_matches('/'))
                    .map(|()| (Kind::Command(command.into()), None))
            })?,
            _ => (Kind::Goods(self.goods(&call)?), None),
        };
        let rest: Vec<_> = rest
            .iter()
            .filter(|word| word.parse::<f64>().is_ok() || game::slot(word).is_err())
            .collect();
        let is_share = |word: &str| {
            word.ends_with('%') || plain_number(word).is_ok_and(|it| it > 0.0 && it < 1.0)
        };
        let (count, chance) = match rest[..] {
            [] => ("1", "1"),
            [chance] if is_share(chance) => ("1", *chance),
            [count] => (*count, "1"),
            [count, chance] => (*count, *chance),
            _ => return Err(Reason::invalid(line, "an item, an amount and a chance")),
        };
        let count = amount.map_or_else(|| self.number(count), Ok)?;
        Ok(Drop { kind, count, chance: plain_number(chance)?.max(0.0) })
    }
}

/// How many of its drops a table picks by weight, if it does.
pub(super) fn rolls(unit: &mut Unit<'_>, table: &Node) -> Option<Number> {
    let mut number =
        |keys| table.get(keys).and_then(|key| unit.key(key, |unit| unit.number(&key.typed())));
    let total = number("totalitems");
    let rolls = match (number("minitems").or(total.clone()), number("maxitems").or(total)) {
        (Some(least), Some(most)) if least != most => {
            Number::Formula(format!("roll({least}, {most})"))
        }
        (Some(rolls), Some(_)) => rolls,
        (least, most) => {
            if least.or(most).is_some() {
                unit.approximate("`MinItems` or `MaxItems` on its own is ignored");
            }
            return None;
        }
    };
    Some(unit.within_limits("a table's number of items", rolls, 0.0..=256.0))
}

/// None for what is no item, unless it is a blank that a roll may pick.
fn member(
    unit: &mut Unit<'_>,
    Drop { kind, count, chance }: Drop,
    is_rolled: bool,
) -> Option<Table> {
    let count = unit.within_limits("an amount", count, 0.0..=6400.0);
    let keys = match kind {
        Kind::Goods(Toml::Table(item)) => item.unless("count", count, 1.0),
        Kind::Goods(name) => table! { item = name }.unless("count", count, 1.0),
        _ if is_rolled => return Some(table! { weight = chance }),
        _ => return None,
    };
    Some(if is_rolled {
        keys.unless("weight", chance, 1.0)
    } else {
        keys.unless("chance", percent(chance.min(1.0)), "100%")
    })
}

/// Those of a table, on its mob and on the killer.
pub(super) fn conditions(unit: &mut Unit<'_>, table: &Node) -> Vec<String> {
    let mut tests = Vec::new();
    for (keys, who) in [("conditions", "self"), ("triggerconditions", "other")] {
        for line in table.get(keys).map(Node::members).unwrap_or_default() {
            let test = unit.member(line, |unit, line| unit.requirement(line, Subject::entity(who)));
            tests.extend(test.unwrap_or(Some("false".into())));
        }
    }
    tests
}

pub(super) fn is_by_chance(tests: &[String]) -> bool {
    tests.iter().any(|test| test.contains("random("))
}

pub fn table(unit: &mut Unit<'_>, node: &Node) -> Vec<Section> {
    let is_known = |key: &&Node| {
        key.is("drops totalitems minitems maxitems conditions triggerconditions") || key.is_empty()
    };
    node.entries().iter().filter(|key| !is_known(key)).for_each(|key| unit.unknown(key, "key"));
    let (rolls, tests) = (rolls(unit, node), conditions(unit, node));
    // A chance is rolled once for all of its items.
    let is_wrapped = is_by_chance(&tests);
    let own_tests = if is_wrapped { Vec::new() } else { tests.clone() };
    let entry = |line: &Node| {
        let keys = unit.member(line, |unit, text| {
            let drop = unit.drop(text)?;
            if (rolls.is_some() || is_wrapped) && !matches!(drop.kind, Kind::Goods(_) | Kind::Nothing) {
                unit.approximate("experience, money and commands in a table that picks or has a chance are rolled apart from its items");
            }
            Ok(member(unit, drop, rolls.is_some()))
        });
        Entry {
            spot: line.spot,
            value: keys.flatten().map(|keys| keys.with_all("if", own_tests.clone()).into()),
        }
    };
    let drops: Vec<_> =
        node.get("drops").map(Node::members).unwrap_or_default().iter().map(entry).collect();
    let (id, keys) = (unit.id, Table::default().with_some("rolls", rolls).with("drops", drops));
    let section = |name: &str, keys| Section::of(format!("loot.{name}"), node.spot, keys);
    if !is_wrapped {
        return vec![section(id, keys)];
    }
    let inner = unit.new_name(Space::Goods, &format!("{id} drops"));
    vec![
        section(id, table! { drops = [table! { item = &*inner }.with_all("if", tests)] }),
        section(&inner, keys),
    ]
}

/// What a mob's tables hold besides items, which a loot table cannot.
#[derive(Default)]
struct Extras {
    /// The terms of a sum.
    experience: Vec<String>,
    actions: Vec<Entry>,
    searched: usize,
}

impl Extras {
    fn add(
        &mut self,
        unit: &mut Unit<'_>,
        drop: &Drop,
        chance: f64,
        tests: &[String],
        depth: usize,
    ) -> Carried<()> {
        let gate =
            Table::default().with_all("if", tests.into()).unless("chance", percent(chance), "100%");
        let amount = drop
            .count
            .fixed()
            .map_or_else(|| format!("${{{}}}", drop.count), |_| drop.count.to_string());
        let command = match &drop.kind {
            Kind::Nothing => return Ok(()),
            Kind::Goods(goods) => {
                let (before, times) = (
                    self.experience.len() + self.actions.len(),
                    drop.count.fixed().filter(|&it| it <= MAX_TIMES),
                );
                (0..times.unwrap_or(1.0) as u32)
                    .for_each(|_| self.search(unit, goods, chance, tests, depth));
                if times.is_none() && self.experience.len() + self.actions.len() > before {
                    unit.approximate(
                        "a table's experience, money and commands come once, whatever its amount",
                    );
                }
                return Ok(());
            }
            Kind::Experience => {
                let luck = (chance < 1.0).then(|| format!("random(0, 1) < {}", percent(chance)));
                let tests: Vec<_> =
                    tests.iter().map(|test| format!("({test})")).chain(luck).collect();
                let count = &drop.count;
                self.experience.push(if tests.is_empty() {
                    count.to_string()
                } else {
                    format!("if({}, {count}, 0)", tests.join(" and "))
                });
                return Ok(());
            }
            Kind::Money => {
                unit.need(Need::Plugin("an economy with `/eco`"));
                format!("eco give ${{each}} {amount}")
            }
            Kind::Command(written) => unit.command(written)?,
        };
        let is_for_killer = command.contains("${each") || command.contains("${other");
        let killer = is_for_killer.then(|| table! { to = "attacker", where = "each.player" });
        let mut action = unit.console(command).and(killer.unwrap_or_default());
        if matches!(drop.kind, Kind::Command(_)) && drop.count != Number::Fixed(1.0) {
            let times = unit.within_limits("an amount", drop.count.clone(), 0.0..=100.0);
            action = table! { run = [action], times = times };
        }
        let action = action.and(gate);
        self.actions.push(Entry::new(unit.spot, action));
        Ok(())
    }

    /// Looks through a table. What is wrong in it is noted where it stands, and not here.
    fn search(
        &mut self,
        unit: &mut Unit<'_>,
        goods: &Toml,
        chance: f64,
        tests: &[String],
        depth: usize,
    ) {
        let index = unit.index;
        let Some(table) = index.drop_table(goods).filter(|_| depth < 16) else { return };
        let quiet = &mut Unit::new(index, table, unit.context);
        let node = index.definitions[table].node;
        let (rolls, tests) = (rolls(quiet, node), [tests, &conditions(quiet, node)].concat());
        let lines = node.get("drops").map(Node::members).unwrap_or_default();
        self.searched += lines.len();
        if self.searched > MAX_SEARCHED {
            return unit.approximate(format!("past {MAX_SEARCHED} lines of a mob's tables, experience, money and commands are lost"));
        }
        let drops: Vec<_> =
            lines.iter().filter_map(|line| quiet.drop(&entry_text(line)).ok()).collect();
        let weights: f64 = drops.iter().map(|drop| drop.chance).sum();
        let factor = rolls.map_or(1.0, |rolls| rolls.fixed().unwrap_or(1.0) / weights);
        for drop in &drops {
            unit.or_without(|unit| {
                self.add(unit, drop, chance * (drop.chance * factor).min(1.0), &tests, depth + 1)
            });
        }
    }
}

/// Gives a mob its drops and experience. The result is what it pays by commands, if anything.
pub fn of_mob<'n>(
    unit: &mut Unit<'_>,
    mob: &mut Section,
    lists: impl Iterator<Item = &'n Node>,
    keeps_drops: bool,
) -> Option<Vec<Entry>> {
    let (mut extras, mut entries, mut experience_spot) = (Extras::default(), Vec::new(), mob.spot);
    for list in lists {
        let (is_per_level, mut own) = (list.is("dropsperlevel"), Vec::new());
        for line in list.members().iter().filter(|line| !line.is_empty()) {
            let keys = unit.member(line, |unit, text| {
                let (mut drop, terms) = (unit.drop(text)?, extras.experience.len());
                if is_per_level && !matches!(drop.kind, Kind::Goods(_)) {
                    drop.count = Number::Formula(format!("{} * {LEVELS}", drop.count));
                }
                let tests = Vec::from_iter(is_per_level.then(|| "self.level > 1".into()));
                extras.add(unit, &drop, drop.chance.min(1.0), &tests, 0)?;
                if extras.experience.len() > terms {
                    experience_spot = line.spot;
                    if is_per_level && (drop.chance < 1.0 || matches!(drop.kind, Kind::Goods(_))) {
                        unit.approximate("experience with a chance, or in a table, is rolled once for all levels");
                    }
                }
                Ok(member(unit, drop, false))
            });
            own.push(Entry { spot: line.spot, value: keys.flatten().map(Into::into) });
        }
        if is_per_level && own.iter().any(|entry| entry.value.is_some()) {
            let name = unit.new_name(Space::Goods, &format!("{} per level", unit.id));
            unit.output.sections.push(Section::of(
                format!("loot.{name}"),
                list.spot,
                table! { drops = own },
            ));
            own = vec![Entry::new(list.spot, table! { item = name, count = LEVELS })];
        }
        entries.extend(own);
    }
    if !keeps_drops || entries.iter().any(|entry| entry.value.is_some()) {
        mob.set("drops", mob.spot, entries);
        keeps_drops.then(|| mob.set("keep_drops", mob.spot, true));
    }
    let sum = extras.experience.join(" + ");
    if !(keeps_drops && sum.is_empty()) {
        let points = if sum.is_empty() { Ok(0.0) } else { plain_number(&sum) };
        mob.set("experience", experience_spot, points.map_or(Toml::from(sum), Into::into));
    }
    Some(extras.actions).filter(|actions| !actions.is_empty())
}
