//! What is supported, for the manual and for the tests that hold each entry to a case.

use crate::definitions::ai::{ENEMIES, GOALS};
use crate::definitions::options::{Becomes, OPTIONS};
use crate::definitions::triggers::TRIGGERS;
use crate::read::positional_forms;
use crate::skills::conditions::{CHECKS, PLAIN, RANGED};
use crate::skills::{mechanics, targeters};

/// One mechanic, targeter or the like.
pub struct Supported {
    /// `mechanic`, `targeter`, `trigger`, `condition`, `option`, `goal` or `enemy`.
    pub sort: &'static str,
    /// In lower case. The first is its own, and the rest are aliases.
    pub names: Vec<&'static str>,
    /// What it is in `mobs`.
    pub becomes: String,
}

/// All of them, sort by sort.
pub fn all() -> Vec<Supported> {
    let mut all = Vec::new();
    let mut add = |sort, names: &'static str, becomes: String| {
        all.push(Supported { sort, names: names.split(' ').collect(), becomes });
    };
    let code = |text: &str| format!("`{}`", text.replace(['@', '#'], "self"));
    mechanics::all().for_each(|it| add("mechanic", it.names, it.becomes.into()));
    targeters::TARGETERS.iter().for_each(|it| add("targeter", it.names, it.becomes.into()));
    for it in TRIGGERS {
        let events = if it.on.is_empty() { "every".into() } else { it.on.replace(' ', "`, `") };
        let condition =
            if it.condition.is_empty() { String::new() } else { format!(" if `{}`", it.condition) };
        add(
            "trigger",
            it.names,
            format!("`{events}`{condition}. With no targeter, a line is for `{}`", it.usual),
        );
    }
    PLAIN.iter().for_each(|it| add("condition", it.0, code(it.1)));
    RANGED.iter().for_each(|it| add("condition", it.0, format!("{}, in a range", code(it.2))));
    CHECKS.iter().for_each(|it| add("condition", it.names, it.becomes.into()));
    for &(names, becomes) in OPTIONS {
        add(
            "option",
            names,
            match becomes {
                Becomes::Attribute(name) => format!("the attribute `{name}`"),
                Becomes::Flag(name, true) => format!("the property `{name}`, the other way round"),
                Becomes::Flag(name, _) | Becomes::Number(name) => {
                    format!("the property `{name}`")
                }
                Becomes::Prevented(what) => format!("`prevents` `{what}`"),
                Becomes::Equipment(slot) => format!("`equipment` for `{slot}`"),
                Becomes::Other(words, _) => words.into(),
            },
        );
    }
    GOALS.iter().for_each(|it| add("goal", it.0, code(it.1)));
    ENEMIES.iter().for_each(|it| add("enemy", it.0, code(it.1)));
    add("enemy", "specificfaction", "that faction".into());
    all
}

/// The mechanics that are also read in the syntax from before version 2.0.
pub fn positional() -> Vec<&'static str> {
    positional_forms().collect()
}
