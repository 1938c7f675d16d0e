//! OpenBOR models: problems have a place, and files saved on Windows give the same models.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_fuzz::{as_on_windows, assert_placed, files};
use tussle_openbor::library::{Files, Library};

fn load(sources: &[(String, String)], save: impl Fn(&str) -> Option<String>) -> Library {
    let paths: Vec<_> = sources.iter().map(|(path, _)| path.clone()).collect();
    let read = |path: &str| {
        let (_, text) = sources.iter().find(|source| source.0 == path)?;
        Some(save(text).unwrap_or_else(|| text.clone()).into_bytes())
    };
    let files = Files::new(&paths, &read);
    Library::load(&files, &files.game())
}

/// As text, so that NaN equals itself.
fn models(library: &Library) -> Vec<String> {
    library.names().map(|name| format!("{:?}", library.get(name).unwrap())).collect()
}

fuzz_target!(|input: &[u8]| {
    let sources = files(&String::from_utf8_lossy(input), |index| match index {
        2 => "models/models.txt".into(),
        _ => format!("models/{index}.txt"),
    });
    let (clean, saved) = (load(&sources, |_| None), load(&sources, as_on_windows));
    clean.errors.iter().chain(&clean.warnings).for_each(|problem| assert_placed(problem, &sources));
    assert_eq!(models(&saved), models(&clean));
    assert_eq!((saved.errors, saved.warnings), (clean.errors, clean.warnings));
});
