//! What is stored of a game. It all belongs to the map, so that it outlasts any player.
//!
//! Each card, seat and deck item has its own key, so that an event reads only what it needs.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tussle_sdk::EntityId;
use tussle_sdk::state::{self, Key, Owner};

use crate::card::Card;
use crate::commands::{Options, Teams};
use crate::item::Goal;

pub const TEAMS: Key<Teams> = Key::new("teams");
pub const GAME: Key<Game> = Key::new("game");
pub const GAMES_STARTED: Key<u32> = Key::new("games_started");

/// By the player's name in lower case, since a listed player may never have been seen.
pub const SEATS: Shelf<Seat> = Shelf("seat/", PhantomData);

/// By team. A card is dealt from the deck when it is first needed.
pub const CARDS: Shelf<Card> = Shelf("card/", PhantomData);

/// By slot: the items drawn from the pool when the game started. A later change to the pool cannot
/// reach them.
pub const DECK: Shelf<Goal> = Shelf("deck/", PhantomData);

/// The running game.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Game {
    /// Counting from 1.
    pub number: u32,
    pub options: Options,
    pub deck_size: u16,
}

/// A listed player.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Seat {
    /// Counting from 1.
    pub team: u16,
    /// Who has this name, while the game runs and they are here.
    pub player: Option<EntityId>,
    pub has_kit: bool,
}

impl Game {
    /// No two games share one, so a backpack starts empty even if the host missed the last end.
    pub fn backpack(&self, team: u16) -> String {
        format!("bingo:backpack/{}/{team}", self.number)
    }
}

/// Values of one type, under keys with one prefix.
pub struct Shelf<T>(&'static str, PhantomData<T>);

impl<T: Serialize + DeserializeOwned> Shelf<T> {
    pub fn get(&self, name: impl ToString) -> Option<T> {
        Key::new(&self.key(name)).get(Owner::Map)
    }

    pub fn set(&self, name: impl ToString, value: &T) {
        Key::new(&self.key(name)).set(Owner::Map, value);
    }

    pub fn clear(&self) {
        state::keys(Owner::Map, self.0).for_each(|key| Key::<T>::new(&key).delete(Owner::Map));
    }

    fn key(&self, name: impl ToString) -> String {
        [self.0, &name.to_string()].concat()
    }
}
