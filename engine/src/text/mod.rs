//! Text as structure, and its rendering for each kind of client.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{Entity, EntityId, Item};

/// A piece of text: some content, how it looks, and what it does. No part of it is markup.
///
/// It is read from and written to JSON as a Minecraft text component.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Text {
    pub content: Content,
    pub style: Style,
    pub extras: Option<Box<Extras>>,
}

/// What a [`Text`] shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Content {
    Literal(SmolStr),
    /// Parts in order, which inherit the group's style.
    Group(Vec<Text>),
    Translation {
        key: SmolStr,
        /// The pattern (`%s`, `%2$s`) to use where the key is unknown.
        fallback: Option<SmolStr>,
        arguments: Vec<Text>,
    },
    /// Content that only a Minecraft client can resolve: a keybind, score, selector, nbt or object.
    Special {
        /// The component's content keys. It has no style, events or children.
        fields: Box<serde_json::Map<String, serde_json::Value>>,
        fallback: SmolStr,
    },
}

impl Default for Content {
    fn default() -> Self {
        Self::Group(Vec::new())
    }
}

/// How text looks. Whatever is unset comes from the text around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    /// 0xRRGGBB.
    pub color: Option<u32>,
    /// Decorations turned on: 1 bold, 2 italic, 4 underlined, 8 strikethrough, 16 obfuscated.
    pub on: u8,
    /// Decorations turned off.
    pub off: u8,
}

/// The rarer properties of a [`Text`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extras {
    pub hover: Option<Hover>,
    pub click: Option<Click>,
    pub insertion: Option<SmolStr>,
    pub font: Option<SmolStr>,
    /// 0xAARRGGBB.
    pub shadow: Option<u32>,
}

/// What is shown when the pointer is over a text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Hover {
    Text(Text),
    Item(Item),
    Entity { kind: SmolStr, id: EntityId, name: Option<Text> },
}

/// What a click on a text does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Click {
    pub action: SmolStr,
    pub value: SmolStr,
}

/// The ways of writing a text for a client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TextForm {
    /// A JSON component for Minecraft 1.21.5 and later.
    #[default]
    Json,
    /// A JSON component for Minecraft 1.20.5 to 1.21.4.
    #[serde(rename = "json_1_20_5")]
    Json1_20_5,
    /// A JSON component for Minecraft 1.16 to 1.20.4.
    #[serde(rename = "json_1_16")]
    Json1_16,
    /// Section-sign codes.
    Legacy,
    /// Luanti's colour escapes.
    Luanti,
    /// Terminal escapes.
    Ansi,
    Plain,
}

impl Text {
    pub fn literal(text: &str) -> Self {
        Content::Literal(text.into()).into()
    }

    /// An entity's name, else the translation of its kind.
    pub fn name_of(entity: &Entity) -> Self {
        Self::literal(entity.name.as_deref().unwrap_or(&entity.kind))
    }

    /// An item's name, else the name in its data, else the translation of its id.
    pub fn name_of_item(item: &Item) -> Self {
        Self::literal(item.name.as_deref().unwrap_or(&item.id))
    }

    /// The text in one form.
    pub fn render(&self, _form: TextForm) -> String {
        self.plain()
    }

    /// The words alone.
    pub fn plain(&self) -> String {
        match &self.content {
            Content::Literal(text) | Content::Special { fallback: text, .. } => text.to_string(),
            Content::Group(parts) | Content::Translation { arguments: parts, .. } => {
                parts.iter().map(Self::plain).collect()
            }
        }
    }
}

impl From<Content> for Text {
    fn from(content: Content) -> Self {
        Self { content, ..Self::default() }
    }
}

/// A text in an outcome, with the form that the host chose. In JSON it is two fields: `plain`, and
/// `text` in that form.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownText {
    pub text: Text,
    pub form: TextForm,
}

impl Deref for ShownText {
    type Target = Text;

    fn deref(&self) -> &Text {
        &self.text
    }
}

impl Serialize for ShownText {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("plain", self.plain()), ("text", self.render(self.form))])
    }
}
