//! Targeters: whom or where a line is for.

use super::aim::shifted;
use super::{Aim, Args, Known, Subject, negated};
use crate::read::Call;
use crate::remark::{Carried, Reason};
use crate::words::plain_number;
use crate::write::{Number, Table, Toml, table};

type Targeter = Known<fn(&mut Args<'_, '_>) -> Carried<Aim>>;

/// As far as `mobs` looks, for a targeter that has no radius.
const FAR: f64 = tussle_mobs::scope::MAX_RADIUS;

pub const TARGETERS: &[Targeter] = &[
    Known::new("self caster boss mob", "`self`", |_| Ok(Aim::one("self"))),
    Known::new("target t", "`target`", |_| Ok(Aim::one("target"))),
    Known::new("trigger", "`other`", |it| Ok(trigger(it))),
    Known::new("owner parent summoner wolfowner", "`owner`", |_| Ok(Aim::one("owner"))),
    Known::new("mount vehicle", "`vehicle`", |_| Ok(Aim::one("vehicle"))),
    Known::new("passenger", "`passenger`", |_| Ok(Aim::one("passenger"))),
    Known::new("children child summons", "`minions`, within 128 blocks", |it| {
        Ok(Aim::many("minions", it.around(FAR, false)))
    }),
    Known::new(
        "siblings sibling brothers sisters",
        "the other minions of its owner, within 128 blocks",
        |it| Ok(Aim::many("mobs", it.around(FAR, false).with("where", "each.owner == self.owner"))),
    ),
    Known::new("nearestplayer", "`players`, with a `limit` of 1", |it| {
        let near = near(it, "players".into(), false)?;
        Ok(Aim { is_many: false, narrowing: near.narrowing.with("limit", 1.0), ..near })
    }),
    Known::new("playersinradius pir", "`players`, `within`", |it| {
        near(it, "players".into(), false)
    }),
    Known::new("playersnearorigin pno", "the same, from the origin", |it| {
        near(it, "players".into(), true)
    }),
    Known::new(
        "entitiesinradius eir livinginradius livingentitiesinradius leir allinradius",
        "`all`, `within`",
        |it| near(it, "all".into(), false),
    ),
    Known::new(
        "entitiesnearorigin eno nearorigin livingnearorigin",
        "the same, from the origin",
        |it| near(it, "all".into(), true),
    ),
    Known::new("mobsinradius mir", "those mobs, `within`", |it| mobs(it, false)),
    Known::new("mobsnearorigin mno", "the same, from the origin", |it| mobs(it, true)),
    Known::new("playersinring", "`players`, `beyond`", |it| ring_of(it, "players", false)),
    Known::new("entitiesinring eirr", "`all`, `beyond`", |it| ring_of(it, "all", false)),
    Known::new("entitiesinringnearorigin erno", "the same, from the origin", |it| {
        ring_of(it, "all", true)
    }),
    Known::new(
        "livingincone livingentitiesincone entitiesincone eic leic",
        "`all`, in a `cone`",
        |it| {
            it.accept("rotation rot", "0");
            let (range, angle) =
                (it.radius("range r", 16.0), it.within("angle a", 90.0, 0.0..=360.0));
            Ok(Aim::many("all", it.around(range, false).with("cone", angle)))
        },
    ),
    Known::new("playersinworld world", "`everyone` in the map's worlds", |_| {
        Ok(Aim::many("everyone", table! {}))
    }),
    Known::new("playersonserver server everyone", "the same", |_| {
        Ok(Aim::many("everyone", table! {}))
    }),
    Known::new("threattable tt", "those with `threat`, within 64 blocks", |it| Ok(foes(it))),
    Known::new("threattableplayers", "`foes` who are players", |_| {
        Ok(Aim::many("foes", table! { where = "each.player" }))
    }),
    Known::new("randomthreattarget rtt", "one of them", |it| Ok(random_foe(it))),
    Known::new("targetedtarget targeted", "`targets`", |it| {
        Ok(Aim { is_many: it.context.has_group, ..given(it) })
    }),
    Known::new("selflocation casterlocation bosslocation moblocation", "`at` `self`", |_| {
        Ok(Aim::one("self").placed(table! {}))
    }),
    Known::new(
        "selfeyelocation mobeyelocation bosseyelocation eyedirection castereyelocation",
        "the same, raised",
        |_| {
            Ok(Aim::one("self").placed(
                table! { offset = [0.0.into(), Toml::from("self.height * 0.85"), 0.0.into()] },
            ))
        },
    ),
    Known::new("targetlocation tl targetloc", "`at` `target`", |_| {
        Ok(Aim::one("target").placed(table! {}))
    }),
    Known::new("triggerlocation", "`at` `other`", |it| Ok(trigger(it).placed(table! {}))),
    Known::new("randomthreattargetlocation rttl", "`at` one of those with `threat`", |it| {
        Ok(random_foe(it).placed(table! {}))
    }),
    Known::new("playerlocationsinradius plir", "`at` `players`", |it| {
        Ok(near(it, "players".into(), false)?.placed(table! {}))
    }),
    Known::new(
        "targetedlocation targetedlocations targetedloc locationsoftargets locationoftarget lot",
        "`at` `targets`",
        |it| Ok(given(it).placed(table! {})),
    ),
    Known::new("origin source", "`at` the projectile, or else `self`", |it| {
        Ok(Aim::one(it.origin()).placed(table! {}))
    }),
    Known::new("location", "`at` those coordinates", location),
    Known::new("forward", "`forward`, on the level", |it| {
        it.accept("rotate rot", "0");
        it.accept("lockpitch", "true");
        Ok(Aim::one("self")
            .placed(table! { forward = it.within("forward f amount a", 5.0, -256.0..=256.0) }))
    }),
    Known::new("projectileforward", "`forward` from the origin", |it| {
        Ok(Aim::one(it.origin())
            .placed(table! { forward = it.within("forward f amount a", 1.0, -256.0..=256.0) }))
    }),
    Known::new("forwardwall", "`places` in a `wall`", |it| {
        let forward = it.within("forward f amount a", 5.0, -256.0..=256.0);
        let (wall, height) =
            (it.within("width w", 3.0, 0.0..=16.0), it.within("height h", 2.0, 0.0..=16.0));
        Ok(Aim::one("self")
            .placed(table! { forward = forward, places = table! { wall = wall, height = height } }))
    }),
    Known::new("ring", "`places` in a `ring`", |it| Ok(Aim::one("self").placed(ring(it)))),
    Known::new("ringaroundorigin rao ringorigin", "the same, around the origin", |it| {
        Ok(Aim::one(it.origin()).placed(ring(it)))
    }),
    Known::new("cone", "`places` in a `cone`", |it| {
        it.accept("rotation rot", "0");
        let (angle, range) =
            (it.fixed("angle a", 90.0), it.fixed("range r", 16.0).clamp(0.0, 256.0));
        let count = it.within("points p", (angle * range * 0.1).round(), 0.0..=256.0);
        Ok(Aim::one("self")
            .placed(table! { places = table! { cone = range, angle = angle, count = count } }))
    }),
    Known::new("randomlocationsnearcaster rlnc randomlocations", "`places` that `scatter`", |it| {
        Ok(Aim::one("self").placed(scatter(it)))
    }),
    Known::new(
        "randomlocationsnearorigin rlno randomlocationsorigin rlo",
        "the same, around the origin",
        |it| Ok(Aim::one(it.origin()).placed(scatter(it))),
    ),
    Known::new(
        "randomlocationsneartargets randomlocationsneartarget rlnt rlnte rlntl randomlocationsneartargetentities randomlocationsneartargetlocations",
        "the same, around `targets`",
        |it| Ok(given(it).placed(scatter(it))),
    ),
    Known::new("line", "`places` in a `line` from `targets` to `self`", |it| {
        let start = if it.flag("fromorigin fo", false) { it.origin() } else { "self" };
        let step = it.fixed("radius r", 1.0).max(0.05);
        let length = if it.context.is_placed {
            "self.distance_to(origin)".into()
        } else {
            format!("each.distance_to({start})")
        };
        let count = format!("ceil({length} / {step})");
        Ok(given(it)
            .placed(table! { toward = start, places = table! { line = length, count = count } }))
    }),
];

/// Those that start from the targets that their skill was given.
const RELATIVE: [&str; 4] = ["targetedtarget", "targetedlocation", "rlnt", "line"];

const OF_MODELS: [&str; 4] = ["modelpart", "modelpassengers", "modeldriver", "subhitbox"];

/// Whether it starts from the targets that its skill was given.
pub fn is_relative(targeter: &Call) -> bool {
    let known = TARGETERS.iter().find(|known| known.is(&targeter.name));
    known.is_some_and(|known| RELATIVE.iter().any(|name| known.is(name)))
}

/// The aim of a line, which has its usual one so far.
pub fn aim(line: &mut Args<'_, '_>, targeter: &Call) -> Carried<Aim> {
    let name = targeter.name.to_lowercase();
    let known = TARGETERS.iter().find(|known| known.is(&name)).ok_or_else(|| {
        match OF_MODELS.contains(&&*name) {
            true => Reason::needs("ModelEngine"),
            false => Reason::unsupported("targeter", &format!("@{name}")),
        }
    })?;
    let usual = line.aim.clone();
    Args::read(line, targeter, usual, |it| {
        let mut aim = (known.write)(it)?;
        if aim.is_place {
            aim.place = moved(it, aim.place);
        }
        if !matches!(aim.whom, Some(Toml::List(_))) && aim.whom != Some("origin".into())
            || !aim.is_place
        {
            narrow(it, &mut aim)?;
        }
        Ok(aim)
    })
}

/// In a mob's own line it is whom the line would be for anyway.
fn trigger(it: &mut Args<'_, '_>) -> Aim {
    let other = it.trigger();
    Aim::one(it.aim.single().unwrap_or(other))
}

fn given(it: &Args<'_, '_>) -> Aim {
    Aim { is_many: it.context.has_group, ..Aim::one(it.aim.single().unwrap_or("targets")) }
}

/// `foes` would have only the mobs that something else has looked for.
fn foes(it: &mut Args<'_, '_>) -> Aim {
    Aim::many("all", it.around(64.0, false).with("where", "each.threat > 0"))
}

fn random_foe(it: &mut Args<'_, '_>) -> Aim {
    let all = foes(it);
    Aim {
        is_many: false,
        narrowing: all.narrowing.and(table! { sort = "random", limit = 1.0 }),
        ..all
    }
}

fn near(it: &mut Args<'_, '_>, whom: Toml, is_of_origin: bool) -> Carried<Aim> {
    it.accept("livingonly living l", "true");
    let radius = it.radius("radius r", 5.0);
    Ok(Aim::many(whom, it.around(radius, is_of_origin)))
}

fn mobs(it: &mut Args<'_, '_>, is_of_origin: bool) -> Carried<Aim> {
    let types = it.get("types type t").map(|names| it.mobs(names)).transpose()?;
    let aim = near(it, "mobs".into(), is_of_origin)?;
    Ok(match types.as_deref() {
        None => aim,
        Some([one]) => Aim { whom: Some(one.as_str().into()), ..aim },
        // A list in `at` would be a place.
        Some(several) => {
            let tests: Vec<_> = several.iter().map(|name| format!("each.is('{name}')")).collect();
            Aim { narrowing: aim.narrowing.with("where", tests.join(" or ")), ..aim }
        }
    })
}

fn ring_of(it: &mut Args<'_, '_>, whom: &str, is_of_origin: bool) -> Carried<Aim> {
    let (least, most) =
        (it.within("minrange min", 5.0, 0.0..=256.0), it.radius("maxrange max", 10.0));
    Ok(Aim::many(whom, it.around(most, is_of_origin).unless("beyond", least, 0.0)))
}

/// From `x,y,z`, after which there may be a yaw and a pitch.
pub fn coordinates(it: &mut Args<'_, '_>, written: &str) -> Carried<Toml> {
    let parts: Vec<_> = written.split(',').collect();
    let (axes, angles) =
        parts.split_at_checked(3).ok_or_else(|| Reason::invalid(written, "a place"))?;
    if angles.iter().any(|angle| plain_number(angle) != Ok(0.0)) {
        it.approximate("a place's yaw, pitch and world are ignored");
    }
    axes.iter().map(|axis| crate::unit::Unit::number(it, axis)).collect()
}

fn location(it: &mut Args<'_, '_>) -> Carried<Aim> {
    let point = match it.get("location loc l c") {
        Some(written) => coordinates(it, written)?,
        None => ["x", "y", "z"].map(|axis| it.number(axis, 0.0)).into(),
    };
    Ok(Aim { whom: Some(point), ..Aim::default() }.placed(table! {}))
}

fn ring(it: &mut Args<'_, '_>) -> Table {
    ["rotationx rotx rx", "rotationz rotz rz"].into_iter().for_each(|names| it.accept(names, "0"));
    let (radius, count) =
        (it.within("radius r", 5.0, 0.0..=256.0), it.within("points p", 10.0, 0.0..=256.0));
    let angle = it.number("rotationy roty ry", 0.0).times(1f64.to_degrees());
    let offset = ["offsetx offx ox", "offsety offy oy", "offsetz offz oz"]
        .map(|names| it.number(names, 0.0));
    shifted(
        table! { places = table! { ring = radius, count = count }.unless("angle", angle, 0.0) },
        offset,
    )
}

fn scatter(it: &mut Args<'_, '_>) -> Table {
    it.accept("spacing s", "0");
    let radius = it.within("radius r maxradius maxr", 5.0, 0.0..=256.0);
    let places = table! { scatter = radius, count = it.within("amount a", 5.0, 0.0..=256.0) }
        .unless("beyond", it.within("minradius minr", 0.0, 0.0..=256.0), 0.0);
    table! { places = places }.unless("ground", it.flag("onsurface os", false), false)
}

/// With the offsets that any targeter of places may have.
fn moved(it: &mut Args<'_, '_>, mut place: Table) -> Table {
    let has_own = it.call.name.eq_ignore_ascii_case("location");
    let names = if has_own {
        ["xoffset xo", "yoffset yo", "zoffset zo"]
    } else {
        ["xoffset xo x", "yoffset yo y", "zoffset zo z"]
    };
    place = shifted(place, names.map(|names| it.number(names, 0.0)));
    if !place.has("forward") {
        place = place.unless("forward", it.number("forwardoffset foffset fo", 0.0), 0.0);
    }
    place.unless("right", it.number("sideoffset soffset so", 0.0), 0.0)
}

const ORDERS: [(&str, &str); 8] = [
    ("none", "nearest"),
    ("nearest", "nearest"),
    ("furthest", "farthest"),
    ("random", "random"),
    ("lowest_health", "weakest"),
    ("highest_health", "strongest"),
    ("highest_threat", "threat"),
    ("lowest_threat", "each.threat"),
];

/// What `ignore` and `target` take, with its test. Those with none are never among the targets.
const FILTERS: [(&str, &str); 11] = [
    ("players player", "each.player"),
    ("monsters monster", "each.hostile"),
    ("animals animal", "not (each.player or each.hostile)"),
    ("creatures creature", "not each.player"),
    ("villagers villager", "each.kind == 'villager'"),
    ("armorstands armorstand armor_stands", "each.kind == 'armor_stand'"),
    ("samefaction", "each.faction == self.faction"),
    ("owner", "each == self.owner"),
    ("vanilla", "not (each.player or each.mob == each.mob)"),
    ("self", ""),
    ("creative spectators spectator", ""),
];

/// Adds the filters, the order and the limit that any targeter of entities may have.
fn narrow(it: &mut Args<'_, '_>, aim: &mut Aim) -> Carried<()> {
    let own = aim
        .narrowing
        .get("where")
        .and_then(|it| if let Toml::Text(test) = it { Some(test.clone()) } else { None });
    let mut tests = Vec::from_iter(own);
    tests.extend(filters(it, "ignore").into_iter().map(negated));
    tests.extend(Some(filters(it, "target").join(" or ")).filter(|test| !test.is_empty()));
    it.accept("ignoreself", "true");
    it.accept("targetself", "false");
    if let Some(written) = it.get("conditions cond targetconditions") {
        tests.extend(it.requirements(written, Subject::entity("each"))?);
    }
    if it.flag("targetcreative", false) {
        tests.push("not (each.game_mode == 'spectator')".into());
    }
    let order = it.get("sort").and_then(|written| {
        let known = ORDERS.iter().find(|order| order.0.eq_ignore_ascii_case(written));
        it.or_without(|_| {
            known.map(|order| order.1).ok_or_else(|| Reason::missing("order", written))
        })
    });
    let limit = it.given("limit").filter(|limit| limit.fixed().is_none_or(|it| it > 0.0));
    aim.is_many &= limit != Some(Number::Fixed(1.0)) || aim.place.has("places");
    let narrowing = std::mem::take(&mut aim.narrowing).with_all("where", tests);
    aim.narrowing = narrowing.with_some("sort", order).with_some("limit", limit);
    Ok(())
}

fn filters(it: &mut Args<'_, '_>, key: &str) -> Vec<String> {
    let words = it.get(key).unwrap_or_default().to_lowercase();
    let test = |word: &str| {
        let known =
            FILTERS.iter().find(|filter| filter.0.split(' ').any(|name| name == word.trim()));
        let known = known.filter(|filter| key == "ignore" || !filter.1.is_empty());
        it.or_without(|_| {
            known.map(|filter| filter.1).ok_or_else(|| Reason::unsupported("target filter", word))
        })
    };
    words
        .split_terminator(',')
        .filter_map(test)
        .filter(|test| !test.is_empty())
        .map(Into::into)
        .collect()
}
