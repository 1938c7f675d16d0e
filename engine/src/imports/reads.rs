//! What modules read of each sort of event, so that a host need send no more.
//!
//! The first event of a sort comes whole, and its getters are noted. If a later call reads what was not
//! sent, it is stopped before it gets an answer. The event is then undone, and asked for whole.

use std::sync::Arc;

use super::{Call, Result, Violation};
use crate::{Details, FaultKind, ItemDetail, Listing, Roles, Symbol};

/// With more properties, slots or relations than this, a host is asked for all of them. That bounds
/// how often a module can have an event run twice.
const MOST_KEYS: usize = 64;

/// Listing entities and writing items' data are dear. They stop once they have gone unread for about
/// as much work as running an event again takes: listing this many entities.
const PATIENCE: usize = 8192;

/// What the item data of one event counts for.
const ITEM_DATA: usize = 32;

/// After this many events with every key, what is read is learned afresh.
const EVENTS_WITH_EVERY_KEY: usize = 2 * PATIENCE;

/// One thing that a module has read.
#[derive(Clone, Copy)]
pub(crate) enum Read<'a> {
    /// Any name, property, slot or relation of these.
    Of(Roles),
    Property(&'a Symbol),
    Slot(&'a Symbol),
    Relation(&'a Symbol),
    EveryKey,
    Name,
    Weapon,
    Items(ItemDetail),
    Nearby(Listing),
}

#[derive(Default)]
pub(crate) struct Reads {
    sorts: Vec<Sort>,
    /// None for a host that sends everything.
    in_hand: Option<InHand>,
    has_missed: bool,
    wants_ties: bool,
}

#[derive(Clone, Copy)]
struct InHand {
    sort: usize,
    is_partial: bool,
    /// Without one, nobody is nearby whatever is asked for.
    has_radius: bool,
}

#[derive(Default)]
struct Sort {
    /// Their number is that of a whole event from when they change until the event ends.
    details: Arc<Details>,
    /// Whether its next event may be partial.
    is_known: bool,
    /// The work that has gone unread.
    idle_listing: usize,
    idle_data: usize,
    idle_keys: usize,
}

impl Sort {
    /// Whether this was being sent. From now on it is.
    #[inline(always)]
    fn note(&mut self, read: Read<'_>) -> bool {
        let details = &*self.details;
        let is_sent = match read {
            Read::Of(roles) => details.of.with(roles) == details.of,
            Read::Property(key) => details.properties.contains(key) || details.every_key,
            Read::Slot(key) => details.slots.contains(key) || details.every_key,
            Read::Relation(key) => details.relations.contains(key) || details.every_key,
            Read::EveryKey => {
                self.idle_keys = 0;
                details.every_key
            }
            Read::Name => details.names,
            Read::Weapon => details.weapon,
            Read::Items(detail) => {
                self.idle_data *= usize::from(detail < details.items);
                detail <= details.items
            }
            Read::Nearby(listing) => {
                self.idle_listing *= usize::from(listing < details.nearby);
                listing <= details.nearby
            }
        };
        if !is_sent {
            self.add(read);
        }
        is_sent
    }

    #[cold]
    fn add(&mut self, read: Read<'_>) {
        let details = self.change();
        match read {
            Read::Of(roles) => details.of = details.of.with(roles),
            Read::Property(key) => details.properties.push(key.clone()),
            Read::Slot(key) => details.slots.push(key.clone()),
            Read::Relation(key) => details.relations.push(key.clone()),
            Read::EveryKey => details.every_key = true,
            Read::Name => details.names = true,
            Read::Weapon => details.weapon = true,
            Read::Items(detail) => details.items = detail,
            Read::Nearby(listing) => details.nearby = listing,
        }
        if details.properties.len() + details.slots.len() + details.relations.len() > MOST_KEYS {
            (details.properties, details.slots, details.relations) = Default::default();
            details.every_key = true;
        }
    }

    #[cold]
    fn add_ties(&mut self) {
        self.note(Read::Of(Roles { subject: true, attacker: true, ..Roles::default() }));
        for relation in ["owner", "target", "vehicle", "passenger"] {
            self.note(Read::Relation(&relation.into()));
        }
    }

    fn change(&mut self) -> &mut Details {
        let details = Arc::make_mut(&mut self.details);
        details.number = Details::WHOLE;
        details
    }

    /// Counts an event's dear details as unread, until it reads them.
    #[inline]
    fn wait(&mut self, listed: usize) {
        if self.details.nearby > Listing::Nobody {
            self.idle_listing += listed;
        }
        if self.details.items == ItemDetail::Whole {
            self.idle_data += ITEM_DATA;
        }
        self.idle_keys += usize::from(self.details.every_key);
    }

    #[cold]
    fn revise(&mut self) {
        if self.idle_listing > PATIENCE {
            let had_mobs = self.details.nearby == Listing::Everyone;
            self.change().nearby = if had_mobs { Listing::Players } else { Listing::Nobody };
            self.idle_listing = 0;
        }
        if self.idle_data > PATIENCE {
            self.change().items = ItemDetail::Named;
            self.idle_data = 0;
        }
        if self.idle_keys > EVENTS_WITH_EVERY_KEY {
            *self = Self::default();
        }
        self.change().number = Details::new_number();
    }
}

impl Reads {
    #[inline]
    pub(crate) fn details(&self, sort: usize) -> &Arc<Details> {
        let known = self.sorts.get(sort).filter(|sort| sort.is_known);
        known.map_or(Details::whole(), |sort| &sort.details)
    }

    /// Begins an event. `listed` is how many are nearby, if it has a radius.
    #[inline]
    pub(crate) fn begin(&mut self, sort: usize, is_partial: bool, listed: Option<usize>) {
        if self.sorts.len() <= sort {
            self.sorts.resize_with(sort + 1, Sort::default);
        }
        // The search costs something even if it finds nobody.
        self.sorts[sort].wait(listed.map_or(0, |count| count + 1));
        self.in_hand = Some(InHand { sort, is_partial, has_radius: listed.is_some() });
    }

    /// Ends an event, and says whether it had all that was read. One that was cut short by a question
    /// has not shown all that its sort reads.
    #[inline]
    pub(crate) fn end(&mut self, has_asked: bool) -> bool {
        let has_missed = std::mem::take(&mut self.has_missed);
        if let Some(InHand { sort, .. }) = self.in_hand.take() {
            let sort = &mut self.sorts[sort];
            sort.is_known = !has_missed & (sort.is_known | !has_asked);
            if std::mem::take(&mut self.wants_ties) {
                sort.add_ties();
            }
            let is_idle = sort.idle_listing.max(sort.idle_data) > PATIENCE
                || sort.idle_keys > EVENTS_WITH_EVERY_KEY;
            if is_idle || sort.details.number == Details::WHOLE {
                sort.revise();
            }
        }
        !has_missed
    }

    #[inline]
    pub(crate) fn is_partial(&self) -> bool {
        self.in_hand.is_some_and(|event| event.is_partial)
    }

    /// Whether the event in hand must be undone.
    #[inline]
    pub(crate) fn has_missed(&self) -> bool {
        self.has_missed
    }

    /// Has those who are tied to the parties sent, from the next event of this sort on.
    pub(crate) fn want_ties(&mut self) {
        self.wants_ties = self.in_hand.is_some();
    }

    /// Has this sent from now on, and stops the call if the event in hand lacks it.
    #[inline(always)]
    pub(crate) fn need(&mut self, read: Read<'_>) -> Result<()> {
        let is_there = match (self.in_hand, read) {
            (None, _) | (Some(InHand { has_radius: false, .. }), Read::Nearby(_)) => true,
            (Some(event), _) => self.sorts[event.sort].note(read) || !event.is_partial,
        };
        if is_there { Ok(()) } else { Err(self.miss()) }
    }

    /// Stops the call, unless the event is whole.
    pub(crate) fn need_whole(&mut self) -> Result<()> {
        if self.is_partial() { Err(self.miss()) } else { Ok(()) }
    }

    #[cold]
    fn miss(&mut self) -> Violation {
        self.has_missed = true;
        Violation::new(FaultKind::Trap, "it read what the host had not sent")
    }
}

impl Call<'_> {
    #[inline(always)]
    pub(super) fn need(&mut self, read: Read<'_>) -> Result<()> {
        self.guest.transaction.reads.need(read)
    }

    /// For what shows or keeps all of a hit.
    pub(super) fn need_names_and_weapon(&mut self) -> Result<()> {
        [Read::Of(Roles::ALL), Read::Name, Read::Weapon, Read::Items(ItemDetail::Whole)]
            .into_iter()
            .try_for_each(|read| self.need(read))
    }
}
