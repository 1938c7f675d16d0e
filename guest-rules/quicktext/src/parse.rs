//! Turns markup into nodes, in one pass from left to right.

use std::collections::BTreeSet;

use smol_str::SmolStr;
use tussle_sdk::Style;

use crate::arguments::Arguments;
use crate::node::{Kind, Node};
use crate::scan::{Scanner, unescape};
use crate::tag::{Tag, TagName};
use crate::{Error, MAX_DEPTH, MAX_LENGTH, MAX_OPEN_TAGS, standalone};

/// What a template shares with the markup in its tags' arguments.
#[derive(Default)]
pub(crate) struct Parser {
    placeholders: BTreeSet<SmolStr>,
    /// How many scopes and arguments enclose the place being parsed.
    depth: usize,
}

/// What the name after a `<` asks for.
enum Step {
    Open(TagName),
    Insert(standalone::Reader),
    /// Close the tag at this place in the stack, and all inside it.
    CloseFrom(usize),
    /// Close the tag at this place in the stack alone.
    CloseOnly(usize),
    Nothing,
}

impl Parser {
    pub fn into_placeholders(self) -> Vec<SmolStr> {
        self.placeholders.into_iter().collect()
    }

    /// Parses text with tags and placeholders.
    pub fn markup(&mut self, source: &str) -> Result<Vec<Node>, Error> {
        self.read(source, true)
    }

    /// Parses text with placeholders, in which tags mean nothing.
    pub fn words(&mut self, source: &str) -> Result<Vec<Node>, Error> {
        self.read(source, false)
    }

    fn read(&mut self, source: &str, with_tags: bool) -> Result<Vec<Node>, Error> {
        if source.len() > MAX_LENGTH {
            return Err(Error::TooLong);
        }
        let outer_depth = self.depth;
        let mut scanner = Scanner::new(source);
        let mut tree = Tree::default();
        let mut consumed = 0;
        for (start, _) in source.bytes().enumerate().filter(|(_, byte)| b"$<".contains(byte)) {
            if start < consumed {
                continue;
            }
            if let Some((name, end)) = scanner.placeholder(start) {
                tree.add_text(&source[consumed..start]);
                tree.add(Kind::Placeholder(name.into()));
                self.placeholders.insert(name.into());
                consumed = end;
            } else if with_tags
                && let Some(name) = scanner.tag_name(start)
                && let Some(step) = tree.step(name)
                && let Some((arguments, end)) = scanner.tag_arguments(start + 1 + name.len())
            {
                tree.add_text(&source[consumed..start]);
                self.depth = outer_depth + tree.enclosing.len() + 1;
                self.take(step, name, &mut Arguments::parse(arguments), &mut tree)?;
                consumed = end;
            }
        }
        self.depth = outer_depth;
        tree.add_text(&source[consumed..]);
        tree.close_from(0);
        Ok(tree.nodes)
    }

    fn take<'a>(
        &mut self,
        step: Step,
        name: &'a str,
        arguments: &mut Arguments,
        tree: &mut Tree<'a>,
    ) -> Result<(), Error> {
        // This comes first because reading a tag may parse its arguments, and so recurse.
        let nests = match &step {
            Step::Open(tag) => tag.may_nest(),
            step => matches!(step, Step::Insert(_)),
        };
        if nests && self.depth > MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        match step {
            Step::Open(_) if tree.open.len() == MAX_OPEN_TAGS => {
                return Err(Error::TooManyOpenTags);
            }
            Step::Open(tag) => tree.open(name, tag.read(arguments, self)?),
            Step::Insert(read) => {
                read(arguments, self)?.into_iter().for_each(|kind| tree.add(kind))
            }
            Step::CloseFrom(place) => tree.close_from(place),
            Step::CloseOnly(place) => tree.close_only(place),
            Step::Nothing => {}
        }
        Ok(())
    }
}

/// The nodes so far, and the tags that are open.
#[derive(Default)]
struct Tree<'a> {
    open: Vec<Open<'a>>,
    /// The nodes of the innermost scope.
    nodes: Vec<Node>,
    /// The nodes of the scopes around that, outermost first.
    enclosing: Vec<Vec<Node>>,
    context: Context,
}

struct Open<'a> {
    name: &'a str,
    tag: Tag,
    outside: Context,
}

/// What the open tags mean for the next node.
#[derive(Clone, Copy, Default)]
struct Context {
    style: Style,
    ignores_color_tags: bool,
}

impl<'a> Tree<'a> {
    /// None if the name is not a tag here, and so is text.
    fn step(&self, name: &str) -> Option<Step> {
        let place = |name| self.open.iter().rposition(|open| open.name == name);
        match name.split_at_checked(1)? {
            ("/", "") => Some(Step::CloseFrom(self.open.len().saturating_sub(1))),
            ("/", "*") => Some(Step::CloseFrom(0)),
            ("/", name) => place(name).map(Step::CloseFrom),
            (";", name) => place(name).map(Step::CloseOnly),
            ("#", _) => Some(TagName::find(name).map_or(Step::Nothing, Step::Open)),
            _ => (TagName::find(name).map(Step::Open))
                .or_else(|| standalone::find(name).map(Step::Insert)),
        }
    }

    fn add(&mut self, kind: Kind) {
        self.nodes.push(Node { style: self.context.style, kind });
    }

    fn add_text(&mut self, text: &str) {
        if !text.is_empty() {
            self.add(Kind::Literal(unescape(text)));
        }
    }

    fn open(&mut self, name: &'a str, tag: Tag) {
        let outside = self.context;
        match &tag {
            Tag::Color(_) if outside.ignores_color_tags => {}
            Tag::Color(color) => self.context.style.color = Some(*color),
            Tag::IgnoreColorTags => self.context.ignores_color_tags = true,
            Tag::Style(style) => self.context.style = style.inside(outside.style),
            Tag::Scope(..) => {
                self.enclosing.push(std::mem::take(&mut self.nodes));
                self.context.style = Style::default();
            }
        }
        self.open.push(Open { name, tag, outside });
    }

    fn close_from(&mut self, place: usize) {
        for Open { tag, outside, .. } in self.open.split_off(place).into_iter().rev() {
            self.context = outside;
            if let Tag::Scope(style, action) = tag {
                let around = self.enclosing.pop().unwrap_or_default();
                let children = std::mem::replace(&mut self.nodes, around);
                if !children.is_empty() {
                    let kind = Kind::Scope { action, children };
                    self.nodes.push(Node { style: style.inside(outside.style), kind });
                }
            }
        }
    }

    fn close_only(&mut self, place: usize) {
        let inner = self.open[place + 1..].iter();
        let reopened: Vec<_> = inner.map(|open| (open.name, open.tag.clone())).collect();
        self.close_from(place);
        for (name, tag) in reopened {
            self.open(name, tag);
        }
    }
}
