//! Start-up: reading the map's files, and asking for just the events that they need.

use std::collections::BTreeMap;

use serde_json::json;
use tussle_sdk::{EventKind, Problem, Setup, effects};

use super::index::{Index, Key, keys};
use super::{Mobs, command};
use crate::book::{Book, Class, Host, Mob, Rule, Trigger};
use crate::config::Config;
use crate::source::File;

/// The custom event by which tools ask what a map defines.
pub const DESCRIBE: &str = "tussle:describe";

// The files' parsed form, which is many times larger, must fit a module's memory.
const MAX_BYTES: usize = 1 << 20;
const MAX_FILE_BYTES: usize = MAX_BYTES / 2;

pub fn start(setup: &Setup) -> Result<Mobs, Problem> {
    let mut config: Config = setup.config()?;
    config.check()?;
    let damage_types = setup.fact("damage_types").and_then(|json| serde_json::from_str(&json).ok());
    let host = Host {
        damage_types: damage_types.unwrap_or_default(),
        is_granted: &|grant| grant.is_given(),
    };
    let (book, mut report) = Book::read(&read_files(setup, &config.folder)?, &host);
    report.warnings.iter().for_each(|warning| setup.warn(warning));
    if let Some(last) = report.errors.pop() {
        report.errors.iter().for_each(|error| setup.reject(error));
        return Err(last);
    }
    report.effects.iter().for_each(|effect| setup.need(effect));

    if book.mobs.is_empty() {
        config.command.clear();
    }
    if !config.command.is_empty() {
        let permission = Some(&*config.permission).filter(|permission| !permission.is_empty());
        setup.command(&config.command, &command::usage(&config.command), permission);
    }
    subscribe(setup, &book);
    Ok(Mobs { config, index: Index::new(&book), book })
}

fn read_files(setup: &Setup, folder: &str) -> Result<Vec<File>, Problem> {
    let (mut files, mut bytes) = (Vec::new(), 0);
    for path in setup.list_files(folder) {
        let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
        // Editors leave hidden copies beside the files that they have open.
        if name.starts_with('.') {
            continue;
        }
        if [".yml", ".yaml", ".toml.txt"].iter().any(|ending| name.ends_with(ending)) {
            setup.warn(&Problem::file(&path, 0, "this is not read: only `.toml` files are"));
        }
        if name.ends_with(".toml") {
            let text = setup.read_text(&path)?.unwrap_or_default();
            if text.len() > MAX_FILE_BYTES {
                return Err(Problem::file(path, 0, "this is over 512 KiB: split it in two"));
            }
            bytes += text.len();
            if bytes > MAX_BYTES {
                return Err(Problem::file(
                    path,
                    0,
                    format!("the files in `{folder}` are over 1 MiB in all"),
                ));
            }
            files.push(File { path, text });
        }
    }
    if files.is_empty() {
        setup.warn(&Problem::config("folder", format!("there are no `.toml` files in `{folder}`")));
    }
    Ok(files)
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Filter {
    Every,
    Kind(String),
    Tag(String),
    Named(String),
}

/// Subscriptions, each with the largest radius that was asked of it. The flag is whether the filter
/// is on the attacker.
#[derive(Default)]
struct Wants(BTreeMap<(&'static str, Filter, bool), (EventKind, f64)>);

impl Wants {
    fn add(&mut self, event: EventKind, filter: Filter, is_attackers: bool, radius: f64) {
        let want = self.0.entry((event.name(), filter, is_attackers)).or_insert((event, 0.0));
        want.1 = want.1.max(radius);
    }

    fn add_rule(&mut self, book: &Book, rule: &Rule, key: Key<'_>) {
        for &trigger in &rule.triggers {
            let filter = match key {
                Key::Anyone => Filter::Every,
                Key::Kind(kind) => Filter::Kind(kind.as_str().into()),
                Key::Tag(tag) => Filter::Tag(tag.as_str().into()),
                // A mob has no tag until it has spawned.
                Key::Mob(mob) if trigger == Trigger::Spawn => kind_of(&book.mobs[mob]),
                Key::Mob(mob) => Filter::Tag(book.mobs[mob].tag()),
            };
            match trigger.event() {
                Some(event) if rule.named.is_empty() => {
                    self.add(event, filter, trigger.is_attackers(), rule.radius());
                }
                Some(event) => {
                    for name in &rule.named {
                        // A named subscription would miss `/plugin:home`.
                        let is_games = event == EventKind::Command && rule.usage.is_none();
                        let filter =
                            if is_games { Filter::Every } else { Filter::Named(name.clone()) };
                        self.add(event, filter, false, rule.radius());
                    }
                }
                None if trigger == Trigger::Every => self.add_clock(rule, filter),
                None => {}
            }
        }
    }

    /// The events at which a rule's timer is started and stopped.
    fn add_clock(&mut self, rule: &Rule, filter: Filter) {
        let is_for_players = |class: &Class| matches!(class, Class::Players);
        if rule.classes.as_ref().is_some_and(|classes| !classes.is_empty()) {
            self.add(EventKind::Join, Filter::Every, false, 0.0);
            self.add(EventKind::Leave, Filter::Every, false, 0.0);
        }
        if rule.classes.as_ref().is_none_or(|classes| !classes.iter().all(is_for_players)) {
            self.add(EventKind::Damaged, filter, false, 0.0);
        }
    }

    fn add_mob(&mut self, mob: &Mob) {
        let phases = mob.phases.iter().map(|phase| phase.actions.radius);
        let radius = phases.fold(mob.radius, f64::max);
        self.add(EventKind::Spawn, kind_of(mob), false, radius);
        for replacement in &mob.replaces {
            self.add(
                EventKind::Spawn,
                Filter::Kind(replacement.kind.as_str().into()),
                false,
                mob.radius,
            );
        }
        let shows_health = mob.bar.is_some() || mob.name.as_ref().is_some_and(|name| name.varies());
        let has_loot = mob.drops.is_some() || mob.experience.is_some();
        let events = [
            (EventKind::Hurt, !mob.resist.is_empty(), mob.radius),
            (EventKind::Damaged, shows_health || mob.threat || !mob.phases.is_empty(), radius),
            (EventKind::Healed, shows_health, mob.radius),
            (EventKind::Death, has_loot || mob.bar.is_some(), mob.radius),
        ];
        for (event, _, radius) in events.into_iter().filter(|event| event.1) {
            self.add(event, Filter::Tag(mob.tag()), false, radius);
        }
    }
}

fn kind_of(mob: &Mob) -> Filter {
    mob.kind.as_ref().map_or(Filter::Every, |kind| Filter::Kind(kind.as_str().into()))
}

fn subscribe(setup: &Setup, book: &Book) {
    let mut wants = Wants::default();
    wants.add(EventKind::Load, Filter::Every, false, 0.0);
    wants.add(EventKind::Custom, Filter::Named(DESCRIBE.into()), false, 0.0);
    // Whatever is summoned must be told its owner, and a host may give a kind another name.
    wants.add(EventKind::Spawn, Filter::Every, false, 0.0);
    keys(book).for_each(|(rule, key)| wants.add_rule(book, &book.rules[rule], key));
    book.mobs.iter().filter(|mob| mob.kind.is_some()).for_each(|mob| wants.add_mob(mob));
    for spawner in &book.spawners {
        wants.add(EventKind::Death, Filter::Tag(spawner.tag()), false, 0.0);
    }
    // A host that has lost a mob cannot give its tags.
    if !book.spawners.is_empty() || book.mobs.iter().any(|mob| mob.bar.is_some()) {
        wants.add(EventKind::Remove, Filter::Every, false, 0.0);
    }
    for ((_, filter, is_attackers), (event, radius)) in wants.0 {
        let subscription = setup.on(event).with_nearby(radius);
        match (filter, is_attackers) {
            (Filter::Every, _) => subscription.every(),
            (Filter::Kind(kind), false) => subscription.kind(&kind),
            (Filter::Kind(kind), true) => subscription.attacker_kind(&kind),
            (Filter::Tag(tag), false) => subscription.tag(&tag),
            (Filter::Tag(tag), true) => subscription.attacker_tag(&tag),
            (Filter::Named(name), _) => subscription.named(&name),
        }
    }
    let own = book.rules.iter().filter_map(|rule| Some((rule, rule.usage.as_ref()?)));
    let own =
        own.flat_map(|(rule, usage)| rule.named.iter().map(move |name| (name, (usage, rule))));
    for (name, (usage, rule)) in own.rev().collect::<BTreeMap<_, _>>() {
        setup.command(name, usage, rule.permission.as_ref().map(|name| name.as_str()));
    }
}

/// Answers [`DESCRIBE`].
pub fn describe(book: &Book) {
    let spawnable = || book.mobs.iter().filter_map(|mob| Some((mob, mob.kind.as_ref()?)));
    let mobs = spawnable()
        .map(|(mob, kind)| json!({ "name": mob.id, "kind": kind.as_str(), "tags": [mob.tag()] }));
    let phases = spawnable().flat_map(|(mob, _)| &mob.phases).map(|phase| &phase.actions.name);
    let mut rules: Vec<_> = book.rules.iter().map(|rule| &rule.name).chain(phases).collect();
    rules.sort();
    rules.dedup();
    let description = json!({ "mobs": mobs.collect::<Vec<_>>(), "rules": rules });
    effects::custom("tussle:description", &description, None, None);
}
