//! Hands a text to the engine, part by part.

use super::{Content, Extra, Style, Text};
use crate::wit::texts;

impl Style {
    fn lower(self) -> texts::Style {
        texts::Style { color: self.color.map(|color| color.0), on: self.on, off: self.off }
    }
}

impl Text {
    /// The engine's handle for this text, to be used once.
    pub(crate) fn send(&self) -> u32 {
        self.write();
        texts::finish()
    }

    fn write(&self) {
        if self.extras.is_empty() {
            return self.content.write(self.style);
        }
        texts::open(self.style.lower());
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
