//! Why a number was what it was: the game's stages, and the modules' steps between them.

use std::fmt::Display;

use tussle_engine::{EventKind, Step, Value, printable};

use super::Transcript;
use crate::paint::{FAINT, figure, paint};
use crate::world::HitReport;

impl<'a> Transcript<'a> {
    pub(super) fn explained(&mut self, event: EventKind, name: &str, steps: &'a [Step]) {
        use EventKind::{Command, Death, Heal, Hurt, Spawn};
        self.tell_steps();
        self.steps = steps;
        // The world records these events after their verdict, so their steps wait for that line.
        if !matches!(event, Hurt | Heal | Spawn | Death | Command) {
            self.detail(paint(FAINT, format!("on {event} {}", printable(name)).trim_end()));
            self.tell_steps();
        }
    }

    pub(super) fn explain_hit(&mut self, hit: &HitReport) {
        hit.stages_before().for_each(|(name, amount)| self.stage(name, amount));
        self.tell_steps();
        hit.stages_after().for_each(|(name, amount)| self.stage(name, amount));
    }

    /// Tells the steps that are waiting, if any.
    pub(super) fn tell_steps(&mut self) {
        for step in std::mem::take(&mut self.steps) {
            let value = match &step.value {
                Value::Bool(flag) => flag.to_string(),
                Value::Number(number) => figure(*number, 4),
                other => other.text().unwrap_or_default().to_string(),
            };
            self.row(&step.module, &step.step, printable(&value));
        }
    }

    fn stage(&mut self, name: &str, amount: f64) {
        self.row("game", name, figure(amount, 4));
    }

    fn row(&mut self, who: &str, step: &str, value: impl Display) {
        let (who, step) = (printable(who).to_string(), printable(step).to_string());
        self.detail(format!("{} {step:26} {value}", paint(FAINT, format!("│ {who:10}"))));
    }
}
