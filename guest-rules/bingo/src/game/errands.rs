//! What must be done for each player. One call may not have the fuel or the effects to do it for
//! all, so errands queue, and what is left is taken up in the next tick.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{Entity, EntityId, Item, NewItem, Text, effects};

use super::store::{DECK, GAME, Game, SEATS};
use super::{deck, seat_of, sit};
use crate::card::Card;
use crate::config::Config;
use crate::messages;

const WAITING: Key<VecDeque<Errand>> = Key::new("errands");
const TIMER: &str = "errands";
const GRID: &str = "bingo:card";

/// What errands may use of a call's 1,024 effects and 10 million fuel.
const EFFECTS: usize = 960;
const FUEL: usize = 4_500_000;

// Estimates of fuel, on the high side.
const FUEL_PER_ERRAND: usize = 5_000;
const FUEL_PER_NAME: usize = 10_000;
const FUEL_PER_CELL_SHOWN: usize = 180;
const FUEL_PER_CELL_READ: usize = 500;
const FUEL_PER_DECK_ITEM: usize = 4_000;
const FUEL_PER_BYTE_MADE: usize = 25;
const FUEL_PER_BYTE_SHOWN: usize = 3;

/// Names are those of seats.
#[derive(Serialize, Deserialize)]
pub enum Errand {
    /// Welcome someone who was here at the start, if they are listed.
    Muster(EntityId),
    /// Give the kit if it is still owed, stop hunger and open the card.
    Welcome(String),
    Redraw(String),
    CloseCard(EntityId),
    RestoreHunger(EntityId),
    DiscardBackpack(String),
}

impl Errand {
    /// The seat of a redraw. A second one for a seat would show the same card again.
    fn redraw(&self) -> Option<String> {
        if let Self::Redraw(seat) = self { Some(seat.clone()) } else { None }
    }
}

/// Queues errands, and runs as many as this call can afford.
pub fn run(new: impl IntoIterator<Item = Errand>, config: &Config) {
    let mut queue = WAITING.get(Owner::Map).unwrap_or_default();
    let had_waiting = !queue.is_empty();
    let mut redraws: BTreeSet<_> = queue.iter().filter_map(Errand::redraw).collect();
    queue.extend(
        new.into_iter().filter(|errand| errand.redraw().is_none_or(|seat| redraws.insert(seat))),
    );

    let mut runner = Runner::new(config);
    while runner.can_go_on()
        && let Some(errand) = queue.pop_front()
    {
        runner.run(errand);
    }
    if !queue.is_empty() {
        WAITING.set(Owner::Map, &queue);
        state::set_timer(Owner::Map, TIMER, 1);
    } else if had_waiting {
        WAITING.delete(Owner::Map);
        state::cancel_timer(Owner::Map, TIMER);
    }
}

/// Drops the errands of a game that is over, but not those that undo an earlier one.
pub fn forget_game() {
    if let Some(mut queue) = WAITING.get(Owner::Map) {
        queue.retain(|errand| {
            !matches!(errand, Errand::Muster(_) | Errand::Welcome(_) | Errand::Redraw(_))
        });
        WAITING.set(Owner::Map, &queue);
    }
}

/// Runs errands, and keeps count of their cost.
pub struct Runner<'a> {
    config: &'a Config,
    game: Option<Game>,
    effects: usize,
    fuel: usize,
    /// The items made so far, by slot, each with the size of its data.
    items: BTreeMap<u16, (Item, usize)>,
    /// The cards shown so far, by team.
    grids: BTreeMap<u16, Grid>,
}

struct Grid {
    title: Text,
    cells: Vec<(Item, bool)>,
    fuel_to_show: usize,
}

impl<'a> Runner<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self {
            config,
            game: GAME.get(Owner::Map),
            effects: 0,
            fuel: 0,
            items: BTreeMap::new(),
            grids: BTreeMap::new(),
        }
    }

    fn can_go_on(&self) -> bool {
        self.effects < EFFECTS && self.fuel < FUEL
    }

    fn run(&mut self, errand: Errand) {
        self.effects += 1;
        self.fuel += FUEL_PER_ERRAND;
        match errand {
            Errand::Muster(player) => self.muster(player.entity()),
            Errand::Welcome(name) => self.welcome(&name),
            Errand::Redraw(name) => {
                if let Some((team, Some(player))) =
                    SEATS.get(name).map(|seat| (seat.team, seat.player))
                {
                    self.show_card(player.entity(), team, false);
                }
            }
            Errand::CloseCard(player) => {
                effects::item_grid(GRID, player.entity(), &Text::default(), 1, &[], false);
            }
            Errand::RestoreHunger(player) => effects::set_number(player.entity(), "no_hunger", 0.0),
            Errand::DiscardBackpack(id) => effects::discard_container(&id),
        }
    }

    fn muster(&mut self, player: Entity) {
        self.fuel += FUEL_PER_NAME;
        if let Some((name, seat)) = seat_of(player)
            && sit(player, &name, seat)
        {
            self.welcome(&name);
        }
    }

    fn welcome(&mut self, name: &str) {
        let (Some(Game { options, .. }), Some(mut seat)) = (self.game, SEATS.get(name)) else {
            return;
        };
        let Some(player) = seat.player.map(EntityId::entity) else { return };
        if !seat.has_kit {
            seat.has_kit = true;
            SEATS.set(name, &seat);
            let config = self.config;
            let kit = [
                (options.pickaxe, &config.pickaxe),
                (options.crafting_table, &config.crafting_table),
            ];
            for (_, id) in kit.into_iter().filter(|(given, _)| *given) {
                effects::give_item(player, NewItem::new(id).make());
                self.effects += 1;
            }
        }
        if options.no_hunger {
            effects::set_number(player, "no_hunger", 1.0);
            self.effects += 1;
        }
        self.fuel += FUEL_PER_ERRAND;
        self.show_card(player, seat.team, true);
    }

    /// With `open` the card is put on the player's screen, and without only brought up to date.
    pub fn show_card(&mut self, player: Entity, team: u16, open: bool) {
        let Some(game) = self.game else { return };
        let grid = self.grids.remove(&team).unwrap_or_else(|| {
            let (card, dealt) = deck::card(&game, team);
            self.fuel +=
                card.cells.len() * if dealt { FUEL_PER_DECK_ITEM } else { FUEL_PER_CELL_READ };
            self.make_grid(team, &card)
        });
        effects::item_grid(GRID, player, &grid.title, game.options.side.into(), &grid.cells, open);
        self.fuel += grid.fuel_to_show;
        self.grids.insert(team, grid);
    }

    fn make_grid(&mut self, team: u16, card: &Card) -> Grid {
        let title = self.config.messages.text(&messages::CARD_TITLE.with("team", team));
        let mut grid =
            Grid { title: title.unwrap_or_default(), cells: Vec::new(), fuel_to_show: 0 };
        for cell in &card.cells {
            let (item, data) = *self.items.entry(cell.slot).or_insert_with(|| {
                let item = NewItem::from(
                    DECK.get(cell.slot).expect("the deck lasts as long as its cards"),
                );
                self.fuel += FUEL_PER_DECK_ITEM + item.components.len() * FUEL_PER_BYTE_MADE;
                (item.make(), item.components.len())
            });
            grid.cells.push((item, cell.marked));
            grid.fuel_to_show += FUEL_PER_CELL_SHOWN + data * FUEL_PER_BYTE_SHOWN;
        }
        grid
    }
}
