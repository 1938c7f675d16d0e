use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tussle_quicktext::{Error, MAX_DEPTH, MAX_LENGTH, MAX_OPEN_TAGS, Template, plain, snbt};
use tussle_sdk::Text;

fn error(source: &str) -> Option<Error> {
    Template::parse(source, &[]).err()
}

#[test]
fn each_limit_is_exact() {
    for (piece, most, expected) in [
        ("a", MAX_LENGTH, Error::TooLong),
        ("<red>a", MAX_OPEN_TAGS, Error::TooManyOpenTags),
        ("<hover a>a", MAX_DEPTH, Error::TooDeep),
    ] {
        assert_eq!(error(&piece.repeat(most)), None);
        assert_eq!(error(&piece.repeat(most + 1)), Some(expected));
    }
}

#[test]
fn markup_in_arguments_counts_towards_the_depth() {
    let nest = |inner: String, _| format!("<lang k '{}'>", inner.replace('\'', "''"));
    assert_eq!(error(&(0..MAX_DEPTH).fold("a".into(), nest)), None);
    assert_eq!(error(&(0..=MAX_DEPTH).fold("a".into(), nest)), Some(Error::TooDeep));
}

#[test]
fn config_past_a_limit_is_refused() {
    let read = |source: String| serde_json::from_value::<Template>(source.into());
    assert_eq!(plain(&read("<b>a".into()).unwrap().text()), "a");
    assert!(read("<b>".repeat(1000)).unwrap_err().to_string().contains("256 tags"));
}

#[test]
fn a_long_run_of_unfinished_tags_is_text() {
    for piece in ["<", "<b ", "<b '", "${"] {
        let source = piece.repeat(MAX_LENGTH / piece.len());
        assert_eq!(plain(&Template::new(&source).text()), source);
    }
}

#[test]
fn snbt_past_its_depth_is_refused() {
    assert_eq!(snbt::parse(&"[".repeat(100_000)), None);
}

const FRAGMENTS: &str = "(<(/|;)?(red|b|c|gr|rb|hgr|hover|lang|clear|shadow|nbt|player|rawstyle|#f0)\
    |>|>| | |</>|\\$\\{x\\}|[\\\\'\":{}\\[\\]§é🔥]|item|entity|type:hvs|f:|len:|-1|1e38|red)*";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, ..Default::default() })]

    #[test]
    fn any_markup_gives_at_most_its_own_words(source in FRAGMENTS) {
        let words = plain(&Template::new(&source).fill(|_| Text::new("x")));
        prop_assert!(words.len() <= source.len());
    }

    #[test]
    fn escaped_text_comes_back_as_typed(text in FRAGMENTS) {
        let escaped = text.replace('\\', r"\\").replace('>', r"\>").replace('{', r"\{");
        prop_assert_eq!(plain(&Template::new(&escaped).text()), text);
    }

    #[test]
    fn snbt_reads_json(value in prop::collection::btree_map("[a-z :'\"]*", any::<Vec<i32>>(), 0..4)) {
        let value = serde_json::json!(value);
        prop_assert_eq!(snbt::parse(&value.to_string()), Some(value));
    }
}
