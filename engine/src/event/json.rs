//! Events as JSON: the form of `tussle pipe`, the C library and recordings.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};
use smol_str::SmolStr;
use tussle_input::Suggesting;

use super::{Answer, Cause, Event, EventError, EventKind, Stage};
use crate::entity::is_default;
use crate::stack::with_stack;
use crate::text::Text;
use crate::{Entity, Item, Symbol, Table, Value, Vector};

/// The most bytes in one event as JSON.
pub const MAX_EVENT_JSON: usize = 1 << 20;

const MAX_NESTING: usize = 64;

/// Borrows when writing and owns when reading.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an event: an object with at least `event`")]
struct Fields<'a> {
    event: EventKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    victim: Option<Cow<'a, Entity>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entity: Option<Cow<'a, Entity>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attacker: Option<Cow<'a, Entity>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Cow<'a, Entity>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weapon: Option<Item>,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<Item>,
    #[serde(skip_serializing_if = "Option::is_none")]
    amount: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    stage: Stage,
    #[serde(skip_serializing_if = "Option::is_none")]
    damage_type: Option<Symbol>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    damage_tags: Cow<'a, [Symbol]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Vector>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Symbol>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    reason: Symbol,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Symbol>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    module: SmolStr,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    args: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
    data: Cow<'a, serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Cow<'a, Text>>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    drops: Cow<'a, [Item]>,
    #[serde(default, skip_serializing_if = "is_default")]
    experience: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    ticks: Option<u32>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    nearby: Cow<'a, [Entity]>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    notes: Cow<'a, Table<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    answers: Cow<'a, [Answer]>,
    #[serde(default, skip_serializing_if = "is_default")]
    explain: bool,
}

impl Event {
    /// Reads one event, of at most [`MAX_EVENT_JSON`] bytes and 64 levels. A leading byte-order mark
    /// is skipped. The difficulty, the reason and a command's name are trimmed and put in lower case.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, EventError> {
        let json = json.as_ref();
        if json.len() > MAX_EVENT_JSON {
            return Err(json_error("", format!("an event is at most {MAX_EVENT_JSON} bytes")));
        }
        let json = tussle_input::text(json)
            .map_err(|_| json_error("", "not valid JSON: it is not UTF-8"))?;
        if json.trim_ascii_start().starts_with('[') {
            return Err(json_error("", "expected one event as an object, not a list"));
        }
        if nesting(json.as_bytes()) > MAX_NESTING {
            return Err(json_error("", format!("an event nests at most {MAX_NESTING} deep")));
        }
        let mut event = with_stack(|| Self::from_trusted_json(&json))?;
        event.lower_case_names();
        event.check_shape()?;
        event.check_contents()?;
        Ok(event)
    }

    /// Reads an event that the engine wrote, which a Rust host may have made larger than the limits.
    pub(crate) fn from_trusted_json(json: &str) -> Result<Self, EventError> {
        let fields = serde_json::from_str(json).map_err(|error| locate(json, error))?;
        Fields::into_event(fields)
    }

    fn lower_case_names(&mut self) {
        let lower = |symbol: &mut Symbol| {
            if symbol.bytes().any(|byte| byte.is_ascii_uppercase() || byte.is_ascii_whitespace()) {
                *symbol = symbol.trim().to_ascii_lowercase().into();
            }
        };
        lower(&mut self.difficulty);
        lower(&mut self.reason);
        if self.kind == EventKind::Command {
            self.name = self.name.trim_start_matches('/').into();
            lower(&mut self.name);
        }
    }
}

impl Fields<'_> {
    fn into_event(self) -> Result<Event, EventError> {
        let kind = self.event;
        let blank = Event::new(kind);
        let (subject, misplaced, wrong) = match kind.is_hit() {
            true => (self.victim, self.entity.is_some(), "entity"),
            false => (self.entity, self.victim.is_some(), "victim"),
        };
        if misplaced {
            return Err(json_error(
                wrong,
                format!("a `{kind}` event calls this `{}`", blank.subject_field()),
            ));
        }
        let required = [
            (blank.subject_field(), kind.needs_subject() && subject.is_none()),
            ("damage_type", kind.is_hit() && kind.has_amount() && self.damage_type.is_none()),
            ("amount", kind.has_amount() && self.amount.is_none()),
            ("name", kind.has_name() && self.name.is_none()),
        ];
        if let Some(&(field, _)) = required.iter().find(|(_, missing)| *missing) {
            return Err(EventError::Missing { event: kind, field });
        }
        Ok(Event {
            kind,
            subject: subject.map(Cow::into_owned),
            attacker: self.attacker.map(Cow::into_owned),
            source: self.source.map(Cow::into_owned),
            item: self.item.or(self.weapon),
            amount: self.amount.unwrap_or(blank.amount),
            stage: self.stage,
            damage_type: self.damage_type.unwrap_or(blank.damage_type),
            damage_tags: self.damage_tags.into_owned(),
            origin: self.origin,
            difficulty: self.difficulty.unwrap_or(blank.difficulty),
            reason: self.reason,
            name: self.name.unwrap_or(blank.name),
            module: self.module,
            args: self.args.into_owned(),
            data: self.data.into_owned(),
            message: self.message.map(|message| Box::new(message.into_owned())),
            drops: self.drops.into_owned(),
            experience: self.experience,
            ticks: self.ticks.unwrap_or(blank.ticks),
            nearby: self.nearby.into_owned(),
            notes: self.notes.into_owned(),
            cause: self.cause,
            answers: self.answers.into_owned(),
            explain: self.explain,
        })
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, is_hit) = (self.kind, self.kind.is_hit());
        let subject = self.subject.as_ref().map(Cow::Borrowed);
        Fields {
            event: kind,
            victim: subject.clone().filter(|_| is_hit),
            entity: subject.filter(|_| !is_hit),
            attacker: self.attacker.as_ref().map(Cow::Borrowed),
            source: self.source.as_ref().map(Cow::Borrowed),
            weapon: self.item.clone().filter(|_| is_hit),
            item: self.item.clone().filter(|_| !is_hit),
            amount: (kind.has_amount() || self.amount != 0.0).then_some(self.amount),
            stage: self.stage,
            damage_type: (is_hit || self.damage_type != "generic")
                .then(|| self.damage_type.clone()),
            damage_tags: Cow::Borrowed(&self.damage_tags),
            origin: self.origin,
            difficulty: (self.difficulty != "normal").then(|| self.difficulty.clone()),
            reason: self.reason.clone(),
            name: (kind.has_name() || !self.name.is_empty()).then(|| self.name.clone()),
            module: self.module.clone(),
            args: Cow::Borrowed(&self.args),
            data: Cow::Borrowed(&self.data),
            message: self.message.as_deref().map(Cow::Borrowed),
            drops: Cow::Borrowed(&self.drops),
            experience: self.experience,
            ticks: (self.ticks != 1).then_some(self.ticks),
            nearby: Cow::Borrowed(&self.nearby),
            notes: Cow::Borrowed(&self.notes),
            cause: self.cause.clone(),
            answers: Cow::Borrowed(&self.answers),
            explain: self.explain,
        }
        .serialize(serializer)
    }
}

/// Reads the text again to name the field and suggest a name, so that good events pay for neither.
fn locate(json: &str, error: serde_json::Error) -> EventError {
    let again = serde_path_to_error::deserialize::<_, Suggesting<Fields>>(
        &mut serde_json::Deserializer::from_str(json),
    );
    let (path, error) =
        again.err().map_or((String::new(), error), |it| (it.path().to_string(), it.into_inner()));
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |cut| cut.0);
    let prefix = if error.is_data() { "" } else { "not valid JSON: " };
    json_error(
        path.trim_end_matches(['.', '?']),
        format!("{prefix}{message} (column {})", error.column()),
    )
}

fn json_error(path: &str, message: impl Into<String>) -> EventError {
    EventError::Json { path: path.to_owned(), message: message.into() }
}

/// The deepest level of brackets outside strings.
pub(crate) fn nesting(json: &[u8]) -> usize {
    let (mut depth, mut deepest, mut quoted, mut escaped) = (0usize, 0, false, false);
    for &byte in json {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = quoted,
            b'"' => quoted = !quoted,
            b'[' | b'{' if !quoted => depth += 1,
            b']' | b'}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
