//! Where the lab's fights are: the walls, and how far from the mob players start.

use toml::Spanned;
use tussle_engine::{Problem, Vector};

use crate::Skill;
use crate::entity_keys::corners;
use crate::toml_file::Keys;
use crate::vanilla::names::NAMES;
use crate::world::{Cell, World, cell};

/// How far from the mob players stand if nobody moves, and start if they do.
const STANDING_DISTANCE: f64 = 2.0;
const USUAL_DISTANCE: f64 = 8.0;

/// Higher than a mob climbs or a knock lifts it.
const ROOM_HEIGHT: i32 = 8;

/// Each block that a body meets is looked for in every wall.
const MAX_WALLS: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Ground {
    distance: Option<f64>,
    /// The width of a square room around the mob.
    room: Option<u32>,
    walls: Vec<[Cell; 2]>,
}

impl Ground {
    pub fn read(keys: &mut Keys) -> Result<Self, Problem> {
        let room = keys.take_within("room", 4..=256u32)?;
        let distance = keys.take_within("distance", 0.0..=room.map_or(128.0, furthest_in))?;
        let walls: Vec<Spanned<[Vector; 2]>> = keys.take_or_default("walls")?;
        if let Some(extra) = walls.get(MAX_WALLS) {
            let message = format!("walls: there may be at most {MAX_WALLS}");
            return Err(keys.file.problem(extra.span().start, message));
        }
        let walls =
            walls.iter().map(|wall| corners("walls", wall, keys)).collect::<Result<_, _>>()?;
        Ok(Self { distance, room, walls })
    }

    pub fn distance(&self, skill: Skill) -> f64 {
        let usual = if skill == Skill::Still { STANDING_DISTANCE } else { USUAL_DISTANCE };
        self.distance.unwrap_or(usual.min(self.room.map_or(usual, furthest_in)))
    }

    /// Builds it around the mob's place.
    pub fn build(&self, world: &mut World, centre: Vector) {
        let [x, y, z] = cell(centre);
        let sides = self.room.into_iter().flat_map(|room| {
            let (before, after) = (-1 - room as i32 / 2, room.div_ceil(2) as i32);
            let corner = |east, up, south| {
                [x.saturating_add(east), y.saturating_add(up), z.saturating_add(south)]
            };
            [before, after].into_iter().flat_map(move |side| {
                [
                    [corner(side, 0, before), corner(side, ROOM_HEIGHT - 1, after)],
                    [corner(before, 0, side), corner(after, ROOM_HEIGHT - 1, side)],
                ]
            })
        });
        for wall in sides.chain(self.walls.iter().copied()) {
            world.terrain.fill(wall, NAMES.stone.clone());
        }
    }
}

/// How far from the middle of a room a player can start.
fn furthest_in(room: u32) -> f64 {
    f64::from(room / 2 - 1)
}
