//! The `mobs` module. Given the path of another `mobs.wasm`, each case races that too.

pub mod aura;
pub mod boss;
pub mod rules;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tussle_engine::{Engine, Entity, EntityId, Event, Map, MapOptions, MapSource, Outcome, Uuid};

/// One build of the module.
struct Build {
    name: String,
    /// None for the stock one.
    wasm: Option<Vec<u8>>,
}

impl Build {
    /// The stock module, and then those that the command line names.
    fn all() -> Result<Vec<Self>> {
        let other = |name: String| {
            let wasm = std::fs::read(&name).with_context(|| format!("cannot read `{name}`"))?;
            Ok(Self { name, wasm: Some(wasm) })
        };
        let others = std::env::args().filter(|it| crate::is_module(it)).map(other);
        [Ok(Self { name: "stock".into(), wasm: None })].into_iter().chain(others).collect()
    }

    /// A map with this one file of rules, which is saved in `folder`.
    fn open(&self, engine: &Engine, rules: &str, folder: &Path) -> Result<Map> {
        let source = MapSource::default().with_file("mobs/rules.toml", rules);
        let source = match &self.wasm {
            None => source.with_file("map.toml", "[[rules]]\nmodule = 'mobs'"),
            Some(wasm) => source
                .with_file("map.toml", "[[rules]]\nmodule = 'mobs.wasm'")
                .with_file("mobs.wasm", wasm.clone()),
        };
        let mut options = MapOptions::default();
        options.state = Some(folder.join("state.db"));
        Ok(engine.open(source, options)?)
    }
}

/// An id of the sort that Minecraft gives.
fn uuid(number: usize) -> EntityId {
    let scattered = (number as u128 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835);
    Uuid::from_u128(scattered).into()
}

/// One of the map's mobs.
fn tagged(id: EntityId, kind: &str, mob: &str) -> Entity {
    let mut entity = Entity::new(id, kind);
    entity.tags.push(format!("mobs.{mob}").into());
    entity
}

/// Sends an event that no rule may miss.
fn send(map: &mut Map, event: &Event) -> Result<Outcome> {
    let outcome = map.handle(event)?;
    ensure!(
        outcome.faults.is_empty() && outcome.skipped.is_empty(),
        "a rule missed an event: {outcome:?}"
    );
    Ok(outcome)
}
