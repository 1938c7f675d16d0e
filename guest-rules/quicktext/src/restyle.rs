//! The tags that rework filled text: gradients, scaled shadows and `clear`.

use tussle_sdk::text::{Content, Decoration, Extra};
use tussle_sdk::{Color, Text};

use crate::gradient::Gradient;
use crate::{color, tag};

/// In a longer gradient, neighbours share a colour. This bounds the fuel and the size of a message
/// whatever a player has named something.
const MAX_COLORS: usize = 256;

/// A literal of more bytes than this takes one position, for the same reason.
const MAX_SPELT_OUT: usize = 4096;

/// Gives each character a colour of the gradient, unless it has one.
pub(crate) fn paint(text: &mut Text, gradient: &Gradient) {
    let count = spell_out(text);
    let band = count.div_ceil(MAX_COLORS).max(1);
    Painter { gradient, count, band, position: 0 }.paint(text, false);
}

/// Turns names into literals, and counts the positions that a text takes.
fn spell_out(text: &mut Text) -> usize {
    let words = match &mut text.content {
        Content::Group(parts) => return parts.iter_mut().map(spell_out).sum(),
        Content::Literal(literal) => Some(literal.to_string()),
        Content::Name(entity) => entity.name(),
        Content::ItemName(item) => item.name(),
        _ => None,
    };
    let Some(words) = words.filter(|words| words.len() <= MAX_SPELT_OUT) else { return 1 };
    let words = without_legacy_codes(&words);
    let count = words.chars().count();
    text.content = Content::Literal(words.into());
    count
}

/// The engine removes these too, but could not once a `§` and its letter were separate parts.
fn without_legacy_codes(words: &str) -> String {
    let is_code =
        |c: char| matches!(c.to_ascii_lowercase(), '0'..='9' | 'a'..='f' | 'k'..='o' | 'r' | 'x');
    let mut pieces = words.split('§');
    let first = pieces.next();
    first
        .into_iter()
        .chain(pieces.map(|piece| piece.strip_prefix(is_code).unwrap_or(piece)))
        .collect()
}

struct Painter<'a> {
    gradient: &'a Gradient,
    count: usize,
    /// How many neighbours share a colour.
    band: usize,
    position: usize,
}

impl Painter<'_> {
    fn paint(&mut self, text: &mut Text, inherits_color: bool) {
        let colored = inherits_color || text.style.color.is_some();
        match &mut text.content {
            Content::Group(parts) => parts.iter_mut().for_each(|part| self.paint(part, colored)),
            Content::Literal(words) if words.len() <= MAX_SPELT_OUT => {
                if colored {
                    self.position += words.chars().count();
                } else {
                    text.content = Content::Group(self.split(words));
                }
            }
            _ if colored => self.position += 1,
            _ => text.style.color = Some(self.advance(1)),
        }
    }

    fn split(&mut self, mut words: &str) -> Vec<Text> {
        let mut parts = Vec::new();
        while !words.is_empty() {
            let end = words.char_indices().nth(self.band).map_or(words.len(), |(at, _)| at);
            let (band, rest) = words.split_at(end);
            parts.push(Text::new(band).color(self.advance(band.chars().count())));
            words = rest;
        }
        parts
    }

    /// The colour here, before moving on by some positions.
    fn advance(&mut self, positions: usize) -> Color {
        let color = self.gradient.color(self.position, self.count);
        self.position += positions;
        color
    }
}

/// Gives each part that has no shadow one of its own colour times `scale`.
pub(crate) fn cast_shadows(text: &mut Text, around: Color, scale: f32) {
    if text.extras.iter().any(|extra| matches!(extra, Extra::Shadow(_))) {
        return;
    }
    let own = text.style.color.unwrap_or(around);
    match &mut text.content {
        Content::Group(parts) => parts.iter_mut().for_each(|part| cast_shadows(part, own, scale)),
        _ => text.extras.push(Extra::Shadow(color::opaque(color::scaled(own, scale)))),
    }
}

/// What a `<clear>` tag strips.
#[derive(Debug, Default)]
pub(crate) struct Cleared {
    all: bool,
    color: bool,
    hover: bool,
    click: bool,
    insertion: bool,
    font: bool,
    decorations: Vec<Decoration>,
}

impl Cleared {
    pub fn of(names: impl Iterator<Item = String>) -> Self {
        let mut names = names.peekable();
        let mut cleared = Self { all: names.peek().is_none(), ..Self::default() };
        for name in names {
            match name.as_str() {
                "all" => cleared.all = true,
                "color" => cleared.color = true,
                "hover" => cleared.hover = true,
                "click" => cleared.click = true,
                "insertion" => cleared.insertion = true,
                "font" => cleared.font = true,
                name => cleared.decorations.extend(tag::decoration(name)),
            }
        }
        cleared
    }

    pub fn strip(&self, text: &mut Text) {
        if self.all {
            text.style = Default::default();
        }
        text.style.color.take_if(|_| self.color);
        self.decorations.iter().for_each(|&decoration| text.style.unset(decoration));
        text.extras.retain(|extra| !self.all && !self.covers(extra));
        if let Content::Group(parts) | Content::Translation { arguments: parts, .. } =
            &mut text.content
        {
            parts.iter_mut().for_each(|part| self.strip(part));
        }
    }

    fn covers(&self, extra: &Extra) -> bool {
        match extra {
            Extra::HoverText(_)
            | Extra::HoverItem(_)
            | Extra::HoverNewItem(_)
            | Extra::HoverEntity { .. } => self.hover,
            Extra::Click { .. } => self.click,
            Extra::Insertion(_) => self.insertion,
            Extra::Font(_) => self.font,
            _ => false,
        }
    }
}
