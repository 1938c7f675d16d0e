use serde::Deserialize;
use tussle_input::{NotText, Suggesting, lossy_text, text, unknown, with_line};

#[test]
fn text_is_read_as_windows_saves_it() {
    for bytes in [&b"\xEF\xBB\xBFa"[..], b"\xFF\xFEa\0", b"\xFE\xFF\0a", b"a"] {
        assert_eq!(text(bytes).as_deref(), Ok("a"));
    }
    assert_eq!(text(b"a\n\xE9\nb"), Err(NotText { line: 2 }));
    assert_eq!(text(b"\xFF\xFE\n\0\n\0\0\xD8"), Err(NotText { line: 3 }));
    assert_eq!(lossy_text(b"caf\xE9 1"), "caf\u{FFFD} 1");
}

#[test]
fn a_line_is_shown_with_what_cannot_be_seen() {
    let file = "a = 1\r\n  b\u{A0}= “é” 'x'\u{200B}\r\n\r\n";
    assert_eq!(
        with_line("bad", file, 11),
        r"bad, in: b\u{a0}= “é” 'x'\u{200b} (\u{a0} is a no-break space: type a plain one)"
    );
    assert_eq!(with_line("bad", file, 0), "bad, in: a = 1");
    assert_eq!(with_line("bad", file, usize::MAX), "bad");
    assert_eq!(with_line("bad", &"é".repeat(900), 901), format!("bad, in: {}", "é".repeat(60)));
}

#[test]
fn only_a_near_name_is_suggested() {
    let message = |wrong| unknown("key", wrong, ["kind", "max_health"]);
    assert_eq!(message("Max_Helth"), "unknown key `Max_Helth`; did you mean `max_health`?");
    assert_eq!(message("zzz"), "unknown key `zzz`, expected one of `kind`, `max_health`");
}

#[test]
fn serde_suggests_at_any_depth() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields, rename_all = "snake_case")]
    enum Step {
        Wait,
        Repeat(Vec<Option<Step>>),
        Hit { amount: u8 },
        Tagged(Tagged),
    }
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields, tag = "do")]
    enum Tagged {
        Heal { amount: f32 },
    }
    let read = |step: &str| {
        let steps = serde_json::from_str(&format!("{{\"repeat\": [null,\n{step}]}}"));
        steps.map(|Suggesting::<Step>(step)| step)
    };
    let good = Step::Repeat(vec![None, Some(Step::Hit { amount: 3 })]);
    assert_eq!(read(r#"{"hit": {"amount": 3}}"#).unwrap(), good);
    for (step, expected) in [
        (r#""wiat""#, "unknown variant `wiat`; did you mean `wait`?"),
        (r#"{"hit": {"amout": 3}}"#, "unknown field `amout`; did you mean `amount`?"),
        (r#"{"tagged": {"amout": 3, "do": "Heal"}}"#, "did you mean `amount`?"),
        (r#"{"hit": {"amount": 300}}"#, "invalid value: integer `300`, expected u8"),
    ] {
        let error = read(step).unwrap_err();
        assert!(error.line() == 2 && error.to_string().contains(expected), "{error}");
    }
}
