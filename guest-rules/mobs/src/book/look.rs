//! The colour and material of particles.

use tussle_quicktext::Template;
use tussle_sdk::text::Content;
use tussle_sdk::{Color, Text};

use crate::scope::Scope;
use crate::source::vocabulary::{BLOCKS, ITEMS};
use crate::source::{Fields, Key, Name, Node, Parsed, Shape};

const COLORED: &[&str] = &[
    "dust",
    "dust_color_transition",
    "effect",
    "entity_effect",
    "flash",
    "instant_effect",
    "tinted_leaves",
    "trail",
];
const OF_BLOCKS: &[&str] =
    &["block", "block_crumble", "block_marker", "dust_pillar", "falling_dust"];

pub struct Look {
    pub color: Option<Color>,
    pub fade: Option<Color>,
    pub material: Option<Name>,
}

impl Look {
    pub const COLOR: Key = Key::new(
        "color",
        Shape::Text,
        r##"The colour of `dust` and the like: "red" or "#ff8800"."##,
    );
    pub const FADE: Key =
        Key::new("fade", Shape::Text, "The colour that `dust_color_transition` turns to.");
    pub const MATERIAL: Key =
        Key::new("material", Shape::Text, "The block or item that `block` or `item` are bits of.");

    /// Whether one of Minecraft's particles, without its namespace, takes a colour.
    pub fn has_color(particle: &str) -> bool {
        COLORED.contains(&particle)
    }

    /// Whether it is bits of a block or an item.
    pub fn has_material(particle: &str) -> bool {
        particle == "item" || OF_BLOCKS.contains(&particle)
    }

    pub fn read(scope: &Scope<'_>, particle: &Name, fields: &Fields<'_>) -> Parsed<Self> {
        // Nothing is known of another game's particles.
        let own = particle.as_str().strip_prefix("minecraft:");
        let doubt = |node: Node<'_>, takes_it: bool, instead: &str| {
            if let Some(own) = own.filter(|_| !takes_it) {
                scope.loader.warn(node, format!("`{own}` has no `{}`: use `{instead}`", node.key));
            }
        };
        let fade = fields.read("fade", |node| {
            doubt(node, own == Some("dust_color_transition"), "dust_color_transition");
            color(node)
        })?;
        let color = fields.read("color", |node| {
            doubt(node, own.is_some_and(Self::has_color), "dust");
            color(node)
        })?;
        let material = fields.read("material", |node| {
            doubt(node, own.is_some_and(Self::has_material), "block");
            let known = if own == Some("item") { &ITEMS } else { &BLOCKS };
            node.locate(scope.loader.doubted_id(node, known, node.text()?))
        })?;
        Ok(Self { color, fade, material })
    }
}

/// Any colour that QuickText has.
fn color(node: Node<'_>) -> Parsed<Color> {
    fn first(text: &Text) -> Option<Color> {
        let Content::Group(parts) = &text.content else { return text.style.color };
        text.style.color.or_else(|| parts.iter().find_map(first))
    }
    let word = node.word()?;
    let is_plain =
        word.len() < 32 && word.chars().all(|c| c.is_ascii_alphanumeric() || "#_".contains(c));
    let color = is_plain.then(|| first(&Template::new(&format!("<color {word}>x")).text()));
    color.flatten().ok_or_else(|| {
        node.problem(format!("`{word}` is not a colour, such as \"red\" or \"#ff8800\""))
    })
}
