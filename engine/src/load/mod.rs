//! From a map's files to started modules.

mod compiler;
mod engine;
mod manifest;

use std::fmt;
use std::sync::Arc;

use smol_str::SmolStr;
use tussle_input::unknown;

pub use engine::Engine;
#[cfg(feature = "schema")]
pub use manifest::Fields as MapFile;
pub(crate) use manifest::{ENGINE_IDS, OnFault};

use crate::environment::Environment;
use crate::files::Files;
use crate::imports::{Declarations, Guest, ProblemPlace};
use crate::lanes::{Image, Instance};
use crate::violation::Violation;
use crate::{FaultKind, MapOptions, Problem, StateError};
use compiler::Compiled;
use manifest::{Manifest, ModuleEntry};

/// Why a map could not be opened or reloaded.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// Everything that is wrong with its files.
    #[error("{}", lines(.0))]
    Map(Vec<Problem>),
    #[error(transparent)]
    State(#[from] StateError),
    /// WebAssembly cannot run on this machine, or a thread could not be started.
    #[error("the engine cannot run: {0}")]
    System(String),
}

fn lines(problems: &[Problem]) -> String {
    problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n")
}

impl From<Problem> for LoadError {
    fn from(problem: Problem) -> Self {
        Self::Map(vec![problem])
    }
}

/// All that is needed to start a module, again and again.
pub(crate) struct Recipe {
    pub(crate) id: SmolStr,
    pub(crate) on_fault: OnFault,
    wasmtime: wasmtime::Engine,
    compiled: Arc<Compiled>,
    context: Arc<Environment>,
    config: Arc<serde_json::Value>,
}

impl Recipe {
    pub(crate) fn start(&self, first_symbol: u32) -> (Result<Instance, Violation>, Declarations) {
        let guest = Guest::new(Arc::clone(&self.context), Arc::clone(&self.config), first_symbol);
        Instance::start(&self.wasmtime, &self.compiled.linked, guest)
    }

    pub(crate) fn rewind(&self, instance: Instance, image: &Image) -> Result<Instance, Violation> {
        instance.rewound(&self.compiled.linked, image)
    }
}

/// A module that has started.
pub(crate) struct StartedModule {
    pub(crate) recipe: Recipe,
    pub(crate) instance: Instance,
    pub(crate) declared: Declarations,
}

/// A map whose modules have all started.
pub(crate) struct LoadedMap {
    pub(crate) context: Arc<Environment>,
    pub(crate) modules: Vec<StartedModule>,
    pub(crate) warnings: Vec<Problem>,
}

/// Compiles and starts a map's modules, and finds all that is wrong with it if it cannot.
pub(crate) fn load(
    engine: &Engine,
    files: &Arc<Files>,
    options: &MapOptions,
) -> Result<LoadedMap, LoadError> {
    // Parsing TOML and validating WebAssembly recurse, and the host's thread may be small.
    stacker::maybe_grow(1 << 20, 4 << 20, || {
        let (path, limits) = (files.source.path_of("map.toml"), &engine.settings().limits);
        let bytes = files
            .asset("map.toml", limits)
            .map_err(|violation| faulted(Problem::new(&path, &violation), &violation))?;
        let bytes = bytes.ok_or_else(|| {
            Problem::new(&path, "there is no such file, and a map is a folder that has one")
        })?;
        let mut manifest = Manifest::parse(path.clone(), &bytes, limits, options.is_replay)?;
        if options.is_unhurried {
            (manifest.limits.module_tick_fuel, manifest.limits.map_tick_fuel) = (1 << 48, 1 << 48);
        }
        let context = Arc::new(Environment::new(files, manifest.limits.clone(), options));
        let mut loader = Loader {
            engine,
            options,
            manifest: &manifest,
            context,
            errors: Vec::new(),
            warnings: Vec::new(),
        };
        if manifest.rules.is_empty() {
            loader
                .warnings
                .push(Problem::new(path, "it has no `[[rules]]`, so the map does nothing"));
        }
        let modules = manifest.rules.iter().filter_map(|entry| loader.start(entry)).collect();
        if !loader.errors.is_empty() {
            // There will be no map to ask for them, and an author wants all that is wrong at once.
            loader.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
            return Err(LoadError::Map(loader.errors));
        }
        Ok(LoadedMap { context: loader.context, modules, warnings: loader.warnings })
    })
}

fn faulted(problem: Problem, violation: &Violation) -> Problem {
    Problem { fault: Some(violation.kind()), ..problem }
}

struct Loader<'a> {
    engine: &'a Engine,
    options: &'a MapOptions,
    manifest: &'a Manifest,
    context: Arc<Environment>,
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Loader<'_> {
    fn start(&mut self, entry: &ModuleEntry) -> Option<StartedModule> {
        let recipe = Recipe {
            id: entry.id.clone(),
            on_fault: entry.on_fault,
            wasmtime: self.engine.compiler().wasmtime.clone(),
            compiled: self.compile(entry).map_err(|problem| self.errors.push(problem)).ok()?,
            context: Arc::clone(&self.context),
            config: Arc::new(entry.config.clone()),
        };
        let (instance, declared) = recipe.start(0);
        declared.log.iter().for_each(|line| line.write(&self.context.name, &entry.id));
        let locate = |(place, message): &(ProblemPlace, String)| match place {
            ProblemPlace::Config(path) => self.manifest.config_problem(entry, path, message),
            ProblemPlace::File(path, line) => Problem {
                line: *line,
                ..Problem::new(self.context.files.source.path_of(path), message)
            },
        };
        self.errors.extend(declared.errors.iter().map(locate));
        self.warnings.extend(declared.warnings.iter().map(locate));
        let carried_out = |effect: &str| {
            self.options.effects.as_ref().is_none_or(|all| all.iter().any(|name| name == effect))
        };
        for effect in declared.needs.iter().filter(|effect| !carried_out(effect)) {
            let message = format!(
                "`{}` needs the effect `{effect}`, which this host does not carry out",
                entry.id
            );
            self.warnings.push(self.manifest.entry_problem(entry, message));
        }
        // One that failed to start never came to subscribe.
        let is_forgotten =
            |kind| instance.is_ok() && declared.errors.is_empty() && declared.has_forgotten(kind);
        for kind in recipe.compiled.handlers.iter().filter(|&&kind| is_forgotten(kind)) {
            let message = format!(
                "`{}` has a handler for `{kind}` that will never run: subscribe to `{kind}` in `start`",
                entry.id
            );
            self.warnings.push(self.manifest.entry_problem(entry, message));
        }
        match instance {
            Ok(instance) => Some(StartedModule { recipe, instance, declared }),
            Err(violation) => {
                let hint = match violation.kind() {
                    FaultKind::Fuel => ". If it has a lot to do, raise the limit `start_fuel`",
                    _ => "",
                };
                let why = format!("it failed to start: {violation}{hint}");
                self.errors.push(faulted(self.unusable(entry, why), &violation));
                None
            }
        }
    }

    fn compile(&self, entry: &ModuleEntry) -> Result<Arc<Compiled>, Problem> {
        let (files, stock) = (&self.context.files, &self.engine.settings().stock);
        let compiler = self.engine.compiler();
        let (path, compiled) = if entry.module.contains(['/', '.']) {
            let wasm = files.module(&entry.module, &self.context.limits);
            let wasm =
                wasm.map_err(|violation| faulted(self.unusable(entry, &violation), &violation))?;
            let missing = || {
                self.unusable(
                    entry,
                    format_args!(
                        "there is no file {}",
                        files.source.path_of(&entry.module).display()
                    ),
                )
            };
            (entry.module.clone(), compiler.compile(&wasm.ok_or_else(missing)?))
        } else {
            let path = format!("stock:{}", entry.module);
            let recorded = files.source.files.get(&path).map(|wasm| &**wasm);
            let wasm =
                recorded.or(stock.get(&entry.module).map(|wasm| &**wasm)).ok_or_else(|| {
                    let known = stock.keys().map(String::as_str).chain(["PATH.wasm"]);
                    self.manifest.entry_problem(entry, unknown("module", &entry.module, known))
                })?;
            (path, compiler.compile(wasm))
        };
        let compiled = compiled.map_err(|why| self.unusable(entry, why))?;
        files.keep_module(&path, &compiled.wasm);
        Ok(compiled)
    }

    fn unusable(&self, entry: &ModuleEntry, why: impl fmt::Display) -> Problem {
        self.manifest
            .entry_problem(entry, format_args!("cannot use the module `{}`: {why}", entry.module))
    }
}
