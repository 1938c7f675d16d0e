//! How a map is tried out: a scenario for each file of mobs, and a plan for the balance lab.

use std::collections::BTreeMap;

use crate::game;
use crate::read::{Sort, Spot};
use crate::translation::Translation;
use crate::write::{Page, Section, Table, Toml, table};

const PLAYER: &str = "Alex";

/// Long enough for most timers to come round.
const FIGHT: &str = "15s";

/// How far apart the mobs stand, so that what one leaves behind does not meet the next.
const SPACING: f64 = 300.0;

/// So many get the lab's usual plan. More share about so many fights.
const FEW_MOBS: usize = 4;
const LAB_FIGHTS: usize = 1000;

/// By their paths in the map.
pub fn all(
    Translation { index, outputs, paths, .. }: &Translation<'_>,
) -> BTreeMap<String, String> {
    let mut pages = BTreeMap::<String, (Page, f64)>::new();
    for (place, definition) in
        index.definitions.iter().enumerate().filter(|it| it.1.sort == Sort::Mob)
    {
        let file = definition.node.spot.file;
        let kind = outputs[place].sections.first().and_then(|mob| mob.get("kind"));
        let (Some(Toml::Text(kind)), Some(path)) = (kind, &paths[file]) else { continue };
        let (page, x) =
            pages.entry(format!("scenarios/{}", path.replace('/', "-"))).or_insert_with(|| {
                let mut page = Page::default();
                let description =
                    format!("Each mob of {} spawns, fights and dies", index.pack.files[file].path);
                page.keys(&Section::of(
                    String::new(),
                    Spot::default(),
                    table! { description = description },
                ));
                (page, 0.0)
            });
        let step = |keys| Section::of("[step]".into(), Spot::default(), keys);
        let steps: Vec<_> = steps(&index.ids[place], kind, *x).into_iter().map(step).collect();
        page.definition(Spot::default(), &steps, &[]);
        *x += SPACING;
    }
    pages.into_iter().map(|(path, (page, _))| (path, page.text)).collect()
}

/// A `sim.toml` for a pack with too many mobs for the lab's usual plan.
pub fn lab_plan(mobs: usize) -> Option<String> {
    if mobs <= FEW_MOBS {
        return None;
    }
    let fights = (LAB_FIGHTS / mobs).clamp(3, 100) as f64;
    let mut page = Page::default();
    page.comment(&format!(
        "This keeps `tussle sim` quick for {mobs} mobs. Its flags can ask for more."
    ));
    let plan = table! { fights = fights, parties = [1.0], difficulties = ["normal"] };
    page.keys(&Section::of(String::new(), Spot::default(), plan));
    let gear = table! { weapon = "minecraft:diamond_sword", armor = "diamond" };
    let loadout = Section::of("loadouts.diamond".into(), Spot::default(), gear);
    page.definition(Spot::default(), &[loadout], &[]);
    Some(page.text)
}

/// A skill may kill the player or remove the mob at any time, so the later steps are optional.
fn steps(id: &str, kind: &str, x: f64) -> Vec<Table> {
    let label = format!("the_{id}");
    let mut steps = vec![
        table! { title = id, join = PLAYER, position = [x, 64.0, 0.0], max_health = 1000.0, health = 1000.0 },
        table! { spawn = &*label, kind = kind, tags = [format!("mobs.{id}")], position = [x + 2.0, 64.0, 0.0] },
    ];
    let end = match game::is_living(kind) {
        true => {
            steps.push(table! { fight = [PLAYER, &label], skill = "average", ticks = FIGHT, optional = true });
            table! { kill = &*label, by = PLAYER, optional = true }
        }
        false => {
            steps.push(table! { wait = FIGHT });
            table! { remove = &*label, optional = true }
        }
    };
    steps.push(end.with(&format!("expect.{label}.alive"), false));
    steps.push(table! { leave = PLAYER });
    steps
}
