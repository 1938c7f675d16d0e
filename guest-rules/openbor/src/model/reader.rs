//! Builds a model from the lines of its file.

use std::rc::Rc;

use super::animation::{Animation, Boxes};
use super::control::apply_offense;
use super::{BlockConfig, DeathConfig, Model, PainConfig, names};
use crate::game::Game;
use crate::words::Line;

/// The most attack boxes in one animation.
const MAX_BOXES: usize = 64;

/// A model that is part read.
pub struct Reader<'a> {
    game: &'a Game,
    model: Model,
    open: Option<(String, Animation)>,
    /// What the next frame will copy. It lasts until the next `anim`.
    records: Boxes,
    current_record: i32,
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, model: Model::default(), open: None, records: Boxes::new(), current_record: 0 }
    }

    /// Starts again from a copy of another model.
    pub fn subclass(&mut self, parent: &Model) {
        self.model = parent.clone();
    }

    /// Applies a line. One with a command that has nothing to do with hits is skipped.
    pub fn read(&mut self, line: &Line) -> Result<(), String> {
        let (model, game) = (&mut self.model, self.game);
        match &*line.command {
            "frame" => return self.add_frame(),
            "anim" => return self.open_animation(&line.name(1)),
            "collision.index" => self.current_record = line.int(1),
            "health" => model.health = line.int(1),
            "mp" => model.mp = line.int(1),
            "knockdowncount" => model.knockdown_count = line.float(1),
            "thold" => model.block_threshold = line.int(1),
            "blockpain" => model.block_pain = line.int(1),
            "guardpoints" => model.guard_points = line.int(1),
            "riseattacktype" => model.typed_rise_attack = line.flag(1),
            "pain_config" => model.pain = PainConfig::parse(line),
            "nopain" => model.pain.pain_disable = line.flag(1),
            "backpain" => model.pain.back_pain = line.flag(1),
            "nodrop" => {
                model.pain.fall_disable = matches!(line.int(1), 1 | 2);
                model.pain.fall_disable_air = line.int(1) == 2;
            }
            "block_config" => model.block = BlockConfig::parse(line),
            "blockback" => model.block.back = line.flag(1),
            "death_config" => model.death = DeathConfig::parse(line, 1),
            "falldie" | "death" => model.death.set_falldie(line.int(1)),
            "nodieblink" => model.death.set_fall(matches!(line.int(1), 0..=3)),
            command if command.starts_with("offense") => {
                model.offense.edit(line, game, |offense| apply_offense(offense, line, game));
            }
            command if command.starts_with("defense") => {
                model.defense.edit(line, game, |defense| defense.apply(line));
            }
            _ => return self.edit_record(line),
        }
        Ok(())
    }

    pub fn finish(mut self, name: String) -> Model {
        self.close_animation();
        Model { name, ..self.model }
    }

    fn edit_record(&mut self, line: &Line) -> Result<(), String> {
        let mut record = self.records.get(&self.current_record).copied().unwrap_or_default();
        if record.apply(line, self.game) {
            self.records.insert(self.current_record, record);
        }
        if self.records.len() > MAX_BOXES {
            return Err(format!("an animation has at most {MAX_BOXES} attack boxes"));
        }
        Ok(())
    }

    fn open_animation(&mut self, written: &str) -> Result<(), String> {
        let name = names::canonical(written).ok_or_else(|| {
            format!("`anim` needs a name such as `idle`, `attack2` or `bpain`, not `{written}`")
        })?;
        self.close_animation();
        self.open = Some((name, Animation::default()));
        self.records.clear();
        self.current_record = 0;
        Ok(())
    }

    fn add_frame(&mut self) -> Result<(), String> {
        let (_, animation) =
            self.open.as_mut().ok_or("a `frame` needs an `anim` line before it")?;
        animation.add_frame(&self.records);
        self.current_record = 0;
        Ok(())
    }

    fn close_animation(&mut self) {
        if let Some((name, animation)) = self.open.take() {
            self.model.animations.insert(name, Rc::new(animation));
        }
    }
}
