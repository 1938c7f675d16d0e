//! Reading a pack as it is written. Nothing here knows what it becomes.

mod line;
mod pack;
mod positional;
mod template;
mod yaml;

pub use line::{Call, Condition, Line, Test, members, split, words};
pub use pack::{Definition, Pack, Sort, SourceFile};
pub use positional::forms as positional_forms;
pub use template::inherit;
pub use yaml::{Node, Spot, Value};
