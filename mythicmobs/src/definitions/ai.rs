//! `AIGoalSelectors` and `AITargetSelectors`, as goals and enemies.

use crate::read::{Call, words};
use crate::remark::{Carried, Reason, malformed};
use crate::skills::{Aim, Args};
use crate::unit::Unit;
use crate::write::Toml;

/// Each one's names, its goal, and how it differs if it does.
pub const GOALS: &[(&str, &str, &str)] = &[
    ("meleeattack spiderattack", "melee", ""),
    (
        "rangedattack arrowattack bowattack bowshoot bowmaster skeletonbowattack crossbowattack",
        "ranged",
        "",
    ),
    ("randomstroll randomwalk", "stroll", ""),
    ("randomlookaround lookaround lookatplayers lookatplayer", "look", ""),
    ("float swim", "swim", ""),
    ("fleeplayers runfromplayers", "flee", ""),
    ("gotospawnlocation gotospawn", "guard", ""),
    ("randomfly", "stroll", "a mob that flies about strolls"),
    (
        "movetowardstarget leapattarget",
        "melee",
        "a mob that goes after its target also strikes it, and does not leap",
    ),
];

/// Each one's names and its enemy.
pub const ENEMIES: &[(&str, &str)] = &[
    ("attacker hurtbytarget damager threatholder", "attackers"),
    ("players player", "players"),
    ("monsters monster", "monsters"),
    ("villagers villager", "villager"),
    ("golems irongolems irongolem", "iron_golem"),
    ("otherfaction", "other_factions"),
];

/// Words by their priorities.
#[derive(Clone, Debug, Default)]
pub struct Selectors {
    all: Vec<(f64, String)>,
    /// Whether the game's own are gone.
    pub is_cleared: bool,
    /// Whether it is known to have a goal that strikes.
    pub strikes: bool,
    /// Whether it attacks whoever has the most threat.
    pub follows_threat: bool,
}

impl Selectors {
    /// The most urgent first.
    pub fn words(&self) -> Toml {
        let (mut sorted, mut words) = (self.all.clone(), Vec::new());
        sorted.sort_by(|one, other| one.0.total_cmp(&other.0));
        for (_, word) in sorted {
            words.extend((!words.contains(&word)).then_some(word));
        }
        words.into_iter().collect()
    }

    /// The same, with the game's own enemies unless they were cleared.
    pub fn enemies(&self) -> Toml {
        let usual = (!self.is_cleared).then(|| (f64::MAX, "default".into()));
        Self { all: self.all.iter().cloned().chain(usual).collect(), ..Self::default() }.words()
    }

    pub fn add_goal(&mut self, unit: &mut Unit<'_>, line: &str) -> Carried<()> {
        let Self { is_cleared, strikes, .. } = *self;
        self.add(unit, line, |unit, name, _| {
            let known = GOALS.iter().find(|goal| goal.0.split(' ').any(|own| own == name));
            let &(_, goal, difference) = known.ok_or_else(|| Reason::unsupported("goal", name))?;
            if !is_cleared {
                return Err("a goal cannot be added to the game's own: begin with `clear`".into());
            } else if !(difference.is_empty() || strikes && name == "movetowardstarget") {
                unit.approximate(difference);
            }
            Ok(goal.into())
        })
    }

    pub fn add_enemy(&mut self, unit: &mut Unit<'_>, line: &str) -> Carried<()> {
        self.follows_threat |= line.to_lowercase().contains("threatholder");
        self.add(unit, line, |unit, name, value| {
            let (name, is_narrowed) = name
                .strip_suffix("monsters")
                .filter(|it| it.ends_with("faction"))
                .map_or((name, false), |it| (it, true));
            if is_narrowed {
                unit.approximate("a faction's members are all enemies, and not only its monsters");
            }
            match ENEMIES.iter().find(|enemy| enemy.0.split(' ').any(|own| own == name)) {
                Some(enemy) => Ok(enemy.1.into()),
                None if name == "specificfaction" && !value.is_empty() => Ok(unit.faction(value)),
                None => Err(Reason::unsupported("target selector", name)),
            }
        })
    }

    /// A line may begin with its priority: `1 meleeattack`.
    fn add(
        &mut self,
        unit: &mut Unit<'_>,
        line: &str,
        word: impl FnOnce(&mut Unit<'_>, &str, &str) -> Carried<String>,
    ) -> Carried<()> {
        let words = words(line).map_err(malformed)?;
        let priority = words.first().and_then(|word| word.parse::<f64>().ok());
        let [name, value @ ..] = &words[usize::from(priority.is_some())..] else { return Ok(()) };
        let call = Call::parse(name).map_err(malformed)?;
        let name = call.name.to_lowercase();
        if name == "clear" || name == "reset" {
            (self.all, self.is_cleared) = (Vec::new(), true);
        } else {
            let word =
                Args::read(unit, &call, Aim::default(), |it| word(it, &name, &value.join(" ")))?;
            self.all
                .push((priority.or(self.all.last().map(|last| last.0)).unwrap_or_default(), word));
        }
        Ok(())
    }
}
