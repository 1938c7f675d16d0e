//! The way in for our own Java binding and Luanti mod, which ship with the library. It is not in the
//! header, and changes freely.
//!
//! A caller writes a call and its arguments one after another in a buffer that it keeps. The reply's
//! status and numbers overwrite the start of that buffer, and the rest of it, if any, is returned.

mod calls;
#[rustfmt::skip]
mod effects;
mod jni;
mod reader;
mod tasks;

use std::ffi::{CString, c_char};
use std::{ptr, slice};

use crate::boundary::{Failure, guarded};
use calls::Answer;
use reader::Reader;

/// # Safety
/// The buffer has at least `length` and 64 bytes, and no other thread uses it meanwhile.
#[inline]
unsafe fn call(buffer: *mut u8, length: usize) -> Option<Vec<u8>> {
    // SAFETY: the caller vouches for the buffer, and this borrow ends before it is written.
    let request = unsafe { slice::from_raw_parts(buffer, length) };
    let answer = guarded(|| calls::run(&mut Reader::new(request)));
    let Answer { status, numbers, rest } = answer.unwrap_or_else(|Failure { status, message }| {
        Answer { status, numbers: [0; 4], rest: Some(message.replace('\0', "\\0").into()) }
    });
    // SAFETY: these 40 bytes are within the buffer.
    unsafe {
        buffer.cast::<i64>().write_unaligned(i64::from(status).to_le());
        buffer.cast::<i64>().add(1).cast::<[u64; 4]>().write_unaligned(numbers.map(u64::to_le));
    }
    rest
}

/// cbindgen:ignore
///
/// For a call whose reply has a text or nothing. The caller frees that text.
///
/// # Safety
/// As for [`call`].
#[unsafe(no_mangle)]
unsafe extern "C" fn tussle_wire_call(buffer: *mut u8, length: usize) -> *mut c_char {
    // SAFETY: passed on to the caller.
    let text = unsafe { call(buffer, length) };
    text.map_or(ptr::null_mut(), |text| CString::new(text).unwrap_or_default().into_raw())
}
