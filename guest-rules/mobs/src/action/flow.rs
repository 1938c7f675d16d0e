//! Actions that steer their list, or that change what the module remembers.

use std::rc::Rc;

use tussle_sdk::state::Owner;

use super::verb::{Aiming, Args, Verb};
use crate::book::Step;
use crate::expr::{Fact, Field, Formula, Quantity, SkipReason, Ticks, Type, Value, Who};
use crate::play::Turn;
use crate::scope::{Part, Variable};
use crate::source::{Key, Parsed, Shape};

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
    Key::new("aura", Shape::Text, "Gives the target this aura from `[auras]`, or more of it.")
        .verb(Aiming::Entity, aura)
        .physical()
        .with(&[
            Key::new(
                "stacks",
                Shape::within(-1e6..=1e6),
                "How many to add. Below 0 takes some away.",
            )
            .or(1.0),
            Key::new("duration", Shape::Time, "How long it lasts, in place of its own time."),
        ])
        .giving(None),
    Key::new("remove_aura", Shape::Text, "Ends this aura on the target.")
        .verb(Aiming::Entity, remove_aura)
        .giving(None),
];

fn wait(args: &Args<'_>) -> Parsed<Step> {
    let ticks = Ticks::read(args.scope, args.value)?;
    args.scope.has_waited.set(true);
    Ok(Step::Wait(ticks))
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

fn aura(args: &Args<'_>) -> Parsed<Step> {
    let place = args.value.locate(args.scope.names().aura(args.value.text()?))?;
    let (stacks, duration) = (args.number("stacks")?, args.ticks("duration")?);
    args.does(move |turn| {
        let aura = &turn.scene.book.auras[place];
        let ticks = duration.as_ref().map_or(Ok(aura.duration), |it| turn.ticks(it))?;
        turn.give_aura(aura, turn.number(&stacks)?.round() as i64, ticks)
    })
}

fn remove_aura(args: &Args<'_>) -> Parsed<Step> {
    let place = args.value.locate(args.scope.names().aura(args.value.text()?))?;
    args.does(move |turn| turn.give_aura(&turn.scene.book.auras[place], -i64::from(u32::MAX), 0))
}
