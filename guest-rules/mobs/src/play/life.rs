//! A mob's life: becoming what the book defines, taking hits, and dying.

use tussle_sdk::event::{self, Birth};
use tussle_sdk::{Symbol, Verdict, effects};

use super::index::Identity;
use super::party::Party;
use super::scene::{Newborn, Scene};
use super::{Summons, Turn, bar, bodies, levels};
use crate::book::{Mob, Prevented, Trigger};
use crate::expr::{Message, SkipReason, Value};
use crate::source::Name;

impl<'a> Scene<'a> {
    pub fn spawn(&self) {
        let Some(me) = self.subject else { return };
        let mut identity = self.identity(me);
        let (label, birth) = (event::cause_label(), event::birth());
        let mut summons = Summons::default();
        if birth != Birth::New && self.prevents_birth(me, birth) {
            return self.verdict.set(Verdict::Cancel);
        } else if birth == Birth::Remnant {
            self.make_plain(me);
            identity = Identity::default();
        } else if birth == Birth::Converted && (identity.mob.or(identity.spawner)).is_some() {
            // With an old body, a `convert` follows.
            if event::old_body().is_none() {
                self.restore_max_health(me);
                self.restore_attributes(me);
                self.resume(me);
            }
            return;
        } else if let Some(labelled) = Summons::parse(&label) {
            summons = labelled;
            identity.mob = self.book.mob(summons.mob);
            identity.spawner = self.book.spawner(summons.spawner);
            self.enlist(me);
        } else if identity.mob.is_none() && event::reason().name() != "summoned" {
            identity.mob = self.replacer(me);
            if let Some(mob) = identity.mob.map(|mob| &self.book.mobs[mob])
                && let Some(kind) = mob.kind.as_ref().filter(|_| !self.suits(me, mob))
            {
                // A game whose conversion is cancelled keeps the old body, and tries again.
                if birth == Birth::Converted {
                    return self.make_mob(me, Identity::default(), summons);
                }
                Summons::of(&mob.id).send(kind.as_str(), me.entity.position(), None, None);
                return self.verdict.set(Verdict::Cancel);
            }
        }
        self.make_mob(me, identity, summons);
    }

    /// Whether a spawn can be made into a mob where it stands. A boss is no jockey.
    fn suits(&self, me: Party<'a>, mob: &Mob) -> bool {
        let is_jockey = || ["vehicle", "passenger"].iter().any(|it| self.related(me, it).is_some());
        mob.kind.as_ref().is_some_and(|kind| kind.symbol() == me.entity.kind())
            && !((mob.is_boss() || mob.prevents(Prevented::Jockeys)) && is_jockey())
    }

    /// The first mob that wants this spawn's place.
    fn replacer(&self, me: Party<'a>) -> Option<usize> {
        let kind = me.entity.kind();
        self.program.index.replacers(kind).iter().copied().find(|&place| {
            let mob = &self.book.mobs[place];
            let mut replacements = mob.replaces.iter().filter(|one| one.kind.symbol() == kind);
            let wants_it = || {
                replacements.any(|replacement| {
                    let refusal = Turn::new(self, &mob.id, Some(me)).refusal(&replacement.gate);
                    let step = format_args!("{} replaces it", mob.id);
                    self.explainer.text(step, refusal.as_deref().unwrap_or("yes"));
                    refusal.is_none()
                })
            };
            self.within(mob.account, wants_it).unwrap_or(false)
        })
    }

    fn make_mob(&self, me: Party<'a>, identity: Identity, summons: Summons<'_>) {
        let health = event::given_max_health().map(|full| (full, full));
        self.newborn.set(Some(Newborn { id: me.id(), identity, health }));
        summons.level.into_iter().for_each(|level| self.give_level(me, level));
        if let Some(mob) = self.mob_of(me) {
            let turn = Turn::new(self, &mob.id, Some(me));
            effects::add_tag(me.entity, &mob.tag);
            self.within(mob.account, || {
                let is_given = || summons.level.or_else(|| levels::tagged(me)).is_some();
                if let Some(level) = mob.level.as_ref().filter(|_| !is_given()) {
                    turn.attempt("level", || {
                        turn.whole(level).map(|level| self.give_level(me, level))
                    });
                }
                turn.give_health(me, mob, 1.0);
                apply_definition(&turn, me, mob);
                turn.give_manner(me, mob);
                self.show_name(me, true);
            });
        }
        self.fire(Trigger::Spawn);
        if !self.is_cancelled() {
            // Again, if it shows a variable that the rules may have set.
            if let Some(mob) =
                self.mob_of(me).filter(|mob| mob.name.as_ref().is_some_and(Message::varies))
            {
                self.within(mob.account, || self.show_name(me, false));
            }
            self.seat(me, summons.is_mount);
            self.enrol(me, true);
            self.open_phases(me);
            self.wake(me, true);
        }
    }

    /// The game has saved its health, attributes and equipment, so those are left alone.
    pub fn loaded(&self) {
        if let Some(me) = self.subject {
            self.resume(me);
            self.fire(Trigger::Loaded);
        }
    }

    fn resume(&self, me: Party<'a>) {
        bar::hide(me.entity);
        self.enrol(me, false);
        self.resume_auras(me);
        self.show_model(me);
        self.wake(me, true);
    }

    pub fn unloaded(&self) {
        if let Some(me) = self.subject {
            bar::hide(me.entity);
            self.hold_place(me);
        }
    }

    #[inline(always)]
    pub fn resist(&self) {
        if self.program.index.has_resists {
            self.apply_resistances();
        }
    }

    #[inline(never)]
    fn apply_resistances(&self) {
        let Some((me, mob)) = self.subject_mob().filter(|_| !self.is_cancelled()) else { return };
        let turn = Turn::new(self, &mob.id, Some(me));
        for (class, share) in mob.resist.iter().filter(|(class, _)| self.damage_is(class)) {
            self.within(mob.account, || {
                turn.attempt("resist", || {
                    let share = turn.number(share)?;
                    let amount = (self.amount.get() * (1.0 - share)).min(f64::MAX);
                    let percent = Value::Number(share * 100.0);
                    self.explainer
                        .number(format_args!("{} resists {percent}% of {class}", mob.id), amount);
                    self.set_amount(amount, false);
                    if share >= 1.0 {
                        self.verdict.set(Verdict::Cancel);
                    }
                    Ok(())
                })
            });
        }
    }

    /// The subject has lost health.
    pub fn wounded(&self) {
        let Some(me) = self.subject else { return };
        if let Some((attacker, account)) = self.attacker.zip(self.keeper_of_shares(me)) {
            self.within(account, || self.count_hit(me, attacker, self.amount.get()));
        }
        if me.is_alive() {
            self.advance_phases(me);
            self.show_health();
            self.wake(me, false);
        }
    }

    pub fn show_health(&self) {
        if let Some((me, mob)) = self.subject_mob().filter(|(_, mob)| mob.shows_health()) {
            self.within(mob.account, || {
                self.show_name(me, false);
                self.update_bar(me);
            });
        }
    }

    pub(super) fn show_name(&self, me: Party<'a>, is_new: bool) {
        let Some(mob) = self.mob_of(me) else { return };
        if let Some(name) = mob.name.as_ref().filter(|name| is_new || name.varies()) {
            effects::set_name(
                me.entity,
                Some(&Turn::new(self, &mob.id, Some(me)).mob_name(me, name)),
            );
        }
    }

    /// The subject has died or is gone.
    pub fn depart(&self) {
        if let Some(me) = self.subject {
            bar::hide(me.entity);
            self.release(me);
            bodies::forget_former(me.entity);
        }
    }
}

impl Turn<'_> {
    /// Does one part of a definition, and goes on if it cannot be done.
    pub(super) fn attempt(&self, key: &str, work: impl FnOnce() -> Result<(), SkipReason>) {
        if let Err(reason) = self.afford(1).and_then(|()| work()) {
            self.report_skip(key, reason);
        }
    }

    /// Gives the scene's newborn its maximum health, and this share of it.
    pub(super) fn give_health(&self, me: Party<'_>, mob: &Mob, share: f64) {
        self.attempt("health", || {
            if let Some(full) = mob.health.as_ref().map(|health| self.number(health)).transpose()? {
                // Raising the maximum leaves the health where it was.
                effects::set_attribute(me.entity, "max_health", full);
                effects::set_health(me.entity, full * share);
                let health = Some((full * share, full));
                self.scene.newborn.update(|it| it.map(|it| Newborn { health, ..it }));
            }
            Ok(())
        });
    }

    pub(super) fn give_attributes(&self, me: Party<'_>, mob: &Mob) {
        for (name, value) in &mob.attributes {
            self.attempt(name.as_str(), || {
                self.number(value).map(|it| effects::set_attribute(me.entity, name.as_str(), it))
            });
        }
    }
}

fn apply_definition(turn: &Turn<'_>, me: Party<'_>, mob: &Mob) {
    for tag in mob.tags.iter().map(Name::as_str) {
        turn.attempt("tags", || {
            effects::add_tag(me.entity, tag);
            Ok(())
        });
    }
    turn.give_attributes(me, mob);
    // Its own properties come after these, and so win.
    if mob.is_boss() {
        effects::set_number(me.entity, "persistent", 1.0);
        if me.entity.flag(Symbol::new("baby")) {
            effects::set_number(me.entity, "baby", 0.0);
        }
    }
    for setting in &mob.properties {
        turn.attempt("properties", || turn.apply(setting));
    }
    for (slot, item) in &mob.equipment {
        turn.attempt(slot.as_str(), || {
            let item = item.as_ref().map(|item| turn.item(item)).transpose()?;
            effects::equip(me.entity, slot.as_str(), item.flatten());
            Ok(())
        });
    }
}
