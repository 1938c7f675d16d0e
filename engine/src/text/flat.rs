//! The forms that are one string with codes in it: legacy, Luanti, ANSI and plain.

use std::fmt::Write;

use super::translation::{self, Piece};
use super::{Content, Style, Text, TextForm, clean, color};

/// The most bytes that repeated arguments add to a text. Nested patterns that each repeat an argument
/// would otherwise grow exponentially.
const MAX_REPEATED: usize = 64 << 10;

pub(super) fn render(text: &Text, form: TextForm) -> String {
    write(text, form, None).out
}

/// The plain words, cut wherever their style changes.
pub(super) fn runs(text: &Text) -> Vec<(String, Style)> {
    let Writer { out, cuts, .. } = write(text, TextForm::Plain, Some(vec![(0, Style::default())]));
    let cuts = cuts.unwrap_or_default();
    let ends = cuts.iter().skip(1).map(|cut| cut.0).chain([out.len()]);
    let runs = cuts.iter().zip(ends).filter(|((start, _), end)| start < end);
    runs.map(|(&(start, style), end)| (out[start..end].to_owned(), style)).collect()
}

#[inline(always)]
fn write(text: &Text, form: TextForm, cuts: Option<Vec<(usize, Style)>>) -> Writer {
    let mut writer = Writer {
        form,
        out: String::with_capacity(64),
        cuts,
        current: Style::default(),
        repeating: false,
        allowance: MAX_REPEATED,
    };
    writer.text(text, Style::default());
    if form != TextForm::Legacy {
        writer.switch_to(Style::default());
    }
    writer
}

struct Writer {
    form: TextForm,
    out: String,
    /// If they are wanted: where each style begins.
    cuts: Option<Vec<(usize, Style)>>,
    /// The style that the codes so far have set.
    current: Style,
    /// Whether the text in hand has been written before.
    repeating: bool,
    /// What is left of [`MAX_REPEATED`].
    allowance: usize,
}

impl Writer {
    fn text(&mut self, text: &Text, outer: Style) {
        let style = text.style.within(outer);
        match &text.content {
            Content::Literal(words) | Content::Special { fallback: words, .. } => {
                self.words(words, style);
            }
            Content::Group(parts) if self.affords(parts.len()) => {
                for part in parts {
                    match &part.content {
                        Content::Literal(words) => self.words(words, part.style.within(style)),
                        _ => self.text(part, style),
                    }
                }
            }
            Content::Translation { key, fallback, arguments }
                if self.affords(key.len() + arguments.len()) =>
            {
                let pattern = translation::pattern(key, fallback.as_deref(), arguments.len());
                self.translation(&pattern, arguments, style);
            }
            _ => {}
        }
    }

    fn translation(&mut self, pattern: &str, arguments: &[Text], style: Style) {
        if !self.affords(pattern.len()) {
            return;
        }
        let mut used = vec![false; arguments.len()];
        for piece in translation::pieces(pattern) {
            match piece {
                Piece::Words(words) => self.words(words, style),
                Piece::Argument(index) if index < arguments.len() => {
                    let before = self.repeating;
                    self.repeating |= std::mem::replace(&mut used[index], true);
                    self.text(&arguments[index], style);
                    self.repeating = before;
                }
                Piece::Argument(_) => {}
            }
        }
    }

    /// Charges for work on a repeated argument, and says whether to do it.
    fn affords(&mut self, cost: usize) -> bool {
        if self.repeating {
            self.allowance = self.allowance.saturating_sub(cost);
        }
        !self.repeating || self.allowance > 0
    }

    fn words(&mut self, words: &str, style: Style) {
        if !self.affords(words.len()) {
            return;
        }
        let words = clean::words(words);
        if !words.is_empty() {
            self.switch_to(style);
            self.out.push_str(&words);
        }
    }

    #[inline(always)]
    fn switch_to(&mut self, style: Style) {
        let before = std::mem::replace(&mut self.current, style);
        match self.form {
            TextForm::Legacy if style != before => legacy(style, &mut self.out),
            TextForm::Ansi if style != before => ansi(style, &mut self.out),
            TextForm::Luanti if style.color != before.color => luanti(style, &mut self.out),
            TextForm::Plain if style != before => {
                self.cuts.iter_mut().for_each(|cuts| cuts.push((self.out.len(), style)));
            }
            _ => {}
        }
    }
}

/// The codes of the decorations that are on, given one code for each.
fn decorations<T>(style: Style, codes: [T; 5]) -> impl Iterator<Item = T> {
    (0..).zip(codes).filter(move |(bit, _)| style.on >> bit & 1 == 1).map(|(_, code)| code)
}

/// A colour clears the decorations, so it comes first.
fn legacy(style: Style, out: &mut String) {
    out.push('§');
    out.push(style.color.map_or('r', |rgb| color::nearest(rgb).code));
    if style.on != 0 {
        out.extend(decorations(style, ["§l", "§o", "§n", "§m", "§k"]));
    }
}

/// Luanti has no decorations, and no way back to an unset colour but white.
fn luanti(style: Style, out: &mut String) {
    out.extend(["\x1b(c@", color::hex(style.color.unwrap_or(0xFF_FFFF), &mut [0; 7]), ")"]);
}

/// Obfuscated text blinks.
fn ansi(style: Style, out: &mut String) {
    out.push_str("\x1b[0");
    out.extend(decorations(style, [";1", ";3", ";4", ";9", ";5"]));
    if let Some(rgb) = style.color {
        let [red, green, blue] = color::channels(rgb);
        // Writing to a string cannot fail.
        let _ = match color::exactly(rgb) {
            Some(named) => write!(out, ";{}", named.ansi),
            None => write!(out, ";38;2;{red};{green};{blue}"),
        };
    }
    out.push('m');
}
