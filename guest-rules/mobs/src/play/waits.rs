//! Lists of actions that go on later. They are stored, so they outlast a reload and a restart.

use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{Entity, EntityId};

use super::bodies::present_body;
use super::party::{Memory, Party, owner_or_map};
use super::scene::{Scene, Words};
use super::standings::Table;
use super::{Site, Turn};
use crate::book::List;
use crate::expr::SkipReason;
use crate::scope::SEARCH_RADIUS;

/// How soon a wait is tried again if its rule was set aside.
const RETRY_TICKS: u32 = 20;

pub const PREFIX: &str = "wait/";

/// For an action that had too many targets for one tick.
pub const POSTPONED: &str = "postponed/";

/// Putting off an action for this many targets costs as much as doing it to one.
const POSTPONED_PER_ACTION: u32 = 16;

/// Numbers an owner's waits.
const SERIAL: Key<u64> = Key::new("waits");

/// Before the name of a wait in a list that was run at a place.
const ORIGIN: &str = "origin/";

/// Before the name of a wait in a list that was run for several together.
const GROUP: &str = "group/";

/// Each of them, with the life that it was in.
type Members = Vec<(Memory, u32)>;

/// The parts of a turn and its scene that such a wait also keeps.
#[derive(Serialize, Deserialize)]
struct Placing {
    origin: Site,
    is_placed: bool,
    flight: String,
}

/// The runs of a list that are still to come.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Repeat {
    pub left: u32,
    pub interval: u32,
}

#[derive(Serialize, Deserialize)]
struct Wait {
    bookmark: Bookmark,
    /// Which life each of the parties was in.
    lives: [u32; 4],
    ended: Option<EntityId>,
    /// Those of `self`, if it may be gone by then.
    shares: Option<Rc<Table>>,
}

impl Wait {
    fn key(name: &str) -> Key<'_, Self> {
        Key::new(name).version(1, |version, bytes| {
            let bookmark = state::decode(bytes).filter(|_| version == 0)?;
            Some(Self { bookmark, lives: [0; 4], ended: None, shares: None })
        })
    }
}

/// A place in a list, with whom it was for.
#[derive(Serialize, Deserialize)]
struct Bookmark {
    rule: String,
    list: String,
    /// Where to go on. Counting waits, and not actions, lets the list be edited meanwhile.
    waits_passed: usize,
    repeat: Option<Repeat>,
    /// `self`, `each`, the victim and the attacker.
    parties: [Option<Memory>; 4],
    amount: f64,
}

#[derive(Serialize, Deserialize)]
struct Postponed {
    wait: Wait,
    /// Of the action in its list. The verb shows whether a reload has put another there.
    place: usize,
    verb: String,
    /// Those who have yet to get it. None is everyone.
    players: Option<Vec<EntityId>>,
}

impl Postponed {
    fn key(name: &str) -> Key<'_, Self> {
        Key::new(name)
    }
}

/// Stores a value, and starts a timer of the same name, which it gives.
fn store<T: Serialize + DeserializeOwned>(
    owner: Owner,
    (prefix, key): (&str, fn(&str) -> Key<'_, T>),
    value: &T,
    ticks: u32,
    radius: f64,
) -> String {
    let serial = SERIAL.get(owner).unwrap_or(0).wrapping_add(1);
    SERIAL.set(owner, &serial);
    // Padded, so that waits which end together go on in order.
    let name = format!("{prefix}{serial:012}");
    key(&name).set(owner, value);
    state::set_timer_with_nearby(owner, &name, ticks.max(1), radius);
    name
}

impl Turn<'_> {
    /// Sees to it that a list is tried again at each interval.
    pub fn repeat(&self, list: &List, repeat: Repeat) -> Result<(), SkipReason> {
        match repeat.left.checked_sub(1) {
            Some(left) => self.wait(list, 0, repeat.interval, Some(Repeat { left, ..repeat })),
            None => Ok(()),
        }
    }

    pub fn wait(
        &self,
        list: &List,
        waits_passed: usize,
        ticks: u32,
        repeat: Option<Repeat>,
    ) -> Result<(), SkipReason> {
        // A wait costs many times the fuel of an action.
        self.afford(4 + self.group.len() as u32)?;
        let scene = self.scene;
        let parties = [self.me, self.each, scene.victim, scene.attacker];
        let me = self.me.map(Party::id);
        // An entity's timers go with it, so the map keeps the waits of one that is going.
        let is_going = scene.is_parting && scene.subject.map(Party::id) == me;
        // But a list that may never end stays with its player, so that it stands still when they leave.
        let stays = |me: &Party<'_>| me.is_alive() || (list.nature.loops && me.entity.is_player());
        let keeper = self.me.filter(|me| stays(me) && !is_going);
        let owner = owner_or_map(keeper);
        let has_others =
            parties.iter().flatten().chain(self.group).any(|party| Some(party.id()) != me);
        let radius = if self.origin.is_some() { 0.0 } else { list.radius() };
        let radius = radius.max(if has_others { SEARCH_RADIUS } else { 0.0 });
        let has_ended = me.is_some() && scene.ended == me;
        let shares = (has_ended && list.nature.reads_threat).then(|| self.copy_shares(true));
        let mut wait = self.remember(list, shares.flatten());
        (wait.bookmark.waits_passed, wait.bookmark.repeat) = (waits_passed, repeat);
        let name = store(owner, (PREFIX, Wait::key), &wait, ticks, keeper.map_or(0.0, |_| radius));
        self.keep_placing(owner, &name);
        if !self.group.is_empty() {
            let members = self.group.iter().map(|one| (one.remember(), one.life())).collect();
            Key::<Members>::new(&[GROUP, &name].concat()).set(owner, &members);
        }
        Ok(())
    }

    fn keep_placing(&self, owner: Owner, wait: &str) {
        if let Some(&origin) = self.origin {
            let (is_placed, flight) = (self.is_placed, self.scene.words.flight.into());
            Key::new(&[ORIGIN, wait].concat()).set(owner, &Placing { origin, is_placed, flight });
        }
    }

    /// Ends what this rule was still to do for `self`.
    #[inline(never)]
    pub fn drop_waits(&self) {
        let owner = owner_or_map(self.me);
        for name in state::keys(owner, PREFIX) {
            if Wait::key(&name).get(owner).is_some_and(|wait| wait.bookmark.rule == self.rule) {
                state::cancel_timer(owner, &name);
                for prefix in ["", ORIGIN, GROUP] {
                    Key::<()>::new(&[prefix, &name].concat()).delete(owner);
                }
            }
        }
    }

    /// Leaves one of a list's actions for the next tick. The map keeps it, as `self` may be gone.
    pub fn postpone(
        &self,
        list: &List,
        place: usize,
        players: Option<Vec<EntityId>>,
    ) -> Result<(), SkipReason> {
        self.afford(4 + players.as_ref().map_or(0, Vec::len) as u32 / POSTPONED_PER_ACTION)?;
        let action = &list.actions[place];
        self.scene.explainer.text(action.verb, "goes on in the next tick");
        let shares = action.nature.reads_threat.then(|| self.copy_shares(false));
        let wait = self.remember(list, shares.flatten());
        let postponed = Postponed { wait, place, verb: action.verb.into(), players };
        let name = store(Owner::Map, (POSTPONED, Postponed::key), &postponed, 1, 0.0);
        self.keep_placing(Owner::Map, &name);
        Ok(())
    }

    fn remember(&self, list: &List, shares: Option<Table>) -> Wait {
        let parties = [self.me, self.each, self.scene.victim, self.scene.attacker];
        let bookmark = Bookmark {
            rule: self.rule.into(),
            list: list.name.to_string(),
            waits_passed: 0,
            repeat: None,
            parties: parties.map(|party| party.map(Party::remember)),
            amount: self.scene.amount.get(),
        };
        Wait {
            bookmark,
            lives: parties.map(|party| party.map_or(0, Party::life)),
            ended: self.scene.ended,
            shares: shares.map(Rc::new),
        }
    }
}

impl<'a> Scene<'a> {
    pub fn end_wait(&self, name: &str) {
        let Some(wait) = Wait::key(name).get(self.keeper()) else { return };
        self.go_on(name, &wait, |turn, list| match wait.bookmark.repeat {
            Some(_) if turn.each.is_some_and(|each| each.has_died) && !list.nature.is_reward => {}
            Some(repeat) => turn
                .repeat(list, repeat)
                .and_then(|()| turn.try_list(list))
                .unwrap_or_else(|reason| turn.report_skip("run", reason)),
            None => turn.resume(list, wait.bookmark.waits_passed),
        });
    }

    pub fn end_postponement(&self, name: &str) {
        let Some(Postponed { wait, place, verb, players }) = Postponed::key(name).get(Owner::Map)
        else {
            return;
        };
        let players = players.unwrap_or_else(|| Entity::online().map(Entity::id).collect());
        self.go_on(name, &wait, |turn, list| {
            let Some(action) = list.actions.get(place).filter(|it| it.verb == verb) else { return };
            let online = players.iter().map(|&id| turn.scene.find(id)).filter(|one| one.is_known());
            turn.doing(action)
                .act_on(list, place, &online.collect::<Vec<_>>())
                .unwrap_or_else(|reason| turn.report_skip("do", reason));
        });
    }

    /// A party as it is now, or else as it was.
    pub(super) fn recall(&self, memory: &'a Memory) -> Party<'a> {
        let party = self.find(if memory.is_player { memory.id } else { present_body(memory.id) });
        Party { memory: (!party.is_present).then_some(memory), ..party }
    }

    fn keeper(&self) -> Owner {
        owner_or_map(self.subject)
    }

    /// Takes up a list within its rule. What a deleted rule was waiting for is dropped.
    fn go_on(&self, name: &str, wait: &Wait, work: impl FnOnce(&Turn<'_>, &List)) {
        let Wait { bookmark: wait, lives, ended, shares } = wait;
        let origin_name = [ORIGIN, name].concat();
        let placing = Key::<Placing>::new(&origin_name).get(self.keeper());
        let placing = placing.as_ref();
        // Only a list in `[actions]`, or in an action, can have been run for several.
        let group_name = (wait.list != wait.rule).then(|| [GROUP, name].concat());
        let members = group_name.as_ref().and_then(|it| Key::<Members>::new(it).get(self.keeper()));
        let forget = || {
            let names = [name].into_iter().chain(placing.map(|_| &*origin_name));
            let names = names.chain(group_name.as_deref().filter(|_| members.is_some()));
            names.for_each(|name| Key::<()>::new(name).delete(self.keeper()));
        };
        let account = self.book.lists.get(&*wait.rule).and_then(|rule| rule.account);
        let Some((account, list)) = account.zip(self.book.lists.get(&*wait.list)) else {
            return forget();
        };
        let has_run = self.within(account, || {
            forget();
            let recall = |memory, life| {
                let party = self.recall(memory);
                Party { has_died: party.life() != life, ..party }
            };
            let [me, each, victim, attacker] =
                std::array::from_fn(|at| Some(recall(wait.parties[at].as_ref()?, lives[at])));
            let group = members.iter().flatten().map(|(memory, life)| recall(memory, *life));
            let mut group: Vec<_> = group.collect();
            // The first is `each`, and the list goes on for as long as that lives.
            group.sort_by_key(|one| one.has_died);
            let subject = self.subject.map(|subject| subject.entity);
            let amount = wait.amount.into();
            let scene = Scene {
                victim,
                attacker,
                amount,
                is_timer: true,
                ended: *ended,
                words: &Words { flight: placing.map_or("", |it| &it.flight), ..Words::NONE },
                ..Scene::new(self.program, subject)
            };
            shares.iter().for_each(|table| scene.standings.hold(table.clone()));
            scene.explainer.text(format_args!("after a wait in {}", wait.rule), "going on");
            let (is_placed, origin) =
                (placing.is_some_and(|it| it.is_placed), placing.map(|it| &it.origin));
            let turn = Turn { each, origin, is_placed, ..Turn::new(&scene, &wait.rule, me) };
            work(&if group.is_empty() { turn } else { turn.for_group(&group) }, list);
        });
        if has_run.is_none()
            && !account.set_timer(
                self.keeper(),
                name,
                RETRY_TICKS,
                list.radius().max(SEARCH_RADIUS),
            )
        {
            forget();
        }
    }
}
