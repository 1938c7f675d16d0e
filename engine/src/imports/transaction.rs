//! Everything that a call into a module can change, and how to take it back.

use std::sync::Arc;

use indexmap::IndexMap;

use super::effects::Options;
use super::{LogLine, Questions, Reads, Violation, entities, texts};
use crate::ledger::Ledger;
use crate::state::{ModuleIndex, RuleIndex, State, Usage};
use crate::subscriptions::Subscriptions;
use crate::{
    Cell, Changes, Effect, Entity, EntityId, Event, Item, SmolStr, Stage, Step, Symbol, Value,
};

/// Notes in the order they were written. The last of a name counts.
pub(crate) type Notes = Vec<(Symbol, Value)>;

/// A map's state and the outcome so far. It is lent to each module in turn.
#[derive(Default)]
pub(crate) struct Transaction {
    pub(crate) state: State,
    pub(crate) ledger: Ledger,
    pub(crate) reads: Reads,
    pub(crate) questions: Questions,
    pub(crate) online: IndexMap<EntityId, Arc<Entity>, foldhash::fast::RandomState>,
    /// Every module's subscriptions to custom events.
    pub(crate) listeners: Arc<[Subscriptions]>,
    /// The module being called.
    pub(crate) module: ModuleIndex,

    pub(crate) draft: Draft,
    pub(crate) notes: Notes,
    pub(crate) changes: Option<Box<Changes>>,
    pub(crate) effects: Vec<Effect>,
    /// Events that the engine is to send after this one.
    pub(crate) queued: Vec<Event>,
    /// The steps of the call in hand. They are kept even if it faults.
    pub(crate) steps: Vec<Step>,

    /// Why the call in hand must be undone once it ends, if a rule has made a chain of causes too long.
    pub(crate) cut_chain: Option<(Violation, RuleIndex)>,
    /// The rule behind each of the call's summons and launches, each cosmetic effect that it had too
    /// many, and each timer that there was no room for.
    pub(crate) makers: Vec<RuleIndex>,
    pub(crate) dropped_cosmetics: Vec<RuleIndex>,
    pub(crate) denied_timers: Vec<RuleIndex>,
    /// The rule of the timer that the call answers, with what it held before that timer was taken
    /// away. It may always hold that much again, or a repeating timer could be lost to a newer one.
    pub(crate) renewing: Option<(RuleIndex, Usage)>,

    /// What the call in hand gave to `verdict.provisional`.
    pub(crate) provisional: Option<f64>,

    /// The number of effects before the call in hand.
    pub(crate) first_effect: usize,
    scratch: Scratch,
    scratch_used: bool,
}

/// The verdict so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Draft {
    pub(crate) amount: f64,
    pub(crate) reported: Option<f64>,
    /// The chain of causes that the event is in, once it has one.
    pub(crate) chain: Option<u32>,
    /// The slots of the subject and the attacker.
    pub(crate) subject: u16,
    pub(crate) attacker: u16,
    pub(crate) stage: Stage,
    pub(crate) cancelled: bool,
}

impl Draft {
    #[inline]
    pub(crate) fn new(event: &Event) -> Self {
        Self {
            amount: event.amount,
            stage: event.stage,
            subject: entities::SUBJECT,
            attacker: entities::ATTACKER,
            ..Self::default()
        }
    }

    /// The subject and the attacker, as modules have named them.
    #[inline]
    pub(crate) fn parties<'a>(&self, event: &'a Event) -> [Option<&'a Entity>; 2] {
        [entities::in_event(event, self.subject), entities::in_event(event, self.attacker)]
    }
}

/// What lasts only as long as one call.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) entities: Vec<Arc<Entity>>,
    /// Each with whether the host sent it.
    pub(super) items: Vec<(Item, bool)>,
    pub(super) texts: texts::Builder,
    pub(super) cells: Vec<Cell>,
    pub(super) command_values: Vec<SmolStr>,
    pub(super) options: Options,
    pub(super) note_bytes: u64,
    pub(super) log: Vec<LogLine>,
    pub(super) log_bytes: u64,
    pub(super) step_bytes: u64,
    /// `Transaction::changes` as the call found it, once the call has touched it.
    changes_before: Option<Option<Box<Changes>>>,
}

/// The place to go back to if a call faults.
pub(crate) struct Savepoint {
    draft: Draft,
    notes: usize,
    queued: usize,
    state: crate::state::Savepoint,
}

impl Savepoint {
    /// The verdict as the call found it.
    pub(crate) fn draft(&self) -> Draft {
        self.draft
    }

    /// How many notes, queued events and writes there were before the call.
    pub(crate) fn lengths(&self) -> [usize; 3] {
        [self.notes, self.queued, self.state.writes]
    }
}

impl Transaction {
    #[inline]
    pub(crate) fn begin(&mut self, module: ModuleIndex, own: RuleIndex) -> Savepoint {
        self.module = module;
        self.ledger.begin_call(own);
        self.first_effect = self.effects.len();
        self.savepoint()
    }

    #[inline]
    pub(crate) fn savepoint(&mut self) -> Savepoint {
        Savepoint {
            draft: self.draft,
            notes: self.notes.len(),
            queued: self.queued.len(),
            state: self.state.begin(),
        }
    }

    #[cold]
    pub(crate) fn roll_back(&mut self, savepoint: Savepoint) {
        self.draft = savepoint.draft;
        self.notes.truncate(savepoint.notes);
        self.queued.truncate(savepoint.queued);
        self.effects.truncate(self.first_effect);
        self.provisional = None;
        self.makers.clear();
        self.dropped_cosmetics.clear();
        self.denied_timers.clear();
        self.questions.refused = None;
        self.state.roll_back(savepoint.state);
        if let Some(before) = self.scratch.changes_before.take() {
            self.changes = before;
        }
    }

    /// Ends a call, whether or not it was rolled back, and passes on what it logged.
    #[inline]
    pub(crate) fn end(&mut self, log: impl FnMut(LogLine)) {
        self.state.end();
        if std::mem::take(&mut self.scratch_used) {
            self.scratch.log.drain(..).for_each(log);
            self.scratch.clear();
        }
    }

    /// Whether the event in hand lacks something, and so must be undone.
    #[inline]
    pub(crate) fn must_undo(&self) -> bool {
        self.reads.has_missed() | self.questions.is_waiting()
    }

    /// How many effects the call in hand has made.
    pub(crate) fn effects_of_call(&self) -> usize {
        self.effects.len() - self.first_effect
    }

    #[inline]
    pub(super) fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    #[inline]
    pub(super) fn scratch_mut(&mut self) -> &mut Scratch {
        self.scratch_used = true;
        &mut self.scratch
    }

    /// The options of the next effect, to be taken. Nearly always there are none.
    #[inline]
    pub(super) fn options(&mut self) -> &mut Options {
        &mut self.scratch.options
    }

    pub(super) fn changes_mut(&mut self) -> &mut Changes {
        if self.scratch.changes_before.is_none() {
            self.scratch_mut().changes_before = Some(self.changes.clone());
        }
        self.changes.get_or_insert_default()
    }
}

impl Scratch {
    fn clear(&mut self) {
        self.entities.clear();
        self.items.clear();
        self.texts.clear();
        self.cells.clear();
        self.command_values.clear();
        self.options.clear();
        (self.note_bytes, self.log_bytes, self.step_bytes, self.changes_before) = (0, 0, 0, None);
    }
}
