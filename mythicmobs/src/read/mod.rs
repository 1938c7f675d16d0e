//! Reading a pack as it is written. Nothing here knows what it becomes.

mod line;
mod pack;
mod positional;
mod template;
mod yaml;

pub use line::{Call, Condition, Line, Test, members, split, weighted, words};
pub use pack::{Definition, Pack, Sort, SourceFile};
pub use positional::forms as positional_forms;
pub use template::inherit;
pub use yaml::{Node, Spot, Value};

/// Whether a name is one of these, which have spaces between them, in any letter case.
pub fn is_one_of(name: &str, names: &str) -> bool {
    // As bytes, it is several times as quick, and much of an import's time is spent here.
    names
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|own| own.eq_ignore_ascii_case(name.as_bytes()))
}
