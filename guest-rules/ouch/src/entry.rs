//! One text, and when it applies.

use std::ops::RangeInclusive;

use tussle_quicktext::Template;
use tussle_sdk::{Entity, Hit, random};

use crate::ids::IdSet;
use crate::motion::Motion;
use crate::predicate::Predicate;

/// The groups of entries for each sort of event.
#[derive(Debug, Default)]
pub struct Sections {
    pub damage: Vec<Vec<Entry>>,
    pub healing: Vec<Vec<Entry>>,
    pub death: Vec<Vec<Entry>>,
}

#[derive(Debug)]
pub struct Entry {
    pub text: Template,
    /// None for every damage type.
    pub types: Option<IdSet>,
    pub bounds: RangeInclusive<f32>,
    pub conditions: Vec<(Party, Predicate)>,
    pub chance: f64,
    pub motion: Motion,
}

/// Whom a predicate is about.
#[derive(Clone, Copy, Debug)]
pub enum Party {
    Subject,
    Attacker,
    Source,
}

/// The damage, healing or death in hand.
pub struct Occasion<'a> {
    pub subject: Entity,
    pub amount: f64,
    /// None for healing.
    pub hit: Option<&'a Hit>,
}

impl<'a> Occasion<'a> {
    pub fn of_hit(hit: &'a Hit, amount: f64) -> Self {
        Self { subject: hit.victim(), amount, hit: Some(hit) }
    }

    /// The amount as Minecraft holds it, which is what files were written against.
    pub fn single_amount(&self) -> f32 {
        (self.amount as f32).clamp(f32::MIN, f32::MAX)
    }

    pub fn party(&self, party: Party) -> Option<Entity> {
        match party {
            Party::Subject => Some(self.subject),
            Party::Attacker => self.hit?.attacker(),
            // In melee the attacker is also what struck, and hosts need not say so twice.
            Party::Source => self.hit.and_then(|hit| hit.source().or_else(|| hit.attacker())),
        }
    }
}

impl Entry {
    /// An entry that always applies.
    pub fn new(text: Template) -> Self {
        Self {
            text,
            types: None,
            bounds: f32::NEG_INFINITY..=f32::INFINITY,
            conditions: Vec::new(),
            chance: 1.0,
            motion: Motion::default(),
        }
    }

    /// Makes every test but that of the damage type, which is its group's job.
    pub fn passes(&self, occasion: &Occasion<'_>) -> bool {
        self.bounds.contains(&occasion.single_amount())
            && self.conditions.iter().all(|(party, test)| test.holds(occasion.party(*party)))
            && random::chance(self.chance)
    }
}
