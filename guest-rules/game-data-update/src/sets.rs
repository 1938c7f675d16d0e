//! Fetches the data sets, and reads what is needed of them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

pub const MINESTOM: &str = "net.minestom:data:26.2-rv3";

/// Only for which mobs are hostile, which Minestom's data does not say.
pub const PRISMARINE: &str = "minecraft-data@3.119.0";
const PRISMARINE_ENTITIES: &str = "package/minecraft-data/data/pc/26.1/entities.json";

/// Entries by their id, with its namespace.
pub type Registry<T = IgnoredAny> = BTreeMap<String, T>;

pub struct Game {
    pub kinds: Registry<Kind>,
    pub kind_tags: Registry<Tag>,
    pub categories: Vec<Category>,
    pub items: Registry<Item>,
    pub damage_types: Registry<DamageType>,
    pub damage_tags: Registry<Tag>,
    pub attributes: Registry,
    pub statuses: Registry,
    pub sounds: Registry,
    pub particles: Registry,
    pub blocks: Registry,
    pub enchantments: Registry,
    pub biomes: Registry,
}

#[derive(Deserialize)]
pub struct Kind {
    pub width: f64,
    pub height: f64,
    /// Only living kinds have any.
    #[serde(rename = "defaultAttributes")]
    pub attributes: Option<Registry<f64>>,
}

#[derive(Deserialize)]
pub struct Tag {
    /// Ids, and other tags after a `#`.
    pub values: Vec<String>,
}

#[derive(Deserialize)]
pub struct Category {
    pub name: String,
    pub category: String,
}

#[derive(Deserialize)]
pub struct Item {
    pub components: Components,
}

#[derive(Deserialize)]
pub struct Components {
    #[serde(rename = "minecraft:attribute_modifiers")]
    pub modifiers: Vec<Modifier>,
    #[serde(rename = "minecraft:damage_type")]
    pub damage_type: Option<String>,
}

#[derive(Deserialize)]
pub struct Modifier {
    #[serde(rename = "type")]
    pub attribute: String,
    pub slot: String,
    pub operation: String,
    pub amount: f64,
}

#[derive(Deserialize)]
pub struct DamageType {
    pub scaling: String,
}

/// Unpacks the sets in an empty folder, and reads them.
pub fn fetch(folder: &Path) -> Result<Game> {
    let artifact = format!("-Dartifact={MINESTOM}");
    let copy = ["-B", "-q", "dependency:copy", "-Dmdep.stripVersion", "-DoutputDirectory=."];
    run(folder, "mvn", &[&copy[..], &[&artifact]].concat())?;
    run(folder, "jar", &["-xf", "data.jar"])?;
    run(folder, "npm", &["pack", "--silent", PRISMARINE])?;
    let archive = PRISMARINE.replace('@', "-") + ".tgz";
    run(folder, "tar", &["-xzf", &archive, PRISMARINE_ENTITIES])?;

    let data = folder.join("net/minestom/data");
    Ok(Game {
        kinds: read(&data, "entity_type.json")?,
        kind_tags: read(&data, "tags/entity_type.json")?,
        categories: read(folder, PRISMARINE_ENTITIES)?,
        items: read(&data, "item.json")?,
        damage_types: read(&data, "damage_type.json")?,
        damage_tags: read(&data, "tags/damage_type.json")?,
        attributes: read(&data, "attribute.json")?,
        statuses: read(&data, "mob_effect.json")?,
        sounds: read(&data, "sound_event.json")?,
        particles: read(&data, "particle_type.json")?,
        blocks: read(&data, "block.json")?,
        enchantments: read(&data, "enchantment.json")?,
        biomes: read(&data, "worldgen/biome.json")?,
    })
}

fn run(folder: &Path, program: &str, arguments: &[&str]) -> Result<()> {
    let status = Command::new(program).args(arguments).current_dir(folder).status();
    let status = status.with_context(|| format!("cannot run `{program}`"))?;
    ensure!(status.success(), "`{program} {}` failed", arguments.join(" "));
    Ok(())
}

fn read<T: DeserializeOwned>(folder: &Path, file: &str) -> Result<T> {
    let context = || format!("cannot read {file}");
    let bytes = fs::read(folder.join(file)).with_context(context)?;
    serde_json::from_slice(&bytes).with_context(context)
}
