//! Both ends of the packed form in which effects reach Java, and the wire's numbers for Lua.

use heck::ToShoutySnakeCase;

use crate::NOTICE;
use crate::declared::{Field, Variant};

/// How `TaskReader.java` reads a field, if it can.
fn reading(field: &Field) -> Option<String> {
    let method = match &*field.sort {
        "SmolStr" | "String" => "string",
        "Vec<SmolStr>" => "strings",
        "f64" => "number",
        "u32" => "count",
        "bool" => "flag",
        "ShownText" => "text",
        "EntityId" => "id",
        "Vector" => "vector",
        "Stage" => "stage",
        "Cause" => "cause",
        _ => return None,
    };
    let read = format!("in.{method}()");
    Some(if field.is_optional { format!("in.flag() ? {read} : null") } else { read })
}

/// The effects that are packed, each with its number. The rest go as JSON.
fn packed(effects: &[Variant]) -> impl Iterator<Item = (usize, &Variant)> {
    let is_packed =
        |it: &Variant| !it.is("in_core") && it.fields.iter().all(|it| reading(it).is_some());
    effects.iter().enumerate().filter(move |(_, effect)| is_packed(effect))
}

fn listed(fields: Vec<&Field>, between: &str, word: fn(&Field) -> Option<String>) -> String {
    Vec::from_iter(fields.into_iter().filter_map(word)).join(between)
}

/// An effect is its number, its fields, whether it uses an option and, if so, all of those.
pub fn effect_writer(effects: &[Variant]) -> String {
    let arms = packed(effects).map(|(number, effect)| {
        let names = |fields| listed(fields, ", ", |field| Some(field.name.clone()));
        let (all, fields) = (names(effect.fields.iter().collect()), names(effect.components()));
        let pattern = match (&effect.name, effect.is_wrapper) {
            (name, true) => format!("{name}(tussle_engine::{name} {{ {all}, .. }})"),
            (name, false) => format!("{name} {{ {all}, .. }}"),
        };
        let body = match &*names(effect.options()) {
            "" => format!("write_all!(out, {number}u32, {fields}, false)"),
            options => {
                let is_used =
                    listed(effect.options(), " || ", |it| Some(format!("is_set({})", it.name)));
                format!(
                    "{{ let is_used = {is_used}; write_all!(out, {number}u32, {fields}, is_used); \
                     if is_used {{ write_all!(out, {options}) }} }}"
                )
            }
        };
        format!("        Effect::{pattern} => {body},\n")
    });
    format!(
        "// {NOTICE}

use tussle_engine::Effect;

use super::tasks::{{Packed, is_set, write_all}};

/// None for an effect that goes as JSON.
pub(super) fn write(effect: &Effect, out: &mut Vec<u8>) -> Option<()> {{
    match effect {{
{}        _ => return None,
    }}
    Some(())
}}
",
        arms.collect::<String>()
    )
}

pub fn effect_reader(effects: &[Variant]) -> String {
    let cases = packed(effects).map(|(number, effect)| {
        let (name, fields) = (&effect.name, listed(effect.components(), ", ", reading));
        format!("            case {number} -> new Effect.{name}({fields});\n")
    });
    let options = effects.iter().filter(|it| !it.options().is_empty()).map(|effect| {
        let (name, fields) = (&effect.name, listed(effect.options(), ", ", reading));
        format!("        if (effect instanceof Effect.{name}) {{\n            return new Effect.{name}Options({fields});\n        }}\n")
    });
    format!(
        "// {NOTICE}
// spotless:off
package dev.tussle;

final class EffectReader {{
    private EffectReader() {{}}

    static Effect read(TaskReader in) {{
        return switch (in.count()) {{
{}            default -> throw mismatch();
        }};
    }}

    static Effect.Options options(Effect effect, TaskReader in) {{
{}        throw mismatch();
    }}

    private static TussleException mismatch() {{
        return new TussleException(TussleException.Kind.INTERNAL, \"the jar does not match its native library\");
    }}
}}
// spotless:on
",
        cases.collect::<String>(),
        options.collect::<String>()
    )
}

pub fn lua_numbers(tags: &[Variant], calls: &[Variant], events: &[Variant]) -> String {
    let table = |variants: &[Variant], name: fn(&Variant) -> String| {
        let entry = |(number, it)| format!("\t\t{} = {number},\n", name(it));
        variants.iter().enumerate().map(entry).collect::<String>()
    };
    let shouted = |it: &Variant| it.name.to_shouty_snake_case();
    let report = calls.iter().position(|call| call.name == "Report").unwrap_or_default();
    format!(
        "-- {NOTICE}\n\nreturn {{\n\treport = {report},\n\tevents = {{\n{}\t}},\n\ttags = {{\n{}\t}},\n}}\n",
        table(events, Variant::json_name),
        table(tags, shouted),
    )
}
