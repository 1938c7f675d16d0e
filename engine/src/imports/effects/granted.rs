//! Effects that need a grant from the host.

use std::mem;

use crate::imports::report::excerpt;
use crate::imports::runs_command::runs_command;
use crate::imports::wit::types::Vector;
use crate::imports::{Call, Result, Violation, lift_vector, name};
use crate::symbol::MAX_NAME;
use crate::{Effect, FaultKind, SmolStr};

const HOLE: &str = "${}";
const MAX_VALUES: usize = 64;

/// Whether a command would read this as one argument, and not as a selector, a flag or quoting.
fn is_plain_word(value: &str) -> bool {
    let is_flag =
        value.strip_prefix('-').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    (1..=MAX_NAME).contains(&value.len())
        && !is_flag
        && value.chars().all(|c| c.is_alphanumeric() || "_-.:+".contains(c))
}

impl Call<'_> {
    fn require_grant(&mut self, effect: &str, detail: &str, grant: &str) -> Result<()> {
        if self.effects_is_granted(effect, detail)? {
            return Ok(());
        }
        let detail = excerpt(detail);
        Err(Violation::new(
            FaultKind::Denied,
            format_args!("`{detail}` is not among the host's grants of `{grant}`"),
        ))
    }

    pub(crate) fn effects_is_granted(&mut self, effect: &str, detail: &str) -> Result<bool> {
        let grants = &self.guest.context.grants;
        Ok(match effect {
            "game_rule" => grants.allows_game_rule(detail),
            "console_command" => grants.allows_command(detail.trim()),
            "set_block" => grants.allows_block(detail),
            "click" => grants.clicks,
            "item" if grants.clicks || detail.is_empty() => true,
            "item" => {
                !runs_command(&self.json("an item's components must be a JSON object", detail)?)
            }
            _ => false,
        })
    }

    pub(crate) fn effects_game_rule(&mut self, rule: &str, value: Option<&str>) -> Result<()> {
        self.require_grant("game_rule", rule, "game_rules")?;
        self.emit(Effect::GameRule { rule: name(rule)?, value: value.map(name).transpose()? })
    }

    pub(crate) fn effects_set_block(&mut self, at: Vector, block: &str, ticks: u32) -> Result<()> {
        self.require_grant("set_block", block, "blocks")?;
        let position = lift_vector("a position", at)?;
        self.emit(Effect::SetBlock { position, block: name(block)?, ticks })
    }

    pub(crate) fn effects_command_value(&mut self, value: &str) -> Result<()> {
        let values = &mut self.transaction()?.scratch_mut().command_values;
        values.push(if is_plain_word(value) { value.into() } else { SmolStr::default() });
        if values.len() > MAX_VALUES {
            return Err(Violation::limit(
                FaultKind::Effects,
                "values in a command",
                MAX_VALUES as u64,
            ));
        }
        Ok(())
    }

    /// The grant is checked on the template, so no value can choose the command. A value that is not
    /// a plain word is no fault, or a player could rest a module by picking a name.
    pub(crate) fn effects_console_command(&mut self, template: &str) -> Result<bool> {
        let template = self.string(template.trim().trim_start_matches('/'))?;
        self.require_grant("console_command", &template, "commands")?;
        let values = mem::take(&mut self.transaction()?.scratch_mut().command_values);
        if template.contains(char::is_control) || template.matches(HOLE).count() != values.len() {
            return Err(Violation::new(
                FaultKind::Misuse,
                "a command must be one line, with a `${}` for each value",
            ));
        }
        if values.iter().any(|value| value.is_empty()) {
            return Ok(false);
        }
        let values = values.iter().map(SmolStr::as_str).chain([""]);
        let command =
            template.split(HOLE).zip(values).flat_map(|(text, value)| [text, value]).collect();
        let cause = self.cause("")?;
        self.emit(Effect::ConsoleCommand { command, cause }).map(|()| true)
    }
}
