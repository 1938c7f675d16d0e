//! While a map records, who stands around each fighting player. Events alone would show them only at a hit.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use tussle_engine::{Details, EntityId, Event, EventKind, Filters, Symbol};

use super::prompts::Prompt;
use super::{HostedMap, nearby, unchanged};
use crate::{Needs, Reply, Report, Task};

/// The reason of the `combat` that asks for a glance. No module gets it.
const REASON: &str = "glance";

const RADIUS: f64 = 32.0;
const MOST_SEEN: usize = 64;

/// The least ticks between glances around one player. A tick has one glance, so in a crowd they come later.
const WAIT: u64 = 4;

/// A glance also counts for the players this near.
const SHARED: f64 = 12.0;

/// How long a player is watched after a hit.
const WATCHED_TICKS: u64 = 300;

static DETAILS: LazyLock<Arc<Details>> =
    LazyLock::new(|| Details::naming(&["world", "yaw", "width", "height", "on_fire", "stunned"]));

#[derive(Default)]
pub(super) struct Glances {
    watched: IndexMap<EntityId, Watched, RandomState>,
    /// The last tick that had one.
    last: u64,
}

struct Watched {
    world: Symbol,
    until: u64,
    due: u64,
}

/// Adds the hits that a recording holds, whether or not a module wants them.
pub(super) fn with_players(mut hits: Filters, is_recording: bool) -> Filters {
    for kinds in [&mut hits.kinds, &mut hits.attacker_kinds].into_iter().filter(|_| is_recording) {
        kinds.push("minecraft:player".into());
    }
    hits
}

impl HostedMap {
    /// Whether a recording holds an event, even if no module wants it.
    #[inline]
    pub(super) fn is_for_recording(&self, event: &Event) -> bool {
        use EventKind::{Damaged, Death, Healed, Hurt};
        self.map.is_recording()
            && matches!(event.kind, Hurt | Damaged | Healed | Death)
            && [&event.subject, &event.attacker].into_iter().flatten().any(|it| it.player)
    }

    /// Watches the players who have a part in a hit.
    #[cold]
    pub(super) fn watch_players(&mut self, world: &Symbol, hit: &Event) {
        let until = self.map.now().saturating_add(WATCHED_TICKS);
        for player in [&hit.subject, &hit.attacker].into_iter().flatten().filter(|it| it.player) {
            let due = self.glances.watched.get(&player.id).map_or(0, |it| it.due);
            self.glances.watched.insert(player.id, Watched { world: world.clone(), until, due });
        }
    }

    #[inline]
    pub(super) fn next_glance_task(&mut self) -> Option<Task> {
        let (now, Glances { watched, last }) = (self.map.now(), &mut self.glances);
        if watched.is_empty() || std::mem::replace(last, now) == now {
            return None;
        }
        watched.retain(|_, it| now < it.until && self.map.is_recording());
        let (&player, next) = watched.iter_mut().min_by_key(|(_, it)| it.due)?;
        if next.due > now {
            return None;
        }
        next.due = now + WAIT;
        let (world, event) = (next.world.clone(), Event::new(EventKind::Combat).because(REASON));
        Some(self.prompt(Prompt {
            world,
            event,
            entity: Some(player),
            attacker: None,
            radius: RADIUS,
            since: None,
            took: Duration::ZERO,
        }))
    }

    /// Records the answer to a glance, or says what it lacks.
    pub(super) fn answer_glance(&mut self, report: Report) -> Reply {
        let Some(player) = report.event.subject.clone() else {
            return Reply::Verdict(unchanged(report.event));
        };
        let has_details = [Details::WHOLE, DETAILS.number].contains(&report.details);
        if !(has_details && report.listed.is_some_and(|listed| listed >= RADIUS)) {
            return Reply::Needs(Needs::new(report.event, RADIUS, &DETAILS));
        }
        nearby::trim(report.event, RADIUS);
        let around = report.event.nearby.iter().take(MOST_SEEN);
        for near in
            around.clone().filter(|it| nearby::squared(player.position, it) <= SHARED * SHARED)
        {
            if let Some(watched) = self.glances.watched.get_mut(&near.id) {
                watched.due = self.map.now() + WAIT;
            }
        }
        self.map.record_sight([&player].into_iter().chain(around), &DETAILS.properties);
        Reply::Verdict(unchanged(report.event))
    }
}

impl Prompt {
    pub(super) fn is_glance(&self) -> bool {
        self.event.kind == EventKind::Combat && self.event.reason == REASON
    }

    pub(super) fn glance_details(&self) -> Option<u32> {
        self.is_glance().then(|| DETAILS.number)
    }
}
