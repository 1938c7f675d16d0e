use crate::runs::assert_runs;

#[test]
fn closers() {
    assert_runs(&[
        ("<red>a<b>b</red>c", "a[FF5555]|b[FF5555, Bold]|c"),
        ("<red>a<b>b<;red>c", "a[FF5555]|b[FF5555, Bold]|c[Bold]"),
        ("<red>a</>b</>c", "a[FF5555]|bc"),
        ("<b>a</bold>c", "a</bold>c[Bold]"),
        ("<red><b>a</*>b", "a[FF5555, Bold]|b"),
        ("<red>a<blue>b<red>c</red>d", "a[FF5555]|b[5555FF]|c[FF5555]|d[5555FF]"),
        ("<#010203>a</#010203>b", "a[010203]|b"),
        ("<b><insert x>a<;b>b", "a[Bold, insert x]|b[insert x]"),
        ("<insert x><b>a<;insert>b", "a[Bold, insert x]|b[Bold]"),
    ]);
}

#[test]
fn what_is_not_a_tag_is_text() {
    let unchanged = [
        "<foo>a</foo>",
        "<RED>a",
        "<red",
        "<>",
        "<red/>",
        "a</red>b",
        "a<;red>b",
        "${value",
        "a$",
        "<color:red>a",
        "<br>&c",
        "1 < 2 > 0",
        "<é>",
        "<",
    ];
    assert_runs(&unchanged.map(|source| (source, source)));
    assert_runs(&[("<red><foo>a</>b", "<foo>a[FF5555]|b"), ("<<red>a", "<|a[FF5555]")]);
}

#[test]
fn a_bad_hex_colour_vanishes() {
    assert_runs(&[
        ("<red><#zz>a</>b", "a[FF5555]|b"),
        ("<#1000000>a", "a"),
        ("<#f00>a", "a[000F00]"),
    ]);
}

#[test]
fn escapes() {
    assert_runs(&[
        (r"\<red>a", r"\|a[FF5555]"),
        (r"<red\>a", "<red>a"),
        (r"<#ff0000\>a>", "<#ff0000>a>"),
        (r"$\{value}", "${value}"),
        (r"a\nb\_c\\d", r"a\nb_c\d"),
        (r"a\ b\", r"a\ b\"),
    ]);
}

#[test]
fn quotes_and_keys() {
    assert_runs(&[
        ("<hover 'it''s'>x", "x[hover it's]"),
        (r"<hover 'it\'s'>x", "<hover 'it's'>x"),
        (r"<hover a\ b\>>x", "x[hover a b>]"),
        ("<hover `a > \"b\"`>x", "x[hover a > \"b\"]"),
        ("<click value:'a:b' copy_to_clipboard surplus>x", "x[click copy_to_clipboard a:b]"),
        ("<hover\u{A0}text\u{A0}a>x", "x[hover a]"),
        ("<hover 'a<b>x", "<hover 'a|x[Bold]"),
    ]);
}
