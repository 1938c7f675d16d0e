//! Writes a text as `words[style, style]` runs joined by `|`.

use std::collections::BTreeMap;

use tussle_quicktext::{Template, plain};
use tussle_sdk::text::{Content, Decoration, Extra};
use tussle_sdk::{Style, Text};

type Extras = BTreeMap<&'static str, String>;

/// Checks each template's runs. Its placeholders are left empty.
#[track_caller]
pub fn assert_runs(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(runs(&Template::new(source).text()), *expected, "{source}");
    }
}

pub fn runs(text: &Text) -> String {
    let mut runs = Vec::new();
    flatten(text, Style::default(), Extras::new(), &mut runs);
    let written = runs.iter().map(|(words, look): &(String, String)| match look.as_str() {
        "" => words.clone(),
        _ => format!("{words}[{look}]"),
    });
    written.collect::<Vec<_>>().join("|")
}

fn flatten(text: &Text, outer: Style, mut extras: Extras, out: &mut Vec<(String, String)>) {
    let style = text.style.inside(outer);
    extras.extend(text.extras.iter().map(describe));
    let words = match &text.content {
        Content::Group(parts) => {
            return parts.iter().for_each(|part| flatten(part, style, extras.clone(), out));
        }
        Content::Translation { key, fallback, arguments } => {
            let arguments: Vec<_> = arguments.iter().map(runs).collect();
            format!("{key}/{}({})", fallback.as_deref().unwrap_or(""), arguments.join(", "))
        }
        Content::Special { json, .. } => sorted(json),
        _ => plain(text).to_string(),
    };
    let look = look(style, &extras);
    match out.last_mut() {
        Some(last) if last.1 == look => last.0 += &words,
        _ if words.is_empty() => {}
        _ => out.push((words, look)),
    }
}

fn look(style: Style, extras: &Extras) -> String {
    use Decoration::*;
    let color = style.color.map(|color| format!("{:06X}", color.0));
    let decorations = [Bold, Italic, Underlined, Strikethrough, Obfuscated].into_iter().filter_map(
        |decoration| {
            Some(format!("{}{decoration:?}", if style.get(decoration)? { "" } else { "!" }))
        },
    );
    let extras = extras.iter().map(|(name, value)| format!("{name} {value}"));
    color.into_iter().chain(decorations).chain(extras).collect::<Vec<_>>().join(", ")
}

fn describe(extra: &Extra) -> (&'static str, String) {
    match extra {
        Extra::HoverText(text) => ("hover", runs(text)),

        Extra::HoverNewItem(item) => {
            ("hover", format!("{}*{}{}", item.id, item.count, sorted(&item.components)))
        }
        Extra::HoverEntity { kind, id, name } => {
            ("hover", format!("{kind} {id} {}", name.as_ref().map(runs).unwrap_or_default()))
        }
        Extra::Click { action, value } => ("click", format!("{action} {value}")),
        Extra::Insertion(value) => ("insert", value.to_string()),
        Extra::Font(id) => ("font", id.to_string()),
        Extra::Shadow(color) => ("shadow", format!("{color:08X}")),
        other => unreachable!("no template gives {other:?}"),
    }
}

/// JSON with its keys in order, whichever features serde_json was built with.
fn sorted(json: &str) -> String {
    serde_json::from_str(json).map_or(json.into(), |mut value: serde_json::Value| {
        value.sort_all_objects();
        value.to_string()
    })
}
