//! Actions that add to the world, or speak to the server.

use tussle_sdk::effects::{self, Explosion, Grant};

use super::verb::{Aiming, Args, COUNT, Verb};
use crate::book::{ItemSpec, LEVEL, Step};
use crate::expr::{Line, Quantity, SkipReason, Ticks};
use crate::play::{Summons, around};
use crate::scope::KIND;
use crate::source::vocabulary::BLOCKS;
use crate::source::{Key, Node, Parsed, Shape};

const BLOCK_TIME: &[Key] = &[Key::new(
    "duration",
    Shape::Time,
    "When the real block comes back. 5 seconds by default, and an hour at most.",
)];

pub const VERBS: &[Verb] = &[
    Key::new("summon", KIND, "Summons one of the map's mobs, or a kind.")
        .verb(Aiming::Place, summon)
        .physical()
        .with(&[
            COUNT,
            Key::new(
                "radius",
                Shape::within(0.0..=256.0),
                "The radius of the circle on which they stand.",
            )
            .or(0.0),
            Key::new("level", LEVEL, "Their level, in place of their own."),
            Key::new("as_mount", Shape::Flag, "Whether `self` then rides it."),
        ]),
    Key::new("show_block", Shape::Text, "Shows this block for a time, though it is not there.")
        .verb(Aiming::Place, show_block)
        .with(BLOCK_TIME)
        .inessential(),
    Key::new("set_block", Shape::Text, "Sets this block for a time. Needs a grant.")
        .verb(Aiming::Place, set_block)
        .physical()
        .with(BLOCK_TIME),
    Key::new(
        "explosion",
        Shape::within(0.0..=32.0),
        "Makes an explosion of this power. TNT has 4.",
    )
    .verb(Aiming::Place, explosion)
    .physical()
    .with(&[
        Key::new("fire", Shape::Flag, "Whether it starts fires."),
        Key::new("breaks_blocks", Shape::Flag, "Whether it breaks blocks."),
    ]),
    Key::new("drop_item", ItemSpec::SHAPE, "Drops this item in the world.")
        .verb(Aiming::Place, drop_item)
        .reward()
        .with(ItemSpec::OPTIONS),
    Key::new("game_rule", Shape::Text, "Sets this game rule. Needs a grant.")
        .verb(Aiming::Never, game_rule)
        .with(&[Key::new(
            "value",
            Shape::Scalar,
            "Its value. Without one it is put back as it was.",
        )]),
    Key::new(
        "console_command",
        Shape::Text,
        "Runs this command, with `${...}` filled in. Needs a grant.",
    )
    .verb(Aiming::Optional, console_command)
    .reward(),
    Key::new("custom", Shape::Text, "Sends a custom event of this name.")
        .verb(Aiming::Optional, custom)
        .with(&[Key::new("data", Shape::Any, "What goes with it.")]),
];

fn summon(args: &Args<'_>) -> Parsed<Step> {
    let mob = args.scope.loader.summonable(args.value)?;
    let count = args.number("count")?;
    let radius = args.number("radius")?;
    let (level, is_mount) = (args.optional("level")?, args.fields.flag("as_mount")?);
    args.does_at(move |turn, site| {
        let (centre, radius) = (site.position, turn.number(&radius)?);
        let count = turn.whole(&count)?;
        turn.afford(count)?;
        let owner = turn.me.map(|me| me.entity);
        let enemy = turn.me.and_then(|me| turn.scene.target_of(me));
        let enemy = enemy.filter(|enemy| !enemy.is_out_of_play()).map(|enemy| enemy.entity);
        turn.me.into_iter().for_each(|me| turn.scene.remember_leader(me));
        for index in 0..count {
            let at = centre + around(360.0 * f64::from(index) / f64::from(count)) * radius;
            let level = level.as_ref().map(|level| turn.whole(level)).transpose()?;
            Summons { level, is_mount, ..Summons::of(&mob.mob) }.send(
                mob.kind.as_str(),
                at,
                owner,
                enemy,
            );
        }
        Ok(())
    })
}

fn block_time(args: &Args<'_>) -> Parsed<Ticks> {
    Ok(args.ticks("duration")?.unwrap_or(Ticks(Quantity::Fixed(100.0))))
}

fn show_block(args: &Args<'_>) -> Parsed<Step> {
    let (block, duration) = (args.doubted_id(&BLOCKS)?, block_time(args)?);
    args.does_at(move |turn, site| {
        effects::show_block(site.position, block.as_str(), turn.ticks(&duration)?);
        Ok(())
    })
}

fn set_block(args: &Args<'_>) -> Parsed<Step> {
    let (block, duration) = (args.doubted_id(&BLOCKS)?, block_time(args)?);
    let what = format!("the block `{}`", block.as_str());
    args.scope.loader.expect_grant(args.value, Grant::Block(block.as_str()), &what);
    args.does_at(move |turn, site| {
        if !Grant::Block(block.as_str()).is_given() {
            return Err(SkipReason::NotGranted);
        }
        effects::set_block(site.position, block.as_str(), turn.ticks(&duration)?);
        Ok(())
    })
}

fn explosion(args: &Args<'_>) -> Parsed<Step> {
    let power = args.quantity()?;
    let (fire, breaks_blocks) = (args.fields.flag("fire")?, args.fields.flag("breaks_blocks")?);
    args.does_at(move |turn, site| {
        let (power, attacker) = (turn.number(&power)?, turn.me.map(|me| me.entity));
        Explosion { power, fire, breaks_blocks, attacker, label: &turn.label() }
            .detonate(site.position);
        Ok(())
    })
}

fn drop_item(args: &Args<'_>) -> Parsed<Step> {
    let item = ItemSpec::among(args.scope, args.value, &args.fields)?;
    args.does_at(move |turn, site| {
        turn.items(&item, &mut |item| effects::drop_item(site.position, item))
    })
}

fn game_rule(args: &Args<'_>) -> Parsed<Step> {
    let rule = args.value.name()?;
    let value = args.fields.read("value", |node| match node.as_text() {
        Some(_) => Ok(node.name()?.as_str().to_owned()),
        None if node.is_list() || node.is_table() => Err(node.expected("text, a number or a flag")),
        None => Ok(node.json()?.to_string()),
    })?;
    let what = format!("the game rule `{}`", rule.as_str());
    args.scope.loader.expect_grant(args.value, Grant::GameRule(rule.as_str()), &what);
    args.does(move |_| {
        if !Grant::GameRule(rule.as_str()).is_given() {
            return Err(SkipReason::NotGranted);
        }
        effects::game_rule(rule.as_str(), value.as_deref());
        Ok(())
    })
}

fn console_command(args: &Args<'_>) -> Parsed<Step> {
    let mut line = Line::read(args.scope, args.value)?;
    line.pattern = line.pattern.trim_start_matches('/').into();
    let fixed = line.pattern.split("${}").next().unwrap_or_default().trim();
    if fixed.is_empty() {
        return Err(args.value.problem("a command must begin with its name"));
    }
    let what = format!("the command `{fixed}`");
    args.scope.loader.expect_grant(args.value, Grant::ConsoleCommand(&line.pattern), &what);
    args.does(move |turn| {
        if !Grant::ConsoleCommand(&line.pattern).is_given() {
            return Err(SkipReason::NotGranted);
        }
        let values = turn.values(&line)?;
        let values: Vec<&str> = values.iter().map(String::as_str).collect();
        effects::console_command(&line.pattern, &values).then_some(()).ok_or(SkipReason::NotAWord)
    })
}

fn custom(args: &Args<'_>) -> Parsed<Step> {
    let name = args.value.name()?;
    let data = args.fields.read("data", Node::json)?;
    args.does(move |turn| {
        let [subject, other] = [turn.each, turn.me].map(|party| party.map(|party| party.entity));
        effects::custom(name.as_str(), &data, subject, other);
        Ok(())
    })
}
