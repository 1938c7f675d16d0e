//! Tries rules, and does their actions.

use std::borrow::Cow;

use tussle_sdk::Entity;
use tussle_sdk::state::{self, Key};

use super::Turn;
use super::party::{Party, owner_or_map};
use super::scene::Scene;
use crate::book::{Action, Aim, Group, List, MAX_RUN_DEPTH, Rule, Step, Trigger};
use crate::expr::{SkipReason, Ticks};
use crate::scope::Class;

impl<'a> Scene<'a> {
    /// The places of the rules that may be for an entity, or with none for the map.
    #[inline(always)]
    fn places(&self, trigger: Trigger, me: Option<Party<'a>>) -> Cow<'a, [usize]> {
        self.program.index.rules(trigger, me.map(|me| me.entity), || self.identity(me?).mob)
    }

    /// Those rules.
    pub fn rules(
        &self,
        trigger: Trigger,
        me: Option<Party<'a>>,
    ) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let (places, rules) = (self.places(trigger, me), &self.book.rules);
        (0..places.len()).map(move |index| &rules[places[index]])
    }

    /// Fires the subject's rules, or with no subject the map's.
    #[inline(always)]
    pub fn fire(&self, trigger: Trigger) {
        if self.program.index.has(trigger) {
            self.try_rules(trigger, self.subject.as_ref());
        }
    }

    #[inline(always)]
    pub fn fire_for_attacker(&self, trigger: Trigger) {
        if self.attacker.is_some() && self.program.index.has(trigger) {
            self.try_rules(trigger, self.attacker.as_ref());
        }
    }

    /// Tries each of an entity's rules in order, until one cancels the event.
    fn try_rules(&self, trigger: Trigger, me: Option<&Party<'a>>) {
        for &place in &*self.places(trigger, me.copied()) {
            let rule = &self.book.rules[place];
            if self.is_cancelled() || !(rule.named.is_empty() || self.is_named_by(rule)) {
                continue;
            }
            let turn = Turn::new(self, rule.name(), me.copied());
            match !rule.needs_class_check() || self.is_for(rule, turn.me) {
                true => turn.try_rule(rule),
                false => turn.announce(&"`self` is not whom it is `for`"),
            }
        }
    }

    #[inline(never)]
    fn is_named_by(&self, rule: &Rule) -> bool {
        let mut aliases = self.words.aliases.split_whitespace().filter(|_| rule.ignores_prefix());
        rule.answers_to(self.words.name) || aliases.any(|alias| rule.answers_to(alias))
    }

    /// Whether a rule's `for` takes in an entity.
    pub fn is_for(&self, rule: &Rule, me: Option<Party<'_>>) -> bool {
        let classes: &[Class] = rule.classes.as_deref().unwrap_or_default();
        classes.is_empty() || me.is_some_and(|me| classes.iter().any(|class| self.is(me, class)))
    }
}

impl<'a> Turn<'a> {
    /// Fires a rule that is for `self`, if its conditions allow.
    #[inline(always)]
    pub fn try_rule(&self, rule: &Rule) {
        self.scene.within(
            rule.account,
            #[inline(always)]
            || {
                if self.admits(rule) {
                    self.announce(&"fired");
                    if let Some(cooldown) = &rule.cooldown {
                        self.start_cooldown(self.rule, cooldown);
                    }
                    if rule.restarts {
                        self.drop_waits();
                    }
                    self.perform(&rule.actions);
                }
            },
        );
    }

    #[inline(always)]
    fn admits(&self, rule: &Rule) -> bool {
        if self.scene.is_caused_by(self.rule) {
            self.announce(&"its own action caused this event");
            return false;
        }
        (rule.phases.is_empty() || self.is_in_phase(&rule.phases))
            && (rule.cooldown.is_none() || self.has_cooled_down())
            && self.refusal(&rule.gate).map(|why| self.announce(&why)).is_none()
    }

    #[inline(never)]
    fn is_in_phase(&self, phases: &[String]) -> bool {
        let now = self.me.and_then(|me| self.scene.phase_of(me)).map(|phase| &phase.name);
        let is_in = now.is_some_and(|now| phases.contains(now));
        if !is_in {
            self.announce(&format_args!("the phase is `{}`", now.map_or("none", String::as_str)));
        }
        is_in
    }

    /// The ticks left on the cooldown of a rule or list. The tick of its end is stored.
    pub(super) fn cooldown_left(&self, name: &str) -> u64 {
        let end = Key::<u64>::new(&["cooldown/", name].concat()).get(owner_or_map(self.me));
        end.map_or(0, |end| end.saturating_sub(state::now()))
    }

    #[inline(never)]
    fn has_cooled_down(&self) -> bool {
        let left = self.cooldown_left(self.rule);
        if left > 0 {
            self.announce(&format_args!("cooling down for {left} more ticks"));
        }
        left == 0
    }

    #[inline(never)]
    pub(super) fn start_cooldown(&self, name: &str, cooldown: &Ticks) {
        match self.ticks(cooldown) {
            Ok(0) => {}
            Ok(ticks) => {
                let end = state::now().saturating_add(ticks.into());
                Key::new(&["cooldown/", name].concat()).set_for(owner_or_map(self.me), &end, ticks);
            }
            Err(reason) => self.report_skip("cooldown", reason),
        }
    }

    /// Does a list of actions, at the top of a rule.
    #[inline(always)]
    pub fn perform(&self, list: &List) {
        self.resume(list, 0);
    }

    /// Does a list from just after this many of its waits.
    #[inline(always)]
    pub fn resume(&self, list: &List, waits_passed: usize) {
        if let Err(reason) = self.run_from(list, waits_passed) {
            self.report_skip("do", reason);
        }
    }

    /// Does a list for an action. It fails only if the rule may do no more.
    pub fn run(&self, list: &List) -> Result<(), SkipReason> {
        if self.depth == MAX_RUN_DEPTH {
            return Err(SkipReason::TooManyActions);
        }
        self.afford(1)?;
        Self { depth: self.depth + 1, ..*self }.run_from(list, 0)
    }

    fn run_from(&self, list: &List, waits_passed: usize) -> Result<(), SkipReason> {
        let mut waits = 0;
        for (place, action) in list.actions.iter().enumerate() {
            let is_done = waits < waits_passed;
            waits += usize::from(matches!(action.step, Step::Wait(_)));
            if is_done {
                continue;
            }
            if let Some(why) = self.refusal(&action.gate) {
                self.explain_skip(action.verb, &why);
                self.afford(1)?;
                continue;
            }
            let result = match &action.step {
                Step::Stop => return Ok(()),
                Step::Wait(ticks) => match self.ticks(ticks) {
                    Ok(ticks) => return self.wait(list, waits, ticks, None),
                    Err(reason) => Err(reason),
                },
                Step::Do(_) if self.is_set_for(action) => self.act(action, list, place),
                Step::Do(_) => self.act_otherwise(action, list, place),
            };
            self.skip_or_stop(action, result)?;
            if action.reach.is_instead {
                break;
            }
        }
        Ok(())
    }

    /// Whether [`doing`](Self::doing) would change nothing, so that the turn need not be copied.
    #[inline(always)]
    fn is_set_for(&self, action: &Action) -> bool {
        self.is_cosmetic != action.nature.is_essential
            && self.measure == self.scene.measure(self.me, action.nature)
    }

    #[inline(never)]
    fn act_otherwise(&self, action: &Action, list: &List, place: usize) -> Result<(), SkipReason> {
        self.doing(action).act(action, list, place)
    }

    pub(super) fn doing(&self, action: &Action) -> Self {
        let measure = self.scene.measure(self.me, action.nature);
        Self { is_cosmetic: !action.nature.is_essential, measure, ..*self }
    }

    /// Does the action at this place in a list.
    #[inline(always)]
    fn act(&self, action: &Action, list: &List, place: usize) -> Result<(), SkipReason> {
        self.afford(1)?;
        match (&action.aim, &action.step) {
            (Some(aim), _) => self.act_as_aimed(aim, list, place),
            (None, _) if !self.group.is_empty() && action.reach.is_for_each => {
                self.act_on(list, place, self.group)
            }
            (None, _) if self.each.as_ref().is_some_and(|each| self.spares(action, each)) => Ok(()),
            (None, &Step::Do(number)) => self.scene.program.operations[number](self),
            (None, _) => Ok(()),
        }
    }

    #[inline(never)]
    fn act_as_aimed(&self, aim: &Aim, list: &List, place: usize) -> Result<(), SkipReason> {
        let action = &list.actions[place];
        if aim.is_everyone()
            && self.may_postpone(action)
            && self.scene.is_too_busy_for(Entity::online_count())
        {
            return self.postpone(list, place, None);
        }
        let (reach, &Step::Do(number)) = (action.reach, &action.step) else { return Ok(()) };
        let operation = &self.scene.program.operations[number];
        if self.is_placed && reach.is_at_place && matches!(aim.group, Group::Targets) {
            return operation(self);
        }
        let targets = match self.select(aim, action.nature.is_physical) {
            Err(SkipReason::Absent) if reach.is_even_if_none => Vec::new(),
            targets => targets?,
        };
        if targets.is_empty() && !reach.is_even_if_none {
            self.explain_skip(action.verb, &"it found no target");
            Ok(())
        } else if targets.is_empty() || reach.is_together {
            operation(&Turn { is_placed: false, ..self.for_group(&targets) })
        } else {
            self.act_on(list, place, &targets)
        }
    }

    #[inline(always)]
    fn spares(&self, action: &Action, target: &Party<'_>) -> bool {
        let is_spared = target.has_died && action.ends_at_death;
        if is_spared {
            self.explain_skip(action.verb, &"its target has died since");
        }
        is_spared
    }

    fn may_postpone(&self, action: &Action) -> bool {
        !self.is_in_group && action.nature.is_essential && !action.nature.needs_event
    }

    /// Does one of a list's actions to each target. In a busy event, some players may get it later.
    pub fn act_on(
        &self,
        list: &List,
        place: usize,
        targets: &[Party<'a>],
    ) -> Result<(), SkipReason> {
        let Some(action @ Action { step: Step::Do(number), .. }) = list.actions.get(place) else {
            return Ok(());
        };
        let operation = &self.scene.program.operations[*number];
        let is_group = targets.len() > 1;
        let (may_wait, mut later) = (is_group && self.may_postpone(action), Vec::new());
        for (index, &target) in targets.iter().enumerate() {
            if self.spares(action, &target) {
                continue;
            }
            // Only those who are online can be found again by their ids.
            if may_wait
                && (!later.is_empty() || self.scene.is_too_busy_for((targets.len() - index) as u32))
                && self.scene.is_online(target)
            {
                later.push(target.id());
                continue;
            }
            self.afford(u32::from(index > 0))?;
            let is_in_group = self.is_in_group | is_group;
            let turn =
                Self { each: Some(target), group: &[], is_in_group, is_placed: false, ..*self };
            self.skip_or_stop(action, operation(&turn))?;
        }
        if later.is_empty() { Ok(()) } else { self.postpone(list, place, Some(later)) }
    }

    /// An action that could not be done is reported, and the rest go on.
    #[inline(always)]
    fn skip_or_stop(
        &self,
        action: &Action,
        result: Result<(), SkipReason>,
    ) -> Result<(), SkipReason> {
        match result {
            Err(SkipReason::TooManyActions) => result,
            Err(SkipReason::TooManyCosmetics) if self.is_cosmetic => result,
            Err(reason) => {
                self.report_skip(action.verb, reason);
                Ok(())
            }
            Ok(()) => Ok(()),
        }
    }
}
