//! Actions that change the event in hand.

use tussle_sdk::event::Note;
use tussle_sdk::{Death, Verdict};

use super::verb::{Aiming, Args, Verb};
use crate::book::{ItemSpec, Step};
use crate::expr::{Formula, Quantity, SkipReason, Value};
use crate::play::Turn;
use crate::scope::Part;
use crate::source::{Key, Parsed, Shape};

pub const VERBS: &[Verb] = &[
    Key::new("amount", Shape::within(Quantity::POSITIVE), "Sets the amount of the hit or heal.")
        .verb(Aiming::Never, amount)
        .with(&[Key::new("final", Shape::Flag, "Whether armour is skipped.")])
        .giving(None),
    Key::new("cancel", Shape::True, "Cancels the event.").verb(Aiming::Never, cancel).giving(None),
    Key::new("note", Shape::Text, "Leaves a note of this name on the hit or heal.")
        .verb(Aiming::Never, note)
        .with(&[Key::new("value", Shape::Scalar, "Its value. `true` by default.")])
        .giving(None),
    Key::new("death_message", Shape::Text, "Replaces the death message.")
        .verb(Aiming::Never, death_message)
        .giving(None),
    Key::new("experience", Shape::within(0.0..=1e9), "Sets the experience that the death gives.")
        .verb(Aiming::Never, experience)
        .giving(None),
    Key::new("clear_drops", Shape::True, "Removes what the death drops.")
        .verb(Aiming::Never, clear_drops)
        .giving(None),
    Key::new("add_drop", ItemSpec::SHAPE, "Adds this item to what the death drops.")
        .verb(Aiming::Never, add_drop)
        .with(ItemSpec::OPTIONS)
        .giving(None),
];

fn amount(args: &Args<'_>) -> Parsed<Step> {
    args.need(Part::Adjust)?;
    let amount = args.quantity()?;
    let is_final = args.fields.flag("final")?;
    args.does(move |turn| {
        let number = turn.number(&amount)?;
        if matches!(amount, Quantity::Fixed(_)) {
            turn.scene.explainer.number("amount", number);
        }
        turn.scene.set_amount(number, is_final);
        Ok(())
    })
}

fn cancel(args: &Args<'_>) -> Parsed<Step> {
    args.need(Part::Cancel)?;
    args.expect_true()?;
    args.does(|turn| {
        turn.scene.verdict.set(Verdict::Cancel);
        Ok(())
    })
}

fn note(args: &Args<'_>) -> Parsed<Step> {
    args.need(Part::Adjust)?;
    let name = args.value.name()?;
    let value = args.fields.read("value", |node| Formula::any(args.scope, node))?;
    args.does(move |turn| {
        let note = Note::new(name.as_str());
        match value.as_ref().map_or(Ok(Value::Flag(true)), |value| turn.value("value", value))? {
            Value::Number(number) => note.set_number(number),
            Value::Flag(flag) => note.set_number(u8::from(flag).into()),
            other => note.set_text(&other.to_string()),
        }
        Ok(())
    })
}

/// A verb that changes a death.
fn on_death(
    args: &Args<'_>,
    change: impl Fn(&Turn<'_>, &Death) -> Result<(), SkipReason> + 'static,
) -> Parsed<Step> {
    args.need(Part::Death)?;
    args.does(move |turn| change(turn, turn.scene.death.ok_or(SkipReason::Absent)?))
}

fn death_message(args: &Args<'_>) -> Parsed<Step> {
    let message = args.message()?;
    on_death(args, move |turn, death| {
        death.set_message(&turn.text(&message));
        Ok(())
    })
}

fn experience(args: &Args<'_>) -> Parsed<Step> {
    let points = args.quantity()?;
    on_death(args, move |turn, death| {
        turn.whole(&points).map(|points| death.set_experience(points))
    })
}

fn clear_drops(args: &Args<'_>) -> Parsed<Step> {
    args.expect_true()?;
    on_death(args, |_, death| {
        death.clear_drops();
        Ok(())
    })
}

fn add_drop(args: &Args<'_>) -> Parsed<Step> {
    let item = ItemSpec::among(args.scope, args.value, &args.fields)?;
    on_death(args, move |turn, death| turn.items(&item, &mut |item| death.add_drop(item)))
}
