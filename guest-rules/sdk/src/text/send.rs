//! Hands a text to the engine, part by part.

use super::{Content, Extra, Style, Text};
use crate::Entity;
use crate::wit::texts;

impl Style {
    fn lower(self) -> texts::Style {
        texts::Style { color: self.color.map(|color| color.0), on: self.on, off: self.off }
    }
}

/// Takes a text part by part, for paths on which building a [`Text`] would cost too much. No other
/// text may be sent while one is in use.
///
/// ```no_run
/// # use tussle_sdk::{Color, Entity, effects::{self, Channel}};
/// # fn warn(mob: Entity) {
/// effects::message_written(None, Channel::Chat, |text| {
///     text.name(mob, Color::GOLD);
///     text.words(" is enraged!", Color::RED);
/// });
/// # }
/// ```
pub struct Writer(());

impl Writer {
    /// The engine's handle for what `write` adds, to be used once.
    pub(crate) fn send(write: impl FnOnce(&mut Self)) -> u32 {
        write(&mut Self(()));
        texts::finish()
    }

    /// Adds literal text.
    #[inline]
    pub fn words(&mut self, words: &str, style: impl Into<Style>) {
        texts::write(words, style.into().lower());
    }

    /// Adds an entity's name, else the translation of its kind.
    #[inline]
    pub fn name(&mut self, entity: Entity, style: impl Into<Style>) {
        texts::write_name(entity.0, style.into().lower());
    }

    /// Adds a text, which takes from `around` whatever it leaves unset.
    #[inline]
    pub fn text(&mut self, text: &Text, around: Style) {
        let style = text.style.inside(around);
        match &text.content {
            Content::Literal(words) if text.extras.is_empty() => self.words(words, style),
            _ => text.write_as(style),
        }
    }
}

impl Text {
    /// The engine's handle for this text, to be used once.
    pub(crate) fn send(&self) -> u32 {
        Writer::send(|_| self.write())
    }

    fn write(&self) {
        self.write_as(self.style);
    }

    fn write_as(&self, style: Style) {
        if self.extras.is_empty() {
            return self.content.write(style);
        }
        texts::open(style.lower());
        self.extras.iter().for_each(Extra::write);
        match &self.content {
            Content::Group(parts) => parts.iter().for_each(Text::write),
            content => content.write(Style::default()),
        }
        texts::close();
    }
}

impl Content {
    fn write(&self, style: Style) {
        let style = style.lower();
        match self {
            Self::Literal(text) => texts::write(text, style),
            Self::Name(entity) => texts::write_name(entity.0, style),
            Self::ItemName(item) => texts::write_item_name(item.0, style),
            Self::DeathMessage => texts::write_death_message(style),
            Self::Special { json, fallback } => texts::write_special(json, fallback, style),
            Self::Group(parts) => {
                texts::open(style);
                write_and_close(parts);
            }
            Self::Translation { key, fallback, arguments } => {
                texts::open_translation(key, fallback.as_deref(), style);
                write_and_close(arguments);
            }
        }
    }
}

impl Extra {
    fn write(&self) {
        match self {
            Self::HoverText(text) => {
                texts::open_hover();
                write_and_close([text]);
            }
            Self::HoverItem(item) => texts::hover_item(item.0),
            Self::HoverNewItem(item) => texts::hover_item(item.make().0),
            Self::HoverEntity { kind, id, name } => {
                texts::open_entity_hover(kind, id.lower());
                write_and_close(name);
            }
            Self::Click { action, value } => texts::click(action, value),
            Self::Insertion(value) => texts::insertion(value),
            Self::Font(id) => texts::font(id),
            Self::Shadow(color) => texts::shadow(*color),
        }
    }
}

fn write_and_close<'a>(parts: impl IntoIterator<Item = &'a Text>) {
    parts.into_iter().for_each(Text::write);
    texts::close();
}
