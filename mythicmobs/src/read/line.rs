//! The syntax of a skill line, such as `ignite{ticks=60} @trigger ~onAttack ?day <50% 0.25`, and of
//! a condition.

use crate::read::is_one_of;
use std::cell::Cell;

use super::positional;

/// How deep brackets may go.
const MAX_DEPTH: usize = 64;

/// A name with attributes, such as `potion{type=SLOW;level=2}`.
#[derive(Clone, Debug, Default)]
pub struct Call {
    pub name: String,
    attributes: Vec<Attribute>,
}

#[derive(Clone, Debug)]
struct Attribute {
    key: String,
    value: String,
    is_quoted: bool,
    is_read: Cell<bool>,
}

impl Attribute {
    fn new(key: &str, value: &str, is_quoted: bool) -> Self {
        let (key, value) = (key.trim().to_lowercase(), value.into());
        Self { key, value, is_quoted, is_read: false.into() }
    }
}

impl Call {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), attributes: Vec::new() }
    }

    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.attributes.push(Attribute::new(key, value, false));
        self
    }

    pub fn parse(word: &str) -> Result<Self, String> {
        let Some((name, rest)) = word.split_once('{') else { return Ok(Self::new(word)) };
        let inside =
            rest.strip_suffix('}').ok_or_else(|| format!("`{name}` has text after its `}}`"))?;
        let mut call = Self::new(name.trim());
        for attribute in split(inside, |c| c == ';')? {
            let (key, value) = attribute.split_once('=').unwrap_or((attribute, ""));
            let inside = unquoted(value.trim());
            call.attributes.push(Attribute::new(key, inside, inside != value.trim()));
        }
        Ok(call)
    }

    /// The value of an attribute, by its names in lower case with spaces between. It then counts as read.
    pub fn get(&self, names: &str) -> Option<&str> {
        self.named(names).for_each(|it| it.is_read.set(true));
        self.peek(names)
    }

    /// The same, but it does not count as read.
    pub fn peek(&self, names: &str) -> Option<&str> {
        self.named(names).last().map(|it| &*it.value)
    }

    /// Whether its whole value stood in one pair of quotes.
    pub fn is_quoted(&self, names: &str) -> bool {
        self.named(names).last().is_some_and(|it| it.is_quoted)
    }

    fn named(&self, names: &str) -> impl Iterator<Item = &Attribute> {
        self.attributes.iter().filter(|it| is_one_of(&it.key, names))
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.iter().map(|it| (&*it.key, &*it.value))
    }

    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.attributes.iter().filter(|it| !it.is_read.get()).map(|it| &*it.key)
    }
}

/// A condition that follows a mechanic.
#[derive(Clone, Debug)]
pub struct Inline {
    pub call: Call,
    pub is_negated: bool,
    pub is_of_trigger: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub mechanic: Call,
    pub targeter: Option<Call>,
    /// Without its `~`.
    pub trigger: Option<String>,
    pub conditions: Vec<Inline>,
    /// Such as `<50%` or `=30%-50%`.
    pub health: Option<String>,
    pub chance: Option<f64>,
    /// The words that have no meaning where they stand.
    pub strays: Vec<String>,
}

impl Line {
    pub fn parse(text: &str) -> Result<Self, String> {
        let words = words(text)?;
        let (first, rest) = words.split_first().ok_or("the line is empty")?;
        let mut line = Self { mechanic: Call::parse(first)?, ..Self::default() };
        let rest = if first.contains('{') { rest } else { positional::read(&mut line, rest)? };
        if let Some((_, skill)) = first_part(&line.mechanic.name, "skill") {
            let skill = skill.to_owned();
            line.mechanic = Call { name: "skill".into(), ..line.mechanic }.with("skill", &skill);
        }
        let mut rest = rest.iter();
        while let Some(word) = rest.next() {
            let after = word.get(1..).unwrap_or_default();
            match word.as_bytes()[0] {
                b'@' => {
                    let earlier = line.targeter.replace(Call::parse(after)?);
                    line.strays.extend(earlier.map(|earlier| format!("@{}", earlier.name)));
                }
                b'~' if line.trigger.is_none() => line.trigger = Some(after.into()),
                b'?' => {
                    let (marks, call) =
                        after.split_at(after.len() - after.trim_start_matches(['~', '!']).len());
                    let (is_negated, is_of_trigger) = (marks.contains('!'), marks.contains('~'));
                    line.conditions.push(Inline {
                        call: Call::parse(call)?,
                        is_negated,
                        is_of_trigger,
                    });
                }
                b'<' | b'>' | b'=' if line.health.is_none() => {
                    let amount = after.is_empty().then(|| rest.next()).flatten();
                    line.health = Some([word, amount.unwrap_or(&"")].map(|it| *it).concat());
                }
                _ => match word.parse().ok().filter(|chance: &f64| chance.is_finite()) {
                    Some(chance) if line.chance.is_none() => line.chance = Some(chance),
                    _ => line.strays.push((*word).into()),
                },
            }
        }
        Ok(line)
    }
}

/// What stands before and after a `:`, if the first is this word.
fn first_part<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    text.split_once(':').filter(|parts| parts.0.eq_ignore_ascii_case(word))
}

/// A line of `Conditions`, such as `distance{d=<5} true` or `targetwithin 15`.
#[derive(Clone, Debug)]
pub struct Condition {
    pub test: Test,
    /// In lower case. `true` if none is given.
    pub action: String,
    /// What the action takes, such as a skill.
    pub argument: String,
}

#[derive(Clone, Debug)]
pub enum Test {
    /// With the value that stands after its name.
    One(Call, Option<String>),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

const ACTIONS: [&str; 9] =
    ["true", "required", "false", "cancel", "cast", "castinstead", "orelsecast", "power", "level"];

impl Condition {
    pub fn parse(text: &str) -> Result<Self, String> {
        let words = words(text)?;
        let (first, mut rest) = words.split_first().ok_or("the condition is empty")?;
        let is_action = |word: &str| ACTIONS.contains(&&*word.to_lowercase());
        let test = match first.strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
            Some(inside) => Test::parse(inside)?,
            None => {
                let count = rest.iter().take_while(|word| !is_action(word)).count();
                let value = (count > 0).then(|| unquoted(&rest[..count].join(" ")).to_owned());
                rest = &rest[count..];
                Test::One(Call::parse(first)?, value)
            }
        };
        let action = rest.first().map_or("true".into(), |word| word.to_lowercase());
        Ok(Self { test, action, argument: rest.get(1..).unwrap_or_default().join(" ") })
    }
}

impl Test {
    fn parse(text: &str) -> Result<Self, String> {
        let all = |parts: Vec<&str>| parts.into_iter().map(Self::parse).collect::<Result<_, _>>();
        let (either, each) = (split(text, |c| c == '|')?, split(text, |c| c == '&')?);
        if either.len() > 1 {
            return all(either).map(Self::Any);
        } else if each.len() > 1 {
            return all(each).map(Self::All);
        }
        let Condition { test, action, .. } = Condition::parse(text)?;
        Ok(if matches!(&*action, "false" | "cancel") { Self::Not(test.into()) } else { test })
    }
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    // `"a","b"` is a list of two, and keeps its quotes.
    let is_one = |inside: &&str| !(inside.contains("\",\"") || inside.contains("\", \""));
    inside('"').or_else(|| inside('\'')).filter(is_one).unwrap_or(text)
}

/// The words of a line. Attributes stay with their name, even after a space.
pub fn words(text: &str) -> Result<Vec<&str>, String> {
    let (mut ranges, mut after_brace) = (Vec::<(usize, usize)>::new(), false);
    let mut is_open = false;
    for (at, c, is_outside) in scan(text)? {
        let is_break = is_outside && (c.is_whitespace() || after_brace && "@~?".contains(c));
        is_open &= !is_break;
        after_brace = c == '}';
        match ranges.last_mut() {
            _ if is_break && c.is_whitespace() => continue,
            Some(last) if is_open || c == '{' && !text[..last.1].ends_with('}') => {
                last.1 = at + c.len_utf8();
            }
            _ => ranges.push((at, at + c.len_utf8())),
        }
        is_open = true;
    }
    Ok(ranges.into_iter().map(|(from, to)| &text[from..to]).collect())
}

/// The parts between these characters, where those are outside brackets and quotes. None is empty.
pub fn split(text: &str, is_mark: impl Fn(char) -> bool) -> Result<Vec<&str>, String> {
    let marks = scan(text)?.into_iter().filter(|&(_, c, is_outside)| is_outside && is_mark(c));
    Ok(between(text, marks.map(|mark| mark.0)))
}

/// A name with its weight: `Slam 3`, or as a spawner has it, `75%Guard`.
pub fn weighted(text: &str) -> (&str, Option<f64>) {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.is_finite());
    let before = || text.split_once('%').and_then(|it| Some((it.1, number(it.0)?)));
    let after = text.rsplit_once(' ').and_then(|it| Some((it.0, number(it.1)?)));
    after.or_else(before).map_or((text, None), |(name, weight)| (name.trim(), Some(weight)))
}

/// The lines of a list that is written in an attribute: `[ - heal - message{m=hi} ]`.
pub fn members(text: &str) -> Option<Result<Vec<&str>, String>> {
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is_dash = |at: usize| {
        inside[..at].chars().next_back().is_none_or(char::is_whitespace)
            && inside[at + 1..].starts_with(|c: char| c.is_whitespace() || c.is_alphabetic())
    };
    Some(scan(inside).map(|all| {
        let dashes =
            all.into_iter().filter(|&(at, c, is_outside)| is_outside && c == '-' && is_dash(at));
        between(inside, dashes.map(|dash| dash.0))
    }))
}

/// Each mark is one byte long.
fn between(text: &str, marks: impl Iterator<Item = usize>) -> Vec<&str> {
    let mut from = 0;
    let part = |to: usize| text[std::mem::replace(&mut from, to + 1)..to].trim();
    marks.chain([text.len()]).map(part).filter(|part| !part.is_empty()).collect()
}

/// Each character with its place, and whether it is outside all brackets and quotes.
fn scan(text: &str) -> Result<Vec<(usize, char, bool)>, String> {
    let (mut all, mut open, mut quote_end) = (Vec::with_capacity(text.len()), Vec::new(), None);
    let (mut before, last) = (' ', ['"', '\''].map(|quote| text.rfind(quote)));
    for (at, c) in text.char_indices() {
        let was_outside = open.is_empty() && quote_end.is_none();
        let is_in_value = open.last() == Some(&'{');
        match c {
            _ if quote_end.is_some() => quote_end = quote_end.filter(|&end| end > at),
            // An apostrophe within a word, and a quote that is never closed, are plain text.
            '"' | '\''
                if last[usize::from(c == '\'')] > Some(at)
                    && ("=:,".contains(before) || before.is_whitespace() && !is_in_value) =>
            {
                quote_end = closing(text, at, c);
            }
            '{' => open.push(c),
            '[' if text[at + 1..].trim_start().starts_with('-') => open.push(c),
            '(' if !open.contains(&'{') => open.push(c),
            '}' => {
                let brace = open.iter().rposition(|&it| it == '{');
                open.truncate(brace.ok_or("a `}` has no `{`")?);
            }
            ']' if open.last() == Some(&'[') => _ = open.pop(),
            ')' if open.last() == Some(&'(') => _ = open.pop(),
            _ => {}
        }
        if open.len() > MAX_DEPTH {
            return Err(format!("its brackets go over {MAX_DEPTH} deep"));
        }
        all.push((at, c, was_outside));
        before = c;
    }
    match open.contains(&'{') {
        true => Err("a `{` has no `}`. In YAML, a ` #` ends the line".into()),
        false => Ok(all),
    }
}

/// The quote that ends the text which begins here. One in the middle of a word does not.
fn closing(text: &str, start: usize, quote: char) -> Option<usize> {
    let quotes = text[start + 1..].match_indices(quote).map(|(at, _)| start + 1 + at);
    let ends_word = |at: &usize| !text[at + 1..].starts_with(char::is_alphanumeric);
    quotes.clone().find(ends_word).or_else(|| quotes.clone().next_back())
}
