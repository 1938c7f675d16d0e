//! The three rules in plain Rust: the native peer, the Extism plug-in's logic, and the right answers.

use serde::{Deserialize, Serialize};

/// What every peer is told of a hit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hit {
    pub id: i64,
    pub name: String,
    pub amount: f64,
    pub armor: f64,
    pub toughness: f64,
    pub health: f64,
    pub max_health: f64,
    pub is_player: bool,
}

impl Hit {
    pub fn reduced(&self) -> f64 {
        let points = (self.armor - self.amount / (2.0 + self.toughness / 4.0))
            .max(self.armor / 5.0)
            .min(20.0);
        let bonus = if !self.is_player && self.health < self.max_health / 2.0 { 1.5 } else { 1.0 };
        self.amount * (1.0 - points / 25.0) * bonus
    }

    pub fn counted(&self, count: &mut u32) -> f64 {
        *count = count.wrapping_add(1);
        self.amount + f64::from(*count % 4)
    }

    /// In legacy section codes, the one form that every peer can make with no library. The name is
    /// a player's text, so it must not bring codes of its own.
    pub fn message(&self) -> String {
        format!("§6{}§7 took §c{}", self.name.replace('§', ""), self.amount as u32)
    }
}
