//! Amounts as the placeholders print them.

use smol_str::{SmolStr, format_smolstr};

/// `${value}`: rounded to one decimal. From a billion up it has an exponent, so it stays short.
pub fn tenths(amount: f64) -> SmolStr {
    if amount.abs() >= 1e9 {
        return format_smolstr!("{amount:.1E}");
    }
    // Every hit comes this way, and `format!` would cost more than the rest of it together.
    let tenths = (amount.abs() * 10.0 + 0.5) as u64;
    let mut bytes = *b"-0000000000.0";
    let mut start = bytes.len() - ".0".len();
    bytes[start + 1] += (tenths % 10) as u8;
    let mut whole = (tenths / 10) as u32;
    loop {
        start -= 1;
        bytes[start] += (whole % 10) as u8;
        whole /= 10;
        if whole == 0 {
            break;
        }
    }
    if amount < 0.0 && tenths > 0 {
        start -= 1;
        bytes[start] = b'-';
    }
    SmolStr::new_inline(str::from_utf8(&bytes[start..]).unwrap_or_default())
}

/// `${value}` as the mod's code prints it: cut downwards, and with two signs if negative.
pub fn cut(amount: f32) -> SmolStr {
    format_smolstr!("{}.{}", amount.floor() as i32, (amount * 10.0).floor() as i32 % 10)
}

/// `${value_rounded}`: the nearest 32-bit integer, with ties going up.
pub fn whole(amount: f32) -> SmolStr {
    format_smolstr!("{}", (f64::from(amount) + 0.5).floor() as i32)
}

/// `${value_raw}`: as Java prints a float.
pub fn raw(amount: f32) -> SmolStr {
    let plain = amount == 0.0 || (1e-3..1e7).contains(&amount.abs());
    let text = if plain { amount.to_string() } else { format!("{amount:E}") };
    let (digits, exponent) = text.split_at(text.find('E').unwrap_or(text.len()));
    let point = if digits.contains('.') { "" } else { ".0" };
    format_smolstr!("{digits}{point}{exponent}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn amounts_print_as_in_the_mod() {
        // The first three columns are the mod's own output.
        let table = [
            ("1.0", "1.0", "1", "1.0"),
            ("2.3", "2.3", "2", "2.3"),
            ("2.5", "2.5", "3", "2.5"),
            ("5.99", "5.9", "6", "6.0"),
            ("0.8999996", "0.8", "1", "0.9"),
            ("0.001", "0.0", "0", "0.0"),
            ("5.0E-4", "0.0", "0", "0.0"),
            ("9999999.0", "9999999.2", "9999999", "9999999.0"),
            ("1.0E7", "10000000.0", "10000000", "10000000.0"),
            ("3.4028235E38", "2147483647.7", "2147483647", "3.4E38"),
            ("-0.5", "-1.-5", "0", "-0.5"),
            ("-2.5", "-3.-5", "-2", "-2.5"),
        ];
        for row in table {
            let amount: f32 = row.0.parse().unwrap();
            assert_eq!(
                (&*raw(amount), &*cut(amount), &*whole(amount), &*tenths(amount.into())),
                row
            );
        }
        assert_eq!(tenths(-999_999_999.99), "-1000000000.0");
        assert_eq!(tenths(-0.04), "0.0");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_value_is_the_nearest_tenth(amount in -1e6..1e6f64) {
            prop_assert_eq!(tenths(amount), format!("{amount:.1}"));
        }

        #[test]
        fn every_amount_is_short_and_the_raw_one_exact(amount in proptest::num::f32::NORMAL) {
            prop_assert!(tenths(amount.into()).len() <= 13);
            prop_assert_eq!(raw(amount).parse(), Ok(amount));
        }
    }
}
