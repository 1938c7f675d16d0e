//! Text as structure, and its rendering for each kind of client.

mod clean;
mod color;
mod death;
mod flat;
mod floating;
mod names;
mod read;
mod size;
#[cfg(test)]
mod tests;
mod translation;
mod write;

use std::ops::Deref;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

pub use floating::{FloatingTexts, Frame, MAX_FLOATING_TEXTS, Motion};

use crate::{EntityId, Item};
use write::{Component, Era};

/// A piece of text: some content, how it looks, and what it does. No part of it is markup.
///
/// It is read from and written to JSON as a Minecraft text component.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Text {
    pub content: Content,
    pub style: Style,
    pub extras: Option<Box<Extras>>,
}

/// What a [`Text`] shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Content {
    Literal(SmolStr),
    /// Parts in order, which inherit the group's style.
    Group(Vec<Text>),
    #[non_exhaustive]
    Translation {
        key: SmolStr,
        /// The pattern (`%s`, `%2$s`) to use where the key is unknown.
        fallback: Option<SmolStr>,
        arguments: Vec<Text>,
    },
    /// Content that only a Minecraft client can resolve: a keybind, score, selector, nbt or object.
    #[non_exhaustive]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// 0xRRGGBB.
    pub color: Option<u32>,
    /// Decorations turned on: 1 bold, 2 italic, 4 underlined, 8 strikethrough, 16 obfuscated.
    pub on: u8,
    /// Decorations turned off.
    pub off: u8,
}

impl Style {
    /// The decorations' names in a component, from the lowest bit up.
    const DECORATIONS: [&str; 5] = ["bold", "italic", "underlined", "strikethrough", "obfuscated"];

    /// How a part with this style looks inside a text that looks like `outer`.
    fn within(self, outer: Self) -> Self {
        Self { color: self.color.or(outer.color), on: outer.on & !self.off | self.on, off: 0 }
    }
}

/// The rarer properties of a [`Text`].
#[derive(Clone, Debug, Default, PartialEq)]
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
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Hover {
    Text(Text),
    Item(Item),
    #[non_exhaustive]
    Entity {
        kind: SmolStr,
        id: EntityId,
        name: Option<Text>,
    },
}

/// What a click on a text does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
    /// Words with no style, for a host's own death message, say.
    pub fn literal(text: &str) -> Self {
        Content::Literal(text.into()).into()
    }

    /// The text in one form. Section-sign codes and control characters, other than newlines, are
    /// left out of its words in every form.
    pub fn render(&self, form: TextForm) -> String {
        match Era::of(form) {
            // Writing to a string fails only for a map with keys that are not strings.
            Some(era) => serde_json::to_string(&Component { text: self, era }).unwrap_or_default(),
            None => flat::render(self, form),
        }
    }

    /// The words alone, with translations in English.
    pub fn plain(&self) -> String {
        flat::render(self, TextForm::Plain)
    }

    /// The same words, in pieces that each have one style.
    pub fn runs(&self) -> Vec<(String, Style)> {
        flat::runs(self)
    }

    /// The parts of a group, or the arguments of a translation.
    fn parts_mut(&mut self) -> &mut [Text] {
        match &mut self.content {
            Content::Group(parts) | Content::Translation { arguments: parts, .. } => parts,
            Content::Literal(_) | Content::Special { .. } => &mut [],
        }
    }

    /// Whether it has nothing of its own but its content.
    pub(crate) fn is_bare(&self) -> bool {
        self.style == Style::default() && self.extras.is_none()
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
        let mut fields = serializer.serialize_map(Some(2))?;
        fields.serialize_entry("plain", &self.plain())?;
        match Era::of(self.form) {
            Some(era) => fields.serialize_entry("text", &Component { text: &self.text, era })?,
            None => fields.serialize_entry("text", &self.render(self.form))?,
        }
        fields.end()
    }
}
