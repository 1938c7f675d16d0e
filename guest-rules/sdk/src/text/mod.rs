//! Text as structure. Nothing given to it is ever parsed, so players' names stay text.
//!
//! ```
//! use tussle_sdk::{Color, Text};
//!
//! let warning = Text::new("Look out, ").then(Text::new("<Alex>").bold()).color(Color::RED);
//! ```

mod send;
mod style;

use smol_str::SmolStr;

pub use send::Writer;
pub use style::{Color, Decoration, Style};

use crate::{Entity, EntityId, Item, NewItem};

/// A piece of text: some content, how it looks, and what it does.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub content: Content,
    pub style: Style,
    pub extras: Vec<Extra>,
}

/// What a [`Text`] shows.
#[derive(Clone, Debug)]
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
    /// An entity's name, else the translation of its kind.
    Name(Entity),
    /// An item's name, else the translation of its id.
    ItemName(Item),
    /// The game's own message for the death in hand.
    DeathMessage,
    /// A keybind, score, selector, nbt or object component, which only a client can resolve.
    Special {
        json: SmolStr,
        fallback: SmolStr,
    },
}

impl Default for Content {
    fn default() -> Self {
        Self::Group(Vec::new())
    }
}

/// The rarer properties of a [`Text`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Extra {
    HoverText(Text),
    HoverItem(Item),
    HoverNewItem(NewItem),
    HoverEntity {
        kind: SmolStr,
        id: EntityId,
        name: Option<Text>,
    },
    /// `open_url`, `suggest_command`, `copy_to_clipboard`, `change_page`, or with a grant any other.
    Click {
        action: SmolStr,
        value: SmolStr,
    },
    Insertion(SmolStr),
    Font(SmolStr),
    /// 0xAARRGGBB.
    Shadow(u32),
}

impl Text {
    /// Literal text.
    pub fn new(text: impl Into<SmolStr>) -> Self {
        Content::Literal(text.into()).into()
    }

    /// An entity's name, else the translation of its kind.
    pub fn name(entity: Entity) -> Self {
        Content::Name(entity).into()
    }

    /// An item's name, which shows the item and all its data when hovered.
    pub fn item(item: Item) -> Self {
        Self::from(Content::ItemName(item)).with(Extra::HoverItem(item))
    }

    /// A translation, with the English pattern for clients that lack the key.
    pub fn translate(key: &str, fallback: &str, arguments: Vec<Text>) -> Self {
        Self::from(Content::Translation {
            key: key.into(),
            fallback: Some(fallback.into()),
            arguments,
        })
    }

    /// This text followed by another. Neither takes the other's style.
    pub fn then(mut self, next: impl Into<Text>) -> Self {
        let plain = self.style == Style::default() && self.extras.is_empty();
        match &mut self.content {
            Content::Group(parts) if plain => {
                parts.push(next.into());
                self
            }
            _ => {
                let mut parts = Vec::with_capacity(4);
                parts.extend([self, next.into()]);
                Content::Group(parts).into()
            }
        }
    }

    pub fn color(mut self, color: Color) -> Self {
        self.style.color = Some(color);
        self
    }

    pub fn bold(mut self) -> Self {
        self.style.set(Decoration::Bold, true);
        self
    }

    pub fn italic(mut self) -> Self {
        self.style.set(Decoration::Italic, true);
        self
    }

    pub fn with(mut self, extra: Extra) -> Self {
        self.extras.push(extra);
        self
    }
}

impl From<Content> for Text {
    fn from(content: Content) -> Self {
        Self { content, ..Self::default() }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}
