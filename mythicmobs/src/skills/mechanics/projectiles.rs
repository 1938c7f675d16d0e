//! Mechanics that shoot the game's projectiles, or the pack's own.

use super::body::potion;
use super::{Actions, Mechanic};
use crate::game;
use crate::index::Space;
use crate::skills::aim::shifted;
use crate::skills::{Args, Context, Subject, negated};
use crate::write::{Number, Section, Table, Toml, table, time};

const TICKS_A_SECOND: f64 = 20.0;

const CHEST: f64 = tussle_mobs::book::Projectile::CHEST;

pub const ALL: &[Mechanic] = &[
    Mechanic::new("projectile p", "`launch`, and a table in `[projectiles]`", |it| {
        flying(it, false)
    }),
    Mechanic::new("missile mi", "the same, with `homing`", |it| flying(it, true)),
    Mechanic::new("totem toteme", "the same, with a `speed` of 0", totem),
    Mechanic::new("orbital o", "the same, with `orbit`", orbital),
    Mechanic::new("shoot shootprojectile", "`launch` of one of the game's, with `deals`", |it| {
        shoot(it, Number::Fixed(1.0))
    }),
    Mechanic::new("volley shootvolley", "the same, with a `count`", |it| {
        it.accept("source s", "regular");
        let count = it.within("amount a", 10.0, 0.0..=256.0);
        shoot(it, count)
    }),
    Mechanic::new("arrowvolley", "`launch` of arrows, in a fan of a tenth of its spread", |it| {
        it.get("removedelay rd");
        it.accept("fireticks f ft", "0");
        let (count, speed) =
            (it.within("amount a", 20.0, 0.0..=256.0), it.within("velocity v", 20.0, 0.0..=100.0));
        let angle = it.number("spread s", 45.0).times(0.1);
        it.at_places(vec![
            table! { launch = "arrow", count = count, speed = speed.times(0.1), angle = angle },
        ])
    }),
    Mechanic::new("shootfireball fireball", "`launch` of a fireball", |it| {
        let is_small = it.flag("smallfireball small sml", false);
        let kind = match &*it.get("type t").unwrap_or_default().to_lowercase() {
            "dragon" => "dragon_fireball",
            "small" => "small_fireball",
            _ if is_small => "small_fireball",
            _ => "fireball",
        };
        it.accept("incendiary i", "false");
        it.accept("fireticks ft", "0");
        explosive(it, kind, "entity.ghast.shoot")
    }),
    Mechanic::new("shootskull shootwitherskull skull", "`launch` of a `wither_skull`", |it| {
        explosive(it, "wither_skull", "entity.wither.shoot")
    }),
    Mechanic::new("shootshulkerbullet", "`launch` of a `shulker_bullet`", |it| {
        it.at_places(vec![table! { launch = "shulker_bullet", speed = 0.3 }])
    }),
    Mechanic::new("shootpotion", "a projectile that gives its status where it ends", |it| {
        it.approximate("a thrown potion shows as particles");
        let statuses = potion(it)?;
        let splash = it.each(statuses).and(table! { to = "all", within = 3.0 });
        let speed = it.fixed("velocity v", 1.0).clamp(0.1, 10.0);
        let keys = table! { speed = speed, gravity = 0.05, trail = "effect", end = [splash] };
        let name = define(it, "potion", keys);
        it.at_places(vec![table! { launch = name }])
    }),
];

/// Adds a table to `[projectiles]`, and gives its name.
fn define(it: &mut Args<'_, '_>, sort: &str, keys: Table) -> String {
    let wanted = format!("{} {sort}", it.id);
    let name = it.new_name(Space::Projectile, &wanted);
    let section = Section::of(format!("projectiles.{name}"), it.spot, keys);
    it.output.sections.push(section);
    name
}

/// The action that runs one of its skills.
fn skill(it: &mut Args<'_, '_>, names: &str, context: Context) -> Option<Table> {
    let written = it.get(names)?;
    it.or_without(|unit| unit.skill(written, context)).map(|list| table! { run = list })
}

/// Its lists, and whom it hits.
fn lists(it: &mut Args<'_, '_>, interval: f64, radius: f64) -> Table {
    let (flying, struck) =
        (Context::in_flight(), Context { is_placed: false, ..Context::in_flight() });
    let step = skill(it, "ontickskill ontick ot", flying);
    let hit = skill(it, "onhitskill onhit oh", struck).map(|run| run.with("to", "victim"));
    let tests = it
        .get("hitconditions conditions cond")
        .and_then(|list| it.or_without(|unit| unit.requirements(list, Subject::entity("victim"))));
    let misses = tests
        .filter(|tests| !tests.is_empty())
        .map(|tests| negated(format!("({})", tests.join(") and ("))));
    let passing = misses.into_iter().flat_map(|test| {
        ["cancel", "stop"].map(|verb| Table::default().with(verb, true).with("if", &*test))
    });
    let hit: Vec<_> = passing.chain(hit).collect();
    let end = skill(it, "onendskill onend oe", flying);
    let hits = match (it.flag("hitplayers hp", true), it.flag("hitnonplayers hnp", false)) {
        (true, false) => "players".into(),
        (false, true) => "mobs".into(),
        (true, true) => "all".into(),
        (false, false) => Toml::List(vec![]),
    };
    let hits_mobs = hits == "mobs".into() || hits == "all".into();
    it.accept("hittarget ht", "true");
    it.accept("hittargetonly hto", "false");
    let height = it.fixed("verticalradius vradius verticalhitradius vhr vr", radius);
    let [radius, height] =
        [radius, height].map(|size| it.limited("a projectile's radius", size, 0.0..=16.0));
    let trail = (has_bullet(it) && step.is_none()).then_some("crit");
    table! { radius = radius }
        .unless("height", height, radius)
        .with("hits", hits)
        .with_some("trail", trail)
        .unless("hits_allies", hits_mobs, false)
        .with_some("interval", (step.is_some() && interval > 1.0).then(|| time(interval)))
        .with_some("step", step.map(|run| [run]))
        .with_some("hit", (!hit.is_empty()).then(|| Toml::from_iter(hit)))
        .with_some("end", end.map(|run| [run]))
}

/// Whether it would be shown by an item, a block or a mob. There is no use in naming each attribute of that.
fn has_bullet(it: &mut Args<'_, '_>) -> bool {
    if it.get("bullettype bullet b").is_none_or(|sort| sort.eq_ignore_ascii_case("none")) {
        return false;
    }
    it.approximate("a projectile's bullet is not shown, and only particles are");
    it.get("material mat mob mobtype mm arrowtype bspin byo bmd deathdelay dd");
    it.call
        .attributes()
        .filter(|it| it.0.starts_with("bullet"))
        .for_each(|(key, _)| _ = it.get(key));
    true
}

/// The key of one that follows the ground.
fn hovering(it: &mut Args<'_, '_>) -> Table {
    it.accept("maxclimbheight mch", "3");
    it.accept("maxdropheight mdh", "10");
    it.accept("hugliquid hugwater huglava", "false");
    let height = it.fixed("heightfromsurface hfs", 0.5);
    let hover = it
        .flag("hugsurface hs", false)
        .then(|| it.limited("`heightfromsurface`", height, 0.0..=16.0));
    Table::default().with_some("hover", hover)
}

fn duration(it: &mut Args<'_, '_>, ticks: f64) -> Toml {
    time(it.limited("a projectile's time in ticks", ticks.max(1.0), 1.0..=12_000.0))
}

fn start(it: &mut Args<'_, '_>) -> Option<Table> {
    skill(it, "onstartskill onstart os", Context::in_flight())
}

fn flying(it: &mut Args<'_, '_>, is_homing: bool) -> Actions {
    let speed = it.fixed("velocity v", 5.0) / TICKS_A_SECOND;
    // With none at all, it would be put at its target.
    let speed = it.limited("a speed", speed, 0.0..=10.0).max(0.0001);
    let (range, most) = (
        it.fixed("maxrange mr", 40.0),
        it.fixed("maxduration duration md d", if is_homing { 100.0 } else { 400.0 }),
    );
    let (interval, radius) = (
        it.fixed("interval int i", if is_homing { 4.0 } else { 1.0 }).round(),
        it.fixed("horizontalradius hradius hr r", 1.25),
    );
    let is_meteor = it.get("type t").is_some_and(|kind| kind.eq_ignore_ascii_case("meteor"));
    let gravity = (it.fixed("gravity g", 0.0) / TICKS_A_SECOND).clamp(-1.0, 1.0);
    // Each tick the plugin adds the way to the target, divided by the inertia, to its direction.
    let homing = is_homing.then(|| {
        (1.0 / it.fixed("inertia in", 1.5).max(0.01)).atan().to_degrees().round()
            / interval.max(1.0)
    });
    let ground = if is_meteor { Table::default() } else { hovering(it) };
    it.accept("hugsurface hs", "false");
    it.accept("drawhitbox", "false");
    // It is never too quick to be seen to hit.
    it.get("highaccuracymode ham");
    let keys = table! { speed = speed, duration = duration(it, most.min((range / speed).ceil())) }
        .unless("gravity", gravity, 0.0)
        .with_some("homing", homing)
        .with_some("max_hits", (!it.flag("stopatentity se", true)).then_some(0.0))
        .unless("passes_walls", !it.flag("stopatblock sb", true), false)
        .and(ground)
        .and(lists(it, interval, radius));
    let name = define(it, if is_homing { "missile" } else { "projectile" }, keys);
    let (height, zero) = (it.number("heightfromsurface hfs", 0.5), Number::Fixed(0.0));
    if is_meteor {
        let fall = table! { launch = name, from = "origin", at = "origin", offset = [0.0, -CHEST, 0.0], start = [zero.clone(), height.clone(), zero.clone()] };
        let start = start(it).map(|run| run.with("offset", [zero.clone(), height, zero]));
        return it.with_origin_at_each([fall].into_iter().chain(start).collect());
    }
    let from = if it.flag("fromorigin fo", false) { it.origin() } else { "self" };
    let side = it.given("startsideoffset ssoffset sso").unwrap_or(zero.clone());
    let (up, forward) =
        (it.number("startyoffset syo", 1.0), it.number("startfoffset forwardoffset sfo", 1.0));
    let loose = 1.0 - it.fixed("accuracy ac a", 1.0).clamp(0.0, 1.0);
    let mut turn = |offset, noise, usual: f64| match (
        it.number(offset, 0.0),
        it.fixed(noise, loose * usual) / 2.0,
    ) {
        (offset, 0.0) => offset,
        (offset, half) => Number::Formula(format!(
            "{offset} + random({}, {})",
            Number::Fixed(-half),
            Number::Fixed(half)
        )),
    };
    let (yaw, pitch) = (
        turn("horizontaloffset ho", "horizontalnoise hn", 45.0),
        turn("verticaloffset vo", "verticalnoise vn", 4.5),
    );
    let is_powered = it.flag("poweraffectsvelocity pav", true);
    it.accept("poweraffectsrange par", if is_powered { "true" } else { "false" });
    let powered = if is_powered { it.powered(Number::Fixed(speed)) } else { Number::Fixed(speed) };
    let launch = table! { launch = name, start = [side.clone(), up.clone(), forward.clone()] }
        .unless("speed", powered, speed)
        .unless("lob", gravity == 0.0, true)
        .unless("from", from, "self")
        .unless("yaw", yaw, 0.0)
        .unless("pitch", pitch.times(-1.0), 0.0);
    let raised = it.given("targetyoffset tyo").map_or(zero.clone(), |height| height.plus(-CHEST));
    let mut actions = it.at_places(vec![shifted(launch, [zero.clone(), raised, zero.clone()])])?;
    let toward = it.aim.single().filter(|&whom| whom != "targets").map(String::from);
    actions.extend(start(it).map(|run| {
        shifted(run.with("at", from).with_some("toward", toward), [zero.clone(), up, zero])
            .unless("forward", forward, 0.0)
            .unless("right", side, 0.0)
    }));
    Ok(actions)
}

/// The keys of one that stays, or circles.
fn lasting(it: &mut Args<'_, '_>, usual_ticks: f64, interval: f64, radius: f64) -> Table {
    let (ticks, charges) =
        (it.fixed("maxduration duration md d", usual_ticks), it.fixed("charges ch c", 0.0));
    table! { duration = duration(it, ticks) }
        .unless("max_hits", charges.clamp(0.0, 1e6), 0.0)
        .and(lists(it, interval, radius))
}

fn totem(it: &mut Args<'_, '_>) -> Actions {
    let (interval, radius) =
        (it.fixed("interval int i", 4.0).round(), it.fixed("horizontalradius hradius hr r", 1.25));
    let keys = table! { speed = 0.0 }.and(hovering(it)).and(lasting(it, 200.0, interval, radius));
    let (name, up) = (define(it, "totem", keys), it.number("yoffset yo", 1.0));
    let actions =
        [table! { launch = name }].into_iter().chain(start(it).map(|run| run.with("forward", 0.0)));
    it.at_places(
        actions
            .map(|action| shifted(action, [Number::Fixed(0.0), up.clone(), Number::Fixed(0.0)]))
            .collect(),
    )
}

fn orbital(it: &mut Args<'_, '_>) -> Actions {
    for names in ["angularvelocityx avx vx", "angularvelocityy avy vy", "angularvelocityz avz vz"] {
        it.accept(names, "0");
    }
    let (interval, points) =
        (it.fixed("interval int i", 4.0).round().max(1.0), it.fixed("points p", 32.0).max(1.0));
    let (orbit, radius) = (it.fixed("radius r", 4.0).max(0.01), it.fixed("hitradius hr", 1.0));
    let orbit = it.limited("an orbit", orbit, 0.01..=64.0);
    let speed =
        it.limited("a speed", std::f64::consts::TAU * orbit / points / interval, 0.0..=10.0);
    let turns = [
        "xrotation rotationx rotx rx",
        "yrotation rotationy roty ry",
        "zrotation rotationz rotz rz",
    ];
    let is_level = it.fixed(turns[0], 0.0) == 0.0 && it.fixed(turns[2], 0.0) == 0.0;
    let tilt =
        (!is_level).then(|| turns.map(|names| Number::Fixed(it.fixed(names, 0.0).to_degrees())));
    let mut keys = table! { orbit = orbit, speed = speed }
        .with_some("tilt", tilt)
        .and(lasting(it, 100.0, interval, radius));
    let named = it.aim.is("self").then(|| it.get("auraname buffname debuffname")).flatten();
    let aura = named.map(|name| {
        let name = it.aura(name, 1.0);
        let end = table! { cancel = true, if = format!("self.aura('{name}') == 0") };
        let own =
            if let Some(Toml::List(own)) = keys.get("step") { own.clone() } else { Vec::new() };
        keys.set("step", Toml::List([vec![end.into()], own].concat()));
        table! { aura = name, to = "self" }.with_some("duration", keys.get("duration").cloned())
    });
    let (name, angle) = (
        define(it, "orbital", keys),
        if is_level { it.number(turns[1], 0.0) } else { Number::Fixed(0.0) },
    );
    let [x, y, z] = ["xoffset offsetx ox", "yoffset offsety oy", "zoffset offsetz oz"]
        .map(|names| it.number(names, 0.0));
    let launch = shifted(
        table! { launch = name }.unless("angle", angle.times(1f64.to_degrees()), 0.0),
        [x, y.plus(-CHEST), z],
    );
    let start = start(it).map(|run| run.with("forward", 0.0));
    Ok(aura.into_iter().chain(it.at_places([launch].into_iter().chain(start).collect())?).collect())
}

fn explosive(it: &mut Args<'_, '_>, kind: &str, sound: &str) -> Actions {
    it.accept("yield strength y", "1");
    let (speed, is_heard) =
        (it.within("velocity v", 1.0, 0.0..=10.0), it.flag("playsound ps", false));
    let mut actions = it.at_places(vec![table! { launch = kind }.unless("speed", speed, 1.0)])?;
    actions.extend(is_heard.then(|| table! { sound = sound, at = "self" }));
    Ok(actions)
}

fn shoot(it: &mut Args<'_, '_>, count: Number) -> Actions {
    let kind = game::KINDS.require(it.get("type t").unwrap_or("arrow"))?;
    let (speed, damage) =
        (it.within("velocity v", 1.0, 0.0..=10.0), it.within("damage d", 5.0, 0.0..=1e6));
    it.accept("pickup canpickup", "false");
    let launch = table! { launch = kind, deals = damage }.unless("speed", speed, 1.0);
    let fan = (count.fixed() != Some(1.0))
        .then(|| table! { count = count, angle = it.number("spread", 20.0) });
    it.at_places(vec![launch.and(fan.unwrap_or_default())])
}
