use proptest::prelude::*;
use serde_json::json;

use crate::scan::scan_files;

const RECIPE: &[u8] = br#"{"type": "x", "result": "ok"}"#;

/// A deflated zip of files, each with the size that it claims to have.
fn zip(files: &[(&str, &[u8], usize)]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes, size) in files {
        let mut room = vec![0; zlib_rs::compress_bound(bytes.len())];
        let raw = zlib_rs::DeflateConfig { window_bits: -15, ..Default::default() };
        let packed = &*zlib_rs::compress_slice(&mut room, bytes, raw).0;
        let sizes =
            [rawzip::crc32(bytes).to_le_bytes(), word(packed.len()), word(*size), word(name.len())];
        let header = [&[20, 0, 0, 0, 8, 0, 0, 0, 0, 0], sizes.as_flattened()].concat();
        directory.extend(
            [b"PK\x01\x02\x14\0", &*header, &[0; 10], &word(body.len()), name.as_bytes()].concat(),
        );
        body.extend([b"PK\x03\x04", &*header, name.as_bytes(), packed].concat());
    }
    let end = [
        *b"PK\x05\x06",
        word(0),
        word(files.len() * 0x10001),
        word(directory.len()),
        word(body.len()),
    ];
    [&body, &directory, end.as_flattened(), &[0; 2]].concat()
}

fn scan_zip(bytes: Vec<u8>) -> (Vec<String>, Vec<String>) {
    scan_files(&[("datapacks/p.ZIP".into(), bytes)], &json!({}))
}

#[test]
fn a_pack_is_found_however_it_was_zipped() {
    for path in ["data/m/recipe/a.json", "Pack/data/m/recipe/a.json", "data\\m\\recipe\\a.json"] {
        let bytes =
            zip(&[("__MACOSX/data/m/recipe/._a.json", b"x", 1), (path, RECIPE, RECIPE.len())]);
        assert_eq!(scan_zip(bytes), (vec!["ok".into()], vec![]), "{path}");
    }
}

#[test]
fn an_overlay_is_named_as_not_read() {
    for top in ["", "Pack/"] {
        let paths =
            ["data/m/recipe/a.json", "v48/data/m/recipe/b.json"].map(|it| [top, it].concat());
        let (found, warnings) =
            scan_zip(zip(&paths.each_ref().map(|path| (&**path, RECIPE, RECIPE.len()))));
        assert_eq!((found.len(), warnings.len()), (1, 1));
        assert!(warnings[0].contains("overlays such as `v48` are not read"), "{warnings:?}");
    }
}

#[test]
fn a_file_that_is_too_large_or_lies_about_its_size_is_skipped() {
    let (found, warnings) = scan_zip(zip(&[
        ("data/m/recipe/huge.json", RECIPE, 1 << 30),
        ("data/m/recipe/liar.json", &[b' '; 1 << 16], 10),
        ("data/m/recipe/ok.json", RECIPE, RECIPE.len()),
    ]));
    assert_eq!(found, ["ok"]);
    assert!(
        warnings[0]
            .ends_with("p.ZIP/data/m/recipe/huge.json:0: skipped: it unpacks to more than 8 MiB")
    );
    assert!(warnings[1].contains("liar.json:0: skipped: it is damaged"));
}

#[test]
fn all_files_together_are_bounded() {
    let (_, warnings) = scan_zip(zip(&[("data/m/recipe/a.json", RECIPE, 8 << 20); 7]));
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].contains("more than 48 MiB in all"), "{warnings:?}");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_damaged_zip_gives_no_wrong_item(at in 0..200usize, byte: u8) {
        let mut bytes = zip(&[("data/m/recipe/a.json", RECIPE, RECIPE.len())]);
        let at = at % bytes.len();
        bytes[at] = byte;
        prop_assert!(scan_zip(bytes).0.iter().all(|item| item == "ok"));
    }
}
