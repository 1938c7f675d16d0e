//! What the core does in a world: questions, projectiles, shapes and combat.

mod combat;
mod game;
mod glances;
mod projectiles;
mod questions;
mod shapes;
