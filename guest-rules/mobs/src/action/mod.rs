//! Actions. Each verb is one function, which reads its keys at load and returns what it will do.

mod behavior;
mod body;
mod display;
mod flow;
mod launch;
mod particles;
mod run;
mod verb;
mod verdict;
mod world;

use crate::book::{Action, Book, ListReader};
use crate::play::Operation;
use crate::scope::{Host, Report, Scope};
use crate::source::{File, Node, Parsed, unknown};
use verb::Operations;
pub(crate) use verb::Verb;

/// Reads a map's files into a book, and the operations that its steps number. They are whole only if
/// the report has no errors.
pub fn read_book(
    files: impl IntoIterator<Item = File>,
    host: &Host<'_>,
) -> (Book, Box<[Operation]>, Report) {
    let operations = Operations::default();
    let (book, report) =
        Book::read(files, host, &|lists, scope, node| read(&operations, lists, scope, node));
    (book, operations.into_inner().into(), report)
}

pub(crate) fn verbs() -> impl Iterator<Item = &'static Verb> {
    let on_things = [body::VERBS, behavior::VERBS, world::VERBS, launch::VERBS, particles::VERBS];
    on_things.into_iter().chain([display::VERBS, verdict::VERBS, flow::VERBS, run::VERBS]).flatten()
}

fn read(
    operations: &Operations,
    lists: &ListReader<'_>,
    scope: &Scope<'_>,
    node: Node<'_>,
) -> Parsed<Action> {
    if !node.is_table() {
        return Err(node.expected("a list of actions, each a table such as `{ heal = 4 }`"));
    }
    let entries = node.entries()?;
    let mut named =
        entries.iter().filter_map(|entry| verbs().find(|verb| verb.key.name == entry.key));
    match (named.next(), named.next()) {
        (Some(verb), None) => verb.read(operations, lists, scope, node),
        // `amount` is also the likeliest slip for an option, so the first verb's keys are listed.
        (Some(first), Some(second)) => Err(node.problem(format!(
            "`{}` and `{}` are two actions: give each its own `{{ }}`. The keys of `{0}` are `{}`",
            first.key.name,
            second.key.name,
            first.keys().map(|key| key.name).collect::<Vec<_>>().join("`, `")
        ))),
        (None, _) => {
            let is_option = |name| verbs().flat_map(Verb::keys).any(|key| key.name == name);
            let stray = entries.iter().find(|entry| !is_option(entry.key)).or(entries.first());
            let stray = stray.ok_or_else(|| node.problem("this action is empty"))?;
            Err(stray.problem(unknown("action", stray.key, verbs().map(|verb| verb.key.name))))
        }
    }
}
