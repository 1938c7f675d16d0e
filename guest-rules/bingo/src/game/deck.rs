//! Deals cards. A game first draws a deck from the pool, and each card is drawn from the deck.
//!
//! Hundreds of different cards could not be dealt within one call's fuel, but a deck can, and every
//! item of the pool is still as likely as any other on each card.

use tussle_sdk::random;

use super::store::{CARDS, DECK, Game};
use crate::card::{Card, Cell, fingerprint, shuffled};
use crate::commands::Options;
use crate::scan::Pool;

const MAX_ITEMS: usize = 512;

/// A deck stops growing once it fills a card and its items have this much data.
const MAX_DATA: usize = 64 << 10;

pub fn cell_count(options: &Options) -> usize {
    usize::from(options.side).pow(2)
}

/// Draws and stores a deck, and returns its size. The pool must be able to fill a card.
pub fn draw(pool: &Pool, options: &Options) -> u16 {
    let cells = cell_count(options);
    let wanted = if options.different_cards { MAX_ITEMS } else { cells };
    let (mut size, mut data) = (0, 0);
    for index in shuffled(pool.goals().len(), random::below).take(wanted) {
        if usize::from(size) >= cells && data > MAX_DATA {
            break;
        }
        let goal = &pool.goals()[index];
        DECK.set(size, goal);
        size += 1;
        data += goal.components.len();
    }
    size
}

/// A team's card, and whether it had to be dealt.
pub fn card(game: &Game, team: u16) -> (Card, bool) {
    if let Some(card) = CARDS.get(team) {
        return (card, false);
    }
    // A shared card is the deck as it lies.
    let below = |bound| if game.options.different_cards { random::below(bound) } else { 0 };
    let slots = shuffled(game.deck_size.into(), below).take(cell_count(&game.options));
    let cells = slots.filter_map(|slot| {
        let fingerprint = fingerprint(&DECK.get(slot)?.id);
        Some(Cell { slot: slot.try_into().ok()?, fingerprint, marked: false })
    });
    let card = Card { side: game.options.side, cells: cells.collect() };
    CARDS.set(team, &card);
    (card, true)
}
