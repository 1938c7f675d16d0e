//! The manual's tables.

use anyhow::{Context, Result};

use crate::declared::{Field, Variant};

fn table(heading: [&str; 3], rows: impl Iterator<Item = [String; 3]>) -> String {
    let rows: String = rows.map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("\n| {} |\n|---|---|---|\n{rows}\n", heading.join(" | "))
}

pub fn events(events: &[Variant]) -> String {
    let rows = events.iter().map(|event| {
        let needs = event.detail.trim_start_matches("Needs ").trim_end_matches('.');
        [format!("`{}`", event.json_name()), needs.to_owned(), event.summary.clone()]
    });
    table(["`event`", "Needs", "Meaning"], rows)
}

pub fn effects(effects: &[Variant]) -> String {
    let field = |field: &Field| match (&*field.sort, &field.at_most) {
        ("ShownText", _) => "text".to_owned(),
        (_, Some(most)) => format!("`{}` (at most {})", field.name, most.trim_end_matches(".0")),
        (_, None) => format!("`{}`", field.name),
    };
    let rows = effects.iter().map(|effect| {
        let fields: Vec<_> = effect.fields.iter().map(field).collect();
        [format!("`{}`", effect.json_name()), fields.join(", "), effect.summary.clone()]
    });
    table(["`effect`", "Fields", "Meaning"], rows)
}

/// What each game cannot do, from the conformance suite's `gaps.toml`.
pub fn gaps(text: &str) -> Result<String> {
    let mut rows = Vec::new();
    for (game, gaps) in text.parse::<toml::Table>()? {
        for gap in gaps.as_array().into_iter().flatten() {
            let text = |key| gap.get(key).and_then(toml::Value::as_str).map(str::to_owned);
            let cell = |key| text(key).with_context(|| format!("a gap of {game} has no `{key}`"));
            rows.push([game.clone(), cell("what")?, cell("why")?]);
        }
    }
    Ok(table(["Game", "Differs in", "Because"], rows.into_iter()))
}

/// What the importer supports, as a table for each sort of thing.
pub fn mythicmobs() -> String {
    let (mut text, mut sort) = (String::new(), "");
    for entry in tussle_mythicmobs::support::all() {
        if entry.sort != std::mem::replace(&mut sort, entry.sort) {
            text += &format!("\n| {sort} | becomes |\n|---|---|\n");
        }
        text += &format!("| `{}` | {} |\n", entry.names.join("`, `"), entry.becomes);
    }
    let old = tussle_mythicmobs::support::positional().join("`, `");
    format!("{text}\nThe syntax from before 2.0, as in `damage 5:10`, is read for `{old}`.\n\n")
}
