//! The tags that stand for content of their own, and enclose nothing.

use serde_json::{Value, json};

use crate::Error;
use crate::arguments::{Arguments, is_true};
use crate::node::Kind;
use crate::parse::Parser;
use crate::tag::{is_granted, uuid, valid_id};

/// Reads a tag's arguments. Invalid ones give no content.
pub(crate) type Reader = fn(&mut Arguments, &mut Parser) -> Result<Option<Kind>, Error>;

pub(crate) fn find(name: &str) -> Option<Reader> {
    Some(match name {
        "lang" | "translate" => |arguments, parser| {
            let key = arguments.next("key");
            translation(key, arguments.keyed(&["fallback"]), arguments, parser)
        },
        "lang_fallback" | "langf" | "translatef" | "translate_fallback" => |arguments, parser| {
            let key = arguments.next("key");
            translation(key, arguments.next("fallback"), arguments, parser)
        },
        "keybind" | "key" => |arguments, _| Ok(keybind(arguments)),
        "score" => |arguments, _| Ok(score(arguments)),
        "selector" => |arguments, _| Ok(selector(arguments)),
        "nbt" => |arguments, _| Ok(nbt(arguments)),
        "atlas" => |arguments, _| Ok(atlas(arguments)),
        "player" => |arguments, _| Ok(player(arguments)),
        _ => return None,
    })
}

fn translation(
    key: Option<String>,
    fallback: Option<String>,
    arguments: &mut Arguments,
    parser: &mut Parser,
) -> Result<Option<Kind>, Error> {
    let Some(key) = key else { return Ok(None) };
    Ok(Some(Kind::Translation {
        key: key.into(),
        fallback: fallback.map(Into::into),
        arguments: arguments.rest().map(|text| parser.markup(&text)).collect::<Result<_, _>>()?,
    }))
}

fn special(component: &Value, fallback: &str) -> Kind {
    Kind::Special { json: component.to_string().into(), fallback: fallback.into() }
}

fn keybind(arguments: &mut Arguments) -> Option<Kind> {
    let key = arguments.next("value")?;
    Some(special(&json!({ "keybind": key }), &key))
}

fn score(arguments: &mut Arguments) -> Option<Kind> {
    let (name, objective) = (arguments.next("name")?, arguments.next("objective")?);
    Some(special(&json!({ "score": { "name": name, "objective": objective } }), ""))
}

fn selector(arguments: &mut Arguments) -> Option<Kind> {
    let pattern = arguments.next("pattern").unwrap_or_else(|| "@p".into());
    let valid = match pattern.as_bytes() {
        [b'@', target] | [b'@', target, b'[', .., b']'] => b"aenprs".contains(target),
        [] | [b'@', ..] => false,
        name => !name.contains(&b' '),
    };
    let mut component = json!({ "selector": pattern });
    if let Some(separator) = arguments.next("separator") {
        component["separator"] = separator.into();
    }
    valid.then(|| special(&component, &pattern))
}

fn nbt(arguments: &mut Arguments) -> Option<Kind> {
    let source = arguments.next("source")?;
    let path = arguments.next("path")?;
    let mut component = json!({ "nbt": path });
    if let Some(separator) = arguments.next("separator") {
        component["separator"] = separator.into();
    }
    let interpret = arguments.next("interpret").is_some_and(|word| is_true(&word));
    component["interpret"] = (interpret && is_granted("interpret")).into();
    component[&source] = match source.as_str() {
        "block" | "entity" => path.into(),
        "storage" => valid_id(&path)?.into(),
        _ => return None,
    };
    Some(special(&component, ""))
}

fn atlas(arguments: &mut Arguments) -> Option<Kind> {
    let atlas = valid_id(&arguments.next("atlas")?)?;
    let sprite = valid_id(&arguments.next("texture")?)?;
    let component = json!({ "object": "atlas", "atlas": atlas, "sprite": sprite });
    Some(special(&component, &format!("[{sprite}]")))
}

fn player(arguments: &mut Arguments) -> Option<Kind> {
    let profile = if let Some(texture) = arguments.keyed(&["texture"]) {
        json!({ "properties": [{ "name": "textures", "value": texture }] })
    } else if let Some(id) = arguments.keyed(&["uuid"]) {
        let bits = uuid(&id)?;
        json!({ "id": ([96, 64, 32, 0].map(|shift| (bits >> shift) as i32)) })
    } else {
        json!({ "name": arguments.next("name")? })
    };
    let hat = arguments.keyed(&["hat"]).is_none_or(|word| is_true(&word));
    Some(special(&json!({ "object": "player", "player": profile, "hat": hat }), "[head]"))
}
