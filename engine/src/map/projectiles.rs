//! What a host that flies scripted projectiles must know of a map.

use std::sync::Arc;

use super::Map;
use crate::subscriptions::wider_radius;
use crate::{Details, Entity, EventKind, Symbol};

const SORT: usize = EventKind::Projectile as usize;

// For the host core, and no part of the interface.
#[doc(hidden)]
impl Map {
    /// As [`interest`](Self::interest), for the events of the projectiles of one name. With no parties,
    /// it says whether any of them could be wanted.
    pub fn projectile_interest(
        &self,
        name: &Symbol,
        parties: Option<[Option<&Entity>; 2]>,
    ) -> Option<f64> {
        let radii = self.rules.routes[SORT].iter().map(|(_, wanted)| {
            let radius = wanted.radius(parties.unwrap_or_default(), Some(name));
            radius.or((parties.is_none() && wanted.may_want_name(name)).then_some(0.0))
        });
        radii.fold(None, wider_radius)
    }

    pub fn projectile_details(&self) -> &Arc<Details> {
        self.details_of(self.rules.may_be_partial[SORT].then_some(SORT))
    }

    /// The fuel that a tick has for projectiles. It is less than would make a module short.
    pub fn projectile_budget(&self) -> u64 {
        let limits = &self.rules.context.limits;
        (limits.map_tick_fuel / 5 * 2).min(limits.module_tick_fuel / 3 * 2)
    }

    /// All the fuel that `projectile` events have used: in one module, and in the others.
    pub fn projectile_fuel(&self, id: &str) -> [u64; 2] {
        let mut fuel = [0u64; 2];
        for module in self.rules.routes[SORT].iter().map(|(at, _)| &self.rules.modules[*at]) {
            let sum = &mut fuel[usize::from(module.recipe.id != id)];
            *sum = sum.saturating_add(module.counters[SORT].fuel);
        }
        fuel
    }
}
