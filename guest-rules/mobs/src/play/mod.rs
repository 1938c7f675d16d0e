//! Plays the book in one event.

mod allegiance;
mod allowance;
mod answer;
mod bar;
mod bodies;
mod explaining;
mod geometry;
mod id_list;
pub mod index;
mod label;
mod life;
mod mortality;
mod party;
mod phases;
mod rules;
mod scene;
mod select;
mod shares;
mod spawners;
mod standings;
mod surroundings;
mod threat;
mod timers;
mod turn;
mod waits;

pub use geometry::{around, heading, scattered};
pub use label::Label;
pub use party::{Party, clipped};
pub use scene::Scene;
pub use turn::{Operation, Turn};
pub use waits::Repeat;

use crate::book::Book;
use index::Index;
use surroundings::OnlinePlaces;

/// A book that is ready to play.
pub struct Program {
    pub book: Book,
    pub index: Index,
    /// What its actions do, by the numbers in their steps.
    pub operations: Box<[Operation]>,
    online_places: OnlinePlaces,
}

impl Program {
    pub fn new(book: Book, operations: Box<[Operation]>) -> Self {
        Self { index: Index::new(&book), book, operations, online_places: OnlinePlaces::default() }
    }
}
