//! Tells tools, such as the balance lab, what a map defines.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tussle_sdk::{Custom, effects};

use crate::book::{Book, Rule};

/// The custom event by which they ask.
pub const QUESTION: &str = "tussle:describe";

/// What one answer may hold, which is within the engine's limit on a text.
const MOST_BYTES: usize = 32_000;

/// What the JSON of a mob and of a rule takes, besides their names.
const MOB_BYTES: usize = 40;
const RULE_BYTES: usize = 3;

/// Answers with as much as fits, from the place that the question names. If there is more, `next`
/// is the place to ask for.
pub fn answer(book: &Book, question: &Custom) {
    let from =
        question.data::<Value>().ok().and_then(|data| data["from"].as_u64()).unwrap_or(0) as usize;
    let spawnable = || book.mobs.iter().filter_map(|mob| Some((mob, mob.kind.as_ref()?)));
    let phases = spawnable().flat_map(|(mob, _)| &mob.phases).map(|phase| &*phase.actions.name);
    let names = book.rules.iter().map(Rule::name).chain(phases).map(|name| (name, None));
    let all = spawnable().map(|(mob, kind)| (&*mob.id, Some((mob, kind.as_str())))).chain(names);
    let (mut mobs, mut rules, mut bytes, mut next) = (Vec::new(), BTreeSet::new(), 0, None);
    for (place, (name, mob)) in all.enumerate().skip(from) {
        bytes +=
            name.len() + mob.map_or(RULE_BYTES, |(_, kind)| name.len() + kind.len() + MOB_BYTES);
        if bytes > MOST_BYTES {
            next = Some(place);
            break;
        }
        match mob {
            Some((mob, kind)) => {
                mobs.push(json!({ "name": name, "kind": kind, "tags": [mob.tag()] }))
            }
            None => _ = rules.insert(name),
        }
    }
    let mut description = json!({ "mobs": mobs, "rules": rules });
    if let Some(next) = next {
        description["next"] = next.into();
    }
    effects::custom("tussle:description", &description, None, None);
}
