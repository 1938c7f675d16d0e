//! `tussle import`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tussle::paint::{GOOD, HEADING, counted, paint};
use tussle_engine::printable;
use tussle_mythicmobs::{Progress, Report};

use crate::terminal::{self, say};

/// How many reasons and grants are shown. The map's folder has them all.
const SHOWN: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The plugin whose files they are
    #[arg(ignore_case = true)]
    plugin: Plugin,
    /// Its folder, such as plugins/MythicMobs. It is only read
    #[arg(value_hint = clap::ValueHint::DirPath)]
    source: PathBuf,
    /// The new map's folder
    #[arg(value_hint = clap::ValueHint::DirPath)]
    map: PathBuf,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Plugin {
    Mythicmobs,
}

pub fn run(
    Args { plugin: Plugin::Mythicmobs, source, map, json }: Args,
) -> anyhow::Result<ExitCode> {
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})")?;
    let spinner =
        ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    let report = tussle_mythicmobs::import(&source, &map, &|Progress { stage, done, total }| {
        spinner.set_message(if total == 0 {
            stage.into()
        } else {
            format!("{stage} {done} of {total}")
        });
    });
    drop(spinner);
    let report = report?;
    for file in &report.broken_files {
        terminal::warn(format_args!(
            "{}:{}: {}",
            printable(&file.file),
            file.line,
            printable(&file.reason)
        ));
    }
    match json {
        true => say(terminal::inert_json(&serde_json::to_string(&report)?))?,
        false => show(&report, &map)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn show(report: &Report, map: &Path) -> anyhow::Result<()> {
    let Report { mobs, lines, grants, .. } = report;
    let folder = printable(&map.to_string_lossy()).to_string();
    say(format_args!(
        "{} {folder}, a map with {}\n",
        paint(GOOD, "made"),
        counted(mobs.total, "mob")
    ))?;
    say(paint(
        HEADING,
        format_args!(
            "{:12}{:>8}{:>15}{:>13}{:>10}",
            "", "total", "exact", "approximate", "left out"
        ),
    ))?;
    for (name, [total, exact, approximate, left_out]) in [
        ("mobs", [mobs.total, mobs.whole, mobs.approximate, mobs.left_out]),
        ("skill lines", [lines.total, lines.exact, lines.approximate, lines.left_out]),
    ] {
        // Rounded down, so that 100% means all.
        let share =
            (100 * exact).checked_div(total).map_or(String::new(), |it| format!(" ({it}%)"));
        say(format_args!(
            "{name:12}{total:>8}{:>15}{approximate:>13}{left_out:>10}",
            format!("{exact}{share}")
        ))?;
    }
    if !report.notes.is_empty() {
        say("A mob is counted under its worst key or skill line. The rest of it still works.")?;
        if mobs.only_mistaken > 0 {
            say(format_args!(
                "{} more would be exact but for the pack's own mistakes.",
                mobs.only_mistaken
            ))?;
        }
        say(format_args!("\n{}", paint(HEADING, "Commonest reasons")))?;
        for topic in report.reasons.iter().take(SHOWN) {
            say(format_args!("{:>7}  {}", topic.count, printable(&topic.reason)))?;
        }
        let mistakes = report.notes.iter().filter(|note| note.mistake).count();
        let notes = counted(report.notes.len(), "note");
        say(format_args!(
            "import-notes.txt has all {notes}. Mistakes in the pack itself: {mistakes}."
        ))?;
    }
    let lists = [
        ("Other plugins that the pack uses", &report.plugins),
        ("Commands that need a grant", &grants.commands),
        ("Blocks that need a grant", &grants.blocks),
    ];
    for (heading, all) in lists.into_iter().filter(|list| !list.1.is_empty()) {
        let shown: Vec<_> =
            all.iter().take(SHOWN).map(|name| printable(name).to_string()).collect();
        let rest = if all.len() > SHOWN {
            format!(" and {} more", all.len() - SHOWN)
        } else {
            String::new()
        };
        say(format_args!("\n{}: {}{rest}", paint(HEADING, heading), shown.join(", ")))?;
    }
    if !(grants.commands.is_empty() && grants.blocks.is_empty()) {
        say("Nothing was granted. map.toml has the lines for the server's tussle.toml.")?;
    }
    let folder = terminal::typed(&folder);
    say(format_args!("\n  tussle test {folder}  spawns each mob, lets it fight and kills it"))?;
    match report.names.values().next() {
        Some(mob) => {
            say(format_args!("  tussle sim {folder} --mob {mob}  shows how hard that one is"))
        }
        None => Ok(()),
    }
}
