use tussle_quicktext::{Template, plain};
use tussle_sdk::{Color, Text};

use crate::runs::{assert_runs, runs};

/// The expected colours were printed by TextPlaceholderAPI 2.5.0.
#[test]
fn colours_match_the_original() {
    assert_runs(&[
        ("<gr #ff0000 #0000ff>abcd", "a[FE0000]|b[8F1026]|c[43165C]|d[1410A3]"),
        ("<gr #ff0000 #0000ff type:hvs>abcd", "a[FF0000]|b[FF007F]|c[FE00FF]|d[7E00FF]"),
        ("<gr #ff0000 #0000ff type:hard>abcd", "ab[FF0000]|cd[0000FF]"),
        ("<rb>abcd", "a[FF0000]|b[CBFF00]|c[00FF66]|d[0065FF]"),
        ("<rb f:2>abcd", "a[FF0000]|b[00FF66]|c[CC00FF]|d[D2FF00]"),
        ("<rb type:oklab>abcd", "a[FF00E1]|b[FFA000]|c[00FFFF]|d[4971FF]"),
    ]);
}

#[test]
fn arguments() {
    assert_runs(&[
        ("<hgr red orange nonsense blue>ab", "a[FF5555]|b[5555FF]"),
        ("<gr 0:red type:hard>ab", "ab"),
        ("<gr #ff0000>ab", "ab[FE0000]"),
        ("<rb 0 f:2>ab", "ab[FF0000]"),
        ("<rb x s:0>ab", "ab[FFFFFF]"),
        ("<rb len:1>abc", "a[FF0000]|b[00FFFF]|c[FF0000]"),
    ]);
}

#[test]
fn positions_are_code_points_and_whole_parts() {
    assert_runs(&[
        ("<hgr red blue>🔥é", "🔥[FF5555]|é[5555FF]"),
        ("<hgr red blue><lang a.b>c", "a.b/()[FF5555]|c[5555FF]"),
        ("<hgr red blue><gold>ab</>cd", "ab[FFAA00]|cd[5555FF]"),
        ("<gold><hgr red blue>a<b>b", "a[FF5555]|b[5555FF, Bold]"),
    ]);
}

#[test]
fn values_are_coloured_after_filling() {
    let fill = |value: Text| runs(&Template::new("<hgr red blue>${x}d").fill(|_| value.clone()));
    assert_eq!(fill(Text::new("abc")), "ab[FF5555]|cd[5555FF]");
    assert_eq!(fill(Text::new("§ka§Lbc")), "ab[FF5555]|cd[5555FF]");
    assert_eq!(fill(Text::new("abc").color(Color::GOLD)), "abc[FFAA00]|d[5555FF]");
}

#[test]
fn a_long_value_has_a_bounded_number_of_colours() {
    for length in [257, 4000, 100_000] {
        let name = "x".repeat(length);
        let text = Template::new("<rb>${x}").fill(|_| Text::new(&name));
        assert_eq!(plain(&text), name);
        assert!(runs(&text).split('|').count() <= 256);
    }
}
