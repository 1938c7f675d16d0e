//! Events as JSON: one that is accepted is written and read back whole, and a map takes it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_engine::Event;
use tussle_fuzz::engine::empty_map;

fuzz_target!(|json: &[u8]| {
    let Ok(event) = Event::from_json(json) else { return };
    let outcome = empty_map().handle(&event).unwrap();
    assert_eq!((outcome.cancelled, outcome.amount), (false, event.amount));

    // A message has many spellings, so its round trip is left to the target `text`.
    let mut event = event;
    event.message = None;
    assert_eq!(Event::from_json(serde_json::to_vec(&event).unwrap()), Ok(event));
});
