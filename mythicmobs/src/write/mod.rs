//! The TOML that is written, and the names in it.

mod names;
mod page;
mod value;

pub use names::{Namespace, snake};
pub use page::{Page, Section};
pub(crate) use value::table;
pub use value::{Entry, Number, Table, Toml, quoted, time};
