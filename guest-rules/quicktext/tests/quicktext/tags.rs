use crate::runs::assert_runs;

#[test]
fn colours() {
    let names = "black dark_blue dark_green dark_aqua dark_red dark_purple gold gray dark_gray blue \
        green aqua red light_purple yellow white orange grey light_gray light_grey dark_grey pink purple";
    let values = "000000 0000AA 00AA00 00AAAA AA0000 AA00AA FFAA00 AAAAAA 555555 5555FF 55FF55 \
        55FFFF FF5555 FF55FF FFFF55 FFFFFF FFAA00 AAAAAA AAAAAA AAAAAA 555555 FF55FF AA00AA";
    for (name, value) in names.split(' ').zip(values.split(' ')) {
        let expected = format!("a[{value}]");
        assert_runs(&[(&format!("<{name}>a"), &expected), (&format!("<c {name}>a"), &expected)]);
    }
    assert_runs(&[
        ("<color>a", "a[FFFFFF]"),
        ("<colour value:#123456>a", "a[123456]"),
        ("<red><c nonsense>a</>b", "ab[FF5555]"),
        ("<red><reset>a</>b", "ab[FF5555]"),
    ]);
}

#[test]
fn decorations() {
    assert_runs(&[
        ("<b><i><u><st><obf>a", "a[Bold, Italic, Underlined, Strikethrough, Obfuscated]"),
        ("<em YES><matrix on><underlined 1>a", "a[Italic, Underlined, Obfuscated]"),
        ("<bold>a<b nope>b</>c", "a[Bold]|b[!Bold]|c[Bold]"),
    ]);
}

#[test]
fn shadows_and_fonts() {
    assert_runs(&[
        ("<shadow red>a", "a[shadow FFFF5555]"),
        ("<shadow_color #80102030>a", "a[shadow 80102030]"),
        ("<shadow>a<#804020>b", "a[shadow FF3F3F3F]|b[804020, shadow FF201008]"),
        ("<#804020><shadow scale:0.5>a", "a[804020, shadow FF402010]"),
        ("<font uniform>a", "a[font minecraft:uniform]"),
        ("<font my:runes>a", "a[font my:runes]"),
        ("<font 'No Such'>a", "a"),
        ("<rawstyle color:red bold:true font:alt>a", "a[FF5555, Bold, font minecraft:alt]"),
        ("<rawstyle color:red bold:maybe>a", "a"),
    ]);
}

#[test]
fn hovers() {
    assert_runs(&[
        ("<hover '<red>hi'>a", "a[hover hi[FF5555]]"),
        ("<hover show_text hi>a<hover text ho>b", "a[hover hi]|b[hover ho]"),
        ("<hover what hi>a", "a[hover what]"),
        ("<hover item stone 3>a", "a[hover minecraft:stone*3]"),
        ("<hover item air>a", "a"),
        (
            "<hover show_item '{id:\"minecraft:bow\",count:2,components:{damage:5s}}'>a",
            r#"a[hover minecraft:bow*2{"damage":5}]"#,
        ),
        (
            "<hover item bow components:{damage:5 lore:[a 'b c']}>a",
            r#"a[hover minecraft:bow*1{"damage":5,"lore":["a","b c"]}]"#,
        ),
        (
            "<hover entity 'minecraft:cow' 1-2-3-4-5 '<b>Moo'>a",
            "a[hover minecraft:cow 00000001-0002-0003-0004-000000000005 Moo[Bold]]",
        ),
        ("<hover entity cow 1-2-3>a", "a"),
    ]);
}

#[test]
fn clicks_and_insertions() {
    assert_runs(&[
        ("<url 'https://example.org/<b>'>a", "a[click open_url https://example.org/<b>]"),
        ("<run_cmd '/go'>a", "a[click run_command /go]"),
        ("<cmd /go>a<copy x>b", "a[click suggest_command /go]|b[click copy_to_clipboard x]"),
        ("<page 2>a", "a[click change_page 2]"),
        ("<show_dialog my:shop>a", "a[click show_dialog my:shop]"),
        ("<custom_click 'my:buy'>a", "a[click custom my:buy]"),
        ("<click open_file x>a", "a"),
        ("<insertion hi>a", "a[insert hi]"),
    ]);
}

#[test]
fn clearing() {
    assert_runs(&[
        ("<blue><clear><red><b><insert x>a", "a[5555FF]"),
        ("<clear bold hover><red><b><hover x>a", "a[FF5555]"),
        ("<clear color click font><red><i><copy x><font alt>a", "a[Italic]"),
        (
            "<blue><uncolor><red>a<#ffffff>b<c red>c</uncolor><gold>d",
            "ab[5555FF]|c[FF5555]|d[FFAA00]",
        ),
    ]);
}

#[test]
fn tags_that_stand_alone_open_nothing() {
    assert_runs(&[
        ("<red><lang a.b '<b>x' y fallback:%s></>c", "a.b/%s(x[Bold], y)[FF5555]|c"),
        ("<langf a.b 'hi %s' x>", "a.b/hi %s(x)"),
        ("<key key.jump>", r#"{"keybind":"key.jump"}"#),
        ("<score Alex kills>", r#"{"score":{"name":"Alex","objective":"kills"}}"#),
        ("<selector>", r#"{"selector":"@p"}"#),
        ("<selector @e[tag=a] ', '>", r#"{"selector":"@e[tag=a]","separator":", "}"#),
        ("<selector @z><nbt nowhere a>", ""),
        ("<nbt storage a>", r#"{"interpret":false,"nbt":"a","storage":"minecraft:a"}"#),
        (
            "<atlas items item/bow>",
            r#"{"atlas":"minecraft:items","object":"atlas","sprite":"minecraft:item/bow"}"#,
        ),
        ("<player Alex hat:no>", r#"{"hat":false,"object":"player","player":{"name":"Alex"}}"#),
    ]);
}
