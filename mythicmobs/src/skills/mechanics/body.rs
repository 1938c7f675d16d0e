//! Mechanics that hurt, heal or change a body.

use super::{Actions, Mechanic};
use crate::game;
use crate::remark::Carried;
use crate::skills::Args;
use crate::write::{Number, Table, quoted, table};

pub const ALL: &[Mechanic] = &[
    Mechanic::new("damage d", "`damage`", |it| {
        let amount = it.within("amount a", 1.0, 0.0..=1e15);
        let amount = it.powered(amount);
        let blow = blow(it, amount);
        it.on_entities(vec![blow])
    }),
    Mechanic::new("basedamage bd weapondamage", "`damage`, from `attack_damage`", |it| {
        let amount = format!("self.attack_damage * {}", it.number("multiplier m", 1.0));
        let amount = it.powered(Number::Formula(amount));
        let blow = blow(it, amount);
        it.on_entities(vec![blow])
    }),
    Mechanic::new("percentdamage damagepercent", "`damage`, from `max_health`", |it| {
        let whole =
            if it.flag("currenthealth current c ch", false) { "health" } else { "max_health" };
        let amount = format!("each.{whole} * {}", it.number("percent p", 0.1));
        let blow = blow(it, Number::Formula(amount));
        it.on_entities(vec![blow])
    }),
    Mechanic::new("consume", "`damage`, and `heal` for `self`", |it| {
        let (amount, heal) = (it.number("damage dmg d", 1.0), it.number("heal h", 1.0));
        let (amount, heal) = (it.powered(amount), it.powered(heal));
        let blow = blow(it, amount);
        it.on_entities(vec![it.each(vec![blow, table! { heal = heal, to = "self" }])])
    }),
    Mechanic::new("heal h", "`heal`", |it| {
        let amount = it.within("amount a", 1.0, 0.0..=1e15);
        heal(it, amount)
    }),
    Mechanic::new("healpercent percentheal hp", "`heal`, from `max_health`", |it| {
        let amount = format!("each.max_health * {}", it.number("multiplier m", 0.1));
        heal(it, Number::Formula(amount))
    }),
    Mechanic::new("sethealth sethp", "`set_health`", |it| {
        let health = it.number("amount a", 1.0);
        it.on_entities(vec![table! { set_health = health }])
    }),
    Mechanic::new("setmaxhealth setmaxhp", "`set_attribute`", |it| {
        let most = it.number("amount a", 1.0);
        let is_scaled = it.get("mode m").is_some_and(|mode| mode.eq_ignore_ascii_case("scale"));
        let share =
            is_scaled.then(|| table! { set_health = format!("each.health_share * {most}") });
        it.on_entities(
            [table! { set_attribute = "max_health", value = most }]
                .into_iter()
                .chain(share)
                .collect(),
        )
    }),
    Mechanic::new("suicide", "`set_health` of 0", |_| {
        Ok(vec![table! { set_health = 0.0, to = "self" }])
    }),
    Mechanic::new("remove delete", "`remove`", |it| {
        it.on_entities(vec![table! { remove = "each" }])
    }),
    Mechanic::new("potion", "`status`, whose `level` is one more", |it| {
        let actions = potion(it)?;
        it.on_entities(actions)
    }),
    Mechanic::new("potionclear clearpotions clearpotion", "`status` with a `level` of 0", |it| {
        let named = it
            .get("types type t")
            .map(|names| it.each_of(names, |_, name| game::STATUSES.require(name)));
        let statuses = named.transpose()?.unwrap_or(tussle_game_data::STATUSES.into());
        it.on_entities(
            statuses.into_iter().map(|status| table! { status = status, level = 0.0 }).collect(),
        )
    }),
    Mechanic::new("ignite", "`ignite`", |it| {
        let time = it.ticks("ticks t duration d", 60.0);
        it.on_entities(vec![table! { ignite = time }])
    }),
    Mechanic::new("extinguish removefire", "`ignite` for no time", |it| {
        it.on_entities(vec![table! { ignite = "0t" }])
    }),
    Mechanic::new("stun", "`stun`", stun),
    Mechanic::new("shield", "`absorption`", |it| {
        let amount = it.number("amount a", 1.0);
        let most = it.given("maxabsorb maxshield ma ms").unwrap_or(amount.clone());
        let value =
            format!("max(each.absorption ?? 0, min((each.absorption ?? 0) + {amount}, {most}))");
        it.on_entities(vec![table! { set_property = "absorption", value = value }])
    }),
    Mechanic::new("shieldbreak disableshield", "`shield_ticks`", |it| {
        number_property(it, "shield_ticks", "duration d", 100.0)
    }),
    Mechanic::new("oxygen", "`air_ticks`", |it| {
        it.approximate("`oxygen` fills the whole breath");
        it.get("amount a");
        it.on_entities(vec![table! { set_property = "air_ticks", value = 300.0 }])
    }),
    Mechanic::new("setai ai", "`no_ai`", |it| {
        let has_ai = it.flag("ai", false);
        it.on_entities(vec![table! { set_property = "no_ai", value = !has_ai }])
    }),
    Mechanic::new("setgravity setusegravity", "`gravity`", |it| {
        flag_property(it, "gravity", "gravity g", true)
    }),
    Mechanic::new("setcollidable", "`collides`", |it| {
        flag_property(it, "collides", "collidable c state value", false)
    }),
    Mechanic::new("glow", "the status `glowing`", |it| {
        it.accept("color c", "white");
        let time = it.ticks("duration d", 20.0);
        it.on_entities(vec![table! { status = "glowing", duration = time, swirls = false }])
    }),
    Mechanic::new("blackscreen", "the status `blindness`", |it| {
        let time = it.ticks("duration d", 20.0);
        it.on_entities(vec![table! { status = "blindness", duration = time, swirls = false }])
    }),
    Mechanic::new("addtag addscoreboardtag", "`add_tag`", |it| tag(it, "add_tag")),
    Mechanic::new("removetag removescoreboardtag", "`remove_tag`", |it| tag(it, "remove_tag")),
    Mechanic::new("explosion explode", "`explosion`", |it| {
        let power = it.within("yield y", 0.013, 0.0..=16.0);
        let (fire, breaks) = (it.flag("fire f ft", false), it.flag("blockdamage bd", false));
        it.at_places(vec![table! { explosion = power }.unless("fire", fire, false).unless(
            "breaks_blocks",
            breaks,
            false,
        )])
    }),
    Mechanic::new("lightning", "`summon` of a `lightning_bolt`, and `damage`", |it| {
        let damage = it.given("damage d").filter(|_| !it.aim.is_place);
        let mut actions = it.at_places(vec![table! { summon = "lightning_bolt" }])?;
        if let Some(damage) = damage {
            let blow = table! { damage = damage, type = "lightning_bolt" };
            actions =
                it.on_entities(vec![it.each(vec![table! { summon = "lightning_bolt" }, blow])])?;
        }
        Ok(actions)
    }),
];

/// `damage`, with the attributes that all such mechanics share.
fn blow(it: &mut Args<'_, '_>, amount: Number) -> Table {
    let cause =
        it.get("damagecause dc cause").filter(|cause| !cause.eq_ignore_ascii_case("entity_attack"));
    let types = cause.and_then(|cause| it.or_without(|_| game::damage_types(cause)));
    let is_piercing = it.flag("ignorearmor ia i", false);
    let is_final = is_piercing && it.flag("ignoreenchantments ignoreenchants ie", false);
    it.accept("ignoreresistance ir", if is_final { "true" } else { "false" });
    for names in ["ignoreenchantments ignoreenchants ie", "ignoreshield is", "noanger na"] {
        it.accept(names, "false");
    }
    // This type goes through armour, and still meets its enchantments.
    let own = types.map(|types| types[0]);
    table! { damage = amount }
        .with_some("type", own.or((is_piercing && !is_final).then_some("indirect_magic")))
        .unless("final", is_final || is_piercing && own.is_some(), false)
        .unless("pushes", !it.flag("preventknockback pkb pk", false), true)
        .unless("immunity", !it.flag("preventimmunity pi", false), false)
}

fn heal(it: &mut Args<'_, '_>, amount: Number) -> Actions {
    let rest = format!("(each.absorption ?? 0) + max(0, each.health + {amount} - each.max_health)");
    let over =
        it.flag("overheal oh", false).then(|| table! { set_property = "absorption", value = rest });
    it.on_entities([table! { heal = amount }].into_iter().chain(over).collect())
}

pub(super) fn potion(it: &mut Args<'_, '_>) -> Carried<Vec<Table>> {
    let status = game::STATUSES.require(it.require("type t effect")?)?;
    let level = it.number("level lvl l", 1.0).plus(1.0);
    let level = it.within_limits("a status's level", level, 1.0..=255.0);
    it.get("ambientparticles ambient a");
    let give =
        table! { status = status, level = level, duration = it.lifetime("duration d", 100.0) }
            .unless("icon", it.flag("hasicon icon i", true), true)
            .unless("swirls", it.flag("hasparticles particles p", true), true);
    let clear = it
        .flag("force overwrite ow override", false)
        .then(|| table! { status = status, level = 0.0 });
    Ok(clear.into_iter().chain([give]).collect())
}

fn stun(it: &mut Args<'_, '_>) -> Actions {
    // A stunned mob does nothing by itself, with or without its AI.
    it.get("stopai ai");
    // Nor does it turn its head, though a player can.
    it.accept("facing face f", "false");
    if it.aim.is("self") {
        it.accept("facing face f", "true");
    }
    it.accept("gravity g", "false");
    it.accept("cancelondeath cod", "true");
    it.accept("cancelontakedamage cotd", "false");
    it.accept("noknockback nokb kb", "false");
    let time = it.ticks("duration d ticks t", 60.0);
    it.on_entities(vec![table! { stun = time }])
}

fn number_property(it: &mut Args<'_, '_>, property: &str, names: &str, usual: f64) -> Actions {
    let value = it.number(names, usual);
    it.on_entities(vec![table! { set_property = property, value = value }])
}

fn flag_property(it: &mut Args<'_, '_>, property: &str, names: &str, usual: bool) -> Actions {
    let value = it.flag(names, usual);
    it.on_entities(vec![table! { set_property = property, value = value }])
}

fn tag(it: &mut Args<'_, '_>, verb: &str) -> Actions {
    let tag = it.get("tag t").unwrap_or("default");
    // Those would change what `mobs` takes an entity for.
    if tag.contains('<') || tag.starts_with("mobs.") {
        return Err(crate::remark::Reason::from(
            "a tag must be plain text, and not begin with `mobs.`",
        )
        .and(quoted(tag)));
    }
    it.on_entities(vec![Table::default().with(verb, tag)])
}
