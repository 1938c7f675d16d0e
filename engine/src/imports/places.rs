//! `places`: questions about the world.
//!
//! The engine never calls a game. So a new question gets no answer, its event is undone once the call
//! has ended, and the host sends the event again with the answer in it.

use smol_str::SmolStr;

use super::wit::types::Vector;
use super::{Call, Result, Violation, lift_vector, name, not_negative};
use crate::state::RuleIndex;
use crate::{FaultKind, MAX_QUESTIONS, Question, Topic, Value};

/// How many times one event may be undone for questions.
const MAX_ROUNDS: u32 = 16;

/// The most places that one event looks around.
const MAX_LOOKS: usize = 64;

const MAX_RADIUS: f64 = 128.0;
const MAX_SIGHT: f64 = 256.0;

/// No game has blocks past this, and a place within it is exact in any host's JSON.
const WORLD_EDGE: f64 = (1 << 25) as f64;

/// The fuel for the host's work: for any question, for each block that it must test, and for each
/// chunk in which it must look for entities.
const QUESTION_FUEL: usize = 200;
const BLOCK_FUEL: usize = 10;
const CHUNK_FUEL: usize = 50;

/// What the event in hand has asked that has no answer yet.
#[derive(Default)]
pub(crate) struct Questions {
    /// Whether the event can be undone, and its host will answer.
    pub(crate) is_open: bool,
    pub(crate) new: Vec<Question>,
    /// A rule that has asked more than one event may.
    pub(crate) refused: Option<RuleIndex>,
}

impl Questions {
    /// Whether the event in hand must be undone.
    #[inline]
    pub(crate) fn is_waiting(&self) -> bool {
        !self.new.is_empty()
    }
}

/// A place to the nearest 1/16. Adding 0 turns -0 into 0.
fn lift_place(at: Vector) -> Result<crate::Vector> {
    Ok(lift_vector("a position", at)?.map(|axis| (axis * 16.0).round() / 16.0 + 0.0))
}

fn length_of_sight(question: &Question) -> f64 {
    let axes = question.position.into_iter().zip(question.to.unwrap_or(question.position));
    axes.map(|(from, to)| (to - from).powi(2)).sum::<f64>().sqrt()
}

fn fuel_for(question: &Question) -> usize {
    let chunks = |radius: f64| (radius as usize / 8 + 2).pow(2);
    QUESTION_FUEL
        + match question.about {
            Topic::Ground | Topic::Sky => 32 * BLOCK_FUEL,
            Topic::IsClear => length_of_sight(question) as usize * BLOCK_FUEL,
            Topic::Nearby => chunks(question.radius) * CHUNK_FUEL,
            _ => 0,
        }
}

impl<'a> Call<'a> {
    /// The host's answer. If it has none yet, the question is noted, within the limits.
    fn ask(&mut self, question: Question) -> Result<Option<&'a Value>> {
        let (event, asked) = (self.event, self.transaction()?.questions.new.len());
        self.charge((event.answers.len() + asked) / 2)?;
        if let Some(known) = event.answers.iter().find(|it| it.question.asks_the_same(&question)) {
            return Ok(known.value.as_ref());
        }
        let questions = &self.guest.transaction.questions;
        let is_in_world = question.position.iter().all(|axis| axis.abs() <= WORLD_EDGE);
        if !(questions.is_open && event.kind.takes_questions() && is_in_world)
            || length_of_sight(&question) > MAX_SIGHT
            || questions.new.iter().any(|it| it.asks_the_same(&question))
        {
            return Ok(None);
        }
        let answered = event.answers.iter().map(|it| &it.question);
        let last_round = answered.clone().map(|it| it.round).max().unwrap_or(0);
        let looks = answered.chain(&questions.new).filter(|it| it.about == Topic::Nearby);
        if last_round >= MAX_ROUNDS
            || event.answers.len() + asked >= MAX_QUESTIONS
            || (question.about == Topic::Nearby && looks.count() >= MAX_LOOKS)
        {
            let transaction = &mut *self.guest.transaction;
            transaction.questions.refused = Some(transaction.ledger.current().rule);
            return Ok(None);
        }
        self.charge(fuel_for(&question))?;
        self.guest.transaction.questions.new.push(Question { round: last_round + 1, ..question });
        Ok(None)
    }

    fn ask_of_block(
        &mut self,
        fact: &str,
        facts: &[(&str, Topic)],
        at: Vector,
    ) -> Result<Option<&'a Value>> {
        let Some(&(_, about)) = facts.iter().find(|(name, _)| *name == fact) else {
            let names = Vec::from_iter(facts.iter().map(|(name, _)| *name)).join(", ");
            let message =
                format!("it asked for `{}` of a place, and not one of: {names}", name(fact)?);
            return Err(Violation::new(FaultKind::Misuse, message));
        };
        // Some games' blocks begin at whole numbers, and others' are centred on them.
        let position = lift_vector("a position", at)?.map(|axis| (axis * 2.0).floor() / 2.0 + 0.0);
        self.ask(Question::new(about, position))
    }

    pub(crate) fn places_number(&mut self, fact: &str, at: Vector) -> Result<Option<f64>> {
        let facts = [
            ("light", Topic::Light),
            ("sky", Topic::Sky),
            ("solid", Topic::Solid),
            ("time", Topic::Time),
            ("ground", Topic::Ground),
        ];
        Ok(self.ask_of_block(fact, &facts, at)?.and_then(Value::number))
    }

    pub(crate) fn places_text(&mut self, fact: &str, at: Vector) -> Result<Option<SmolStr>> {
        let facts = [("block", Topic::Block), ("biome", Topic::Biome), ("weather", Topic::Weather)];
        Ok(self.ask_of_block(fact, &facts, at)?.and_then(Value::text))
    }

    pub(crate) fn places_is_clear(&mut self, start: Vector, end: Vector) -> Result<Option<bool>> {
        let question = Question::new(Topic::IsClear, lift_place(start)?);
        let answer = self.ask(Question { to: Some(lift_place(end)?), ..question })?;
        Ok(answer.and_then(Value::number).map(|flag| flag != 0.0))
    }

    pub(crate) fn places_look_around(&mut self, at: Vector, radius: f64) -> Result<bool> {
        // The place may have moved by half a step on each axis, which one more step makes up for.
        let steps = (not_negative("a radius", radius)?.min(MAX_RADIUS) * 16.0).ceil() + 1.0;
        let question = Question::new(Topic::Nearby, lift_place(at)?);
        let answer = self.ask(Question { radius: (steps / 16.0).min(MAX_RADIUS), ..question })?;
        Ok(answer.and_then(Value::number).is_some_and(|flag| flag != 0.0))
    }

    pub(crate) fn places_is_waiting(&mut self) -> Result<bool> {
        Ok(self.guest.transaction.must_undo())
    }
}
