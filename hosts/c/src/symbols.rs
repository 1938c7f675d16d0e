//! Names as numbers, so that an event holds no strings to copy or hash.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::sync::Mutex;

use tussle_engine::Symbol;

use crate::boundary::{Failure, Result, guarded, string};
use crate::handles::lock;

/// A kind, damage type, tag or key, from `tussle_symbol`. 0 is none.
pub type TussleSymbol = u32;

pub(crate) const MAX_BYTES: usize = 256;
const MAX_SYMBOLS: usize = 1 << 18;

static SYMBOLS: boxcar::Vec<Symbol> = boxcar::Vec::new();
static NUMBERS: Mutex<BTreeMap<&str, TussleSymbol>> = Mutex::new(BTreeMap::new());

/// The number for a name. It is the same in every map and lasts as long as the process, so keep it.
///
/// It is 0 if the name is NULL, is not UTF-8 or is over 256 bytes, or if there are already 262,144
/// symbols. Send such an event as JSON instead.
///
/// # Safety
/// `name` ends in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_symbol(name: *const c_char) -> TussleSymbol {
    // SAFETY: passed on to the caller.
    guarded(|| Ok(intern(unsafe { string("name", name) }?))).unwrap_or(0)
}

pub(crate) fn intern(name: &str) -> TussleSymbol {
    let mut numbers = lock(&NUMBERS);
    if let Some(&number) = numbers.get(name) {
        return number;
    }
    if name.len() > MAX_BYTES || numbers.len() == MAX_SYMBOLS {
        return 0;
    }
    let index = SYMBOLS.push(name.into());
    let number = index as TussleSymbol + 1;
    numbers.insert(SYMBOLS[index].as_str(), number);
    number
}

#[inline]
pub(crate) fn symbol(field: &str, number: TussleSymbol) -> Result<&'static Symbol> {
    let found = (number as usize).checked_sub(1).and_then(|index| SYMBOLS.get(index));
    found
        .ok_or_else(|| Failure::argument(field, format_args!("{number} is not from tussle_symbol")))
}

/// Cloning a long name counts references, which is dearer than comparing it.
#[inline]
pub(crate) fn assign(place: &mut Symbol, symbol: &Symbol) {
    if place != symbol {
        *place = symbol.clone();
    }
}
