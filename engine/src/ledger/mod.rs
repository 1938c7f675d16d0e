//! Who pays for what: each rule's account, and each rule's share of the call in hand.
//!
//! What a module does outside any rule is on an account of its own, which stands for the whole
//! module. So a module that declares no rules is one rule.

mod account;
mod declared;
mod rest;

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use hashbrown::HashMap;

pub(crate) use account::{Account, Class, Notice, RuleCounters};
pub(crate) use declared::DeclaredRules;
pub(crate) use rest::{LONGEST_REST, Rest, Throttle};

use crate::state::{ModuleIndex, RuleIndex, State};
use crate::{FaultKind, Rule, SkipReason};

/// Bounds the table of chains, for a host that sends no ticks.
const MOST_CHAINS: usize = 65_536;

#[derive(Default)]
pub(crate) struct Ledger {
    /// By [`RuleIndex`].
    accounts: Vec<Account>,
    /// By [`ModuleIndex`].
    modules: Vec<ModuleRules>,
    /// How many events each rule has asked for in each chain, in this tick. With the flag, it is
    /// the count for all of a module, by its own account.
    chains: HashMap<(u32, RuleIndex, bool), u64, foldhash::fast::RandomState>,

    /// What the event in hand has added to those.
    extensions: Vec<((u32, RuleIndex, bool), u64)>,

    /// How many events each chain began with, and the rule that asked for the most of them.
    breadths: HashMap<u32, (u64, RuleIndex), foldhash::fast::RandomState>,

    /// The clock that rests are timed by: ticks or, until a host sends one, events.
    pub(crate) clock: u64,
    /// Count the turns and the calls, to tell stale marks in accounts from fresh ones.
    turn: u64,
    call: u64,

    /// None if no rule is to be refused unless it has been set aside, as in a replay.
    pub(crate) gate: Option<Gate>,
    /// The rules that the gate has refused in the call in hand.
    pub(crate) refused: Vec<(RuleIndex, SkipReason)>,
    /// The module's own share of the call in hand, and those of the rules that it entered.
    own: Share,
    entered: Vec<Share>,
    /// The places in `entered` of the rules that are running, the innermost last.
    running: Vec<usize>,
    /// The fuel that the call had used when a rule was last entered or left.
    mark: u64,
}

#[derive(Default)]
struct ModuleRules {
    declared: Arc<DeclaredRules>,
    /// By each rule's number, once it has been used: 1 more than its index.
    indices: Vec<Option<NonZeroU32>>,
}

/// Which rules may run.
#[derive(Clone, Copy)]
pub(crate) struct Gate {
    /// None while there is plenty of fuel.
    pub(crate) ration: Option<Ration>,
}

/// How heavy a rule may be, in a tick that is short of fuel.
#[derive(Clone, Copy)]
pub(crate) struct Ration {
    pub(crate) most_load: u64,
    pub(crate) class: Class,
    pub(crate) tick: u64,
    /// Whether so little is left that a rule which is hungry in any class is refused.
    pub(crate) is_reserve: bool,
}

/// What one rule has done in the call in hand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Share {
    pub(crate) rule: RuleIndex,
    /// For the module's own share, set only once the call has ended.
    pub(crate) fuel: u64,
    pub(crate) effects: u32,
    /// With those that were dropped.
    pub(crate) cosmetics: u32,
    /// The effects that have a cause.
    pub(crate) causes: u32,
    /// The effects that are sure to bring an event.
    pub(crate) events: u32,
}

impl Ledger {
    /// Takes on the rules of a module that has been loaded.
    pub(crate) fn adopt(&mut self, module: ModuleIndex, declared: &Arc<DeclaredRules>) {
        let length = self.modules.len().max(module as usize + 1);
        self.modules.resize_with(length, ModuleRules::default);
        let indices = vec![None; declared.len()];
        self.modules[module as usize] = ModuleRules { declared: Arc::clone(declared), indices };
    }

    /// Opens an account for each rule that the state has come to know.
    pub(crate) fn open_accounts(&mut self, state: &State) {
        self.accounts.resize_with(state.rules().len(), Account::default);
    }

    pub(crate) fn forgive(&mut self) {
        self.accounts.iter_mut().for_each(Account::forgive);
    }

    /// The rule that a module knows by a number, if it declared so many.
    #[inline]
    pub(crate) fn resolve(
        &mut self,
        state: &mut State,
        module: ModuleIndex,
        number: u32,
    ) -> Option<RuleIndex> {
        let rules = self.modules.get_mut(module as usize)?;
        if let Some(known) = *rules.indices.get(number as usize)? {
            return Some(known.get() - 1);
        }
        let index = state.rule_index(module, rules.declared.name(number as usize)?);
        rules.indices[number as usize] = NonZeroU32::new(index + 1);
        self.open_accounts(state);
        Some(index)
    }

    /// A rule with its place. None for a module's own account, and for a rule that is gone.
    pub(crate) fn describe(&self, state: &State, rule: RuleIndex) -> Option<Rule> {
        let (module, name) = state.rule(rule);
        self.declared(module, name)
    }

    pub(crate) fn declared(&self, module: ModuleIndex, name: &str) -> Option<Rule> {
        self.modules.get(module as usize)?.declared.get(name)
    }

    /// Begins a module's turn, in which it may be called more than once.
    #[inline]
    pub(crate) fn begin_turn(&mut self) {
        self.turn += 1;
    }

    /// Keeps a rule from running for the rest of the turn.
    pub(crate) fn set_aside(&mut self, rule: RuleIndex) {
        self[rule].aside_in = self.turn;
    }

    pub(crate) fn is_aside(&self, rule: RuleIndex) -> bool {
        self[rule].aside_in == self.turn
    }

    #[inline]
    pub(crate) fn begin_call(&mut self, own: RuleIndex) {
        self.call += 1;
        self.own = Share { rule: own, ..Share::default() };
        self.entered.clear();
        self.running.clear();
    }

    #[inline]
    pub(crate) fn is_resting(&self, rule: RuleIndex) -> bool {
        self[rule].rest.is_resting(self.clock)
    }

    /// Why a rule may not run now, if it may not.
    #[inline]
    pub(crate) fn refusal(&self, rule: RuleIndex) -> Option<SkipReason> {
        let gate = self.gate?;
        if self.is_resting(rule) {
            return Some(SkipReason::Resting);
        }
        self[rule].exceeds(gate.ration?).then_some(SkipReason::Overload)
    }

    /// Begins a rule's work, if it may run. `used` is the fuel that the call has used so far.
    #[inline]
    pub(crate) fn enter(&mut self, rule: RuleIndex, used: u64) -> bool {
        if self.is_aside(rule) {
            return false;
        }
        if let Some(reason) = self.refusal(rule) {
            self.set_aside(rule);
            self.refused.push((rule, reason));
            return false;
        }
        self.pay_up_to(used);
        if self[rule].share.0 != self.call {
            self[rule].share = (self.call, self.entered.len());
            self.entered.push(Share { rule, ..Share::default() });
        }
        self.running.push(self[rule].share.1);
        true
    }

    /// False if no rule was running.
    #[inline]
    pub(crate) fn leave(&mut self, used: u64) -> bool {
        self.pay_up_to(used);
        self.running.pop().is_some()
    }

    /// How many rules are running, one inside another.
    pub(crate) fn depth(&self) -> usize {
        self.running.len()
    }

    #[inline]
    fn pay_up_to(&mut self, used: u64) {
        if let Some(&place) = self.running.last() {
            self.entered[place].fuel += used.saturating_sub(self.mark);
        }
        self.mark = used;
    }

    /// Shares out all the fuel of a call that has ended.
    #[inline]
    pub(crate) fn end_call(&mut self, used: u64) {
        self.own.fuel = used;
        if self.entered.is_empty() {
            return;
        }
        self.pay_up_to(used);
        for share in &self.entered {
            self.own.fuel = self.own.fuel.saturating_sub(share.fuel);
            let counters = &mut self.accounts[share.rule as usize].counters;
            counters.calls += 1;
            counters.fuel = counters.fuel.saturating_add(share.fuel);
            counters.most_fuel = counters.most_fuel.max(share.fuel);
        }
    }

    /// The share of the rule that is running.
    #[inline]
    pub(crate) fn current(&mut self) -> &mut Share {
        match self.running.last() {
            Some(&place) => &mut self.entered[place],
            None => &mut self.own,
        }
    }

    /// The module's own share first.
    #[inline]
    pub(crate) fn shares(&self) -> impl Iterator<Item = Share> {
        [self.own].into_iter().chain(self.entered.iter().copied())
    }

    /// The rule to blame for a fault. A call's fuel is shared, so running out is the fault of the
    /// rule that took the most, and not of the one that happened to come last.
    #[cold]
    pub(crate) fn blame(&mut self, kind: FaultKind) -> RuleIndex {
        let greediest =
            self.shares().max_by_key(|share| share.fuel).filter(|_| kind == FaultKind::Fuel);
        greediest.map_or(self.current().rule, |share| share.rule)
    }

    /// How many events the running rule has asked for in a chain, and how many its whole module
    /// had before this call.
    pub(crate) fn caused(&mut self, chain: u32) -> (u64, u64) {
        let Share { rule, causes, .. } = *self.current();
        let before = |rule, all| self.chains.get(&(chain, rule, all)).copied().unwrap_or(0);
        (before(rule, false) + u64::from(causes), before(self.own.rule, true))
    }

    /// How many events a chain began with, unless it was the running rule that asked for them.
    pub(crate) fn breadth(&mut self, chain: u32) -> u64 {
        let rule = self.current().rule;
        self.breadths.get(&chain).filter(|(_, first)| *first != rule).map_or(0, |first| first.0)
    }

    /// Counts the events that a call has asked for, now that it has committed.
    pub(crate) fn extend_chain(&mut self, chain: u32, is_first: bool) {
        if self.chains.len() >= MOST_CHAINS {
            self.chains.retain(|&(other, ..), _| chain.wrapping_sub(other) < 64);
            self.breadths.retain(|&other, _| chain.wrapping_sub(other) < 64);
        }
        let widest = self.shares().max_by_key(|share| share.causes).unwrap_or_default();
        if is_first && widest.causes > 1 {
            let breadth = self.breadths.entry(chain).or_default();
            *breadth = (*breadth).max((widest.causes.into(), widest.rule));
        }
        for share in [&self.own].into_iter().chain(&self.entered).filter(|share| share.causes > 0) {
            for key in [(chain, share.rule, false), (chain, self.own.rule, true)] {
                *self.chains.entry(key).or_default() += u64::from(share.causes);
                self.extensions.push((key, share.causes.into()));
            }
        }
    }

    #[inline]
    pub(crate) fn begin_event(&mut self) {
        self.extensions.clear();
    }

    /// Takes back what the event in hand has asked for.
    pub(crate) fn undo_chains(&mut self) {
        for (key, count) in self.extensions.drain(..) {
            self.chains.entry(key).and_modify(|all| *all = all.saturating_sub(count));
        }
    }

    pub(crate) fn end_chains(&mut self) {
        self.chains.clear();
        self.breadths.clear();
    }
}

impl Index<RuleIndex> for Ledger {
    type Output = Account;

    #[inline]
    fn index(&self, rule: RuleIndex) -> &Account {
        &self.accounts[rule as usize]
    }
}

impl IndexMut<RuleIndex> for Ledger {
    #[inline]
    fn index_mut(&mut self, rule: RuleIndex) -> &mut Account {
        &mut self.accounts[rule as usize]
    }
}
