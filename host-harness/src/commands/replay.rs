//! `tussle replay`

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::Value;
use tussle::film::{Survey, Wanted};
use tussle::paint::{FAINT, GOOD, HEADING, NOTICE, counted, paint, printable_lines};
use tussle_engine::{Entity, Event, Replay, ReplayStep, printable};

use super::page;
use crate::terminal::{self, inert_json, say};

#[derive(clap::Args)]
pub struct Args {
    /// A recording, as `tussle pipe --record` or a server makes
    recording: PathBuf,
    /// Use this map's rules, and list the events that would have gone differently
    #[arg(long, value_name = "MAP", value_parser = super::map_folder())]
    against: Option<PathBuf>,
    /// Print every outcome, as `tussle pipe` does, and the rest to standard error
    #[arg(long)]
    json: bool,
    /// Print what each module cost to standard error, at the end
    #[arg(long)]
    stats: bool,
    /// Use the recorded limits even where they are above the defaults
    #[arg(long)]
    trust_limits: bool,
    #[command(flatten)]
    page: page::Args,
    /// Show on the page only what happens around this player
    #[arg(long, value_name = "NAME", requires = "html")]
    player: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.page.check()?;
    let engine = tussle::engine()?;
    let open = || {
        let open = if args.trust_limits { Replay::open_trusted } else { Replay::open };
        let replay = open(&engine, &args.recording)?;
        args.against.iter().try_fold(replay, |replay, map| replay.against(map.as_path()))
    };
    let (mut replay, mut survey) = (open()?, Survey::default());
    let tell = |line: String| {
        if !args.json {
            return say(line);
        }
        terminal::note(line);
        Ok(())
    };
    if let names @ [_, ..] = replay.lowered_limits() {
        let names = names.join("`, `");
        let advice = "If you trust the recording, add --trust-limits";
        tell(paint(
            NOTICE,
            format_args!(
                "the recording has higher limits (`{names}`), and is played under the defaults. {advice}"
            ),
        ))?;
    }
    let (mut events, mut different, mut lacks_arguments) = (0_u64, 0_u64, false);
    for step in replay.by_ref() {
        let step = step?;
        events += 1;
        if args.page.html.is_some() {
            survey.note(&step);
        }
        lacks_arguments |= step.lacks_arguments;
        if args.json {
            say(inert_json(&step.replayed.to_json()))?;
        }
        let mut remarks = faults(&step);
        if !step.is_same() {
            different += 1;
            remarks.extend(differences(&step)?);
        }
        if !remarks.is_empty() {
            tell(paint(
                HEADING,
                format_args!("event {}: {}", step.index, printable(&describe(&step.event))),
            ))?;
            remarks.iter().try_for_each(|remark| tell(format!("  {}", printable(remark))))?;
        }
    }
    if replay.is_torn() {
        tell(paint(FAINT, "the recording was cut short, and is read up to its last whole event"))?;
    }
    if lacks_arguments && (different > 0 || args.against.is_some()) {
        let why = "the replay is inexact: a module saw the arguments of a command that no module named, and those are not recorded";
        tell(paint(NOTICE, why))?;
    }
    let events = counted(events, "event");
    tell(match (different, &args.against) {
        (0, _) => paint(GOOD, format_args!("{events} replayed, with the same outcomes")),
        (_, Some(_)) => {
            paint(NOTICE, format_args!("{different} of {events} would have gone differently"))
        }
        (_, None) => paint(NOTICE, format_args!("{different} of {events} went differently")),
    })?;
    if args.stats {
        terminal::note(printable_lines(replay.stats()));
    }
    if let Some(file) = &args.page.html {
        survey.deaths().try_for_each(tell)?;
        let wanted = Wanted { from: args.page.from, to: args.page.to, player: args.player.clone() };
        let name = args.recording.file_name().unwrap_or_default().to_string_lossy();
        // The modules' logs have been shown once already.
        let quiet = tracing::subscriber::NoSubscriber::new();
        let film =
            tracing::subscriber::with_default(quiet, || survey.film(open()?, &name, &wanted))?;
        page::write_film(file, &film)?;
    }
    Ok(super::status(different == 0 || args.against.is_some()))
}

fn describe(event: &Event) -> String {
    let name = |entity: &Entity| {
        format!("{} ({})", entity.name.as_deref().unwrap_or(&entity.kind), entity.id)
    };
    let parts = [
        Some(event.kind.to_string()),
        (!event.name.is_empty()).then(|| event.name.to_string()),
        event.subject.as_ref().map(name),
        event.attacker.as_ref().map(|attacker| format!("by {}", name(attacker))),
        (event.amount > 0.0).then(|| format!("for {}", event.amount)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn faults(step: &ReplayStep) -> Vec<String> {
    let faults = step.replayed.faults.iter();
    faults
        .map(|fault| match step.unreproduced.contains(fault) {
            true => format!("{fault} (as recorded: it did not happen again)"),
            false => fault.to_string(),
        })
        .collect()
}

/// Each part of the outcome that changed, from the recorded value to the replayed one.
fn differences(step: &ReplayStep) -> serde_json::Result<Vec<String>> {
    let recorded: serde_json::Map<String, Value> = serde_json::from_str(&step.recorded)?;
    let replayed: serde_json::Map<String, Value> = serde_json::from_str(&step.replayed.to_json())?;
    let added = replayed.keys().filter(|key| !recorded.contains_key(*key) && *key != "trace");
    let mut lines = Vec::new();
    for key in recorded.keys().chain(added) {
        let [before, after] =
            [&recorded, &replayed].map(|outcome| outcome.get(key).unwrap_or(&Value::Null));
        match (before, after) {
            _ if before == after => {}
            (Value::Array(before), Value::Array(after)) => {
                lines.extend(list_differences(key, before, after))
            }
            _ => lines.push(format!("{key}: {} → {}", brief(before), brief(after))),
        }
    }
    Ok(lines)
}

fn list_differences(key: &str, before: &[Value], after: &[Value]) -> Vec<String> {
    let only_in = |these: &[Value], others: &[Value], sign: char| -> Vec<String> {
        let own = these.iter().filter(|member| !others.contains(member));
        own.map(|member| format!("{key}: {sign} {}", brief(member))).collect()
    };
    let lines = [only_in(before, after, '-'), only_in(after, before, '+')].concat();
    if lines.is_empty() {
        vec![format!("{key}: the same ones, in another order or number")]
    } else {
        lines
    }
}

/// A value without its text component, for which `plain` speaks.
fn brief(value: &Value) -> Value {
    let mut value = value.clone();
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|key, _| key != "text");
    }
    value
}
