//! The names of entities and items. Players write these, so each is cut to a size that fits in any
//! message, and can show nothing but words.

use serde_json::Value;
use smol_str::SmolStr;

use super::{Content, Text, clean, read, translation};
use crate::{Entity, Item};

/// The most characters in a name.
const MAX_CHARACTERS: usize = 256;

/// The most bytes in a name with its styles. A larger one keeps only its words.
const MAX_STYLED: usize = 8 << 10;

impl Text {
    /// An entity's name, else the translation of its kind.
    pub(crate) fn name_of(entity: &Entity) -> Self {
        let name = entity.name.as_deref().and_then(Self::plain_name);
        name.unwrap_or_else(|| Self::translated("entity", &entity.kind))
    }

    /// An item's name, else its `custom_name` or `item_name` component, else the translation of its
    /// id. A name keeps its colours and decorations, but not its clicks, hovers or selectors.
    pub fn name_of_item(item: &Item) -> Self {
        let name = Self::given_name(item).or_else(|| Self::in_data(item, "minecraft:item_name"));
        name.unwrap_or_else(|| Self::translated("item", &item.id))
    }

    /// The name that somebody gave to this very stack.
    pub(super) fn given_name(item: &Item) -> Option<Self> {
        let name = item.name.as_deref().and_then(Self::plain_name);
        name.or_else(|| Self::in_data(item, "minecraft:custom_name"))
    }

    /// This text if it can be made to [fit](Self::fit) in `limit` bytes, else its first words alone.
    /// For a text that players have had a hand in, such as the game's own death message.
    pub(crate) fn bounded(mut self, limit: usize) -> Self {
        if self.fit(limit) {
            return self;
        }
        Self { style: self.style, ..Self::plain_name(&self.plain()).unwrap_or_default() }
    }

    #[inline]
    fn plain_name(name: &str) -> Option<Self> {
        let name = take(name, &mut { MAX_CHARACTERS });
        (!name.is_empty()).then(|| Content::Literal(name).into())
    }

    fn in_data(item: &Item, component: &str) -> Option<Self> {
        let data = item.components.as_ref()?;
        let value =
            data.get(component).or_else(|| data.get(component.strip_prefix("minecraft:")?))?;
        let mut name = read::component(embedded_json(value).as_ref().unwrap_or(value));
        name.disarm(&mut { MAX_CHARACTERS });
        let name = name.bounded(MAX_STYLED);
        (!name.plain().is_empty()).then_some(name)
    }

    /// Takes away all but words and their look, and the words past the `room` that is left.
    fn disarm(&mut self, room: &mut usize) {
        self.extras = None;
        match &mut self.content {
            Content::Literal(words) => *words = take(words, room),
            Content::Special { fallback, .. } => {
                self.content = Content::Literal(take(fallback, room))
            }
            Content::Translation { key, fallback, .. } => {
                *key = take(key, &mut { MAX_CHARACTERS });
                *fallback = fallback.as_ref().map(|pattern| take(pattern, room));
            }
            Content::Group(_) => {}
        }
        self.parts_mut().iter_mut().for_each(|part| part.disarm(room));
        if let Content::Group(parts) = &mut self.content {
            parts.retain(
                |part| !matches!(&part.content, Content::Literal(words) if words.is_empty()),
            );
        }
    }

    /// `minecraft:iron_golem` as the key `entity.minecraft.iron_golem`, or else `Iron Golem`.
    fn translated(sort: &str, id: &str) -> Self {
        let id = take(id, &mut { MAX_CHARACTERS });
        let (namespace, path) = id.split_once(':').unwrap_or(("minecraft", &id));
        Content::Translation {
            key: format!("{sort}.{namespace}.{}", path.replace('/', ".")).into(),
            fallback: Some(translation::title(path.rsplit('/').next().unwrap_or(path)).into()),
            arguments: Vec::new(),
        }
        .into()
    }
}

/// The start of a name, on one line. `room` counts down its characters.
#[inline]
fn take(name: &str, room: &mut usize) -> SmolStr {
    if name.len() <= *room && name.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        *room -= name.len();
        return name.into();
    }
    take_cleaned(name, room)
}

#[inline(never)]
fn take_cleaned(name: &str, room: &mut usize) -> SmolStr {
    clean::line(name).take(*room).inspect(|_| *room -= 1).collect()
}

/// Up to Minecraft 1.21.4, a name in an item's data is a string that holds a component as JSON.
fn embedded_json(value: &Value) -> Option<Value> {
    let inner: Value = serde_json::from_str(value.as_str()?).ok()?;
    let is_component = match &inner {
        Value::String(_) => true,
        Value::Object(fields) => {
            ["text", "translate", "extra"].iter().any(|key| fields.contains_key(*key))
        }
        Value::Array(parts) => parts.iter().any(Value::is_object),
        _ => false,
    };
    is_component.then_some(inner)
}
