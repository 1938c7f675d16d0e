//! Actions that players see and hear.

use tussle_sdk::effects::{self, Channel, Floating, TitleTimes};
use tussle_sdk::{Entity, Text};

use super::verb::{Aiming, Args, Verb};
use crate::book::{Bar, BarLook, ItemSpec, Step};
use crate::expr::{Line, Message, Quantity, SkipReason, Ticks};
use crate::play::Turn;
use crate::source::vocabulary::SOUND_CATEGORIES;
use crate::source::{Key, Node, Parsed, Shape, words};

pub const VERBS: &[Verb] = &[
    Key::new("message", Shape::Text, "Sends this QuickText.").verb(Aiming::Audience, message).with(
        &[
            Key::new("channel", Shape::OneOf(|| words(CHANNELS)), "Where it shows."),
            Key::new(
                "fade_in",
                Shape::Time,
                "How long a title takes to appear. Half a second by default.",
            ),
            Key::new("duration", Shape::Time, "How long a title stays. 3.5 seconds by default."),
            Key::new("fade_out", Shape::Time, "How long a title takes to go. 1 second by default."),
        ],
    ),
    Key::new("floating_text", Shape::Text, "Shows this QuickText in the world.")
        .verb(Aiming::Place, floating_text)
        .with(&[
            Key::new("duration", Shape::Time, "How long it shows. 1 second by default."),
            Key::new("rises", Shape::Flag, "Whether it hops up, as it does by default."),
        ])
        .inessential(),
    Key::new("sound", Shape::Text, "Plays this sound.")
        .verb(Aiming::Place, sound)
        .with(&[
            Key::new("volume", Shape::within(0.0..=100.0), "How loud it is.").or(1.0),
            Key::new("pitch", Shape::within(0.0..=2.0), "How high it is, from 0 to 2.").or(1.0),
            Key::new(
                "category",
                Shape::OneOf(|| SOUND_CATEGORIES.words().collect()),
                "The volume setting that it obeys. `hostile` by default.",
            ),
        ])
        .inessential(),
    Key::new("boss_bar", Shape::Text, "Shows or updates the bar with this id.")
        .verb(Aiming::Audience, boss_bar)
        .with(&[
            Bar::TITLE,
            Key::new("progress", Shape::within(Quantity::SHARE), "From 0 to 1.").or(1.0),
            BarLook::COLOR,
            BarLook::STYLE,
            BarLook::FOG,
            BarLook::DARK,
            BarLook::MUSIC,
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
    let (channel, keys) = (channel.unwrap_or_default(), ["fade_in", "duration", "fade_out"]);
    if !matches!(channel, Channel::Title | Channel::Subtitle) {
        args.fields.forbid(&keys, "is for a `channel` of `title` or `subtitle`")?;
    }
    let times = [args.ticks(keys[0])?, args.ticks(keys[1])?, args.ticks(keys[2])?];
    let times = times.iter().any(Option::is_some).then(|| Box::new(times));
    args.does(move |turn| {
        let (to, text) = (audience(turn, is_broadcast)?, turn.text(&message));
        let Some([fade_in, stay, fade_out]) = times.as_deref() else {
            effects::message(to, channel, &text);
            return Ok(());
        };
        let ticks =
            |time: &Option<Ticks>, usual| time.as_ref().map_or(Ok(usual), |it| turn.ticks(it));
        TitleTimes {
            fade_in: ticks(fade_in, 10)?,
            stay: ticks(stay, 70)?,
            fade_out: ticks(fade_out, 20)?,
        }
        .message(to, channel, &text);
        Ok(())
    })
}

fn floating_text(args: &Args<'_>) -> Parsed<Step> {
    let message = args.message()?;
    let duration = args.ticks("duration")?.unwrap_or(Ticks(Quantity::Fixed(20.0)));
    let rises = args.fields.read("rises", Node::flag)?.unwrap_or(true);
    args.does_at(move |turn, site| {
        let mut hop = Floating::at(site.position);
        hop.velocity = if rises { hop.velocity } else { Default::default() };
        Floating { ticks: turn.ticks(&duration)?, gravity: 0.0, ..hop }.show(&turn.text(&message));
        Ok(())
    })
}

fn sound(args: &Args<'_>) -> Parsed<Step> {
    let id = args.value.locate(args.scope.loader.sound(args.value, args.value.text()?))?;
    let volume = args.number("volume")?;
    let pitch = args.number("pitch")?;
    let category =
        args.fields.read("category", |node| node.locate(SOUND_CATEGORIES.exact(node.text()?)))?;
    args.does_at(move |turn, site| {
        let (volume, pitch) = (turn.number(&volume)?, turn.number(&pitch)?);
        match &category {
            Some(category) => effects::sound_in(
                category.as_str(),
                id.as_str(),
                site.position,
                volume,
                pitch,
                None,
            ),
            None => effects::sound(id.as_str(), site.position, volume, pitch, None),
        }
        Ok(())
    })
}

fn boss_bar(args: &Args<'_>) -> Parsed<Step> {
    let (panel, is_broadcast) = (Panel::read(args)?, args.is_broadcast);
    let progress = args.number("progress")?;
    let look = BarLook::read(&args.fields)?;
    args.does(move |turn| {
        let (id, to) = (panel.id(turn)?, audience(turn, is_broadcast)?);
        look.effect().show(&id, [to], &panel.title(turn), turn.number(&progress)?);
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
