//! Placeholders such as `<caster.hp>`, and the pack's variables, as expressions.

use crate::read::Call;
use crate::read::is_one_of;
use crate::remark::{Carried, Reason, malformed};
use crate::unit::Unit;
use crate::write::Toml;

/// Those of the old syntax, longest first, as today's.
const OLD: &[(&str, &str)] = &[
    ("$mobmaxhp", "<caster.mhp>"),
    ("$mobname", "<caster.name>"),
    ("$boss_x", "<caster.l.x>"),
    ("$boss_y", "<caster.l.y>"),
    ("$boss_z", "<caster.l.z>"),
    ("$player_x", "<target.l.x>"),
    ("$player_y", "<target.l.y>"),
    ("$player_z", "<target.l.z>"),
    ("$target_x", "<target.l.x>"),
    ("$target_y", "<target.l.y>"),
    ("$target_z", "<target.l.z>"),
    ("$bosshp", "<caster.hp>"),
    ("$player", "<trigger.name>"),
    ("$target", "<target.name>"),
    ("$mobhp", "<caster.hp>"),
    ("$level", "<caster.level>"),
    ("$world", "<caster.l.w>"),
    ("$boss", "<caster.name>"),
];

/// What follows the entity, with its expression. `@` is the entity.
const FIELDS: &[(&str, &str)] = &[
    ("name display uuid", "@"),
    ("hp", "round(@.health)"),
    ("thp", "@.health"),
    ("mhp", "@.max_health"),
    ("php", "round(@.health_share * 100)"),
    ("level lvl", "@.level"),
    ("damage", "@.attack_damage"),
    ("armor", "@.armor"),
    ("threat", "@.threat"),
    ("distance", "@.distance"),
    ("faction", "@.faction"),
    ("l.w", "@.world"),
    ("l.x", "floor(@.x)"),
    ("l.y", "floor(@.y)"),
    ("l.z", "floor(@.z)"),
    ("l.x.double", "@.x"),
    ("l.y.double", "@.y"),
    ("l.z.double", "@.z"),
    ("l.yaw", "@.yaw"),
    ("l.pitch", "@.pitch"),
    ("tt.top", "@.target"),
    ("power", "1"),
];

/// A command takes either, so it is still run.
pub(super) const UUID: &str = "a player's name stands for their UUID";

/// What stands for a character that would otherwise have a meaning.
const ESCAPES: &str = "co=: sq=' dq=\" da=- bs=\\ fs=/ cm=, sc=; eq== rb=] lb=[ rc=} lc={ nm=# \
                       lt=< gt=> ss=§ heart=❤ skull=☠";

/// With today's placeholders in place of the old ones.
pub fn modern(text: &str) -> String {
    let old = OLD.iter().filter(|_| text.contains('$'));
    old.fold(text.into(), |text, (old, new)| text.replace(old, new))
}

/// `inside` is what stands between `<` and `>`.
pub fn escaped(inside: &str) -> Option<&'static str> {
    match inside.strip_prefix('&')? {
        "sp" => Some(" "),
        "nl" => Some("\n"),
        code => ESCAPES.split(' ').find_map(|it| it.strip_prefix(code)?.strip_prefix('=')),
    }
}

impl Unit<'_> {
    /// The expression for what stands between `<` and `>`. None if that is no placeholder.
    pub fn placeholder(&mut self, inside: &str) -> Option<Carried<String>> {
        let (owner, rest) = inside.split_once('.')?;
        let who = match &*owner.to_lowercase() {
            "caster" | "mob" | "self" => "self",
            "target" if self.context.is_killing => "victim",
            "target" => "each",
            "trigger" => self.trigger(),
            "parent" | "owner" => "owner",
            "random" => return Some(random(rest)),
            "global" | "world" | "skill" | "score" | "utils" => "",
            _ => return None,
        };
        Some(self.field(owner, who, rest))
    }

    fn field(&mut self, owner: &str, who: &str, written: &str) -> Carried<String> {
        let call = Call::parse(written).map_err(malformed)?;
        let name = call.name.to_lowercase();
        let known = FIELDS.iter().find(|field| is_one_of(&name, field.0));
        if name == "uuid" && who != "self" {
            self.approximate(UUID);
        }
        let value = match (call.name.split_once('.'), known.filter(|_| !who.is_empty())) {
            (Some(("var", "damage-amount")), _) if who.is_empty() => "amount".into(),
            (Some(("var", name)), _) => {
                let (name, fallback) = name.split_once('|').unwrap_or((name, ""));
                if !matches!(fallback, "" | "0") {
                    self.approximate(
                        "a variable that is not set is 0 or empty, and has no fallback",
                    );
                }
                self.pack_variable(&format!("{owner}.{name}"), "", "each", None)?.0
            }
            (Some(("score", objective)), _) => {
                self.score(if who.is_empty() { "map" } else { who }, objective)
            }
            (None, _)
                if owner.eq_ignore_ascii_case("skill")
                    && self.index.survey.parameters.contains(&name) =>
            {
                self.parameter(&name)
            }
            _ if name == "stance" && !who.is_empty() => self.stance(who),
            (_, Some(field)) if name == "hp" && call.peek("round").is_some() => {
                field.1.replace("round(@.health)", &format!("{who}.health"))
            }
            (_, Some(field)) => field.1.replace('@', who),
            _ => return Err(Reason::unsupported("placeholder", &format!("<{owner}.{name}>"))),
        };
        // Text shows two decimals at most.
        Ok(match call.get("round") {
            Some("0") => format!("round({value})"),
            Some("1") => format!("round({value} * 10) / 10"),
            _ => value,
        })
    }

    /// A variable such as `caster.rage` as an expression, and whether it holds text. `scope` is for one
    /// that is written without, and `target` is whom that word stands for. A name that the pack uses
    /// for both text and numbers is two variables, of which `is_for_text` picks one.
    pub fn pack_variable(
        &mut self,
        written: &str,
        scope: &str,
        target: &str,
        is_for_text: Option<bool>,
    ) -> Carried<(String, bool)> {
        let (scope, name) = written.trim().split_once('.').unwrap_or((scope, written.trim()));
        let (holder, prefix) = match &*scope.to_lowercase() {
            _ if name.is_empty() || name.contains('<') => {
                return Err(Reason::invalid(written, "a variable's name"));
            }
            "caster" | "mob" | "self" => ("self", ""),
            "target" => (target, ""),
            "trigger" => ("other", ""),
            "global" => ("map", ""),
            "world" => ("map", "world "),
            "skill" | "" => {
                self.approximate(
                    "a skill's variable is kept on its caster, and outlasts the skill",
                );
                ("self", "skill ")
            }
            _ => return Err(Reason::missing("variable scope", scope)),
        };
        let survey = &self.index.survey;
        let is_both =
            survey.text_variables.contains(name) && survey.number_variables.contains(name);
        if is_both && is_for_text.is_none() {
            self.approximate(
                "a variable that the pack gives both text and numbers is empty here while it is a number",
            );
        }
        let is_text =
            is_for_text.filter(|_| is_both).unwrap_or(survey.text_variables.contains(name));
        let suffix = if is_both && is_text { " text" } else { "" };
        let (wanted, first) =
            (format!("{prefix}{name}{suffix}"), if is_text { Toml::from("") } else { 0.0.into() });
        Ok((
            format!("{holder}.{}", self.variable(&format!("own {wanted}"), &wanted, first)),
            is_text,
        ))
    }

    /// What a line passes to the skill that it runs.
    pub fn parameter(&mut self, name: &str) -> String {
        self.approximate("a skill's parameter is a number that is kept on its caster");
        let name = format!("parameter {name}");
        format!("self.{}", self.variable(&name, &name, 0.0))
    }

    pub fn stance(&mut self, who: &str) -> String {
        format!("{who}.{}", self.variable("stance", "stance", "default"))
    }

    pub fn score(&mut self, who: &str, objective: &str) -> String {
        self.approximate("a score is a variable of the map, and is not on the scoreboard");
        let name = format!("score {objective}");
        format!("{who}.{}", self.variable(&name, &name, 0.0))
    }
}

/// `1to5` or `float.1to5`.
fn random(written: &str) -> Carried<String> {
    let float = written.strip_prefix("float.");
    let ends = super::numbers::ends(float.unwrap_or(written));
    let (low, high) = ends.ok_or_else(|| Reason::invalid(written, "a range"))?;
    Ok(super::numbers::between(low, high, float.is_some()))
}
