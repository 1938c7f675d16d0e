//! Names the library on macOS. The default name is its path on the machine that built it, where a
//! program that was linked with it would then look for it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "macos") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libtussle_c.dylib");
    }
}
