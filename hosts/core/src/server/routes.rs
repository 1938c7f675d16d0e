//! From a world to its map, and from all the maps to one line of tasks.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLockReadGuard};

use foldhash::HashMap;
use tussle_engine::{Cause, Details, Effect, Event, EventKind, Symbol, printable};

use super::bindings::{Bindings, log_warnings};
use super::{MapInfo, Server, SharedMap, lock};
use crate::hosted::unchanged;
use crate::{HostError, HostedMap, Interest, Needs, Reply, Report, Swept, Task, Watch};

thread_local! {
    /// The cause of the effect in hand. It reaches other maps too, so that a loop between two ends.
    static IN_HAND: RefCell<Option<Cause>> = const { RefCell::new(None) };
}

/// What a report needs of the bindings, which are locked while a map opens.
#[derive(Default)]
pub(super) struct Routes {
    /// Each world's map, and whether that world's tick moves its clock.
    worlds: HashMap<Symbol, (SharedMap, bool)>,
    /// In the order of their ids.
    pub maps: Vec<(MapInfo, Option<SharedMap>)>,
    /// The maps that a reload has taken a world from, whose mobs may still be in them.
    left_behind: Vec<SharedMap>,
    takes_tasks: AtomicBool,
}

impl Routes {
    pub fn open_maps(&self) -> impl Iterator<Item = &SharedMap> {
        self.maps.iter().filter_map(|(_, map)| map.as_ref())
    }

    /// Where a map hears of a parting: in the world given if that is its own, or else in its first.
    fn own_world(&self, map: &SharedMap, given: &Symbol) -> Symbol {
        let info = self.maps.iter().find(|(info, _)| info.id == map.id());
        let worlds = info.map_or(&[][..], |(info, _)| &info.worlds);
        let own = worlds.iter().find(|it| given == it.as_str()).or(worlds.first());
        own.map_or_else(|| given.clone(), |world| Symbol::new(world))
    }

    pub fn takes_tasks(&self) -> bool {
        self.takes_tasks.load(Ordering::Relaxed)
    }
}

fn verdict(event: &Event, cancelled: bool) -> Reply {
    let mut outcome = unchanged(event);
    outcome.cancelled = cancelled;
    Reply::Verdict(outcome)
}

impl Server {
    #[inline]
    pub(super) fn routes(&self) -> RwLockReadGuard<'_, Routes> {
        self.routes.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn set_routes(&self, bindings: &Bindings) {
        let (mut worlds, mut maps) = (HashMap::default(), Vec::new());
        for bound in &bindings.bound {
            let map = bound.map.as_ref().ok();
            for (place, world) in bound.worlds.iter().enumerate() {
                worlds.extend(map.map(|map| (Symbol::new(world), (map.clone(), place == 0))));
            }
            let info = MapInfo {
                id: bound.id,
                name: bound.binding.name(),
                state: bound
                    .binding
                    .state()
                    .map(|state| bindings.folder.join(state).display().to_string()),
                prune_ticks: bound.binding.prune_ticks(),
                worlds: bound.worlds.clone(),
                commands: Vec::new(),
                is_open: map.is_some(),
            };
            maps.push((info, map.cloned()));
        }
        let routes = &mut *self.routes.write().unwrap_or_else(PoisonError::into_inner);
        let has_lost = |(info, map): &(MapInfo, Option<SharedMap>)| {
            let was_left = routes.left_behind.iter().any(|left| left.id() == info.id);
            let is_taken = |(world, (old, _)): (&Symbol, &(SharedMap, bool))| {
                old.id() == info.id
                    && bindings.is_loaded(world)
                    && !info.worlds.iter().any(|it| world == it.as_str())
            };
            map.clone().filter(|_| was_left || routes.worlds.iter().any(is_taken))
        };
        routes.left_behind = maps.iter().filter_map(has_lost).collect();
        (routes.worlds, routes.maps) = (worlds, maps);
    }

    /// Passes an event to the map of its world. Each tick, report a `tick` for every world.
    ///
    /// A `join` also takes the player out of their last map, and a `leave` finds their map whatever
    /// the world. A `command` with no sender is the console's, and goes to each map that declares
    /// it. A command's verdict is `cancelled` if the game is to drop it, as when it is a module's.
    ///
    /// An event that the engine refuses is logged, and its verdict changes nothing.
    pub fn report(&self, report: Report) -> Reply {
        self.report_and_watch(report).0
    }

    /// As [`report`](Self::report), for an adapter that leaves out hits by an [`Interest`].
    #[inline]
    pub fn report_and_watch(&self, mut report: Report) -> (Reply, Watch) {
        if report.event.cause.is_none() {
            report.event.cause = IN_HAND.with_borrow(Clone::clone);
        }
        let (routes, mut watch) = (self.routes(), Watch::default());
        let result = match (report.event.kind, routes.worlds.get(report.world)) {
            (EventKind::Join | EventKind::Leave | EventKind::Spawn, route) => {
                let reply = self.arrive(&routes, report.lend());
                let now = route.and_then(|(map, _)| map.with(|it| it.watch(report.event)).ok());
                watch = now.unwrap_or_default();
                reply
            }
            (EventKind::Command, _) if report.event.subject.is_none() => {
                console(&routes, report.event)
            }
            (EventKind::Tick, Some((_, false))) | (_, None) => Err(HostError::Closed),
            (kind, Some((map, _))) => map
                .with(|hosted| {
                    let reply = match kind {
                        EventKind::Tick => self.tick(hosted, report.lend(), routes.takes_tasks()),
                        _ => pass_on(hosted, report.lend()),
                    };
                    watch = hosted.watch(report.event);
                    reply
                })
                .flatten(),
        };
        let reply = result.unwrap_or_else(|error| {
            if !matches!(error, HostError::Closed) {
                self.warn(&format!("{}: the engine refused an event", report.world), error);
            }
            verdict(report.event, false)
        });
        (reply, watch)
    }

    /// The hits to report in a world, or none if it runs without rules.
    pub fn interest(&self, world: &Symbol) -> Option<Interest> {
        self.routes().worlds.get(world)?.0.with(|hosted| hosted.interest()).ok()
    }

    fn tick(
        &self,
        hosted: &mut HostedMap,
        report: Report,
        takes_tasks: bool,
    ) -> Result<Reply, HostError> {
        let reply = hosted.report(report)?;
        // The engine has logged a reload that failed, and the old modules run on.
        if let Some(result) = hosted.map.take_reload_result() {
            if result.is_ok() {
                log_warnings(&hosted.map);
                lock(&self.tasks).push_back(Task::MapsChanged);
            }
            if std::mem::take(&mut hosted.owes_reply) && takes_tasks {
                lock(&self.tasks).push_back(super::command::reloaded(hosted, result));
            }
        }
        Ok(reply)
    }

    /// Takes an entity out of the map that it was in, and then tells the map of its world.
    fn arrive(&self, routes: &Routes, report: Report) -> Result<Reply, HostError> {
        let (kind, is_leaving) = (report.event.kind, report.event.kind == EventKind::Leave);
        let new = routes.worlds.get(report.world).map(|route| &route.0).filter(|_| !is_leaving);
        let tell_new = |report| new.ok_or(HostError::Closed)?.with(|it| pass_on(it, report))?;
        let Some(id) = report.event.subject.as_ref().map(|subject| subject.id) else {
            return tell_new(report);
        };
        let has_it = |map: &&SharedMap| map.with(|hosted| hosted.has(id)).unwrap_or(false);
        if new.as_ref().is_some_and(has_it) {
            return Ok(verdict(report.event, false));
        }
        let old = match kind {
            EventKind::Spawn => routes.left_behind.iter().find(has_it),
            _ => routes.open_maps().find(has_it),
        };
        if let Some(old) = old {
            let mut parting = match kind {
                EventKind::Leave => report.event.clone(),
                EventKind::Join => report.event.clone().because("changed_world"),
                _ => report.event.clone().because("unloaded"),
            };
            parting.kind =
                if kind == EventKind::Spawn { EventKind::Remove } else { EventKind::Leave };
            let wanted =
                new.map(|new| new.with(|it| it.radius(report.event))).transpose()?.flatten();
            let radius =
                old.with(|it| it.radius(&parting))?.unwrap_or(0.0).max(wanted.unwrap_or(0.0));
            if Some(radius) > report.listed || report.details != Details::WHOLE {
                return Ok(Reply::Needs(Needs::new(report.event, radius, Details::whole())));
            }
            let (world, event) = (&routes.own_world(old, report.world), &mut parting);
            old.with(|hosted| hosted.report(Report { world, event, ..report }))??;
        }
        let reply = tell_new(report);
        let has_moved = old.is_some() || matches!(reply, Ok(Reply::Verdict(_)));
        if kind != EventKind::Spawn && has_moved {
            lock(&self.tasks).push_back(Task::Reset { player: id });
        }
        reply
    }

    /// The next thing to do. After each tick, one thread calls this until it gives none, outside the
    /// game's own handlers.
    pub fn next_task(&self) -> Option<Task> {
        let task = self.take_task();
        IN_HAND.set(match &task {
            Some(Task::Effect { effect, .. }) => effect.cause().cloned(),
            _ => None,
        });
        task
    }

    /// Answers a [`Task::Sweep`], with one for each of its sweeps, in order.
    pub fn swept(&self, map: u32, found: Vec<Swept>) {
        if let Some(map) = self.routes().open_maps().find(|it| it.id() == map) {
            _ = map.with(|hosted| hosted.swept(found));
        }
    }

    fn take_task(&self) -> Option<Task> {
        let (mut turn, routes) = (lock(&self.turn), self.routes());
        routes.takes_tasks.store(true, Ordering::Relaxed);
        let first = routes.maps.partition_point(|(info, _)| info.id < *turn);
        let maps = || routes.maps[first..].iter().filter_map(|(_, map)| map.as_ref());
        let own = lock(&self.tasks).pop_front();
        if own.is_some() {
            maps().take(1).for_each(|map| drop(map.with(HostedMap::end_task)));
            return own;
        }
        for map in maps() {
            *turn = map.id();
            if let Ok(Some(task)) =
                map.with(|hosted| hosted.next_task().inspect(|it| echo(hosted, it)))
            {
                return Some(task);
            }
        }
        *turn = 0;
        let has_unused = routes.maps.iter().any(|(info, _)| info.worlds.is_empty());
        drop(routes);
        if let (true, Ok(mut bindings)) = (has_unused, self.bindings.try_lock())
            && let Err(error) = self.change_locked(&mut bindings, Bindings::close_unused)
        {
            self.warn("a map could not be saved", error);
        }
        None
    }
}

#[inline]
fn pass_on(hosted: &mut HostedMap, mut report: Report) -> Result<Reply, HostError> {
    let mut reply = hosted.report(report.lend())?;
    let Report { world, event, .. } = report;
    if let Reply::Verdict(outcome) = &mut reply {
        hosted.redirect(world, event, outcome);
        outcome.cancelled |= event.kind == EventKind::Command && hosted.takes(&event.name);
    }
    Ok(reply)
}

fn console(routes: &Routes, event: &Event) -> Result<Reply, HostError> {
    let mut is_taken = false;
    for (info, map) in &routes.maps {
        if let (Some(map), Some(world)) = (map, info.worlds.first()) {
            is_taken |= map.with(|it| it.console_command(&Symbol::new(world), event))??;
        }
    }
    Ok(verdict(event, is_taken))
}

/// What is said to everyone is also said in the log.
fn echo(hosted: &HostedMap, task: &Task) {
    if let Task::Effect { effect: Effect::Message { to: None, channel, text, .. }, .. } = task
        && channel == "chat"
    {
        text.plain()
            .lines()
            .for_each(|line| tracing::info!(map = hosted.manner.name, "{}", printable(line)));
    }
}
