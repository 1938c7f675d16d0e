//! Answers what expressions ask about the game.

use smol_str::SmolStr;
use tussle_sdk::event::{self, Note};
use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{Entity, Symbol, random};

use super::party::{Party, clipped};
use super::standings::Measure;
use super::{Site, Turn, auras};
use crate::expr::{Fact, Field, Game, Relation, Role, SkipReason, Value, Who, truth};
use crate::scope::{Class, Variable};
use crate::source::Name;
use crate::value::finite;

fn text(text: Option<impl AsRef<str>>) -> Result<Value, SkipReason> {
    text.map(|text| Value::Text(clipped(text.as_ref()).into())).ok_or(SkipReason::Absent)
}

#[inline(always)]
fn number(number: Option<f64>) -> Result<f64, SkipReason> {
    finite(number.ok_or(SkipReason::Absent)?)
}

impl Game for Turn<'_> {
    fn value_of(&self, fact: &Fact, _: &SmolStr) -> Result<Value, SkipReason> {
        self.answer(fact)
    }

    #[inline(always)]
    fn number_of(&self, fact: &Fact, _: &SmolStr) -> Result<f64, SkipReason> {
        match fact {
            Fact::Amount => finite(self.scene.amount.get()),
            Fact::Of(who, field) => self.number_field(who, field),
            _ => self.answer(fact)?.number(),
        }
    }

    #[inline(always)]
    fn truth_of(&self, fact: &Fact, _: &SmolStr) -> Result<bool, SkipReason> {
        match fact {
            Fact::Entity(who) => Ok(self.party(who).is_ok()),
            Fact::Of(who, field) => self.flag_field(who, field).or_else(|why| truth(Err(why))),
            Fact::DamageIs(class) => Ok(self.scene.damage_is(class)),
            _ => truth(self.answer(fact)),
        }
    }

    #[inline(never)]
    fn is_named(&self, fact: &Fact, _: &SmolStr, names: &[Name]) -> bool {
        self.symbol(fact).is_some_and(|id| names.iter().any(|name| name.symbol() == id))
    }
}

impl<'a> Turn<'a> {
    #[inline(always)]
    pub fn party(&self, who: &Who) -> Result<Party<'a>, SkipReason> {
        let first = match who.role {
            Role::Me => self.me,
            Role::Each => self.each,
            Role::Victim => self.scene.victim,
            Role::Attacker => self.scene.attacker,
            Role::Other => self.other(),
            Role::Source => self.scene.source(),
            Role::Giver => self.giver(),
        };
        let first = first.ok_or(SkipReason::Absent)?;
        if who.relations.is_empty() { Ok(first) } else { self.follow(first, &who.relations) }
    }

    #[inline(never)]
    fn other(&self) -> Option<Party<'a>> {
        let attacker = self.scene.attacker?;
        let is_me = self.me.is_some_and(|me| me.id() == attacker.id());
        self.scene.victim.filter(|_| is_me).or(Some(attacker))
    }

    #[inline(never)]
    fn follow(&self, first: Party<'a>, relations: &[Relation]) -> Result<Party<'a>, SkipReason> {
        let scene = self.scene;
        let step = |party, relation: &Relation| match relation {
            Relation::Target => scene.target_of(party),
            Relation::Owner => scene.owner_of(party),
            Relation::Vehicle => scene.related(party, "vehicle"),
            Relation::Passenger => scene.related(party, "passenger"),
        };
        relations.iter().try_fold(first, step).ok_or(SkipReason::Absent)
    }

    #[inline(never)]
    pub fn answer(&self, fact: &Fact) -> Result<Value, SkipReason> {
        let scene = self.scene;
        match fact {
            Fact::Entity(who) => Ok(Value::Entity(self.party(who)?.id())),
            Fact::Of(who, field) => self.field(who, field),
            Fact::MapVariable(variable) => Ok(variable.load(Owner::Map)),
            Fact::Amount => Value::finite(scene.amount.get()),
            Fact::DamageType | Fact::Item | Fact::Difficulty | Fact::Reason => {
                text(self.symbol(fact).map(Symbol::name))
            }
            Fact::DamageIs(class) => Ok(Value::Flag(scene.damage_is(class))),
            Fact::ItemName => text(scene.item().and_then(|item| item.name())),
            Fact::ItemCount => {
                number(scene.item().map(|item| item.count().into())).map(Value::Number)
            }
            Fact::Name if scene.words.args.is_some() => text(scene.words.name.rsplit(':').next()),
            Fact::Name => text(Some(scene.words.name)),
            Fact::Args => text(scene.words.args),
            Fact::Cause => text(scene.cause()),
            Fact::Depth => Value::finite(event::depth().into()),
            Fact::Now => Value::finite(state::now() as f64),
            Fact::Online => Value::finite(Entity::online_count().into()),
            Fact::NoteNumber(name) => number(Note::from(name.symbol()).number()).map(Value::Number),
            Fact::NoteFlag(name) => Ok(Value::Flag(Note::from(name.symbol()).flag())),
            Fact::NoteText(name) => text(Note::from(name.symbol()).text()),
            Fact::Random => Value::finite(random::fraction()),
            Fact::Count(class, radius) => self.count(class, *radius, self.origin),
            Fact::CountAround(what, radius) => {
                self.count(&what.1, *radius, Some(&Site::at(self.locate(&what.0)?)))
            }
            Fact::At(location, feature) => self.feature(location, *feature),
            Fact::Sees(ends) => self.sees(ends),
            Fact::ItemTag(slot, tag) => {
                let item = match slot.as_deref() {
                    Some((who, slot)) => self.party(who)?.entity.equipment(slot.symbol()),
                    None => scene.item(),
                };
                Ok(Value::Flag(item.is_some_and(|item| item.has_tag(tag.symbol()))))
            }
            Fact::Stacks => Value::finite(self.stacks().into()),
        }
    }

    fn count(
        &self,
        class: &Class,
        radius: f64,
        centre: Option<&Site>,
    ) -> Result<Value, SkipReason> {
        let near = self.near(class, radius, centre)?;
        Value::finite(near.iter().filter(|one| !one.is_out_of_play()).count() as f64)
    }

    /// The answer to a fact that [is an id](Fact::is_id).
    #[inline(always)]
    fn symbol(&self, fact: &Fact) -> Option<Symbol> {
        match fact {
            Fact::DamageType => self.scene.hit.map(|hit| hit.damage_type()),
            Fact::Item => self.scene.item().map(|item| item.id()),
            Fact::Difficulty => Some(event::difficulty()),
            Fact::Reason => Some(event::reason()),
            Fact::Of(who, Field::Kind) => self.party(who).ok().map(Party::kind_symbol),
            Fact::Of(who, Field::Equipment(slot)) => self.party(who).ok()?.worn(slot),
            _ => None,
        }
    }

    fn field(&self, who: &Who, field: &Field) -> Result<Value, SkipReason> {
        let (scene, party) = (self.scene, || self.party(who));
        match field {
            Field::Health
            | Field::MaxHealth
            | Field::HealthShare
            | Field::X
            | Field::Y
            | Field::Z
            | Field::Distance
            | Field::Threat
            | Field::DamageDealt
            | Field::DamageShare
            | Field::MobLevel
            | Field::Stacks(_)
            | Field::Number(_)
            | Field::Level(_) => self.number_field(who, field).map(Value::Number),
            Field::Player | Field::Is(_) | Field::HasTag(_) | Field::Has(..) | Field::Flag(_) => {
                self.flag_field(who, field).map(Value::Flag)
            }
            Field::Name => text(party()?.name()),
            Field::Kind => text(Some(party()?.kind()).filter(|kind| !kind.is_empty())),
            Field::Mob => text(scene.mob_of(party()?).map(|mob| &mob.id)),
            Field::Faction => text(scene.faction_of(party()?).map(|faction| &faction.name)),
            Field::Phase => text(scene.phase_of(party()?).map(|phase| &phase.name)),
            Field::Text(key) => {
                text(party()?.entity.text(key.symbol()).filter(|text| !text.is_empty()))
            }
            Field::Equipment(slot) => text(party()?.worn(slot).map(Symbol::name)),
            Field::Variable(variable) => Ok(variable.load(party()?.entity.into())),
        }
    }

    /// A field of another type is absent.
    #[inline(never)]
    fn number_field(&self, who: &Who, field: &Field) -> Result<f64, SkipReason> {
        let (scene, party) = (self.scene, self.party(who)?);
        let points = |measure| self.me.map(|me| scene.standings.points(me, party, measure));
        number(match field {
            Field::Health => scene.health(party),
            Field::MaxHealth => scene.max_health(party),
            Field::HealthShare => scene.health_share(party),
            Field::X => Some(party.position()?.x),
            Field::Y => Some(party.position()?.y),
            Field::Z => Some(party.position()?.z),
            Field::Distance => {
                Some(party.position()?.distance(self.me.ok_or(SkipReason::Absent)?.position()?))
            }
            Field::Threat => points(self.measure),
            Field::DamageDealt => points(Measure::Damage),
            Field::DamageShare => self.me.map(|me| scene.standings.share(me, party)),
            Field::MobLevel => Some(scene.level_of(party).into()),
            Field::Stacks(aura) => Some(auras::stacks(party, &scene.book.auras[*aura].name).into()),
            // The engine takes only finite numbers from a host, and this is the cheaper getter.
            Field::Number(key) => {
                Some(party.entity.number_or(key.symbol(), f64::NAN)).filter(|it| !it.is_nan())
            }
            Field::Level(key) => Some(party.entity.number_or(key.symbol(), 0.0)),
            Field::Variable(variable) => variable.load(party.entity.into()).number().ok(),
            _ => None,
        })
    }

    /// A field of another type is absent.
    #[inline(never)]
    fn flag_field(&self, who: &Who, field: &Field) -> Result<bool, SkipReason> {
        let party = self.party(who)?;
        let entity = party.entity;
        Ok(match field {
            Field::Player => party.is_player(),
            Field::Is(class) => self.scene.is(party, class),
            Field::HasTag(tag) => entity.has_tag(tag.symbol()),
            Field::Has(key, member) => entity.has(key.symbol(), member.symbol()),
            Field::Flag(key) => entity.flag(key.symbol()),
            Field::Variable(variable) => matches!(variable.load(entity.into()), Value::Flag(true)),
            _ => return Err(SkipReason::Absent),
        })
    }
}

impl Variable {
    /// A value that was stored before the variable's type was changed counts as none.
    #[inline(never)]
    pub fn load(&self, owner: Owner) -> Value {
        let stored = Key::<Value>::new(&self.key).get(owner);
        stored
            .filter(|value| value.type_of() == self.initial.type_of())
            .unwrap_or_else(|| self.initial.clone())
    }

    pub fn store(&self, owner: Owner, value: &Value, ticks: Option<u32>) {
        let key = Key::new(&self.key);
        match ticks {
            None => key.set(owner, value),
            Some(0) => key.delete(owner),
            Some(ticks) => key.set_for(owner, value, ticks),
        }
    }
}
