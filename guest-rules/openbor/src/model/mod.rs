//! A model: what a character's file says about giving and taking hits.

mod animation;
mod control;
mod flags;
mod names;
mod reader;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use animation::Animation;
pub use control::{Defense, PerType, Scaling};
pub use flags::{BlockConfig, DeathConfig, DeathSequence, PainConfig};
pub use names::Reaction;
pub use reader::Reader;

use crate::attack_type::AttackType;

/// One character. The default has no strengths, weaknesses or animations.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub name: String,
    pub health: i32,
    pub mp: i32,
    /// How much drop it withstands.
    pub knockdown_count: f32,
    /// The least force that it blocks.
    pub block_threshold: i32,
    /// The least blocked force that makes it wince.
    pub block_pain: i32,
    pub guard_points: i32,
    /// Whether its rising attack depends on the hit that felled it.
    pub typed_rise_attack: bool,
    pub pain: PainConfig,
    pub block: BlockConfig,
    pub death: DeathConfig,
    pub offense: PerType<Scaling>,
    pub defense: PerType<Defense>,
    animations: BTreeMap<String, Rc<Animation>>,
}

impl Model {
    /// An animation, by any spelling of its name.
    pub fn animation(&self, name: &str) -> Option<&Animation> {
        self.animations.get(&names::canonical(&name.to_ascii_lowercase())?).map(Rc::as_ref)
    }

    pub fn has_animations(&self) -> bool {
        !self.animations.is_empty()
    }

    /// The name again, if the model has that animation and it has frames.
    pub fn playable(&self, name: &str) -> Option<&str> {
        let (name, animation) = self.animations.get_key_value(name)?;
        (animation.frames() > 0).then_some(name)
    }

    /// The animation for a reaction: the type's own, else type 1's. For a hit in the back, the back
    /// forms of both come before either.
    pub fn reaction(
        &self,
        reaction: Reaction,
        attack_type: AttackType,
        back: bool,
    ) -> Option<&str> {
        if !self.has_animations() {
            return None;
        }
        let first_of = |prefix: &str| {
            let named = |choice| self.playable(&(prefix.to_owned() + &reaction.animation(choice)));
            named(attack_type).or_else(|| named(AttackType::NORMAL))
        };
        back.then(|| first_of("back")).flatten().or_else(|| first_of(""))
    }
}
