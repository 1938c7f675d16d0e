//! The arguments of the commands.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::messages::{self, Notice};

pub const TEAMS_USAGE: &str = "/teams [player1,player2][player3]";
pub const START_USAGE: &str = "/start <card size 3-9> <backpack rows 3-6> <different cards> \
    <pickaxe> <crafting table> <keepInventory> <no hunger>, such as /start 5 6 false true true true true";
pub const CANCEL_USAGE: &str = "/cancel";
pub const BINGO_USAGE: &str = "/bingo [card | backpack | pool [page]]";

/// The most players in a game. Ending one with this many still fits in the fuel of one call.
pub const MAX_PLAYERS: usize = 512;

/// The most bytes in a player's name.
pub const MAX_NAME: usize = 64;

/// The most bytes in a command's arguments. Reading this many fits in one call, in any script.
pub const MAX_ARGUMENTS: usize = 10 << 10;

/// The players of each team.
pub type Teams = Vec<Vec<Player>>;

/// A player as `/teams` lists them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// The [`seat_name`], which is kept because it is dear to work out for hundreds of names.
    pub seat: String,
}

/// The one spelling of a name that may be written in any case.
pub fn seat_name(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.chars().flat_map(char::to_lowercase).collect()
}

/// What `/start` sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub side: u8,
    pub backpack_rows: u8,
    pub different_cards: bool,
    pub pickaxe: bool,
    pub crafting_table: bool,
    pub keep_inventory: bool,
    pub no_hunger: bool,
}

/// What `/bingo` asks to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Card,
    Backpack,
    /// A page, counting from 1.
    Pool(usize),
}

/// Reads `[a,b][c]`.
pub fn teams(arguments: &str) -> Result<Teams, Notice> {
    let (mut teams, mut listed) = (Teams::new(), BTreeSet::new());
    let mut rest = arguments.trim();
    while !rest.is_empty() {
        let inside =
            rest.strip_prefix('[').ok_or_else(|| messages::OUTSIDE_BRACKETS.about(rest))?;
        let closed = inside.split_once(']').filter(|(team, _)| !team.contains('['));
        let (team, after) = closed.ok_or_else(|| messages::UNCLOSED_BRACKET.about(rest))?;
        let mut players = Vec::new();
        for name in team.split(',').map(str::trim) {
            let seat = seat_name(name);
            if name.is_empty() {
                return Err(messages::EMPTY_NAME.with("team", teams.len() + 1));
            } else if name.len() > MAX_NAME || name.contains(char::is_control) {
                return Err(messages::BAD_NAME.about(name));
            } else if !listed.insert(seat.clone()) {
                return Err(messages::LISTED_TWICE.about(name));
            } else if listed.len() > MAX_PLAYERS {
                return Err(messages::TOO_MANY_PLAYERS.with("limit", MAX_PLAYERS));
            }
            players.push(Player { name: name.to_owned(), seat });
        }
        teams.push(players);
        rest = after.trim_start();
    }
    if teams.is_empty() { Err(messages::NO_TEAMS_GIVEN.into()) } else { Ok(teams) }
}

/// Reads the seven arguments of `/start`.
pub fn start(arguments: &str) -> Result<Options, Notice> {
    let words: Vec<_> = arguments.split_whitespace().collect();
    if words.len() != 7 {
        return Err(messages::ARGUMENT_COUNT.with("count", words.len()));
    }
    let number = |index: usize, range: RangeInclusive<u8>, message: messages::Message| {
        let number = words[index].parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| message.about(words[index]))
    };
    let switch = |index: usize| {
        let wrong = |_| messages::BAD_SWITCH.about(words[index]).and("position", index + 1);
        words[index].to_ascii_lowercase().parse().map_err(wrong)
    };
    Ok(Options {
        side: number(0, 3..=9, messages::BAD_CARD_SIZE)?,
        backpack_rows: number(1, 3..=6, messages::BAD_BACKPACK_SIZE)?,
        different_cards: switch(2)?,
        pickaxe: switch(3)?,
        crafting_table: switch(4)?,
        keep_inventory: switch(5)?,
        no_hunger: switch(6)?,
    })
}

/// Checks that `/cancel` has no arguments.
pub fn cancel(arguments: &str) -> Result<(), Notice> {
    match arguments.trim() {
        "" => Ok(()),
        extra => Err(messages::UNEXPECTED.about(extra)),
    }
}

/// Reads the arguments of `/bingo`.
pub fn bingo(arguments: &str) -> Result<View, Notice> {
    match arguments.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        [] | ["card"] => Ok(View::Card),
        ["backpack"] => Ok(View::Backpack),
        ["pool"] => Ok(View::Pool(1)),
        ["pool", page] => match page.parse() {
            Ok(page @ 1..) => Ok(View::Pool(page)),
            _ => Err(messages::BAD_PAGE.about(page)),
        },
        _ => Err(messages::UNEXPECTED.about(arguments.trim())),
    }
}
