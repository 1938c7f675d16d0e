//! Plays the book in one event.

mod allegiance;
mod allowance;
mod answer;
mod auras;
mod bar;
mod bodies;
mod changes;
mod explaining;
mod factions;
mod flights;
mod geometry;
mod id_list;
mod immunity;
pub mod index;
mod label;
mod levels;
mod life;
mod loot;
mod manners;
mod mortality;
mod party;
mod phases;
mod places;
mod rules;
mod runs;
mod scene;
mod scouting;
mod select;
mod shares;
mod shots;
mod spawners;
mod standings;
mod surroundings;
mod threat;
mod timers;
mod turn;
mod waits;

pub use geometry::{Site, around, heading, scattered, yaw_of};
pub use label::{Cause, Summons};
pub use manners::disguise;
pub use party::{Party, clipped};
pub use runs::Caller;
pub use scene::{Scene, Words};
pub use turn::{Operation, Turn};
pub use waits::Repeat;

use crate::book::Book;
use index::Index;
use scouting::Grid;
use surroundings::OnlinePlaces;

/// A book that is ready to play.
pub struct Program {
    pub book: Book,
    pub index: Index,
    /// What its actions do, by the numbers in their steps.
    pub operations: Box<[Operation]>,
    grid: Grid,
    online_places: OnlinePlaces,
}

impl Program {
    pub fn new(book: Book, operations: Box<[Operation]>) -> Self {
        Self {
            index: Index::new(&book),
            grid: Grid::new(&book),
            book,
            operations,
            online_places: OnlinePlaces::default(),
        }
    }
}
