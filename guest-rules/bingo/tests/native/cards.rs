use std::collections::BTreeSet;

use proptest::prelude::*;
use tussle_bingo::card::{Card, Cell, Line, fingerprint, shuffled};

fn card(side: u8, marked: impl Fn(u8, u8) -> bool) -> Card {
    let cell =
        |at: u8| Cell { slot: 0, fingerprint: 0, marked: marked(at / side + 1, at % side + 1) };
    Card { side, cells: (0..side * side).map(cell).collect() }
}

#[test]
fn every_row_column_and_full_diagonal_wins() {
    for side in 3..=9 {
        for n in 1..=side {
            assert_eq!(card(side, |row, _| row == n).full_line(), Some(Line::Row(n)));
            assert_eq!(card(side, |_, column| column == n).full_line(), Some(Line::Column(n)));
        }
        assert_eq!(card(side, |row, column| row == column).full_line(), Some(Line::Diagonal));
        assert_eq!(
            card(side, |row, column| row + column == side + 1).full_line(),
            Some(Line::Antidiagonal)
        );
        assert_eq!(card(side, |row, column| row != column).full_line().is_some(), side % 2 == 0);
        assert_eq!(card(side, |row, column| column == row % side + 1).full_line(), None);
    }
}

#[test]
fn every_order_comes_from_exactly_one_run_of_rolls() {
    let order = |mut rolls: usize| {
        let below = |bound| {
            let roll = rolls % bound;
            rolls /= bound;
            roll
        };
        shuffled(5, below).collect::<Vec<_>>()
    };
    assert_eq!((0..120).map(order).collect::<BTreeSet<_>>().len(), 120);
}

#[test]
fn fingerprints_stay_as_stored_cards_have_them() {
    assert_eq!(fingerprint("a"), 0xE40C_292C);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_draw_has_no_repeats(count in 1..200usize, rolls: [usize; 16]) {
        let mut rolls = rolls.into_iter().cycle();
        let drawn: BTreeSet<_> = shuffled(count, |bound| rolls.next().unwrap() % bound).collect();
        prop_assert_eq!(drawn, (0..count).collect());
    }
}
