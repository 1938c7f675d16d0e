//! Lists of actions. What each verb means is not known here.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Aim;
use super::outline::Section;
use crate::expr::{Gate, Ticks};
use crate::scope::{Loader, Nature, Parts, Scope};
use crate::source::{Fields, Key, Node, Parsed, Shape, unknown};

/// How deep lists of actions may run one another.
pub const MAX_RUN_DEPTH: usize = 32;

/// Every list of actions by name, so that one can be taken up again after a `wait`.
pub type Lists = FxHashMap<Rc<str>, Rc<List>>;

/// Reads the table of one action. Whoever gives this keeps the operations that its steps number.
pub type ReadAction<'a> = &'a dyn Fn(&ListReader<'_>, &Scope<'_>, Node<'_>) -> Parsed<Action>;

/// Actions that are done in order.
pub struct List {
    /// Its key in [`Book::lists`](super::Book::lists).
    pub name: Rc<str>,
    /// That of its rule or phase. A list in `[actions]` is paid for by whichever runs it.
    pub account: Option<tussle_sdk::Rule>,
    pub actions: Box<[Action]>,
    /// When a list in `[actions]` may be run.
    pub guard: Option<Box<Guard>>,
    pub uses: Parts,
    pub nature: Nature,
    /// It is raised if the list turns out to run one that was still being read.
    radius: Cell<f64>,
}

pub struct Guard {
    pub gate: Gate,
    pub cooldown: Option<Ticks>,
}

impl List {
    pub(super) const SHAPE: Shape = Shape::OneOrMore(&Shape::Action);
    pub(super) const DO: Key = Key::new("do", Self::SHAPE, "The actions, in order.");
    pub(super) const COOLDOWN: Key =
        Key::new("cooldown", Shape::Time, "How long it rests after firing, for each entity.");
    const KEYS: &[Key] = &[Gate::IF, Gate::CHANCE, Self::COOLDOWN, Self::DO.required()];
    /// That of a list in `[actions]`.
    pub const NAMED: Shape = Shape::Either(&[Self::SHAPE, Shape::Table(Self::KEYS)]);

    /// How far it looks around.
    pub fn radius(&self) -> f64 {
        self.radius.get()
    }
}

pub struct Action {
    pub verb: &'static str,
    pub gate: Gate,
    /// None if it is done once, for whomever its list is aimed at.
    pub aim: Option<Box<Aim>>,
    pub step: Step,
    /// Of what it does to each target.
    pub nature: Nature,
    /// Whether it spares a player who has died since its rule fired.
    pub ends_at_death: bool,
    pub reach: Reach,
}

/// How an action goes with the targets of its list, and with its own.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// With no aim, it is done for each of a list's targets, and not just once.
    pub is_for_each: bool,
    /// It is aimed by `at`, so a place will do for its `targets`.
    pub is_at_place: bool,
    /// It is done once for all of its targets.
    pub is_together: bool,
    /// It is done for nobody if it finds no target.
    pub is_even_if_none: bool,
    /// The rest of its list is not done.
    pub is_instead: bool,
}

pub enum Step {
    /// Does the operation that has this number.
    Do(usize),
    Wait(Ticks),
    Stop,
}

/// A list that an action runs.
pub enum Callee {
    Known(Rc<List>),
    /// One that has led to this action, by its name in the book, and whether the action is its own.
    Again {
        name: String,
        is_own: bool,
    },
}

/// A named list that is being read.
struct Reading {
    key: String,
    /// Whether it had waited before it ran the next one.
    has_waited: bool,
    /// The lists that lead back to it, and the line that first does.
    cycle: Vec<String>,
    runs_itself_at: Option<(String, u32)>,
}

pub struct ListReader<'a> {
    pub(super) loader: &'a Loader<'a>,
    read_action: ReadAction<'a>,
    unread: BTreeMap<&'a str, Node<'a>>,
    /// Each is run by the one before.
    reading: RefCell<Vec<Reading>>,
    lists: RefCell<Lists>,
    /// The list whose actions are being read, and how many lists of each outline are written in them.
    holder: RefCell<(Rc<str>, FxHashMap<u32, usize>)>,
}

impl<'a> ListReader<'a> {
    pub(super) fn new(
        loader: &'a Loader<'a>,
        named: &'a Section<'a>,
        read_action: ReadAction<'a>,
    ) -> Self {
        let unread = named.iter().map(|(name, node)| (name.as_str(), *node)).collect();
        let (reading, lists, holder) = Default::default();
        Self { loader, read_action, unread, reading, lists, holder }
    }

    pub(super) fn finish(self) -> Lists {
        self.lists.into_inner()
    }

    /// Reads a list of actions, and keeps it under a name that outlasts a reload. Actions that are
    /// wrong are left out, and reported.
    pub(super) fn read(
        &self,
        scope: &Scope<'_>,
        name: &str,
        account: Option<tussle_sdk::Rule>,
        actions: &[Node<'_>],
    ) -> Rc<List> {
        self.read_guarded(scope, name, account, None, actions)
    }

    /// The list under one of a definition's keys, as a rule of its own that is named `OWNER.KEY`.
    pub(super) fn of_key(
        &self,
        scope: &Scope<'_>,
        owner: &str,
        fields: &Fields<'_>,
        key: &str,
    ) -> Option<Rc<List>> {
        let (node, name) = (fields.get(key)?, format!("{owner}.{key}"));
        Some(self.read(scope, &name, Some(self.loader.account(&name, node)), &node.members()))
    }

    fn read_guarded(
        &self,
        scope: &Scope<'_>,
        name: &str,
        account: Option<tussle_sdk::Rule>,
        guard: Option<Box<Guard>>,
        actions: &[Node<'_>],
    ) -> Rc<List> {
        let nodes = actions.iter().take_while(|_| !self.loader.has_given_up());
        let read = |&node| self.loader.keep((self.read_action)(self, scope, node));
        let outer = self.holder.replace((name.into(), FxHashMap::default()));
        let actions = nodes.filter_map(read).collect();
        let list = Rc::new(List {
            name: self.holder.replace(outer).0,
            account,
            actions,
            guard,
            uses: scope.uses.get(),
            nature: scope.nature.get(),
            radius: scope.radius.get().into(),
        });
        self.lists.borrow_mut().insert(list.name.clone(), list.clone());
        list
    }

    /// A list in `[actions]`, which is read when it is first named. `has_waited` is whether the list
    /// that names it has by then.
    pub fn named(&self, named_at: Node<'_>, name: &str, has_waited: bool) -> Parsed<Callee> {
        let key = format!("actions:{name}");
        if let Some(list) = self.lists.borrow().get(&*key) {
            return Ok(Callee::Known(list.clone()));
        }
        let missing =
            || named_at.problem(unknown("action list", name, self.unread.keys().copied()));
        let node = *self.unread.get(name).ok_or_else(missing)?;
        self.note_wait(has_waited);
        let mut reading = self.reading.borrow_mut();
        if let Some(first) = reading.iter().position(|list| list.key == key) {
            if !reading[first..].iter().any(|list| list.has_waited) {
                let advice = "put a `wait` before that, or use `times` or a rule with `every`";
                return Err(named_at.problem(format!("`{name}` ends up running itself: {advice}")));
            }
            let between: Vec<_> =
                reading[first + 1..].iter().map(|list| list.key.clone()).collect();
            reading[first].cycle.extend(between);
            reading[first].runs_itself_at.get_or_insert((named_at.path().into(), named_at.line()));
            return Ok(Callee::Again { name: key, is_own: first + 1 == reading.len() });
        }
        drop(reading);
        self.descend(named_at, name, &key, node, None)
    }

    /// A list that is written inside an action, beside its `cooldown`. It is named by its verbs, so
    /// that a reload which adds another such list, or changes a number, does not mix up their waits.
    pub fn inline(
        &self,
        node: Node<'_>,
        cooldown: Option<Node<'_>>,
        has_waited: bool,
    ) -> Parsed<Callee> {
        let key = {
            let ((holder, counts), outline) = (&mut *self.holder.borrow_mut(), outline(node));
            let count = counts.entry(outline).and_modify(|count| *count += 1).or_insert(1);
            format!("{holder}/{outline:x}.{count}")
        };
        self.note_wait(has_waited);
        self.descend(node, &key, &key, node, cooldown)
    }

    /// Whether the list in hand has waited by the time that it runs another.
    fn note_wait(&self, has_waited: bool) {
        self.reading.borrow_mut().last_mut().into_iter().for_each(|it| it.has_waited = has_waited);
    }

    fn descend(
        &self,
        named_at: Node<'_>,
        name: &str,
        key: &str,
        node: Node<'_>,
        cooldown: Option<Node<'_>>,
    ) -> Parsed<Callee> {
        if self.reading.borrow().len() == MAX_RUN_DEPTH {
            return Err(named_at.problem(format!("`run` goes over {MAX_RUN_DEPTH} deep")));
        }
        self.reading.borrow_mut().push(Reading {
            key: key.into(),
            has_waited: false,
            cycle: Vec::new(),
            runs_itself_at: None,
        });
        let list = self.read_run(key, node, cooldown);
        let read = self.reading.borrow_mut().pop();
        read.into_iter().for_each(|read| self.close_cycle(name, &list, read));
        Ok(Callee::Known(list))
    }

    fn read_run(&self, key: &str, node: Node<'_>, cooldown: Option<Node<'_>>) -> Rc<List> {
        let scope = &Scope::anywhere(self.loader, "a list");
        let has_do =
            node.is_table() && node.entries().is_ok_and(|it| it.iter().any(|it| it.key == "do"));
        let fields = has_do.then(|| node.table(List::KEYS).ok()).flatten();
        if let Some(fields) = fields.as_ref().filter(|_| cooldown.is_some()) {
            self.loader.keep(fields.forbid(&["cooldown"], "is given beside `run` too: keep one"));
        }
        let cooldown = cooldown.or_else(|| fields.as_ref()?.get("cooldown"));
        if fields.is_none() && cooldown.is_none() {
            return self.read(scope, key, None, &node.members());
        }
        let guard = Guard {
            gate: fields.as_ref().map(|fields| Gate::read(scope, fields)).unwrap_or_default(),
            cooldown: cooldown.and_then(|node| self.loader.keep(Ticks::read(scope, node))),
        };
        // Whether it may run is not known a tick later.
        scope.needs_event();
        let actions = fields.map_or_else(|| node.members(), |fields| fields.members("do"));
        self.read_guarded(scope, key, None, Some(guard.into()), &actions)
    }

    fn close_cycle(&self, name: &str, list: &List, read: Reading) {
        let lists = self.lists.borrow();
        for member in read.cycle.iter().filter_map(|key| lists.get(&**key)) {
            member.radius.set(member.radius().max(list.radius()));
        }
        if let Some(((path, line), what)) = read.runs_itself_at.zip(list.uses.lost_in_a_wait()) {
            let message = format!("`{name}` has {what}, so it cannot run again after a `wait`");
            self.loader.keep::<()>(Err(tussle_sdk::Problem::file(path, line, message)));
        }
    }
}

/// A hash of the first key of each action, and of its text. It is stored, so it must not change.
fn outline(list: Node<'_>) -> u32 {
    let firsts =
        list.members().into_iter().filter_map(|action| action.entries().ok()?.first().copied());
    let bytes = firsts
        .flat_map(|first| first.key.bytes().chain(first.as_text().unwrap_or_default().bytes()));
    bytes.fold(0, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}
