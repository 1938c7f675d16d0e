//! Java's records, constants, and the interface that makes an adapter carry out every effect.

use anyhow::{Result, bail};
use heck::{ToLowerCamelCase, ToShoutySnakeCase};

use crate::NOTICE;
use crate::declared::{Field, Variant};

fn javadoc(text: &str) -> String {
    let parts = text.split('`').enumerate();
    let coded =
        parts.map(|(n, part)| if n % 2 == 1 { format!("{{@code {part}}}") } else { part.into() });
    format!("    /** {} */\n", coded.collect::<String>())
}

fn component(field: &Field) -> Result<String> {
    let sort = match &*field.sort {
        "SmolStr" | "String" => "String",
        "f64" => "double",
        "u32" => "int",
        "bool" => "boolean",
        "ShownText" => "Text",
        "Vec<SmolStr>" => "List<String>",
        "serde_json::Value" => "JsonElement",
        same @ ("EntityId" | "Vector" | "Stage" | "Cause" | "Item") => same,
        other => bail!("`{}`: give `{other}` a Java type in vocabulary/src/java.rs", field.name),
    };
    let sort = match (field.is_optional, sort) {
        (false, _) => sort.to_owned(),
        (true, "double") => "@Nullable Double".to_owned(),
        (true, "int") => "@Nullable Integer".to_owned(),
        (true, "boolean") => "@Nullable Boolean".to_owned(),
        (true, _) => format!("@Nullable {sort}"),
    };
    Ok(format!("{sort} {}", field.name.to_lower_camel_case()))
}

fn components(fields: &[&Field]) -> Result<String> {
    Ok(fields.iter().map(|it| component(it)).collect::<Result<Vec<_>>>()?.join(", "))
}

fn options_record(effect: &Variant) -> Result<String> {
    let (name, options) = (&effect.name, effect.options());
    let default = |field: &&Field| match (field.is_optional, &*field.sort) {
        (true, _) => "null",
        (false, "bool") => "false",
        (false, _) => "0",
    };
    let defaults = Vec::from_iter(options.iter().map(default)).join(", ");
    Ok(format!(
        "    /** The options of a {{@link {name}}}. */
    record {name}Options({}) implements Options {{
        public static final {name}Options NONE = new {name}Options({defaults});
    }}\n",
        components(&options)?
    ))
}

/// A record for each effect, but for those in `by_hand`, which have methods of their own.
pub fn records(effects: &[Variant], by_hand: &str) -> Result<String> {
    let mut records = Vec::new();
    for effect in effects.iter().filter(|it| !by_hand.contains(&format!("record {}(", it.name))) {
        let parent = match (effect.has("target"), effect.has("position")) {
            (true, _) => "OnEntity",
            (false, true) => "AtPlace",
            (false, false) => "Effect",
        };
        let (doc, name, components) =
            (javadoc(&effect.summary), &effect.name, components(&effect.components())?);
        records.push(format!("{doc}    record {name}({components}) implements {parent} {{}}\n"));
        if !effect.options().is_empty() {
            records.push(options_record(effect)?);
        }
    }
    Ok(records.join("\n"))
}

pub fn event_kinds(events: &[Variant]) -> String {
    let kinds = events.iter().enumerate().skip(1).map(|(number, event)| {
        let (constant, name) = (event.name.to_shouty_snake_case(), event.json_name());
        let made = format!("new EventKind({number}, {name:?})");
        format!(
            "{}    public static final EventKind {constant} = {made};\n",
            javadoc(&event.summary)
        )
    });
    kinds.collect::<Vec<_>>().join("\n")
}

/// An enum whose ordinals are the numbers of a Rust enum's variants.
pub fn numbered(name: &str, variants: &[Variant]) -> String {
    let constant =
        |it: &Variant| format!("{}    {},\n", javadoc(&it.summary), it.name.to_shouty_snake_case());
    let constants: String = variants.iter().map(constant).collect();
    format!(
        "// {NOTICE}\n// spotless:off\npackage dev.tussle;\n\nenum {name} {{\n{constants}}}\n// spotless:on\n"
    )
}

pub fn effects_interface(effects: &[Variant]) -> String {
    let (mut methods, mut cases) = (String::new(), String::new());
    for effect in effects.iter().filter(|it| !it.is("in_core")) {
        let (record, method) = (&effect.name, effect.name.to_lower_camel_case());
        let (mut it, mut options) = ("it".to_owned(), String::new());
        if !effect.options().is_empty() {
            let sort = format!("Effect.{record}Options");
            it += &format!(", options instanceof {sort} given ? given : {sort}.NONE");
            options = format!("{sort} options, ");
        }
        let (parameter, call) = match (effect.has("target"), effect.has("position")) {
            (true, _) => {
                let on = if effect.is("mobs_only") { "onMob" } else { "onTarget" };
                (
                    "E target, ",
                    format!("scene.{on}(it, target -> game.{method}(target, {it}, scene))"),
                )
            }
            (false, true) => (
                "W world, ",
                format!("scene.atPlace(it, world -> game.{method}(world, {it}, scene))"),
            ),
            (false, false) => ("", format!("game.{method}({it}, scene)")),
        };
        methods += &javadoc(&effect.summary);
        methods += &format!(
            "    void {method}({parameter}Effect.{record} effect, {options}Scene<W, E> scene);\n\n"
        );
        cases += &format!("            case Effect.{record} it -> {call};\n");
    }
    format!(
        "// {NOTICE}
// spotless:off
package dev.tussle.adapter;

import dev.tussle.Effect;
import org.jspecify.annotations.Nullable;

/**
 * How a game carries out each effect. There is no default, so an adapter that lacks one does not compile. Extend
 * {{@link Actions}}, which has those that are the same in every Minecraft server.
 */
public interface Effects<W, E> {{
{methods}    /** Calls an effect's method, unless its target is gone or its place is not loaded. */
    static <W, E> void carryOut(Effects<W, E> game, Effect effect, Effect.@Nullable Options options, Scene<W, E> scene) {{
        switch (effect) {{
{cases}            default -> throw new IllegalArgumentException(\"this adapter is older than the engine\");
        }}
    }}
}}
// spotless:on
"
    )
}
