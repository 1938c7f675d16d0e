//! The map's files, checked and ready to run. Nothing here calls the engine.

mod aim;
mod aura;
mod bar;
mod behavior;
mod disguise;
mod item;
mod list;
mod look;
mod loot;
mod mob;
mod named_item;
mod names;
mod outline;
mod phase;
mod place;
mod projectile;
mod rule;
mod spawner;

use rustc_hash::FxHashMap;
use tussle_sdk::Problem;

pub use aim::{Aim, Area, Group, Order};
pub use aura::Aura;
pub use bar::{Bar, BarLook};
pub use behavior::{Faction, Goals, Prevented, Sides, faction_tag};
pub use disguise::Disguise;
pub use item::{ItemSpec, Stock};
pub use list::{
    Action, Callee, Guard, List, ListReader, Lists, MAX_RUN_DEPTH, Reach, ReadAction, Step,
};
pub use look::Look;
pub use loot::{Loot, LootTable};
pub use mob::{LEVEL, Mob, Replacement, Setting};
pub use names::is_reserved;
pub use outline::SECTIONS;
pub use phase::Phase;
pub use place::{Figure, Pattern, Place, Relative, Spot};
pub use projectile::Projectile;
pub use rule::{Rule, Trigger};
pub use spawner::{Post, Range, Spawner};

use crate::scope::{Host, Loader, Report};
use crate::source::{Document, File, MAX_PROBLEMS, Node, Unreadable, allow_suggestions};
use outline::Outline;
use rule::RuleOwner;

/// Everything that a map defines.
#[derive(Default)]
pub struct Book {
    pub mobs: Vec<Mob>,
    /// The mobs' rules, the auras' and then the map's, in the order in which they are tried.
    pub rules: Vec<Rule>,
    /// The places of the map's own rules that ask who has fought `self`.
    pub share_readers: Vec<usize>,
    pub spawners: Vec<Spawner>,
    pub factions: Vec<Faction>,
    pub loot: Vec<LootTable>,
    pub auras: Vec<Aura>,
    pub projectiles: Vec<Projectile>,
    pub lists: Lists,
    /// Whether any `launch` has `deals`.
    pub has_shot_damage: bool,
    /// Places in `mobs` and `spawners`, by name.
    mob_places: FxHashMap<String, usize>,
    spawner_places: FxHashMap<String, usize>,
}

impl Book {
    /// Reads a map's files. The book is whole only if the report has no errors.
    pub fn read(
        files: impl IntoIterator<Item = File>,
        host: &Host<'_>,
        read_action: ReadAction<'_>,
    ) -> (Self, Report) {
        allow_suggestions();
        let mut unreadable = Vec::new();
        let documents: Vec<_> =
            files.into_iter().filter_map(|file| file.parse(&mut unreadable)).collect();
        let (book, mut report) = Self::read_documents(&documents, host, read_action);
        report.errors.retain(|error| !follows_from(error, &unreadable));
        let strays = documents.into_iter().flat_map(Document::into_strays);
        unreadable.into_iter().map(|it| it.problem).chain(strays).for_each(|it| report.error(it));
        let place = |problem: &Problem| match problem {
            Problem::File { path, line, .. } => (path.clone(), *line),
            Problem::Config { .. } => Default::default(),
        };
        report.errors.sort_by_cached_key(place);
        report.warnings.sort_by_cached_key(place);
        if let Some((path, _)) = report.errors.last().filter(|_| report.is_full()).map(place) {
            let message = format!("only the first {MAX_PROBLEMS} mistakes are shown");
            report.errors.push(Problem::file(path, 0, message));
        }
        (book, report)
    }

    fn read_documents(
        documents: &[Document],
        host: &Host<'_>,
        read_action: ReadAction<'_>,
    ) -> (Self, Report) {
        let mut report = Report::default();
        let outline = Outline::read(documents.iter().map(Node::root), &mut report);
        let loader = Loader::new(names::read(&outline, host, &mut report), host, report);
        outline.items.iter().for_each(|(name, node)| named_item::read(&loader, name, *node));
        let mut book =
            Self { loot: LootTable::read_all(&loader, &outline.loot), ..Self::default() };
        book.factions = outline
            .factions
            .iter()
            .map(|(name, node)| Faction::read(&loader, name, *node))
            .collect();
        let lists = ListReader::new(&loader, &outline.lists, read_action);
        for (name, node) in &outline.lists {
            loader.keep(lists.named(*node, name, false));
        }
        for (name, fields) in &outline.projectiles {
            book.projectiles.extend(loader.keep(Projectile::read(&lists, name, fields)));
        }
        book.mobs.reserve_exact(outline.mobs.len());
        let mut shared = mob::Shared::default();
        shared.rules.reserve_exact(
            outline.rules.len() + outline.mobs.iter().map(|mob| mob.rules.len()).sum::<usize>(),
        );
        for index in 0..outline.mobs.len() {
            book.mobs.push(Mob::read(&lists, &outline, index, &mut shared));
        }
        book.rules = shared.rules;
        book.auras =
            outline.auras.iter().map(|aura| Aura::read(&lists, aura, &mut book.rules)).collect();
        for (name, node) in &outline.rules {
            book.rules.extend(loader.keep(Rule::read(&lists, name, *node, RuleOwner::Map)));
        }
        book.share_readers =
            (0..book.rules.len()).filter(|&it| book.rules[it].reads_shares()).collect();
        for (name, node) in &outline.spawners {
            book.spawners.extend(loader.keep(Spawner::read(&loader, name, *node)));
        }
        let spawnable = book.mobs.iter().zip(0..).filter(|(mob, _)| mob.kind.is_some());
        book.mob_places = spawnable.map(|(mob, place)| (mob.id.clone(), place)).collect();
        book.spawner_places =
            book.spawners.iter().map(|spawner| spawner.name.clone()).zip(0..).collect();
        mob::check_mounts(&loader, &outline, &book);
        book.has_shot_damage = loader.has_shot_damage.get();
        book.lists = lists.finish();
        (book, loader.finish())
    }

    /// The mob of this name, unless it is only there to be extended.
    pub fn mob(&self, id: &str) -> Option<usize> {
        self.mob_places.get(id).copied()
    }

    pub fn spawner(&self, name: &str) -> Option<usize> {
        self.spawner_places.get(name).copied()
    }
}

/// Whether an error may only be about a name that a table which could not be parsed defines.
fn follows_from(error: &Problem, unreadable: &[Unreadable]) -> bool {
    let Problem::File { message, .. } = error else { return false };
    let about = match message.split_once("unknown ") {
        Some((_, rest)) => rest,
        None if message.contains("needs a `kind`") => message,
        None => return false,
    };
    let name = about.split('`').nth(1).unwrap_or_default().to_lowercase();
    let words = |it: &'_ Unreadable| {
        it.text.split(|c: char| !(c.is_alphanumeric() || c == '_')).any(|word| word == name)
    };
    unreadable.iter().any(words)
}
