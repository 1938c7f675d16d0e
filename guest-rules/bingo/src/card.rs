//! A team's card: drawing one, and finding a full line on it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A square of cells, row by row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub side: u8,
    pub cells: Vec<Cell>,
}

/// One place on a card.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// Its item's place in the game's deck.
    pub slot: u16,
    /// The [`fingerprint`] of its item's id, so that most finds are turned down without the deck.
    pub fingerprint: u32,
    pub marked: bool,
}

/// A way to win. Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Row(u8),
    Column(u8),
    /// From the top left.
    Diagonal,
    /// From the top right.
    Antidiagonal,
}

impl Card {
    /// The first line whose cells are all marked.
    pub fn full_line(&self) -> Option<Line> {
        let straight = (1..=self.side).map(Line::Row).chain((1..=self.side).map(Line::Column));
        let side = usize::from(self.side);
        straight.chain([Line::Diagonal, Line::Antidiagonal]).find(|line| {
            let (first, step) = match *line {
                Line::Row(row) => (usize::from(row - 1) * side, 1),
                Line::Column(column) => (usize::from(column - 1), side),
                Line::Diagonal => (0, side + 1),
                Line::Antidiagonal => (side - 1, side - 1),
            };
            self.cells.iter().skip(first).step_by(step).take(side).all(|cell| cell.marked)
        })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Column(column) => write!(f, "column {column}"),
            Self::Diagonal => f.write_str("diagonal 1"),
            Self::Antidiagonal => f.write_str("diagonal 2"),
        }
    }
}

/// The FNV-1a hash of an id. It is stored in cards, so it must never change.
pub fn fingerprint(id: &str) -> u32 {
    id.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The numbers below `count` in a random order, each at a cost that does not depend on `count`.
/// `below(n)` gives a random number below `n`.
pub fn shuffled(
    count: usize,
    mut below: impl FnMut(usize) -> usize,
) -> impl Iterator<Item = usize> {
    // A Fisher-Yates shuffle that stores only the places that have changed.
    let mut moved = BTreeMap::new();
    (0..count).map(move |next| {
        let pick = next + below(count - next);
        let displaced = moved.get(&next).copied().unwrap_or(next);
        moved.insert(pick, displaced).unwrap_or(pick)
    })
}
