//! Text as a Minecraft component, in the JSON of each era.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use uuid::Uuid;

use super::{Click, Content, Extras, Hover, Style, Text, TextForm, clean, color, read};
use crate::{EntityId, Item};

/// The largest stack that Minecraft accepts in a hover.
const MAX_COUNT: u32 = 99;

/// A dialect of component JSON.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Era {
    From1_16,
    From1_20_5,
    From1_21_5,
    /// The newest, with more keys so that reading it back loses nothing.
    Stored,
}

impl Era {
    pub fn of(form: TextForm) -> Option<Self> {
        match form {
            TextForm::Json => Some(Self::From1_21_5),
            TextForm::Json1_20_5 => Some(Self::From1_20_5),
            TextForm::Json1_16 => Some(Self::From1_16),
            _ => None,
        }
    }

    fn is_modern(self) -> bool {
        self >= Self::From1_21_5
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Component { text: self, era: Era::Stored }.serialize(serializer)
    }
}

/// A text, or a part of one, that serialises in an era's dialect.
pub(super) struct Component<'a, T: ?Sized = Text> {
    pub text: &'a T,
    pub era: Era,
}

impl Serialize for Component<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { mut text, era } = *self;
        while let Content::Group(parts) = &text.content
            && let ([only], true) = (&parts[..], text.is_bare())
        {
            text = only;
        }
        let mut map = serializer.serialize_map(None)?;
        content(&text.content, era, &mut map)?;
        style(text.style, &mut map)?;
        if let Some(more) = &text.extras {
            extras(more, era, &mut map)?;
        }
        if let Content::Group(parts) = &text.content
            && !parts.is_empty()
        {
            map.serialize_entry("extra", &Component { text: &parts[..], era })?;
        }
        map.end()
    }
}

impl Serialize for Component<'_, [Text]> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.text.iter().map(|text| Component { text, era: self.era }))
    }
}

fn content<M: SerializeMap>(content: &Content, era: Era, map: &mut M) -> Result<(), M::Error> {
    match content {
        Content::Literal(words) => map.serialize_entry("text", &clean::words(words))?,
        Content::Group(_) => map.serialize_entry("text", "")?,
        Content::Translation { key, fallback, arguments } => {
            map.serialize_entry("translate", &clean::words(key))?;
            if let Some(fallback) = fallback {
                map.serialize_entry("fallback", &clean::words(fallback))?;
            }
            if !arguments.is_empty() {
                map.serialize_entry("with", &Component { text: &arguments[..], era })?;
            }
        }
        Content::Special { fields, fallback } => {
            let fields = read::special_fields(fields);
            // Sprites and heads came after 1.21.5.
            let is_sprite = read::SPRITES.iter().any(|key| fields.contains_key(*key));
            if fields.is_empty() || (is_sprite && !era.is_modern()) {
                return map.serialize_entry("text", &clean::words(fallback));
            }
            fields.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
            if era == Era::Stored {
                map.serialize_entry("fallback", &clean::words(fallback))?;
            }
        }
    }
    Ok(())
}

fn style<M: SerializeMap>(style: Style, map: &mut M) -> Result<(), M::Error> {
    if let Some(rgb) = style.color {
        match color::exactly(rgb) {
            Some(named) => map.serialize_entry("color", named.name)?,
            None => map.serialize_entry("color", color::hex(rgb, &mut [0; 7]))?,
        }
    }
    for (bit, name) in Style::DECORATIONS.iter().enumerate() {
        if (style.on | style.off) >> bit & 1 == 1 {
            map.serialize_entry(name, &(style.on >> bit & 1 == 1))?;
        }
    }
    Ok(())
}

/// Leaves out whatever a client would refuse, as that would lose the whole message.
fn extras<M: SerializeMap>(extras: &Extras, era: Era, map: &mut M) -> Result<(), M::Error> {
    if let Some(font) = extras.font.as_ref().filter(|font| is_resource_id(font)) {
        map.serialize_entry("font", font)?;
    }
    if let Some(shadow) = extras.shadow.filter(|_| era > Era::From1_16) {
        map.serialize_entry("shadow_color", &shadow.cast_signed())?;
    }
    if let Some(insertion) = &extras.insertion {
        map.serialize_entry("insertion", &clean::line(insertion).collect::<String>())?;
    }
    if let Some(click) = extras.click.as_ref().and_then(|click| click_event(click, era)) {
        map.serialize_entry(if era.is_modern() { "click_event" } else { "clickEvent" }, &click)?;
    }
    match &extras.hover {
        None => Ok(()),
        Some(Hover::Item(item)) if item.is_empty() => Ok(()),
        Some(hover) => {
            let key = if era.is_modern() { "hover_event" } else { "hoverEvent" };
            map.serialize_entry(key, &Component { text: hover, era })
        }
    }
}

pub(super) fn is_resource_id(id: &str) -> bool {
    let is_plain = |part: &str, more: &[u8]| {
        part.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || more.contains(&c))
    };
    let (namespace, path) = id.split_once(':').unwrap_or(("", id));
    !path.is_empty() && is_plain(namespace, b"_-.") && is_plain(path, b"_-./")
}

fn is_web_address(url: &str) -> bool {
    let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"));
    let is_illegal = |c: char| c.is_whitespace() || "\"<>\\^`{|}".contains(c);
    rest.is_some_and(|rest| !rest.is_empty() && !rest.contains(is_illegal))
}

pub(super) fn click_event(click: &Click, era: Era) -> Option<serde_json::Value> {
    let action = click.action.as_str();
    let value: String = match action {
        "copy_to_clipboard" => clean::words(&click.value).into(),
        _ => clean::line(&click.value).collect(),
    };
    let (key, payload): (_, serde_json::Value) = match action {
        "open_url" if is_web_address(&value) => ("url", value.as_str().into()),
        "run_command" | "suggest_command" => ("command", value.as_str().into()),
        "copy_to_clipboard" => ("value", value.as_str().into()),
        "change_page" => ("page", value.parse::<i32>().ok().filter(|&page| page > 0)?.into()),
        "show_dialog" if era.is_modern() && is_resource_id(&value) => {
            ("dialog", value.as_str().into())
        }
        "custom" if era.is_modern() && is_resource_id(&value) => ("id", value.as_str().into()),
        _ => return None,
    };
    Some(match era.is_modern() {
        true => serde_json::json!({ "action": action, key: payload }),
        false => serde_json::json!({ "action": action, "value": value }),
    })
}

impl Serialize for Component<'_, Hover> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Inline<T> {
            action: &'static str,
            #[serde(flatten)]
            contents: T,
        }

        #[derive(Serialize)]
        struct Nested<T> {
            action: &'static str,
            contents: T,
        }

        let era = self.era;
        let (action, contents) = match self.text {
            Hover::Text(text) if era.is_modern() => {
                ("show_text", Shown::Value { value: Component { text, era } })
            }
            Hover::Text(text) => ("show_text", Shown::Text(Component { text, era })),
            Hover::Item(item) => ("show_item", Shown::item(item, era)),
            Hover::Entity { kind, id, name } => {
                let name = name.as_ref().map(|text| Component { text, era });
                ("show_entity", Shown::entity(kind, *id, name, era))
            }
        };
        match era.is_modern() {
            true => Inline { action, contents }.serialize(serializer),
            false => Nested { action, contents }.serialize(serializer),
        }
    }
}

/// What a hover shows, in each shape that it has had.
#[derive(Serialize)]
#[serde(untagged)]
enum Shown<'a> {
    Text(Component<'a>),
    Value {
        value: Component<'a>,
    },
    WholeItem(&'a Item),
    Item {
        id: &'a str,
        count: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        components: Option<&'a crate::Components>,
        #[serde(skip_serializing_if = "Option::is_none")]
        tag: Option<&'a str>,
    },
    Entity {
        id: &'a str,
        uuid: EntityId,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<Component<'a>>,
    },
    OldEntity {
        r#type: &'a str,
        id: EntityId,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<Component<'a>>,
    },
}

impl<'a> Shown<'a> {
    fn item(item: &'a Item, era: Era) -> Self {
        if era == Era::Stored {
            return Self::WholeItem(item);
        }
        Self::Item {
            id: &item.id,
            count: item.count.min(MAX_COUNT),
            components: item.components.as_deref().filter(|_| era > Era::From1_16),
            tag: item.nbt.as_deref().filter(|_| era == Era::From1_16),
        }
    }

    fn entity(kind: &'a str, id: EntityId, name: Option<Component<'a>>, era: Era) -> Self {
        let id = match id {
            EntityId::Number(number) if era != Era::Stored => {
                Uuid::from_u64_pair(0, number.cast_unsigned()).into()
            }
            id => id,
        };
        match era.is_modern() {
            true => Self::Entity { id: kind, uuid: id, name },
            false => Self::OldEntity { r#type: kind, id, name },
        }
    }
}
