//! Turns nodes and values into text.

use smol_str::{SmolStr, SmolStrBuilder};
use tussle_sdk::text::{Content, Extra, Writer};
use tussle_sdk::{Color, Style, Text};

use crate::node::{Action, Kind, Node};
use crate::{color, restyle};

type Values<'a> = dyn FnMut(&str) -> Text + 'a;

pub(crate) fn fill(nodes: &[Node], values: &mut Values<'_>) -> Text {
    fill_nodes(nodes, Color::WHITE, values)
}

pub(crate) fn write(nodes: &[Node], writer: &mut Writer, mut values: impl FnMut(&str) -> Text) {
    for node in nodes {
        match &node.kind {
            Kind::Literal(words) => writer.words(words, node.style),
            Kind::Placeholder(name) => writer.text(&values(name), node.style),
            _ => writer.text(&fill_node(node, Color::WHITE, &mut values), Style::default()),
        }
    }
}

/// `around` is the colour that the nodes inherit.
fn fill_nodes(nodes: &[Node], around: Color, values: &mut Values<'_>) -> Text {
    match nodes {
        [node] => fill_node(node, around, values),
        _ => Content::Group(nodes.iter().map(|node| fill_node(node, around, values)).collect())
            .into(),
    }
}

fn fill_node(Node { style, kind }: &Node, around: Color, values: &mut Values<'_>) -> Text {
    let around = style.color.unwrap_or(around);
    let mut text: Text = match kind {
        Kind::Literal(text) => Content::Literal(text.clone()).into(),
        Kind::Placeholder(name) => values(name),
        Kind::Special { json, fallback } => {
            Content::Special { json: json.clone(), fallback: fallback.clone() }.into()
        }
        Kind::Translation { key, fallback, arguments } => Text::from(Content::Translation {
            key: key.clone(),
            fallback: fallback.clone(),
            arguments: arguments.iter().map(|nodes| fill_nodes(nodes, around, values)).collect(),
        }),
        Kind::Scope { action, children } => {
            apply(action, fill_nodes(children, around, values), around, values)
        }
    };
    text.style = text.style.inside(*style);
    text
}

fn apply(action: &Action, mut text: Text, around: Color, values: &mut Values<'_>) -> Text {
    match action {
        Action::Extras(extras) => return enclose(text, extras.clone()),
        Action::HoverText(nodes) => {
            return enclose(text, vec![Extra::HoverText(fill(nodes, values))]);
        }
        Action::HoverEntity { kind, id, name } => {
            let name = name.as_ref().map(|name| fill(name, values));
            return enclose(text, vec![Extra::HoverEntity { kind: kind.clone(), id: *id, name }]);
        }
        Action::Click { action, value } => {
            let (action, value) = (SmolStr::new_static(action), plain(&fill(value, values)));
            return enclose(text, vec![Extra::Click { action, value }]);
        }
        Action::Insertion(value) => {
            return enclose(text, vec![Extra::Insertion(plain(&fill(value, values)))]);
        }
        Action::Color(name) => {
            let named = || color::parse(&plain(&fill(name, values)));
            text.style.color = text.style.color.or_else(named);
        }
        Action::Gradient(gradient) => restyle::paint(&mut text, gradient),
        Action::ScaledShadow(scale) => restyle::cast_shadows(&mut text, around, *scale),
        Action::Clear(cleared) => cleared.strip(&mut text),
    }
    text
}

/// Gives a text extras, over which any that it has already take precedence.
fn enclose(text: Text, extras: Vec<Extra>) -> Text {
    if text.extras.is_empty() {
        return Text { extras, ..text };
    }
    Text { content: Content::Group(vec![text]), style: Style::default(), extras }
}

/// The words of a text, as far as a module can know them: a translation gives its fallback or key,
/// an unnamed entity its kind, and an unnamed item its id.
pub fn plain(text: &Text) -> SmolStr {
    let mut words = SmolStrBuilder::new();
    write_plain(text, &mut words);
    words.finish()
}

fn write_plain(text: &Text, words: &mut SmolStrBuilder) {
    match &text.content {
        Content::Literal(text) | Content::Special { fallback: text, .. } => words.push_str(text),
        Content::Group(parts) => parts.iter().for_each(|part| write_plain(part, words)),
        Content::Translation { key, fallback, .. } => {
            words.push_str(fallback.as_ref().unwrap_or(key));
        }
        Content::Name(entity) => {
            words.push_str(&entity.name().unwrap_or_else(|| entity.kind().name()));
        }
        Content::ItemName(item) => words.push_str(&item.name().unwrap_or_else(|| item.id().name())),
        _ => {}
    }
}
