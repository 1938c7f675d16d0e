//! How a pack uses what it never declares: variables, stances, signals and factions.

use std::collections::{BTreeSet, HashSet};

use super::{inner_lines, lines};
use crate::game;
use crate::read::{Call, Definition, Line, Node, Sort, Spot, is_one_of};

/// The attribute that names a variable.
pub const VARIABLE: &str = "variable var name n key k";

/// The attributes that the mechanic `skill` does not pass on.
const OF_A_RUN: &str = "skill s meta m sync forcesync delay repeat repeatinterval repeati cooldown \
    cd origin power executeafterdeath continueafterdeath";

#[derive(Default)]
pub struct Survey {
    /// Those that some line sets to text, to a number, and to a number of the type `FLOAT`. They are
    /// without their scopes.
    pub text_variables: HashSet<String>,
    pub number_variables: HashSet<String>,
    pub float_variables: HashSet<String>,
    pub stances: BTreeSet<String>,
    /// The attributes that lines pass to the skills that they run.
    pub parameters: HashSet<String>,
    pub reads_last_signal: bool,
    /// Whether a line is for every signal.
    pub hears_any_signal: bool,
    pub templates: HashSet<String>,
    /// The factions that may have members who are not monsters.
    pub mixed_factions: HashSet<String>,
    /// The random spawns that replace, and come before one with a higher priority.
    pub outranked: HashSet<Spot>,
}

impl Survey {
    pub fn of(definitions: &[Definition<'_>]) -> Self {
        let mut survey = Self::default();
        definitions.iter().for_each(|definition| survey.add(definition.node));
        survey.rank(definitions);
        survey
    }

    /// Whether a `setvariable` gives text.
    pub fn sets_text(mechanic: &Call) -> bool {
        let value = mechanic.peek("value val v").unwrap_or("0");
        let is_words = value.starts_with(char::is_alphabetic)
            && value.chars().all(|c| c.is_alphanumeric() || " _".contains(c));
        is_words && value.parse::<f64>().is_err()
            || mechanic.peek("type t").is_some_and(|it| it.eq_ignore_ascii_case("string"))
    }

    fn rank(&mut self, definitions: &[Definition<'_>]) {
        let mut highest = f64::MIN;
        for Definition { node, .. } in
            definitions.iter().rev().filter(|it| it.sort == Sort::RandomSpawn)
        {
            if node
                .get("action")
                .is_none_or(|action| action.typed().eq_ignore_ascii_case("replace"))
            {
                let priority =
                    node.get("priority").and_then(|it| it.typed().parse().ok()).unwrap_or(1.0);
                self.outranked.extend((priority < highest).then_some(node.spot));
                highest = highest.max(priority);
            }
        }
    }

    fn add(&mut self, definition: &Node) {
        self.reads_last_signal |= definition.typed().to_lowercase().contains("lastsignal");
        if let Some(templates) = definition.get("template templates") {
            let names = templates.typed().to_lowercase();
            self.templates.extend(names.split([',', '[', ']']).map(|name| name.trim().into()));
        }
        let kind = definition.get("type mobtype").and_then(|key| game::kind(&key.typed()));
        if !kind.is_some_and(|kind| game::is_monster(kind.name)) {
            self.mixed_factions
                .extend(definition.get("faction").map(|it| it.typed().trim().into()));
        }
        let mut pending: Vec<_> = lines(definition).collect();
        while let Some(Line { mechanic, trigger, .. }) = pending.pop() {
            pending.extend(mechanic.attributes().flat_map(|(_, value)| inner_lines(value)));
            self.hears_any_signal |=
                trigger.is_some_and(|it| is_one_of(it.trim_end_matches(':'), "onsignal signal"));
            self.add_mechanic(&mechanic);
        }
    }

    fn add_mechanic(&mut self, mechanic: &Call) {
        let given = |names, usual| mechanic.peek(names).unwrap_or(usual);
        match &*mechanic.name.to_lowercase() {
            "setstance" | "stance" => _ = self.stances.insert(given("stance s", "default").into()),
            "setfaction" => _ = self.mixed_factions.insert(given("faction f", "").trim().into()),
            "skill" | "metaskill" | "meta" => {
                let keys = mechanic.attributes().map(|it| it.0);
                self.parameters
                    .extend(keys.filter(|key| !is_one_of(key, OF_A_RUN)).map(Into::into));
            }
            "setvariable" | "variableset" | "setvar" => {
                let name = given(VARIABLE, "").rsplit('.').next().map(String::from);
                if Self::sets_text(mechanic) {
                    // One that only ever holds small whole numbers can be counted with.
                    let value = given("value val v", "0");
                    let is_count = value.parse::<i32>().is_ok_and(|it| it.to_string() == value);
                    return self.text_variables.extend(name.filter(|_| !is_count));
                }
                let is_whole = given("type t", "int").to_lowercase().starts_with("int");
                self.float_variables.extend(name.clone().filter(|_| !is_whole));
                self.number_variables.extend(name);
            }
            _ => {}
        }
    }
}
