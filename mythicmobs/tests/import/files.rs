//! The files that are read and written.

use std::fs;

use tussle_mythicmobs::Error;

use crate::{import_into, imported, notes, pack, read_all};

const KING: &str =
    "Ice-King:\n  Type: STRAY\n  Display: '&bÉlan'\n  Skills:\n  - heal{a=2} @self ~onTimer:20\n";

#[test]
fn each_source_file_gives_one_file_in_its_order() {
    let mobs = "Zed: { Type: PIG }\nAbe: { Type: COW }\n";
    let (report, map) = imported(&[
        ("mobs/Farm Life.yml", mobs),
        ("mobs/farm-life.YAML", KING),
        ("mobs/shared.yml", "Zombie: { Type: HUSK, Faction: Dead }"),
        ("SKILLS/deep/One.yml", "Nod: { Skills: [heal] }"),
        ("Packs/Extra/Mobs/a.yml", "Король: { Type: PIG }"),
        ("Packs/Extra/packinfo.yml", "Name: Extra"),
        ("config.yml", "Configuration: {}"),
        ("notes.txt", "not YAML: ["),
    ]);
    let expected = [
        "import-notes.txt",
        "map.toml",
        "mobs/farm_life.toml",
        "mobs/farm_life_2.toml",
        "mobs/my_shared.toml",
        "mobs/packs/extra/a.toml",
        "mobs/shared.toml",
        "mobs/skills/deep/one.toml",
        "scenarios/farm_life.toml",
        "scenarios/farm_life_2.toml",
        "scenarios/my_shared.toml",
        "scenarios/packs-extra-a.toml",
        "sim.toml",
    ];
    assert_eq!(map.keys().collect::<Vec<_>>(), expected);
    let farm = &map["mobs/farm_life.toml"];
    assert!(farm.find("[mobs.zed]").unwrap() < farm.find("[mobs.abe]").unwrap());
    let names = ["Ice-King", "Zombie", "Король"].map(|name| &*report.names[name]);
    assert_eq!(names, ["ice_king", "my_zombie", "korol"]);
    assert_eq!(notes(&report), [""; 0]);
}

#[test]
fn a_file_as_editors_save_it_gives_the_same_map() {
    let utf16: Vec<u8> =
        ["\u{feff}", KING].concat().encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        KING.replace('\n', "\r\n"),
        format!("\u{feff}{KING}"),
        KING.trim_end().into(),
        format!("{KING}---\n"),
    ];
    let clean = imported(&[("Mobs/a.yml", KING)]);
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(imported(&[("Mobs/a.yml", bytes)]), clean);
    }
    let latin: Vec<u8> = KING.chars().map(|c| c as u8).collect();
    let (report, _) = imported(&[("Mobs/a.yml", latin)]);
    assert_eq!(
        notes(&report),
        ["Mobs/a.yml:3: approximate: the file is not saved as UTF-8, so some letters are lost"]
    );
}

#[test]
fn a_broken_file_is_named_with_its_line_and_the_rest_come_across() {
    let (report, map) =
        imported(&[("Mobs/a.yml", KING), ("Mobs/b.yml", "A:\n    Type: PIG\n  B: 1\n")]);
    assert_eq!(
        report.broken_files.iter().map(|it| (&*it.file, it.line)).collect::<Vec<_>>(),
        [("Mobs/b.yml", 3)]
    );
    assert_eq!((report.mobs.total, report.mobs.whole), (1, 1));
    assert!(
        map["mobs/b.toml"]
            .contains("# left out: the pack's own mistake: the file cannot be read, at line 3")
    );
}

#[test]
fn of_a_repeated_key_the_last_is_used_and_the_first_is_noted() {
    let (report, map) =
        imported(&[("Mobs/a.yml", "A:\n  Type: PIG\n  Health: 5\n  Health: 7\n  Type: PIG\n")]);
    assert!(map["mobs/a.toml"].contains("health = 7\n"));
    assert_eq!(
        report.notes.iter().map(|it| (it.line, it.mistake)).collect::<Vec<_>>(),
        [(3, true)]
    );
}

#[test]
fn anchors_and_merges_are_followed_but_not_without_end() {
    let (_, map) = imported(&[(
        "Mobs/a.yml",
        "A: &base\n  Type: PIG\n  Health: 5\nB:\n  <<: *base\n  Health: 9\n",
    )]);
    assert!(map["mobs/a.toml"].contains("[mobs.b]\nkind = \"pig\"\nhealth = 9\n"));
    let doubling =
        (1..60).map(|it| format!("k{it}: &k{it} [*k{0}, *k{0}]\n", it - 1)).collect::<String>();
    for (text, cause) in [
        (format!("k0: &k0 x\n{doubling}"), "repeat too much"),
        (format!("a: {}", "[".repeat(200)), "deep"),
    ] {
        let (report, _) = imported(&[("Mobs/a.yml", text)]);
        assert!(report.broken_files[0].reason.contains(cause), "{:?}", report.broken_files);
    }
}

#[test]
fn nothing_is_written_over_or_into_the_source() {
    let folder = pack(&[("Mobs/a.yml", KING)]);
    fs::create_dir(folder.path().join("empty")).unwrap();
    fs::write(folder.path().join("file"), "mine").unwrap();
    import_into(&folder, "empty").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path().join("pack/Mobs"), folder.path().join("link"))
        .unwrap();
    let before = read_all(folder.path());
    for taken in ["empty", "file", "pack", "new/../empty"] {
        assert!(matches!(import_into(&folder, taken), Err(Error::Exists(_))), "{taken}");
    }
    for inside in [
        "pack/map",
        "pack/Mobs/new/map",
        "new/../pack/map",
        #[cfg(unix)]
        "link/map",
    ] {
        assert!(matches!(import_into(&folder, inside), Err(Error::InsideSource(_))), "{inside}");
    }
    assert_eq!(read_all(folder.path()), before);
}

#[test]
fn a_folder_that_is_no_pack_gives_no_map() {
    let folder = pack(&[("a.yml", KING)]);
    assert!(matches!(import_into(&folder, "map"), Err(Error::NotAPack(_))));
    fs::remove_dir_all(folder.path().join("pack")).unwrap();
    assert!(matches!(import_into(&folder, "map"), Err(Error::Read { .. })));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_pack_past_the_limit_is_refused() {
    let folder = pack(&[("Mobs/a.yml", "")]);
    fs::File::create(folder.path().join("pack/Mobs/a.yml")).unwrap().set_len(1 << 30).unwrap();
    assert!(matches!(import_into(&folder, "map"), Err(Error::TooLarge { .. })));
}
