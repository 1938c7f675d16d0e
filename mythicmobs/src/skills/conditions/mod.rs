//! Conditions, as expressions.

mod known;

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

pub use known::{CHECKS, PLAIN, RANGED};

use super::{Aim, Args};
use crate::read::is_one_of;
use crate::read::{Condition, Test, members};
use crate::remark::{Carried, Reason, malformed};
use crate::unit::Unit;
use crate::words::{in_range, plain_number};
use crate::write::{Number, quoted};

/// What a condition is asked of.
#[derive(Clone, Copy)]
pub struct Subject {
    pub who: &'static str,
    /// For what is asked of a place.
    pub place: &'static str,
}

impl Subject {
    pub fn entity(who: &'static str) -> Self {
        Self { who, place: who }
    }
}

pub struct Ask<'s, 'u, 'a> {
    args: &'s mut Args<'u, 'a>,
    subject: Subject,
    /// What stands after the condition's name, in place of its first attribute.
    /// It is taken when it is read.
    value: Cell<Option<&'s str>>,
}

const OF_PLUGINS: [(&str, &str); 4] = [
    ("region inregion notinregion", "WorldGuard"),
    ("inclaim nearclaim", "GriefPrevention"),
    ("hascurrency", "Vault"),
    ("lasthitbox modelhaspassenger modelhasdriver", "ModelEngine"),
];

pub fn negated(test: String) -> String {
    let is_one = |test: &str| !test.contains(' ');
    match test.strip_prefix("not ") {
        Some(inner) if is_one(inner) => inner.into(),
        _ if is_one(&test) => format!("not {test}"),
        _ => format!("not ({test})"),
    }
}

impl Unit<'_> {
    pub fn test(&mut self, test: &Test, subject: Subject) -> Carried<String> {
        let mut joined = |tests: &[Test], word| {
            let parts = tests.iter().map(|test| Ok(format!("({})", self.test(test, subject)?)));
            Ok(parts.collect::<Carried<Vec<_>>>()?.join(word))
        };
        let (call, value) = match test {
            Test::All(tests) => return joined(tests, " and "),
            Test::Any(tests) => return joined(tests, " or "),
            Test::Not(test) => return self.test(test, subject).map(negated),
            Test::One(call, value) => (call, value.as_deref()),
        };
        if subject.who == "other" {
            self.trigger();
        }
        let name = call.name.to_lowercase();
        let is_named = |names: &str| is_one_of(&name, names);
        Args::read(self, call, Aim::default(), |args| {
            let it = &mut Ask { args, subject, value: value.into() };
            let test = if let Some(plain) = PLAIN.iter().find(|it| is_named(it.0)) {
                Ok(it.about(plain.1))
            } else if let Some(ranged) = RANGED.iter().find(|it| is_named(it.0)) {
                let mut range = it.first(ranged.1)?;
                let is_past_one = |part: &str| part.parse().is_ok_and(|it: f64| it > 1.0);
                if ranged.2 == "@.health_share"
                    && !range.contains('%')
                    && range.split(['<', '>', '=', '-', 't', 'o']).any(is_past_one)
                {
                    range.push('%');
                }
                let is_share = ranged.2 == "@.health" && range.contains('%');
                in_range(&it.about(if is_share { "@.health_share" } else { ranged.2 }), &range)
            } else if let Some(check) = CHECKS.iter().find(|check| check.is(&name)) {
                (check.write)(it)
            } else {
                let plugin = OF_PLUGINS.iter().find(|it| is_named(it.0));
                Err(plugin.map_or_else(
                    || Reason::unsupported("condition", &name),
                    |it| Reason::needs(it.1),
                ))
            }?;
            it.value.take().into_iter().for_each(|stray| it.approximate(Reason::stray(stray)));
            Ok(test)
        })
    }

    /// Those of a list in `[ ]`.
    pub fn requirements(&mut self, list: &str, subject: Subject) -> Carried<Vec<String>> {
        let lines = members(list).ok_or_else(|| Reason::invalid(list, "a list in `[ ]`"))?;
        lines
            .map_err(malformed)?
            .into_iter()
            .filter_map(|line| self.requirement(line, subject).transpose())
            .collect()
    }

    /// A line of conditions whose action can only require or forbid it. One that cannot be tested
    /// counts as not met.
    pub fn requirement(&mut self, line: &str, subject: Subject) -> Carried<Option<String>> {
        let Condition { test, action, .. } = Condition::parse(line).map_err(malformed)?;
        match &*action {
            "true" | "required" => self.test(&test, subject).map(Some),
            "false" | "cancel" => {
                Ok(self.or_without(|unit| unit.test(&test, subject)).map(negated))
            }
            _ => Ok(self.or_without(|_| Err(Reason::unsupported("condition action", &action)))),
        }
    }
}

impl Ask<'_, '_, '_> {
    /// Its first attribute, which may also stand after its name or alone in its braces.
    fn first(&self, names: &str) -> Carried<String> {
        let bare = || {
            self.call
                .attributes()
                .find(|it| it.1.is_empty())
                .map(|it| it.0)
                .inspect(|key| _ = self.get(key))
        };
        self.get(names)
            .or_else(|| self.value.take())
            .or_else(bare)
            .map_or_else(|| self.require(names).map(Into::into), |it| Ok(it.into()))
    }

    fn about(&self, pattern: &str) -> String {
        pattern.replace('@', self.subject.who).replace('#', self.subject.place)
    }

    /// Whom `self` is compared with.
    fn other(&self) -> &'static str {
        if self.subject.who == "self" { "target" } else { self.subject.who }
    }

    fn compared(&self, pattern: &str, names: &str) -> Carried<String> {
        Ok(format!("{} {}", self.about(pattern), Number::Fixed(plain_number(&self.first(names)?)?)))
    }

    fn count(&mut self, whom: &str, radius: f64) -> String {
        let radius =
            self.limited("a radius", radius.max(0.01), 0.01..=tussle_mobs::scope::MAX_RADIUS);
        let is_centre =
            self.subject.place == "origin" || self.subject.place == "self" && !self.context.is_away;
        format!(
            "{}count('{whom}', {radius})",
            if is_centre { String::new() } else { self.about("#.") }
        )
    }
}

/// That a value is one of these texts.
pub fn among(value: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut all: Vec<_> = texts.into_iter().map(|text| quoted(text.as_ref())).collect();
    all.sort();
    all.dedup();
    match &all[..] {
        [one] => format!("{value} == {one}"),
        _ => format!("{value} in [{}]", all.join(", ")),
    }
}

impl<'u, 'a> Deref for Ask<'_, 'u, 'a> {
    type Target = Args<'u, 'a>;

    fn deref(&self) -> &Self::Target {
        self.args
    }
}

impl DerefMut for Ask<'_, '_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.args
    }
}
