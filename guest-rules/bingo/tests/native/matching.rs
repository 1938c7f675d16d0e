use proptest::prelude::*;
use serde_json::{Value, json};
use tussle_bingo::item::Stack;

fn satisfies(found: &Value, required: &Value) -> bool {
    let [found, required] = [found, required].map(|item| Stack::from_json(item.clone()).unwrap());
    found.satisfies(&required.goal())
}

fn with(components: Value) -> Value {
    json!({"id": "stick", "components": components})
}

#[test]
fn metadata_counts_unless_it_is_wear_or_zero() {
    for (damageable, found, required, expected) in [
        (false, 0, 23, false),
        (false, 23, 0, true),
        (false, 5, 23, false),
        (false, 23, 23, true),
        (true, 0, 23, true),
    ] {
        let found =
            json!({"id": "minecraft:stone_hoe", "metadata": found, "damageable": damageable});
        assert_eq!(
            satisfies(&found, &json!({"id": "stone_hoe", "metadata": required})),
            expected,
            "{found}"
        );
    }
    assert!(!satisfies(&json!("iron_hoe"), &json!("stone_hoe")));
}

#[test]
fn more_data_is_harmless_and_less_is_not() {
    for (more, less) in [
        (json!({"enchantments": {"a": 1}}), json!({"damage": 7})),
        (json!({"enchantments": {"a": 3}}), json!({"enchantments": {"a": 2}})),
        (
            json!({"stored_enchantments": {"levels": {"a": 1, "b": 1}}}),
            json!({"stored_enchantments": {"a": 1}}),
        ),
        (json!({"x": {"list": [3, {"a": 1, "b": 2}]}}), json!({"x": {"list": [{"a": 1}, 3]}})),
        (
            json!({"custom_data": "{ench:[{id:16s,lvl:3s}]}"}),
            json!({"custom_data": "{ench:[{id:16s,lvl:1s}]}"}),
        ),
    ] {
        assert!(satisfies(&with(more.clone()), &with(less.clone())), "{more}");
        assert!(!satisfies(&with(less), &with(more.clone())), "{more}");
    }
    assert!(!satisfies(&with(json!({"repair_cost": 3})), &with(json!({"repair_cost": 2}))));
}

#[test]
fn each_version_s_way_of_writing_data_is_the_same_item() {
    for (a, b) in [
        (
            json!({"potion_contents": "healing"}),
            json!({"custom_data": "{Potion:\"minecraft:healing\",Damage:3}"}),
        ),
        (
            json!({"enchantments": {"a": 2.0}}),
            json!({"custom_data": {"Enchantments": [{"id": "a", "lvl": 2}]}}),
        ),
        (json!({"minecraft:custom_name": "Bob"}), json!({"custom_name": "{\"text\":\"Bob\"}"})),
        (json!({"x": [true, 0.1]}), json!({"x": [1, 0.100_000_001_49]})),
    ] {
        assert!(
            satisfies(&with(a.clone()), &with(b.clone())) && satisfies(&with(b), &with(a.clone())),
            "{a}"
        );
    }
    assert!(satisfies(
        &json!({"id": "stick", "name": "Bob"}),
        &with(json!({"custom_name": "Bob"}))
    ));
}

fn data() -> impl Strategy<Value = Value> {
    let key = "a|b|lvl|levels|id|enchantments|custom_data|custom_name|potion_contents|Potion|display|Name|!a";
    let leaf = prop_oneof![
        (0..3).prop_map(Value::from),
        (0.0..2.0).prop_map(Value::from),
        "[a{}\":]{0,4}".prop_map(Value::from)
    ];
    let value = leaf.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec((key, inner), 0..3).prop_map(Value::from_iter),
        ]
    });
    prop::collection::vec((key, value), 0..4).prop_map(Value::from_iter)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn an_item_satisfies_itself_and_the_cell_that_shows_it(components in data()) {
        let goal = Stack::from_json(with(components.clone())).unwrap().goal();
        let shown = serde_json::from_str(&goal.components).unwrap_or(json!({}));
        for mut found in [components, shown] {
            found["extra"] = json!(1);
            prop_assert!(Stack::from_json(with(found)).unwrap().satisfies(&goal));
        }
    }
}
