//! Effects on what a mob is, and on how a body moves.

use smol_str::SmolStr;

use super::options::not_among;
use crate::imports::{Call, Result, Violation, finite, name};
use crate::{Effect, FaultKind};

const GOALS: &[&str] = &[
    "melee", "ranged", "flee", "go_to", "guard", "stroll", "look", "swim", "chase", "leap",
    "follow", "doors",
];

/// Whom a mob can spare, besides kinds and tags. Its enemies can also be the last two.
const GROUPS: [&str; 5] = ["players", "mobs", "monsters", "attackers", "default"];

/// A game goes through these lists for each mob, again and again.
const MAX_WORDS: usize = 1024;

fn words(list: &str) -> Result<Vec<SmolStr>> {
    let words: Vec<_> =
        list.split_whitespace().take(MAX_WORDS + 1).map(name).collect::<Result<_>>()?;
    match words.len() {
        ..=MAX_WORDS => Ok(words),
        _ => Err(Violation::limit(FaultKind::Effects, "words in a list", MAX_WORDS as u64)),
    }
}

fn groups(key: &str, list: &str, known: &[&str]) -> Result<Vec<SmolStr>> {
    let words = words(list)?;
    let is_known =
        |word: &str| known.contains(&word) || word.contains(':') || word.starts_with('#');
    match words.iter().find(|word| !is_known(word)) {
        Some(word) => Err(not_among(key, word, &[known, &["namespace:kind", "#tag"]].concat())),
        None => Ok(words),
    }
}

impl Call<'_> {
    pub(crate) fn effects_set_goals(&mut self, target: u32, goals: &str) -> Result<()> {
        let (target, goals) = (self.id(target)?, words(goals)?);
        if let Some(goal) = goals.iter().find(|goal| !GOALS.contains(&goal.as_str())) {
            return Err(not_among("goals", goal, GOALS));
        }
        let options = self.options();
        let (radius, speed) = (options.amount("radius")?, options.amount("speed")?);
        let (radius, speed) = (radius.unwrap_or(16.0), speed.unwrap_or(1.0));
        let place = options.vector("place")?;
        self.emit(Effect::SetGoals { target, goals, place, radius, speed })
    }

    pub(crate) fn effects_set_enemies(
        &mut self,
        target: u32,
        enemies: &str,
        spares: &str,
    ) -> Result<()> {
        self.emit(Effect::SetEnemies {
            target: self.id(target)?,
            enemies: groups("enemies", enemies, &GROUPS)?,
            spares: groups("spares", spares, &GROUPS[..3])?,
        })
    }

    pub(crate) fn effects_disguise(&mut self, target: u32, kind: Option<&str>) -> Result<()> {
        let (kind, options) = (kind.map(name).transpose()?, self.options());
        let (skin, material) = (options.name("skin")?, options.name("material")?);
        let (baby, nameless) = (options.flag("baby")?, options.flag("nameless")?);
        self.emit(Effect::Disguise {
            target: self.id(target)?,
            kind,
            skin,
            baby,
            nameless,
            material,
        })
    }

    pub(crate) fn effects_mount(&mut self, target: u32, vehicle: Option<u32>) -> Result<()> {
        self.emit(Effect::Mount { target: self.id(target)?, vehicle: self.maybe_id(vehicle)? })
    }

    pub(crate) fn effects_stun(&mut self, target: u32, ticks: u32) -> Result<()> {
        self.emit(Effect::Stun { target: self.id(target)?, ticks })
    }

    pub(crate) fn effects_face(&mut self, target: u32, yaw: f64, pitch: f64) -> Result<()> {
        let yaw = match finite("a yaw", yaw)? {
            yaw @ -180.0..=180.0 => yaw,
            yaw => (yaw + 180.0).rem_euclid(360.0) - 180.0,
        };
        let pitch = finite("a pitch", pitch)?.clamp(-90.0, 90.0);
        self.emit(Effect::Face { target: self.id(target)?, yaw, pitch })
    }
}
