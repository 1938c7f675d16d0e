//! `cargo vocabulary`: writes all that follows from the declarations of events and effects.

mod declared;
mod java;
mod manual;
mod rust;
mod wire;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use declared::variants;

const NOTICE: &str = "Made by `cargo vocabulary`. Do not edit.";

const BINDING: &str = "hosts/java/src/main/java/dev/tussle";
const ADAPTER: &str = "hosts/adapter/src/main/java/dev/tussle/adapter";

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

fn read(file: &str) -> Result<String> {
    fs::read_to_string(checkout().join(file)).with_context(|| file.to_owned())
}

/// Replaces the lines between those that hold `generated: NAME` and the next `end of generated`.
fn splice(text: &str, name: &str, lines: &str) -> Result<String> {
    let missing = || format!("the lines that mark the generated `{name}` are missing");
    let marker = text.find(&format!("generated: {name}")).with_context(missing)?;
    let start = marker + text[marker..].find('\n').with_context(missing)? + 1;
    let marker = start + text[start..].find("end of generated").with_context(missing)?;
    let end = text[..marker].rfind('\n').with_context(missing)? + 1;
    Ok(format!("{}{lines}{}", &text[..start], &text[end..]))
}

/// Each file that is generated in whole or in part, as it should be.
fn files() -> Result<Vec<(String, String)>> {
    let declared = |file: &str, name| variants(&checkout().join(file), name);
    let effects = declared("engine/src/outcome/effect.rs", "Effect")?;
    let events = declared("engine/src/event/mod.rs", "EventKind")?;
    let mut files = vec![
        ("engine/src/outcome/effect_parts.rs".into(), rust::effect_parts(&effects)),
        ("hosts/c/src/event/kinds.rs".into(), rust::event_constants(&events)),
        (format!("{ADAPTER}/Effects.java"), java::effects_interface(&effects)),
    ];
    let wire = |file, name| declared(&format!("hosts/c/src/wire/{file}.rs"), name);
    for (file, name) in [("reader", "Tag"), ("calls", "Call"), ("tasks", "TaskForm")] {
        files.push((format!("{BINDING}/{name}.java"), java::numbered(name, &wire(file, name)?)));
    }
    let numbers = wire::lua_numbers(&wire("reader", "Tag")?, &wire("calls", "Call")?, &events);
    files.extend([
        ("hosts/c/src/wire/effects.rs".into(), wire::effect_writer(&effects)),
        (format!("{BINDING}/EffectReader.java"), wire::effect_reader(&effects)),
        ("hosts/luanti/tussle/wire_numbers.lua".into(), numbers),
    ]);
    let (effect, kind) = (format!("{BINDING}/Effect.java"), format!("{BINDING}/EventKind.java"));
    let records = java::records(&effects, &splice(&read(&effect)?, "effects", "")?)?;
    let gaps = manual::gaps(&read("host-harness/conformance/gaps.toml")?)?;
    let parts = [
        (&*effect, vec![("effects", records)]),
        (&*kind, vec![("events", java::event_kinds(&events))]),
        (
            "docs/events.md",
            vec![("events", manual::events(&events)), ("effects", manual::effects(&effects))],
        ),
        ("docs/hosts/differences.md", vec![("gaps", gaps)]),
        ("docs/mobs/mythicmobs.md", vec![("supported", manual::mythicmobs())]),
    ];
    for (file, parts) in parts {
        let text =
            parts.iter().try_fold(read(file)?, |text, (name, lines)| splice(&text, name, lines));
        files.push((file.to_owned(), text.with_context(|| file.to_owned())?));
    }
    Ok(files)
}

fn stale() -> Result<Vec<(String, String)>> {
    Ok(files()?
        .into_iter()
        .filter(|(file, text)| !read(file).is_ok_and(|old| old == *text))
        .collect())
}

fn main() -> Result<()> {
    for (file, text) in stale()? {
        fs::write(checkout().join(&file), text).with_context(|| file.clone())?;
        println!("wrote {file}");
    }
    Ok(())
}

#[test]
fn generated_files_are_current() {
    let stale: Vec<_> = stale().unwrap().into_iter().map(|(file, _)| file).collect();
    assert_eq!(stale, [""; 0], "run `cargo vocabulary`");
}

/// Lua has no compiler to say so.
#[test]
fn the_luanti_mod_carries_out_every_effect() {
    let files = checkout().join("hosts/luanti/tussle").read_dir().unwrap();
    let lua = String::from_iter(files.flat_map(|file| fs::read_to_string(file.unwrap().path())));
    let is_defined = |name: &String| {
        ["function effects.", "function rules.effects."]
            .iter()
            .any(|start| lua.contains(&format!("\n{start}{name}(")))
    };
    let effects = variants(&checkout().join("engine/src/outcome/effect.rs"), "Effect").unwrap();
    let effects = effects.iter().filter(|it| !it.is("in_core"));
    let missing = effects.map(declared::Variant::json_name).filter(|it| !is_defined(it));
    assert_eq!(Vec::from_iter(missing), [""; 0]);
}
