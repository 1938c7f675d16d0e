//! The names of animations.

use crate::attack_type::AttackType;
use crate::words::leading_int;

/// The reactions that have an animation for each attack type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    Pain,
    Fall,
    Rise,
    RiseAttack,
    Death,
    BlockPain,
}

/// Each [`Reaction`]'s animation for type 1, burn and shock. Each also has a `back` form.
const REACTIONS: [[&str; 3]; 6] = [
    ["pain", "bpain", "spain"],
    ["fall", "burn", "shock"],
    ["rise", "riseb", "rises"],
    ["riseattack", "riseattackb", "riseattacks"],
    ["death", "bdie", "sdie"],
    ["blockpain", "blockpainb", "blockpains"],
];

/// The spellings in OpenBOR's manual, and those that its code knows.
const SPELLINGS: [(&str, &str); 6] = [
    ("brise", "riseb"),
    ("srise", "rises"),
    ("briseattack", "riseattackb"),
    ("sriseattack", "riseattacks"),
    ("bdeath", "bdie"),
    ("sdeath", "sdie"),
];

/// The other animations that may have a number.
const NUMBERED: [&str; 8] =
    ["attack", "backwalk", "down", "follow", "freespecial", "idle", "up", "walk"];

/// The rest, in order.
#[rustfmt::skip]
const UNNUMBERED: &[&str] = &[
    "attackbackward", "attackboth", "attackdown", "attackforward", "attackup", "backedge",
    "backgrab", "backrun", "block", "blockrelease", "blockstart", "cant", "charge", "chargeattack",
    "chipdeath", "dodge", "duck", "duckattack", "ducking", "duckrise", "edge", "faint",
    "forwardjump", "get", "grab", "grabattack", "grabattack2", "grabbackwalk", "grabbackward",
    "grabbackward2", "grabbed", "grabbedbackwalk", "grabbedturn", "grabbedwalk", "grabbedwalkdown",
    "grabbedwalkup", "grabdown", "grabdown2", "grabforward", "grabforward2", "grabturn", "grabup",
    "grabup2", "grabwalk", "grabwalkdown", "grabwalkup", "guardbreak", "hitobstacle", "hitplatform",
    "hitwall", "jump", "jumpattack", "jumpattack2", "jumpattack3", "jumpcant", "jumpdelay",
    "jumpforward", "jumpland", "jumpspecial", "land", "lose", "respawn", "run", "runattack",
    "runjump", "runjumpattack", "runslide", "select", "selectin", "selectout", "sleep", "slide",
    "spawn", "special", "special1", "special2", "special3", "throw", "throwattack", "turn", "upper",
    "vault", "vault2", "victory", "waiting", "walkoff",
];

impl Reaction {
    /// The name of its front animation for a type.
    pub fn animation(self, attack_type: AttackType) -> String {
        let [plain, burn, shock] = REACTIONS[self as usize];
        match attack_type {
            AttackType::Indexed(index @ 2..) => format!("{plain}{index}"),
            AttackType::Burn => burn.into(),
            AttackType::Shock => shock.into(),
            AttackType::Lose if self == Self::Death => "lose".into(),
            _ => plain.into(),
        }
    }
}

/// The one spelling of an animation's name, given in lower case, or none if there is no such thing.
pub fn canonical(name: &str) -> Option<String> {
    if UNNUMBERED.binary_search(&name).is_ok() {
        return Some(name.into());
    }
    let back_reaction = || Some(format!("back{}", reaction(name.strip_prefix("back")?)?));
    NUMBERED
        .iter()
        .find_map(|stem| numbered(name, stem))
        .or_else(|| reaction(name))
        .or_else(back_reaction)
}

fn reaction(name: &str) -> Option<String> {
    let name = SPELLINGS.iter().find(|(manual, _)| *manual == name).map_or(name, |(_, code)| code);
    REACTIONS.iter().find_map(|[plain, typed @ ..]| match typed.contains(&name) {
        true => Some(name.into()),
        false => numbered(name, plain),
    })
}

/// `pain1` is `pain`, and there is no `pain0`.
fn numbered(name: &str, stem: &str) -> Option<String> {
    let number = name.strip_prefix(stem)?;
    if !matches!(number.as_bytes(), [] | [b'1'..=b'9', ..]) {
        return None;
    }
    Some(match leading_int(number).0 {
        ..=1 => stem.into(),
        number => format!("{stem}{number}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_has_one_name() {
        assert!(UNNUMBERED.is_sorted());
        for (written, name) in [
            ("pain1", "pain"),
            ("backpain12", "backpain12"),
            ("riseattack3", "riseattack3"),
            ("briseattack", "riseattackb"),
            ("backsdeath", "backsdie"),
            ("backwalk2", "backwalk2"),
            ("attackup", "attackup"),
        ] {
            assert_eq!(canonical(written).as_deref(), Some(name));
        }
        for unknown in ["pain0", "", "backidle", "bpain2", "dance"] {
            assert_eq!(canonical(unknown), None, "{unknown}");
        }
    }
}
