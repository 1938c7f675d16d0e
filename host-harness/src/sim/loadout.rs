//! What a player brings to a fight.

use tussle_engine::{Item, Problem, SmolStr};

use super::Plan;
use crate::entity_keys::{EntityKeys, WrittenItem};
use crate::toml_file::{Keys, unknown};
use crate::vanilla::gear::{ARMOR_MATERIALS, ARMOR_SLOTS};
use crate::vanilla::names::NAMES;
use crate::vanilla::{full_id, mobs};
use crate::world::{Actor, Skill, Style, TICKS_PER_SECOND};

/// A fair player, who regains health as fast as a fed one does in vanilla.
const USUAL_STYLE: Style =
    Style { accuracy: 0.8, critical: 0.15, recovery: Some(80), ..Style::plain(Skill::Still) };

/// What stands in for movement, where nobody moves.
const STANDING_DODGE: f64 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Loadout {
    pub name: SmolStr,
    /// All but its skill and its dodge.
    style: Style,
    skill: Option<Skill>,
    dodge: Option<f64>,
    player: Actor,
}

impl Loadout {
    /// The loadouts that every map has.
    pub fn usual() -> Vec<Self> {
        let usual = [
            ("leather", "stone", 0.0),
            ("iron", "iron", 0.0),
            ("diamond", "diamond", 0.0),
            ("netherite", "netherite", 16.0),
        ];
        let loadout = |(armor, sword, protection): (&str, &str, f64)| {
            Self::new(
                armor,
                Some(Item::new(full_id(&format!("{sword}_sword")))),
                Some(armor),
                protection,
            )
        };
        usual.map(loadout).into()
    }

    fn new(name: &str, weapon: Option<Item>, armor: Option<&str>, protection: f64) -> Self {
        let mut player = Actor::new(name, mobs::player(name));
        player.equip("mainhand", weapon);
        for (slot, piece) in ARMOR_SLOTS {
            player.equip(
                slot,
                armor.map(|material| Item::new(full_id(&format!("{material}_{piece}")))),
            );
        }
        if protection > 0.0 {
            player.entity.properties.set(NAMES.protection.clone(), protection);
        }
        Self { name: name.into(), style: USUAL_STYLE, skill: None, dodge: None, player }
    }

    /// Reads a `[loadouts.NAME]`.
    pub fn read(name: &str, mut keys: Keys) -> Result<Self, Problem> {
        let weapon = keys.take::<WrittenItem>("weapon")?.map(|item| item.0);
        let armor = keys.take::<toml::Spanned<String>>("armor")?;
        let material = armor.as_ref().map(|armor| armor.get_ref().trim().to_lowercase());
        if let Some((armor, material)) = armor.zip(material.as_deref())
            && !ARMOR_MATERIALS.contains(&material)
        {
            return Err(keys
                .file
                .problem(armor.span().start, unknown("armour", material, ARMOR_MATERIALS)));
        }
        let protection = keys.take_within("protection", 0.0..=20.0)?.unwrap_or(0.0);
        let mut loadout = Self::new(name, weapon, material.as_deref(), protection);
        let second = f64::from(TICKS_PER_SECOND);
        loadout.skill = keys.take("skill")?;
        loadout.dodge = keys.take_within("dodge", 0.0..=1.0)?;
        loadout.style = Style {
            attack_rate: keys.take_within("attack_rate", 0.01..=second)?,
            accuracy: keys.take_within("accuracy", 0.0..=1.0)?.unwrap_or(USUAL_STYLE.accuracy),
            critical: keys.take_within("critical", 0.0..=1.0)?.unwrap_or(USUAL_STYLE.critical),
            recovery: match keys.take_within("regeneration", 0.0..=second)? {
                Some(rate) => (rate > 0.0).then(|| (second / rate).round() as u64),
                None => USUAL_STYLE.recovery,
            },
            ..USUAL_STYLE
        };
        EntityKeys::take(&mut keys)?.create(&mut loadout.player);
        keys.finish().map(|()| loadout)
    }

    /// A `dodge` stands in for movement, so a loadout that gives one and no skill is still.
    pub fn style(&self, plan: &Plan) -> Style {
        let own = self.skill.or(self.dodge.map(|_| Skill::Still));
        let skill = plan.skill.or(own).unwrap_or(plan.usual_skill);
        let usual_dodge = if skill == Skill::Still { STANDING_DODGE } else { 0.0 };
        Style { skill, dodge: self.dodge.unwrap_or(usual_dodge), ..self.style }
    }

    /// A party of players with this loadout, in a ring around a mob.
    pub fn party(&self, size: u32, mob: &Actor, radius: f64) -> Vec<Actor> {
        let [x, y, z] = mob.entity.position;
        let player = |index: u32| {
            let (sin, cos) = (std::f64::consts::TAU * f64::from(index) / f64::from(size)).sin_cos();
            let mut player = self.player.clone();
            player.label = format!("Player{}", index + 1).into();
            player.entity.name = Some(player.label.clone());
            player.entity.position = [x - radius * cos, y, z - radius * sin];
            player
        };
        (0..size).map(player).collect()
    }
}
