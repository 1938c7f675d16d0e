//! Mechanics. Each is one function, which reads its attributes and gives its actions.

mod auras;
mod blocks;
mod body;
mod commands;
mod flow;
mod items;
mod messages;
mod minds;
mod motion;
mod particles;
mod projectiles;
mod spectacle;
mod variables;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use commands::{refuse_own, refuse_sudo};
pub use flow::{ANY_SIGNAL, one_of};

use super::{Args, Known};
use crate::read::is_one_of;
use crate::remark::{Carried, Reason};
use crate::write::Table;

type Actions = Carried<Vec<Table>>;

pub type Mechanic = Known<fn(&mut Args<'_, '_>) -> Actions>;

/// The mechanics of other plugins.
const OF_PLUGINS: [(&str, &str); 5] = [
    (
        "changepart lockmodel lockhead bodyclamp defaultstate partvisibility partvis hitboxconfig \
         bindhitbox submodel swapmodel tint mountmodel dismountmodel dismountall remapmodel \
         setmodeltag leashself linkmodel enchant brightness modifystate vfx \
         bodyrotation setitemmodel",
        "ModelEngine",
    ),
    ("disguisemodify doppleganger disguiseasblock", "LibsDisguises"),
    ("fawepaste undopaste", "FastAsyncWorldEdit"),
    ("mmodamage mmoitems", "MMOItems"),
    ("consumeuseditem furniturestate reloaditem", "MythicCrucible"),
];

pub fn all() -> impl Iterator<Item = &'static Mechanic> {
    let on_bodies = [
        flow::ALL,
        commands::ALL,
        body::ALL,
        motion::ALL,
        minds::ALL,
        projectiles::ALL,
        auras::ALL,
    ];
    let others =
        [variables::ALL, items::ALL, messages::ALL, particles::ALL, spectacle::ALL, blocks::ALL];
    on_bodies.into_iter().chain(others).flatten()
}

static BY_NAME: LazyLock<HashMap<&str, &Mechanic>> = LazyLock::new(|| {
    all().flat_map(|it| it.names.split(' ').map(move |name| (name, it))).collect()
});

/// `effect:` before a name may be left out, unless a mechanic has that name too.
pub fn find(written: &str) -> Carried<&'static Mechanic> {
    let written = written.to_lowercase();
    let effect =
        ["effect:", "effects:", "e:"].iter().find_map(|prefix| written.strip_prefix(prefix));
    let name = effect.unwrap_or(&written);
    let named = |name: &str| BY_NAME.get(name).copied();
    effect.and_then(|name| named(&format!("effect:{name}"))).or_else(|| named(name)).ok_or_else(
        || {
            let plugin = OF_PLUGINS.iter().find(|it| is_one_of(name, it.0));
            plugin.map_or_else(|| Reason::unsupported("mechanic", name), |it| Reason::needs(it.1))
        },
    )
}
