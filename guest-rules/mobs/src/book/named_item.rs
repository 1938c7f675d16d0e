//! An item of the map's own, written as Minecraft's components.

use serde_json::{Map, Value, json};
use tussle_sdk::text::{Content, Decoration};
use tussle_sdk::{NewItem, Text};

use super::{ItemSpec, item};
use crate::expr::{Message, Quantity};
use crate::scope::{Goods, Loader, Parts, Scope, item_tag};
use crate::source::vocabulary::{self, ATTRIBUTES, ENCHANTMENTS, ITEMS};
use crate::source::{Fields, Key, Node, Parsed, Shape, lookup};

/// The engine refuses an item with more data than this.
const MAX_BYTES: usize = 32 << 10;

/// Where an item's attributes count.
const SLOTS: &[&str] =
    &["any", "mainhand", "offhand", "hand", "head", "chest", "legs", "feet", "armor", "body"];

pub const KEYS: &[Key] = &[
    Key::new("item", Shape::Text, "The id of the game's item.").required(),
    Key::new("name", Shape::Text, "Its name, as QuickText."),
    Key::new("lore", Shape::OneOrMore(&Shape::Text), "The lines under its name, as QuickText."),
    Key::new(
        "enchantments",
        Shape::ByWord(|| ENCHANTMENTS.words().collect(), &Shape::within(1.0..=255.0)),
        "Levels by enchantment.",
    ),
    Key::new(
        "attributes",
        Shape::ByWord(|| ATTRIBUTES.words().collect(), &Shape::within(Quantity::ANY)),
        r#"What it adds to each attribute, in place of what the plain item adds. "10%" adds a share."#,
    ),
    Key::new(
        "slot",
        Shape::OneOf(|| SLOTS.into()),
        "Where it must be for its attributes to count.",
    ),
    Key::new("unbreakable", Shape::Flag, "Whether it never wears out."),
    ItemSpec::COMPONENTS,
];

/// Reads an item, and files it among the loader's goods even if it is wrong.
pub(super) fn read(loader: &Loader<'_>, name: &str, node: Node<'_>) {
    let scope = &Scope::new(loader, Parts::NONE, "an item");
    let read = scope.read_table(node, KEYS, |fields| {
        let item = make(scope, name, fields)?;
        // Its other keys write nothing that could run a command.
        let is_granted =
            fields.get("components").is_none_or(|it| item::is_granted(scope, it, &item));
        Ok(Goods::Item(item, is_granted))
    });
    let goods = loader.keep(read).unwrap_or(Goods::Item(NewItem::new("minecraft:stone"), true));
    loader.goods.borrow_mut().insert(name.into(), goods);
}

fn make(scope: &Scope<'_>, name: &str, fields: &Fields<'_>) -> Parsed<NewItem> {
    let (loader, mut data) = (scope.loader, Map::new());
    let mut set = |key: &str, value: Value| data.insert(format!("minecraft:{key}"), value);
    let text = |node| loader.keep(line(scope, node));
    if let Some(title) = fields.get("name").and_then(text) {
        set("custom_name", title);
    }
    if let Some(lore) = fields.get("lore") {
        set("lore", lore.members().into_iter().filter_map(text).collect());
    }
    if let Some(table) = fields.get("enchantments") {
        let level = |node: Node<'_>| {
            let id = node.locate(loader.id(node, &ENCHANTMENTS, node.key))?;
            Ok((id.as_str().to_owned(), Quantity::fixed(scope, node, 1.0..=255.0)?.round() as u32))
        };
        set(
            "enchantments",
            table.entries()?.into_iter().filter_map(|it| loader.keep(level(it))).collect(),
        );
    }
    let item = fields.require("item")?;
    let id = item.locate(loader.doubted_id(item, &ITEMS, item.text()?))?;
    match fields.get("attributes") {
        Some(table) => {
            let slot = slot(fields, id.as_str())?;
            let modifier = |node| loader.keep(modifier(scope, name, slot, node));
            set("attribute_modifiers", table.entries()?.into_iter().filter_map(modifier).collect());
        }
        None => fields.forbid(&["slot"], "needs `attributes`")?,
    }
    if fields.flag("unbreakable")? {
        set("unbreakable", json!({}));
    }
    for entry in fields.read("components", Node::entries)?.unwrap_or_default() {
        data.insert(tussle_sdk::namespaced(entry.key).to_string(), entry.json()?);
    }
    let custom = data.entry("minecraft:custom_data").or_insert_with(|| json!({}));
    let custom = custom
        .as_object_mut()
        .ok_or_else(|| fields.node.problem("`custom_data` must be a table"))?;
    custom.insert("tussle:tag".into(), item_tag(name).into());
    let components = Value::from(data).to_string();
    if components.len() > MAX_BYTES {
        return Err(fields.node.problem(format!("`{name}` has over {MAX_BYTES} bytes of data")));
    }
    Ok(NewItem { components, ..NewItem::new(id.as_str()) })
}

/// The slot that is given, or else the one that the plain item is worn or held in.
fn slot(fields: &Fields<'_>, id: &str) -> Parsed<&'static str> {
    let Some(node) = fields.get("slot") else {
        let gear =
            tussle_game_data::GEAR.iter().find(|it| id.strip_prefix("minecraft:") == Some(it.item));
        let is_hat = ["_head", "_skull", "pumpkin"].iter().any(|end| id.ends_with(end));
        return Ok(gear.map_or(if is_hat { "head" } else { "mainhand" }, |gear| gear.slot));
    };
    let slots: Vec<_> = SLOTS.iter().map(|&slot| (slot, slot)).collect();
    let word = node.word()?;
    let advise = |message| vocabulary::SLOTS.outdated(&word).unwrap_or(message);
    node.locate(lookup("slot", &word, &slots).map_err(advise)).copied()
}

fn modifier(scope: &Scope<'_>, item: &str, slot: &str, node: Node<'_>) -> Parsed<Value> {
    let attribute = node.locate(scope.loader.id(node, &ATTRIBUTES, node.key))?;
    let is_share = node.as_text().is_some_and(|text| text.trim().ends_with('%'));
    Ok(json!({
        "type": attribute.as_str(),
        // Modifiers of one id do not add up, as those of a set of armour must.
        "id": format!("tussle:{item}"),
        "amount": Quantity::fixed(scope, node, Quantity::ANY)?,
        "operation": if is_share { "add_multiplied_base" } else { "add_value" },
        "slot": slot,
    }))
}

fn line(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Value> {
    let text = Message::read(scope, node)?.fixed();
    let text =
        text.ok_or_else(|| node.problem("an item is the same for all, so it has no `${...}`"))?;
    let mut line = component(&text);
    // The game slants what it is given, unless it is told not to.
    line.entry("italic").or_insert(false.into());
    Ok(line.into())
}

fn component(text: &Text) -> Map<String, Value> {
    let all = |parts: &[Text]| parts.iter().map(component).collect::<Value>();
    let content = match &text.content {
        Content::Literal(words) => vec![("text", words.as_str().into())],
        Content::Group(parts) if !parts.is_empty() => {
            vec![("text", "".into()), ("extra", all(parts))]
        }
        Content::Translation { key, arguments, .. } if !arguments.is_empty() => {
            vec![("translate", key.as_str().into()), ("with", all(arguments))]
        }
        Content::Translation { key, .. } => vec![("translate", key.as_str().into())],
        Content::Special { fallback, .. } => vec![("text", fallback.as_str().into())],
        _ => vec![("text", "".into())],
    };
    let decorations = [
        ("bold", Decoration::Bold),
        ("italic", Decoration::Italic),
        ("underlined", Decoration::Underlined),
        ("strikethrough", Decoration::Strikethrough),
        ("obfuscated", Decoration::Obfuscated),
    ];
    let set =
        decorations.into_iter().filter_map(|(key, it)| Some((key, text.style.get(it)?.into())));
    let color = text.style.color.map(|color| ("color", format!("#{:06x}", color.0).into()));
    content.into_iter().chain(set).chain(color).map(|(key, value)| (key.into(), value)).collect()
}
