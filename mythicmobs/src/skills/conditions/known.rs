//! The conditions that are supported.

use super::{Ask, among, negated};
use crate::game;
use crate::index::VARIABLE;
use crate::read::Sort;
use crate::remark::Carried;
use crate::skills::Known;
use crate::unit::Unit;
use crate::words::{in_range, percent, plain_number};
use crate::write::{Number, quoted};

type Check = Known<fn(&mut Ask<'_, '_, '_>) -> Carried<String>>;

/// Those that take nothing, with their expressions. `@` is the entity, and `#` its place.
pub const PLAIN: &[(&str, &str)] = &[
    ("incombat", "@.target"),
    ("onground", "@.on_ground"),
    ("crouching sneaking iscrouching issneaking", "@.sneaking"),
    ("sprinting issprinting", "@.sprinting"),
    ("blocking isblocking", "@.blocking"),
    ("gliding isgliding", "@.fall_flying"),
    ("isflying flying", "@.flying"),
    ("burning isburning isonfire", "@.on_fire"),
    (
        "moving ismoving",
        "abs(@.velocity_x) + abs(@.velocity_z) > 0.001 or abs(@.velocity_y) > 0.08",
    ),
    ("mounted", "@.vehicle"),
    ("haspassenger", "@.passenger"),
    ("hasowner hasparent", "@.owner"),
    ("owner isparent parent", "@ == self.owner"),
    ("ischild child", "@.owner == self"),
    ("iscaster", "@ == self"),
    ("isplayer", "@.player"),
    ("ismonster", "@.hostile"),
    ("isliving", "@.health > 0"),
    ("isbaby", "@.baby"),
    ("ismythicmob", "@.mob == @.mob"),
    ("hasai", "not @.no_ai"),
    ("samefaction", "@.faction == self.faction"),
    ("targetinlineofsight", "@.can_see(@.target)"),
    ("targetnotinlineofsight", "not @.can_see(@.target)"),
    ("outside", "#.outside"),
    ("inside", "not #.outside"),
    ("day", "time >= 2000 and time <= 10000"),
    ("dusk", "time >= 14000 and time <= 18000"),
    ("night", "time >= 14000 and time <= 22000"),
    ("dawn", "time > 22000 or time < 2000"),
    ("sunny issunny", "weather == 'clear'"),
    ("raining israining", "weather != 'clear'"),
    ("thundering", "weather == 'thunder'"),
];

/// Those that take a range: their names, the attribute's, and what must be in it.
pub const RANGED: &[(&str, &str, &str)] = &[
    ("health hp", "health h amount a range r", "@.health"),
    ("healthpercent hppercent", "percent p healthpercent hp amount a", "@.health_share"),
    ("level", "level l", "@.level"),
    ("height", "height h", "#.y"),
    ("lightlevel", "level l", "#.light"),
    ("worldtime", "time t", "time"),
    ("yaw", "yaw y", "@.yaw"),
    ("pitch", "pitch p", "@.pitch"),
    ("fallspeed fallingspeed", "speed s", "-@.velocity_y"),
    ("motionx motx", "velocity v", "@.velocity_x"),
    ("motiony moty", "velocity v", "@.velocity_y"),
    ("motionz motz", "velocity v", "@.velocity_z"),
    ("ydiff", "difference diff d", "#.y - self.y"),
    ("targetdistance", "distance d", "@.distance_to(@.target)"),
    ("damageamount", "damageamount amount a", "amount"),
    ("playersonline playersinworld", "amount a", "online"),
];

pub const CHECKS: &[Check] = &[
    Known::new("targetwithin", "`distance_to`", target_within),
    Known::new("targetnotwithin", "the same", |it| {
        Ok(format!("{} and {}", it.about("@.target"), negated(target_within(it)?)))
    }),
    Known::new("playerwithin playerswithin", "`count`", |it| {
        Ok(format!("{} > 0", players_within(it)?))
    }),
    Known::new("playernotwithin playersnotwithin", "the same", |it| {
        Ok(format!("{} == 0", players_within(it)?))
    }),
    Known::new("playersinradius pir playerinradius", "the same", |it| {
        crowd(it, vec!["players".into()], 32.0)
    }),
    Known::new("livinginradius entitiesinradius", "the same", |it| {
        crowd(it, vec!["all".into()], 5.0)
    }),
    Known::new("mobsinradius", "the same", |it| {
        let types =
            it.get("types type t").map_or(Ok(vec!["mobs".into()]), |names| it.mobs(names))?;
        crowd(it, types, 5.0)
    }),
    Known::new("distance", "`distance`", |it| {
        let distance = match it.subject.place {
            "origin" => "self.distance_to(origin)".into(),
            _ => format!("{}.distance", it.other()),
        };
        in_range(&distance, &it.first("distance d")?)
    }),
    Known::new("lineofsight inlineofsight", "`can_see`", |it| {
        Ok(format!("self.can_see({})", it.other()))
    }),
    Known::new("fieldofview infieldofview fov", "the angle from where `self` faces", |it| {
        it.accept("rotation r", "0");
        let (half, other) = (Number::Fixed(it.fixed("angle a", 90.0).min(360.0) / 2.0), it.other());
        let (x, z) = (format!("({other}.x - self.x)"), format!("({other}.z - self.z)"));
        Ok(format!(
            "{z} * cos(self.yaw) - {x} * sin(self.yaw) >= cos({half}) * sqrt({x} ^ 2 + {z} ^ 2)"
        ))
    }),
    Known::new("altitude heightfromsurface", "`ground`", |it| {
        it.approximate(
            "altitude is measured from the nearest ground within 16 blocks, even if that is a roof",
        );
        in_range(&it.about("#.y - #.ground"), &it.first("height altitude a h")?)
    }),
    Known::new("heightabove", "`y`", |it| it.compared("#.y >", "height h")),
    Known::new("heightbelow", "`y`", |it| it.compared("#.y <", "height h")),
    Known::new("lightlevelabove", "`light`", |it| it.compared("#.light >", "level l")),
    Known::new("lightlevelbelow", "`light`", |it| it.compared("#.light <", "level l")),
    Known::new("inblock insideblock blocktype", "`block`", |it| block(it, "#.block")),
    Known::new("onblock", "`block_below`", |it| block(it, "#.block_below")),
    Known::new("biome inbiome", "`biome`", |it| {
        let names = it.first("biome b")?;
        let biomes = it.each_of(&names, |_, name| game::BIOMES.require(name))?;
        Ok(among(&it.about("#.biome"), biomes))
    }),
    Known::new("world inworld", "`world`", |it| {
        Ok(among(&it.about("@.world"), it.first("world w")?.split(',').map(str::trim)))
    }),
    Known::new("entitytype mobtype", "`kind`", |it| {
        let names = it.first("types type t")?;
        let kinds = it.each_of(&names, |_, name| game::KINDS.require(name))?;
        Ok(among(&it.about("@.kind"), kinds))
    }),
    Known::new("mythicmobtype mmtype", "`mob`", |it| {
        let names = it.first("types type t")?;
        let ids = it.each_of(&names, |unit, name| {
            Ok(&*unit.index.ids[unit.index.require(Sort::Mob, name)?])
        })?;
        Ok(among(&it.about("@.mob"), ids))
    }),
    Known::new("faction", "`faction`", |it| {
        let names = it.first("faction f")?;
        let factions = it.each_of(&names, |unit, name| Ok(unit.faction(name)))?;
        Ok(among(&it.about("@.faction"), factions))
    }),
    Known::new("holding", "`mainhand`", |it| item(it, "mainhand")),
    Known::new("wearing iswearing wielding iswielding", "that slot", |it| {
        let slot = game::slot(it.get("armorslot slot s").unwrap_or("head"))?;
        item(it, slot)
    }),
    Known::new("hastag hasscoreboardtag", "`has_tag`", |it| {
        Ok(format!("{}.has_tag({})", it.subject.who, quoted(&it.first("tag t")?)))
    }),
    Known::new("haspermission permission", "`has_permission`", |it| {
        Ok(format!("{}.has_permission({})", it.subject.who, quoted(&it.first("permission p")?)))
    }),
    Known::new("haspotioneffect haspotion", "`status`", status),
    Known::new("hasaura hasbuff hasdebuff", "`aura`", |it| Ok(format!("{} > 0", stacks(it)?))),
    Known::new(
        "hasaurastacks aurastacks buffstacks debuffstacks hasdebuffstacks hasbuffstacks",
        "the same",
        |it| in_range(&stacks(it)?, it.get("stacks s").unwrap_or("1")),
    ),
    Known::new("offgcd", "the variable `gcd`", |it| {
        Ok(it.about("not @.") + &it.variable("gcd", "gcd", false))
    }),
    Known::new("stance", "the variable `stance`", |it| {
        let (wanted, is_strict, who) =
            (it.first("stance s")?, it.flag("strict str", false), it.subject.who);
        let set =
            it.index.survey.stances.iter().filter(|stance| !is_strict && stance.contains(&wanted));
        Ok(among(&it.stance(who), set.chain([&wanted])))
    }),
    Known::new("lastsignal", "the variable `last_signal`", |it| {
        let last = it.about("@.") + &it.variable("last signal", "last signal", "");
        Ok(among(&last, [it.first("signal s")?]))
    }),
    Known::new("variableequals variableeq varequals vareq", "that variable", |it| {
        let value = it.call.get("value val v").unwrap_or_default();
        let ((text, has_text), (number, has_only_text)) =
            (variable(it, Some(true))?, variable(it, Some(false))?);
        // Words are never equal to a number.
        let is_words = value.is_empty() && has_text || value.starts_with(char::is_alphabetic);
        Ok(match (has_text, has_only_text || is_words) {
            (true, true) => among(&text, [value]),
            (false, true) => "false".into(),
            (false, false) => format!("{number} == {}", Unit::number(it, value)?),
            (true, false) => {
                let equal = Unit::number(it, value)?;
                format!("{} or {text} == '' and {number} == {equal}", among(&text, [value]))
            }
        })
    }),
    Known::new("variableinrange varinrange varrange", "the same", |it| {
        in_range(&variable(it, Some(false))?.0, it.require("value val v range r")?)
    }),
    Known::new("variableisset varisset varset", "whether it is not 0 or empty", |it| {
        it.approximate("a variable that is 0 or empty counts as not set");
        variable(it, None).map(|(variable, is_text)| {
            format!("{variable} != {}", if is_text { "''" } else { "0" })
        })
    }),
    Known::new("score mobscore targetscore", "a variable, and no scoreboard", |it| {
        score(it, it.subject.who)
    }),
    Known::new("globalscore scoreglobal", "the same", |it| score(it, "map")),
    Known::new("damagecause", "`damage_type`", |it| {
        if it.context.lacks_hit {
            return Err("`damagecause` is in a skill that is also run where there is no hit".into());
        }
        Ok(among("damage_type", game::damage_types(&it.first("damagecause cause c")?)?))
    }),
    Known::new("chance", "`random`", |it| {
        Ok(format!("random(0, 1) < {}", percent(plain_number(&it.first("chance c")?)?)))
    }),
];

fn target_within(it: &mut Ask<'_, '_, '_>) -> Carried<String> {
    let is_own = it.subject.who == "self";
    it.compared(
        if is_own { "target.distance <=" } else { "@.distance_to(@.target) <=" },
        "distance d",
    )
}

fn players_within(it: &mut Ask<'_, '_, '_>) -> Carried<String> {
    let radius = plain_number(&it.first("distance d")?)?;
    Ok(it.count("players", radius))
}

fn crowd(it: &mut Ask<'_, '_, '_>, types: Vec<String>, usual_radius: f64) -> Carried<String> {
    let (radius, range) =
        (it.fixed("radius range r distance d", usual_radius), it.get("amount a").unwrap_or(">0"));
    let counts: Vec<_> = types.iter().map(|whom| it.count(whom, radius)).collect();
    in_range(&counts.join(" + "), range)
}

fn block(it: &mut Ask<'_, '_, '_>, pattern: &str) -> Carried<String> {
    let names = it.first("material materials mat m block blocks b type types t")?;
    // Until 1.13, `GRASS` was the block and not the plant.
    let block = |name: &str| {
        if name.eq_ignore_ascii_case("grass") {
            Ok("grass_block")
        } else {
            game::BLOCKS.material(name)
        }
    };
    let blocks = it.each_of(&names, |_, name| block(name))?;
    Ok(among(&it.about(pattern), blocks))
}

fn item(it: &mut Ask<'_, '_, '_>, slot: &str) -> Carried<String> {
    let (names, worn) = (
        it.first("material mat m type types t item i mythicitem mmitem mmi")?,
        it.about("@.") + slot,
    );
    let test = |name: String| {
        if name == "air" { format!("not ({worn} == {worn})") } else { among(&worn, [name]) }
    };
    Ok(it.each_of(&names, |unit, name| unit.item_name(name).map(test))?.join(" or "))
}

fn status(it: &mut Ask<'_, '_, '_>) -> Carried<String> {
    let written = it.first("type t")?;
    let (name, level) =
        written.split_once(':').map_or((&*written, it.get("level lvl l")), |it| (it.0, Some(it.1)));
    let (name, who) = (game::STATUSES.require(name)?, it.subject.who);
    let mut tests = vec![format!("{who}.status('{name}') > 0")];
    tests.extend(
        level.map(|range| in_range(&format!("{who}.status('{name}') - 1"), range)).transpose()?,
    );
    let left = format!("{who}.number('status_ticks/minecraft:{name}')");
    tests.extend(it.get("duration d").map(|range| in_range(&left, range)).transpose()?);
    Ok(tests.join(" and "))
}

fn stacks(it: &mut Ask<'_, '_, '_>) -> Carried<String> {
    let name = it.first("auraname aura name n buffname buff b debuffname debuff")?;
    Ok(format!("{}('{}')", it.about("@.aura"), it.aura(&name, 1.0)))
}

fn variable(it: &mut Ask<'_, '_, '_>, is_for_text: Option<bool>) -> Carried<(String, bool)> {
    let (name, scope, who) = (it.require(VARIABLE)?, it.get("scope s"), it.subject.who);
    it.pack_variable(
        name,
        scope.unwrap_or_default(),
        if who == "self" { "each" } else { who },
        is_for_text,
    )
}

fn score(it: &mut Ask<'_, '_, '_>, who: &str) -> Carried<String> {
    let written = it.first("objective obj o")?;
    let (objective, range) = written
        .split_once(';')
        .map_or_else(|| it.require("value val v").map(|range| (&*written, range)), Ok)?;
    let score = match it.get("entry ent e") {
        Some(entry) => it.score("map", &format!("{objective} {entry}")),
        None => it.score(who, objective),
    };
    in_range(&score, range)
}
