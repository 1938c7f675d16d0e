//! Calls that acted on an event before the rest of the chain had had its say.

use std::ops::Range;

use super::Map;
use crate::{Event, EventKind, HEALTH_PAID, Stage, Value};

/// The provisional calls of the event in hand, oldest first.
#[derive(Default)]
pub(super) struct Provisional {
    calls: Vec<Call>,
}

struct Call {
    position: usize,
    /// How many notes there were after it.
    notes: usize,
    /// Its part of each list.
    writes: Range<usize>,
    effects: Range<usize>,
    queued: Range<usize>,
    /// The amount that it set, and the one that later modules were given.
    set: f64,
    passed_on: f64,
    stage: Stage,
    reported: Option<f64>,
}

impl Provisional {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.calls.is_empty()
    }
}

impl Map {
    /// Keeps what it takes to undo the call that has just been committed.
    pub(super) fn hold_provisional(
        &mut self,
        position: usize,
        whole: f64,
        [first_note, first_queued, first_write]: [usize; 3],
    ) {
        let (held, transaction) = (&mut self.provisional, &mut *self.transaction);
        // The health that it gives a new mob is only a default, to which no later module need yield.
        transaction.notes.extract_if(first_note.., |note| note.0 == "max_health").for_each(drop);
        let set = transaction.draft.amount;
        transaction.draft.amount = set.max(whole);
        held.calls.push(Call {
            position,
            notes: transaction.notes.len(),
            writes: first_write..transaction.state.writes(),
            effects: transaction.first_effect..transaction.effects.len(),
            queued: first_queued..transaction.queued.len(),
            set,
            passed_on: transaction.draft.amount,
            stage: transaction.draft.stage,
            reported: transaction.draft.reported,
        });
    }

    /// At the end of the chain, undoes each provisional call that a later module has overruled.
    pub(super) fn settle_provisional(&mut self, event: &Event) {
        let (held, transaction) = (&mut self.provisional, &mut *self.transaction);
        let (draft, mut again) = (&mut transaction.draft, Vec::new());
        let last = draft.amount;
        // In the invulnerability ticks, the host takes this off a final amount.
        let paid = event.notes.named(HEALTH_PAID).and_then(Value::number);
        let health = draft.parties(event)[0].map_or(0.0, |victim| victim.health);
        while let Some(call) = held.calls.pop() {
            if last == call.passed_on {
                draft.amount = draft.amount.min(call.set + paid.unwrap_or(0.0));
            }
            if (last != call.passed_on || paid.is_some()) && draft.reported == call.reported {
                draft.reported = None;
            }
            let later_notes = transaction.notes.get(call.notes..).unwrap_or_default();
            let is_overruled = match event.kind {
                EventKind::Hurt => {
                    call.stage == Stage::Final
                        && call.set >= health
                        && last - paid.unwrap_or(0.0) < health
                }
                EventKind::Spawn => later_notes.iter().any(|note| note.0 == "max_health"),
                _ => false,
            };
            if draft.cancelled || is_overruled {
                transaction.state.take_back(call.writes);
                transaction.effects.drain(call.effects);
                transaction.queued.drain(call.queued);
                again.extend((event.kind == EventKind::Spawn).then_some(call.position));
            }
        }
        while let Some(position) = again.pop().filter(|_| !self.transaction.draft.cancelled) {
            self.take_turn(position, event);
        }
        self.provisional.calls.clear();
    }
}
