mod floating;
mod forms;
mod names;
mod properties;

use serde_json::Value;

use super::*;

const JSON_FORMS: [TextForm; 3] = [TextForm::Json, TextForm::Json1_20_5, TextForm::Json1_16];

fn text(component: Value) -> Text {
    serde_json::from_value(component).unwrap()
}

fn rendered(text: &Text, form: TextForm) -> Value {
    serde_json::from_str(&text.render(form)).unwrap()
}

/// A translation that doubles and redoubles its one word.
fn bomb(word: &str) -> Value {
    let wrap = |inner| serde_json::json!({"translate": "%1$s".repeat(16), "with": [inner]});
    (0..24).fold(word.into(), |inner: Value, _| wrap(inner))
}
