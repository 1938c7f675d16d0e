//! What is stored for modules and rules that are no longer in the map.

use std::collections::{BTreeMap, BTreeSet};

use super::{ENGINE_IDS, Map};
use crate::state::RuleIndex;
use crate::{Problem, printable};

/// How long the timers of a rule that has gone with its whole file wait for it to come back.
const GRACE_TICKS: u64 = 6000;

/// A rule with more timers than this may have piled them up. Where it has more than a few on one
/// owner, those do not wait.
const MANY_TIMERS: u64 = 4096;
const FEW_TIMERS: usize = 8;

impl Map {
    /// Warns of state that belongs to no module, as after an `id` was changed.
    pub(super) fn warn_of_stray_state(&mut self) {
        let is_stray = |id: &str| !ENGINE_IDS.contains(&id) && self.modules().all(|own| own != id);
        let stray = self.transaction.state.modules_with_entries().filter(|(id, _)| is_stray(id));
        let warnings: Vec<_> = stray
            .map(|(id, usage)| {
                let (id, size) = (printable(id), usage.bytes.div_ceil(1024));
                let message = format!(
                    "the state holds {size} KiB for `{id}`, and no module has that id. It is kept but not used. \
                     If you renamed the module, give it `id = \"{id}\"`"
                );
                Problem::new(self.rules.context.files.source.path_of("map.toml"), message)
            })
            .collect();
        self.rules.warnings.extend(warnings);
    }

    /// The rules that have timers, and that their module no longer declares.
    fn missing_rules(&self) -> impl Iterator<Item = RuleIndex> {
        let state = &self.transaction.state;
        state.rules().filter(move |&rule| {
            let (module, name) = state.rule(rule);
            state.rule_usage(rule).timers > 0
                && self.position_of(module).is_some_and(|at| !self.rules.modules[at].has_rule(name))
        })
    }

    pub(super) fn start_grace(&mut self) {
        let is_any_missing = self.missing_rules().next().is_some();
        self.forget_missing_at = is_any_missing.then(|| self.now().saturating_add(GRACE_TICKS));
    }

    /// Drops the timers of deleted rules. Where a whole file has gone, it may only be on its way
    /// back, as during an upload. Call it while the ledger still has the rules of the last load.
    pub(super) fn drop_deleted_timers(&mut self) {
        let missing: Vec<_> = self.missing_rules().collect();
        self.start_grace();
        if missing.is_empty() {
            return;
        }
        let (state, ledger) = (&self.transaction.state, &self.transaction.ledger);
        let files = self.rules.modules.iter().flat_map(|module| module.declared.files());
        let files: BTreeSet<_> = files.collect();
        let is_deleted =
            |rule| ledger.describe(state, rule).is_some_and(|was| files.contains(&was.file));
        let most = |rule| match is_deleted(rule) {
            true => Some((rule, 0)),
            false => (state.rule_usage(rule).timers > MANY_TIMERS).then_some((rule, FEW_TIMERS)),
        };
        let most: BTreeMap<_, _> = missing.into_iter().filter_map(most).collect();
        self.transaction.state.drop_timers(|rule| most.get(&rule).copied());
    }

    /// Drops the timers of the rules that did not come back.
    #[cold]
    pub(super) fn drop_missing_timers(&mut self) {
        let missing: BTreeSet<_> = self.missing_rules().collect();
        self.transaction.state.drop_timers(|rule| missing.contains(&rule).then_some(0));
        self.forget_missing_at = None;
    }
}
