//! One definition as it is being turned into TOML, with what is found on the way.

use crate::definitions::ai::Selectors;
use crate::game;
use crate::index::{Index, Space, entry_text};
use crate::read::{Node, Sort, Spot};
use crate::remark::{Carried, Reason, Remark, Verdict};
use crate::skills::Context;
use crate::write::{Number, Section, Toml};

/// How much of a line is repeated in a comment.
const MAX_SOURCE: usize = 2000;

/// Something that the map or the server must have for a definition to work.
#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    /// With its first value.
    Variable(String, Toml),
    Faction(String),
    /// With the most stacks that it may have.
    Aura(String, f64),
    /// An aura that does something, and the one by whose name it is known and ended.
    Companion {
        aura: String,
        of: String,
    },
    /// It summons mobs, which join its faction.
    Minions,
    Command(String),
    Block(String),
    Plugin(&'static str),
}

#[derive(Default)]
pub struct Output {
    /// Its own come first, and then the projectiles and the like that it has led to.
    pub sections: Vec<Section>,
    pub remarks: Vec<Remark>,
    /// Those of all the keys and lines that it was written from.
    pub spots: Vec<Spot>,
    /// The skills that it runs, by their places in the index.
    pub calls: Vec<(usize, Context)>,
    pub needs: Vec<Need>,
    /// For each health gate that passes once: the variable that says that it has, and its condition.
    pub thresholds: Vec<(String, String)>,
    /// What its lines so far have made of its caster's AI.
    pub goals: Selectors,
    pub enemies: Selectors,
}

pub struct Unit<'a> {
    pub index: &'a Index<'a>,
    pub id: &'a str,
    pub node: &'a Node,
    /// That of the line in hand.
    pub context: Context,
    /// Where the line or key in hand is, and how it was written.
    pub spot: Spot,
    source: String,
    /// How many names it has made up.
    names: usize,
    pub output: Output,
}

impl<'a> Unit<'a> {
    pub fn new(index: &'a Index<'a>, place: usize, context: Context) -> Self {
        let (id, spot) = (&index.ids[place], index.definitions[place].node.spot);
        Self {
            index,
            id,
            node: index.definitions[place].node,
            context,
            spot,
            source: String::new(),
            names: 0,
            output: Output::default(),
        }
    }

    /// Carries a key across. If that fails, all that it added is undone, and it is noted as left out.
    pub fn key<T>(&mut self, node: &Node, work: impl FnOnce(&mut Self) -> Carried<T>) -> Option<T> {
        self.piece(node.spot, node.source(), work)
    }

    /// The same for a member of a list, whose text it is given.
    pub fn member<T>(
        &mut self,
        node: &Node,
        work: impl FnOnce(&mut Self, &str) -> Carried<T>,
    ) -> Option<T> {
        let text = entry_text(node);
        self.piece(node.spot, text.clone(), |unit| work(unit, text.trim()))
    }

    fn piece<T>(
        &mut self,
        spot: Spot,
        source: String,
        work: impl FnOnce(&mut Self) -> Carried<T>,
    ) -> Option<T> {
        let outer =
            (std::mem::replace(&mut self.spot, spot), std::mem::replace(&mut self.source, source));
        self.output.spots.push(spot);
        let result = match self.index.refused.get(&spot) {
            Some(message) => Err(Reason::from("`mobs` cannot do this here").and(message)),
            None => self.attempt(work),
        };
        let value = result.map_err(|reason| self.remark(Verdict::LeftOut, reason)).ok();
        (self.spot, self.source) = outer;
        value
    }

    /// Does some work, of which nothing stays if it fails.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Carried<T>) -> Carried<T> {
        let Output { sections, remarks, calls, needs, .. } = &self.output;
        let (before, context) =
            ([sections.len(), remarks.len(), calls.len(), needs.len()], self.context);
        let result = work(self);
        self.context = context;
        result.inspect_err(|_| {
            self.output.sections.truncate(before[0]);
            self.output.remarks.truncate(before[1]);
            self.output.calls.truncate(before[2]);
            self.output.needs.truncate(before[3]);
        })
    }

    /// The same for a part of the line or key in hand, which is approximate without it.
    pub fn or_without<T>(&mut self, work: impl FnOnce(&mut Self) -> Carried<T>) -> Option<T> {
        self.attempt(work).map_err(|reason| self.approximate(reason)).ok()
    }

    pub fn approximate(&mut self, reason: impl Into<Reason>) {
        self.remark(Verdict::Approximate, reason.into());
    }

    pub fn remark(&mut self, verdict: Verdict, reason: Reason) {
        let here = self.output.remarks.iter().rev().take_while(|it| it.spot == self.spot);
        if !here.take(64).any(|it| it.reason == reason) {
            let source = self.source.chars().take(MAX_SOURCE).collect();
            self.output.remarks.push(Remark { spot: self.spot, verdict, reason, source });
        }
    }

    /// Leaves out a key that has no meaning here.
    pub fn unknown(&mut self, node: &Node, noun: &str) {
        self.key(node, |_| Err::<(), _>(Reason::unsupported(noun, node.key.trim())));
    }

    pub fn need(&mut self, need: Need) {
        self.output.needs.push(need);
    }

    /// A name for a part of this definition, such as a projectile.
    pub fn new_name(&mut self, space: Space, wanted: &str) -> String {
        self.names += 1;
        self.index.name(space, &format!("{}/{:?}/{}", self.id, self.spot, self.names), wanted, "my")
    }

    /// The name of a variable. `key` tells it from others that would have the same.
    pub fn variable(&mut self, key: &str, wanted: &str, first: impl Into<Toml>) -> String {
        let name = self.index.name(Space::Variable, key, wanted, "my");
        self.need(Need::Variable(name.clone(), first.into()));
        name
    }

    /// The variable for what each level adds to its caster's power.
    pub fn power_per_level(&mut self) -> String {
        format!("self.{}", self.variable("power per level", "power per level", 0.0))
    }

    /// A number, times its caster's power.
    pub fn powered(&mut self, number: Number) -> Number {
        match self.context.has_power {
            true => Number::Formula(format!(
                "{number} * ((1 + {} * (self.level - 1)) ?? 1)",
                self.power_per_level()
            )),
            false => number,
        }
    }

    /// The word for whoever set off the skill in hand.
    pub fn trigger(&mut self) -> &'static str {
        if self.context.has_lost_trigger {
            self.approximate("the trigger is not passed on to the skills of a projectile, an aura or a `sudoskill`");
        }
        "other"
    }

    pub fn faction(&mut self, written: &str) -> String {
        let name = self.index.name(Space::Entity, written.trim(), written, "faction");
        self.need(Need::Faction(name.clone()));
        name
    }

    /// One of the pack's mobs, or else one of the game's kinds.
    pub fn mob(&mut self, name: &str) -> Carried<String> {
        match game::kind(name).filter(|_| self.index.find(Sort::Mob, name).is_none()) {
            Some(kind) if kind.flag.is_some() => {
                self.approximate("a baby, an angry or a charged mob of the game's is a plain one");
                Ok(kind.name.into())
            }
            Some(kind) => Ok(kind.name.into()),
            None => self.index.require(Sort::Mob, name).map(|place| self.index.ids[place].clone()),
        }
    }

    /// The same for `King:5`, with its level.
    pub fn mob_at_level(&mut self, written: &str) -> Carried<(String, Option<f64>)> {
        let parts =
            written.split_once(':').filter(|parts| self.index.find(Sort::Mob, parts.0).is_some());
        let (name, level) = parts.unwrap_or((written, ""));
        Ok((self.mob(name)?, level.parse().ok().filter(|level| (1.0..=1e6).contains(level))))
    }

    /// The same for names with commas between. It fails only if all of them do.
    pub fn mobs(&mut self, names: &str) -> Carried<Vec<String>> {
        self.each_of(names, Self::mob)
    }

    /// What each of some names with commas between stands for. It fails only if all of them do.
    pub fn each_of<T: PartialEq>(
        &mut self,
        names: &str,
        one: impl Fn(&mut Self, &str) -> Carried<T>,
    ) -> Carried<Vec<T>> {
        let (mut found, mut reasons) = (Vec::new(), Vec::new());
        for name in crate::read::split(names, |c| c == ',').map_err(crate::remark::malformed)? {
            match self.attempt(|unit| one(unit, name)) {
                Ok(value) => found.push(value),
                Err(reason) => reasons.push(reason),
            }
        }
        if found.is_empty() {
            return Err(reasons.pop().unwrap_or_else(|| Reason::invalid(names, "a name")));
        }
        reasons.into_iter().for_each(|reason| self.approximate(reason));
        Ok(found)
    }

    /// Its sections, in front of those that they have led to.
    pub fn finish(mut self, own: Vec<Section>) -> Output {
        self.output.sections.splice(..0, own);
        self.output
    }
}
