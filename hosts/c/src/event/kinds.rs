// Made by `cargo vocabulary`. Do not edit.

pub const TUSSLE_EVENT_TICK: u32 = 1;
pub const TUSSLE_EVENT_SPAWN: u32 = 2;
pub const TUSSLE_EVENT_REMOVE: u32 = 3;
pub const TUSSLE_EVENT_HURT: u32 = 4;
pub const TUSSLE_EVENT_DAMAGED: u32 = 5;
pub const TUSSLE_EVENT_HEAL: u32 = 6;
pub const TUSSLE_EVENT_HEALED: u32 = 7;
pub const TUSSLE_EVENT_DEATH: u32 = 8;
pub const TUSSLE_EVENT_JOIN: u32 = 9;
pub const TUSSLE_EVENT_LEAVE: u32 = 10;
pub const TUSSLE_EVENT_ITEM: u32 = 11;
pub const TUSSLE_EVENT_TIMER: u32 = 12;
pub const TUSSLE_EVENT_COMMAND: u32 = 13;
pub const TUSSLE_EVENT_CUSTOM: u32 = 14;
pub const TUSSLE_EVENT_CONVERT: u32 = 15;
pub const TUSSLE_EVENT_INTERACT: u32 = 16;
pub const TUSSLE_EVENT_USE: u32 = 17;
pub const TUSSLE_EVENT_SHOOT: u32 = 18;
pub const TUSSLE_EVENT_COMBAT: u32 = 19;
pub const TUSSLE_EVENT_PROJECTILE: u32 = 20;
