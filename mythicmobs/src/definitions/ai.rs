//! `AIGoalSelectors` and `AITargetSelectors`, as goals and enemies.

use crate::read::is_one_of;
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
    ("movetowardstarget", "chase", ""),
    ("leapattarget", "leap", ""),
    ("gotoowner gotoparent", "follow", ""),
    ("opendoors opendoor", "doors", ""),
    ("closedoors restrictopendoor", "doors", "a mob that shuts doors also opens them"),
    ("breakdoors breakdoor", "doors", "a mob opens doors, and does not break them"),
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
    /// Whether it attacks whoever has the most threat.
    pub follows_threat: bool,
}

impl Selectors {
    /// The most urgent first.
    pub fn words(&self) -> Toml {
        let (mut sorted, mut words) = (self.all.clone(), Vec::new());
        sorted.sort_by(|one, other| one.0.total_cmp(&other.0));
        // One that fights goes after its target anyway.
        let fights = sorted.iter().any(|it| it.1 == "melee" || it.1 == "ranged");
        for (_, word) in sorted.into_iter().filter(|it| !(fights && it.1 == "chase")) {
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
        let (is_cleared, opens_doors) =
            (self.is_cleared, self.all.iter().any(|it| it.1 == "doors"));
        self.add(unit, line, |unit, name, _| {
            let known = GOALS.iter().find(|goal| is_one_of(name, goal.0));
            let &(names, goal, difference) =
                known.ok_or_else(|| Reason::unsupported("goal", name))?;
            if !is_cleared {
                return Err("a goal cannot be added to the game's own: begin with `clear`".into());
            } else if !(difference.is_empty() || opens_doors && is_one_of("closedoors", names)) {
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
            let own = unit.node.get("faction").map(|it| it.typed());
            let is_meant = |faction: &String| match name {
                "specificfaction" => faction == value,
                _ => Some(faction) != own.as_ref(),
            };
            if is_narrowed && unit.index.survey.mixed_factions.iter().any(is_meant) {
                unit.approximate("a faction's members are all enemies, and not only its monsters");
            }
            match ENEMIES.iter().find(|enemy| is_one_of(name, enemy.0)) {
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
