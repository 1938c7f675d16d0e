//! What a mob wears and holds.

use std::collections::BTreeMap;

use super::drops::{conditions, is_by_chance, rolls};
use crate::game;
use crate::index::{Space, entry_text};
use crate::read::{Call, Node, Sort, is_one_of, words};
use crate::remark::{Carried, Reason, malformed};
use crate::unit::Unit;
use crate::words::{percent, plain_number};
use crate::write::{Section, Table, Toml, table};

struct Piece {
    slot: &'static str,
    /// None leaves the slot empty.
    item: Option<Toml>,
    /// Or its weight, in a table that picks.
    chance: f64,
}

impl Unit<'_> {
    /// The slots that a line such as `iron_sword HAND`, `iron_sword:0` or a table's name fills.
    pub fn equipment(&mut self, line: &str) -> Carried<Vec<(&'static str, Toml)>> {
        let name = line.trim();
        if let Some(place) = self.index.find(Sort::DropTable, name) {
            return Ok(self.outfit(place));
        }
        let piece = (!name.is_empty()).then(|| self.piece_in(name)).transpose()?;
        Ok(Vec::from_iter(piece.map(|piece| (piece.slot, self.first_of(vec![piece], &[])))))
    }

    /// An item with no slot is held.
    fn piece_in(&mut self, line: &str) -> Carried<Piece> {
        let words = words(line).map_err(malformed)?;
        let (first, rest) =
            words.split_first().ok_or_else(|| malformed("the line is empty".into()))?;
        let joined = first.rsplit_once(':').filter(|_| {
            rest.first().is_none_or(|word| plain_number(word).is_ok_and(|it| it.fract() != 0.0))
        });
        let (name, slot, more) = match (joined.filter(|parts| game::slot(parts.1).is_ok()), rest) {
            (Some((name, slot)), more) => (name, slot, more),
            (None, [slot, more @ ..]) => (*first, *slot, more),
            (None, []) => (*first, "hand", rest),
        };
        let call = Call::parse(name).map_err(malformed)?;
        let item =
            (!is_one_of(&call.name, "air nothing 0")).then(|| self.goods(&call)).transpose()?;
        let numbers = more.iter().map(|word| plain_number(word)).collect::<Carried<Vec<_>>>();
        let numbers = self.or_without(|_| numbers.map_err(|why| why.and("a line is for one slot")));
        let chance = numbers.and_then(|it| it.last().copied()).unwrap_or(1.0).max(0.0);
        Ok(Piece { slot: game::slot(slot)?, item, chance })
    }

    /// What a drop table with slots in its lines equips. What is wrong in its keys is noted where it stands.
    fn outfit(&mut self, place: usize) -> Vec<(&'static str, Toml)> {
        let (table, quiet) =
            (self.index.definitions[place].node, &mut Unit::new(self.index, place, self.context));
        let (rolls, tests) = (rolls(quiet, table), conditions(quiet, table));
        let lines =
            table.get("drops").map(Node::members).unwrap_or_default().iter().map(entry_text);
        let mut slots = BTreeMap::<_, Vec<Piece>>::new();
        let worn = |unit: &mut Self, line: &str| {
            let mut words = line.split_whitespace();
            let joined = words.next().and_then(|word| word.rsplit_once(':')).map(|parts| parts.1);
            match words.next().or(joined).is_some_and(|word| game::slot(word).is_ok()) {
                true => unit.piece_in(line),
                false => {
                    Err(Reason::from("a line of an equipment table has no slot, and is not worn")
                        .and(line))
                }
            }
        };
        for piece in lines.filter_map(|line| self.or_without(|unit| worn(unit, &line))) {
            // Of several for one slot, the last that comes is worn.
            slots.entry(piece.slot).or_default().insert(0, piece);
        }
        if slots.len() > 1 && is_by_chance(&tests) {
            self.approximate("an equipment table's chance is rolled for each of its slots");
        }
        if rolls.as_ref().is_some_and(|rolls| slots.len() > 1 || rolls.fixed() != Some(1.0)) {
            self.approximate("a table that picks equipment picks one item for each of its slots");
        }
        let one = |(slot, pieces)| match rolls {
            Some(_) => (slot, self.picked_from(pieces, &tests)),
            None => (slot, self.first_of(pieces, &tests)),
        };
        slots.into_iter().map(one).collect()
    }

    /// The first of these whose chance comes.
    fn first_of(&mut self, mut pieces: Vec<Piece>, tests: &[String]) -> Toml {
        if pieces.len() > 1 && pieces.iter().any(|it| it.item.is_none() && it.chance < 1.0) {
            self.approximate("a slot is not emptied by chance");
            pieces.sort_by_key(|it| it.item.is_none() && it.chance < 1.0);
        }
        if pieces[0].item.is_none() || pieces[0].chance >= 1.0 && tests.is_empty() {
            return pieces.swap_remove(0).item.unwrap_or(false.into());
        }
        let drop = |Piece { item, chance, .. }| {
            let drop = table! { item = item? }.unless("chance", percent(chance.min(1.0)), "100%");
            Some(drop.with_all("if", tests.into()))
        };
        self.gear(table! { drops = pieces.into_iter().filter_map(drop).collect::<Toml>() })
    }

    /// One of these, by weight.
    fn picked_from(&mut self, pieces: Vec<Piece>, tests: &[String]) -> Toml {
        let drop = |Piece { item, chance, .. }| {
            Table::default()
                .with_some("item", item)
                .with("weight", chance)
                .with_all("if", tests.into())
        };
        self.gear(table! { rolls = 1.0, drops = pieces.into_iter().map(drop).collect::<Toml>() })
    }

    /// The name of a new loot table, of which a slot takes the first item.
    fn gear(&mut self, keys: Table) -> Toml {
        let name = self.new_name(Space::Goods, &format!("{} gear", self.id));
        self.output.sections.push(Section::of(format!("loot.{name}"), self.spot, keys));
        name.into()
    }
}
