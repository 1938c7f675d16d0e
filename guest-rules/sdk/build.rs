//! Hands the interface to wit-bindgen, whose macro takes only a path or a literal.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let source = tussle_wit::SOURCE;
    let call = format!(
        r#"wit_bindgen::generate!({{
            inline: {source:?},
            pub_export_macro: true,
            export_macro_name: "export_world",
            additional_derives: [PartialEq],
        }});"#
    );
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(out.join("bindings.rs"), call)
}
