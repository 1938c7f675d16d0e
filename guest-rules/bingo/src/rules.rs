//! The module: it scans at start-up, and hands events to the referee.

use tussle_sdk::{Command, Entity, EventKind, Item, Problem, Rules, Setup, Timer, Verdict};

use crate::commands::{self, MAX_ARGUMENTS};
use crate::config::Config;
use crate::game::Referee;
use crate::messages::{self, Notice};
use crate::scan::{self, Sources};

const EFFECTS: [&str; 7] = [
    "message",
    "item_grid",
    "open_container",
    "discard_container",
    "give_item",
    "set_property",
    "game_rule",
];

/// Each command's name and usage, and whether it needs the permission.
const COMMANDS: [(&str, &str, bool); 4] = [
    ("teams", commands::TEAMS_USAGE, true),
    ("start", commands::START_USAGE, true),
    ("cancel", commands::CANCEL_USAGE, true),
    ("bingo", commands::BINGO_USAGE, false),
];

/// The `bingo` module.
pub struct Bingo(Referee);

impl Rules for Bingo {
    fn start(setup: &Setup) -> Result<Self, Problem> {
        let config = setup.config::<Config>()?.completed()?;
        for (name, usage, is_restricted) in COMMANDS {
            setup.command(name, usage, is_restricted.then_some(&*config.permission));
        }
        for event in [EventKind::Load, EventKind::Join, EventKind::Leave, EventKind::Item] {
            setup.on(event).every();
        }
        EFFECTS.into_iter().for_each(|effect| setup.need(effect));

        let sources = Sources {
            paths: &setup.list_files(scan::FOLDER),
            read: &|path| setup.read(path),
            fact: &|name| setup.fact(name),
        };
        let pool = scan::scan(&sources, &mut |problem| setup.warn(&problem));
        Ok(Self(Referee { config, pool }))
    }

    fn load(&self) {
        self.0.resume();
    }

    fn join(&self, player: Entity) {
        self.0.join(player);
    }

    fn leave(&self, player: Entity) {
        self.0.leave(player);
    }

    fn item(&self, player: Entity, item: Item) {
        self.0.find(player, item);
    }

    fn timer(&self, _: &Timer) {
        self.0.run_errands([]);
    }

    fn command(&self, command: &Command) -> Verdict {
        let Some((_, usage, _)) = COMMANDS.iter().find(|(name, ..)| *name == command.name) else {
            return Verdict::Keep;
        };
        if let Err(problem) = self.obey(command) {
            let problem = self.0.config.messages.text(&problem).unwrap_or_default();
            self.0.tell(
                command.sender,
                &messages::REFUSED.with("usage", usage).and_text("problem", problem),
            );
        }
        Verdict::Cancel
    }
}

impl Bingo {
    /// Carries out a command, or changes nothing and says what is wrong.
    fn obey(&self, Command { name, args, sender, .. }: &Command) -> Result<(), Notice> {
        if args.len() > MAX_ARGUMENTS {
            return Err(messages::TOO_LONG.with("limit", MAX_ARGUMENTS));
        }
        match &**name {
            "teams" => self.0.set_teams(&commands::teams(args)?),
            "start" => self.0.start(commands::start(args)?, *sender),
            "cancel" => commands::cancel(args).and_then(|()| self.0.cancel()),
            _ => self.0.show(commands::bingo(args)?, *sender),
        }
    }
}
