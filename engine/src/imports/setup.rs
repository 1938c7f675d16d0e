//! `setup`: what a module sees and declares while it starts.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use smol_str::SmolStr;

use super::report::excerpt;
use super::{Call, Guest, LogLine, Result, Violation, name, not_negative, wit};
use crate::ledger::DeclaredRules;
use crate::subscriptions::Subscriptions;
use crate::{Effect, EventKind, FaultKind, Symbol};

/// The fuel for going to the file system once.
const FILE_FUEL: usize = 20_000;

/// For each this many bytes of files that it reads, a module may have one more symbol, subscription
/// and rule.
const FILE_BYTES_PER_SYMBOL: u64 = 8;

/// For each this many bytes of files that it reads, it has the fuel for starting once more.
const FILE_BYTES_PER_START: u64 = 2 << 20;

const MAX_COMMANDS: usize = 256;

/// How many errors, and how many warnings, are kept from one module.
const MAX_ERRORS: usize = 1024;
const MAX_WARNINGS: usize = 100;

/// A command that a module wants hosts to register.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CommandInfo {
    pub module: SmolStr,
    /// In lower case, without the slash.
    pub name: SmolStr,
    pub usage: SmolStr,
    /// None if everyone may use it. The host checks it.
    pub permission: Option<SmolStr>,
}

pub(super) struct Starting {
    config: Arc<Value>,
    subscriptions: u64,
    /// The files that it has read, by where their bytes are.
    files: BTreeSet<usize>,
    declared: Declarations,
}

/// What a module said while it started.
#[derive(Default)]
pub(crate) struct Declarations {
    /// By [`EventKind`].
    pub(crate) subscriptions: [Subscriptions; EventKind::COUNT],
    allows_unused_handlers: bool,
    pub(crate) commands: Vec<CommandInfo>,
    pub(crate) rules: DeclaredRules,
    pub(crate) needs: BTreeSet<&'static str>,
    pub(crate) errors: Vec<(ProblemPlace, String)>,
    pub(crate) warnings: Vec<(ProblemPlace, String)>,
    pub(crate) log: Vec<LogLine>,
    pub(crate) fuel: u64,
}

impl Declarations {
    /// Whether a handler for this event lacks the subscription that it needs.
    pub(crate) fn has_forgotten(&self, kind: EventKind) -> bool {
        kind != EventKind::Timer
            && !self.allows_unused_handlers
            && self.subscriptions[kind as usize].is_empty()
    }
}

/// Where a module says that a problem is.
pub(crate) enum ProblemPlace {
    Config(String),
    File(String, Option<u32>),
}

impl Starting {
    pub(super) fn new(config: Arc<Value>) -> Self {
        Self { config, subscriptions: 0, files: BTreeSet::new(), declared: Declarations::default() }
    }
}

impl Guest {
    pub(crate) fn finish_starting(&mut self, fuel: u64) -> Declarations {
        let mut declared =
            self.starting.take().map(|starting| starting.declared).unwrap_or_default();
        self.symbols.finish_starting(self.context.limits.symbols);
        self.transaction.end(|line| declared.log.push(line));
        Declarations { fuel, ..declared }
    }
}

fn misuse(message: impl std::fmt::Display) -> Violation {
    Violation::new(FaultKind::Misuse, message)
}

fn unknown(what: &str, name: &str) -> Violation {
    let version = wit::VERSION;
    misuse(format_args!(
        "tussle:rules@{version} has no {what} `{name}`: check the name, or upgrade Tussle"
    ))
}

impl Call<'_> {
    fn starting(&mut self) -> Result<&mut Starting> {
        self.guest
            .starting
            .as_deref_mut()
            .ok_or_else(|| misuse("`setup` can be used only in `start`"))
    }

    pub(super) fn declarations(&mut self) -> Result<&mut Declarations> {
        Ok(&mut self.starting()?.declared)
    }

    fn config_at(&mut self, path: &str) -> Result<Option<&Value>> {
        Ok(path.split('.').try_fold(&*self.starting()?.config, |value, key| match value {
            Value::Array(list) => list.get(key.parse::<usize>().ok()?),
            _ => value.get(key),
        }))
    }

    fn report(&mut self, place: ProblemPlace, message: &str, fatal: bool) -> Result<()> {
        let declared = &mut self.starting()?.declared;
        let (reports, most) = match fatal {
            true => (&mut declared.errors, MAX_ERRORS),
            false => (&mut declared.warnings, MAX_WARNINGS),
        };
        match reports.len().cmp(&most) {
            Ordering::Less => reports.push((place, excerpt(message).to_owned())),
            Ordering::Equal => reports
                .push((place, format!("more problems follow these {most}, and are not shown"))),
            Ordering::Greater => {}
        }
        Ok(())
    }

    pub(crate) fn setup_config(&mut self) -> Result<SmolStr> {
        Ok(self.starting()?.config.to_string().into())
    }

    pub(crate) fn setup_config_number(&mut self, path: &str) -> Result<Option<f64>> {
        Ok(self
            .config_at(path)?
            .and_then(|value| value.as_f64().or(value.as_bool().map(f64::from))))
    }

    pub(crate) fn setup_config_text(&mut self, path: &str) -> Result<Option<SmolStr>> {
        Ok(self.config_at(path)?.and_then(Value::as_str).map(SmolStr::new))
    }

    pub(crate) fn setup_list_files(&mut self, folder: &str) -> Result<SmolStr> {
        self.starting()?;
        self.charge(FILE_FUEL)?;
        self.guest.context.files.list(folder, &self.guest.context.limits)
    }

    pub(crate) fn setup_read_file(&mut self, path: &str) -> Result<Option<Arc<[u8]>>> {
        self.starting()?;
        self.charge(FILE_FUEL)?;
        let file = self.guest.context.files.asset(path, &self.guest.context.limits)?;
        if let Some(bytes) = &file
            && self.starting()?.files.insert(bytes.as_ptr().addr())
        {
            let symbols = &mut self.guest.symbols;
            symbols.limit =
                symbols.limit.saturating_add(bytes.len() as u64 / FILE_BYTES_PER_SYMBOL);
            let counted = self.guest.limiter.allow_for_file(bytes.len() as u64);
            let each = self.guest.context.limits.start_fuel / FILE_BYTES_PER_START;
            self.guest.add_fuel(counted.saturating_mul(each));
        }
        Ok(file)
    }

    pub(crate) fn setup_fact(&mut self, name: &str) -> Result<Option<SmolStr>> {
        self.starting()?;
        Ok(self.guest.context.facts.get(name).map(|fact| fact.to_string().into()))
    }

    pub(crate) fn setup_subscribe(
        &mut self,
        event: &str,
        filter: wit::setup::Filter,
        value: &str,
        radius: f64,
    ) -> Result<()> {
        let event = name(event)?;
        let kind = EventKind::from_name(&event).ok_or_else(|| unknown("event", &event))?;
        let (value, radius) = (Symbol::new(&name(value)?), not_negative("a radius", radius)?);
        let limit = self.guest.symbols.limit;
        let starting = self.starting()?;
        starting.subscriptions += 1;
        if starting.subscriptions > limit {
            return Err(Violation::limit(FaultKind::Symbols, "subscriptions", limit));
        }
        let wanted = &mut starting.declared.subscriptions[kind as usize];
        match value.strip_prefix("*:") {
            Some(command) if (kind, filter) == (EventKind::Command, wit::setup::Filter::Name) => {
                wanted.add_under_any_prefix(command.into(), radius);
            }
            _ => wanted.add(filter, value, radius),
        }
        Ok(())
    }

    pub(crate) fn setup_allow_unused_handlers(&mut self) -> Result<()> {
        self.declarations()?.allows_unused_handlers = true;
        Ok(())
    }

    pub(crate) fn setup_declare_command(
        &mut self,
        command: &str,
        usage: &str,
        permission: &str,
    ) -> Result<()> {
        let command = name(command)?;
        let is_allowed =
            |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_-".contains(&byte);
        if command.is_empty() || !command.bytes().all(is_allowed) {
            return Err(misuse(format_args!(
                "the command name `{command}` must be of a-z, 0-9, `_` and `-`"
            )));
        }
        self.setup_subscribe("command", wit::setup::Filter::Name, &command, 0.0)?;
        let permission = Some(name(permission)?).filter(|permission| !permission.is_empty());
        let info = CommandInfo {
            module: SmolStr::default(),
            name: command,
            usage: self.string(usage)?,
            permission,
        };
        let commands = &mut self.starting()?.declared.commands;
        commands.push(info);
        if commands.len() > MAX_COMMANDS {
            return Err(Violation::limit(FaultKind::Misuse, "commands", MAX_COMMANDS as u64));
        }
        Ok(())
    }

    pub(crate) fn setup_need_effect(&mut self, effect: &str) -> Result<()> {
        let effect = name(effect)?;
        let known = Effect::NAMES.iter().find(|&&known| known == effect);
        let known = known.ok_or_else(|| unknown("effect", &effect))?;
        self.starting()?.declared.needs.insert(known);
        Ok(())
    }

    pub(crate) fn setup_report_file(
        &mut self,
        path: &str,
        line: u32,
        message: &str,
        fatal: bool,
    ) -> Result<()> {
        self.report(
            ProblemPlace::File(excerpt(path).to_owned(), (line > 0).then_some(line)),
            message,
            fatal,
        )
    }

    pub(crate) fn setup_report_config(
        &mut self,
        path: &str,
        message: &str,
        fatal: bool,
    ) -> Result<()> {
        self.report(ProblemPlace::Config(excerpt(path).to_owned()), message, fatal)
    }
}
