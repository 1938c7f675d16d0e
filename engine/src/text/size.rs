//! How large a text is: a close upper bound on its bytes as JSON of any era, in which an argument
//! counts as often as its pattern shows it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::translation::{self, Piece};
use super::{Content, Extras, Hover, Text, clean};
use crate::{Components, Item};

// The most bytes of keys and punctuation around each part of a component.
const PART: usize = r#"{"text":"","extra":[]},"#.len();
const TRANSLATION: usize = r#""translate","fallback":"","with""#.len();
const COLOR: usize = r#","color":"light_purple""#.len();
const DECORATION: usize = r#","strikethrough":false"#.len();
const PROPERTY: usize = r#","shadow_color":-2147483648"#.len();
const CLICK: usize = r#","click_event":{"action":"","command":""}"#.len();
const HOVER: usize =
    r#","hover_event":{"action":"show_entity","contents":{"type":"","id":"","name":}}"#.len();
const UUID: usize = 36;
const NUMBER: usize = 24;

impl Text {
    /// Whether the text is within `limit` bytes, if need be after dropping the data of its item
    /// hovers, largest first.
    pub(crate) fn fit(&mut self, limit: usize) -> bool {
        let Some(room) = limit.checked_sub(size(self)) else { return false };
        let mut items = Vec::new();
        self.hovered_items(&mut items);
        if !items.is_empty() {
            drop_data(items, room);
        }
        true
    }

    /// The most bytes that it can have, given that it [fits](Self::fit) in `limit`.
    pub(crate) fn most_bytes(&mut self, limit: usize) -> usize {
        let mut items = Vec::new();
        self.hovered_items(&mut items);
        if items.is_empty() { size(self) } else { limit }
    }

    fn hovered_items<'a>(&'a mut self, items: &mut Vec<&'a mut Item>) {
        match self.extras.as_mut().and_then(|extras| extras.hover.as_mut()) {
            Some(Hover::Item(item)) => items.push(item),
            Some(Hover::Text(text) | Hover::Entity { name: Some(text), .. }) => {
                text.hovered_items(items)
            }
            _ => {}
        }
        if let Content::Group(parts) | Content::Translation { arguments: parts, .. } =
            &mut self.content
        {
            parts.iter_mut().for_each(|part| part.hovered_items(items));
        }
    }
}

fn drop_data(items: Vec<&mut Item>, room: usize) {
    // Many hovers may share one item's data, which is then measured once.
    let mut measured = BTreeMap::new();
    let mut measure = |item: &Item| {
        let components = item.components.as_ref().map_or(0, |data| {
            *measured.entry(Arc::as_ptr(data)).or_insert_with(|| object_size(data, room))
        });
        components.max(item.nbt.as_deref().map_or(0, |nbt| string_size_within(nbt, room)))
    };
    let mut items: Vec<_> = items.into_iter().map(|item| (measure(item), item)).collect();
    items.sort_by_key(|(size, _)| Reverse(*size));
    let mut total: usize = items.iter().map(|(size, _)| size).sum();
    for (size, item) in items {
        if total <= room {
            break;
        }
        total -= size;
        (item.components, item.nbt) = (None, None);
    }
}

/// The size without the data of item hovers.
fn size(text: &Text) -> usize {
    let content = match &text.content {
        Content::Literal(words) => string_size(words),
        Content::Group(parts) => parts.iter().map(size).fold(0, usize::saturating_add),
        Content::Translation { key, fallback, arguments } => {
            translation_size(key, fallback.as_deref(), arguments)
        }
        Content::Special { fields, fallback } => {
            object_size(fields, usize::MAX) + string_size(fallback)
        }
    };
    let decorations = (text.style.on | text.style.off).count_ones() as usize;
    let style = text.style.color.map_or(0, |_| COLOR) + decorations * DECORATION;
    content
        .saturating_add(PART + style)
        .saturating_add(text.extras.as_deref().map_or(0, extras_size))
}

fn translation_size(key: &str, fallback: Option<&str>, arguments: &[Text]) -> usize {
    let pattern = translation::pattern(key, fallback, arguments.len());
    let mut uses = vec![0_usize; arguments.len()];
    // A client too old for fallbacks takes an unknown key as the pattern.
    let other = if fallback.is_some() { clean::words(key) } else { "".into() };
    for piece in translation::pieces(&pattern).chain(translation::pieces(&other)) {
        if let Piece::Argument(index) = piece
            && let Some(count) = uses.get_mut(index)
        {
            *count += 1;
        }
    }
    let shown =
        arguments.iter().zip(uses).map(|(text, uses)| size(text).saturating_mul(uses.max(1)));
    shown.fold(TRANSLATION + string_size(key) + string_size(&pattern), usize::saturating_add)
}

fn extras_size(extras: &Extras) -> usize {
    let strings = [&extras.insertion, &extras.font].into_iter().flatten();
    let properties: usize = strings.map(|value| PROPERTY + string_size(value)).sum();
    let click = extras
        .click
        .as_ref()
        .map_or(0, |click| CLICK + click.action.len() + string_size(&click.value));
    let hover = extras.hover.as_ref().map_or(0, |hover| {
        HOVER.saturating_add(match hover {
            Hover::Text(text) => size(text),
            Hover::Item(item) => string_size(&item.id) + NUMBER,
            Hover::Entity { kind, name, .. } => {
                name.as_ref().map_or(0, size).saturating_add(string_size(kind) + UUID)
            }
        })
    });
    hover.saturating_add(properties + click + extras.shadow.map_or(0, |_| PROPERTY))
}

/// The bytes of a string between its quotes.
fn string_size(text: &str) -> usize {
    let escaped = |byte| match byte {
        b'"' | b'\\' | b'\n' => 2,
        ..b' ' => 6,
        _ => 1,
    };
    text.bytes().map(escaped).sum()
}

// These three stop counting once they are past `enough`, as an item's data can be very large.

fn string_size_within(text: &str, enough: usize) -> usize {
    if text.len() > enough { text.len() } else { string_size(text) }
}

fn object_size(fields: &Components, enough: usize) -> usize {
    let entry = |(key, value): (&String, _)| {
        string_size_within(key, enough) + 4 + value_size(value, enough)
    };
    sum_within(fields.iter().map(entry), enough) + 2
}

fn value_size(value: &Value, enough: usize) -> usize {
    match value {
        Value::Null | Value::Bool(_) => "false".len(),
        Value::Number(number) => number.as_u64().map_or(NUMBER, |n| n.max(1).ilog10() as usize + 1),
        Value::String(text) => string_size_within(text, enough) + 2,
        Value::Array(list) => {
            sum_within(list.iter().map(|v| value_size(v, enough) + 1), enough) + 2
        }
        Value::Object(fields) => object_size(fields, enough),
    }
}

fn sum_within(mut sizes: impl Iterator<Item = usize>, enough: usize) -> usize {
    let mut total = 0;
    while total <= enough
        && let Some(size) = sizes.next()
    {
        total += size;
    }
    total
}
