//! Spawners and random spawns.

use crate::game;
use crate::index::Space;
use crate::read::{Node, Sort, weighted};
use crate::remark::{Carried, Reason, Verdict};
use crate::skills::Subject;
use crate::skills::conditions::among;
use crate::skills::mechanics::one_of;
use crate::unit::Unit;
use crate::words::{flag, percent, plain_number};
use crate::write::{Entry, Section, Table, Toml, table, time};

/// What the plugin keeps in a spawner's file for itself, and what has no effect on its mobs.
const BOOKKEEPING: &str =
    "cooldowntimer warmuptimer activemobs spawnergroup scalingrange yaw pitch";

const MOBS: &str = "mobname mobtype type types";

/// The places that the plugin tries around each player in a second, unless its settings say otherwise.
const POINTS_A_SECOND: f64 = 5.0;

/// How many of one random spawn's mobs may be near a player.
const CAP: f64 = 8.0;

/// The keys of a definition. Those that are never asked for are noted.
struct Keys<'n> {
    node: &'n Node,
    asked: Vec<&'static str>,
}

impl<'n> Keys<'n> {
    fn get(&mut self, keys: &'static str) -> Option<&'n Node> {
        self.asked.push(keys);
        self.node.get(keys)
    }

    fn read<T>(
        &mut self,
        unit: &mut Unit<'_>,
        keys: &'static str,
        read: impl FnOnce(&mut Unit<'_>, &str) -> Carried<T>,
    ) -> Option<T> {
        self.get(keys).and_then(|key| unit.key(key, |unit| read(unit, &key.typed())))
    }

    fn number(&mut self, unit: &mut Unit<'_>, keys: &'static str, usual: f64) -> f64 {
        self.read(unit, keys, |_, text| plain_number(text)).unwrap_or(usual)
    }

    /// Each with its weight. None if it has none, which is then noted.
    fn mobs(&mut self, unit: &mut Unit<'_>) -> Option<Vec<(String, f64)>> {
        let one = |unit: &mut Unit<'_>, text: &str| {
            let (name, weight) = if unit.index.find(Sort::Mob, text).is_some() {
                (text, None)
            } else {
                weighted(text)
            };
            Ok((unit.mob(name)?, weight.unwrap_or(1.0).clamp(1e-6, 1e9)))
        };
        let mobs =
            self.read(unit, MOBS, |unit, text| unit.each_of(text.trim_matches(['[', ']']), one));
        if self.node.get(MOBS).is_none() {
            unit.remark(
                Verdict::LeftOut,
                Reason::mistake("a spawn has no mob", "it has no mob to spawn"),
            );
        }
        mobs
    }

    /// One that cannot be tested is never met.
    fn conditions(&mut self, unit: &mut Unit<'_>, subject: Subject) -> Vec<Entry> {
        let lists = ["conditions", "spawnconditions"].map(|keys| self.get(keys));
        let test = |line: &Node| {
            let test = unit.member(line, |unit, line| {
                unit.requirement(line, subject).map_err(|it| it.and("so nothing is spawned"))
            });
            Entry {
                spot: line.spot,
                value: test.map_or(Some(false.into()), |test| test.map(Into::into)),
            }
        };
        lists.into_iter().flatten().flat_map(Node::members).map(test).collect()
    }

    fn finish(self, unit: &mut Unit<'_>) {
        let is_read = |key: &&Node| {
            key.is_empty()
                || flag(&key.typed()) == Ok(false)
                || self.asked.iter().any(|keys| key.is(keys))
        };
        self.node
            .entries()
            .iter()
            .filter(|key| !is_read(key))
            .for_each(|key| unit.unknown(key, "key"));
    }
}

pub fn spawner(unit: &mut Unit<'_>, node: &Node) -> Vec<Section> {
    let mut keys = Keys { node, asked: vec![BOOKKEEPING] };
    let Some(mut mobs) = keys.mobs(unit) else { return vec![] };
    if mobs.len() > 1 {
        unit.approximate("only the likeliest of a spawner's mobs is spawned");
    }
    mobs.sort_by(|one, other| other.1.total_cmp(&one.1));
    let (mob, _) = mobs.swap_remove(0);
    if keys.get("usetimer").is_some_and(|key| flag(&key.typed()) == Ok(false)) {
        unit.remark(
            Verdict::LeftOut,
            "a spawner with no timer, which only skills and commands set off, is not supported"
                .into(),
        );
        return vec![];
    }
    let at = [("x", 0.5), ("y", 0.0), ("z", 0.5)]
        .map(|(axis, middle)| keys.number(unit, axis, 0.0).floor() + middle);
    let [range, radius, cap, count, leash] = [
        ("activationrange", 40.0),
        ("radius", 0.0),
        ("maxmobs", 1.0),
        ("mobsperspawn", 1.0),
        ("leashrange", 0.0),
    ]
    .map(|(key, usual)| keys.number(unit, key, usual));
    let (cooldown, warmup) = (keys.number(unit, "cooldown", 0.0), keys.number(unit, "warmup", 0.0));
    if keys.get("checkforplayers").is_some_and(|key| flag(&key.typed()) == Ok(false)) {
        unit.approximate("a spawner works only while a player is near");
    }
    if warmup > cooldown && cap > count {
        unit.approximate("a spawner's warm-up is also its time between spawns");
    }
    if keys.number(unit, "radiusy", 0.0) > 1.0 {
        unit.approximate("a spawner's mobs appear at its own height");
    }
    keys.get("resetthreatonleash");
    let level = keys
        .read(unit, "moblevel", |unit, text| unit.number(text))
        .filter(|level| level.fixed().is_none_or(|it| it > 1.0));
    let tests = keys.conditions(unit, Subject::entity("origin"));
    let table = table! { mob = mob }
        .with_some("level", level)
        .with_some("world", keys.get("world").map(Node::typed))
        .with("at", at)
        .unless("radius", radius.clamp(0.0, 256.0), 0.0)
        .with("within", unit.limited("a radius", range, 1.0..=128.0))
        .unless("cap", unit.limited("`MaxMobs`", cap, 1.0..=256.0), 1.0)
        .unless("count", count.clamp(1.0, 256.0), 1.0)
        .with("cooldown", time(cooldown.max(warmup).max(1.0) * 20.0))
        .with_some("warmup", (warmup > 0.0).then(|| time(warmup * 20.0)))
        .with_some(
            "leash",
            (leash >= 1.0)
                .then(|| unit.limited("`LeashRange`", leash, radius.clamp(0.0, 256.0)..=f64::MAX)),
        )
        .with_some("if", (!tests.is_empty()).then_some(tests));
    keys.finish(unit);
    vec![Section::of(format!("spawners.{}", unit.id), node.spot, table)]
}

pub fn random(unit: &mut Unit<'_>, node: &Node) -> Vec<Section> {
    let mut keys = Keys { node, asked: vec![] };
    // Before 2.0 there was no `Action`, and `Mobname` replaced the game's spawns.
    let usual = if node.get("mobname").is_some() { "replace" } else { "add" };
    let action =
        keys.get("action spawnmethod").map_or(usual.into(), |key| key.typed().to_lowercase());
    let subject = if action == "add" {
        Subject { who: "self", place: "origin" }
    } else {
        Subject::entity("self")
    };
    let (chance, mut tests) =
        (keys.number(unit, "chance", 1.0).clamp(0.0, 1.0), keys.conditions(unit, subject));
    let names = |text: &str| text.trim_matches(['[', ']']).to_owned();
    let biomes = keys.read(unit, "biomes biome", |unit, text| {
        unit.each_of(&names(text), |_, name| game::BIOMES.require(name))
    });
    let worlds = keys.get("worlds world").map(|key| names(&key.typed()));
    let is_lost = biomes.is_none() && node.get("biomes biome").is_some();
    let more = [
        worlds.map(|worlds| among("self.world", worlds.split(',').map(str::trim))),
        biomes.map(|biomes| among(&format!("{}.biome", subject.place), biomes)),
        is_lost.then(|| "false".into()),
    ];
    tests.splice(..0, more.into_iter().flatten().map(|test| Entry::new(node.spot, test)));
    let level = Some(keys.number(unit, "level", 1.0)).filter(|&level| level > 1.0);
    keys.get("priority");
    if action == "replace" && unit.index.survey.outranked.contains(&node.spot) {
        unit.approximate(
            "random spawns are tried in the order of their files, and not by `Priority`",
        );
    }
    let tables = match &*action {
        "add" => added(unit, &mut keys, chance, tests)
            .into_iter()
            .flatten()
            .map(|it| it.with_some("level", level))
            .collect(),
        "replace" => Vec::from_iter(keys.mobs(unit).map(|mobs| {
            let summon = |mob: &str| table! { summon = mob }.with_some("level", level);
            let summons = match &mobs[..] {
                [(mob, _)] => summon(mob),
                _ => one_of(
                    mobs.iter().map(|(mob, weight)| ([summon(mob)].into(), *weight)).collect(),
                ),
            };
            let summons = [summons, table! { cancel = true }];
            rule(unit, &mut keys, chance, tests).with("do", summons)
        })),
        "deny" => {
            let kinds = keys.read(unit, MOBS, |unit, text| unit.mobs(&names(text)));
            let is_lost = kinds.is_none() && node.get(MOBS).is_some();
            let rule =
                rule(unit, &mut keys, chance, tests).with_some("for", kinds.map(Toml::one_or_more));
            Vec::from_iter((!is_lost).then(|| rule.with("do", [table! { cancel = true }])))
        }
        other => {
            unit.remark(Verdict::LeftOut, Reason::unsupported("spawn action", other));
            Vec::new()
        }
    };
    if !tables.is_empty() {
        keys.finish(unit);
    }
    let section = |(place, table)| {
        let name = if place == 0 { unit.id.into() } else { unit.new_name(Space::Spawn, unit.id) };
        Section::of(
            format!("{}.{name}", if action == "add" { "spawners" } else { "rules" }),
            node.spot,
            table,
        )
    };
    tables.into_iter().enumerate().map(section).collect()
}

/// The keys of a spawner around players, for each of its mobs.
fn added(
    unit: &mut Unit<'_>,
    keys: &mut Keys<'_>,
    chance: f64,
    tests: Vec<Entry>,
) -> Option<Vec<Table>> {
    let mobs = keys.mobs(unit)?;
    if keys
        .get("positiontype")
        .is_some_and(|key| !["land", "ground"].contains(&&*key.typed().to_lowercase()))
    {
        unit.remark(
            Verdict::LeftOut,
            "random spawns are only on the ground, and not in water or air".into(),
        );
        return None;
    }
    unit.approximate(format!("a random spawn keeps at most {CAP} of its mobs near a player, whatever the other spawns have"));
    let setting = |keys| unit.index.pack.setting(keys).and_then(|text| plain_number(text).ok());
    let tries = setting(&["pointspersecond", "land"]).unwrap_or(POINTS_A_SECOND);
    let far = setting(&["spawnradiusperplayer"]).unwrap_or(64.0).clamp(25.0, 80.0);
    let (weights, cooldown) =
        (mobs.iter().map(|mob| mob.1).sum::<f64>(), keys.number(unit, "cooldown", 0.0));
    let spawner = |(mob, weight): (String, f64)| {
        let spawns_a_second = chance * weight / weights * tries;
        // It is tried as seldom as it would succeed, which costs far less.
        let seconds = (1.0 / spawns_a_second).clamp(1.0, 10.0).max(cooldown);
        table! { mob = mob, around = [24.0, far], cap = CAP, cooldown = time(seconds * 20.0) }
            .unless("chance", percent((spawns_a_second * seconds).min(1.0)), "100%")
            .with_some("if", (!tests.is_empty()).then(|| tests.clone()))
    };
    Some(mobs.into_iter().map(spawner).collect())
}

/// The keys of a rule on the game's own spawns.
fn rule(unit: &mut Unit<'_>, keys: &mut Keys<'_>, chance: f64, mut tests: Vec<Entry>) -> Table {
    let reason = |text: &str| text.trim().to_lowercase().replace("spawner_egg", "egg");
    let reasons = keys.read(unit, "reason reasons", |_, text| {
        Ok(text.trim_matches(['[', ']']).split(',').map(reason).collect())
    });
    let overrides = &unit.index.overrides;
    let is_override =
        (!overrides.is_empty()).then(|| format!(" or {}", among("self.mob", overrides)));
    let is_plain = format!("not (self.mob == self.mob){}", is_override.unwrap_or_default());
    let first = [among("reason", reasons.unwrap_or(vec!["natural".to_owned()])), is_plain];
    tests.splice(..0, first.map(|test| Entry::new(keys.node.spot, test)));
    table! { on = "spawn", for = "mobs", if = tests }.unless("chance", percent(chance), "100%")
}
