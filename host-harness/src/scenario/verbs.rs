//! What a step can do: each verb with its keys.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use toml::Spanned;
use tussle_engine::{Problem, Stage, Symbol, Table, Value, Vector};

use super::cast::{Cast, Label, Role};
use super::files::FileChanges;
use super::step::{Action, HitKeys, Looks};
use super::ticks::{MAX_TICKS, Ticks};
use crate::entity_keys::{EntityKeys, Id, MAX_AMOUNT, WrittenItem, corners};
use crate::key_table::{KeyTable, key_table};
use crate::sim::{MAX_FIGHTS, MAX_PARTY};
use crate::toml_file::Keys;
use crate::world::Skill;

/// The first key of each is the verb.
pub(super) const VERBS: &[KeyTable<Action, Cast>] = &[
    key_table! { |keys, cast|
        /// A player enters, or comes back, under this label.
        join: Label as String;
        ..looks = LOOKS;
        => {
            cast.introduce(&join, Role::Player, keys.file)?;
            Action::Join { label: join.into_inner(), looks: checked(looks, cast, keys)? }
        }
    },
    key_table! { |keys, cast|
        /// A mob enters, under this label.
        spawn: Label as String;
        /// What the mob is, such as `zombie`.
        kind: Id;
        /// Why it happens.
        reason: Symbol = "natural";
        ..looks = LOOKS;
        => {
            cast.introduce(&spawn, Role::Mob, keys.file)?;
            let (label, looks) = (spawn.into_inner(), checked(looks, cast, keys)?);
            Action::Spawn { label, kind: kind.0, reason: lower(&reason), looks }
        }
    },
    key_table! { |keys, cast|
        /// Changes the entity with this label, with no event.
        set: Label as String;
        ..looks = LOOKS;
        => Action::Set { who: cast.check(set, None, keys.file)?, looks: checked(looks, cast, keys)? }
    },
    key_table! { |keys, cast|
        /// One hit on the entity with this label.
        hit: Label as String;
        ..on = HIT;
        => match on(cast.check(hit, None, keys.file)?) {
            HitKeys { by: None, projectile: None, amount: None, .. } => {
                return Err(keys.missing("amount", "a hit with no `by` and no `projectile`"));
            }
            hit => Action::Hit(hit),
        }
    },
    key_table! { |keys, cast|
        /// The entity with this label dies, with no `hurt` before it.
        kill: Label as String;
        ..on = HIT;
        => Action::Kill(on(cast.check(kill, None, keys.file)?))
    },
    key_table! { |keys, cast|
        /// Heals the entity with this label.
        heal: Label as String;
        /// The healing.
        amount: f64, within 0.0..=MAX_AMOUNT;
        /// Why it happens.
        reason: Symbol = "custom";
        ..by = BY;
        => Action::Heal { who: cast.check(heal, None, keys.file)?, amount, by, reason: lower(&reason) }
    },
    key_table! { |keys, cast|
        /// An explosion at this place.
        explode: Vector;
        /// The explosion's power. TNT has 4.
        power: f64 = 4.0, within 0.0..=1000.0;
        ..by = BY;
        => Action::Explode { position: explode, power, by }
    },
    key_table! { |keys, cast|
        /// These players and mobs trade blows until one side is dead. Mobs alone fight while any has a target.
        fight: Vec<Label> as Fighters;
        /// The longest that the fight may last.
        ticks: Ticks = "5m", within Ticks(0)..=Ticks(MAX_TICKS);
        /// How well the players move. With any but `still`, mobs move too.
        skill: Skill = "still";
        => Action::Fight { fighters: fighters(fight, cast, keys)?, ticks: ticks.0, skill }
    },
    key_table! { |keys, cast|
        /// Time passes: a number of ticks, at 20 a second, or a time such as "1.5s".
        wait: Ticks, within Ticks(0)..=Ticks(MAX_TICKS);
        => Action::Wait { ticks: wait.0 }
    },
    key_table! { |keys, cast|
        /// A command, as typed.
        command: String;
        /// The other names by which the game knows this command.
        aliases: Option<Vec<Symbol>>;
        ..by = BY;
        => {
            let aliases = aliases.iter().flatten().map(|name| lower(name.trim_start_matches('/')));
            Action::Command { line: command, aliases: aliases.collect(), by }
        }
    },
    key_table! { |keys, cast|
        /// The player with this label gains an item.
        give: Label as String;
        /// The item gained.
        item: WrittenItem;
        => Action::Give { who: cast.check(give, Some(Role::Player), keys.file)?, item: item.0 }
    },
    key_table! { |keys, cast|
        /// The entity with this label takes up an item that it has been given.
        hold: Label as String;
        /// The item's id, name or tag.
        item: Spanned<String> as String;
        /// Where it goes, such as `offhand` or `head`.
        slot: String = "mainhand";
        => Action::Hold { who: cast.check(hold, None, keys.file)?, item, slot }
    },
    key_table! { |keys, cast|
        /// The mob with this label is right-clicked.
        interact: Label as String;
        ..by = BY;
        => {
            let by = by.ok_or_else(|| keys.missing("by", "an `interact` step"))?;
            Action::Interact {
                mob: cast.check(interact, Some(Role::Mob), keys.file)?,
                by: cast.check(by, Some(Role::Player), keys.file)?,
            }
        }
    },
    key_table! { |keys, cast|
        /// The player with this label right-clicks with what they hold.
        r#use: Label as String;
        => Action::Use { who: cast.check(r#use, Some(Role::Player), keys.file)? }
    },
    key_table! { |keys, cast|
        /// The entity with this label shoots at its target, or else the way that it faces.
        shoot: Label as String;
        /// What is shot.
        kind: Id = "arrow";
        => Action::Shoot { who: cast.check(shoot, None, keys.file)?, kind: kind.0 }
    },
    key_table! { |keys, cast|
        /// Fills the box between these two corners with a block.
        fill: Spanned<[Vector; 2]> as [Vector; 2];
        /// Such as `stone` or `air`.
        block: Id;
        => Action::Fill { corners: corners("fill", &fill, keys)?, block: block.0 }
    },
    key_table! { |keys, cast|
        /// A custom event of this name, from the host.
        custom: Symbol;
        /// The custom event's data.
        data: Json;
        /// The label of the custom event's subject.
        entity: Option<Label> as String;
        ..by = BY;
        => Action::Custom { name: custom, data, entity: cast.check_any(entity, keys.file)?, by }
    },
    key_table! { |keys, cast|
        /// The player with this label goes.
        leave: Label as String;
        /// Why it happens.
        reason: Symbol = "quit";
        => Action::Leave {
            who: cast.check(leave, Some(Role::Player), keys.file)?,
            reason: lower(&reason),
        }
    },
    key_table! { |keys, cast|
        /// The mob with this label is gone for good.
        remove: Label as String;
        /// Why it happens.
        reason: Symbol = "despawned";
        => Action::Remove {
            who: cast.check(remove, Some(Role::Mob), keys.file)?,
            reason: lower(&reason),
        }
    },
    key_table! { |keys, cast|
        /// The mob with this label goes to disk.
        unload: Label as String;
        => Action::Remove {
            who: cast.check(unload, Some(Role::Mob), keys.file)?,
            reason: "unloaded".into(),
        }
    },
    key_table! { |keys, cast|
        /// The mob with this label comes back from disk.
        load: Label as String;
        => Action::Load { who: cast.check(load, Some(Role::Mob), keys.file)? }
    },
    key_table! { |keys, cast|
        /// The mob with this label gets a new body, as when a zombie drowns. It keeps its label.
        convert: Label as String;
        /// What the mob is, such as `zombie`.
        kind: Id;
        /// Why it happens.
        reason: Symbol = "converted";
        => Action::Convert {
            who: cast.check(convert, Some(Role::Mob), keys.file)?,
            kind: kind.0,
            reason: lower(&reason),
        }
    },
    key_table! { |keys, cast|
        /// The slime with this label dies, if it has not, and leaves pieces.
        split: Label as String;
        /// How many pieces there are.
        pieces: u32 = 2, within 1..=4u32;
        => Action::Split { who: cast.check(split, Some(Role::Mob), keys.file)?, pieces }
    },
    key_table! { |keys, cast|
        /// The map is reloaded.
        reload: Spanned<bool> as True;
        ..changes = FileChanges::table();
        => expect_true("reload", &reload, keys).map(|()| Action::Reload(changes))?
    },
    key_table! { |keys, cast|
        /// The server stops and starts.
        restart: Spanned<bool> as True;
        ..changes = FileChanges::table();
        => expect_true("restart", &restart, keys).map(|()| Action::Restart(changes))?
    },
    key_table! { |keys, cast|
        /// Many fights against this mob, apart from this world.
        simulate: String;
        /// What the players carry.
        loadout: String = "iron";
        /// How many players fight.
        party: u32 = 1, within 1..=MAX_PARTY;
        /// How many fights are played.
        fights: u32 = 200, within 1..=MAX_FIGHTS;
        /// How well the players move. By default it is the loadout's own `skill`, or else `still`.
        skill: Option<Skill>;
        => Action::Simulate { mob: simulate, loadout, party, fights, skill }
    },
];

const BY: KeyTable<Option<Label>, Cast> = key_table! { |keys, cast|
    /// The label of whoever does it.
    by: Option<Label> as String;
    => cast.check_any(by, keys.file)?
};

/// Its labels are not yet checked, as they may name the entity that the step brings in.
const LOOKS: KeyTable<Looks, Cast> = key_table! { |keys, cast|
    /// The label of the entity that it attacks.
    target: Option<Label> as String;
    /// The label of its owner.
    owner: Option<Label> as String;
    /// The label of what it rides.
    vehicle: Option<Label> as String;
    /// The label of what rides it.
    passenger: Option<Label> as String;
    ..entity = EntityKeys::table();
    => {
        let links = LOOKS.names.iter().zip([target, owner, vehicle, passenger]);
        let links = links.filter_map(|(&relation, other)| Some((relation.into(), other?)));
        Looks { keys: entity, links: links.collect() }
    }
};

/// A hit, given its victim.
type HitOn = Box<dyn FnOnce(Label) -> HitKeys>;

const HIT: KeyTable<HitOn, Cast> = key_table! { |keys, cast|
    /// The damage before difficulty and armour, or the healing.
    amount: Option<f64>, within 0.0..=MAX_AMOUNT;
    /// The kind of what struck, such as `arrow`.
    projectile: Option<Id>;
    /// What the attacker used.
    weapon: Option<WrittenItem>;
    /// Such as `fall` or `mob_attack`.
    damage_type: Option<Id>;
    /// `final` skips difficulty and armour.
    stage: Stage = "base";
    /// Whether the invulnerability ticks after an earlier hit count.
    immunity: bool = false;
    /// What else the game knows, such as `critical`.
    notes: Table<Value> as BTreeMap<String, Json> = {};
    ..by = BY;
    => {
        let [projectile, damage_type] = [projectile, damage_type].map(|id| id.map(|id| id.0));
        let weapon = weapon.map(|item| item.0);
        Box::new(move |victim| {
            HitKeys { victim, by, amount, projectile, weapon, damage_type, stage, immunity, notes }
        })
    }
};

#[derive(schemars::JsonSchema)]
#[schemars(with = "Vec<String>", extend("minItems" = 2))]
enum Fighters {}

#[derive(schemars::JsonSchema)]
#[schemars(with = "bool", extend("const" = true))]
enum True {}

fn lower(reason: &str) -> Symbol {
    reason.to_ascii_lowercase().into()
}

fn checked(looks: Looks, cast: &Cast, keys: &Keys) -> Result<Looks, Problem> {
    for (_, other) in &looks.links {
        cast.check(other.clone(), None, keys.file)?;
    }
    Ok(looks)
}

fn fighters(labels: Vec<Label>, cast: &Cast, keys: &Keys) -> Result<Vec<Label>, Problem> {
    let fighters = labels.into_iter().map(|label| cast.check(label, None, keys.file));
    let fighters: Vec<Label> = fighters.collect::<Result<_, _>>()?;
    let has_mob = fighters.iter().any(|label| cast.role(label.get_ref()) == Some(Role::Mob));
    if !has_mob || fighters.len() < 2 {
        return Err(keys
            .file
            .problem(keys.start, "a fight needs a mob, and a player or another mob"));
    }
    Ok(fighters)
}

fn expect_true(verb: &str, wanted: &Spanned<bool>, keys: &Keys) -> Result<(), Problem> {
    if !wanted.get_ref() {
        let message = format!("write `{verb} = true`, or take the step out");
        return Err(keys.file.problem(wanted.span().start, message));
    }
    Ok(())
}
