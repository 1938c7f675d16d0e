//! The colours and numbers of everything that the harness prints.
//!
//! Text always carries its colours. Print it through `anstream`, which strips them under `NO_COLOR` and
//! when the output is not a terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use tussle_engine::printable;
use unicode_width::UnicodeWidthStr;

pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const PLAYER: Style = AnsiColor::Cyan.on_default().bold();
pub const MOB: Style = AnsiColor::Magenta.on_default().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The columns that a painted text takes up.
pub fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// A message of several lines, with every other control character spelt out.
pub fn printable_lines(message: impl Display) -> String {
    let message = message.to_string();
    message.lines().map(|line| printable(line).to_string()).collect::<Vec<_>>().join("\n")
}

/// A count with its noun: `1 event`, `2 events`.
pub fn counted<T: Display + PartialEq + From<u8>>(count: T, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1.into() { "" } else { "s" })
}

/// A number with at most so many decimals, and no trailing zeros.
pub fn figure(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    let text =
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// Text that stays text between the tags of a page. Nothing from a map goes in an attribute.
pub(crate) fn escaped(text: &str) -> String {
    printable(text).to_string().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_lose_only_needless_zeros() {
        let shown = [100.0, 2.6100001, -0.001, 0.5].map(|number| figure(number, 2));
        assert_eq!(shown, ["100", "2.61", "0", "0.5"]);
        assert_eq!(figure(100.0, 0), "100");
    }
}
