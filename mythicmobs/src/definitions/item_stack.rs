//! Items that the plugin has imported from a game, which it saves in Bukkit's own form.

use serde_json::Value as Json;

use crate::read::{Node, Value};

/// The item with the keys that one would have typed, if it has an `ItemStack`.
pub fn as_keys(item: &Node) -> Option<Node> {
    let stack = item.get("itemstack")?;
    let meta = stack.get("meta").map(Node::entries).unwrap_or_default();
    let keys = stack.entries().iter().chain(meta).chain(item.entries());
    let keys = keys.filter(|key| !key.is("itemstack meta meta-type v =="));
    Some(Node { value: Value::Map(keys.map(typed).collect()), ..item.clone() })
}

fn typed(key: &Node) -> Node {
    let text = |node: &Node| {
        let written = node.typed();
        let words = serde_json::from_str(&written).map_or(written, |json| markup(&json));
        Node { value: Value::Text(words), ..node.clone() }
    };
    match &*key.key {
        "display-name" => Node { key: "Display".into(), ..text(key) },
        "lore" => {
            Node { value: Value::List(key.members().iter().map(text).collect()), ..key.clone() }
        }
        "color" => {
            let parts = ["red", "green", "blue"]
                .map(|part| key.get(part).map(Node::typed).unwrap_or_default());
            Node { value: Value::Text(parts.join(",")), ..key.clone() }
        }
        _ => key.clone(),
    }
}

/// One of the game's text components, as the plugin's own markup.
fn markup(json: &Json) -> String {
    let literal = |text: &str| text.replace('<', "<&lt>");
    if let Some(text) = json.as_str() {
        return literal(text);
    }
    let decorations = ["bold", "italic", "underlined", "strikethrough", "obfuscated"];
    let tags: Vec<_> = json["color"]
        .as_str()
        .into_iter()
        .chain(decorations.into_iter().filter(|&it| json[it] == true))
        .collect();
    let inner = json["extra"].as_array().or(json.as_array()).into_iter().flatten().map(markup);
    let opening = tags.iter().map(|tag| format!("<{tag}>"));
    let closing = tags.iter().rev().map(|tag| format!("</{tag}>"));
    opening.chain(json["text"].as_str().map(literal)).chain(inner).chain(closing).collect()
}
