//! From a map's files to started modules.

mod compiler;
mod files;
mod manifest;
mod subscriptions;

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;
use smol_str::SmolStr;

pub(crate) use compiler::Compiler;
pub(crate) use files::Files;
pub use files::MapSource;
pub(crate) use manifest::OnFault;
pub(crate) use subscriptions::{Subscriptions, wider};

use crate::imports::{Declarations, Guest, Place, Violation};
use crate::lanes::{Image, Instance};
use crate::text::TextForm;
use crate::{Engine, Facts, FaultKind, Grants, Limits, MapOptions, Problem, StateError, Symbol};
use compiler::Compiled;
use manifest::{Manifest, Rule};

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

/// What all the modules of one load share. It never changes.
pub(crate) struct Context {
    pub(crate) name: String,
    pub(crate) limits: Limits,
    pub(crate) files: Arc<Files>,
    pub(crate) facts: Arc<Facts>,
    pub(crate) damage_tags: HashMap<Symbol, Vec<Symbol>, foldhash::fast::RandomState>,
    pub(crate) grants: Grants,
    pub(crate) text_form: TextForm,
}

/// All that is needed to start a module, again and again.
pub(crate) struct Recipe {
    pub(crate) id: SmolStr,
    pub(crate) on_fault: OnFault,
    wasmtime: wasmtime::Engine,
    compiled: Arc<Compiled>,
    context: Arc<Context>,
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
pub(crate) struct Started {
    pub(crate) recipe: Recipe,
    pub(crate) instance: Instance,
    pub(crate) declared: Declarations,
}

/// A map whose modules have all started.
pub(crate) struct Loaded {
    pub(crate) context: Arc<Context>,
    pub(crate) modules: Vec<Started>,
    pub(crate) warnings: Vec<Problem>,
}

/// Compiles and starts a map's modules, and finds all that is wrong with it if it cannot.
pub(crate) fn load(
    engine: &Engine,
    files: &Arc<Files>,
    options: &MapOptions,
) -> Result<Loaded, LoadError> {
    // Parsing TOML and validating WebAssembly recurse, and the host's thread may be small.
    stacker::maybe_grow(1 << 20, 4 << 20, || {
        let (path, limits) = (files.source.path_of("map.toml"), &engine.settings().limits);
        let bytes = files
            .asset("map.toml", limits)
            .map_err(|violation| faulted(Problem::new(&path, &violation), &violation))?;
        let bytes = bytes.ok_or_else(|| {
            Problem::new(&path, "there is no such file, and a map is a folder that has one")
        })?;
        let manifest = Manifest::parse(path.clone(), &bytes, limits, options.is_replay)?;
        let context = Arc::new(Context {
            name: files.source.name(),
            limits: manifest.limits.clone(),
            files: Arc::clone(files),
            facts: Arc::clone(&options.facts),
            damage_tags: damage_tags(&options.facts),
            grants: options.grants.clone(),
            text_form: options.text,
        });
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
        let modules = manifest.rules.iter().filter_map(|rule| loader.start(rule)).collect();
        match loader.errors.is_empty() {
            true => Ok(Loaded { context: loader.context, modules, warnings: loader.warnings }),
            false => Err(LoadError::Map(loader.errors)),
        }
    })
}

fn damage_tags(facts: &Facts) -> HashMap<Symbol, Vec<Symbol>, foldhash::fast::RandomState> {
    let types =
        facts.get("damage_types").and_then(serde_json::Value::as_object).into_iter().flatten();
    let tags = |tags: &serde_json::Value| {
        tags.as_array()
            .into_iter()
            .flatten()
            .filter_map(|tag| tag.as_str().map(Symbol::new))
            .collect()
    };
    types.map(|(name, list)| (Symbol::new(name), tags(list))).collect()
}

fn faulted(problem: Problem, violation: &Violation) -> Problem {
    Problem { fault: Some(violation.kind()), ..problem }
}

struct Loader<'a> {
    engine: &'a Engine,
    options: &'a MapOptions,
    manifest: &'a Manifest,
    context: Arc<Context>,
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Loader<'_> {
    fn start(&mut self, rule: &Rule) -> Option<Started> {
        let recipe = Recipe {
            id: rule.id.clone(),
            on_fault: rule.on_fault,
            wasmtime: self.engine.compiler().wasmtime.clone(),
            compiled: self.compile(rule).map_err(|problem| self.errors.push(problem)).ok()?,
            context: Arc::clone(&self.context),
            config: Arc::new(rule.config.clone()),
        };
        let (instance, declared) = recipe.start(0);
        declared.log.iter().for_each(|line| line.write(&self.context.name, &rule.id));
        let locate = |(place, message): &(Place, String)| match place {
            Place::Config(path) => self.manifest.config_problem(rule, path, message),
            Place::File(path, line) => Problem {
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
                rule.id
            );
            self.warnings.push(self.manifest.rule_problem(rule, message));
        }
        match instance {
            Ok(instance) => Some(Started { recipe, instance, declared }),
            Err(violation) => {
                let hint = match violation.kind() {
                    FaultKind::Fuel => ". If it has a lot to do, raise the limit `start_fuel`",
                    _ => "",
                };
                let why = format!("it failed to start: {violation}{hint}");
                self.errors.push(faulted(self.unusable(rule, why), &violation));
                None
            }
        }
    }

    fn compile(&self, rule: &Rule) -> Result<Arc<Compiled>, Problem> {
        let (files, stock) = (&self.context.files, &self.engine.settings().stock);
        let compiler = self.engine.compiler();
        let (path, compiled) = if rule.module.contains(['/', '.']) {
            let wasm = files.module(&rule.module, &self.context.limits);
            let wasm =
                wasm.map_err(|violation| faulted(self.unusable(rule, &violation), &violation))?;
            let missing = || {
                self.unusable(
                    rule,
                    format_args!(
                        "there is no file {}",
                        files.source.path_of(&rule.module).display()
                    ),
                )
            };
            (rule.module.clone(), compiler.compile(&wasm.ok_or_else(missing)?))
        } else {
            let path = format!("stock:{}", rule.module);
            let recorded = files.source.files.get(&path).map(|wasm| &**wasm);
            let wasm =
                recorded.or(stock.get(&rule.module).map(|wasm| &**wasm)).ok_or_else(|| {
                    let names: String = stock.keys().map(|name| format!("`{name}`, ")).collect();
                    self.manifest.rule_problem(
                        rule,
                        format!(
                            "unknown module `{}`, expected {names}or a path to a .wasm file",
                            rule.module
                        ),
                    )
                })?;
            (path, compiler.compile(wasm))
        };
        let compiled = compiled.map_err(|why| self.unusable(rule, why))?;
        files.keep_module(&path, &compiled.wasm);
        Ok(compiled)
    }

    fn unusable(&self, rule: &Rule, why: impl fmt::Display) -> Problem {
        self.manifest
            .rule_problem(rule, format_args!("cannot use the module `{}`: {why}", rule.module))
    }
}
