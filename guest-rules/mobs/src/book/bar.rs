//! A boss bar.

use crate::expr::{Message, Quantity};
use crate::scope::{MAX_RADIUS, Scope};
use crate::source::vocabulary::{BAR_COLORS, BAR_STYLES};
use crate::source::{Fields, Key, Name, Node, Parsed, Shape};

/// One that shows a mob's health to the players near it.
pub struct Bar {
    /// The mob's name, if none.
    pub title: Option<Message>,
    pub look: BarLook,
    pub within: f64,
}

#[derive(Default)]
pub struct BarLook {
    color: Option<Name>,
    style: Option<Name>,
    /// Fog, a dark sky and music.
    moods: [bool; 3],
}

impl Bar {
    pub const TITLE: Key = Key::new("title", Shape::Text, "The title, as QuickText.");
    pub(super) const KEYS: &[Key] = &[
        Self::TITLE,
        BarLook::COLOR,
        BarLook::STYLE,
        BarLook::FOG,
        BarLook::DARK,
        BarLook::MUSIC,
        Key::new(
            "within",
            Shape::within(1.0..=MAX_RADIUS),
            "How near a player must be to see it. 48 by default.",
        ),
    ];

    pub(super) fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Option<Self>> {
        let mut bar = Self { title: None, look: BarLook::default(), within: 48.0 };
        if let Some(is_on) = node.as_flag() {
            return Ok(is_on.then_some(bar));
        }
        scope.read_table(node, Self::KEYS, |fields| {
            bar.title = fields.read("title", |node| Message::read(scope, node))?;
            bar.look = BarLook::read(fields)?;
            if let Some(node) = fields.get("within") {
                bar.within = Quantity::fixed(scope, node, 1.0..=MAX_RADIUS)?;
            }
            Ok(Some(bar))
        })
    }
}

impl BarLook {
    pub const COLOR: Key =
        Key::new("color", Shape::OneOf(|| BAR_COLORS.words().collect()), "The bar's colour.");
    pub const STYLE: Key = Key::new(
        "style",
        Shape::OneOf(|| BAR_STYLES.words().collect()),
        "Cuts the bar into notches.",
    );
    pub const FOG: Key = Key::new("fog", Shape::Flag, "Whether those who see it are in fog.");
    pub const DARK: Key = Key::new("dark", Shape::Flag, "Whether their sky grows dark.");
    pub const MUSIC: Key = Key::new("music", Shape::Flag, "Whether they hear a boss's music.");

    pub fn read(fields: &Fields<'_>) -> Parsed<Self> {
        Ok(Self {
            color: fields.read("color", |node| node.locate(BAR_COLORS.exact(node.text()?)))?,
            style: fields.read("style", |node| node.locate(BAR_STYLES.exact(node.text()?)))?,
            moods: [fields.flag("fog")?, fields.flag("dark")?, fields.flag("music")?],
        })
    }

    pub fn effect(&self) -> tussle_sdk::effects::BarLook<'_> {
        let mut look =
            tussle_sdk::effects::BarLook::new(self.color.as_ref().map_or("purple", Name::as_str));
        look.style = self.style.as_ref().map(Name::as_str);
        [look.has_fog, look.is_dark, look.has_music] = self.moods;
        look
    }
}
