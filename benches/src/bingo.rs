//! Bingo's scan at the size of vanilla and ten times that, and the cost of an item on no card.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tussle_engine::{Engine, Event, Map, MapOptions, Settings};

use crate::measure::{batch, race};

const LOOT_TABLES: usize = 1300;
const RECIPES: usize = 1400;
const TAGS: usize = 150;
const ITEMS: usize = 1300;

pub fn scan_and_find() -> Result<()> {
    let engine = Engine::new(Settings::with_stock(tussle_stock::MODULES))?;
    let (mut times, mut maps) = (Vec::new(), Vec::new());
    for scale in [1, 10] {
        let folder = tempfile::tempdir()?;
        let bytes = write_map(folder.path(), scale)?;
        let (time, map) = best_open(&engine, folder.path())?;
        let (tables, recipes) = (LOOT_TABLES * scale, RECIPES * scale);
        println!("  {tables} loot tables and {recipes} recipes, {} KiB: {time:.0?}", bytes >> 10);
        times.push(time);
        maps.push(map);
    }
    println!("  ten times the pack: {:.1} times as long", times[1].div_duration_f64(times[0]));

    let player = json!({"id": 1, "kind": "minecraft:player", "player": true, "name": "Alex"});
    let event = |json: Value| Event::from_json(json.to_string());
    let junk = event(json!({"event": "item", "entity": player, "item": {"id": "bench:junk"}}))?;
    let mut contenders = Vec::new();
    for map in &mut maps {
        for (name, args) in [("teams", "[Alex]"), ("start", "5 3 false false false false false")] {
            map.handle(&event(
                json!({"event": "command", "entity": player, "name": name, "args": args}),
            )?)?;
        }
        let card =
            map.handle(&event(json!({"event": "command", "entity": player, "name": "bingo"}))?)?;
        ensure!(card.to_json().contains("item_grid"), "the game did not start");
        contenders.push(batch(|_| map.handle(&junk)));
    }
    let costs = race(&mut contenders);
    println!(
        "  an item on no card: {:.0} ns, and {:.2} times that with ten times the pool",
        costs[0],
        costs[1] / costs[0]
    );
    Ok(())
}

/// The quickest of four openings. The first also compiles the module.
fn best_open(engine: &Engine, folder: &Path) -> Result<(Duration, Map)> {
    let open = || -> Result<_> {
        let began = Instant::now();
        let map = engine.open(folder, MapOptions::default())?;
        ensure!(map.warnings().is_empty(), "the scan skipped something: {}", map.warnings()[0]);
        Ok((began.elapsed(), map))
    };
    (0..3).try_fold(open()?, |best, _| Ok(std::cmp::min_by_key(best, open()?, |run| run.0)))
}

/// Writes a map whose pack is laid out and indented as vanilla's is, and returns the pack's size.
fn write_map(folder: &Path, scale: usize) -> Result<usize> {
    fs::write(folder.join("map.toml"), "[[rules]]\nmodule = 'bingo'\n")?;
    let pack = Pack { scale };
    let mut bytes = 0;
    for (kind, count, make) in [
        ("loot_table", LOOT_TABLES, Pack::loot_table as fn(Pack, usize) -> Value),
        ("recipe", RECIPES, Pack::recipe),
        ("tags/item", TAGS, Pack::tag),
    ] {
        let folder = folder.join("datapacks/bench/data/bench").join(kind);
        fs::create_dir_all(&folder)?;
        for number in 0..count * scale {
            let text = serde_json::to_string_pretty(&make(pack, number))?;
            bytes += text.len();
            fs::write(folder.join(format!("{number}.json")), text)?;
        }
    }
    Ok(bytes)
}

#[derive(Clone, Copy)]
struct Pack {
    scale: usize,
}

impl Pack {
    fn item(self, number: usize) -> String {
        format!("bench:polished_item_{}", number % (ITEMS * self.scale))
    }

    /// Most are a block's, with two entries. Every twentieth is a chest's, with thirty.
    fn loot_table(self, number: usize) -> Value {
        let entry = |offset: usize| {
            let change = match (number + offset) % 12 {
                0 => json!({"function": "minecraft:furnace_smelt"}),
                1 => json!({"function": "minecraft:enchant_randomly"}),
                2 => json!({"function": "minecraft:set_potion", "id": "minecraft:healing"}),
                _ => json!({"function": "minecraft:explosion_decay"}),
            };
            let count = json!({"type": "minecraft:uniform", "min": 1.0, "max": 4.0});
            json!({
                "type": "minecraft:item",
                "name": self.item(number + offset * 7),
                "conditions": [{"condition": "minecraft:random_chance", "chance": 0.5}],
                "functions": [{"function": "minecraft:set_count", "add": false, "count": count}, change],
            })
        };
        let is_chest = number.is_multiple_of(20);
        let mut entries: Vec<_> = (0..if is_chest { 30 } else { 2 }).map(entry).collect();
        if is_chest {
            entries.push(
                json!({"type": "minecraft:loot_table", "value": format!("bench:{}", number + 1)}),
            );
        }
        json!({"type": "minecraft:block", "pools": [{"bonus_rolls": 0.0, "rolls": 1.0, "entries": entries}]})
    }

    fn recipe(self, number: usize) -> Value {
        let (input, result) =
            (json!({"item": self.item(number * 3)}), json!({"id": self.item(number), "count": 1}));
        if number.is_multiple_of(10) {
            return json!({"type": "minecraft:smelting", "cookingtime": 200, "ingredient": input, "result": result});
        }
        json!({
            "type": "minecraft:crafting_shaped",
            "category": "building",
            "key": {"#": input, "X": {"tag": format!("bench:{}", number % (TAGS * self.scale))}},
            "pattern": ["###", "#X#", "###"],
            "result": result,
        })
    }

    fn tag(self, number: usize) -> Value {
        json!({"values": (0..12).map(|offset| self.item(number * 8 + offset)).collect::<Vec<_>>()})
    }
}
