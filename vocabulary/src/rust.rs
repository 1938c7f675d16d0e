//! The engine's view of effects by their parts, and the C library's constants.

use crate::declared::Variant;

/// An accessor's name, the field that it reads, its result, and its documentation.
const PARTS: [[&str; 4]; 4] = [
    ["target", "target", "EntityId", "The entity that it acts on."],
    ["position", "position", "Vector", "The place that it names."],
    ["audience", "to", "Option<EntityId>", "Whom it is shown to, with an inner none for everyone."],
    ["cause", "cause", "&Cause", "What a host puts on each event that it leads to."],
];

/// Each mark's test and its documentation.
const MARKS: [[&str; 3]; 3] = [
    [
        "cosmetic",
        "is_cosmetic",
        "Whether it is only for show. These are dropped first when there is too much to do.",
    ],
    ["brings_event", "brings_event", "Whether carrying it out nearly always brings another event."],
    ["mobs_only", "is_for_mobs_only", "Whether it must not be done to a player."],
];

fn pattern(effect: &Variant, fields: &str) -> String {
    match (&effect.name, effect.is_wrapper) {
        (name, _) if effect.is_boxed && fields.is_empty() => format!("Self::{name}(_)"),
        (name, _) if effect.is_boxed => format!("Self::{name}(boxed)"),
        (name, true) => format!("Self::{name}(super::{name} {{ {fields}.. }})"),
        (name, false) => format!("Self::{name} {{ {fields}.. }}"),
    }
}

/// An arm that has these fields at hand. No pattern can look into a box, so they are taken out of it after.
fn arm(effect: &Variant, fields: &str, borrow: &str, body: &str) -> String {
    let (name, pattern) = (&effect.name, pattern(effect, fields));
    match effect.is_boxed {
        true => format!(
            "{pattern} => {{ let super::{name} {{ {fields}.. }} = {borrow}**boxed; {body} }}"
        ),
        false => format!("{pattern} => {body}"),
    }
}

fn method(doc: &str, signature: &str, arms: impl Iterator<Item = String>) -> String {
    let arms: String = arms.map(|arm| format!("            {arm},\n")).collect();
    format!(
        "\n    /// {doc}\n    #[inline]\n    pub fn {signature} {{\n        match self {{\n{arms}        }}\n    }}\n"
    )
}

pub fn effect_parts(effects: &[Variant]) -> String {
    let names: String =
        effects.iter().map(|it| format!("        {:?},\n", it.json_name())).collect();
    let arms = effects.iter().map(|it| format!("{} => {:?}", pattern(it, ""), it.json_name()));
    let mut methods = method("Its name in JSON.", "name(&self) -> &'static str", arms);
    for [name, field, result, doc] in PARTS {
        let arms = effects.iter().filter(|it| it.has(field)).map(|it| {
            let is_optional = it.fields.iter().any(|it| it.name == field && it.is_optional);
            let value = match result {
                "&Cause" => field.to_owned(),
                "Option<EntityId>" if !is_optional => format!("Some(*{field})"),
                _ => format!("*{field}"),
            };
            arm(it, &format!("{field}, "), "&", &format!("Some({value})"))
        });
        let signature = format!("{name}(&self) -> Option<{result}>");
        methods += &method(doc, &signature, arms.chain(["_ => None".into()]));
    }
    for [mark, name, doc] in MARKS {
        let arms = effects.iter().filter(|it| it.is(mark)).map(|it| pattern(it, "") + " => true");
        methods +=
            &method(doc, &format!("{name}(&self) -> bool"), arms.chain(["_ => false".into()]));
    }
    let caps = effects.iter().filter_map(|it| {
        let capped = || it.fields.iter().filter_map(|field| Some((field, field.at_most.as_ref()?)));
        let fields: String = capped().map(|(field, _)| format!("{}, ", field.name)).collect();
        let steps = capped().map(|(field, most)| match (&field.name, &*field.sort) {
            (name, "Vector") => format!("shorten({name}, {most}); "),
            (name, _) => format!("*{name} = (*{name}).min({most}); "),
        });
        let steps: String = steps.collect();
        (!steps.is_empty()).then(|| arm(it, &fields, "&mut ", &format!("{{ {steps}}}")))
    });
    let doc = "Lowers its numbers to what a game and its clients can bear.";
    methods += &method(doc, "cap(&mut self)", caps.chain(["_ => {}".into()]));
    format!(
        "// {NOTICE}
#![allow(clippy::match_like_matches_macro)]

use super::effect::{{Effect, shorten}};
use crate::{{Cause, EntityId, Vector}};

impl Effect {{
    /// The JSON name of every effect.
    pub const NAMES: &[&str] = &[\n{names}    ];\n{methods}}}\n",
        NOTICE = crate::NOTICE
    )
}

/// The engine sends the first sort of event itself.
pub fn event_constants(events: &[Variant]) -> String {
    let constants = events.iter().enumerate().skip(1).map(|(number, event)| {
        format!("pub const TUSSLE_EVENT_{}: u32 = {number};\n", event.json_name().to_uppercase())
    });
    format!("// {}\n\n{}", crate::NOTICE, constants.collect::<String>())
}
