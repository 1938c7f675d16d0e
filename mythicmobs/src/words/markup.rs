//! Text with `&` codes, tags and placeholders, as QuickText or as a command.

use super::placeholders::{UUID, escaped, modern};
use crate::read::is_one_of;
use crate::remark::{Carried, Reason};
use crate::unit::Unit;

const COLORS: [&str; 16] = [
    "black",
    "dark_blue",
    "dark_green",
    "dark_aqua",
    "dark_red",
    "dark_purple",
    "gold",
    "gray",
    "dark_gray",
    "blue",
    "green",
    "aqua",
    "red",
    "light_purple",
    "yellow",
    "white",
];

/// Each with its code and the names of its tag.
const DECORATIONS: [(char, &str); 5] = [
    ('k', "obf obfuscated"),
    ('l', "b bold"),
    ('m', "st strikethrough"),
    ('n', "u underlined"),
    ('o', "i italic em"),
];

/// The tag that is written for a decoration, by any of its names.
fn decoration(name: &str) -> Option<&'static str> {
    DECORATIONS.iter().find(|it| is_one_of(name, it.1))?.1.split(' ').next()
}

/// No tag or placeholder is longer.
const MAX_TAG: usize = 512;

enum Piece {
    Text(String),
    /// An expression.
    Value(String),
    /// The inside of a QuickText tag, and whether it is an `&` colour, which ends all before it.
    Open(String, bool),
    Close(String),
    Reset,
}

impl Unit<'_> {
    /// As QuickText. What is neither markup nor a placeholder stays text.
    pub fn text(&mut self, written: &str) -> String {
        let (mut text, mut open) = (String::new(), Vec::<String>::new());
        for piece in self.pieces(written, true) {
            if matches!(piece, Piece::Reset | Piece::Open(_, true)) && !open.is_empty() {
                open.clear();
                text += "</*>";
            }
            match piece {
                Piece::Text(words) => escape(&words, &mut text),
                Piece::Value(value) => text.extend(["${", &value, "}"]),
                Piece::Open(tag, _) => {
                    text.extend(["<", &tag, ">"]);
                    open.extend(tag.split(' ').next().map(Into::into));
                }
                Piece::Close(name) => {
                    let is_color = |tag: &str| tag.starts_with('#') || COLORS.contains(&tag);
                    let is_it = |tag: &String| *tag == name || name == "color" && is_color(tag);
                    if let Some(place) = open.iter().rposition(is_it) {
                        text.extend(["</", &open[place], ">"]);
                        open.truncate(place);
                    }
                }
                Piece::Reset => {}
            }
        }
        text
    }

    /// The same, for where nothing may vary.
    pub fn fixed_text(&mut self, written: &str) -> String {
        let text = self.text(written);
        if text.contains("${") {
            self.approximate("an item's name and lore cannot have placeholders");
        }
        let mut parts = text.split("${");
        let first = parts.next().unwrap_or_default();
        [first].into_iter().chain(parts.filter_map(|part| Some(part.split_once('}')?.1))).collect()
    }

    /// As a line for the console, in which colour codes are left as they are.
    pub fn command(&mut self, written: &str) -> Carried<String> {
        let remarks = self.output.remarks.len();
        let pieces = self.pieces(written.trim().trim_start_matches('/'), false);
        if let Some(remark) =
            self.output.remarks[remarks..].iter().find(|it| it.reason.topic != UUID)
        {
            return Err(remark.reason.clone());
        }
        let part = |piece| match piece {
            Piece::Text(text) if text.contains("${") || text.contains(char::is_control) => {
                Err("a command cannot have `${` or a line break in it".into())
            }
            Piece::Text(text) => Ok(text),
            Piece::Value(value) => Ok(format!("${{{value}}}")),
            _ => Ok(String::new()),
        };
        pieces.into_iter().map(part).collect()
    }

    fn pieces(&mut self, written: &str, has_markup: bool) -> Vec<Piece> {
        let (text, mut pieces) = (modern(written), Vec::new());
        let is_papi = |name: &str| name.contains('_') && !name.contains(char::is_whitespace);
        if text.split('%').skip(1).step_by(2).take(text.matches('%').count() / 2).any(is_papi) {
            self.approximate(Reason::needs("PlaceholderAPI"));
        }
        let mut rest = &*text;
        while let Some(first) = rest.chars().next() {
            let special = match first {
                '&' | '§' if has_markup => code(&rest[first.len_utf8()..]),
                '<' => self.bracketed(&rest[1..], has_markup),
                _ => None,
            };
            let (piece, after) =
                special.unwrap_or((Piece::Text(first.into()), &rest[first.len_utf8()..]));
            match (pieces.last_mut(), piece) {
                (Some(Piece::Text(text)), Piece::Text(more)) => *text += &more,
                (_, piece) => pieces.push(piece),
            }
            rest = after;
        }
        pieces
    }

    /// What follows a `<`, if that is an escape, a placeholder or a tag, and the text after it.
    fn bracketed<'t>(&mut self, text: &'t str, has_markup: bool) -> Option<(Piece, &'t str)> {
        let end = text.bytes().take(MAX_TAG).position(|byte| byte == b'>')?;
        let (inside, after) = (&text[..end], &text[end + 1..]);
        let piece = if let Some(character) = escaped(inside) {
            Piece::Text(character.into())
        } else if let Some(value) = self.placeholder(inside) {
            let value = value.map_err(|reason| self.approximate(reason));
            value.map_or(Piece::Text(String::new()), Piece::Value)
        } else {
            has_markup.then(|| self.tag(inside))??
        };
        Some((piece, after))
    }

    fn tag(&mut self, inside: &str) -> Option<Piece> {
        let (inside, is_end) = inside.strip_prefix('/').map_or((inside, false), |it| (it, true));
        let lower = inside.to_lowercase();
        let mut parts = lower.split(':');
        let (name, arguments) = (parts.next()?, parts.collect::<Vec<_>>());
        if let Some(off) = name.strip_prefix('!').filter(|_| arguments.is_empty()) {
            let tag = decoration(off)?;
            return Some(if is_end {
                Piece::Close(tag.into())
            } else {
                Piece::Open(format!("{tag} false"), false)
            });
        }
        let tag = match (name, &arguments[..]) {
            ("reset" | "r", []) => return Some(Piece::Reset),
            ("newline" | "br", []) => return Some(Piece::Text("\n".into())),
            ("color" | "colour" | "c", _) if is_end => "color".into(),
            ("color" | "colour" | "c", [value]) => color(value)?,
            ("rainbow", _) => "rainbow".into(),
            ("gradient", colors) => colors
                .iter()
                .filter_map(|it| color(it))
                .fold("gradient".into(), |all, it| format!("{all} {it}")),
            ("font", _)
                if lower.chars().all(|c| c.is_ascii_alphanumeric() || ":_/.".contains(c)) =>
            {
                format!("font '{}'", arguments.join(":"))
            }
            ("click" | "hover" | "insert" | "key" | "lang", _)
                if is_end || !arguments.is_empty() =>
            {
                self.approximate("clicks, hovers and translations in a text are not carried over");
                return Some(Piece::Text(String::new()));
            }
            (_, []) => decoration(name).map(Into::into).or_else(|| color(name))?,
            _ => return None,
        };
        Some(if is_end {
            Piece::Close(tag.split(' ').next()?.into())
        } else {
            Piece::Open(tag, false)
        })
    }
}

fn color(word: &str) -> Option<String> {
    let is_hex =
        |digits: &str| digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
    let word = word.replace("grey", "gray");
    (word.strip_prefix('#').is_some_and(is_hex) || COLORS.contains(&&*word)).then_some(word)
}

/// What follows an `&`, if that is a code, and the text after it.
fn code(text: &str) -> Option<(Piece, &str)> {
    let letter = text.chars().next().filter(char::is_ascii)?.to_ascii_lowercase();
    let open = |tag: &str, is_color| Piece::Open(tag.into(), is_color);
    let (piece, length) = match letter {
        'r' => (Piece::Reset, 1),
        '#' => (open(&color(&text.get(..7)?.to_lowercase())?, true), 7),
        'x' => {
            let (end, _) = text.char_indices().chain([(text.len(), ' ')]).nth(13)?;
            (
                open(
                    &color(&format!("#{}", text[1..end].replace(['&', '§'], "").to_lowercase()))?,
                    true,
                ),
                end,
            )
        }
        _ => match letter.to_digit(16) {
            Some(digit) => (open(COLORS[digit as usize], true), 1),
            None => {
                (open(DECORATIONS.iter().find(|it| it.0 == letter)?.1.split(' ').next()?, false), 1)
            }
        },
    };
    Some((piece, &text[length..]))
}

/// Adds words so that QuickText shows them as they are.
fn escape(words: &str, text: &mut String) {
    for (at, c) in words.char_indices() {
        let is_special = matches!(c, '\\' | '>') || c == '{' && text.ends_with('$');
        text.extend(is_special.then_some('\\').into_iter().chain([c]));
        // `<red ` would run on to the end of the next real tag, and a backslash cannot prevent that.
        let name = || words[at + 1..].chars().take(48).take_while(|&c| c != '>');
        if c == '<'
            && name().next().is_some_and(|c| !c.is_whitespace())
            && name().any(char::is_whitespace)
        {
            *text += "<reset></>";
        }
    }
}
