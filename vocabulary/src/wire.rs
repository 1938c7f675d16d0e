//! Both ends of the packed form in which effects reach Java, and the wire's numbers for Lua.

use heck::ToShoutySnakeCase;

use crate::NOTICE;
use crate::declared::{Field, Variant};

/// How `TaskReader.java` reads a field, if it can.
fn reading(field: &Field) -> Option<String> {
    let method = match &*field.sort {
        "SmolStr" | "String" => "string",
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

/// The effects that are packed, each with its number and how its fields are read. The rest go as JSON.
fn packed(effects: &[Variant]) -> impl Iterator<Item = (usize, &Variant, Vec<String>)> {
    effects.iter().enumerate().filter_map(|(number, effect)| {
        Some((number, effect, effect.fields.iter().map(reading).collect::<Option<_>>()?))
    })
}

pub fn effect_writer(effects: &[Variant]) -> String {
    let arms = packed(effects).map(|(number, effect, _)| {
        let fields = Vec::from_iter(effect.fields.iter().map(|field| &*field.name)).join(", ");
        let pattern = match (&effect.name, effect.is_wrapper) {
            (name, true) => format!("{name}(tussle_engine::{name} {{ {fields}, .. }})"),
            (name, false) => format!("{name} {{ {fields}, .. }}"),
        };
        format!("        Effect::{pattern} => write_all!(out, {number}u32, {fields}),\n")
    });
    format!(
        "// {NOTICE}

use tussle_engine::Effect;

use super::tasks::{{Packed, write_all}};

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
    let cases = packed(effects).map(|(number, effect, fields)| {
        format!("            case {number} -> new Effect.{}({});\n", effect.name, fields.join(", "))
    });
    format!(
        "// {NOTICE}
// spotless:off
package dev.tussle;

final class EffectReader {{
    private EffectReader() {{}}

    static Effect read(TaskReader in) {{
        return switch (in.count()) {{
{}            default -> throw new TussleException(TussleException.Kind.INTERNAL, \"the jar does not match its native library\");
        }};
    }}
}}
// spotless:on
",
        cases.collect::<String>()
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
