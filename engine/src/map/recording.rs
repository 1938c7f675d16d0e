//! The map's side of recording and replaying.

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Map, Mishap, aftermath};
use crate::imports::Violation;
use crate::record::{Recorder, RecordingError};
use crate::{Entity, Event, Fault, Outcome, SkipReason, Snapshot};

/// What a map knows between events that is not in its stored state.
#[derive(Serialize, Deserialize)]
pub(crate) struct Memory {
    online: Vec<Arc<Entity>>,
    aftermath: aftermath::Saved,
    load_pending: bool,
}

/// The turns of one recorded event that went wrong. A replay imposes them, since rests and overload
/// depend on timing, and a fault may depend on how long an instance had been running.
#[derive(Default)]
pub(crate) struct Script {
    pub(crate) mishaps: Vec<(u32, Mishap)>,
    /// The recorded faults that did not happen by themselves this time.
    pub(crate) unreproduced: Vec<Fault>,
}

impl Script {
    fn at(&self, turn: u32) -> Option<&Mishap> {
        let index = self.mishaps.binary_search_by_key(&turn, |(turn, _)| *turn).ok()?;
        Some(&self.mishaps[index].1)
    }

    #[cold]
    pub(super) fn skip(&self, turn: u32) -> Option<SkipReason> {
        if let Mishap::Skip(skip) = self.at(turn)? { Some(skip.reason) } else { None }
    }

    #[cold]
    pub(super) fn impose_fault(
        &mut self,
        turn: u32,
        result: Result<(), Violation>,
    ) -> Result<(), Violation> {
        let Some(Mishap::Fault(fault)) = self.at(turn).cloned() else { return result };
        let imposed = Violation::new(fault.kind, &fault.message);
        if !result.is_err_and(|violation| violation.kind() == fault.kind) {
            self.unreproduced.push(fault);
        }
        Err(imposed)
    }
}

impl Map {
    /// Starts writing everything that happens to a file that [`Replay`](crate::Replay) can play
    /// anywhere, and ends any earlier recording. It holds the modules, the map's files and all its
    /// state, so treat it like the world's own files.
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
        self.recorder.take().map_or(Ok(()), Recorder::finish)
    }

    pub(super) fn record_rules(&self) {
        self.recorder.iter().for_each(|recorder| recorder.rules(&self.rules.context, None));
    }

    pub(super) fn record_state(&self) {
        self.recorder.iter().for_each(|recorder| recorder.state(self.snapshot(), self.memory()));
    }

    fn memory(&self) -> Memory {
        let online = self.transaction.online.values().cloned().collect();
        Memory { online, aftermath: self.aftermath.save(), load_pending: self.load_pending }
    }

    /// Puts the map where a recording had it.
    pub(crate) fn resume(&mut self, snapshot: &Snapshot, memory: Memory) {
        self.restore(snapshot);
        self.transaction.online =
            memory.online.into_iter().map(|player| (player.id, player)).collect();
        (self.aftermath, self.load_pending) = (memory.aftermath.into(), memory.load_pending);
    }

    /// Leaves events to one module alone.
    pub(crate) fn isolate(&mut self, id: &str) {
        let modules = &self.rules.modules;
        self.rules
            .routes
            .iter_mut()
            .for_each(|route| route.retain(|&(position, _)| modules[position].recipe.id == id));
    }

    /// Saves one module's faulted turn, which has been rolled back: the event as that module saw it,
    /// and the state of the owners that it used.
    pub(super) fn record_fault(&self, position: usize, event: &Event, fault: &Fault) {
        let Some(folder) = &self.options.fault_recordings else { return };
        let (state, draft) = (&self.transaction.state, self.transaction.draft);
        let [subject, attacker] = draft.parties(event).map(Option::<&Entity>::cloned);
        // A negative amount can only have been reported by the hit before, which is in `memory`.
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
        let mut memory = self.memory();
        memory.aftermath.narrow_to(event, &draft);
        let outcome = Outcome {
            cancelled: draft.cancelled,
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
                recorder.state(snapshot, memory);
                recorder.event(&seen, &outcome, vec![(1, Mishap::Fault(fault.clone()))]);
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
