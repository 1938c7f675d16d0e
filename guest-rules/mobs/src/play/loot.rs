//! Makes items, and rolls loot tables.

use tussle_sdk::{Death, Item, NewItem, random};

use super::Turn;
use super::scene::Scene;
use crate::book::{ItemSpec, Loot, LootTable, Mob, Stock};
use crate::expr::SkipReason;

impl Turn<'_> {
    /// Gives what an item or a table comes to, which may be nothing.
    pub fn items(&self, spec: &ItemSpec, take: &mut dyn FnMut(Item)) -> Result<(), SkipReason> {
        let count = self.whole(&spec.count)?;
        match &spec.what {
            Stock::NotGranted => return Err(SkipReason::NotGranted),
            Stock::Item(_) if count == 0 => {}
            Stock::Item(item) => take(NewItem { count, ..item.clone() }.make()),
            Stock::Table(place) => {
                (0..count).try_for_each(|_| self.roll(&self.scene.book.loot[*place], take))?;
            }
        }
        Ok(())
    }

    /// The first of them.
    pub fn item(&self, spec: &ItemSpec) -> Result<Option<Item>, SkipReason> {
        let mut first = None;
        self.items(spec, &mut |item| _ = first.get_or_insert(item)).map(|()| first)
    }

    fn roll(&self, table: &LootTable, take: &mut dyn FnMut(Item)) -> Result<(), SkipReason> {
        self.afford(1)?;
        let Some(rolls) = &table.rolls else {
            return table.drops.iter().try_for_each(|loot| self.try_drop(loot, take));
        };
        // One whose `if` is false cannot be picked. Its `chance` is tried once it has been.
        let weight = |loot: &Loot| {
            let may_drop = loot.gate.conditions.iter().all(|it| self.holds(it) == Ok(true));
            may_drop.then(|| self.number(&loot.weight).ok()).flatten().unwrap_or(0.0)
        };
        let mut total = 0.0;
        let ends = table.drops.iter().map(|loot| {
            total += weight(loot);
            total
        });
        let ends: Vec<f64> = ends.collect();
        for _ in 0..self.whole(rolls)? {
            self.afford(1)?;
            let pick = random::fraction() * total;
            if let Some(loot) = table.drops.get(ends.partition_point(|&end| end <= pick)) {
                self.drop_unless(
                    loot,
                    loot.gate.chance.as_ref().and_then(|it| self.miss(it)),
                    take,
                )?;
            }
        }
        Ok(())
    }

    fn try_drop(&self, loot: &Loot, take: &mut dyn FnMut(Item)) -> Result<(), SkipReason> {
        self.afford(1)?;
        self.drop_unless(loot, self.refusal(&loot.gate), take)
    }

    /// It fails only if the rule may do no more.
    fn drop_unless(
        &self,
        loot: &Loot,
        refusal: Option<String>,
        take: &mut dyn FnMut(Item),
    ) -> Result<(), SkipReason> {
        match (refusal, &loot.item) {
            (Some(why), _) => self.scene.explainer.text(format_args!("drop {}", loot.name), why),
            (None, Some(item)) => match self.items(item, take) {
                Err(SkipReason::TooManyActions) => return Err(SkipReason::TooManyActions),
                result => result.unwrap_or_else(|reason| self.report_skip("drops", reason)),
            },
            (None, None) => {}
        }
        Ok(())
    }
}

impl Scene<'_> {
    pub fn drop_loot(&self) {
        let Some(((me, mob), death)) = self.subject_mob().zip(self.death) else { return };
        if mob.has_loot() {
            self.within(mob.account, || {
                fill_drops(&Turn::new(self, &mob.id, Some(me)), mob, death)
            });
        }
    }
}

fn fill_drops(turn: &Turn<'_>, mob: &Mob, death: &Death) {
    if mob.drops.is_some() && !mob.keep_drops {
        death.clear_drops();
    }
    let mut drops = mob.drops.iter().flatten();
    turn.attempt("drops", || {
        drops.try_for_each(|loot| turn.try_drop(loot, &mut |item| death.add_drop(item)))
    });
    if let Some(points) = &mob.experience {
        turn.attempt("experience", || {
            turn.whole(points).map(|points| death.set_experience(points))
        });
    }
}
