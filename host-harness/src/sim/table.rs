//! The report for a terminal.

use tussle_engine::printable;

use super::{Flag, FlagKind, Matchup, Report};
use crate::paint::{BAD, FAINT, GOOD, HEADING, MOB, NOTICE, paint, width};

pub(super) const COLUMNS: [&str; 5] =
    ["difficulty", "party", "wins", "seconds to kill", "damage taken"];

/// How many of the rules that never fired are named.
const IDLE_RULES_SHOWN: usize = 20;

impl Report {
    /// A table for each mob, and then the flags. It is in colour, which `anstream` can strip.
    pub fn table(&self) -> String {
        let mut text = format!(
            "{}\n{}\n",
            paint(HEADING, printable(&self.heading())),
            paint(FAINT, self.scope())
        );
        let mut others = self.against.iter().flat_map(|other| &other.matchups);
        for matchups in self.by_mob() {
            let head = COLUMNS.map(|name| paint(FAINT, name));
            let rows = matchups.iter().map(|matchup| row(matchup, others.next()));
            text += &format!("\n{}\n", paint(MOB, printable(&matchups[0].mob)));
            text += &aligned(&[head].into_iter().chain(rows).collect::<Vec<_>>());
        }
        if self.against.is_some() {
            text += &format!("\n{}\n", paint(FAINT, "* more than chance explains"));
        }
        text.push('\n');
        for flag in self.flag_lines() {
            text += &format!("{} {}\n", paint(NOTICE.bold(), "flag:"), printable(&flag));
        }
        text
    }

    pub(super) fn heading(&self) -> String {
        self.against
            .as_ref()
            .map_or(self.map.clone(), |other| format!("{} → {}", self.map, other.map))
    }

    /// The flags' messages, each after its map's name if there are two.
    pub(super) fn flag_lines(&self) -> Vec<String> {
        let lines = |report: &Self| -> Vec<String> {
            let lead =
                if self.against.is_some() { format!("in {}, ", report.map) } else { String::new() };
            let is_idle = |flag: &&Flag| flag.kind == FlagKind::NeverFired;
            let hidden =
                report.flags.iter().filter(is_idle).count().saturating_sub(IDLE_RULES_SHOWN);
            let idle = report.flags.iter().filter(is_idle).take(IDLE_RULES_SHOWN);
            let shown = report.flags.iter().filter(|flag| !is_idle(flag)).chain(idle);
            let rest = (hidden > 0)
                .then(|| format!("{hidden} more rules never fired, which `--json` lists"));
            shown
                .map(|flag| flag.message.clone())
                .chain(rest)
                .map(|line| format!("{lead}{line}"))
                .collect()
        };
        [self].into_iter().chain(self.against.as_deref()).flat_map(lines).collect()
    }
}

fn row(matchup: &Matchup, other: Option<&Matchup>) -> [String; 5] {
    let [wins, time, taken] = match other {
        Some(other) => matchup.changes(other).map(|(change, is_real)| match is_real {
            true => paint(NOTICE, format!("{change} *")),
            false => change,
        }),
        None => {
            let [wins, time, taken] = matchup.figures();
            let style = match matchup.win_rate.value {
                80.0.. => GOOD,
                20.0.. => NOTICE,
                _ => BAD,
            };
            [paint(style, wins), time, taken]
        }
    };
    [matchup.difficulty.to_string(), printable(&matchup.side()).to_string(), wins, time, taken]
}

/// Rows with their two columns of names to the left and their figures to the right.
fn aligned(rows: &[[String; 5]]) -> String {
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0));
    let cell = |(column, text): (usize, &String)| {
        let gap = " ".repeat(widths[column] - width(text));
        if column < 2 { format!("  {text}{gap}") } else { format!("   {gap}{text}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<String>() + "\n").collect()
}
