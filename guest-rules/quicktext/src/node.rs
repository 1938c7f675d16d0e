//! A parsed template. Colour and decoration tags leave no node: they are folded into the styles of
//! the nodes inside them, so that most templates are one flat list.

use std::rc::Rc;

use smol_str::SmolStr;
use tussle_sdk::text::Extra;
use tussle_sdk::{EntityId, Style};

use crate::gradient::Gradient;
use crate::restyle::Cleared;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// What the tags between this node and the enclosing scope set.
    pub style: Style,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Literal(SmolStr),
    Placeholder(SmolStr),
    Translation {
        key: SmolStr,
        fallback: Option<SmolStr>,
        arguments: Vec<Vec<Node>>,
    },
    Special {
        json: SmolStr,
        fallback: SmolStr,
    },
    /// The action is shared because `<;x>` can reopen its tag many times.
    Scope {
        action: Rc<Action>,
        children: Vec<Node>,
    },
}

/// What a tag does to its content once that is filled.
#[derive(Debug)]
pub(crate) enum Action {
    Extras(Vec<Extra>),
    HoverText(Vec<Node>),
    HoverEntity {
        kind: SmolStr,
        id: EntityId,
        name: Option<Vec<Node>>,
    },
    Click {
        action: &'static str,
        value: Vec<Node>,
    },
    Insertion(Vec<Node>),
    /// A colour that a placeholder names.
    Color(Vec<Node>),
    Gradient(Gradient),
    /// A shadow of the text's own colour times this.
    ScaledShadow(f32),
    Clear(Cleared),
}
