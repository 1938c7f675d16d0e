//! Gives a mob the keys of its templates.

use super::yaml::{Node, Value};

/// Keys whose members come after the template's. Of two options, modifiers or pieces of equipment
/// for the same thing, the later is used.
const MERGED: &str = "skills drops killmessages aigoalselectors aitargetselectors options modules \
                      damagemodifiers equipment levelmodifiers";

/// How many templates a mob may have in all, counting theirs.
const MAX_TEMPLATES: usize = 64;

/// A mob with all that it inherits, and the templates that `find` lacks or that lead back to it.
pub fn inherit<'a>(mob: &'a Node, find: &dyn Fn(&str) -> Option<&'a Node>) -> (Node, Vec<String>) {
    let mut lineage = Lineage { find, open: Vec::new(), used: 0, lost: Vec::new() };
    let value = Value::Map(lineage.keys(mob));
    (Node { spot: mob.spot, key: mob.key.clone(), value }, lineage.lost)
}

struct Lineage<'a, 'f> {
    find: &'f dyn Fn(&str) -> Option<&'a Node>,
    /// Each inherits from the next.
    open: Vec<&'a str>,
    used: usize,
    lost: Vec<String>,
}

impl<'a> Lineage<'a, '_> {
    fn keys(&mut self, mob: &'a Node) -> Vec<Node> {
        let mut keys = Vec::new();
        self.open.push(&mob.key);
        for name in mob.get("template templates").map(names).unwrap_or_default() {
            self.used += 1;
            let template = (self.find)(&name).filter(|it| !self.open.contains(&&*it.key));
            match template.filter(|_| self.used <= MAX_TEMPLATES) {
                Some(template) => self.keys(template).into_iter().for_each(|it| add(&mut keys, it)),
                None => self.lost.push(name),
            }
        }
        self.open.pop();
        let excluded = mob.get("exclude").map(names).unwrap_or_default();
        keys.retain(|key| !excluded.iter().any(|name| key.is(name)));
        let own = mob.entries().iter().filter(|key| !key.is("template templates exclude"));
        own.for_each(|key| add(&mut keys, key.clone()));
        keys
    }
}

fn names(node: &Node) -> Vec<String> {
    let names = node.members().iter().filter_map(Node::text).flat_map(|text| text.split(','));
    names.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect()
}

fn add(keys: &mut Vec<Node>, mut key: Node) {
    let Some(old) = keys.iter_mut().find(|old| old.key.eq_ignore_ascii_case(&key.key)) else {
        return keys.push(key);
    };
    if key.is(MERGED) {
        let is_replaced = |it: &&Node| !it.key.is_empty() && key.get(&it.key).is_some();
        let kept = old.members().iter().filter(|it| !is_replaced(it));
        let all = kept.chain(key.members()).cloned().collect();
        let is_map = [&*old, &key].iter().any(|it| matches!(it.value, Value::Map(_)));
        key.value = if is_map { Value::Map(all) } else { Value::List(all) };
    }
    *old = key;
}
