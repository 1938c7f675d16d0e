//! Recipes, in every format since 1.20.

use serde::Deserialize;
use serde_json::Value;
use tussle_sdk::namespaced;

use crate::item::{Data, Stack};

/// What the scan needs of a recipe.
#[derive(Deserialize)]
#[serde(try_from = "Written")]
pub struct Recipe {
    pub result: Option<Stack>,
    /// Every alternative of every crafting ingredient. These are presumed obtainable.
    pub ingredients: Vec<Ingredient>,
    /// What a furnace turns into the result.
    pub smelted_from: Vec<Ingredient>,
}

pub enum Ingredient {
    Item(Stack),
    Tag(String),
}

#[derive(Deserialize)]
#[serde(expecting = "a recipe, with a `type`")]
struct Written {
    r#type: String,
    result: Option<Value>,
    key: Option<Data>,
    ingredients: Option<Value>,
    ingredient: Option<Value>,
    input: Option<Value>,
    material: Option<Value>,
}

impl TryFrom<Written> for Recipe {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let result = written.result.map(Stack::from_json).transpose();
        let result = result.map_err(|message| format!("in `result`, {message}"))?;
        let (mut ingredients, mut smelted_from) = (Vec::new(), Vec::new());
        match written.r#type.rsplit(':').next().unwrap_or_default() {
            "crafting" | "crafting_shaped" | "crafting_shapeless" | "crafting_transmute" => {
                let keyed = written.key.into_iter().flat_map(Data::into_values);
                let listed = [written.ingredients, written.input, written.material];
                for value in keyed.chain(listed.into_iter().flatten()) {
                    alternatives(value, &mut ingredients)?;
                }
            }
            "smelting" => alternatives(written.ingredient.unwrap_or_default(), &mut smelted_from)?,
            _ => {}
        }
        Ok(Self { result, ingredients, smelted_from })
    }
}

fn alternatives(value: Value, found: &mut Vec<Ingredient>) -> Result<(), String> {
    let tag = value.as_str().and_then(|id| id.strip_prefix('#')).or(value["tag"].as_str());
    match tag.map(namespaced) {
        Some(tag) => found.push(Ingredient::Tag(tag)),
        None => match value {
            Value::Array(list) => {
                return list.into_iter().try_for_each(|each| alternatives(each, found));
            }
            // A mod's own sort of ingredient, such as a fluid, names no item and is passed over.
            Value::String(_) | Value::Object(_) => {
                found.extend(Stack::from_json(value).map(Ingredient::Item))
            }
            Value::Null => {}
            _ => {
                return Err(format!("an ingredient must be an item, a tag or a list, not {value}"));
            }
        },
    }
    Ok(())
}
