//! What needs a world to show: the scenarios in `tests/mobs`.

use tussle::scenario::Runner;
use tussle_tests::{Lane, checkout};

#[test]
fn the_scenarios_pass() {
    Runner::new(Lane::Direct.engine(), checkout().join("tests/mobs")).assert_all_pass();
}
