//! What a skill's callers may bring it.

/// Each flag is set if it holds for any caller, so that one list serves them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Context {
    /// It is run for several targets together.
    pub has_group: bool,
    /// Its target is a place.
    pub is_placed: bool,
    /// It is run once at each of several places.
    pub has_many_places: bool,
    /// A radius would not be measured from `self` unless it says so.
    pub is_away: bool,
    /// Its origin is a projectile.
    pub is_in_flight: bool,
    /// It was then run at another place, which is the origin for `mobs`.
    pub has_left_flight: bool,
    /// There is no event that could be cancelled.
    pub lacks_cancel: bool,
    /// There is no hit to ask about.
    pub lacks_hit: bool,
    /// It is run by an event of its own, which does not know what set off its caller.
    pub has_lost_trigger: bool,
    /// It is for a kill message, whose target is the victim.
    pub is_killing: bool,
    /// Its caster's power grows with its level.
    pub has_power: bool,
    /// An earlier line of this list has summoned mobs, which are not there until the next tick.
    pub has_summoned: bool,
}

impl Context {
    /// That of a list which is run by a timer, a signal or the like.
    pub fn apart() -> Self {
        Self::default().later()
    }

    /// That of a projectile's lists.
    pub fn in_flight() -> Self {
        Self {
            is_placed: true,
            is_away: true,
            is_in_flight: true,
            has_lost_trigger: true,
            ..Self::apart()
        }
    }

    /// The same after a wait.
    pub fn later(self) -> Self {
        Self { lacks_cancel: true, lacks_hit: true, has_summoned: false, ..self }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            has_group: self.has_group | other.has_group,
            is_placed: self.is_placed | other.is_placed,
            has_many_places: self.has_many_places | other.has_many_places,
            is_away: self.is_away | other.is_away,
            is_in_flight: self.is_in_flight | other.is_in_flight,
            has_left_flight: self.has_left_flight | other.has_left_flight,
            lacks_cancel: self.lacks_cancel | other.lacks_cancel,
            lacks_hit: self.lacks_hit | other.lacks_hit,
            has_lost_trigger: self.has_lost_trigger | other.has_lost_trigger,
            has_power: self.has_power | other.has_power,
            is_killing: false,
            has_summoned: false,
        }
    }
}
