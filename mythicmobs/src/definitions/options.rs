//! A mob's `Options`.

use super::looks;
use super::mob::Mob;
use crate::read::Node;
use crate::remark::{Carried, Reason};
use crate::unit::Unit;
use crate::words::{flag, plain_number};
use crate::write::{Toml, table};

/// What an option is in `mobs`.
#[derive(Clone, Copy)]
pub enum Becomes {
    Attribute(&'static str),
    /// With whether it is the opposite of the option.
    Flag(&'static str, bool),
    Number(&'static str),
    Prevented(&'static str),
    /// What is worn in this slot.
    Equipment(&'static str),
    /// With its words for the manual.
    Other(&'static str, fn(&mut Unit<'_>, &mut Mob, &Node) -> Carried<()>),
}

use Becomes::{Attribute, Equipment, Flag, Number, Other, Prevented};

pub const OPTIONS: &[(&str, Becomes)] = &[
    ("movementspeed", Attribute("movement_speed")),
    ("followrange", Attribute("follow_range")),
    ("knockbackresistance", Attribute("knockback_resistance")),
    ("attackspeed", Attribute("attack_speed")),
    ("flyingspeed", Attribute("flying_speed")),
    ("scale", Attribute("scale")),
    ("reinforcementschance", Attribute("spawn_reinforcements")),
    ("alwaysshowname showname", Flag("name_visible", false)),
    ("invisible applyinvisibility", Flag("invisible", false)),
    ("collidable", Flag("collides", false)),
    ("glowing", Flag("glowing", false)),
    ("invincible", Flag("invulnerable", false)),
    ("noai", Flag("no_ai", false)),
    ("nogravity", Flag("gravity", true)),
    ("hasgravity gravity", Flag("gravity", false)),
    ("preventitempickup", Flag("picks_up_items", true)),
    ("preventsunburn", Flag("burns_in_sun", true)),
    ("preventteleport preventteleporting", Flag("teleports", true)),
    ("preventblockinfection preventsnowformation", Flag("griefs", true)),
    ("silent", Flag("silent", false)),
    ("persistent", Flag("persistent", false)),
    ("marker", Flag("marker", false)),
    ("small", Flag("small", false)),
    ("angry", Flag("angry", false)),
    ("supercharged", Flag("charged", false)),
    ("saddled", Flag("saddled", false)),
    ("agelock", Flag("age_locked", false)),
    ("baby", Flag("baby", false)),
    ("adult", Flag("baby", true)),
    ("size", Number("size")),
    ("fuseticks", Number("fuse_ticks")),
    ("nodamageticks", Number("immunity_ticks")),
    ("preventleashing", Prevented("leashing")),
    ("preventrenaming", Prevented("renaming")),
    ("preventtransformation immunetozombification", Prevented("converting")),
    ("preventslimesplit", Prevented("splitting")),
    ("preventjockeymounts", Prevented("jockeys")),
    ("itemhead", Equipment("head")),
    ("itembody", Equipment("chest")),
    ("itemlegs", Equipment("legs")),
    ("itemfeet", Equipment("feet")),
    ("itemhand", Equipment("mainhand")),
    ("itemoffhand", Equipment("offhand")),
    (
        "interactable hastrades",
        Other("`prevents` `clicks`, if it is false", |_, mob, node| {
            mob.prevent("clicks", !flag(&node.typed())?);
            Ok(())
        }),
    ),
    (
        "age",
        Other("`baby`, if it is below 0", |_, mob, node| {
            mob.section.set("properties.baby", node.spot, plain_number(&node.typed())? < 0.0);
            Ok(())
        }),
    ),
    (
        "despawn",
        Other(
            "`persistent`. With `chunk`, it is removed when it is next loaded",
            |_, mob, node| {
                let word = node.typed().to_lowercase();
                if word == "chunk" {
                    mob.rule(
                        "despawn",
                        node,
                        table! { on = "loaded", do = [table! { remove = "self" }] },
                    );
                }
                let stays = ["persistent", "never", "npc", "chunk"].contains(&&*word)
                    || flag(&word) == Ok(false);
                if stays || mob.section.get("properties.persistent").is_none() {
                    mob.section.set("properties.persistent", node.spot, stays);
                }
                Ok(())
            },
        ),
    ),
    (
        "preventotherdrops",
        Other("no `keep_drops`", |_, mob, node| {
            flag(&node.typed()).map(|it| mob.keeps_drops = !it)
        }),
    ),
    (
        "preventrandomequipment",
        Other("empty slots", |_, mob, node| flag(&node.typed()).map(|it| mob.is_bare = it)),
    ),
    (
        "repeatallskills",
        Other("a rule on `healed`", |_, mob, node| {
            flag(&node.typed()).map(|it| mob.repeats_skills = it)
        }),
    ),
    (
        "preventmobkilldrops",
        Other("a rule on `kill`", |_, mob, node| {
            if flag(&node.typed())? {
                let actions = [table! { clear_drops = true }, table! { experience = 0.0 }];
                mob.rule(
                    "no_kill_drops",
                    node,
                    table! { on = "kill", if = "not victim.player", do = actions },
                );
            }
            Ok(())
        }),
    ),
    (
        "maxcombatdistance maxcombatrange",
        Other("a rule on `hurt`", |_, mob, node| {
            let is_far = [
                Toml::from("attacker.player"),
                format!("attacker.distance > {}", plain_number(&node.typed())?).into(),
            ];
            mob.rule(
                "too_far",
                node,
                table! { on = "hurt", if = is_far, do = [table! { cancel = true }] },
            );
            Ok(())
        }),
    ),
    (
        "disguise",
        Other(
            "`disguise`, with its skin or block, `baby`, `nameless`, `invisible` and `glowing`",
            |unit, mob, node| looks::disguise_key(unit, &mut mob.section, node),
        ),
    ),
    ("showhealth showhp", Other("a `message` at each tenth of its health", show_health)),
    (
        "digoutofground",
        Other("a rule on `damaged`", |_, mob, node| {
            if flag(&node.typed())? {
                let up = table! { teleport = "self", offset = [0.0, 2.0, 0.0] };
                mob.rule(
                    "dig_out",
                    node,
                    table! { on = "damaged", if = "damage_type == 'in_wall'", do = [up] },
                );
            }
            Ok(())
        }),
    ),
];

/// Those that are not supported, but whose being false is what a mob is anyway.
const OFF_BY_DEFAULT: &str = "lockpitch healonreload passthroughdamage jockey hasarms hasnectar hasstung tamed \
    tameable sheared derp playercreated iskillerbunny carryingchest preventsuicide abletohunt immunitytable";

pub fn find(node: &Node) -> Option<Becomes> {
    OPTIONS.iter().find(|option| node.is(option.0)).map(|option| option.1)
}

pub fn apply(unit: &mut Unit<'_>, mob: &mut Mob, node: &Node) -> Carried<()> {
    let (value, spot) = (node.typed(), node.spot);
    match find(node) {
        Some(Attribute(name)) => {
            let number = if flag(&value) == Ok(false) { "0" } else { &value };
            mob.set_number(&format!("attributes.{name}"), spot, unit.number(number)?);
        }
        Some(Flag(name, is_opposite)) => {
            mob.section.set(&format!("properties.{name}"), spot, flag(&value)? != is_opposite)
        }
        Some(Number(name)) => {
            mob.section.set(&format!("properties.{name}"), spot, unit.number(&value)?)
        }
        Some(Prevented(what)) => mob.prevent(what, flag(&value)?),
        Some(Equipment(slot)) => {
            let pieces = unit.equipment(&format!("{value} {slot}"))?;
            pieces
                .into_iter()
                .for_each(|(slot, item)| mob.section.set(&format!("equipment.{slot}"), spot, item));
        }
        Some(Other(_, apply)) => apply(unit, mob, node)?,
        None if node.is(OFF_BY_DEFAULT) && flag(&value) == Ok(false) => {}
        None => return Err(Reason::unsupported("option", node.key.trim())),
    }
    Ok(())
}

fn show_health(unit: &mut Unit<'_>, mob: &mut Mob, node: &Node) -> Carried<()> {
    if flag(&node.typed())? {
        let setting = |key| unit.index.pack.setting(&["showhealth", key]);
        let radius = setting("radius")
            .and_then(|it| plain_number(it).ok())
            .unwrap_or(25.0)
            .clamp(1.0, 128.0);
        let text = unit.text(
            setting("formatting format").unwrap_or("<mob.name>&f: <mob.hp>/<mob.mhp> (<mob.php>%)"),
        );
        let is_new_tenth =
            "ceil(10 * self.health_share) < ceil(10 * (self.health + amount) / self.max_health)";
        let message = table! { message = text, to = "players", within = radius };
        mob.rule("show_health", node, table! { on = "damaged", if = is_new_tenth, do = [message] });
    }
    Ok(())
}
