//! Which IDs are held, as a bitmap of two levels.
//!
//! The 32,768 bits are stored as 64 pages, and one word says which pages are full. Finding the next
//! free ID therefore reads at most two pages, however few IDs are left.

use serde::{Deserialize, Serialize};

/// IDs are below this, and never 0.
pub const ID_LIMIT: u16 = 1 << 15;

const PAGE_IDS: u16 = 512;

/// A bit for each of 512 IDs, set if it is held.
pub type Page = [u64; 8];

/// Where pages are kept. One that was never written is all zeros.
pub trait Pages {
    fn read(&self, number: u16) -> Page;
    fn write(&mut self, number: u16, page: &Page);
}

/// The upper level of the bitmap, and where the search for a free ID goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    /// The ID given last.
    pub counter: u16,
    full_pages: u64,
}

impl Pool {
    /// A pool with every ID free, whose first ID is the one after `counter`.
    pub fn new(counter: i32) -> Self {
        Self { counter: counter.rem_euclid(ID_LIMIT.into()) as u16, full_pages: 0 }
    }

    /// Holds the first free ID after the counter, going round to 1 after 32,767.
    pub fn allocate(&mut self, pages: &mut impl Pages) -> Option<u16> {
        let next = (self.counter + 1) % ID_LIMIT;
        let id = first_free(pages, next).or_else(|| {
            // The page of `next` comes last in this order, for the IDs before `next`.
            let after = u32::from(next / PAGE_IDS) + 1;
            let skipped = self.full_pages.rotate_right(after).trailing_ones();
            first_free(pages, ((after + skipped) % u64::BITS) as u16 * PAGE_IDS)
        })?;
        self.claim(pages, id);
        self.counter = id;
        Some(id)
    }

    /// Holds a particular ID, if it is one and is free.
    pub fn claim(&mut self, pages: &mut impl Pages, id: u16) -> bool {
        (1..ID_LIMIT).contains(&id) && self.mark(pages, id, true)
    }

    pub fn release(&mut self, pages: &mut impl Pages, id: u16) {
        self.mark(pages, id, false);
    }

    /// Returns whether that changed anything.
    fn mark(&mut self, pages: &mut impl Pages, id: u16, held: bool) -> bool {
        let number = id / PAGE_IDS;
        let mut page = read(pages, number);
        let (word, bit) = (usize::from(id % PAGE_IDS / 64), 1 << (id % 64));
        if (page[word] & bit != 0) == held {
            return false;
        }
        page[word] ^= bit;
        pages.write(number, &page);
        self.full_pages &= !(1 << number);
        self.full_pages |= u64::from(page == [u64::MAX; 8]) << number;
        true
    }
}

/// A page, with 0 marked as held so that it is never given.
fn read(pages: &impl Pages, number: u16) -> Page {
    let mut page = pages.read(number);
    page[0] |= u64::from(number == 0);
    page
}

/// The first free ID from `from` to the end of its page.
fn first_free(pages: &impl Pages, from: u16) -> Option<u16> {
    let page = read(pages, from / PAGE_IDS);
    let mut passed = (1 << (from % 64)) - 1;
    (from % PAGE_IDS / 64..8).find_map(|word| {
        let held = page[usize::from(word)] | std::mem::take(&mut passed);
        (held != u64::MAX).then(|| from - from % PAGE_IDS + word * 64 + held.trailing_ones() as u16)
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    struct Memory {
        pages: [Page; 64],
        reads: Cell<u32>,
    }

    impl Memory {
        fn filled(word: u64) -> Self {
            Self { pages: [[word; 8]; 64], reads: Cell::new(0) }
        }
    }

    impl Pages for Memory {
        fn read(&self, number: u16) -> Page {
            self.reads.set(self.reads.get() + 1);
            self.pages[usize::from(number)]
        }

        fn write(&mut self, number: u16, page: &Page) {
            self.pages[usize::from(number)] = *page;
        }
    }

    #[test]
    fn every_id_is_given_once_and_then_none() {
        let (mut pool, mut pages) = (Pool::new(-3), Memory::filled(0));
        let given: Vec<_> = std::iter::from_fn(|| pool.allocate(&mut pages)).collect();
        assert!(given.into_iter().eq((32_766..ID_LIMIT).chain(1..32_766)));
    }

    #[test]
    fn only_a_free_id_can_be_claimed() {
        let (mut pool, mut pages) = (Pool::new(0), Memory::filled(0));
        let claimed = [1, 1, 0, ID_LIMIT].map(|id| pool.claim(&mut pages, id));
        assert_eq!(claimed, [true, false, false, false]);
        assert_eq!(pool.allocate(&mut pages), Some(2));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_nearly_full_pool_gives_its_free_ids_in_turn_for_a_few_reads(
            counter in 0..ID_LIMIT,
            offsets in prop::collection::vec(prop_oneof![0..ID_LIMIT, 32_200..ID_LIMIT], 0..8),
        ) {
            let mut pool = Pool { counter, full_pages: u64::MAX };
            let mut pages = Memory::filled(u64::MAX);
            let mut free: BTreeSet<_> = offsets.iter().map(|by| (counter + by) % ID_LIMIT).collect();
            free.remove(&0);
            free.iter().for_each(|&id| pool.release(&mut pages, id));
            for &id in free.range(counter + 1..).chain(free.range(..=counter)) {
                pages.reads.set(0);
                prop_assert_eq!(pool.allocate(&mut pages), Some(id));
                prop_assert!(pages.reads.get() <= 3);
            }
            prop_assert_eq!(pool.allocate(&mut pages), None);
        }
    }
}
