//! QuickText: a template uses only the placeholders that it lists, and never parses a value.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_quicktext::{MAX_LENGTH, Template, plain};
use tussle_sdk::Text;

fuzz_target!(|source: &str| {
    let template = Template::new(source);
    let names: Vec<_> = template.placeholders().collect();
    if template.check(&names).is_err() {
        assert!(template.is_empty());
        return;
    }
    assert!(source.len() <= MAX_LENGTH);
    let fill = |value: &str| {
        plain(&template.fill(|name| {
            assert!(names.contains(&name), "`{name}` is not listed");
            Text::new(value)
        }))
    };
    let (mark, markup) = ("\u{E000}", "<red>${x}</>");
    if !source.contains(mark) {
        assert_eq!(fill(markup), fill(mark).replace(mark, markup));
    }
    if !source.contains(['<', '$', '\\']) {
        assert_eq!(fill(""), source);
    }
});
