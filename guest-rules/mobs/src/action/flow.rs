//! Actions that steer other actions, or that change what the module remembers.

use std::rc::Rc;

use tussle_sdk::random;
use tussle_sdk::state::Owner;

use super::verb::{Aiming, Args, Verb};
use crate::book::{List, Step};
use crate::expr::{Fact, Field, Formula, Quantity, SkipReason, Ticks, Type, Value, Who};
use crate::play::{Repeat, Turn};
use crate::scope::{Part, Variable};
use crate::source::{Key, Node, Parsed, Shape};

const DURATION: Key = Key::new("duration", Shape::Time, "When it goes back to its first value.");

pub const VERBS: &[Verb] = &[
    Key::new("wait", Shape::Time, "Puts off the rest of the list for this long.")
        .verb(Aiming::Never, wait)
        .giving(None)
        .inessential(),
    Key::new("stop", Shape::True, "Ends the list.")
        .verb(Aiming::Never, |args| args.expect_true().map(|()| Step::Stop))
        .giving(None)
        .inessential(),
    Key::new("run", Shape::Text, "Runs this list from `[actions]`.")
        .verb(Aiming::Optional, run)
        .with(&[
            Key::new("times", Shape::within(0.0..=1000.0), "How many times.").or(1.0),
            Key::new("interval", Shape::Time, "The time between runs."),
        ])
        .giving(None)
        .inessential(),
    Key::new("run_one_of", Shape::OneOrMore(&Shape::Text), "Runs one of these lists, at random.")
        .verb(Aiming::Optional, run_one_of)
        .giving(None)
        .inessential(),
    Key::new("set", Shape::Text, "Sets this variable, as in `self.kills`.")
        .verb(Aiming::Optional, set)
        .with(&[Key::new("value", Shape::Scalar, "Its new value.").required(), DURATION])
        .giving(None),
    Key::new("add", Shape::Text, "Adds to this variable, as in `self.kills`.")
        .verb(Aiming::Optional, add)
        .with(&[
            Key::new("value", Shape::within(Quantity::ANY), "What is added.").or(1.0),
            DURATION,
        ])
        .giving(None),
    Key::new(
        "threat",
        Shape::within(Quantity::ANY),
        "Adds this much threat between `self` and the target.",
    )
    .verb(Aiming::Entity, threat)
    .physical()
    .giving(Some("set_target")),
    Key::new("phase", Shape::Text, "Puts the target in this phase.")
        .verb(Aiming::Entity, phase)
        .giving(None),
];

fn wait(args: &Args<'_>) -> Parsed<Step> {
    let ticks = Ticks::read(args.scope, args.value)?;
    args.scope.has_waited.set(true);
    Ok(Step::Wait(ticks))
}

/// A named list, if all that it uses is at hand.
fn list(args: &Args<'_>, node: Node<'_>) -> Parsed<Rc<List>> {
    let name = node.word()?;
    let list = args.lists.named(node, &name)?;
    node.locate(args.scope.need_all(list.uses, &name))?;
    args.scope.add_nature(list.nature);
    if list.radius > 0.0 {
        node.locate(args.scope.look_around(list.radius))?;
    }
    Ok(list)
}

fn run(args: &Args<'_>) -> Parsed<Step> {
    let times = args.number("times")?;
    let interval = args.ticks("interval")?;
    // Its later runs come after the event, as if it followed a `wait`.
    let had_waited = args.scope.has_waited.get();
    args.scope.has_waited.set(had_waited || interval.is_some());
    let list = list(args, args.value);
    args.scope.has_waited.set(had_waited);
    let list = list?;
    args.does(move |turn| match (turn.whole(&times)?, &interval) {
        (0, _) => Ok(()),
        (times, Some(interval)) => {
            turn.repeat(&list, Repeat { left: times - 1, interval: turn.ticks(interval)? })
        }
        (times, None) => (0..times).try_for_each(|_| turn.run(&list)),
    })
}

fn run_one_of(args: &Args<'_>) -> Parsed<Step> {
    let lists = args.value.members().into_iter().map(|node| list(args, node));
    let lists: Vec<_> = lists.collect::<Parsed<_>>()?;
    args.does(move |turn| {
        lists.get(random::below(lists.len())).map_or(Ok(()), |list| turn.run(list))
    })
}

/// A variable that an action writes.
struct Slot {
    /// None for the map.
    holder: Option<Who>,
    variable: Rc<Variable>,
    duration: Option<Ticks>,
}

impl Slot {
    fn read(args: &Args<'_>) -> Parsed<Self> {
        let path = Formula::parse(args.scope, args.value, args.value.text()?, None)?;
        let (holder, variable) = match path.expr.fact().cloned() {
            Some(Fact::Of(who, Field::Variable(variable))) => (Some(who), variable),
            Some(Fact::MapVariable(variable)) => (None, variable),
            _ => {
                let advice = "define one in `[variables]`, and name it as in `self.kills`";
                let message = format!("`{}` is not a variable: {advice}", path.written);
                return Err(args.value.problem(message));
            }
        };
        Ok(Self { holder, variable, duration: args.ticks("duration")? })
    }

    fn update(
        &self,
        turn: &Turn<'_>,
        change: impl FnOnce(Owner) -> Result<Value, SkipReason>,
    ) -> Result<(), SkipReason> {
        let holder = self.holder.as_ref().map(|who| turn.party(who)).transpose()?;
        let owner = holder.map_or(Ok(Owner::Map), |holder| holder.owner())?;
        let ticks = self.duration.as_ref().map(|duration| turn.ticks(duration)).transpose()?;
        self.variable.store(owner, &change(owner)?, ticks);
        if let Some(player) = holder.filter(|holder| holder.is_player()) {
            turn.tie_to_life(player, &self.variable, ticks);
        }
        Ok(())
    }
}

fn set(args: &Args<'_>) -> Parsed<Step> {
    let slot = Slot::read(args)?;
    let wanted = slot.variable.initial.type_of();
    let value = Formula::read(args.scope, args.fields.require("value")?, wanted)?;
    args.does(move |turn| slot.update(turn, |_| turn.value("value", &value)))
}

fn add(args: &Args<'_>) -> Parsed<Step> {
    let slot = Slot::read(args)?;
    if slot.variable.initial.type_of() != Type::Number {
        return Err(args.value.problem("only a number can be added to: use `set`"));
    }
    let step = args.number("value")?;
    args.does(move |turn| {
        slot.update(turn, |owner| {
            Value::finite(slot.variable.load(owner).number()? + turn.number(&step)?)
        })
    })
}

fn threat(args: &Args<'_>) -> Parsed<Step> {
    args.need(Part::Me)?;
    args.scope.needs_event();
    let amount = args.quantity()?;
    args.does(move |turn| {
        let (me, foe) = (turn.me.ok_or(SkipReason::Absent)?, turn.target()?);
        // Aimed the other way, a player taunts the mobs around them.
        let (mob, foe) = if me.is_player() { (foe, me) } else { (me, foe) };
        turn.scene.add_threat(mob, foe, turn.number(&amount)?);
        Ok(())
    })
}

fn phase(args: &Args<'_>) -> Parsed<Step> {
    let name = args.value.locate(args.scope.names().phase(args.value.text()?))?;
    args.does(move |turn| turn.scene.force_phase(turn.target()?, &name))
}
