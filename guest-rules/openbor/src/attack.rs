//! An attack, and the commands that describe one.

use crate::attack_type::AttackType;
use crate::game::{Game, TICKS_PER_SECOND};
use crate::words::{Line, Lines, leading_int};

const LAUNCH: [f32; 3] = [1.2, 3.0, 0.0];
const BLAST_LAUNCH: [f32; 3] = [2.4996, 3.0, 0.0];
const USUAL_COOLDOWN: i32 = 40;
const FAST_COOLDOWN: i32 = 10;

/// What one attack box does to whomever it touches. Times are in OpenBOR's ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    pub attack_type: AttackType,
    pub force: i32,
    /// Knockdown power.
    pub drop: i32,
    /// Block-piercing power.
    pub penetrate: i32,
    pub guard_cost: i32,
    pub no_kill: bool,
    /// Causes neither a flinch nor a knockdown.
    pub no_pain: bool,
    pub steal: bool,
    /// The falling body can hit others.
    pub blast: bool,
    pub freeze: bool,
    pub freeze_time: i32,
    pub landing_force: i32,
    /// The speed of a fall: away from the attacker, upwards and sideways.
    pub launch: [f32; 3],
    cooldown: i32,
    /// The box's x, y, width and height.
    area: [i32; 4],
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            attack_type: AttackType::NORMAL,
            force: 0,
            drop: 0,
            penetrate: 0,
            guard_cost: 0,
            no_kill: false,
            no_pain: false,
            steal: false,
            blast: false,
            freeze: false,
            freeze_time: 0,
            landing_force: 0,
            launch: LAUNCH,
            cooldown: 0,
            area: [0; 4],
        }
    }
}

impl Attack {
    /// An attack that is only a type and a force.
    pub fn plain(attack_type: AttackType, force: i32) -> Self {
        Self { attack_type, force, ..Self::default() }
    }

    /// Applies attack commands, one to a line or, on a single line, with `;` between them. Returns
    /// what is wrong with the first doubtful one.
    pub fn apply_all(&mut self, text: &str, game: &Game) -> Option<String> {
        let text = if text.contains('\n') { text.to_owned() } else { text.replace(';', "\n") };
        let mut doubt = None;
        for line in Lines::new(text.as_bytes()).flatten() {
            if !self.apply(&line, game) {
                line.doubt(format!(
                    "`{}` is not an attack command that has a use here",
                    line.command
                ));
            }
            doubt = doubt.or(line.take_doubt());
        }
        doubt
    }

    /// Applies a line, and says whether it was one of the attack commands that have an effect here.
    pub fn apply(&mut self, line: &Line, game: &Game) -> bool {
        match &*line.command {
            "attack.damage.type" => self.set_type(&line.name(1), line, game),
            "attack.damage.force" => self.force = line.int(1),
            "attack.damage.lethal.disable" | "nokill" => self.no_kill = line.flag(1),
            "attack.damage.steal" => self.steal = line.flag(1),
            "attack.damage.land.force" => self.landing_force = line.int(1),
            "attack.damage.land.mode" => self.blast = line.flag(1),
            "damageonlanding" => (self.landing_force, self.blast) = (line.int(1), line.flag(2)),
            "attack.reaction.fall.force" => self.drop = line.int(1),
            "attack.reaction.fall.velocity.x" => self.launch[0] = line.float(1),
            "attack.reaction.fall.velocity.y" => self.launch[1] = line.float(1),
            "attack.reaction.fall.velocity.z" => self.launch[2] = line.float(1),
            "dropv" => self.launch = [line.float(2), line.float(1), line.float(3)],
            "attack.reaction.freeze.mode" => self.freeze = line.flag(1),
            "attack.reaction.freeze.time" => self.freeze_time = line.int(1),
            "stun" => self.freeze_for(line.float(1)),
            "attack.reaction.pain.disable" | "noreflect" => self.no_pain = line.flag(1),
            "attack.reaction.invincible.time" => self.cooldown = line.int(1),
            "fastattack" if line.flag(1) => self.cooldown = FAST_COOLDOWN,
            "attack.block.penetrate" => self.penetrate = line.int(1),
            "attack.block.cost" | "guardcost" => self.guard_cost = line.int(1),
            "attack.position.x" => self.area[0] = line.int(1),
            "attack.position.y" => self.area[1] = line.int(1),
            "attack.size.x" => self.area[2] = line.int(1),
            "attack.size.y" => self.area[3] = line.int(1),
            _ => return self.apply_legacy(line, game),
        }
        true
    }

    /// The commands that give a box and most of an attack on one line.
    fn apply_legacy(&mut self, line: &Line, game: &Game) -> bool {
        match &*line.command {
            "blast" => {
                self.attack_type = AttackType::Blast;
                (self.drop, self.penetrate) = (1, line.int(6));
                (self.blast, self.launch) = (true, BLAST_LAUNCH);
            }
            "freeze" => {
                (self.attack_type, self.penetrate) = (AttackType::Freeze, line.int(7));
                self.freeze_for(line.float(6));
            }
            "lose" => {
                (self.attack_type, self.drop, self.penetrate) = (AttackType::Lose, 0, line.int(7))
            }
            name if is_plain_legacy(name) => {
                self.set_type(if name == "itembox" { "item" } else { name }, line, game);
                (self.drop, self.penetrate) = (line.int(6), line.int(7));
                self.steal |= name == "steal";
            }
            _ => return false,
        }
        // Not `line.int`, since `attack none` is no mistake.
        self.area = [1, 2, 3, 4].map(|index| leading_int(&line.text(index)).0);
        self.force = line.int(5);
        true
    }

    fn set_type(&mut self, word: &str, line: &Line, game: &Game) {
        let found = AttackType::of_attack(word, game.max_attack_types);
        self.attack_type = found.unwrap_or_else(|problem| {
            line.doubt(format!("type 1 is used: {problem}"));
            AttackType::NORMAL
        });
    }

    fn freeze_for(&mut self, seconds: f32) {
        self.freeze = true;
        self.freeze_time = (seconds * TICKS_PER_SECOND as f32) as i32;
        self.drop = 0;
    }

    /// Whether its box is switched on.
    pub fn has_box(&self) -> bool {
        self.area != [0; 4]
    }

    /// How long its victim cannot be hit again.
    pub fn cooldown(&self) -> i32 {
        if self.cooldown == 0 { USUAL_COOLDOWN } else { self.cooldown }
    }
}

fn is_plain_legacy(command: &str) -> bool {
    match command.strip_prefix("attack") {
        Some(index) => matches!(index.as_bytes(), [] | [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']),
        None => matches!(command, "burn" | "shock" | "steal" | "itembox"),
    }
}
