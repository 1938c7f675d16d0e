//! Scenarios under the conformance suite's probe, which does what a step tells it.

use crate::sandbox::Sandbox;

pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new("[[rules]]\nmodule = 'probe.wasm'");
    sandbox.write("map/probe.wasm", tussle_stock::PROBE);
    sandbox
}

/// A scenario whose steps come after the player and the cows `a` and `b` have entered, at x = 0, 2 and 8.
///
/// `TELL 'order', …;` in a step gives the probe orders, and `SAW 'line'` is a pattern for what it says.
pub fn scenario(head: &str, steps: &str) -> Sandbox {
    let steps = (steps.replace("TELL ", "custom = 'probe', data = [").replace(';', "]"))
        .replace("SAW ", "data = ");
    let cast = "{ join = 'player' }, { spawn = 'a', kind = 'cow' }, \
        { spawn = 'b', kind = 'cow', position = [8, 64, 0] }";
    let sandbox = sandbox();
    sandbox.scenario(format!("{head}\nstep = [{cast}, {steps}]"));
    sandbox
}

#[track_caller]
pub fn passes(steps: &str) {
    scenario("", steps).run("test map").gives(0, &["1 passed"]);
}
