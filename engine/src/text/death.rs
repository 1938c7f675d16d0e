//! Death messages: which key Minecraft picks, and what each one says in English.

use std::borrow::Cow;

use super::{Content, Extras, Hover, Text, translation};
use crate::{Entity, Item};

/// One way to die.
struct Death {
    /// The middle of its key, `death.attack.ID`.
    id: &'static str,
    /// The damage types that have this message.
    types: &'static [&'static str],
    /// What happened to the victim.
    phrase: &'static str,
    /// What joins the phrase to the killer's name.
    link: &'static str,
}

const BY: &str = "by";
const FIGHTING: &str = "in a fight with";

const fn death(
    id: &'static str,
    types: &'static [&'static str],
    phrase: &'static str,
    link: &'static str,
) -> Death {
    Death { id, types, phrase, link }
}

static DEATHS: &[Death] = &[
    death("anvil", &["falling_anvil"], "was flattened by an anvil", FIGHTING),
    death("arrow", &["arrow"], "was shot down", BY),
    death("badRespawnPoint", &["bad_respawn_point"], "was blown up by a bed or anchor", FIGHTING),
    death("cactus", &["cactus"], "died on a cactus", FIGHTING),
    death("cramming", &["cramming"], "was crushed in a crowd", FIGHTING),
    death("dragonBreath", &["dragon_breath"], "choked on a dragon's breath", FIGHTING),
    death("drown", &["drown"], "ran out of air", FIGHTING),
    death("dryout", &["dry_out"], "dried out", FIGHTING),
    death("explosion", &["explosion"], "was blown apart", BY),
    death("explosion.player", &["player_explosion"], "was blown apart", BY),
    death("fall", &["fall", "ender_pearl"], "fell too far", FIGHTING),
    death("fallingBlock", &["falling_block"], "was flattened by a block", FIGHTING),
    death(
        "fallingStalactite",
        &["falling_stalactite"],
        "was run through by a stalactite",
        FIGHTING,
    ),
    death("fireball", &["fireball"], "was hit by a fireball", "from"),
    death("fireworks", &["fireworks"], "was hit by a firework", "from"),
    death("flyIntoWall", &["fly_into_wall"], "flew into a wall", FIGHTING),
    death("freeze", &["freeze"], "died of cold", FIGHTING),
    death("generic", &["generic"], "died", FIGHTING),
    death("genericKill", &["generic_kill"], "was struck dead", FIGHTING),
    death("hotFloor", &["hot_floor"], "died on burning ground", FIGHTING),
    death("inFire", &["in_fire", "campfire"], "died in a fire", FIGHTING),
    death("inWall", &["in_wall"], "was buried alive", FIGHTING),
    death("indirectMagic", &["indirect_magic"], "died of a spell", "from"),
    death("lava", &["lava"], "sank in lava", FIGHTING),
    death("lightningBolt", &["lightning_bolt"], "was hit by lightning", FIGHTING),
    death("mace_smash", &["mace_smash"], "was hammered flat", BY),
    death("magic", &["magic"], "died of magic", FIGHTING),
    death("mob", MOB_ATTACKS, "was killed", BY),
    death("onFire", &["on_fire", "unattributed_fireball"], "burned up", FIGHTING),
    death("outOfWorld", &["out_of_world"], "fell into the void", FIGHTING),
    death("outsideBorder", &["outside_border"], "strayed past the world's border", FIGHTING),
    death("player", &["player_attack"], "was killed", BY),
    death("sonic_boom", &["sonic_boom"], "was torn apart by a sonic boom", "from"),
    death("spear", &["spear"], "was run through", BY),
    death("stalagmite", &["stalagmite"], "landed on a stalagmite", FIGHTING),
    death("starve", &["starve"], "died of hunger", FIGHTING),
    death("sting", &["sting"], "died of a sting", "from"),
    death("sweetBerryBush", &["sweet_berry_bush"], "died in a berry bush", FIGHTING),
    death("thorns", &["thorns"], "died on the thorns", "of"),
    death("thrown", &["thrown"], "was pelted to death", BY),
    death("trident", &["trident"], "was skewered", BY),
    death("wither", &["wither"], "wasted away", FIGHTING),
    death("witherSkull", &["wither_skull"], "was hit by a skull", "from"),
];

const MOB_ATTACKS: &[&str] =
    &["mob_attack", "mob_attack_no_aggro", "mob_projectile", "spit", "wind_charge"];

/// The pattern for the key `death.KEY`. Its arguments are the victim, the killer and the weapon.
pub(super) fn pattern(key: &str, arguments: usize) -> Cow<'static, str> {
    let find = |id: &str| DEATHS.iter().find(|death| death.id == id);
    let (phrase, link) = match key.split_once('.') {
        Some(("attack", "badRespawnPoint.link")) => return "the rules of this world".into(),
        Some(("attack", "badRespawnPoint.message")) => ("was killed", BY),
        Some(("attack", id)) => match find(id).or_else(|| find(id.rsplit_once('.')?.0)) {
            Some(death) => (death.phrase, death.link),
            None if arguments > 1 => ("was killed", BY),
            None => ("died", BY),
        },
        Some(("fell", how)) if how.starts_with("accident") => ("fell too far", FIGHTING),
        Some(("fell", _)) => ("was sent to a fatal fall", BY),
        _ => ("died", FIGHTING),
    };
    match arguments {
        0 | 1 => format!("%1$s {phrase}"),
        2 => format!("%1$s {phrase} {link} %2$s"),
        _ => format!("%1$s {phrase} {link} %2$s with %3$s"),
    }
    .into()
}

impl Text {
    /// The message that Minecraft would show for a death, for a game that has none of its own. The
    /// weapon is mentioned if it has been given a name.
    pub fn death_message(
        victim: &Entity,
        damage_type: &str,
        killer: Option<&Entity>,
        weapon: Option<&Item>,
    ) -> Self {
        let name = damage_type.strip_prefix("minecraft:").unwrap_or(damage_type);
        let death = DEATHS.iter().find(|death| death.types.contains(&name));
        let mut arguments = vec![Self::name_of(victim)];
        arguments.extend(killer.map(Self::name_of));
        arguments.extend(weapon.filter(|_| killer.is_some()).and_then(named_weapon));
        let key = match (death, arguments.len()) {
            (None, 1) => "attack.generic".to_owned(),
            (Some(death), 1) if death.link != FIGHTING => "attack.generic".to_owned(),
            (None, 2) => "attack.mob".to_owned(),
            (None, _) => "attack.mob.item".to_owned(),
            (Some(death), 2) if death.link == FIGHTING => format!("attack.{}.player", death.id),
            (Some(death), 1 | 2) => format!("attack.{}", death.id),
            (Some(death), _) => format!("attack.{}.item", death.id),
        };
        // Minecraft lacks some of these keys, so each carries its pattern.
        let key = format!("death.{key}");
        let fallback = Some(translation::pattern(&key, None, arguments.len()).into());
        Content::Translation { key: key.into(), fallback, arguments }.into()
    }
}

fn named_weapon(item: &Item) -> Option<Text> {
    let arguments = vec![Text::given_name(item).filter(|_| !item.is_empty())?];
    let hover = Some(Hover::Item(item.clone()));
    Some(Text {
        extras: Some(Box::new(Extras { hover, ..Extras::default() })),
        ..Content::Translation { key: "chat.square_brackets".into(), fallback: None, arguments }
            .into()
    })
}
