//! Plays a scenario's steps in the simulated world.

use std::sync::Arc;

use tempfile::TempDir;
use tussle_engine::{Engine, Item, LoadError, MapOptions, Problem};

use super::cast::Label;
use super::files::{FileChanges, MapFiles};
use super::observed::{Figures, Observed};
use super::step::{Action, HitKeys, Looks, Step};
use super::{Failure, Scenario};
use crate::film::Camera;
use crate::sim::{Lab, Plan};
use crate::vanilla::names::NAMES;
use crate::vanilla::{full_id, mobs, short_id};
use crate::world::{Actor, ActorId, Blast, Brawl, Happening, Hit, Presence, Skill, Style, World};

/// How a scenario is played.
#[derive(Clone, Copy, Default)]
pub(super) struct Manner {
    pub explain: bool,
    /// Whether modules are rebuilt before every call.
    pub forgetful: bool,
    /// Whether a tick has all the fuel that it needs.
    pub is_unhurried: bool,
}

/// A scenario under way.
pub(super) struct Play<'a> {
    engine: &'a Engine,
    scenario: &'a Scenario,
    files: MapFiles,
    options: MapOptions,
    pub world: World,
    pub camera: Option<Camera>,
    /// Whether every event is explained, and not just those that are filmed.
    explains: bool,
    /// Where in the world's log each step that was played begins.
    pub starts: Vec<usize>,
    pub failures: Vec<Failure>,
    /// Holds the state file since the last restart. It comes after the world, to outlive it.
    disk: Option<TempDir>,
}

impl<'a> Play<'a> {
    /// Plays every step, stopping at one that cannot be played. The map is opened, unless a world is
    /// given that was played in the same manner under the same files and facts.
    pub fn through(
        engine: &'a Engine,
        mut files: MapFiles,
        scenario: &'a Scenario,
        manner: Manner,
        used: Option<World>,
        camera: Option<Camera>,
    ) -> Result<Self, LoadError> {
        files.change(&scenario.changes, &scenario.file)?;
        let mut options = crate::world_options();
        options.facts = Arc::new(crate::vanilla::facts_with(&scenario.facts));
        options.seed = scenario.seed;
        options.forgetful = manner.forgetful;
        options.is_unhurried = manner.is_unhurried;
        let mut world = match used {
            Some(mut world) => {
                world.reset(scenario.seed);
                world.map().forget();
                world
            }
            None => World::new(engine.open(files.source(), options.clone())?, &options.facts),
        };
        world.journal().explain =
            manner.explain || camera.as_ref().is_some_and(Camera::wants_explanations);
        world.set_difficulty(scenario.difficulty);
        scenario.climate.apply(&mut world);
        world.collect_load();
        let (starts, failures) = (Vec::new(), Vec::new());
        let mut play = Self {
            engine,
            scenario,
            files,
            options,
            world,
            camera,
            explains: manner.explain,
            starts,
            failures,
            disk: None,
        };
        if let Err(problem) = scenario.steps.iter().try_for_each(|step| play.step(step)) {
            play.fail(problem.into());
        }
        Ok(play)
    }

    fn step(&mut self, step: &Step) -> Result<(), Problem> {
        // What the map did on loading counts towards the first step.
        let first = if self.starts.is_empty() { 0 } else { self.world.log.len() };
        self.starts.push(first);
        if let Some(difficulty) = step.difficulty.filter(|&new| new != self.world.difficulty()) {
            self.world.set_difficulty(difficulty);
            self.remark(format!("the difficulty is now {difficulty}"));
        }
        step.climate.apply(&mut self.world).into_iter().for_each(|remark| self.remark(remark));
        if let (Some(camera), Some(title)) = (&mut self.camera, &step.title) {
            camera.title(title);
        }
        let mut figures = Figures::default();
        for _ in 0..step.repeat {
            if let Some(lost) = step.optional.then(|| self.first_lost(&step.action)).flatten() {
                self.remark(format!("this is skipped, as {lost} has died or gone"));
                break;
            }
            let began = self.world.now();
            self.act(step, &mut figures)?;
            self.world.settle();
            match &mut self.camera {
                Some(camera) if self.world.now() == began => camera.linger(&self.world),
                _ => self.shoot(),
            }
            if matches!(&step.action, Action::Hit(hit) if self.present(&hit.victim).is_err()) {
                break;
            }
        }
        let failures =
            Observed::new(&mut self.world, first, figures).failures(step, &self.scenario.file);
        failures.into_iter().for_each(|failure| self.fail(failure));
        Ok(())
    }

    fn fail(&mut self, failure: Failure) {
        self.shoot();
        self.camera.iter_mut().for_each(|camera| camera.failure(&failure.to_string()));
        self.failures.push(failure);
    }

    /// Shows the camera, if there is one, what has happened.
    fn shoot(&mut self) {
        if let Some(camera) = &mut self.camera {
            camera.shoot(&self.world);
            self.world.journal().explain = self.explains || camera.wants_explanations();
        }
    }

    /// The first of those whom a step needs that is not alive and in the world.
    fn first_lost(&self, action: &Action) -> Option<String> {
        let needed = match action {
            Action::Hit(keys) | Action::Kill(keys) => vec![&keys.victim],
            Action::Fight { fighters, .. } => fighters.iter().collect(),
            Action::Interact { mob, by } => vec![mob, by],
            Action::Convert { who, .. }
            | Action::Heal { who, .. }
            | Action::Give { who, .. }
            | Action::Hold { who, .. }
            | Action::Use { who }
            | Action::Shoot { who, .. }
            | Action::Remove { who, .. } => vec![who],
            _ => Vec::new(),
        };
        needed.into_iter().find(|label| self.present(label).is_err()).map(ToString::to_string)
    }

    fn act(&mut self, step: &Step, figures: &mut Figures) -> Result<(), Problem> {
        match &step.action {
            Action::Nothing => {}
            Action::Join { label, looks } => self.join(label, looks)?,
            Action::Spawn { label, kind, reason, looks } => {
                let mob = self.create(Actor::new(label, mobs::mob(kind.clone())), looks)?;
                figures.set_fate(match self.world.old_body(mob, reason) {
                    Some(old) => self.world.succeed(old, mob, reason.clone()),
                    None => self.world.spawn(mob, reason.clone()),
                });
            }
            Action::Convert { who, kind, reason } => {
                let old = self.present(who)?;
                figures.set_fate(self.world.convert(old, kind.clone(), reason.clone()));
            }
            Action::Split { who, pieces } => self.world.split(self.find(who)?, *pieces),
            Action::Set { who, looks } => self.change(self.find(who)?, looks)?,
            Action::Hit(keys) => {
                if let Some(report) = self.world.hurt(self.hit(keys)?) {
                    figures.set_ruling(report.ruling);
                    figures.set("damage", report.reduction.damage);
                } else {
                    figures.set("damage", 0.0);
                    self.remark(format!("{} is still immune", keys.victim.get_ref()));
                }
            }
            Action::Kill(keys) => self.world.kill(self.hit(keys)?),
            Action::Heal { who, amount, by, reason } => {
                let (who, healer) = (self.present(who)?, self.find_any(by)?);
                if let Some(report) = self.world.heal(who, *amount, healer, reason.clone()) {
                    figures.set_ruling(report.ruling);
                    figures.set("healed", report.health.after - report.health.before);
                }
            }
            &Action::Explode { position, power, ref by } => {
                self.world.explode(Blast {
                    position,
                    power,
                    attacker: self.find_any(by)?,
                    cause: None,
                });
            }
            Action::Fight { fighters, ticks, skill } => self.fight(fighters, *ticks, *skill)?,
            Action::Wait { ticks } => {
                for _ in 0..*ticks {
                    self.world.tick();
                    self.shoot();
                }
            }
            Action::Command { line, aliases, by } => {
                let sender = by.as_ref().map(|by| self.having(by, Presence::Here)).transpose()?;
                figures.set_fate(self.world.command(sender, line, aliases));
            }
            Action::Give { who, item } => {
                let who = self.present(who)?;
                self.world.record(Happening::Gained { who, item: item.clone() });
                self.world.give(who, item.clone());
            }
            Action::Hold { who, item, slot } => {
                let who = self.present(who)?;
                let index = self.carried(who, item)?;
                self.world[who].hold(index, slot);
            }
            Action::Interact { mob, by } => {
                figures.set_fate(self.world.click(self.present(by)?, Some(self.present(mob)?)));
            }
            Action::Use { who } => {
                let player = self.present(who)?;
                if self.world[player].held().is_none() {
                    let message = format!("`{who}` has nothing in the main hand to use");
                    return Err(self.problem(who.span().start, message));
                }
                figures.set_fate(self.world.click(player, None));
            }
            Action::Shoot { who, kind } => {
                figures.set_fate(self.world.shoot(self.present(who)?, kind))
            }
            Action::Fill { corners, block } => {
                self.world.terrain.fill(*corners, block.clone());
                let [from, to] = corners.map(|[x, y, z]| format!("{x}, {y}, {z}"));
                self.remark(format!("there is {} from {from} to {to}", short_id(block)));
            }
            Action::Custom { name, data, entity, by } => {
                self.world.custom(
                    name.clone(),
                    data.clone(),
                    self.find_any(entity)?,
                    self.find_any(by)?,
                );
            }
            Action::Leave { who, reason } => {
                self.world.leave(self.having(who, Presence::Here)?, reason.clone())
            }
            Action::Remove { who, reason } => self.world.remove(self.present(who)?, reason.clone()),
            Action::Load { who } => {
                figures
                    .set_fate(self.world.spawn(self.having(who, Presence::Away)?, "loaded".into()));
            }
            Action::Reload(changes) => self.reload(changes, figures)?,
            Action::Restart(changes) => {
                self.files.change(changes, &self.scenario.file)?;
                self.restart().map_err(|error| {
                    self.problem(step.start, format!("the restart failed: {error}"))
                })?;
            }
            // These fights are apart from this world, so a forgetful play learns nothing from them.
            Action::Simulate { .. } if self.options.forgetful => {}
            Action::Simulate { mob, loadout, party, fights, skill } => {
                let plan = Plan {
                    mobs: vec![mob.clone()],
                    loadouts: vec![loadout.clone()],
                    parties: vec![*party],
                    difficulties: vec![self.world.difficulty()],
                    fights: *fights,
                    seed: self.scenario.seed,
                    skill: *skill,
                    usual_skill: Skill::Still,
                    ..Plan::default()
                };
                self.simulate(&plan, figures).map_err(|error| self.problem(step.start, error))?;
            }
        }
        Ok(())
    }

    fn problem(&self, offset: usize, message: impl std::fmt::Display) -> Problem {
        self.scenario.file.problem(offset, message)
    }

    fn remark(&mut self, remark: impl Into<String>) {
        self.world.record(Happening::Remark(remark.into()));
    }

    fn find(&self, label: &Label) -> Result<ActorId, Problem> {
        let complain =
            || self.problem(label.span().start, format!("no `{label}` has been summoned"));
        self.world.labelled(label.get_ref()).ok_or_else(complain)
    }

    fn find_any(&self, label: &Option<Label>) -> Result<Option<ActorId>, Problem> {
        label.as_ref().map(|label| self.find(label)).transpose()
    }

    fn having(&self, label: &Label, presence: Presence) -> Result<ActorId, Problem> {
        let id = self.find(label)?;
        if self.world[id].presence == presence {
            Ok(id)
        } else {
            Err(self.not_available(label, id))
        }
    }

    /// The entity with a label, which must be alive and in the world.
    fn present(&self, label: &Label) -> Result<ActorId, Problem> {
        let id = self.find(label)?;
        if self.world[id].is_active() { Ok(id) } else { Err(self.not_available(label, id)) }
    }

    fn not_available(&self, label: &Label, id: ActorId) -> Problem {
        let actor = &self.world[id];
        let why = match actor.presence {
            Presence::Away if actor.entity.player => "has left",
            _ if actor.dead => "is dead by now",
            Presence::Here => "is already loaded",
            Presence::Away => "is unloaded",
            Presence::Gone => "was removed, or its spawn was cancelled",
        };
        self.problem(label.span().start, format!("`{label}` {why}"))
    }

    /// The place in an inventory of the last item with an id, a name or a tag.
    fn carried(&self, who: ActorId, wanted: &Label) -> Result<usize, Problem> {
        let (Actor { inventory, label, .. }, word) = (&self.world[who], wanted.get_ref().as_str());
        let is_wanted = |item: &Item| {
            full_id(&item.id) == full_id(word)
                || item.name.as_deref() == Some(word)
                || item.tags.iter().any(|tag| tag == word)
        };
        inventory.iter().rposition(is_wanted).ok_or_else(|| {
            let given = inventory.iter().map(|it| it.name.as_deref().unwrap_or(short_id(&it.id)));
            let given = Some(given.collect::<Vec<_>>().join(", ")).filter(|all| !all.is_empty());
            let given = given.unwrap_or_else(|| "nothing".to_owned());
            self.problem(
                wanted.span().start,
                format!("`{label}` has no `{word}`, and has {given} in the inventory"),
            )
        })
    }

    fn create(&mut self, mut actor: Actor, looks: &Looks) -> Result<ActorId, Problem> {
        looks.keys.create(&mut actor);
        let id = self.world.add(actor);
        self.link(id, looks).map(|()| id)
    }

    fn change(&mut self, id: ActorId, looks: &Looks) -> Result<(), Problem> {
        looks.keys.change(&mut self.world[id]);
        self.link(id, looks)
    }

    fn link(&mut self, id: ActorId, looks: &Looks) -> Result<(), Problem> {
        for (relation, other) in &looks.links {
            let other = self.find(other)?;
            match *relation == NAMES.target {
                true => self.world.set_target(id, Some(other)),
                false => self.world[id].link(relation, Some(other)),
            }
        }
        Ok(())
    }

    fn join(&mut self, label: &str, looks: &Looks) -> Result<(), Problem> {
        let player = match self.world.labelled(label) {
            Some(known) => self.change(known, looks).map(|()| known)?,
            None => self.create(Actor::new(label, mobs::player(label)), looks)?,
        };
        self.world.respawn(player);
        self.world.join(player);
        Ok(())
    }

    fn hit(&self, keys: &HitKeys) -> Result<Hit, Problem> {
        let (victim, attacker) = (self.present(&keys.victim)?, self.find_any(&keys.by)?);
        let usual = match (&keys.projectile, attacker) {
            (Some(kind), _) => self.world.shot(kind, attacker, victim),
            (None, Some(attacker)) => self.world.blow(attacker, victim),
            (None, None) => Hit::new(victim, NAMES.generic.clone(), 0.0),
        };
        Ok(Hit {
            amount: keys.amount.unwrap_or(usual.amount),
            weapon: keys.weapon.clone().or(usual.weapon),
            damage_type: keys.damage_type.clone().unwrap_or(usual.damage_type),
            stage: keys.stage,
            respects_immunity: keys.immunity,
            notes: keys.notes.clone(),
            ..usual
        })
    }

    fn fight(&mut self, labels: &[Label], ticks: u32, skill: Skill) -> Result<(), Problem> {
        let fighters: Vec<_> =
            labels.iter().map(|label| self.present(label)).collect::<Result<_, _>>()?;
        // A fight that is told in several steps must not repeat its luck in each.
        let luck = if skill == Skill::Still { 0 } else { self.world.now() };
        let seed = self.scenario.seed.wrapping_add(luck);
        let mut brawl = Brawl::new(&self.world, &fighters, Style::plain(skill), seed);
        if let Some(camera) = self.camera.as_mut().filter(|_| skill == Skill::Still) {
            camera.note(
                "Nobody moves in a `fight` step, unless it has a skill: add skill = \"average\".",
            );
        }
        let tick = |_| {
            let ending = brawl.tick(&mut self.world);
            self.shoot();
            ending
        };
        if (0..ticks).find_map(tick).is_none() {
            self.remark(format!("the fight is broken off after {ticks} ticks"));
        }
        Ok(())
    }

    fn reload(&mut self, changes: &FileChanges, figures: &mut Figures) -> Result<(), Problem> {
        self.files.change(changes, &self.scenario.file)?;
        self.world.map().reload_from(self.files.source());
        match self.world.map().wait_for_reload() {
            Ok(()) => {
                self.remark("the map is reloaded");
                self.world.collect_load();
            }
            Err(error) => {
                self.remark(format!("the reload fails, and the old version runs on:\n{error}"));
                figures.set("error", error.to_string());
            }
        }
        Ok(())
    }

    /// Goes through a real state file, as a server would.
    fn restart(&mut self) -> anyhow::Result<()> {
        self.remark("the server stops");
        let returning = self.world.shut_down();
        let disk = TempDir::new()?;
        let file = disk.path().join("state.db");
        self.world.map().snapshot().write_file(&file)?;
        self.options.state = Some(file);
        let map = self.engine.open(self.files.source(), self.options.clone())?;
        self.remark("the server starts");
        self.world.start_up(map, &returning);
        self.disk = Some(disk);
        Ok(())
    }

    fn simulate(&mut self, plan: &Plan, figures: &mut Figures) -> anyhow::Result<()> {
        let facts = Arc::clone(&self.options.facts);
        let lab = Lab::with_source(self.engine, &self.files.folder, self.files.source(), facts)?;
        let report = lab.run(plan, &|_| {})?;
        if let Some(fault) = report.faults.first() {
            anyhow::bail!("{fault}");
        }
        for matchup in report.matchups {
            figures.set("win_rate", matchup.win_rate.value);
            figures.set("time_to_kill", matchup.time_to_kill.map(|time| time.value));
            figures.set("damage_taken", matchup.damage_taken.value);
            figures.set("one_shots", matchup.one_shots);
            self.world.record(Happening::Simulated(format!(
                "{}: {}",
                matchup.title(),
                matchup.summary()
            )));
        }
        Ok(())
    }
}
