//! Actions that change an entity.

use tussle_sdk::effects::{self, Damage};
use tussle_sdk::{Entity, Vector};

use super::verb::{Aiming, Args, Verb};
use crate::book::{Aim, ItemSpec, Setting, Spot, Step};
use crate::expr::{Formula, Message, Quantity, SkipReason, Ticks};
use crate::play::{Turn, heading};
use crate::scope::{Part, item_tag};
use crate::source::vocabulary::{
    ATTRIBUTES, DAMAGE_TYPES, ITEMS, REACTIONS, SETTABLE, SLOTS, STATUSES,
};
use crate::source::{Key, Name, Node, Parsed, Shape};

const SPEED: Shape = Shape::within(-64.0..=64.0);
const UP: Key = Key::new("up", SPEED, "The speed upwards.").or(0.4);

pub const VERBS: &[Verb] = &[
    Key::new("damage", Shape::within(Quantity::POSITIVE), "Hurts the target by this much.")
        .verb(Aiming::Entity, damage)
        .physical()
        .with(&[
            Key::new(
                "type",
                Shape::Suggested(|| DAMAGE_TYPES.words().collect()),
                "The damage type.",
            ),
            Key::new("final", Shape::Flag, "Whether armour is skipped."),
            Key::new("pushes", Shape::Flag, "Whether it knocks back, as it does by default."),
            Key::new("by", Aim::ONE, "The attacker, in place of `self`."),
            Key::new("immunity", Shape::Flag, "Whether it is cut by such damage in the last 10 ticks."),
        ]),
    Key::new("heal", Shape::within(Quantity::POSITIVE), "Heals the target by this much.")
        .verb(Aiming::Entity, heal)
        .physical(),
    Key::new("set_health", Shape::within(Quantity::POSITIVE), "Sets the target's health. 0 kills.")
        .verb(Aiming::Entity, set_health)
        .physical(),
    Key::new(
        "set_attribute",
        Shape::Suggested(|| ATTRIBUTES.words().collect()),
        "Sets this attribute.",
    )
    .verb(Aiming::Entity, set_attribute)
    .with(&[Key::new("value", Shape::within(Quantity::ANY), "Its new base value.").required()]),
    Key::new(
        "set_property",
        Shape::Suggested(|| SETTABLE.words().collect()),
        "Sets this property.",
    )
    .verb(Aiming::Entity, set_property)
    .with(&[Key::new("value", Shape::Scalar, "Its new value.").required()]),
    Key::new(
        "set_name",
        Shape::Either(&[Shape::Text, Shape::False]),
        "Renames a mob. `false` takes its name away.",
    )
    .verb(Aiming::Entity, set_name),
    Key::new("add_tag", Shape::Text, "Adds this tag.")
        .verb(Aiming::Entity, |args| tag(args, effects::add_tag)),
    Key::new("remove_tag", Shape::Text, "Removes this tag.")
        .verb(Aiming::Entity, |args| tag(args, effects::remove_tag)),
    Key::new("status", Shape::Suggested(|| STATUSES.words().collect()), "Gives this status.")
        .verb(Aiming::Entity, status)
        .physical()
        .with(&[
            Key::new("level", Shape::within(0.0..=255.0), "From 1. 0 removes it.").or(1.0),
            Key::new("duration", Shape::Time, "How long it lasts. 5 seconds by default."),
            Key::new("swirls", Shape::Flag, "Whether it shows swirls, as it does by default."),
            Key::new("icon", Shape::Flag, "Whether a player sees its icon, as they do by default."),
        ]),
    Key::new("ignite", Shape::Time, "Sets the target on fire for this long.")
        .verb(Aiming::Entity, ignite)
        .physical(),
    Key::new(
        "knockback",
        SPEED,
        "Pushes the target away from `self`, the origin or `from` at this speed, or pulls it if negative.",
    )
    .verb(Aiming::Entity, knockback)
    .taking_from()
    .physical()
    .with(&[UP]),
    Key::new("leap", SPEED, "Throws `self` towards the place at this speed.")
        .verb(Aiming::Place, leap)
        .physical()
        .with(&[UP])
        .giving(Some("knockback")),
    Key::new("set_velocity", Shape::Point, "Replaces the target's velocity, as [x, y, z].")
        .verb(Aiming::Entity, set_velocity)
        .physical(),
    Key::new("reaction", Shape::OneOf(|| REACTIONS.words().collect()), "Plays this reaction.")
        .verb(Aiming::Entity, reaction)
        .physical()
        .with(&[
            Key::new("animation", Shape::Text, "The animation to play."),
            Key::new("next", Shape::Text, "The one to play after it."),
        ]),
    Key::new("equip", ItemSpec::OPTIONAL, "Equips this item. `false` empties the slot.")
        .verb(Aiming::Entity, equip)
        .with(&[Key::new(
            "slot",
            Shape::Suggested(|| SLOTS.words().collect()),
            "`mainhand` by default.",
        )]),
    Key::new("give_item", ItemSpec::SHAPE, "Gives a player this item.")
        .verb(Aiming::Entity, give_item)
        .reward()
        .with(ItemSpec::OPTIONS),
    Key::new("take_item", Shape::Text, "Takes this item from a player: an id, or one of the map's own.")
        .verb(Aiming::Entity, take_item)
        .with(&[Key::new("count", Shape::within(0.0..=1e6), "How many at most.").or(1.0)]),
    Key::new("teleport", Aim::ANY, "Moves these entities.")
        .verb(Aiming::Value, teleport)
        .physical()
        .taking_a_place(),
    Key::new("remove", Aim::ANY, "Removes these mobs without a death.")
        .verb(Aiming::Value, remove),
];

fn damage(args: &Args<'_>) -> Parsed<Step> {
    let amount = args.quantity()?;
    let is_final = args.fields.flag("final")?;
    let types = &args.scope.names().damage_types;
    let given = args
        .fields
        .read("type", |node| node.locate(args.scope.loader.id(node, types, node.text()?)))?;
    let has_immunity = args.fields.flag("immunity")?;
    let pushes = args.fields.read("pushes", Node::flag)?.unwrap_or(true);
    let by = args.fields.read("by", |node| Formula::entity(args.scope, node))?;
    args.does(move |turn| {
        let target = turn.target()?;
        let attacker = by.as_ref().map_or(turn.me, |by| turn.party(by).ok());
        let attacker = attacker.filter(|me| me.id() != target.id());
        let damage_type = match (&given, attacker) {
            (Some(given), _) => given.as_str(),
            (None, Some(me)) if me.is_player() => "minecraft:player_attack",
            (None, Some(_)) => "minecraft:mob_attack",
            (None, None) => "minecraft:generic",
        };
        let (amount, attacker) = (turn.number(&amount)?, attacker.map(|me| me.entity));
        let amount = if has_immunity { turn.past_immunity(target, amount) } else { amount };
        if amount > 0.0 {
            let label = &turn.label();
            let damage = Damage { amount, is_final, damage_type, attacker, label };
            if pushes {
                damage.deal(target.entity)
            } else {
                damage.deal_without_knockback(target.entity)
            }
        }
        Ok(())
    })
}

fn heal(args: &Args<'_>) -> Parsed<Step> {
    let amount = args.quantity()?;
    args.does(move |turn| {
        let amount = turn.number(&amount)?;
        if amount > 0.0 {
            effects::heal(turn.target()?.entity, amount, &turn.label());
        }
        Ok(())
    })
}

fn set_health(args: &Args<'_>) -> Parsed<Step> {
    let health = args.quantity()?;
    args.does(move |turn| {
        effects::set_health(turn.target()?.entity, turn.number(&health)?);
        Ok(())
    })
}

fn set_attribute(args: &Args<'_>) -> Parsed<Step> {
    let name = args.value.locate(ATTRIBUTES.bare(args.value.text()?))?;
    let value = args.number("value")?;
    args.does(move |turn| {
        turn.scene.set_attribute(turn.target()?, name.as_str(), turn.number(&value)?);
        Ok(())
    })
}

fn set_property(args: &Args<'_>) -> Parsed<Step> {
    let setting = Setting::read(args.scope, args.value.text()?, args.fields.require("value")?)?;
    args.does(move |turn| turn.apply(&setting))
}

fn set_name(args: &Args<'_>) -> Parsed<Step> {
    let name = args.unless_false(|node| Message::read(args.scope, node))?;
    args.does(move |turn| {
        let name = name.as_ref().map(|name| turn.text(name));
        effects::set_name(turn.target()?.entity, name.as_ref());
        Ok(())
    })
}

fn tag(args: &Args<'_>, change: fn(Entity, &str)) -> Parsed<Step> {
    let tag = args.value.name()?;
    args.does(move |turn| turn.target().map(|target| change(target.entity, tag.as_str())))
}

fn status(args: &Args<'_>) -> Parsed<Step> {
    let id = args.id(&STATUSES)?;
    let has = |key| args.fields.read(key, Node::flag).map(|has| has.unwrap_or(true));
    let look = effects::StatusLook { has_swirls: has("swirls")?, has_icon: has("icon")? };
    let level = args.number("level")?;
    let duration = args.ticks("duration")?.unwrap_or(Ticks(Quantity::Fixed(100.0)));
    args.does(move |turn| {
        let (level, ticks) = (turn.whole(&level)?, turn.ticks(&duration)?);
        look.status(turn.target()?.entity, id.as_str(), level, ticks);
        Ok(())
    })
}

fn ignite(args: &Args<'_>) -> Parsed<Step> {
    let duration = Ticks::read(args.scope, args.value)?;
    args.does(move |turn| {
        effects::ignite(turn.target()?.entity, turn.ticks(&duration)?);
        Ok(())
    })
}

/// A velocity along the ground and upwards.
struct Push {
    speed: Quantity,
    up: Quantity,
}

impl Push {
    fn read(args: &Args<'_>) -> Parsed<Self> {
        args.scope.needs_event();
        Ok(Self { speed: args.quantity()?, up: args.number("up")? })
    }

    fn velocity(&self, turn: &Turn<'_>, from: Vector, to: Vector) -> Result<Vector, SkipReason> {
        let along = heading(from, Vector { y: from.y, ..to })? * turn.number(&self.speed)?;
        Ok(Vector { y: turn.number(&self.up)?, ..along })
    }
}

fn knockback(args: &Args<'_>) -> Parsed<Step> {
    let push = Push::read(args)?;
    let from = args.fields.read("from", |node| Spot::read(args.scope, node))?;
    args.does(move |turn| {
        let (target, to) = (turn.target()?, turn.target()?.position()?);
        let is_struck = turn.scene.victim.is_some_and(|victim| victim.id() == target.id());
        let from = match (&from, turn.origin) {
            (Some(spot), _) => turn.site(spot, false)?.position,
            // A projectile that is inside its victim pushes the way that it flew.
            (None, Some(origin)) if origin.is_airborne && is_struck => to - origin.direction,
            (None, Some(origin)) => origin.position,
            (None, None) => turn.me.unwrap_or(target).position()?,
        };
        effects::knockback(target.entity, push.velocity(turn, from, to)?);
        Ok(())
    })
}

fn leap(args: &Args<'_>) -> Parsed<Step> {
    args.need(Part::Me)?;
    let (push, place) = (Push::read(args)?, args.place()?);
    args.does(move |turn| {
        let (me, goal) = (turn.me.ok_or(SkipReason::Absent)?, turn.place(&place)?.position);
        effects::knockback(me.entity, push.velocity(turn, me.position()?, goal)?);
        Ok(())
    })
}

fn set_velocity(args: &Args<'_>) -> Parsed<Step> {
    let velocity = Quantity::triple(args.scope, args.value)?;
    args.does(move |turn| {
        effects::set_velocity(turn.target()?.entity, turn.vector(&velocity)?);
        Ok(())
    })
}

fn reaction(args: &Args<'_>) -> Parsed<Step> {
    let reaction = args.value.locate(REACTIONS.exact(args.value.text()?))?;
    let animations =
        [args.fields.read("animation", Node::name)?, args.fields.read("next", Node::name)?];
    args.does(move |turn| {
        let [animation, next] = animations.each_ref().map(|name| name.as_ref().map(Name::as_str));
        effects::reaction(turn.target()?.entity, reaction.as_str(), animation, next);
        Ok(())
    })
}

fn equip(args: &Args<'_>) -> Parsed<Step> {
    let item = ItemSpec::optional(args.scope, args.value)?;
    let slot = args.fields.read("slot", |node| node.locate(SLOTS.bare(node.text()?)))?;
    args.does(move |turn| {
        let item = item.as_ref().map(|item| turn.item(item)).transpose()?.flatten();
        effects::equip(turn.target()?.entity, slot.as_ref().map_or("mainhand", Name::as_str), item);
        Ok(())
    })
}

fn give_item(args: &Args<'_>) -> Parsed<Step> {
    let item = ItemSpec::among(args.scope, args.value, &args.fields)?;
    args.does(move |turn| {
        let target = turn.target()?.entity;
        turn.items(&item, &mut |item| effects::give_item(target, item))
    })
}

fn take_item(args: &Args<'_>) -> Parsed<Step> {
    let item = match args.value.word()? {
        own if args.scope.names().items.contains(&own) => format!("#{}", item_tag(&own)),
        _ => args.doubted_id(&ITEMS)?.as_str().into(),
    };
    let count = args.number("count")?;
    args.does(move |turn| {
        effects::take_item(turn.target()?.entity, &item, turn.whole(&count)?);
        Ok(())
    })
}

fn teleport(args: &Args<'_>) -> Parsed<Step> {
    let place = args.given_place()?.ok_or_else(|| args.value.problem("say where to, with `at`"))?;
    args.does(move |turn| {
        effects::teleport(turn.target()?.entity, turn.place(&place)?.position);
        Ok(())
    })
}

fn remove(args: &Args<'_>) -> Parsed<Step> {
    args.does(|turn| {
        let target = turn.target()?;
        if !target.is_player() {
            effects::remove(target.entity);
        }
        Ok(())
    })
}
