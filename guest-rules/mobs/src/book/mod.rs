//! The map's files, checked and ready to run. Nothing here calls the engine.

mod class;
mod item;
mod loader;
mod mob;
mod names;
mod outline;
mod phase;
mod rule;
mod scope;
mod spawner;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use class::{Class, DamageClass, Summonable};
pub use item::{ItemSpec, Loot};
pub use loader::{Host, Loader, MAX_RUN_DEPTH, Report};
pub use mob::{Bar, Mob, Replacement, Setting};
pub use names::{Names, Variable};
pub use phase::Phase;
pub use rule::{Rule, Trigger};
pub use scope::{MAX_RADIUS, Part, Parts, Scope};
pub use spawner::Spawner;

use crate::action::List;
use crate::source::{File, Node};
use outline::Outline;

/// Everything that a map defines.
#[derive(Default)]
pub struct Book {
    pub mobs: Vec<Mob>,
    /// The mobs' rules and then the map's, in the order in which they are tried.
    pub rules: Vec<Rule>,
    pub spawners: Vec<Spawner>,
    /// Every list of actions by name, so that one can be taken up again after a `wait`.
    pub lists: BTreeMap<String, Rc<List>>,
}

impl Book {
    /// Reads a map's files. The book is whole only if the report has no errors.
    pub fn read(files: &[File], host: &Host<'_>) -> (Self, Report) {
        let mut report = Report::default();
        let parse = |file| report.keep(File::parse(file)).map(|value| (file, value));
        let documents: Vec<_> = files.iter().filter_map(parse).collect();
        let roots = documents.iter().map(|(file, value)| Node::root(file, value));
        let outline = Outline::read(roots, &mut report);
        let names = Names::read(&outline, host, &mut report);
        // Whatever uses a definition that could not be read would only add false errors.
        if !report.errors.is_empty() {
            return (Self::default(), report);
        }

        let loader = Loader::new(names, &outline.lists, host, report);
        let mut book = Self::default();
        for (name, node) in &outline.lists {
            loader.keep(loader.list(*node, name));
        }
        let mut shared = mob::Shared::default();
        for index in 0..outline.mobs.len() {
            book.mobs.push(Mob::read(&loader, &outline, index, &mut shared));
        }
        book.rules = shared.rules;
        for (name, node) in &outline.rules {
            book.rules.extend(loader.keep(Rule::read(&loader, name, *node, false)));
        }
        for (name, node) in &outline.spawners {
            book.spawners.extend(loader.keep(Spawner::read(&loader, name, *node)));
        }
        let report;
        (book.lists, report) = loader.finish();
        (book, report)
    }

    /// The mob of this name, unless it is only there to be extended.
    pub fn mob(&self, id: &str) -> Option<usize> {
        self.mobs.iter().position(|mob| mob.id == id && mob.kind.is_some())
    }
}
