//! What a mob looks like.

use crate::scope::{KIND, Scope};
use crate::source::vocabulary::{BLOCKS, ITEMS, KINDS};
use crate::source::{Fields, Key, Name, Node, Parsed, Shape};

pub struct Disguise {
    pub kind: Name,
    pub skin: Option<Name>,
    pub is_nameless: bool,
    pub is_baby: bool,
    pub material: Option<Name>,
}

impl Disguise {
    const KEYS: &[Key] = &[
        Key::new("kind", KIND, "What it looks like.").required(),
        Key::new("skin", Shape::Text, "For a `player`, the name of the player whose skin it has."),
        Key::new("nameless", Shape::Flag, "Whether a `player` shows no name."),
        Key::new("baby", Shape::Flag, "Whether it looks young."),
        Key::new("material", Shape::Text, "What a `falling_block` or an `item` is of."),
    ];
    /// Those besides its kind.
    pub const OPTIONS: &[Key] = Self::KEYS.split_at(1).1;
    pub(super) const SHAPE: Shape = Shape::Either(&[KIND, Shape::Table(Self::KEYS), Shape::False]);

    /// A kind, a table, or `false` for none.
    pub(super) fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Option<Self>> {
        match node.is_table() {
            true => scope.read_table(node, Self::KEYS, |it| {
                Self::among(scope, it.require("kind")?, Some(it))
            }),
            false => Self::among(scope, node, None),
        }
    }

    /// A kind or `false`, with the keys that stand beside it.
    pub fn among(
        scope: &Scope<'_>,
        kind: Node<'_>,
        fields: Option<&Fields<'_>>,
    ) -> Parsed<Option<Self>> {
        let id = |node: Node<'_>, known| node.locate(scope.loader.id(node, known, node.text()?));
        let kind = (kind.as_flag() != Some(false)).then(|| id(kind, &KINDS)).transpose()?;
        let is = |name| {
            kind.as_ref().is_some_and(|it| it.as_str().strip_prefix("minecraft:") == Some(name))
        };
        let get = |key| fields.and_then(|fields| fields.get(key));
        let only_for = |key, fits: bool, whom: &str| match get(key) {
            Some(node) if !fits => {
                Err(node.problem(format!("`{key}` is only for a disguise as {whom}")))
            }
            node => Ok(node),
        };
        let flag = |node: Option<Node<'_>>| node.map_or(Ok(false), Node::flag);
        let skin = only_for("skin", is("player"), "a `player`")?.map(Node::name).transpose()?;
        let is_nameless = flag(only_for("nameless", is("player"), "a `player`")?)?;
        let is_baby = flag(only_for("baby", kind.is_some() && !is("player"), "a mob")?)?;
        let material = only_for(
            "material",
            is("falling_block") || is("item"),
            "a `falling_block` or an `item`",
        )?;
        let material =
            material.map(|node| id(node, if is("item") { &ITEMS } else { &BLOCKS })).transpose()?;
        Ok(kind.map(|kind| Self { kind, skin, is_nameless, is_baby, material }))
    }
}
