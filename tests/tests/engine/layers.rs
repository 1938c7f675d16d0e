//! A crate's top-level modules import each other one way only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The crates that are checked, by their source folders.
const FOLDERS: &[&str] = &["engine/src", "guest-rules/mobs/src"];

/// For each top-level module, the others that it imports, each with a file that does so.
type Imports = BTreeMap<String, BTreeMap<String, String>>;

/// A file's words, braces, commas and semicolons, without its comments and its tests.
fn tokens(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    let spaced = |c: char| match c {
        '{' | '}' | ',' | ';' => format!(" {c} "),
        _ if c.is_alphanumeric() || c == '_' => c.to_string(),
        _ => " ".into(),
    };
    let code = code.join("\n").replace("(crate)", "").replace("(super)", "");
    code.chars().map(spaced).collect::<String>().split_whitespace().map(String::from).collect()
}

/// The first name of each path in `a::b` or `{a::b, c}`.
fn first_names(tokens: &[String]) -> Vec<&String> {
    let (mut names, mut depth) = (Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from(token == "{") - i32::from(token == "}");
        match depth {
            ..=0 => return if index == 0 { vec![token] } else { names },
            1 if token == "{" || token == "," => names.extend(tokens.get(index + 1)),
            _ => {}
        }
    }
    names
}

fn imports(root: &Path) -> Imports {
    // The module behind each name at the crate's root: its own, and those that `lib.rs` takes from it.
    let lib = tokens(&root.join("lib.rs"));
    let modules: BTreeSet<_> =
        lib.windows(2).filter(|at| at[0] == "mod").map(|at| &at[1]).collect();
    let mut homes: BTreeMap<_, _> = modules.iter().map(|&module| (module, module)).collect();
    for statement in lib.split(|token| token == ";") {
        let mut home = None;
        for token in statement.iter().skip_while(|token| *token != "use") {
            home = modules.get(token).copied().or(home);
            homes.extend(home.filter(|_| !"{},".contains(token)).map(|home| (token, home)));
        }
    }

    let (mut imports, mut waiting) = (Imports::new(), vec![root.to_owned()]);
    while let Some(path) = waiting.pop() {
        let place = path.strip_prefix(root).unwrap().with_extension("");
        if place.ends_with("tests") || place == Path::new("lib") {
            continue;
        } else if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let from = place.iter().next().unwrap().to_str().unwrap();
            let to_root = vec!["super"; place.iter().filter(|part| *part != "mod").count()];
            let tokens = tokens(&path);
            let ends = (1..tokens.len()).filter(|&end| {
                tokens[end - 1] == "crate"
                    || tokens[end.saturating_sub(to_root.len())..end] == to_root
            });
            let used = ends.flat_map(|end| first_names(&tokens[end..]));
            for &to in used.filter_map(|name| homes.get(name)).filter(|to| **to != from) {
                let file = place.display().to_string().replace('\\', "/");
                imports.entry(from.into()).or_default().insert(to.clone(), file);
            }
        }
    }
    imports
}

/// The imports that are left when all those that cannot be part of a ring are taken away.
fn rings(root: &Path) -> Vec<String> {
    let mut imports = imports(root);
    loop {
        let before = imports.clone();
        imports.retain(|from, all| {
            all.retain(|to, _| before.contains_key(to));
            !all.is_empty() && before.values().any(|all| all.contains_key(from))
        });
        if imports == before {
            let mut all: Vec<_> =
                imports.values().flatten().map(|(to, file)| format!("{file} -> {to}")).collect();
            all.sort();
            return all;
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_ring() {
    for folder in FOLDERS {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
        assert!(!imports(&root).is_empty(), "no imports were found in {folder}");
        let rings = rings(&root);
        assert!(rings.is_empty(), "{folder} has a ring of imports: {rings:#?}");
    }
}

#[test]
fn a_ring_is_found_however_it_is_written() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("b")).unwrap();
    let write = |file: &str, code: &str| fs::write(root.path().join(file), code).unwrap();
    write("lib.rs", "mod a; mod b; mod c; mod d; pub use b::{B, Other}; pub use d::D;");
    write("a.rs", "use crate::{d::{X, Y}, Other};");
    write("b/inner.rs", "fn f() { super::super::c::g() }");
    write("c.rs", "/// Not [`crate::a`].\nfn g() {}");
    assert_eq!(rings(root.path()), [""; 0]);
    write("c.rs", "fn g() { crate::a::h() }");
    assert_eq!(rings(root.path()), ["a -> b", "b/inner -> c", "c -> a"]);
}
