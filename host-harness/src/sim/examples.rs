//! Which of a matchup's fights are worth watching.

use std::cmp::Ordering;

/// The typical fight is the middle one of this many, from the first.
const SAMPLE: u64 = 101;

/// How badly a fight went for the players. The first figure counts most.
type Trouble = [f64; 3];

/// It comes to the same in whatever order fights are noted.
#[derive(Clone, Debug, Default)]
pub(super) struct Examples {
    sample: Vec<(u64, Trouble)>,
    worst: Option<(u64, Trouble)>,
}

/// Of two that went alike, the earlier is the worse.
fn compare(one: &(u64, Trouble), other: &(u64, Trouble)) -> Ordering {
    let figures = one.1.iter().zip(&other.1).map(|(one, other)| one.total_cmp(other));
    figures.fold(Ordering::Equal, Ordering::then).then(other.0.cmp(&one.0))
}

impl Examples {
    pub fn note(&mut self, number: u64, trouble: Trouble) {
        self.sample.extend((number < SAMPLE).then_some((number, trouble)));
        self.worst = self.worst.into_iter().chain([(number, trouble)]).max_by(compare);
    }

    pub fn absorb(&mut self, other: &Self) {
        self.sample.extend(&other.sample);
        self.worst = self.worst.into_iter().chain(other.worst).max_by(compare);
    }

    /// The numbers of a typical fight and of the worst. None if there was no fight.
    pub fn numbers(&self) -> Option<[u64; 2]> {
        let mut sample = self.sample.clone();
        sample.sort_by(compare);
        let worst = self.worst?;
        Some([sample.get(sample.len() / 2).unwrap_or(&worst).0, worst.0])
    }
}
