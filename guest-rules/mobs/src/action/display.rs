//! Actions that players see and hear.

use tussle_sdk::effects::{self, Channel, Floating};
use tussle_sdk::{Entity, Text};

use super::verb::{Aiming, Args, Verb};
use crate::book::{Bar, ItemSpec, Step};
use crate::expr::{Line, Message, Quantity, SkipReason, Ticks};
use crate::play::Turn;
use crate::source::vocabulary::{BAR_COLORS, PARTICLES};
use crate::source::{Key, Name, Parsed, Shape, words};

pub const VERBS: &[Verb] = &[
    Key::new("message", Shape::Text, "Sends this QuickText.")
        .verb(Aiming::Audience, message)
        .with(&[Key::new("channel", Shape::OneOf(|| words(CHANNELS)), "Where it shows.")]),
    Key::new("floating_text", Shape::Text, "Shows this QuickText in the world.")
        .verb(Aiming::Place, floating_text)
        .with(&[Key::new("duration", Shape::Time, "How long it shows. 1 second by default.")])
        .inessential(),
    Key::new("sound", Shape::Text, "Plays this sound.")
        .verb(Aiming::Place, sound)
        .with(&[
            Key::new("volume", Shape::within(0.0..=100.0), "How loud it is.").or(1.0),
            Key::new("pitch", Shape::within(0.0..=2.0), "How high it is, from 0 to 2.").or(1.0),
        ])
        .inessential(),
    Key::new("particle", Shape::Text, "Shows these particles.")
        .verb(Aiming::Place, particle)
        .with(&[
            Key::new("count", Shape::within(0.0..=1000.0), "How many.").or(10.0),
            Key::new("radius", Shape::within(0.0..=256.0), "How far they scatter.").or(0.5),
        ])
        .inessential(),
    Key::new("boss_bar", Shape::Text, "Shows or updates the bar with this id.")
        .verb(Aiming::Audience, boss_bar)
        .with(&[
            Bar::TITLE,
            Key::new("progress", Shape::within(Quantity::SHARE), "From 0 to 1.").or(1.0),
            Bar::COLOR,
        ]),
    Key::new("hide_boss_bar", Shape::Text, "Hides the bar with this id.")
        .verb(Aiming::Audience, hide_boss_bar),
    Key::new("item_grid", Shape::Text, "Shows a grid of items, under this id.")
        .verb(Aiming::Entity, item_grid)
        .with(&[
            Bar::TITLE,
            Key::new("items", Shape::OneOrMore(&ItemSpec::SHAPE), "The items, row by row."),
            Key::new("columns", Shape::within(1.0..=9.0), "How wide it is.").or(9.0),
        ]),
    Key::new("open_container", Shape::Text, "Opens the container with this id.")
        .verb(Aiming::Entity, open_container)
        .with(&[
            Bar::TITLE,
            Key::new("rows", Shape::within(1.0..=6.0), "Its rows of 9 slots.").or(3.0),
        ]),
    Key::new("discard_container", Shape::Text, "Discards the container with this id.")
        .verb(Aiming::Optional, discard_container),
];

const CHANNELS: &[(&str, Channel)] = &[
    ("chat", Channel::Chat),
    ("action_bar", Channel::ActionBar),
    ("title", Channel::Title),
    ("subtitle", Channel::Subtitle),
];

const MAX_CELLS: usize = 54;

/// The one player whom an effect is for, or None if it is for everyone.
fn audience(turn: &Turn<'_>, is_broadcast: bool) -> Result<Option<Entity>, SkipReason> {
    if is_broadcast { Ok(None) } else { player(turn).map(Some) }
}

fn player(turn: &Turn<'_>) -> Result<Entity, SkipReason> {
    turn.each.filter(|each| each.is_player()).map(|each| each.entity).ok_or(SkipReason::NoPlayer)
}

/// The id and title of a bar, grid or container.
struct Panel {
    id: Line,
    title: Option<Message>,
}

impl Panel {
    fn read(args: &Args<'_>) -> Parsed<Self> {
        let title = args.fields.read("title", |node| Message::read(args.scope, node))?;
        Ok(Self { id: Line::read(args.scope, args.value)?, title })
    }

    fn id(&self, turn: &Turn<'_>) -> Result<String, SkipReason> {
        Ok(format!("mobs:{}", turn.id(&self.id)?))
    }

    fn title(&self, turn: &Turn<'_>) -> Text {
        self.title.as_ref().map(|title| turn.text(title)).unwrap_or_default()
    }
}

fn message(args: &Args<'_>) -> Parsed<Step> {
    let (message, is_broadcast) = (args.message()?, args.is_broadcast);
    let channel = args.fields.read("channel", |node| node.choice("channel", CHANNELS))?;
    args.does(move |turn| {
        let to = audience(turn, is_broadcast)?;
        effects::message(to, channel.unwrap_or_default(), &turn.text(&message));
        Ok(())
    })
}

fn floating_text(args: &Args<'_>) -> Parsed<Step> {
    let (message, place) = (args.message()?, args.place()?);
    let duration = args.ticks("duration")?.unwrap_or(Ticks(Quantity::Fixed(20.0)));
    args.does(move |turn| {
        let hop = Floating::at(turn.place(&place)?);
        Floating { ticks: turn.ticks(&duration)?, gravity: 0.0, ..hop }.show(&turn.text(&message));
        Ok(())
    })
}

fn sound(args: &Args<'_>) -> Parsed<Step> {
    let id = args.value.locate(args.scope.loader.sound(args.value, args.value.text()?))?;
    let place = args.place()?;
    let volume = args.number("volume")?;
    let pitch = args.number("pitch")?;
    args.does(move |turn| {
        let (volume, pitch) = (turn.number(&volume)?, turn.number(&pitch)?);
        effects::sound(id.as_str(), turn.place(&place)?, volume, pitch, None);
        Ok(())
    })
}

fn particle(args: &Args<'_>) -> Parsed<Step> {
    let id = args.scope.loader.doubted_id(args.value, &PARTICLES, args.value.text()?);
    let (id, place) = (args.value.locate(id)?, args.place()?);
    let count = args.number("count")?;
    let radius = args.number("radius")?;
    args.does(move |turn| {
        let (count, radius) = (turn.whole(&count)?, turn.number(&radius)?);
        effects::particle(id.as_str(), turn.place(&place)?, count, radius);
        Ok(())
    })
}

fn boss_bar(args: &Args<'_>) -> Parsed<Step> {
    let (panel, is_broadcast) = (Panel::read(args)?, args.is_broadcast);
    let progress = args.number("progress")?;
    let color = args.fields.read("color", |node| node.locate(BAR_COLORS.exact(node.text()?)))?;
    args.does(move |turn| {
        let (id, to) = (panel.id(turn)?, audience(turn, is_broadcast)?);
        let color = color.as_ref().map_or("purple", Name::as_str);
        effects::boss_bar(&id, to, &panel.title(turn), turn.number(&progress)?, color);
        Ok(())
    })
}

fn hide_boss_bar(args: &Args<'_>) -> Parsed<Step> {
    let (panel, is_broadcast) = (Panel::read(args)?, args.is_broadcast);
    args.does(move |turn| {
        effects::hide_boss_bar(&panel.id(turn)?, audience(turn, is_broadcast)?);
        Ok(())
    })
}

fn item_grid(args: &Args<'_>) -> Parsed<Step> {
    let panel = Panel::read(args)?;
    let columns = args.number("columns")?;
    let items =
        args.fields.members("items").into_iter().map(|node| ItemSpec::read(args.scope, node));
    let items: Vec<ItemSpec> = items.collect::<Parsed<_>>()?;
    if items.len() > MAX_CELLS {
        return Err(args.value.problem(format!("a grid holds at most {MAX_CELLS} items")));
    }
    args.does(move |turn| {
        let (id, to, columns) = (panel.id(turn)?, player(turn)?, turn.whole(&columns)?);
        let mut cells = Vec::new();
        for item in &items {
            cells.extend(turn.item(item)?.map(|item| (item, false)));
        }
        effects::item_grid(&id, to, &panel.title(turn), columns, &cells, true);
        Ok(())
    })
}

fn open_container(args: &Args<'_>) -> Parsed<Step> {
    let (panel, rows) = (Panel::read(args)?, args.number("rows")?);
    args.does(move |turn| {
        let (id, to) = (panel.id(turn)?, player(turn)?);
        effects::open_container(&id, to, &panel.title(turn), turn.whole(&rows)?);
        Ok(())
    })
}

fn discard_container(args: &Args<'_>) -> Parsed<Step> {
    let panel = Panel::read(args)?;
    args.does(move |turn| panel.id(turn).map(|id| effects::discard_container(&id)))
}
