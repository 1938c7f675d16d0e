//! Finds where placeholders and tags end, and resolves the escapes in plain text.

use smol_str::{SmolStr, SmolStrBuilder};

pub(crate) const QUOTES: [char; 3] = ['\'', '"', '`'];

/// Text copied from a web page often has no-break spaces.
pub(crate) const SPACES: [char; 2] = [' ', '\u{A0}'];

/// No tag's name is this long, so a stray `<` costs a short look and not a search of the rest.
const MAX_NAME: usize = 40;

/// Positions are byte offsets in the source.
pub(crate) struct Scanner<'a> {
    source: &'a str,
    last_brace: Option<usize>,
    /// For each byte, one bit for each quote (or none) that was open when a search for `>` passed.
    /// A search that meets an earlier one's trail will fail as that did, so time stays linear.
    searched: Vec<u8>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, last_brace: source.rfind('}'), searched: Vec::new() }
    }

    /// The name of the placeholder that starts at `start`, and where it ends.
    pub fn placeholder(&self, start: usize) -> Option<(&'a str, usize)> {
        let rest = self.source.get(start..=self.last_brace?)?.strip_prefix("${")?;
        let (name, _) = rest.split_once('}')?;
        Some((name, start + name.len() + "${}".len()))
    }

    /// What would be the name if a tag started at `start`.
    pub fn tag_name(&self, start: usize) -> Option<&'a str> {
        let rest = self.source[start..].strip_prefix('<')?;
        let mut characters = rest.char_indices().take(MAX_NAME);
        let (length, end) =
            characters.find(|(_, c)| matches!(c, '>' | '\\') || SPACES.contains(c))?;
        (end != '\\').then(|| &rest[..length])
    }

    /// The arguments from `start` to the tag's `>`, and where the tag ends.
    pub fn tag_arguments(&mut self, start: usize) -> Option<(&'a str, usize)> {
        self.searched.resize(self.source.len(), 0);
        let mut open_quote = None;
        let mut characters = self.source[start..].char_indices();
        while let Some((offset, character)) = characters.next() {
            let at = start + offset;
            let trail = open_quote.map_or(1, |quote: usize| 2u8 << quote);
            if self.searched[at] & trail != 0 {
                return None;
            }
            self.searched[at] |= trail;
            let quote = QUOTES.iter().position(|&quote| quote == character);
            match (open_quote, character) {
                (None, '>') => return Some((&self.source[start..at], at + 1)),
                (None, '\\') => _ = characters.next(),
                (None, _) => open_quote = quote,
                _ if open_quote == quote => open_quote = None,
                _ => {}
            }
        }
        None
    }
}

/// Drops each backslash that comes before anything but a letter, a digit, white space or the end.
pub(crate) fn unescape(text: &str) -> SmolStr {
    if !text.contains('\\') {
        return text.into();
    }
    let mut result = SmolStrBuilder::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = characters
            .next_if(|next| character == '\\' && !next.is_alphanumeric() && !next.is_whitespace());
        result.push(escaped.unwrap_or(character));
    }
    result.finish()
}
