//! Texts, hovers and items, as a terminal can show them.

use tussle_engine::text::{Content, Hover, Text, TextForm};
use tussle_engine::{Cell, Item, printable};

use super::Transcript;
use crate::paint::{FAINT, GOOD, paint, width};

/// The widest that a cell of a grid is drawn.
const MAX_CELL: usize = 18;

/// A part of a text, and what is shown when the pointer is over it.
pub(crate) struct Hovered {
    pub over: String,
    pub shows: String,
}

/// A text's hovers, in reading order.
pub(crate) fn hovers(text: &Text) -> Vec<Hovered> {
    let own = text.extras.as_ref().and_then(|extras| extras.hover.as_ref()).map(|hover| {
        let shows = match hover {
            Hover::Text(text) => text.plain(),
            Hover::Item(item) => tooltip(item),
            Hover::Entity { kind, name: Some(name), .. } => format!("{} ({kind})", name.plain()),
            Hover::Entity { kind, .. } => kind.to_string(),
            _ => String::new(),
        };
        Hovered { over: text.plain(), shows }
    });
    let parts = match &text.content {
        Content::Group(parts) | Content::Translation { arguments: parts, .. } => parts.as_slice(),
        _ => &[],
    };
    own.into_iter().chain(parts.iter().flat_map(hovers)).collect()
}

/// An item's name, its id and all its data.
fn tooltip(item: &Item) -> String {
    let data = item.components.iter().flat_map(|components| components.iter());
    let data: String = data.map(|(key, value)| format!(", {key} {value}")).collect();
    format!("{} ({}{data})", Text::name_of_item(item).plain(), item.id)
}

/// An item's name, with its count if that is not 1.
pub(crate) fn item(item: &Item) -> String {
    let name = Text::name_of_item(item).plain();
    match item.count {
        1 => printable(&name).to_string(),
        count => format!("{count} × {}", printable(&name)),
    }
}

impl Transcript<'_> {
    /// A text after a word on where it is seen, and then its hovers. Rendering drops the control
    /// characters in it.
    pub(super) fn show(&mut self, place: &str, text: &Text) {
        let lead = paint(FAINT, format!("{place} ›"));
        let indent = " ".repeat(width(&lead));
        for (index, line) in text.render(TextForm::Ansi).split('\n').enumerate() {
            self.detail(format!("{} {line}", if index == 0 { &lead } else { &indent }));
        }
        for Hovered { over, shows } in hovers(text) {
            let hover = format!(
                "↳ over “{}”: {}",
                printable(&over),
                printable(&shows.replace('\n', " / "))
            );
            self.detail(format!("  {}", paint(FAINT, hover)));
        }
    }

    pub(super) fn grid(&mut self, cells: &[Cell], columns: usize) {
        let columns = columns.clamp(1, cells.len().max(1));
        let names: Vec<String> = cells.iter().map(cell_name).collect();
        let widest = names.iter().map(|name| width(name)).max().unwrap_or_default();
        let rule = |[left, middle, right]: [&str; 3]| {
            paint(
                FAINT,
                format!("{left}{}{right}", vec!["─".repeat(widest + 3); columns].join(middle)),
            )
        };
        let wall = paint(FAINT, "│");
        self.detail(rule(["┌", "┬", "┐"]));
        for (row, names) in cells.chunks(columns).zip(names.chunks(columns)) {
            let drawn = (0..columns).map(|column| {
                let name = names.get(column).map_or("", String::as_str);
                let padded = format!("{name}{} ", " ".repeat(widest - width(name)));
                match row.get(column).is_some_and(|cell| cell.marked) {
                    true => paint(GOOD, format!("✓ {padded}")),
                    false => format!("  {padded}"),
                }
            });
            self.detail(format!("{wall}{}{wall}", drawn.collect::<Vec<_>>().join(&wall)));
        }
        self.detail(rule(["└", "┴", "┘"]));
    }
}

fn cell_name(cell: &Cell) -> String {
    let name = if cell.item.is_empty() { String::new() } else { item(&cell.item) };
    match name.chars().count() > MAX_CELL {
        true => name.chars().take(MAX_CELL - 1).chain(['…']).collect(),
        false => name,
    }
}
