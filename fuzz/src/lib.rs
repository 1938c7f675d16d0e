//! What the fuzz targets share.

#[cfg(feature = "engine")]
pub mod engine;

use tussle_sdk::Problem;

/// One input as several files, which are parted by form feeds. `path` names each by its index.
pub fn files(input: &str, path: impl Fn(usize) -> String) -> Vec<(String, String)> {
    input.split('\x0C').enumerate().map(|(index, text)| (path(index), text.into())).collect()
}

/// The text as a Windows editor would save it, unless it already shows signs of one.
pub fn as_on_windows(text: &str) -> Option<String> {
    (!text.contains(['\r', '\u{FEFF}'])).then(|| format!("\u{FEFF}{}", text.replace('\n', "\r\n")))
}

/// Asserts that a problem says something, and is at a line that its file has.
pub fn assert_placed(problem: &Problem, files: &[(String, String)]) {
    let Problem::File { path, line, message } = problem else { panic!("no file: {problem:?}") };
    let (_, text) = files.iter().find(|file| file.0 == *path).expect("it names one of the files");
    assert!(
        !message.is_empty() && *line as usize <= text.split(['\n', '\r']).count(),
        "{problem:?}"
    );
}
