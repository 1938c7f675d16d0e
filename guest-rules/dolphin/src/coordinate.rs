//! Coordinates as players read them.

/// Two decimals. As in Java, this rounds the shortest decimal that names the number, with ties away
/// from zero: 0.125 is `0.13` and 1.005 is `1.01`, where Rust's `{:.2}` gives `0.12` and `1.00`.
pub fn format(coordinate: f64) -> String {
    let shortest = coordinate.abs().to_string();
    let (whole, fraction) = shortest.split_once('.').unwrap_or((&shortest, ""));
    let Ok(thousandths) = format!("{whole}{fraction:0<3.3}").parse::<u64>() else {
        // A number this large has no fraction.
        return format!("{coordinate}.00");
    };
    let hundredths = thousandths.saturating_add(5) / 10;
    let sign = if coordinate < 0.0 && hundredths > 0 { "-" } else { "" };
    format!("{sign}{}.{:02}", hundredths / 100, hundredths % 100)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::format;

    #[test]
    fn ties_go_away_from_zero() {
        let cases = [
            (0.125, "0.13"),
            (-0.125, "-0.13"),
            (1.005, "1.01"),
            (99.995, "100.00"),
            (64.0, "64.00"),
            (-0.001, "0.00"),
            (-1e20, "-100000000000000000000.00"),
        ];
        for (coordinate, expected) in cases {
            assert_eq!(format(coordinate), expected);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn is_the_nearest_hundredth(coordinate in -3e7..3e7f64) {
            let text = format(coordinate);
            prop_assert_eq!(text.split_once('.').unwrap().1.len(), 2);
            prop_assert!((text.parse::<f64>().unwrap() - coordinate).abs() < 0.005_001);
        }
    }
}
