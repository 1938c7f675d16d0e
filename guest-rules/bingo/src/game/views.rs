//! What `/bingo` shows: the card, the backpack and the pool.

use tussle_sdk::state::Owner;
use tussle_sdk::{Entity, Text, effects};

use super::errands::Runner;
use super::store::GAME;
use super::{Referee, reply, seat_of, welcome_if_new};
use crate::commands::View;
use crate::messages::{self, Notice};

const IDS_PER_PAGE: usize = 250;

impl Referee {
    pub fn show(&self, view: View, sender: Option<Entity>) -> Result<(), Notice> {
        if let View::Pool(page) = view {
            return self.list_pool(page, sender);
        }
        let game = GAME.get(Owner::Map).ok_or(messages::NOT_RUNNING)?;
        let player = sender.ok_or(messages::NOT_PLAYING)?;
        let (name, seat) = seat_of(player).ok_or(messages::NOT_PLAYING)?;
        if let Some(welcome) = welcome_if_new(player, name, seat) {
            self.run_errands([welcome]);
        } else if view == View::Card {
            Runner::new(&self.config).show_card(player, seat.team, true);
        }
        if view == View::Backpack {
            let title =
                self.config.messages.text(&messages::BACKPACK_TITLE.with("team", seat.team));
            let rows = game.options.backpack_rows.into();
            effects::open_container(
                &game.backpack(seat.team),
                player,
                &title.unwrap_or_default(),
                rows,
            );
        }
        Ok(())
    }

    fn list_pool(&self, page: usize, sender: Option<Entity>) -> Result<(), Notice> {
        let pages = self.pool.ids(0).len().div_ceil(IDS_PER_PAGE);
        if pages == 0 {
            self.tell(sender, &messages::EMPTY_POOL.into());
            return Ok(());
        }
        if page > pages {
            return Err(messages::NO_SUCH_PAGE.with("pages", pages));
        }
        let ids: Vec<_> = self.pool.ids((page - 1) * IDS_PER_PAGE).take(IDS_PER_PAGE).collect();
        reply(sender, &Text::new(ids.join("\n")));
        if pages > 1 {
            self.tell(sender, &messages::PAGE.with("page", page).and("pages", pages));
        }
        Ok(())
    }
}
