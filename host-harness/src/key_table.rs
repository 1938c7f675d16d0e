//! Keys that are declared once, for the parser and for the JSON Schema.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use tussle_engine::Problem;

use crate::toml_file::Keys;

/// Some keys of a table, which make a `T` with the help of a context `C`. [`key_table!`] makes one.
pub(crate) struct KeyTable<T, C> {
    /// Its own keys, without those of the tables that it includes.
    pub names: &'static [&'static str],
    /// The text says whose keys they are, for when one is missing.
    pub take: fn(&mut Keys, &mut C, &str) -> Result<T, Problem>,
    pub describe: fn(&mut TableSchema, &C),
}

/// ```text
/// key_table! { |keys, context|
///     /// What an editor shows.
///     name: Type [as TypeInTheSchema] [= default as JSON] [, within range];
///     ..part = ANOTHER_TABLE;
///     => what they make
/// }
/// ```
///
/// A key is required unless it has a default, or is an `Option` or any JSON value.
macro_rules! key_table {
    (
        |$keys:ident, $context:ident|
        $(
            $(#[doc = $doc:literal])+
            $key:ident: $type:ty $(as $shown:ty)? $(= $default:tt)? $(, within $range:expr)?;
        )*
        $(..$part:ident = $table:expr;)*
        => $made:expr
    ) => {
        $crate::key_table::KeyTable {
            names: &[$(key_table!(@name $key)),*],
            take: |$keys, $context, what| {
                let _ = &$context;
                $(
                    let $key: $type = key_table!(@take $keys, key_table!(@name $key) $(, $range)?)
                        .or_else(|| $crate::key_table::when_absent(key_table!(@json $($default)?)))
                        .ok_or_else(|| $keys.missing(key_table!(@name $key), what))?;
                )*
                $(let $part = ($table.take)($keys, $context, what)?;)*
                Ok($made)
            },
            describe: |schema, $context| {
                let _ = &$context;
                $(
                    schema.add::<$type, key_table!(@first $($shown,)? $type)>(
                        key_table!(@name $key),
                        concat!($($doc),+),
                        key_table!(@json $($default)?),
                    );
                    $(schema.bound(key_table!(@name $key), $range);)?
                )*
                $(($table.describe)(schema, $context);)*
            },
        }
    };
    (@take $keys:ident, $key:expr) => { $keys.take($key)? };
    (@take $keys:ident, $key:expr, $range:expr) => { $keys.take_within($key, $range)?.map(Into::into) };
    (@name r#use) => { "use" };
    (@name $key:ident) => { stringify!($key) };
    (@json) => { serde_json::Value::Null };
    (@json $default:tt) => { serde_json::json!($default) };
    (@first $first:ty $(, $other:ty)?) => { $first };
}

pub(crate) use key_table;

/// What a key that was left out stands for. None if it is required.
pub(crate) fn when_absent<T: DeserializeOwned>(default: Value) -> Option<T> {
    serde_json::from_value(default).ok()
}

/// The schema of a table that takes no other keys.
#[derive(Default)]
pub(crate) struct TableSchema {
    pub properties: Map<String, Value>,
    pub required: Vec<&'static str>,
}

impl TableSchema {
    pub fn of<T, C>(table: &KeyTable<T, C>, context: &C) -> Self {
        let mut schema = Self::default();
        (table.describe)(&mut schema, context);
        schema
    }

    pub fn add<T: DeserializeOwned, Shown: JsonSchema>(
        &mut self,
        key: &'static str,
        doc: &str,
        default: Value,
    ) {
        let mut schema = tussle_builder::schema::generator().subschema_for::<Shown>();
        schema.insert("description".into(), doc.trim().into());
        schema.insert("default".into(), default.clone());
        self.properties.insert(key.into(), schema.into());
        self.required.extend(when_absent::<T>(default).is_none().then_some(key));
    }

    pub fn bound(&mut self, key: &str, range: RangeInclusive<impl Serialize>) {
        self.properties[key]["minimum"] = json!(range.start());
        self.properties[key]["maximum"] = json!(range.end());
    }

    pub fn finish(self) -> Value {
        json!({
            "type": "object",
            "additionalProperties": false,
            "required": self.required,
            "properties": self.properties,
        })
    }
}
