//! Timing on a machine that may be noisy. `benches/peers` uses this file too.

use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
const BATCH: Duration = Duration::from_millis(20);

/// Does one unit of work for each number in a range.
pub type Batch<'a> = Box<dyn FnMut(std::ops::Range<usize>) + 'a>;

/// A [`Batch`] of one step, which is given a rising count.
pub fn batch<'a, T>(mut step: impl FnMut(usize) -> T + 'a) -> Batch<'a> {
    Box::new(move |range| range.for_each(|index| drop(std::hint::black_box(step(index)))))
}

/// The nanoseconds per step of each contender: its best of 15 batches of about 20 ms. Contenders take
/// turns, so that a slow spell falls on all of them.
pub fn race(contenders: &mut [Batch<'_>]) -> Vec<f64> {
    let count = contenders.len();
    let mut done = vec![0; count];
    let mut time = |which: usize, steps: usize| {
        let began = Instant::now();
        contenders[which](done[which]..done[which] + steps);
        done[which] += steps;
        began.elapsed()
    };
    let sizes: Vec<usize> = (0..count)
        .map(|which| {
            (0..)
                .map(|power| 1 << power)
                .find(|&steps| time(which, steps) >= BATCH / 2)
                .unwrap_or(1)
        })
        .collect();
    let mut best = vec![f64::INFINITY; sizes.len()];
    for _ in 0..ROUNDS {
        for (which, &steps) in sizes.iter().enumerate() {
            best[which] = best[which].min(time(which, steps).as_nanos() as f64 / steps as f64);
        }
    }
    best
}
