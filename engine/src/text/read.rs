//! Reads a Minecraft component of any era. What it cannot understand is left out, as a message with
//! no hover is better than a death that is refused.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};
use smol_str::SmolStr;
use uuid::Uuid;

use super::write::{Era, click_event, is_resource_id};
use super::{Click, Content, Extras, Hover, Style, Text, clean, color};
use crate::{EntityId, Item};

type Object = Map<String, Value>;

/// Parts that nest deeper than this are left out.
const MAX_DEPTH: usize = 32;

/// The keys that make a component show a picture.
pub(super) const SPRITES: [&str; 2] = ["sprite", "player"];

/// The other keys that make a component [special](Content::Special).
const LOOKUPS: [&str; 4] = ["keybind", "score", "selector", "nbt"];

/// The keys that go with those.
const DETAILS: [&str; 9] =
    ["type", "object", "atlas", "hat", "source", "interpret", "block", "entity", "storage"];

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Null => Err(de::Error::custom("expected a string or a text component")),
            value => Ok(component(&value)),
        }
    }
}

pub(super) fn component(value: &Value) -> Text {
    text(value, MAX_DEPTH)
}

/// `room` is how many more levels may nest in it.
fn text(value: &Value, room: usize) -> Text {
    match value {
        Value::String(words) => Text::literal(&clean::words(words)),
        Value::Number(_) | Value::Bool(_) => Text::literal(&value.to_string()),
        Value::Object(fields) => object(fields, &[], room),
        // The rest of a list are children of its first member.
        Value::Array(list) if room > 0 => match &list[..] {
            [Value::Object(fields), rest @ ..] => object(fields, rest, room),
            _ => group(Text::default(), texts(list, room)),
        },
        Value::Array(_) | Value::Null => Text::literal(""),
    }
}

fn texts(list: &[Value], room: usize) -> Vec<Text> {
    room.checked_sub(1).map_or(Vec::new(), |room| list.iter().map(|v| text(v, room)).collect())
}

/// Makes `parts` the content of `whole`, unless the whole adds nothing to its only part.
fn group(mut whole: Text, mut parts: Vec<Text>) -> Text {
    whole.content = match parts.len() {
        0 => Content::Literal(SmolStr::default()),
        1 if whole.is_bare() => return parts.remove(0),
        _ => Content::Group(parts),
    };
    whole
}

fn object(fields: &Object, siblings: &[Value], room: usize) -> Text {
    let mut whole = Text { style: style(fields), extras: extras(fields, room), ..Text::default() };
    let mut parts = texts(list(fields, "extra"), room);
    parts.extend(texts(siblings, room));
    if parts.is_empty() {
        whole.content = content(fields, room);
        return whole;
    }
    match content(fields, room - 1) {
        Content::Literal(words) if words.is_empty() => {}
        content => parts.insert(0, content.into()),
    }
    group(whole, parts)
}

fn list<'a>(fields: &'a Object, key: &str) -> &'a [Value] {
    fields.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn string(fields: &Object, key: &str) -> Option<SmolStr> {
    match fields.get(key)? {
        Value::String(words) => Some(clean::words(words).into()),
        value @ (Value::Number(_) | Value::Bool(_)) => Some(value.to_string().into()),
        _ => None,
    }
}

fn first<'a>(fields: &'a Object, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().find_map(|key| fields.get(*key))
}

fn content(fields: &Object, room: usize) -> Content {
    // NBT wraps a string in a compound with an empty key when its list holds compounds too.
    if let Some(words) = string(fields, "text").or_else(|| string(fields, "")) {
        return Content::Literal(words);
    }
    let fallback = string(fields, "fallback");
    if let Some(key) = string(fields, "translate") {
        return Content::Translation {
            key,
            fallback,
            arguments: texts(list(fields, "with"), room),
        };
    }
    let special = special_fields(fields);
    if special.is_empty() {
        return Content::Literal(SmolStr::default());
    }
    let fallback =
        fallback.or_else(|| string(fields, "keybind")).or_else(|| string(fields, "selector"));
    Content::Special { fields: Box::new(special), fallback: fallback.unwrap_or_default() }
}

/// Only the content keys of a special component, or nothing if it is not one. A separator is a
/// component, and so could smuggle in a click: it keeps its words and colour alone.
pub(super) fn special_fields(fields: &Object) -> Object {
    let is_main = |key: &str| LOOKUPS.contains(&key) || SPRITES.contains(&key);
    if !fields.keys().any(|key| is_main(key)) {
        return Object::new();
    }
    let keep = |(key, value): (&String, &Value)| {
        let value = match (key.as_str(), value) {
            ("separator", Value::Object(separator)) => {
                let keys = ["text", "color"].into_iter();
                let mut kept = Object::from_iter([("text".to_owned(), "".into())]);
                kept.extend(
                    keys.filter_map(|k| Some((k.into(), string(separator, k)?.as_str().into()))),
                );
                kept.into()
            }
            ("separator" | "keybind" | "selector", Value::String(words)) => {
                clean::words(words).into()
            }
            (key, _) if is_main(key) || DETAILS.contains(&key) => value.clone(),
            _ => return None,
        };
        Some((key.clone(), value))
    };
    fields.iter().filter_map(keep).collect()
}

fn style(fields: &Object) -> Style {
    let color = fields.get("color").and_then(Value::as_str).and_then(color::parse);
    let mut style = Style { color, ..Style::default() };
    for (bit, name) in Style::DECORATIONS.iter().enumerate() {
        // Data that has been through NBT has bytes for booleans.
        match string(fields, name).as_deref() {
            Some("true" | "1" | "1b") => style.on |= 1 << bit,
            Some("false" | "0" | "0b") => style.off |= 1 << bit,
            _ => {}
        }
    }
    style
}

/// Leaves out what would never be written, so that a recorded text has the same shape when read back.
fn extras(fields: &Object, room: usize) -> Option<Box<Extras>> {
    let event = |keys: &[&str]| first(fields, keys).and_then(Value::as_object);
    let extras = Extras {
        hover: event(&["hover_event", "hoverEvent"])
            .and_then(|event| hover(event, room.checked_sub(1)?))
            .filter(|hover| !matches!(hover, Hover::Item(item) if item.is_empty())),
        click: event(&["click_event", "clickEvent"])
            .and_then(click)
            .filter(|click| click_event(click, Era::Stored).is_some()),
        insertion: string(fields, "insertion"),
        font: string(fields, "font").filter(|font| is_resource_id(font)),
        shadow: fields.get("shadow_color").and_then(Value::as_i64).map(|argb| argb as u32),
    };
    (extras != Extras::default()).then(|| Box::new(extras))
}

fn click(event: &Object) -> Option<Click> {
    let keys = ["value", "url", "command", "page", "dialog", "id"];
    let value = keys.iter().find_map(|key| string(event, key))?;
    Some(Click { action: string(event, "action")?, value })
}

fn hover(event: &Object, room: usize) -> Option<Hover> {
    let contents = event.get("contents");
    let details = contents.and_then(Value::as_object).unwrap_or(event);
    match event.get("action")?.as_str()? {
        "show_text" => Some(Hover::Text(text(first(event, &["contents", "value", "text"])?, room))),
        "show_item" => match contents {
            Some(Value::String(id)) => Some(Item::new(id.as_str())),
            _ => item(details),
        }
        .map(Hover::Item),
        "show_entity" => {
            let (kind, id) =
                if details.contains_key("uuid") { ("id", "uuid") } else { ("type", "id") };
            Some(Hover::Entity {
                kind: string(details, kind)?,
                id: entity_id(details.get(id)?)?,
                name: details.get("name").map(|name| text(name, room)),
            })
        }
        _ => None,
    }
}

fn item(fields: &Object) -> Option<Item> {
    fn read<'a, T: Deserialize<'a>>(fields: &'a Object, key: &str) -> Option<T> {
        T::deserialize(fields.get(key)?).ok()
    }
    Some(Item {
        id: read(fields, "id")?,
        name: read(fields, "name"),
        count: read(fields, "count").unwrap_or(1),
        components: fields.get("components").and_then(Value::as_object).cloned().map(Arc::new),
        nbt: read(fields, "tag").or_else(|| read(fields, "nbt")),
        metadata: read(fields, "metadata").unwrap_or_default(),
        damageable: read(fields, "damageable").unwrap_or_default(),
        tags: read(fields, "tags").unwrap_or_default(),
    })
}

fn entity_id(value: &Value) -> Option<EntityId> {
    match <[i32; 4]>::deserialize(value) {
        Ok(words) => {
            let bits =
                words.iter().fold(0, |bits, word| bits << 32 | u128::from(word.cast_unsigned()));
            Some(Uuid::from_u128(bits).into())
        }
        Err(_) => EntityId::deserialize(value).ok(),
    }
}
