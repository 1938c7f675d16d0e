//! The words of an order. A wrong one panics, which the suite shows as a fault.

use tussle_sdk::{Entity, Vector};

use crate::seeing::labelled;

pub fn who(label: &str) -> Entity {
    labelled(label).unwrap_or_else(|| panic!("nobody is called `{label}`"))
}

pub fn number(word: &str) -> f64 {
    word.parse().unwrap_or_else(|_| panic!("`{word}` is not a number"))
}

pub fn count(word: &str) -> u32 {
    number(word) as u32
}

pub fn vector(word: &str) -> Vector {
    let axes: Vec<_> = word.split(',').map(number).collect();
    Vector::new(axes[0], axes[1], axes[2])
}

/// The members of the first word, which has commas between them. With no word there are none.
pub fn list<'a>(words: &[&'a str]) -> Vec<&'a str> {
    words.first().map_or(Vec::new(), |word| word.split(',').collect())
}

/// The value of the word `key=value`.
pub fn option<'a>(words: &[&'a str], key: &str) -> Option<&'a str> {
    words.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
}
