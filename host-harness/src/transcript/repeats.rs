//! Particles that come again and again, as a trail's do. They are told once, with their number.

use std::collections::HashMap;

use tussle_engine::Effect;

use crate::world::{Entry, Happening, TICKS_PER_SECOND};

/// Fewer than this are each told.
const FEWEST: usize = 3;

/// Particles of one sort, with at most a second between one and the next.
#[derive(Clone, Copy)]
pub(super) struct Repeats {
    pub times: usize,
    /// From the first to the last.
    pub ticks: u64,
}

/// The entries that are to be told, each with the repeats that it stands for.
pub(super) fn thin_out(entries: &[Entry]) -> Vec<(&Entry, Option<Repeats>)> {
    let mut sorts = HashMap::<_, Vec<usize>>::new();
    for (index, entry) in entries.iter().enumerate() {
        if let Happening::Effect(Effect::Particle { particle, shape, color, .. }) = &entry.happening
        {
            sorts.entry((particle, shape, color)).or_default().push(index);
        }
    }
    let gap = |one: usize, next: usize| entries[next].tick - entries[one].tick;
    let is_soon = |&one: &usize, &next: &usize| gap(one, next) <= TICKS_PER_SECOND.into();
    let runs = sorts.values().flat_map(|indices| indices.chunk_by(is_soon));
    let mut told: Vec<_> = entries.iter().map(|entry| Some((entry, None))).collect();
    for run in runs.filter(|run| run.len() >= FEWEST) {
        let repeats = Repeats { times: run.len(), ticks: gap(run[0], run[run.len() - 1]) };
        run.iter().for_each(|&index| told[index] = None);
        told[run[0]] = Some((&entries[run[0]], Some(repeats)));
    }
    told.into_iter().flatten().collect()
}
