//! `tussle modules`

use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use serde_json::Value;
use tussle::paint::{FAINT, HEADING, paint};

use super::schema;
use crate::terminal::say;

#[derive(clap::Args)]
pub struct Args {
    /// Show only these modules
    #[arg(value_name = "MODULE", value_parser = PossibleValuesParser::new(schema::stock_names()))]
    only: Vec<String>,
}

pub fn run(Args { only }: Args) -> anyhow::Result<ExitCode> {
    let mut sections = Vec::new();
    for name in schema::stock_names() {
        if only.is_empty() || only.iter().any(|wanted| wanted == name) {
            let config = schema::config_of(name)?;
            let mut lines = vec![format!("{}: {}", paint(HEADING, name), description(&config))];
            list_settings(&config, "", &mut lines);
            sections.push(lines.join("\n"));
        }
    }
    say(sections.join("\n\n"))?;
    Ok(ExitCode::SUCCESS)
}

/// Adds each setting of a table as it would be written under `[rules.config]`, with its default.
fn list_settings(table: &Value, prefix: &str, lines: &mut Vec<String>) {
    for (key, setting) in table["properties"].as_object().into_iter().flatten() {
        let key = format!("{prefix}{key}");
        let is_table = setting["properties"].is_object();
        lines.push(match toml::Value::try_from(&setting["default"]) {
            Ok(default) if !is_table => format!("  {key} = {default}"),
            _ => format!("  {key}"),
        });
        lines.push(paint(FAINT, format_args!("      {}", description(setting))));
        list_settings(setting, &format!("{key}."), lines);
    }
}

fn description(schema: &Value) -> &str {
    schema["description"].as_str().unwrap_or_default()
}
