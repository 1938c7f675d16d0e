//! Recordings: a damaged one plays only true events, and one with right checksums fails cleanly.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use tussle_engine::{Entity, Event, EventKind, RecordingError, Replay, ReplayStep};
use tussle_fuzz::engine::{ENGINE, damage, empty_map, sample_state, scratch};

fn events() -> [Event; 3] {
    let alex = Entity::player(1, "Alex");
    let hit = Event::hurt(alex.clone(), "fall", 2.5);
    [Event::about(EventKind::Join, alex), hit, Event::new(EventKind::Tick)]
}

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let ((_folder, path), mut map) = (scratch("a.rec"), empty_map());
    map.record(&path).unwrap();
    for event in events() {
        map.handle(&event).unwrap();
        map.restore(&sample_state());
    }
    map.stop_recording().unwrap();
    fs::read(path).unwrap()
});

/// Its steps, and whether it is said to be torn.
fn play(bytes: &[u8]) -> Result<(Vec<ReplayStep>, bool), RecordingError> {
    let (_folder, path) = scratch("a.rec");
    fs::write(&path, bytes).unwrap();
    let mut replay = Replay::open(&ENGINE, path)?;
    Ok((replay.by_ref().collect::<Result<_, _>>()?, replay.is_torn()))
}

/// Makes each frame's checksum right, so that the damage reaches what is behind it.
fn reseal(file: &mut [u8]) -> Option<()> {
    let mut rest = file.get_mut(12..)?;
    loop {
        let (head, tail) = rest.split_first_chunk_mut::<12>()?;
        let length = u32::from_le_bytes(*head.first_chunk()?);
        let (body, tail) = tail.split_at_mut_checked(length as usize)?;
        head[8..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        rest = tail;
    }
}

fuzz_target!(|edits: &[u8]| {
    let mut bytes = damage(&SOUND, edits);
    if let Ok((steps, is_torn)) = play(&bytes) {
        assert!(
            steps.iter().zip(events()).all(|(step, event)| step.is_same() && step.event == event)
        );
        // Only a file that was cut short may play in part, or one that looks so: the same change to a
        // frame's length and to its complement makes it end too soon.
        let changed = bytes.iter().zip(&*SOUND).filter(|(new, old)| new != old).count();
        let looks_cut = bytes.len() < SOUND.len() || (is_torn && changed >= 2);
        assert!(steps.len() == events().len() || looks_cut);
    } else {
        assert!(bytes != *SOUND);
    }
    reseal(&mut bytes);
    let _ = play(&bytes);
});
