//! What lasts through rebuilds, reloads and restarts: values, timers and the clock.
//!
//! ```no_run
//! use tussle_sdk::{Entity, state::Key};
//!
//! const KILLS: Key<u32> = Key::new("kills");
//!
//! fn count_kill(killer: Entity) {
//!     KILLS.set(killer, &(KILLS.get(killer).unwrap_or(0) + 1));
//! }
//! ```

use serde::{Serialize, de::DeserializeOwned};

use crate::Entity;
use crate::wit::state;

/// Whom a value or timer belongs to. An entity's are freed when it is removed for good.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Owner {
    Map,
    Entity(Entity),
}

impl From<Entity> for Owner {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

pub(crate) fn lower(owner: impl Into<Owner>) -> Option<u32> {
    match owner.into() {
        Owner::Map => None,
        Owner::Entity(entity) => Some(entity.0),
    }
}

/// Turns the bytes of a value stored under an older version into the present type.
pub type Migration<T> = fn(version: u32, bytes: &[u8]) -> Option<T>;

/// The name and type of a stored value. Values are encoded with postcard, which keeps no field
/// names: to change a type, give its key a new [`version`](Self::version).
pub struct Key<'a, T> {
    name: &'a str,
    version: u32,
    migrate: Migration<T>,
}

impl<'a, T> Key<'a, T> {
    /// A key at version 0.
    pub const fn new(name: &'a str) -> Self {
        Self { name, version: 0, migrate: |_, _| None }
    }

    /// Writes values under `version`, and reads those of any other version through `migrate`.
    pub const fn version(self, version: u32, migrate: Migration<T>) -> Self {
        Self { name: self.name, version, migrate }
    }

    pub fn delete(&self, owner: impl Into<Owner>) {
        state::delete(lower(owner), self.name);
    }
}

impl<T: Serialize + DeserializeOwned> Key<'_, T> {
    /// Reads the value.
    ///
    /// # Panics
    /// If it is stored but cannot be read as `T`. The call is then undone, so that the value is not
    /// mistaken for a missing one and overwritten.
    #[track_caller]
    pub fn get(&self, owner: impl Into<Owner>) -> Option<T> {
        let owner = lower(owner);
        let state::Head { version, length, a, b, c, d } = state::peek(owner, self.name)?;
        let (head, whole) = ([a, b, c, d].map(u64::to_le_bytes), &mut Vec::new());
        let bytes = match head.as_flattened().get(..length as usize) {
            Some(bytes) => bytes,
            None => {
                *whole = state::get(owner, self.name)?.bytes;
                whole
            }
        };
        let value =
            if version == self.version { decode(bytes) } else { (self.migrate)(version, bytes) };
        assert!(
            value.is_some(),
            "stored value `{}` (version {}) cannot be read as version {}: give its key a version and a migration",
            self.name,
            version,
            self.version
        );
        value
    }

    /// Writes the value, to last for ever.
    pub fn set(&self, owner: impl Into<Owner>, value: &T) {
        self.write(lower(owner), value, None);
    }

    /// Writes the value, to vanish after this many ticks.
    pub fn set_for(&self, owner: impl Into<Owner>, value: &T, ticks: u32) {
        self.write(lower(owner), value, Some(ticks));
    }

    fn write(&self, owner: Option<u32>, value: &T, ticks: Option<u32>) {
        let store = |bytes: &[u8]| state::set(owner, self.name, self.version, bytes, ticks);
        match postcard::to_slice(value, &mut [0; 64]) {
            Ok(small) => store(small),
            Err(_) => store(&postcard::to_stdvec(value).expect("postcard cannot encode this type")),
        }
    }
}

/// Reads stored bytes as a type, for use in a [`Migration`].
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Some(value),
        _ => None,
    }
}

/// An owner's keys that start with `prefix`, in byte order.
pub fn keys(owner: impl Into<Owner>, prefix: &str) -> impl Iterator<Item = String> {
    let owner = lower(owner);
    let next = move |after: Option<&str>| state::next_key(owner, prefix, after);
    std::iter::successors(next(None), move |key| next(Some(key)))
}

/// The map's clock, in ticks. There are 20 in a second.
pub fn now() -> u64 {
    state::now()
}

/// Starts a timer that fires once, replacing any of the same name. To repeat, set it again when it
/// fires. An unloaded owner's timers wait.
pub fn set_timer(owner: impl Into<Owner>, name: &str, ticks: u32) {
    set_timer_with_nearby(owner, name, ticks, 0.0);
}

/// Like [`set_timer`], and asks for the entities within `radius` of the owner when it fires.
pub fn set_timer_with_nearby(owner: impl Into<Owner>, name: &str, ticks: u32, radius: f64) {
    state::set_timer(lower(owner), name, ticks, radius);
}

pub fn cancel_timer(owner: impl Into<Owner>, name: &str) {
    state::cancel_timer(lower(owner), name);
}

/// The ticks left on a timer, if it is running.
pub fn timer(owner: impl Into<Owner>, name: &str) -> Option<u32> {
    state::timer(lower(owner), name)
}
