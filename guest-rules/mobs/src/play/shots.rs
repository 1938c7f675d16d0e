//! The damage that `launch` gives one of the game's projectiles. It travels at the end of its label.

use tussle_sdk::event;

use super::scene::Scene;
use super::{Cause, Turn};

impl Turn<'_> {
    pub fn shot_label(&self, damage: Option<f64>) -> String {
        let Some(damage) = damage else { return self.label() };
        format!("{}={}", self.label(), (damage * 100.0).round() as u32)
    }
}

impl Scene<'_> {
    /// Gives a hit the damage that its projectile was launched with.
    #[inline(always)]
    pub fn apply_shot_damage(&self) {
        if self.book.has_shot_damage && event::depth() > 0 {
            self.read_shot_damage();
        }
    }

    #[inline(never)]
    fn read_shot_damage(&self) {
        let label = Some(event::cause_label()).filter(|label| Cause::parse(label).is_some());
        if let Some(hundredths) = label.and_then(|it| it.rsplit_once('=')?.1.parse::<u32>().ok()) {
            let damage = f64::from(hundredths) / 100.0;
            self.explainer.number("its projectile's damage", damage);
            self.set_amount(damage, false);
        }
    }
}
