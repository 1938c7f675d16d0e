//! The map's side of recording.

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Map, aftermath, population};
use crate::record::{Intervention, Recorder, RecordingError};
use crate::{Entity, Event, EventKind, Fault, Outcome, Symbol};

/// What a map knows between events that is not in its stored state.
#[derive(Serialize, Deserialize)]
pub(crate) struct UnstoredState {
    pub(super) online: Vec<Arc<Entity>>,
    pub(super) aftermath: aftermath::Saved,
    pub(super) load_pending: bool,
    #[serde(default)]
    pub(super) population: population::Saved,
    #[serde(default)]
    pub(super) forget_missing_at: Option<u64>,
}

impl Map {
    /// Starts writing everything that happens to a file that [`Replay`](crate::Replay) can play
    /// anywhere, and ends any earlier recording. It holds the modules, the map's files and all its
    /// state, so only its owner may read it.
    ///
    /// # Errors
    /// If the file cannot be made, or is there already and is not a recording.
    pub fn record(&mut self, path: impl AsRef<Path>) -> Result<(), RecordingError> {
        self.stop_recording()?;
        self.recorder = Some(Recorder::create(path.as_ref(), &self.engine.settings().limits)?);
        self.record_rules();
        self.record_state();
        Ok(())
    }

    /// Ends the recording, if there is one, and waits until it is all written.
    pub fn stop_recording(&mut self) -> Result<(), RecordingError> {
        self.rules.revision = super::new_revision();
        self.recorder.take().map_or(Ok(()), Recorder::finish)
    }

    #[inline]
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Adds to a recording where some entities are, with their names, their health and these properties.
    /// No module sees that.
    #[doc(hidden)]
    pub fn record_sight<'a>(&self, seen: impl Iterator<Item = &'a Entity>, properties: &[Symbol]) {
        let outline = |whole: &Entity| {
            let &Entity { id, player, health, max_health, position, .. } = whole;
            let mut outline = Entity {
                player,
                name: whole.name.clone(),
                health,
                max_health,
                position: position.map(|axis| (axis * 100.0).round() / 100.0),
                ..Entity::new(id, whole.kind.clone())
            };
            for (key, value) in whole.properties.iter().filter(|it| properties.contains(it.0)) {
                outline.properties.set(key.clone(), value.clone());
            }
            outline
        };
        if let Some(recorder) = &self.recorder {
            recorder.sight(seen.map(outline).filter(Entity::is_finite).collect());
        }
    }

    pub(super) fn record_rules(&self) {
        self.recorder.iter().for_each(|recorder| recorder.rules(&self.rules.context, None));
    }

    pub(super) fn record_state(&self) {
        self.recorder.iter().for_each(|recorder| recorder.state(self.snapshot(), self.unstored()));
    }

    fn unstored(&self) -> UnstoredState {
        let online = self.transaction.online.values().cloned().collect();
        let (aftermath, population) = (self.aftermath.save(), self.population.save());
        let (load_pending, forget_missing_at) = (self.load_pending, self.forget_missing_at);
        UnstoredState { online, aftermath, load_pending, population, forget_missing_at }
    }

    /// Another plugin's command may hold a password. So the arguments of one that no module named
    /// are left out, and so is whatever in its outcome repeats them.
    pub(super) fn record_event(
        &self,
        recorder: &Recorder,
        event: &Event,
        outcome: &Outcome,
        mut interventions: Vec<(u32, Intervention)>,
    ) {
        let is_named = || self.rules.naming(&event.name).next().is_some();
        if event.kind != EventKind::Command || event.args.is_empty() || is_named() {
            return recorder.event(event, outcome, interventions);
        }
        let mut outcome = outcome.clone();
        outcome.effects.retain(|effect| !repeats(effect, &event.args));
        let recorded =
            interventions.iter_mut().filter_map(|(_, intervention)| match intervention {
                Intervention::Fault(fault) => Some(fault),
                _ => None,
            });
        for fault in outcome.faults.iter_mut().chain(recorded) {
            if repeats(&fault.message, &event.args) {
                fault.message = "(left out, as it repeats the command's arguments)".into();
            }
        }
        if self.is_wanted(event) {
            interventions.push((0, Intervention::ArgumentsLeftOut));
        }
        recorder.event(&Event { args: String::new(), ..event.clone() }, &outcome, interventions);
    }

    /// Saves one module's faulted turn, which has been rolled back: the event as that module saw it,
    /// and the state of the owners that it used.
    pub(super) fn record_fault(&self, position: usize, event: &Event, fault: &Fault) {
        let Some(folder) = &self.options.fault_recordings else { return };
        let (state, draft) = (&self.transaction.state, self.transaction.draft);
        let [subject, attacker] = draft.parties(event).map(Option::<&Entity>::cloned);
        // A negative amount can only have been reported by the hit before, which is in `unstored`.
        let amount = if draft.amount < 0.0 { event.amount } else { draft.amount };
        let mut seen =
            Event { subject, attacker, amount, stage: draft.stage, ticks: 0, ..event.clone() };
        self.transaction
            .notes
            .iter()
            .for_each(|(key, value)| seen.notes.set(key.clone(), value.clone()));

        let owners = state
            .used
            .iter()
            .flatten()
            .copied()
            .chain([event.subject.as_ref().map(|subject| subject.id)]);
        let mut snapshot = state.snapshot_of(owners);
        for owner in &mut snapshot.owners {
            owner.values.retain(|value| value.module == fault.module);
            owner.timers.retain(|timer| {
                timer.module == fault.module && (timer.reported || timer.due > state.now())
            });
        }
        let mut unstored = self.unstored();
        unstored.aftermath.narrow_to(event, &draft);
        let outcome = Outcome {
            cancelled: draft.cancelled || self.fails_closed(position, event),
            amount: draft.amount,
            stage: draft.stage,
            faults: vec![fault.clone()],
            ..Outcome::default()
        };

        let id = &self.rules.modules[position].recipe.id;
        let stem: String = id.chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let path = folder.join(format!("{stem}-{millis}.rec"));
        let _ = std::fs::create_dir_all(folder); // If that fails, so does making the file.
        let map = &self.rules.context.name;
        match Recorder::create(&path, &self.engine.settings().limits) {
            Ok(recorder) => {
                recorder.rules(&self.rules.context, Some(id.clone()));
                recorder.state(snapshot, unstored);
                self.record_event(
                    &recorder,
                    &seen,
                    &outcome,
                    vec![(1, Intervention::Fault(fault.clone()))],
                );
                tracing::warn!(
                    map,
                    module = &**id,
                    "to see this fault again, run: tussle replay {}",
                    path.display()
                );
                if !self.options.wait_for_rebuilds {
                    recorder.detach();
                }
            }
            Err(error) => tracing::warn!(map, module = &**id, "cannot save the fault: {error}"),
        }
    }
}

/// Whether any text in a value has a word of `arguments`, or the start of a long one.
fn repeats(value: &impl Serialize, arguments: &str) -> bool {
    fn has(value: &serde_json::Value, words: &[&str]) -> bool {
        match value {
            serde_json::Value::Array(list) => list.iter().any(|value| has(value, words)),
            serde_json::Value::Object(object) => {
                object.iter().any(|(key, value)| key != "effect" && has(value, words))
            }
            serde_json::Value::String(text) => {
                let text = text.to_lowercase();
                words.iter().any(|word| text.contains(word))
            }
            _ => false,
        }
    }
    let arguments = arguments.to_lowercase();
    let words =
        arguments.split_whitespace().take(256).map(|word| &word[..word.floor_char_boundary(16)]);
    serde_json::to_value(value).map_or(true, |value| has(&value, &words.collect::<Vec<_>>()))
}
