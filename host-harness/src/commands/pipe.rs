//! `tussle pipe`

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use tussle::Difficulty;
use tussle::paint::printable_lines;
use tussle_engine::text::TextForm;
use tussle_engine::{Event, Facts, MAX_EVENT_JSON, Map, MapOptions, decode_text, input};

use crate::terminal::{self, inert_json};

const BUFFER: usize = 64 << 10;

/// How much of a line is kept: the largest event, with room for a line ending.
const MAX_LINE: usize = MAX_EVENT_JSON + 8;

#[derive(clap::Args)]
pub struct Args {
    /// The map's folder
    #[arg(value_parser = super::map_folder())]
    map: PathBuf,
    /// Keep the map's state in this file, and go on from what it holds
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Start the random stream, if there is no stored state
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Record everything for `tussle replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save each module's first fault in this folder, for `tussle replay`
    #[arg(long, value_name = "FOLDER")]
    record_faults: Option<PathBuf>,
    /// Print what each module cost to standard error, at the end
    #[arg(long)]
    stats: bool,
    /// Reload when one of the map's files changes
    #[arg(long)]
    watch: bool,
    /// Add to vanilla's facts from a JSON object
    #[arg(long, value_name = "FILE")]
    facts: Option<PathBuf>,
    /// The form of `text`: json, json_1_20_5, json_1_16, legacy, luanti, ansi or plain
    #[arg(long, value_name = "FORM", default_value = "json", value_parser = text_form)]
    text: TextForm,
    /// Let modules run console commands that start with these words, or `*` for any
    #[arg(long, value_name = "WORDS")]
    allow_command: Vec<String>,
    /// Let modules set this game rule, or `*` for any
    #[arg(long, value_name = "RULE")]
    allow_game_rule: Vec<String>,
    /// Let modules set this block for a time, or `*` for any
    #[arg(long, value_name = "BLOCK")]
    allow_block: Vec<String>,
    /// Let texts and items run a command, as a link in chat or in a book does
    #[arg(long)]
    allow_clicks: bool,
}

fn text_form(name: &str) -> Result<TextForm, serde::de::value::Error> {
    TextForm::deserialize(name.to_lowercase().into_deserializer())
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let more_facts = args.facts.as_deref().map(read_facts).transpose()?;
    let mut options = MapOptions::default();
    options.state = args.state;
    options.seed = args.seed;
    options.facts = Arc::new(tussle::facts_with(&more_facts.unwrap_or_default()));
    options.grants.commands = args.allow_command;
    options.grants.game_rules = args.allow_game_rule;
    options.grants.blocks = args.allow_block;
    options.grants.clicks = args.allow_clicks;
    options.text = args.text;
    options.watch = args.watch;
    options.wait_for_rebuilds = true;
    options.fault_recordings = args.record_faults;
    let mut map = super::open(&tussle::engine()?, &args.map, options)?;
    if let Some(file) = &args.record {
        map.record(file)?;
    }

    let mut pipe = Pipe { map, is_fine: true, has_warned: false };
    let piped = pipe.serve(io::stdin().lock(), io::stdout().lock());
    if args.stats {
        terminal::note(printable_lines(pipe.map.stats()));
    }
    let recorded = pipe.map.stop_recording();
    pipe.map.close()?;
    recorded?;
    match piped {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("the pipe failed")
        }
        _ => Ok(super::status(pipe.is_fine)),
    }
}

fn read_facts(file: &Path) -> anyhow::Result<Facts> {
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    serde_json::from_str(&decode_text(file, &bytes)?)
        .map_err(|error| anyhow!("{}: expected a JSON object of facts: {error}", file.display()))
}

struct Pipe {
    map: Map,
    /// Whether every line so far was good.
    is_fine: bool,
    /// Whether a strange difficulty has been warned of.
    has_warned: bool,
}

impl Pipe {
    fn serve(&mut self, input: impl Read, output: impl Write) -> io::Result<()> {
        // As `input::text`, for a stream. Bad UTF-8 passes, to be refused with its line.
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let mut input = BufReader::with_capacity(BUFFER, input);
        let mut output = BufWriter::with_capacity(BUFFER, output);
        let (mut line, mut answer) = (Vec::new(), Vec::new());
        loop {
            // Whoever is writing may wait for the answers so far before finishing the next line.
            if !input.buffer().contains(&b'\n') {
                output.flush()?;
            }
            line.clear();
            if input.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut line)? == 0 {
                return output.flush();
            }
            let is_cut = line.len() == MAX_LINE && !line.ends_with(b"\n");
            let json = if is_cut { &line } else { without_ending(&line) };
            if !is_cut && input::lossy_text(json).trim_ascii().is_empty() {
                continue;
            }
            answer.clear();
            self.answer(json, &mut answer)?;
            output.write_all(inert_json(&String::from_utf8_lossy(&answer)).as_bytes())?;
            output.write_all(b"\n")?;
            if is_cut {
                output.flush()?;
                input.skip_until(b'\n')?;
            }
            self.report_reload();
        }
    }

    fn answer(&mut self, json: &[u8], answer: &mut Vec<u8>) -> serde_json::Result<()> {
        let event =
            Event::from_json(json).inspect(|event| self.check_difficulty(&event.difficulty));
        match event.and_then(|event| self.map.handle(&event)) {
            Ok(outcome) => serde_json::to_writer(answer, &outcome),
            Err(error) => {
                self.is_fine = false;
                serde_json::to_writer(answer, &serde_json::json!({ "error": error.to_string() }))
            }
        }
    }

    /// Games may add difficulties, so an unknown one is no error. It is more often a slip, though.
    fn check_difficulty(&mut self, difficulty: &str) {
        if difficulty.parse::<Difficulty>().is_err()
            && !std::mem::replace(&mut self.has_warned, true)
        {
            terminal::warn(format_args!(
                "the difficulty `{difficulty}` is not peaceful, easy, normal or hard"
            ));
        }
    }

    /// Tells of a reload that has taken effect. The engine logs those that fail.
    fn report_reload(&mut self) {
        if let Some(Ok(())) = self.map.take_reload_result() {
            terminal::note("reloaded");
            self.map.warnings().iter().for_each(terminal::warn);
        }
    }
}

fn without_ending(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}
