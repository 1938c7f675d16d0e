//! An open map: its modules in order, and everything that it remembers.

mod aftermath;
mod budget;
mod dispatch;
mod explain;
mod faults;
mod late;
mod leftovers;
mod module;
mod partial;
mod population;
mod projectiles;
mod provisional;
mod questions;
mod recording;
mod reload;
mod replaying;
mod stats;
mod storage;
mod timers;
mod turn;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use smol_str::SmolStr;

pub(crate) use replaying::RecordedInterventions;
pub use stats::{EventStats, ModuleStats, RuleStats, Stats};

use crate::environment::Environment;
use crate::files::Files;
use crate::imports::{CommandInfo, Reads, Transaction};
use crate::load::{self, ENGINE_IDS, LoadedMap};
use crate::record::{Intervention, Recorder};
use crate::state::{ModuleIndex, Saver, State};
use crate::subscriptions::{Subscriptions, wider_radius};
use crate::wit::setup::Filter;
use crate::{
    DueTimer, Engine, Entity, EntityId, EventKind, Filters, LoadError, MapOptions, MapSource,
    Problem, Snapshot, Step, Symbol,
};
use aftermath::Aftermath;
use budget::Budget;
use module::Module;
use population::Population;
use provisional::Provisional;
use questions::Asking;
use reload::Reloader;

/// A chain of rule modules with its own state, clock, timers and random stream.
///
/// It can be moved between threads. Dropping it saves its state, and [`close`](Self::close) also
/// says whether that worked.
pub struct Map {
    engine: Engine,
    options: MapOptions,
    rules: Rules,
    transaction: Box<Transaction>,
    aftermath: Aftermath,
    budget: Budget,
    population: Population,
    provisional: Provisional,
    asking: Asking,
    /// How many times timers have been shared out, and the clock of that fair queue, in fuel.
    timer_rounds: u64,
    timers_served: u64,
    /// The tick at which to drop the timers of rules that are missing.
    forget_missing_at: Option<u64>,
    /// Where in the state the engine keeps late events, and who summoned each mob.
    late_store: ModuleIndex,
    summons_store: ModuleIndex,
    /// Whether the `load` event has yet to follow the last open or reload.
    load_pending: bool,

    /// How many calls have been made or refused for the event in hand, and what was done about each.
    turns: u32,
    interventions: Vec<(u32, Intervention)>,
    /// Whether the turn in hand is for an event that the module missed.
    is_catching_up: bool,
    /// The modules for which the event in hand has been kept.
    still_to_be_told: Vec<ModuleIndex>,
    /// The positions of the modules that have stored anything in it.
    writers: Vec<usize>,
    trace: Vec<Step>,
    due: Vec<DueTimer>,

    saver: Option<Saver>,
    reloader: Option<Reloader>,
    reload_result: Option<Result<(), LoadError>>,
    recorder: Option<Recorder>,
    /// Present when the map is replaying.
    pub(crate) recorded: Option<RecordedInterventions>,
    /// Whether it is replaying one module's fault, and nothing after that.
    is_isolated: bool,
}

/// What a reload replaces.
struct Rules {
    context: Arc<Environment>,
    modules: Vec<Module>,
    /// By [`EventKind`]: the modules that subscribe to it, in order.
    routes: [Vec<(usize, Subscriptions)>; EventKind::COUNT],
    /// By [`EventKind`]: whether a host may leave out what is not read.
    may_be_partial: [bool; EventKind::COUNT],
    revision: u32,
    /// Every module's subscriptions to custom events.
    listeners: Arc<[Subscriptions]>,
    commands: Vec<CommandInfo>,
    warnings: Vec<Problem>,
}

impl Rules {
    /// The positions of the modules that declared a command, or asked for it by its name.
    fn naming(&self, command: &Symbol) -> impl Iterator<Item = usize> {
        let route = self.routes[EventKind::Command as usize].iter();
        route.filter(|(_, wanted)| wanted.names(command)).map(|(position, _)| *position)
    }

    fn new(
        LoadedMap { context, modules: started, warnings }: LoadedMap,
        options: &MapOptions,
    ) -> Self {
        let mut routes: [Vec<_>; EventKind::COUNT] = Default::default();
        let (mut modules, mut commands) = (Vec::new(), Vec::new());
        for (position, started) in started.into_iter().enumerate() {
            let (id, mut declared) = (&started.recipe.id, started.declared);
            // Whether a timer is a module's own is settled when it fires.
            declared.subscriptions[EventKind::Timer as usize].add(
                Filter::Every,
                Symbol::default(),
                0.0,
            );
            for (route, wanted) in routes.iter_mut().zip(declared.subscriptions) {
                route.extend((!wanted.is_empty()).then_some((position, wanted)));
            }
            commands.extend(
                declared
                    .commands
                    .into_iter()
                    .map(|command| CommandInfo { module: id.clone(), ..command }),
            );
            modules.push(Module::new(
                started.recipe,
                started.instance,
                declared.rules,
                declared.fuel,
                options,
            ));
        }
        let listeners =
            routes[EventKind::Custom as usize].iter().map(|(_, wanted)| wanted.clone()).collect();
        // A module that reads what was not sent is rebuilt, and any event can lead to a custom one.
        let are_quick = |kind: EventKind| {
            routes[kind as usize].iter().all(|(at, _)| modules[*at].is_quick_to_rebuild())
        };
        let may_be_partial = std::array::from_fn(|kind| {
            let kind = EventKind::ALL[kind];
            (kind == EventKind::Timer
                || ((kind.has_amount() || kind == EventKind::Projectile) && are_quick(kind)))
                && are_quick(EventKind::Custom)
        });
        let revision = new_revision();
        Self { context, modules, routes, may_be_partial, revision, listeners, commands, warnings }
    }
}

impl Engine {
    /// Opens a map from a folder or a [`MapSource`]. One folder can be opened many times, and each
    /// map has its own instances, state, clock and random stream.
    ///
    /// This compiles and starts the modules, which can take seconds, so a host whose game is
    /// already running calls it on another thread.
    ///
    /// # Errors
    /// [`LoadError::Map`] with all that is wrong with its files, or [`LoadError::State`].
    pub fn open(
        &self,
        source: impl Into<MapSource>,
        options: MapOptions,
    ) -> Result<Map, LoadError> {
        Map::open(self, source.into(), options)
    }
}

impl Map {
    fn open(engine: &Engine, source: MapSource, options: MapOptions) -> Result<Self, LoadError> {
        let files = Arc::new(Files::new(source));
        let rules = Rules::new(load::load(engine, &files, &options)?, &options);
        let mut transaction = Box::<Transaction>::default();
        let mut saver = None;
        match &options.state {
            Some(path) => {
                (transaction.state, saver) =
                    State::open(path, options.seed).map(|(state, saver)| (state, Some(saver)))?
            }
            None => transaction.state.restore(&Snapshot::empty(options.seed)),
        }
        transaction.state.used = options.fault_recordings.as_ref().map(|_| Vec::new());
        let [late_store, summons_store] = ENGINE_IDS.map(|id| transaction.state.module_index(id));
        let mut map = Self {
            engine: engine.clone(),
            reloader: options
                .watch
                .then(|| Reloader::start(engine, &options, files))
                .transpose()?,
            options,
            rules,
            transaction,
            aftermath: Aftermath::default(),
            budget: Budget::default(),
            population: Population::default(),
            provisional: Provisional::default(),
            asking: Asking::default(),
            timer_rounds: 0,
            timers_served: 0,
            forget_missing_at: None,
            late_store,
            summons_store,
            load_pending: true,
            turns: 0,
            interventions: Vec::new(),
            is_catching_up: false,
            still_to_be_told: Vec::new(),
            writers: Vec::new(),
            trace: Vec::new(),
            due: Vec::new(),
            saver,
            reload_result: None,
            recorder: None,
            recorded: None,
            is_isolated: false,
        };
        map.adopt_rules();
        Ok(map)
    }

    /// Ties newly loaded modules to the state.
    fn adopt_rules(&mut self) {
        let state = &mut self.transaction.state;
        for module in &mut self.rules.modules {
            module.index = state.module_index(&module.recipe.id);
            module.own = state.rule_index(module.index, &SmolStr::default());
            module.late = state.rule_index(self.late_store, &module.recipe.id);
        }
        self.drop_deleted_timers();
        self.warn_of_stray_state();
        let Transaction { state, ledger, .. } = &mut *self.transaction;
        self.rules.modules.iter().for_each(|module| ledger.adopt(module.index, &module.declared));
        ledger.open_accounts(state);
        ledger.forgive();
        self.budget.set_limits(&self.rules.context.limits);
        self.transaction.listeners = Arc::clone(&self.rules.listeners);
        self.transaction.reads = Reads::default();
        self.load_pending = true;
    }

    fn position_of(&self, module: ModuleIndex) -> Option<usize> {
        self.rules.modules.iter().position(|running| running.index == module)
    }

    /// Whether any event of this sort could matter. If not, a host need not build one.
    ///
    /// The answer can change with a reload. It is always true for what the engine itself keeps track
    /// of: `tick`, `spawn`, `remove`, `join`, `leave` and `timer`.
    #[inline]
    pub fn wants(&self, kind: EventKind) -> bool {
        kind.is_tracked() || !self.rules.routes[kind as usize].is_empty()
    }

    /// Whether an event with this subject and attacker could matter and, if so, how far around the
    /// subject to list entities in [`Event::nearby`](crate::Event::nearby). 0 means none.
    ///
    /// Only the entities' kinds and tags are read.
    pub fn interest(
        &self,
        kind: EventKind,
        subject: Option<&Entity>,
        attacker: Option<&Entity>,
    ) -> Option<f64> {
        let routes = self.rules.routes[kind as usize].iter();
        routes
            .map(|(_, wanted)| wanted.radius([subject, attacker], None))
            .fold(kind.is_tracked().then_some(0.0), wider_radius)
    }

    /// What [`interest`](Self::interest) goes by, for a host that would rather check that itself.
    /// It holds while the [`revision`](Self::revision) stays the same.
    pub fn filters(&self, kind: EventKind) -> Filters {
        Filters::of(self.rules.routes[kind as usize].iter().map(|(_, wanted)| wanted))
    }

    /// A number that changes with each reload, and as a recording starts or stops. No other map in the process has it.
    #[inline]
    pub fn revision(&self) -> u32 {
        self.rules.revision
    }

    /// Whether a hit has left notes for the next `damaged` or `death` of this victim. If so, send its
    /// next `hurt` even if no module wants it, so that those do not get another hit's.
    #[inline]
    pub fn remembers_hit_on(&self, victim: EntityId) -> bool {
        self.aftermath.carries_hit_on(victim)
    }

    /// Whether a module has asked for a command by this name.
    pub fn names_command(&self, name: &Symbol) -> bool {
        self.rules.naming(name).next().is_some()
    }

    /// What loading found that does not stop the map from running.
    pub fn warnings(&self) -> &[Problem] {
        &self.rules.warnings
    }

    /// The commands that modules want the host to register.
    pub fn commands(&self) -> impl Iterator<Item = &CommandInfo> {
        self.rules.commands.iter()
    }

    /// The ids of the modules, in order.
    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.rules.modules.iter().map(|module| &module.recipe.id).map(SmolStr::as_str)
    }

    /// Where a module has said that one of its rules is written.
    pub fn rule(&self, module: &str, name: &str) -> Option<crate::Rule> {
        let module = self.rules.modules.iter().find(|it| it.recipe.id == module)?;
        self.transaction.ledger.declared(module.index, name)
    }

    /// The map's clock: the ticks that it has been sent, over all its runs.
    pub fn now(&self) -> u64 {
        self.transaction.state.now()
    }

    /// Makes the map as if it had just been opened with no stored state, without starting its modules
    /// again. Its [`stats`](Self::stats) go on counting. A state file is emptied too.
    pub fn reset(&mut self, seed: u64) {
        self.transaction.online.clear();
        (self.budget, self.population, self.load_pending) =
            (Budget::default(), Population::default(), true);
        self.asking = Asking::default();
        self.budget.set_limits(&self.rules.context.limits);
        self.transaction.ledger.clock = 0;
        self.transaction.ledger.forgive();
        self.rules.modules.iter_mut().for_each(Module::forgive);
        self.restore(&Snapshot::empty(seed));
    }

    /// Puts each module's memory back as it was after start-up.
    #[doc(hidden)]
    pub fn forget(&mut self) {
        self.rules.modules.iter_mut().for_each(|module| module.forget(&self.options));
    }
}

fn new_revision() -> u32 {
    static LAST_REVISION: AtomicU32 = AtomicU32::new(0);
    LAST_REVISION.fetch_add(1, Ordering::Relaxed).wrapping_add(1)
}
