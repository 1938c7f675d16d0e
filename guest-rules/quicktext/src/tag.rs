//! The tags that enclose text, and how each reads its arguments.

use std::rc::Rc;

use serde_json::Value;
use tussle_sdk::effects::Grant;
use tussle_sdk::text::{Decoration, Extra};
use tussle_sdk::{Color, EntityId, NewItem, Style, namespaced, report};

use crate::arguments::{Arguments, is_true};
use crate::gradient::Gradient;
use crate::node::Action;
use crate::parse::Parser;
use crate::restyle::Cleared;
use crate::{Error, color, snbt};

const FREE_CLICKS: [&str; 4] = ["open_url", "suggest_command", "copy_to_clipboard", "change_page"];
const GRANTED_CLICKS: [&str; 3] = ["run_command", "show_dialog", "custom"];

/// Which tag a name or alias means.
#[derive(Clone, Copy)]
pub(crate) enum TagName {
    NamedColor(Color),
    Decoration(Decoration),
    Color,
    Reset,
    ClearColor,
    Clear,
    RawStyle,
    Shadow,
    Font,
    Gradient,
    HardGradient,
    Rainbow,
    Hover,
    Insert,
    Click,
    ClickTo(&'static str),
}

/// A tag with its arguments read.
#[derive(Clone)]
pub(crate) enum Tag {
    /// `<red>` or `<#ff0000>`, which `<clear_color>` cancels.
    Color(Color),
    IgnoreColorTags,
    Style(Style),
    Scope(Style, Rc<Action>),
}

impl Tag {
    /// With no action, the tag changes nothing but can still be closed.
    fn of(style: Style, action: Option<Action>) -> Self {
        action.map_or(Self::Style(style), |action| Self::Scope(style, Rc::new(action)))
    }
}

impl TagName {
    pub fn find(name: &str) -> Option<Self> {
        Some(match name {
            "color" | "colour" | "c" => Self::Color,
            "reset" => Self::Reset,
            "clear_color" | "uncolor" | "colorless" => Self::ClearColor,
            "clear" => Self::Clear,
            "rawstyle" => Self::RawStyle,
            "shadow" | "shadow_color" => Self::Shadow,
            "font" => Self::Font,
            "gradient" | "gr" => Self::Gradient,
            "hard_gradient" | "hgr" => Self::HardGradient,
            "rainbow" | "rb" => Self::Rainbow,
            "hover" => Self::Hover,
            "insert" | "insertion" => Self::Insert,
            "click" => Self::Click,
            "open_url" | "url" => Self::ClickTo("open_url"),
            "run_command" | "run_cmd" => Self::ClickTo("run_command"),
            "suggest_command" | "cmd" => Self::ClickTo("suggest_command"),
            "copy_to_clipboard" | "copy" => Self::ClickTo("copy_to_clipboard"),
            "change_page" | "page" => Self::ClickTo("change_page"),
            "show_dialog" => Self::ClickTo("show_dialog"),
            "custom_click" => Self::ClickTo("custom"),
            _ => (color::parse(name).map(Self::NamedColor))
                .or_else(|| decoration(name).map(Self::Decoration))?,
        })
    }

    /// Whether the tag can make a scope, rather than only a style.
    pub fn may_nest(self) -> bool {
        !matches!(self, Self::NamedColor(_) | Self::Decoration(_) | Self::Reset | Self::ClearColor)
    }

    pub fn read(self, arguments: &mut Arguments, parser: &mut Parser) -> Result<Tag, Error> {
        let mut style = Style::default();
        let action = match self {
            Self::NamedColor(color) => return Ok(Tag::Color(color)),
            Self::ClearColor => return Ok(Tag::IgnoreColorTags),
            Self::RawStyle => return Ok(raw_style(arguments).unwrap_or(Tag::Style(style))),
            Self::Reset => None,
            Self::Decoration(decoration) => {
                style.set(decoration, arguments.next("value").is_none_or(|word| is_true(&word)));
                None
            }
            Self::Color => match arguments.next("value") {
                Some(word) if word.contains("${") => Some(Action::Color(parser.words(&word)?)),
                word => {
                    style.color = color::parse(word.as_deref().unwrap_or("white"));
                    None
                }
            },
            Self::Clear => Some(Action::Clear(Cleared::of(arguments.rest()))),
            Self::Shadow => shadow(arguments),
            Self::Font => arguments.next_id("value").and_then(|id| font(&id)).map(extra),
            Self::Gradient => {
                let kind = arguments.keyed(&["type"]);
                Gradient::of_stops(kind.as_deref(), arguments).map(Action::Gradient)
            }
            Self::HardGradient => Gradient::of_stops(Some("hard"), arguments).map(Action::Gradient),
            Self::Rainbow => Some(Action::Gradient(Gradient::rainbow(arguments))),
            Self::Hover => hover(arguments, parser)?,
            Self::Insert => {
                let value = arguments.next("value").map(|value| parser.words(&value));
                value.transpose()?.map(Action::Insertion)
            }
            Self::Click => click(&arguments.next("type").unwrap_or_default(), arguments, parser)?,
            Self::ClickTo(action) => click(action, arguments, parser)?,
        };
        Ok(Tag::of(style, action))
    }
}

pub(crate) fn decoration(name: &str) -> Option<Decoration> {
    Some(match name {
        "bold" | "b" => Decoration::Bold,
        "italic" | "i" | "em" => Decoration::Italic,
        "underline" | "underlined" | "u" => Decoration::Underlined,
        "strikethrough" | "st" => Decoration::Strikethrough,
        "obfuscated" | "obf" | "matrix" => Decoration::Obfuscated,
        _ => return None,
    })
}

/// The id with its namespace, if Minecraft would accept it.
pub(crate) fn valid_id(id: &str) -> Option<String> {
    let id = namespaced(id);
    let (space, path) = id.split_once(':')?;
    let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.');
    let valid = space.bytes().all(allowed) && path.bytes().all(|b| allowed(b) || b == b'/');
    (valid && !path.is_empty() && id.len() <= 256).then_some(id)
}

/// Reads a UUID of five groups.
pub(crate) fn uuid(text: &str) -> Option<u128> {
    let mut groups = text.split('-');
    let bits = [8, 4, 4, 4, 12].into_iter().try_fold(0, |bits, digits| {
        let group = groups.next().filter(|group| group.len() <= digits)?;
        Some(bits << (4 * digits) | u128::from_str_radix(group, 16).ok()?)
    });
    bits.filter(|_| groups.next().is_none())
}

fn extra(extra: Extra) -> Action {
    Action::Extras(vec![extra])
}

fn font(id: &str) -> Option<Extra> {
    valid_id(id).map(|id| Extra::Font(id.into()))
}

fn shadow(arguments: &mut Arguments) -> Option<Action> {
    if let Some(word) = arguments.next("value") {
        return color::parse_with_alpha(&word).map(Extra::Shadow).map(extra);
    }
    let scale = arguments.keyed(&["scale"]).and_then(|word| word.parse().ok());
    Some(Action::ScaledShadow(scale.unwrap_or(0.25)))
}

/// None if any field is invalid.
fn raw_style(arguments: &mut Arguments) -> Option<Tag> {
    let mut style = Style::default();
    let mut extras = Vec::new();
    for (key, value) in arguments.rest_keyed() {
        match key.as_str() {
            "color" => style.color = Some(color::parse_without_aliases(&value)?),
            "bold" | "italic" | "underlined" | "strikethrough" | "obfuscated" => {
                style.set(decoration(&key)?, value.parse().ok()?);
            }
            "font" => extras.push(font(&value)?),
            "insertion" => extras.push(Extra::Insertion(value.into())),
            "shadow_color" => extras.push(Extra::Shadow(value.parse::<i64>().ok()? as u32)),
            _ => {}
        }
    }
    Some(Tag::of(style, (!extras.is_empty()).then_some(Action::Extras(extras))))
}

fn click(
    action: &str,
    arguments: &mut Arguments,
    parser: &mut Parser,
) -> Result<Option<Action>, Error> {
    let action = FREE_CLICKS.into_iter().chain(GRANTED_CLICKS).find(|&known| known == action);
    let Some((action, value)) = action.zip(arguments.next_id("value")) else { return Ok(None) };
    let value = parser.words(&value)?;
    let allowed = FREE_CLICKS.contains(&action) || is_granted(action);
    Ok(allowed.then_some(Action::Click { action, value }))
}

/// Whether the host allows clicks that act for the player. If not, the engine would refuse every
/// message with this feature, so it is left out with a warning.
pub(crate) fn is_granted(feature: &str) -> bool {
    // Outside the engine there is no host to ask.
    let granted = !cfg!(target_arch = "wasm32") || Grant::Click.is_given();
    if !granted {
        report::warn(&format!("a text's `{feature}` is left out: the host does not grant clicks"));
    }
    granted
}

fn hover(arguments: &mut Arguments, parser: &mut Parser) -> Result<Option<Action>, Error> {
    let kind = if arguments.count() > 1 { arguments.next("type") } else { None };
    let text = match kind.as_deref() {
        Some("show_item" | "item") => {
            return Ok(hovered_item(arguments).map(Extra::HoverNewItem).map(extra));
        }
        Some("show_entity" | "entity") => return hovered_entity(arguments, parser),
        Some("show_text" | "text") | None => arguments.next("value"),
        Some(_) => arguments.keyed(&["value"]).or(kind),
    };
    Ok(text.map(|text| parser.markup(&text)).transpose()?.map(Action::HoverText))
}

fn hovered_item(arguments: &mut Arguments) -> Option<NewItem> {
    let value = arguments.next("value")?;
    let (id, count, components) = match snbt::parse(&value) {
        Some(Value::Object(mut stack)) => (
            stack.get("id")?.as_str()?.to_owned(),
            stack.get("count").and_then(Value::as_u64),
            stack.remove("components"),
        ),
        _ => (
            value,
            arguments.next("count").and_then(|count| count.parse().ok()),
            arguments.keyed(&["components"]).and_then(|components| snbt::parse(&components)),
        ),
    };
    Some(NewItem {
        count: count.unwrap_or(1).clamp(1, 99) as u32,
        components: components.filter(Value::is_object).map_or_else(String::new, |c| c.to_string()),
        ..NewItem::new(valid_id(&id).filter(|id| id != "minecraft:air")?)
    })
}

fn hovered_entity(arguments: &mut Arguments, parser: &mut Parser) -> Result<Option<Action>, Error> {
    let kind = arguments.next("entity").and_then(|kind| valid_id(&kind));
    let Some(id) = arguments.next("uuid").map_or(Some(0), |text| uuid(&text)) else {
        return Ok(None);
    };
    Ok(Some(Action::HoverEntity {
        kind: kind.as_deref().unwrap_or("minecraft:pig").into(),
        id: EntityId::Uuid(id),
        name: arguments.next("name").map(|name| parser.markup(&name)).transpose()?,
    }))
}
