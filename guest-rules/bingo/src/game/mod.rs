//! The game's loop: set teams, start, find items, and end by a win or a cancel.

mod deck;
mod errands;
mod store;
mod views;

use serde::Serialize;
use tussle_quicktext::plain;
use tussle_sdk::effects::{self, Grant};
use tussle_sdk::state::Owner;
use tussle_sdk::{Entity, EntityId, Item, NewItem, Text, namespaced, report};

use crate::card::{Line, fingerprint};
use crate::commands::{MAX_NAME, Options, Player, Teams, seat_name};
use crate::config::Config;
use crate::item::{Goal, Stack, normalize};
use crate::messages::{self, Notice};
use crate::scan::Pool;
use errands::{Errand, Runner};
use store::{CARDS, DECK, GAME, GAMES_STARTED, Game, SEATS, Seat, TEAMS};

/// The game rule that `/start` can turn on.
const KEEP_INVENTORY: &str = "keep_inventory";

/// How many teams `/teams` lists.
const MAX_TEAMS_SHOWN: usize = 20;

/// How many of the players online `/start` looks at. Any others come in with their next event.
const MAX_ONLINE: usize = 2048;

/// A found item's data is not read past this many bytes, which could use up a call's fuel.
const MAX_FOUND_DATA: usize = 8 << 10;

/// The most bytes that the console is told at once.
const MAX_LOG: usize = 15 << 10;

/// Runs the game. All that changes is in the store.
pub struct Referee {
    pub config: Config,
    pub pool: Pool,
}

/// The data of the custom effect `bingo:won`.
#[derive(Serialize)]
struct Won<'a> {
    team: u16,
    players: Vec<&'a str>,
    line: String,
}

impl Referee {
    pub fn set_teams(&self, teams: &Teams) -> Result<(), Notice> {
        refuse_if_running()?;
        SEATS.clear();
        TEAMS.set(Owner::Map, teams);
        for (players, team) in teams.iter().zip(1..) {
            for player in players {
                SEATS.set(&player.seat, &Seat { team, player: None, has_kit: false });
            }
            if usize::from(team) <= MAX_TEAMS_SHOWN {
                self.announce(
                    &messages::TEAM.with("team", team).and("players", names(players).join(", ")),
                );
            }
        }
        if teams.len() > MAX_TEAMS_SHOWN {
            self.announce(&messages::MORE_TEAMS.with("count", teams.len() - MAX_TEAMS_SHOWN));
        }
        Ok(())
    }

    pub fn start(&self, options: Options, sender: Option<Entity>) -> Result<(), Notice> {
        refuse_if_running()?;
        TEAMS.get(Owner::Map).ok_or(messages::NO_TEAMS)?;
        let (needed, count) = (deck::cell_count(&options), self.pool.goals().len());
        if count < needed {
            return Err(messages::POOL_TOO_SMALL.with("needed", needed).and("count", count));
        }
        let number = GAMES_STARTED.get(Owner::Map).unwrap_or(0).wrapping_add(1);
        GAMES_STARTED.set(Owner::Map, &number);
        GAME.set(
            Owner::Map,
            &Game { number, options, deck_size: deck::draw(&self.pool, &options) },
        );

        self.announce(&messages::STARTED.with("size", options.side));
        if options.keep_inventory && !keep_inventory(Some("true")) {
            self.tell(sender, &messages::NO_KEEP_INVENTORY.into());
        }
        let present = sender.into_iter().chain(Entity::online().take(MAX_ONLINE));
        self.run_errands(present.map(|player| Errand::Muster(player.id())));
        Ok(())
    }

    pub fn cancel(&self) -> Result<(), Notice> {
        let game = GAME.get(Owner::Map).ok_or(messages::NOT_RUNNING)?;
        self.announce(&messages::CANCELLED.into());
        self.finish(&game, &TEAMS.get(Owner::Map).unwrap_or_default(), None);
        Ok(())
    }

    /// Sets the game rule again, for a host that put it back when it stopped.
    pub fn resume(&self) {
        if GAME.get(Owner::Map).is_some_and(|game| game.options.keep_inventory) {
            keep_inventory(Some("true"));
        }
    }

    pub fn join(&self, player: Entity) {
        if let Some((name, seat)) = GAME.get(Owner::Map).and_then(|_| seat_of(player)) {
            sit(player, &name, seat);
            self.run_errands([Errand::Welcome(name)]);
        }
    }

    /// Hunger comes back now, as the game may be over before the player is.
    pub fn leave(&self, player: Entity) {
        let Some(game) = GAME.get(Owner::Map) else { return };
        if let Some((name, seat)) =
            seat_of(player).filter(|(_, seat)| seat.player == Some(player.id()))
        {
            SEATS.set(name, &Seat { player: None, ..seat });
            if game.options.no_hunger {
                effects::set_number(player, "no_hunger", 0.0);
            }
        }
    }

    /// Crosses out every cell that an item satisfies.
    pub fn find(&self, player: Entity, item: Item) {
        let Some(game) = GAME.get(Owner::Map) else { return };
        let Some((name, seat @ Seat { team, .. })) = seat_of(player) else { return };
        let (mut card, _) = deck::card(&game, team);
        let id = namespaced(&item.id().name());
        let (wanted, mut found, mut crossed) = (fingerprint(&id), None, None);
        for cell in card.cells.iter_mut().filter(|cell| !cell.marked && cell.fingerprint == wanted)
        {
            let found = found.get_or_insert_with(|| read_item(item, &id));
            if let Some(goal) = DECK.get(cell.slot).filter(|goal| found.satisfies(goal)) {
                cell.marked = true;
                crossed = Some(goal);
            }
        }
        let welcome = welcome_if_new(player, name, seat);
        let Some(goal) = crossed else {
            return welcome.into_iter().for_each(|welcome| self.run_errands([welcome]));
        };

        CARDS.set(team, &card);
        self.announce_find(player, goal, team);
        let teams = TEAMS.get(Owner::Map).unwrap_or_default();
        let players = teams.get(usize::from(team) - 1).map_or(&[][..], Vec::as_slice);
        if let Some(line) = card.full_line() {
            Runner::new(&self.config).show_card(player, team, true);
            self.announce_win(player, team, players, line);
            self.finish(&game, &teams, Some(player.id()));
        } else {
            let redraws = players.iter().map(|player| Errand::Redraw(player.seat.clone()));
            self.run_errands(welcome.into_iter().chain(redraws));
        }
    }

    pub fn run_errands(&self, new: impl IntoIterator<Item = Errand>) {
        errands::run(new, &self.config);
    }

    /// Undoes what the game did. The player who won it keeps the card in view.
    fn finish(&self, game: &Game, teams: &Teams, winner: Option<EntityId>) {
        if game.options.keep_inventory {
            keep_inventory(None);
        }
        let seats = teams.iter().flatten().filter_map(|player| SEATS.get(&player.seat));
        let present: Vec<_> = seats.filter_map(|seat| seat.player).collect();
        let fed = present.iter().copied().filter(|_| game.options.no_hunger);
        let watching = present.iter().copied().filter(|&player| Some(player) != winner);
        let backpacks = teams.iter().zip(1..).map(|(_, team)| game.backpack(team));

        GAME.delete(Owner::Map);
        TEAMS.delete(Owner::Map);
        SEATS.clear();
        CARDS.clear();
        DECK.clear();
        errands::forget_game();
        let for_players = fed.map(Errand::RestoreHunger).chain(watching.map(Errand::CloseCard));
        self.run_errands(for_players.chain(backpacks.map(Errand::DiscardBackpack)));
    }

    /// Shows the card's item and not the player's, whose name and data could be of any size.
    fn announce_find(&self, player: Entity, goal: Goal, team: u16) {
        let item = Text::item(NewItem::from(goal).make());
        let notice = messages::FOUND.with("team", team).and_text("player", Text::name(player));
        self.announce(&notice.and_text("item", item));
    }

    fn announce_win(&self, player: Entity, team: u16, players: &[Player], line: Line) {
        self.announce(
            &messages::WON
                .with("team", team)
                .and("players", names(players).join(", "))
                .and("line", line),
        );
        effects::custom(
            "bingo:won",
            &Won { team, players: names(players), line: line.to_string() },
            Some(player),
            None,
        );
    }

    fn announce(&self, notice: &Notice) {
        self.config.messages.text(notice).iter().for_each(effects::broadcast);
    }

    /// Tells the sender of a command.
    pub fn tell(&self, sender: Option<Entity>, notice: &Notice) {
        self.config.messages.text(notice).iter().for_each(|text| reply(sender, text));
    }
}

/// The console's answers go to the log.
fn reply(sender: Option<Entity>, text: &Text) {
    match sender {
        Some(player) => effects::tell(player, text),
        None => {
            let words = plain(text);
            report::info(&words[..words.floor_char_boundary(MAX_LOG)]);
        }
    }
}

fn names(players: &[Player]) -> Vec<&str> {
    players.iter().map(|player| &*player.name).collect()
}

fn refuse_if_running() -> Result<(), Notice> {
    GAME.get(Owner::Map).map_or(Ok(()), |_| Err(messages::RUNNING.into()))
}

/// Sets the game rule or puts it back, and says whether the host allows that.
fn keep_inventory(value: Option<&str>) -> bool {
    let allowed = Grant::GameRule(KEEP_INVENTORY).is_given();
    if allowed {
        effects::game_rule(KEEP_INVENTORY, value);
    }
    allowed
}

/// A listed player's seat, with its name.
fn seat_of(player: Entity) -> Option<(String, Seat)> {
    let name = seat_name(&player.name().filter(|name| name.len() <= MAX_NAME)?);
    SEATS.get(&name).map(|seat| (name, seat))
}

/// Notes that a player is here, and says whether that is news.
fn sit(player: Entity, name: &str, seat: Seat) -> bool {
    let is_news = seat.player != Some(player.id());
    if is_news {
        SEATS.set(name, &Seat { player: Some(player.id()), ..seat });
    }
    is_news
}

/// The welcome for a listed player whom the host never said had joined.
fn welcome_if_new(player: Entity, name: String, seat: Seat) -> Option<Errand> {
    sit(player, &name, seat).then_some(Errand::Welcome(name))
}

fn read_item(item: Item, id: &str) -> Stack {
    let mut stack =
        Stack { metadata: item.metadata(), damageable: item.is_damageable(), ..Stack::plain(id) };
    let components = item.components();
    if components.len() <= MAX_FOUND_DATA {
        stack.patch(normalize(serde_json::from_str(&components).unwrap_or_default()));
    }
    if let Some(name) = item.name() {
        stack.name_if_unnamed(name);
    }
    stack
}
