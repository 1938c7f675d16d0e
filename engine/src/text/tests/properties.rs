use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;

fn words() -> impl Strategy<Value = SmolStr> {
    let bits =
        ["a", "é", "§", "k", "\x1b", "\u{9b}", "\n", "\"", "\\", "%s", "%1$s", "%%", "1", "("];
    vec(prop::sample::select(bits.to_vec()), 0..6).prop_map(|bits| bits.concat().into())
}

fn hovers(inner: BoxedStrategy<Text>) -> impl Strategy<Value = Hover> {
    let item = (words(), 1..200_u32).prop_map(|(words, count)| Item {
        components: json!({"lore": [words, -1.5e300, 7]}).as_object().cloned().map(Into::into),
        name: Some(words.clone()),
        nbt: Some(words),
        count,
        ..Item::new("a:b")
    });
    prop_oneof![
        inner.clone().prop_map(Hover::Text),
        item.prop_map(Hover::Item),
        (any::<i64>(), option::of(inner)).prop_map(|(id, name)| Hover::Entity {
            kind: "a:b".into(),
            id: id.into(),
            name
        }),
    ]
}

fn texts() -> impl Strategy<Value = Text> {
    words().prop_map(|words| Text::literal(&words)).prop_recursive(4, 24, 3, |inner| {
        let content = prop_oneof![
            words().prop_map(Content::Literal),
            vec(inner.clone(), 0..3).prop_map(Content::Group),
            (words(), option::of(words()), vec(inner.clone(), 0..3)).prop_map(
                |(key, fallback, arguments)| Content::Translation { key, fallback, arguments }
            ),
        ];
        let style =
            (option::of(any::<u32>()), any::<u8>(), any::<u8>()).prop_map(|(color, on, off)| {
                Style { color: color.map(|rgb| rgb >> 8), on: on & 31, off }
            });
        let extras = (option::of(hovers(inner)), option::of(words()), option::of(any::<u32>()))
            .prop_map(|(hover, insertion, shadow)| {
                let click = insertion
                    .clone()
                    .map(|value| Click { action: "suggest_command".into(), value });
                Box::new(Extras { hover, click, insertion, font: Some("alt".into()), shadow })
            });
        (content, style, option::of(extras)).prop_map(|(content, style, extras)| Text {
            content,
            style,
            extras,
        })
    })
}

/// JSON made of the keys of components, with values of any shape.
fn near_components() -> impl Strategy<Value = Value> {
    let names = "text translate with extra color bold hover_event hoverEvent click_event action \
                 contents value id uuid name selector separator show_text show_item show_entity red";
    let name = prop::sample::select(names.split_whitespace().collect::<Vec<_>>());
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<i64>().prop_map(Value::from),
        name.clone().prop_map(Value::from)
    ];
    leaf.prop_recursive(5, 48, 5, move |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Value::from),
            vec((name.clone(), inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

/// The text without the stretches from each `start` to the next `end`.
fn without(text: &str, start: char, end: char) -> String {
    let mut parts = text.split(start);
    let first = parts.next().into_iter();
    first.chain(parts.map(|part| part.split_once(end).unwrap().1)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn every_string_form_has_the_same_clean_words(text in texts()) {
        let plain = text.plain();
        prop_assert!(!plain.contains(|c: char| c == '§' || (c.is_control() && c != '\n')));
        prop_assert_eq!(&without(&text.render(TextForm::Ansi), '\x1b', 'm'), &plain);
        prop_assert_eq!(&without(&text.render(TextForm::Luanti), '\x1b', ')'), &plain);
        prop_assert_eq!(clean::words(&text.render(TextForm::Legacy)).into_owned(), plain);
    }

    #[test]
    fn a_stored_text_renders_as_it_did(original in texts()) {
        let stored = text(serde_json::to_value(&original).unwrap());
        prop_assert_eq!(stored.render(TextForm::Ansi), original.render(TextForm::Ansi));
        for form in JSON_FORMS {
            prop_assert_eq!(text(rendered(&stored, form)), text(rendered(&original, form)));
        }
    }

    #[test]
    fn a_text_that_fits_is_within_the_limit(mut text in texts(), limit in 0..3000_usize) {
        if text.fit(limit) {
            for form in JSON_FORMS.into_iter().chain([TextForm::Plain]) {
                prop_assert!(text.render(form).len() <= limit);
            }
        }
    }

    #[test]
    fn whatever_is_read_survives_a_round_trip(value in near_components()) {
        let once = read::component(&value);
        let twice = text(serde_json::to_value(&once).unwrap());
        prop_assert_eq!(twice, once);
    }
}
