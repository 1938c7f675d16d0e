//! Actions that run lists: those in `[actions]`, and those that are written in the action.

use tussle_sdk::random;

use super::verb::{Aiming, Args, Verb};
use crate::book::{Callee, List, Step};
use crate::expr::{Quantity, SkipReason};
use crate::play::{Caller, Repeat, Turn};
use crate::scope::{Nature, Part};
use crate::source::{Key, Node, Parsed, Shape};

const LIST: Shape = Shape::Either(&[Shape::Text, List::NAMED]);

const TOGETHER: Key =
    Key::new("together", Shape::Flag, "Whether it is run once for all of its targets.");
const EVEN_IF_NONE: Key =
    Key::new("even_if_none", Shape::Flag, "Whether it is run for nobody if `to` finds no target.");
const INSTEAD: Key = Key::new("instead", Shape::Flag, "Whether the rest of this list is left out.");

const WEIGHTS: Key = Key::new(
    "weights",
    Shape::OneOrMore(&Shape::within(0.0..=1e9)),
    "How likely each list is. All alike by default.",
);

pub const VERBS: &[Verb] = &[
    Key::new("run", LIST, "Runs this list from `[actions]`, or these actions.")
        .verb(Aiming::Either, run)
        .with(&[
            Key::new("times", Shape::within(0.0..=1000.0), "How many times.").or(1.0),
            Key::new("interval", Shape::Time, "The time between runs."),
            Key::new("cooldown", Shape::Time, "How long actions that are written here then rest."),
            TOGETHER,
            EVEN_IF_NONE,
            INSTEAD,
        ])
        .giving(None)
        .inessential(),
    Key::new(
        "run_one_of",
        Shape::OneOrMore(&LIST),
        "Runs one of these lists that can be run, at random.",
    )
    .verb(Aiming::Either, run_one_of)
    .with(&[WEIGHTS, TOGETHER, EVEN_IF_NONE, INSTEAD])
    .giving(None)
    .inessential(),
];

/// A list, if all that it uses is at hand. `is_later` is whether some runs come after the event.
fn list(args: &Args<'_>, node: Node<'_>, is_later: bool) -> Parsed<Caller> {
    let (scope, has_waited) = (args.scope, args.scope.has_waited.get());
    let (name, callee) = if node.is_list() || node.is_table() {
        (node.key.to_owned(), args.lists.inline(node, args.fields.get("cooldown"), has_waited)?)
    } else {
        args.fields.forbid(
            &["cooldown"],
            "is for actions that are written here: give the named list its own",
        )?;
        let name = node.word()?;
        let callee = args.lists.named(node, &name, has_waited)?;
        (name, callee)
    };
    if args.has_place() {
        args.fields.forbid(&["together", "even_if_none"], "is for `to`, and not for a place")?;
    } else if args.fields.flag("together")? {
        // Its targets cannot be shared out over several ticks.
        scope.needs_event();
    }
    let Callee::Known(list) = &callee else {
        scope.add_nature(Nature {
            is_essential: true,
            needs_event: true,
            loops: true,
            ..Nature::default()
        });
        return Ok(Caller(callee));
    };
    let is_placed = args.has_place();
    // At a place, an action that has no target happens there.
    let (was_aimed, had_waited) = (scope.is_aimed.get(), scope.has_waited.get());
    scope.is_aimed.set(was_aimed || is_placed);
    let asks =
        if is_placed && list.radius() > 0.0 { scope.need(Part::World, "at") } else { Ok(()) };
    let now = asks.and_then(|()| scope.need_all(list.uses, &name));
    scope.has_waited.set(had_waited || is_later);
    let checked =
        now.and_then(|()| scope.need_all(list.uses, &name)).and_then(|()| {
            match is_placed || list.radius() == 0.0 {
                true => Ok(()),
                false => scope.look_around(node, list.radius()).map(drop),
            }
        });
    scope.is_aimed.set(was_aimed);
    scope.has_waited.set(had_waited);
    node.locate(checked)?;
    let looks_later = list.nature.looks_later && !is_placed;
    if looks_later {
        scope.doubt_later_look(node);
    }
    scope.add_nature(Nature { looks_later, ..list.nature });
    Ok(Caller(callee))
}

/// The step that does this for each target or, if the action has a place, with each as the origin.
fn step(
    args: &Args<'_>,
    work: impl Fn(&Turn<'_>) -> Result<(), SkipReason> + 'static,
) -> Parsed<Step> {
    match args.given_place()?.map(|place| place.facing()) {
        Some(place) => args.does(move |turn| {
            turn.at_each(&place, |site| work(&turn.at(&site.moved_to(site.position))))
        }),
        None => args.does(work),
    }
}

fn run(args: &Args<'_>) -> Parsed<Step> {
    let (times, interval) = (args.number("times")?, args.ticks("interval")?);
    let caller = list(args, args.value, interval.is_some())?;
    step(args, move |turn| {
        let (list, times) = (turn.list_of(&caller).ok_or(SkipReason::Absent)?, turn.whole(&times)?);
        let Some(admitted) = (times > 0).then(|| turn.may_run(&caller, list)).flatten() else {
            return Ok(());
        };
        turn.begin_run(&caller, list);
        if let Some(interval) = &interval {
            turn.repeat(list, Repeat { left: times - 1, interval: turn.ticks(interval)? })?;
        }
        turn.run_admitted(list, &admitted)?;
        (1..times).filter(|_| interval.is_none()).try_for_each(|_| turn.try_list(list))
    })
}

fn run_one_of(args: &Args<'_>) -> Parsed<Step> {
    let lists = args.value.members();
    let weights = args.fields.read("weights", |node| {
        let weights =
            node.members().into_iter().map(|it| Quantity::fixed(args.scope, it, 0.0..=1e9));
        match weights.collect::<Parsed<Vec<_>>>()? {
            weights if weights.len() == lists.len() => Ok(weights),
            _ => Err(node.problem(format!(
                "`weights` needs a number for each of the {} lists",
                lists.len()
            ))),
        }
    })?;
    let callers: Vec<_> = lists
        .into_iter()
        .filter_map(|node| args.scope.loader.keep(list(args, node, false)))
        .collect();
    step(args, move |turn| {
        let weight = |place: usize| weights.as_ref().map_or(1.0, |weights| weights[place]);
        let lists = callers.iter().enumerate().filter(|&(place, _)| weight(place) > 0.0);
        let ready = lists.filter_map(|(place, caller)| {
            let list = turn.list_of(caller)?;
            Some((weight(place), caller, list, turn.may_run(caller, list)?))
        });
        let ready: Vec<_> = ready.collect();
        let picked = if weights.is_some() {
            let mut left = random::fraction() * ready.iter().map(|it| it.0).sum::<f64>();
            let reaches = |it: &&(f64, _, _, _)| {
                left -= it.0;
                left < 0.0
            };
            ready.iter().find(reaches).or(ready.last())
        } else {
            ready.get(random::below(ready.len()))
        };
        let Some((_, caller, list, admitted)) = picked else { return Ok(()) };
        turn.begin_run(caller, list);
        turn.run_admitted(list, admitted)
    })
}
