//! What is shown while there is a wait.

use tussle_tests::Guest;

use crate::sandbox::{Run, Sandbox, tussle};

/// A map whose module is padded to 4 MiB with a custom section.
fn large_module() -> Sandbox {
    let sandbox = Sandbox::with_guest(Guest::default());
    let section = [0, 0x80, 0x80, 0x80, 0x02];
    sandbox.write(
        "map/guest.wasm",
        [Guest::default().wasm(), section.into(), vec![0; 4 << 20]].concat(),
    );
    sandbox
}

#[test]
fn with_no_terminal_only_a_long_compile_gets_a_line() {
    let errors = |sandbox: Sandbox, args: &str| {
        Run::of(tussle(sandbox.path(), args).env("TUSSLE_CACHE", ""), b"").gives(0, &[]).err
    };
    assert!(errors(large_module(), "check map").starts_with("compiling a module of 4.01 MiB, "));
    assert_eq!(errors(Sandbox::with_guest(Guest::default()), "sim map --fights 1"), "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_a_spinner_and_a_bar() {
    let sandbox = large_module();
    // util-linux's `script` runs a command on a terminal of its own.
    let output = std::process::Command::new("script")
        .args(["-qec", "stty cols 80 rows 24; \"$TUSSLE\" sim map --fights 1", "/dev/null"])
        .envs([("TUSSLE", env!("CARGO_BIN_EXE_tussle")), ("TUSSLE_CACHE", "")])
        .envs([("SHELL", "/bin/sh"), ("TERM", "xterm")])
        .env_remove("NO_COLOR")
        .current_dir(sandbox.path())
        .output()
        .expect("this test needs `script`");
    let screen = String::from_utf8_lossy(&output.stdout);
    for piece in ["compiling a module of 4.01 MiB (", "/24 fights, "] {
        assert!(screen.contains(piece), "no {piece:?} in {screen:?}");
    }
}
