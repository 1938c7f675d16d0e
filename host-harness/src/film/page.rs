//! A film as one page that fetches nothing.

use std::io;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use super::cues::Sort;
use super::{Film, clock_time};
use crate::paint::escaped;

/// Each comes after those that it imports.
const MODULES: [&str; 7] = [
    include_str!("page/film.js"),
    include_str!("page/words.js"),
    include_str!("page/camera.js"),
    include_str!("page/arena.js"),
    include_str!("page/screen.js"),
    include_str!("page/panels.js"),
    include_str!("page/main.js"),
];

/// The modules as one. So each import must be on a line of its own, and no two modules may declare one name.
static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
});

/// How much is listed for a reader that runs no scripts.
const SUMMARY_LINES: usize = 50;

impl Film {
    /// The page. No text of a player or a map is in it as markup: the film is compressed, and the script
    /// only ever sets text.
    pub fn page(&self) -> io::Result<String> {
        let mut zipped = io::BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
        serde_json::to_writer(&mut zipped, self)?;
        let data = BASE64_STANDARD.encode(zipped.into_inner()?.finish()?);
        let script = &*SCRIPT;
        let hash = BASE64_STANDARD.encode(Sha256::digest(script));
        let [title, subtitle] = [&self.title, &self.subtitle].map(|it| escaped(it));
        let notes: String =
            self.notes.iter().map(|it| format!("<li>{}</li>", escaped(it))).collect();
        Ok(format!(
            r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{hash}'">
<title>{title}</title>
<style>
{style}</style>
<header><h1>{title}</h1><p>{subtitle}</p><ul id="notes">{notes}</ul></header>
<noscript><p>This page needs scripts to play the fight.</p>{summary}</noscript>
{body}<script id="film" type="application/gzip">{data}</script>
<script type="module">{script}</script>
</html>
"#,
            style = include_str!("page/style.css"),
            body = include_str!("page/body.html"),
            summary = self.summary(),
        ))
    }

    fn summary(&self) -> String {
        let names = Vec::from_iter(self.bodies.names().take(SUMMARY_LINES)).join(", ");
        let turns = self
            .cues
            .moments
            .iter()
            .filter(|it| matches!(it.sort, Sort::Death | Sort::Phase | Sort::Fault));
        let line = |moment: &super::Moment| {
            let [frame, tick] =
                self.clock[self.clock.partition_point(|it| it[0] <= moment.at.into()) - 1];
            let name = moment.who.map(|who| self.bodies.name(who) + " ").unwrap_or_default();
            let time = clock_time(tick + u64::from(moment.at) - frame);
            format!("<li>{time} {}</li>", escaped(&(name + &moment.text)))
        };
        format!(
            "<p>{}</p><ul>{}</ul>",
            escaped(&names),
            String::from_iter(turns.take(SUMMARY_LINES).map(line))
        )
    }
}
