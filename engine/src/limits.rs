//! How much a module and a map may use.

use serde::{Deserialize, Serialize};

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident = $default:expr;)*) => {
        /// How much a module and a map may use. Sizes are in bytes. One fuel is about one
        /// WebAssembly instruction, and 10 million is about 8 ms of a tight loop.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Limits {
            $($(#[$doc])* pub $name: u64,)*
        }

        impl Default for Limits {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Limits {
            /// The name of every limit, as `[limits]` in `map.toml` has it.
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            pub(crate) fn by_name(&mut self, name: &str) -> Option<&mut u64> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

limits! {
    /// Fuel for one call into a module, imports included. 10 million.
    call_fuel = 10_000_000;
    /// Fuel for one module in one tick. It applies once the host sends ticks. 30 million.
    module_tick_fuel = 30_000_000;
    /// Fuel for all of a map's modules in one tick. 50 million.
    map_tick_fuel = 50_000_000;
    /// Fuel for a module to start. 5 billion.
    start_fuel = 5_000_000_000;
    /// All of a module's memories together. 64 MiB.
    memory = 64 * MIB;
    /// All of a module's table entries together. 100,000.
    table_entries = 100_000;
    /// Effects from one call. 1,024.
    effects = 1024;
    /// One text. 32 KiB.
    text = 32 * KIB;
    /// All that one module stores. 64 MiB.
    state = 64 * MIB;
    /// One stored value. 1 MiB.
    value = MIB;
    /// One module's running timers. 100,000.
    timers = 100_000;
    /// One instance's symbols. 65,536.
    symbols = 65_536;
    /// What one call logs. 16 KiB.
    log = 16 * KIB;
    /// One module's file. 64 MiB.
    module_file = 64 * MIB;
    /// One other file of a map. 16 MiB.
    asset_file = 16 * MIB;
    /// All the other files that a map's modules read. 256 MiB.
    assets = 256 * MIB;
    /// How many effects in a row may each cause the next event. 8.
    chain_depth = 8;
    /// How many events one event may lead to, in all. 1,024.
    chain_events = 1024;
    /// How many faults close together put a module to rest. 5.
    faults_before_rest = 5;
}
