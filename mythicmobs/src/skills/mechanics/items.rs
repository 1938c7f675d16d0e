//! Mechanics that equip, give, drop and take items.

use super::Mechanic;
use super::flow::listed;
use crate::definitions::drops::{Drop, Kind};
use crate::remark::Carried;
use crate::skills::Args;
use crate::write::{Number, Table, table};

pub const ALL: &[Mechanic] = &[
    Mechanic::new("equip", "`equip`", |it| {
        let written = it.require("item items i equipment equip e")?;
        let pieces = it.each_of(written, |unit, piece| unit.equipment(piece))?;
        let equip = |(slot, item)| table! { equip = item, slot = slot, to = "self" };
        Ok(pieces.into_iter().flatten().map(equip).collect())
    }),
    Mechanic::new("giveitem give giveitems itemgive", "`give_item`", |it| {
        let actions = goods(it, "give_item")?;
        it.on_entities(actions)
    }),
    Mechanic::new("dropitem drop dropitems itemdrop", "`drop_item`", |it| {
        let actions = goods(it, "drop_item")?;
        it.at_places(actions)
    }),
    Mechanic::new("takeitem take takeitems itemtake", "`take_item`", |it| {
        let written = it.require("item items i material m")?;
        let action = table! { take_item = it.item_name(written)? }.unless(
            "count",
            it.number("amount a", 1.0),
            1.0,
        );
        it.on_entities(vec![action])
    }),
];

fn goods(it: &mut Args<'_, '_>, verb: &str) -> Carried<Vec<Table>> {
    let mut actions = Vec::new();
    for written in listed(it.require("item items i")?)? {
        let Drop { kind: Kind::Goods(item), count, chance } = it.drop(written)? else {
            return Err("only items and drop tables can be given or dropped by a skill".into());
        };
        let count = it.given("amount a").filter(|_| count == Number::Fixed(1.0)).unwrap_or(count);
        let action = Table::default().with(verb, item).unless("count", count, 1.0);
        actions.push(action.unless("chance", chance.min(1.0), 1.0));
    }
    Ok(actions)
}
