//! Who comes and goes, and what players and the host say.

use tussle_engine::{Event, EventKind, Item, Map, Symbol};

use super::send::Parties;
use super::{Actor, ActorId, Fate, Happening, Presence, World, host};
use crate::vanilla::names::NAMES;

impl World {
    /// Gives an actor its id. It enters with [`join`](Self::join) or [`spawn`](Self::spawn).
    pub fn add(&mut self, mut actor: Actor) -> ActorId {
        let id = ActorId(self.actors.len());
        actor.entity.id = id.into();
        actor.born = self.now;
        actor.presence = Presence::Away;
        actor.follow_biome(&NAMES.plains, &self.climate.biome);
        self.actors.push(actor);
        id
    }

    /// Lets a player in, unless they are here.
    pub fn join(&mut self, who: ActorId) {
        if self[who].presence != Presence::Here {
            self[who].presence = Presence::Here;
            self.record(Happening::Entered { who, reason: "joined".into(), cancelled: false });
            self.send(&mut Event::new(EventKind::Join), who);
        }
    }

    /// Brings a player back to life, if dead.
    pub fn respawn(&mut self, who: ActorId) {
        let player = &mut self[who];
        if std::mem::take(&mut player.dead) {
            if player.entity.health <= 0.0 {
                player.entity.health = player.entity.max_health;
            }
            player.cure();
            self.record(Happening::Entered { who, reason: "respawned".into(), cancelled: false });
        }
    }

    pub fn leave(&mut self, who: ActorId, reason: Symbol) {
        self.record(Happening::Left { who, reason: reason.clone() });
        self.send(&mut Event::new(EventKind::Leave).because(reason), who);
        self[who].presence = Presence::Away;
        self[who].stun(0);
    }

    /// Lets a mob in, unless a module cancels its `spawn`.
    pub fn spawn(&mut self, who: ActorId, reason: Symbol) -> Fate {
        self.enter(who, Event::new(EventKind::Spawn).because(reason))
    }

    /// Lets a mob in, unless a module cancels the event that announces it.
    pub(super) fn enter(&mut self, who: ActorId, mut event: Event) -> Fate {
        let cancelled = self.send(&mut event, who).is_some_and(|outcome| outcome.cancelled);
        self[who].presence = if cancelled { Presence::Gone } else { Presence::Here };
        self.record(Happening::Entered { who, reason: event.reason, cancelled });
        if cancelled { Fate::Cancelled } else { Fate::Happened }
    }

    /// Takes a mob out: to disk if the reason is `unloaded`, else for good.
    pub fn remove(&mut self, who: ActorId, reason: Symbol) {
        self.record(Happening::Left { who, reason: reason.clone() });
        let mut event = Event::new(EventKind::Remove).because(reason);
        self.send(&mut event, who);
        self[who].presence =
            if event.reason == "unloaded" { Presence::Away } else { Presence::Gone };
        self[who].stun(0);
        if self[who].presence == Presence::Gone {
            self.unseat(who);
        }
    }

    /// Takes everyone out, as a server does when it stops. Returns who they were.
    pub fn shut_down(&mut self) -> Vec<ActorId> {
        let here: Vec<_> = self.ids().filter(|&id| self[id].presence == Presence::Here).collect();
        for &id in &here {
            match self[id].entity.player {
                true => self.leave(id, "shutdown".into()),
                false => self.remove(id, "unloaded".into()),
            }
        }
        self.settle();
        self.projectiles.clear();
        self.restore_blocks(u64::MAX);
        here
    }

    /// Goes on under a newly opened map, and lets back in those who were taken out.
    pub fn start_up(&mut self, map: Map, returning: &[ActorId]) {
        self.hosted = host(map, std::mem::take(self.journal()));
        self.collect_load();
        for &id in returning {
            match self[id].entity.player {
                true => self.join(id),
                false => _ = self.spawn(id, "loaded".into()),
            }
            self.settle();
        }
    }

    /// Carries out the effects of the `load` that follows an open or a reload.
    pub fn collect_load(&mut self) {
        self.send(&mut Event::new(EventKind::Load), Parties::default());
        self.settle();
    }

    pub fn give(&mut self, who: ActorId, item: Item) {
        self[who].inventory.push(item.clone());
        self.report_gain(who, item);
    }

    pub fn report_gain(&mut self, who: ActorId, item: Item) {
        if self[who].entity.player {
            let mut event = Event::new(EventKind::Item);
            event.item = Some(item);
            self.send(&mut event, who);
        }
    }

    /// A command typed by a player, or with no sender at the console.
    pub fn command(&mut self, sender: Option<ActorId>, line: &str, aliases: &[Symbol]) -> Fate {
        let line = line.trim().trim_start_matches('/');
        let mut event = Event::new(EventKind::Command);
        event.args = line.to_owned();
        if !aliases.is_empty() {
            event.notes.set("aliases", aliases.to_vec());
        }
        // The core adds to an operator's permissions, in the entity that it is lent.
        let kept = sender.map(|id| (id, self[id].entity.properties.clone()));
        let outcome = self.send(&mut event, Parties { subject: sender, attacker: None });
        let lacks =
            |sender: &Actor| self.hosted.lacked_permission(&sender.entity, &event.name).is_some();
        let fate = match outcome {
            _ if sender.is_some_and(|id| lacks(&self[id])) => Fate::Prevented("no permission"),
            Some(outcome) if outcome.cancelled => Fate::Cancelled,
            _ => Fate::Happened,
        };
        if let Some((id, properties)) = kept {
            self[id].entity.properties = properties;
        }
        self.record(Happening::Command { sender, line: line.to_owned(), fate });
        fate
    }

    /// A command that a module has the console run.
    pub(super) fn run_as_console(&mut self, line: &str) {
        let mut event = Event::new(EventKind::Command).on(self.difficulty_name.clone());
        event.args = line.to_owned();
        if let Err(error) = self.hosted.console_command(&self.name, &event) {
            self.record(Happening::Refused(error));
        }
    }

    /// A custom event from the host.
    pub fn custom(
        &mut self,
        name: Symbol,
        data: serde_json::Value,
        subject: Option<ActorId>,
        attacker: Option<ActorId>,
    ) {
        self.record(Happening::Custom { name: name.clone() });
        let mut event = Event::new(EventKind::Custom);
        (event.name, event.data) = (name, data);
        self.send(&mut event, Parties { subject, attacker });
    }
}
