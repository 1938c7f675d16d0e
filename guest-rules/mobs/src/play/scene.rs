//! The event in hand, and what the rules have decided about it so far.

use std::cell::{Cell, OnceCell};

use tussle_sdk::report::Explainer;
use tussle_sdk::{Death, Entity, EntityId, Heal, Hit, Item, Symbol, Verdict, event};

use super::allowance::Tally;
use super::index::Identity;
use super::party::Party;
use super::standings::Standings;
use super::surroundings::Surroundings;
use super::{Cause, Program};
use crate::book::{Book, Mob};
use crate::scope::{Class, DamageClass};

pub struct Scene<'a> {
    pub program: &'a Program,
    pub book: &'a Book,
    pub explainer: Explainer,
    /// Whom the event is about, and around whom the host looked.
    pub subject: Option<Party<'a>>,
    pub victim: Option<Party<'a>>,
    pub attacker: Option<Party<'a>>,
    pub hit: Option<&'a Hit>,
    pub death: Option<&'a Death>,
    pub item: Option<Item>,
    pub words: &'a Words<'a>,
    /// Whether the subject is dying or going.
    pub is_parting: bool,
    /// Who died or was removed, if that is what the rules answer, even after a `wait`.
    pub ended: Option<EntityId>,
    pub is_timer: bool,
    /// Whether the game has yet to take or give the subject's health.
    pub is_pending: bool,
    pub amount: Cell<f64>,
    pub verdict: Cell<Verdict>,
    /// What the subject is becoming, which its snapshot cannot show yet.
    pub newborn: Cell<Option<Newborn>>,
    pub tally: Tally,
    pub standings: Standings,
    /// Boxed, as most events never look around.
    pub surroundings: OnceCell<Box<Surroundings>>,
    /// The handle whose tags were last read, and what they told.
    pub identified: Cell<Option<(u32, Identity)>>,
}

/// The texts of an event. They are apart, as a hit has none.
pub struct Words<'a> {
    pub name: &'a str,
    /// A command's names, between spaces, if it has several.
    pub aliases: &'a str,
    /// None unless it is a command.
    pub args: Option<&'a str>,
    /// The data of the projectile whose list is in hand, even after a `wait`.
    pub flight: &'a str,
}

impl Words<'_> {
    pub const NONE: Words<'static> = Words { name: "", aliases: "", args: None, flight: "" };
}

#[derive(Clone, Copy)]
pub struct Newborn {
    pub id: EntityId,
    pub identity: Identity,
    /// Its health and maximum health.
    pub health: Option<(f64, f64)>,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(program: &'a Program, subject: Option<Entity>) -> Self {
        Self {
            program,
            book: &program.book,
            explainer: Explainer::current(),
            subject: subject.map(Party::present),
            victim: None,
            attacker: None,
            hit: None,
            death: None,
            item: None,
            words: &Words::NONE,
            is_parting: false,
            ended: None,
            is_timer: false,
            is_pending: false,
            amount: Cell::new(0.0),
            verdict: Cell::new(Verdict::Keep),
            newborn: Cell::new(None),
            tally: Tally::default(),
            standings: Standings::default(),
            surroundings: OnceCell::new(),
            identified: Cell::new(None),
        }
    }

    #[inline(always)]
    pub fn of_hit(program: &'a Program, hit: &'a Hit) -> Self {
        Self {
            victim: Some(Party::present(hit.victim())),
            attacker: hit.attacker().map(Party::present),
            hit: Some(hit),
            amount: hit.amount().into(),
            ..Self::new(program, Some(hit.victim()))
        }
    }

    /// A hit that has happened. Its amount is the health that it really took.
    #[inline(always)]
    pub fn after_hit(program: &'a Program, hit: &'a Hit) -> Self {
        Self { amount: hit.health_lost().into(), ..Self::of_hit(program, hit) }
    }

    /// A mob is gone for good.
    pub fn parting(program: &'a Program, mob: Entity) -> Self {
        Self { is_parting: true, ended: Some(mob.id()), ..Self::new(program, Some(mob)) }
    }

    #[inline(always)]
    pub fn of_heal(program: &'a Program, heal: &Heal) -> Self {
        Self { amount: heal.amount().into(), ..Self::new(program, Some(heal.entity())) }
    }

    /// Plays an event that has a verdict.
    #[inline(always)]
    pub fn play(&self, play: impl FnOnce(&Self)) -> Verdict {
        play(self);
        self.verdict.get()
    }

    pub fn is_cancelled(&self) -> bool {
        matches!(self.verdict.get(), Verdict::Cancel)
    }

    /// An amount that is already final stays so.
    #[inline(always)]
    pub fn set_amount(&self, amount: f64, is_final: bool) {
        self.amount.set(amount);
        self.verdict.set(match self.verdict.get() {
            Verdict::Cancel => Verdict::Cancel,
            Verdict::Final(_) => Verdict::Final(amount),
            _ if is_final || self.hit.is_some_and(Hit::is_final) => Verdict::Final(amount),
            _ => Verdict::Amount(amount),
        });
    }

    #[inline(never)]
    pub fn source(&self) -> Option<Party<'a>> {
        event::source().map(Party::present)
    }

    /// The weapon, or the item that was gained or used.
    pub fn item(&self) -> Option<Item> {
        self.item.or_else(|| self.hit?.weapon())
    }

    pub fn damage_is(&self, class: &DamageClass) -> bool {
        self.hit.is_some_and(|hit| match class {
            DamageClass::Type(name) => hit.damage_type() == name.symbol(),
            DamageClass::Tag(name) => hit.has_damage_tag(name.symbol()),
        })
    }

    /// The rule whose action caused this event.
    pub fn cause(&self) -> Option<String> {
        (event::depth() > 0).then(|| Some(Cause::parse(&event::cause_label())?.rule.into()))?
    }

    /// Whether it was this rule's action, or that of an aura which it gave.
    #[inline(always)]
    pub fn is_caused_by(&self, rule: &str) -> bool {
        event::depth() > 0 && is_labelled(rule)
    }

    #[inline(always)]
    pub fn as_newborn(&self, party: Party<'_>) -> Option<Newborn> {
        self.newborn.get().is_some().then(|| self.newborn_if_it_is(party.entity))?
    }

    #[inline(never)]
    fn newborn_if_it_is(&self, entity: Entity) -> Option<Newborn> {
        self.newborn.get().filter(|newborn| newborn.id == entity.id())
    }

    #[inline(always)]
    pub fn identity(&self, party: Party<'_>) -> Identity {
        match (self.as_newborn(party), self.identified.get()) {
            (Some(newborn), _) => newborn.identity,
            (_, Some((handle, identity))) if handle == party.entity.handle() => identity,
            _ => {
                let identity = self.program.index.identify(party.entity);
                self.identified.set(Some((party.entity.handle(), identity)));
                identity
            }
        }
    }

    pub fn mob_of(&self, party: Party<'_>) -> Option<&'a Mob> {
        self.book.mobs.get(self.identity(party).mob?)
    }

    /// The subject, if it is one of the book's mobs.
    pub fn subject_mob(&self) -> Option<(Party<'a>, &'a Mob)> {
        self.subject.and_then(|subject| Some((subject, self.mob_of(subject)?)))
    }

    pub fn is(&self, party: Party<'_>, class: &Class) -> bool {
        match class {
            Class::All => true,
            Class::Players => party.is_player(),
            Class::Mobs => !party.is_player(),
            Class::Kind(kind) if party.memory.is_some() => party.kind() == kind.as_str(),
            Class::Kind(kind) => party.entity.kind() == kind.symbol(),
            Class::Tag(tag) => party.entity.has_tag(tag.symbol()),
            Class::Faction(tag, _) => self.is_in_faction(party, tag),
            Class::Family(family) => {
                self.identity(party).mob.is_some_and(|mob| family.binary_search(&mob).is_ok())
            }
        }
    }

    /// The health and maximum health that a new mob is getting.
    #[inline(always)]
    fn given_health(&self, party: Party<'_>) -> Option<(f64, f64)> {
        self.as_newborn(party)?.health
    }

    #[inline(always)]
    pub fn health(&self, party: Party<'_>) -> Option<f64> {
        let entity = party.seen().ok()?;
        Some(self.given_health(party).map_or_else(|| entity.health(), |given| given.0))
    }

    #[inline(always)]
    pub fn max_health(&self, party: Party<'_>) -> Option<f64> {
        let entity = party.seen().ok()?;
        Some(self.given_health(party).map_or_else(|| entity.max_health(), |given| given.1))
    }

    /// From 0 to 1.
    #[inline(always)]
    pub fn health_share(&self, party: Party<'_>) -> Option<f64> {
        let entity = party.seen().ok()?;
        let (health, full) =
            self.given_health(party).unwrap_or_else(|| (entity.health(), entity.max_health()));
        (full > 0.0).then(|| (health / full).clamp(0.0, 1.0))
    }

    pub fn related(&self, party: Party<'_>, relation: &str) -> Option<Party<'a>> {
        party.seen().ok()?.related(Symbol::new(relation)).next().map(Party::present)
    }

    pub fn target_of(&self, party: Party<'_>) -> Option<Party<'a>> {
        self.related(party, "target").or_else(|| self.chosen_foe(party))
    }
}

#[inline(never)]
fn is_labelled(rule: &str) -> bool {
    Cause::parse(&event::cause_label()).is_some_and(|cause| cause.involves(rule))
}
