//! A stored value's bytes.

use std::ops::Deref;
use std::sync::Arc;

/// The most bytes that are kept in place, and that `state.peek` gives.
const SMALL: usize = 32;

/// Bytes that are cheap to copy, as every write is copied for undoing and for saving.
#[derive(Clone, Debug)]
pub(crate) enum Bytes {
    /// Zeros follow the length, so that the whole array can be given to a guest.
    Small {
        bytes: [u8; SMALL],
        length: u32,
    },
    Large(Arc<[u8]>),
}

impl Bytes {
    #[inline]
    pub(crate) fn new(from: &[u8]) -> Self {
        let mut bytes = Self::Small { bytes: [0; SMALL], length: 0 };
        bytes.set(from);
        bytes
    }

    #[inline]
    pub(super) fn set(&mut self, from: &[u8]) {
        match self {
            Self::Small { bytes, length } if from.len() <= SMALL => {
                (*bytes, *length) = ([0; SMALL], from.len() as u32);
                bytes[..from.len()].copy_from_slice(from);
            }
            _ => self.replace(from),
        }
    }

    #[cold]
    fn replace(&mut self, from: &[u8]) {
        *self = if from.len() <= SMALL { Self::new(from) } else { Self::Large(from.into()) };
    }

    /// The first bytes as little-endian words, with zeros past the end.
    #[inline]
    pub(crate) fn head(&self) -> [u64; 4] {
        let head = match self {
            Self::Small { bytes, .. } => bytes,
            Self::Large(bytes) => bytes.first_chunk().unwrap_or(&[0; SMALL]),
        };
        std::array::from_fn(|index| u64::from_le_bytes(head.as_chunks().0[index]))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Small { bytes, length } => &bytes[..SMALL.min(*length as usize)],
            Self::Large(bytes) => bytes,
        }
    }
}
