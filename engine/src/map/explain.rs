//! The engine's own steps in the explanation of an event.

use std::ops::Range;

use super::Map;
use crate::imports::Draft;
use crate::{Event, EventKind, Stage, Step, Value};

impl Map {
    pub(super) fn explain(
        &mut self,
        position: usize,
        event: &Event,
        step: &str,
        value: impl Into<Value>,
    ) {
        if event.explain {
            let module = self.rules.modules[position].recipe.id.clone();
            self.trace.push(Step { module, step: step.into(), value: value.into() });
        }
    }

    #[cold]
    pub(super) fn explain_unwanted(&mut self, event: &Event, positions: Range<usize>) {
        if matches!(
            event.kind,
            EventKind::Load | EventKind::Tick | EventKind::Timer | EventKind::Custom
        ) {
            return;
        }
        let why = match self.transaction.draft.cancelled {
            true => "the event was cancelled before its turn".to_owned(),
            false => format!("it does not subscribe to this `{}`", event.kind),
        };
        positions.for_each(|position| self.explain(position, event, "skipped", why.as_str()));
    }

    #[cold]
    pub(super) fn explain_call(
        &mut self,
        position: usize,
        event: &Event,
        before: Draft,
        committed: bool,
        fuel: u64,
    ) {
        let id = &self.rules.modules[position].recipe.id;
        self.trace.extend(
            self.transaction.steps.drain(..).map(|step| Step { module: id.clone(), ..step }),
        );
        let (after, effects) = (self.transaction.draft, self.transaction.effects_of_call());
        if committed && event.can_cancel() {
            let verdict = match after.stage {
                _ if after.cancelled => "cancelled".to_owned(),
                stage if (after.amount, stage) == (before.amount, before.stage) => {
                    "kept".to_owned()
                }
                Stage::Base => format!("{} -> {}", before.amount, after.amount),
                Stage::Final => format!("{} -> {}, final", before.amount, after.amount),
            };
            self.explain(position, event, "verdict", verdict.as_str());
        }
        if committed && effects > 0 {
            self.explain(position, event, "effects", effects as f64);
        }
        self.explain(position, event, "fuel", fuel as f64);
    }
}
