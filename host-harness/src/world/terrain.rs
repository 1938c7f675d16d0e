//! The blocks: flat stone, what a scenario has built, and what rules have set for a while.

use std::array;
use std::collections::BTreeMap;

use tussle_engine::{Symbol, Vector};

use super::distance;
use crate::vanilla::blocks::{self, Sort};
use crate::vanilla::names::NAMES;

/// The height of the feet of whoever stands on the stone.
pub(crate) const SURFACE: i32 = 64;

/// Nothing is built further than this above or below 0.
pub(crate) const MAX_HEIGHT: i32 = 2048;

/// How far up and down `ground` looks.
const GROUND_REACH: i32 = 16;

/// More blocks than the longest line that is asked about can cross.
const MAX_CROSSED: usize = 1024;

/// A block's lowest corner.
pub(crate) type Cell = [i32; 3];

pub(crate) fn cell(position: Vector) -> Cell {
    position.map(|axis| axis.floor() as i32)
}

/// A box of one block, with both corners in it.
pub(crate) struct Fill {
    pub low: Cell,
    pub high: Cell,
    pub block: Symbol,
    sort: Sort,
}

/// How many steps along the axes lead from a place into a box.
fn steps_into(low: Cell, high: Cell, at: Cell) -> u64 {
    (0..3).map(|axis| u64::from(at[axis].abs_diff(at[axis].clamp(low[axis], high[axis])))).sum()
}

#[derive(Default)]
pub(crate) struct Terrain {
    /// The later ones lie over the earlier.
    pub fills: Vec<Fill>,
    /// How many there have been.
    pub built: usize,
    /// What rules have set, each until a tick.
    set: BTreeMap<Cell, (Symbol, Sort, u64)>,
    /// Where players are shown another block, each until a tick.
    shown: BTreeMap<Cell, u64>,
}

impl Terrain {
    pub fn block(&self, at: Cell) -> &Symbol {
        let plain = if at[1] < SURFACE { &NAMES.stone } else { &NAMES.air };
        self.built(at).unwrap_or(plain)
    }

    fn filled(&self, at: Cell) -> Option<&Fill> {
        self.fills
            .iter()
            .rfind(|it| (0..3).all(|axis| (it.low[axis]..=it.high[axis]).contains(&at[axis])))
    }

    fn built(&self, at: Cell) -> Option<&Symbol> {
        self.set.get(&at).map(|it| &it.0).or_else(|| self.filled(at).map(|it| &it.block))
    }

    pub(super) fn sort(&self, at: Cell) -> Sort {
        let built = self.set.get(&at).map(|it| it.1).or_else(|| self.filled(at).map(|it| it.sort));
        built.unwrap_or(if at[1] < SURFACE { Sort::Solid } else { Sort::Open })
    }

    pub fn is_solid(&self, at: Cell) -> bool {
        self.sort(at).is_solid()
    }

    /// Whether there is nothing but the flat stone.
    pub(super) fn is_plain(&self) -> bool {
        self.fills.is_empty() && self.set.is_empty()
    }

    pub fn fill(&mut self, [one, other]: [Cell; 2], block: Symbol) {
        let low = array::from_fn(|axis| one[axis].min(other[axis]));
        let high = array::from_fn(|axis| one[axis].max(other[axis]));
        let is_covered = |at| steps_into(low, high, at) == 0;
        self.fills.retain(|old| !(is_covered(old.low) && is_covered(old.high)));
        self.set.retain(|&at, _| !is_covered(at));
        self.built += 1;
        self.fills.push(Fill { low, high, sort: Sort::of(&block), block });
    }

    /// Sets a block until a tick, unless the one that is there must be kept.
    pub(super) fn set(&mut self, at: Cell, block: Symbol, until: u64) -> bool {
        let earlier = self.set.get(&at).map(|it| it.2);
        let is_free = earlier.is_some() || blocks::is_replaceable(self.block(at));
        let is_set = is_free && (-MAX_HEIGHT..=MAX_HEIGHT).contains(&at[1]);
        if is_set {
            let sort = Sort::of(&block);
            self.set.insert(at, (block, sort, until.max(earlier.unwrap_or(0))));
        }
        is_set
    }

    pub(super) fn show(&mut self, at: Cell, until: u64) {
        self.shown.insert(at, until);
    }

    pub(super) fn has_changes(&self) -> bool {
        !(self.set.is_empty() && self.shown.is_empty())
    }

    /// Undoes what was set or shown until this tick, and gives the places.
    pub(super) fn restore(&mut self, now: u64) -> Vec<Cell> {
        let set = self.set.extract_if(.., |_, it| it.2 <= now).map(|(at, _)| at);
        let shown = self.shown.extract_if(.., |_, &mut until| until <= now).map(|(at, _)| at);
        set.chain(shown).collect()
    }

    pub(super) fn is_under_sky(&self, [x, y, z]: Cell) -> bool {
        let tops = self.fills.iter().map(|it| it.high[1]).chain(self.set.keys().map(|at| at[1]));
        let top = tops.fold(SURFACE - 1, i32::max);
        !(y.saturating_add(1)..=top).rev().any(|y| self.is_solid([x, y, z]))
    }

    /// The light of the blocks that glow. It falls by 1 with each block, and no wall stops it.
    pub(super) fn glow(&self, at: Cell) -> u8 {
        let fills = self.fills.iter().map(|it| (it.low, it.high, &it.block));
        let set = self.set.iter().map(|(&at, (block, ..))| (at, at, block));
        let light = |(low, high, block): (Cell, Cell, &Symbol)| {
            let nearest = array::from_fn(|axis| at[axis].clamp(low[axis], high[axis]));
            let steps = u8::try_from(steps_into(low, high, at)).ok()?;
            blocks::glow(block).checked_sub(steps).filter(|_| self.block(nearest) == block)
        };
        fills.chain(set).filter_map(light).max().unwrap_or(0)
    }

    /// The nearest height at which a mob can stand.
    pub(super) fn ground(&self, [x, y, z]: Cell) -> Option<i32> {
        let is_free = |y| !self.is_solid([x, y, z]) && !blocks::is_liquid(self.block([x, y, z]));
        let heights =
            (0..=GROUND_REACH).flat_map(|away| [y.checked_sub(away), y.checked_add(away)]);
        heights.flatten().find(|&y| {
            self.is_solid([x, y.saturating_sub(1), z]) && is_free(y) && is_free(y.saturating_add(1))
        })
    }

    /// How far along a line the first solid block is. The plain stone does not stop a line that starts
    /// in it, so those whom a scenario puts there act as in a cave.
    pub(super) fn wall(&self, from: Vector, to: Vector) -> Option<f64> {
        let (mut at, last) = (cell(from), cell(to));
        if self.is_plain() && at[1].min(last[1]) >= SURFACE {
            return None;
        }
        let is_buried = at[1] < SURFACE && self.built(at).is_none();
        let mut share = 0.0;
        for _ in 0..MAX_CROSSED {
            if self.is_solid(at) && !(is_buried && self.built(at).is_none()) {
                return Some(share * distance(from, to));
            }
            // The share of the line at which it leaves this block, along an axis.
            let leaving = |axis: usize| {
                let face = f64::from(at[axis]) + f64::from(u8::from(last[axis] > at[axis]));
                (axis, (face - from[axis]) / (to[axis] - from[axis]))
            };
            let exits = (0..3).filter(|&axis| at[axis] != last[axis]).map(leaving);
            let (axis, leaves) = exits.min_by(|a, b| a.1.total_cmp(&b.1))?;
            at[axis] += if last[axis] > at[axis] { 1 } else { -1 };
            share = leaves;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_is_where_small_steps_first_meet_one() {
        let (mut random, mut walls) = (fastrand::Rng::with_seed(18), 0);
        for _ in 0..300 {
            let mut place = || [-4.0, 64.0, -4.0].map(|low| low + 8.0 * random.f64());
            let mut terrain = Terrain::default();
            terrain.fill([cell(place()), cell(place())], NAMES.stone.clone());
            let (from, mut to) = (place(), place());
            to[1] -= 2.0;
            let along =
                |share: f64| array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share);
            let mut shares = (0..=5000).map(|step| f64::from(step) / 5000.0);
            let stepped = shares.find(|&share| terrain.is_solid(cell(along(share))));
            match (terrain.wall(from, to), stepped) {
                (None, None) => {}
                (Some(wall), Some(share)) if (wall - share * distance(from, to)).abs() < 0.01 => {
                    walls += 1
                }
                other => panic!("{from:?} to {to:?}: {other:?}"),
            }
        }
        assert!((50..250).contains(&walls), "{walls}");
    }

    #[test]
    fn far_places_are_answered() {
        let mut terrain = Terrain::default();
        terrain.fill([[0, 64, 0]; 2], "minecraft:torch".into());
        for far in [f64::MAX, f64::MIN] {
            let at = cell([far; 3]);
            assert_eq!((terrain.ground(at), terrain.glow(at)), (None, 0));
            assert_eq!(terrain.is_under_sky(at), far > 0.0);
            assert_eq!(terrain.wall([0.0, 70.0, 0.0], [far, 70.0, 0.0]), None);
        }
    }
}
