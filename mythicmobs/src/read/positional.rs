//! The syntax from before version 2.0, in which values go by their place: `damage 5:10:true`.

use super::line::{Call, Line, split};
use crate::read::is_one_of;

/// An old mechanic's names, today's mechanic, the attributes that its values are, and its targeter.
///
/// `@` is a radius in which it reaches players, and with 0 it is for the mob's target.
/// A `*` takes the rest of the line.
const MECHANICS: &[(&str, &str, &str, &str)] = &[
    ("skill pack", "skill", "skill", ""),
    ("randomskill", "randomskill", "skills", ""),
    ("delay", "delay", "ticks", ""),
    ("gcd", "gcd", "ticks", ""),
    ("damage", "damage", "@ amount ignorearmor", ""),
    ("damageself", "damage", "amount", "self"),
    ("consume", "consume", "radius vradius damage heal types", "mobsinradius"),
    ("potion", "potion", "@ type duration level", ""),
    ("potionself potionboss", "potion", "type duration level", "self"),
    ("throw", "throw", "@ velocity velocityy", ""),
    ("pull", "pull", "@ velocity", ""),
    ("forcepull", "forcepull", "@ spread vspread", ""),
    ("ignite fire", "ignite", "@ ticks", ""),
    ("lightning lightningall", "lightning", "@ damage", ""),
    ("explosion", "explosion", "@ yield fire blockdamage", ""),
    ("msg message", "message", "@ message*", ""),
    ("cmd command", "command", "command*", ""),
    ("cmdradius radiuscommand", "command", "@ command*", ""),
    ("heal healself", "heal", "amount", "self"),
    ("healother", "heal", "@ amount", ""),
    ("summon swarm", "summon", "type amount radius", "self"),
    ("equip", "equip", "item*", "self"),
    ("jump", "jump", "velocity forward", "self"),
    ("leap", "leap", "velocity", "target"),
    ("teleport", "teleport", "spreadh spreadv", "target"),
    ("teleportnear", "teleport", "spreadh spreadv maxdistance", "target"),
    ("shootfireball", "shootfireball", "yield incendiary fireticks", "target"),
    ("shootskull", "shootskull", "yield", "target"),
    ("shootprojectile projectile", "shoot", "type damage velocity maxdistance", "target"),
    ("shootpotion", "shootpotion", "type duration level velocity", "target"),
    ("volley", "arrowvolley", "amount velocity spread fireticks", "target"),
    ("rally", "rally", "radius vradius types", "target"),
    ("setname", "setname", "name*", "self"),
    ("setstance", "setstance", "stance", "self"),
    ("disguise", "disguise", "disguise*", "self"),
    ("airungoalselector", "runaigoalselector", "goal*", "self"),
    ("airuntargetselector", "runaitargetselector", "target*", "self"),
    ("weather", "weather", "type duration", ""),
];

/// The same for what follows `effect boss` and the like.
const EFFECTS: &[(&str, &str, &str)] = &[
    ("sound", "sound", "sound volume pitch"),
    ("particles", "particles", "particle hspread vspread amount speed yoffset"),
    ("particlering", "particlering", "particle radius points hspread vspread amount speed yoffset"),
    ("particlesquare", "particlebox", "particle radius hspread vspread amount speed yoffset"),
    (
        "particleline",
        "particleline",
        "particle hspread vspread amount speed yoffset distancebetween",
    ),
    ("endersignal", "ender", ""),
    ("largesmoke", "smoke", ""),
    ("firework radiusfirework", "firework", "type colors fadecolors flicker trail duration"),
];

/// The names of the old mechanics that are read.
pub fn forms() -> impl Iterator<Item = &'static str> {
    MECHANICS.iter().flat_map(|mechanic| mechanic.0.split(' ')).chain(["effect"])
}

/// Makes a line's mechanic today's, if these words give it values. The rest of them are returned.
pub fn read<'w>(line: &mut Line, words: &'w [&'w str]) -> Result<&'w [&'w str], String> {
    let name = line.mechanic.name.to_lowercase();
    let is_value = |word: &&&str| !word.starts_with(['@', '~', '?', '<', '>', '=']);
    let values = &words[..words.iter().take_while(is_value).count()];
    if let ("effect", [whom, effect, rest @ ..]) = (&*name, values) {
        let effect = effect.to_lowercase();
        let known = EFFECTS.iter().find(|it| is_one_of(&effect, it.0));
        let (today, keys) = known.map_or((&*effect, ""), |it| (it.1, it.2));
        let given = rest.first().filter(|_| !keys.is_empty());
        line.mechanic = Call::new(&format!("effect:{today}"));
        assign(line, keys, given.unwrap_or(&""))?;
        line.targeter = Some(targeter(whom));
        return Ok(&words[2 + usize::from(given.is_some())..]);
    }
    let known = MECHANICS.iter().find(|it| is_one_of(&name, it.0));
    let (Some(&(_, today, keys, whom)), [first, rest @ ..]) = (known, values) else {
        return Ok(words);
    };
    let more = rest.first().filter(|word| keys.ends_with(" types") && word.parse::<f64>().is_err());
    line.mechanic = Call::new(today);
    assign(line, keys, &more.map_or((*first).into(), |more| format!("{first}:{more}")))?;
    let words = &words[1 + usize::from(more.is_some())..];
    if !whom.is_empty() && !words.iter().any(|word| word.starts_with('@')) {
        let mut call = Call::new(whom);
        for key in ["radius", "types"].into_iter().filter(|_| whom == "mobsinradius") {
            call = call.with(key, line.mechanic.get(key).unwrap_or_default());
        }
        line.targeter = Some(call);
    }
    Ok(words)
}

fn assign(line: &mut Line, keys: &str, values: &str) -> Result<(), String> {
    let (values, mut keys) = (split(values, |c| c == ':')?, keys.split(' '));
    for (place, value) in values.iter().enumerate() {
        let mechanic = std::mem::take(&mut line.mechanic);
        line.mechanic = match keys.next().unwrap_or("its last value") {
            "@" => {
                line.targeter =
                    Some(match (value.parse::<f64>().is_ok_and(|it| it == 0.0), &*mechanic.name) {
                        (true, "message") => Call::new("playersinworld"),
                        (true, _) => Call::new("target"),
                        (false, _) => Call::new("playersinradius").with("radius", value),
                    });
                mechanic
            }
            "type" => mechanic.with("type", value.trim_start_matches('$')),
            key if key.ends_with('*') => {
                let mut rest = values[place..].join(":");
                if line.targeter.is_some() && mechanic.name == "command" {
                    // Here it is each player in the radius, and not the trigger.
                    rest = rest.replace("$player", "$target");
                }
                line.mechanic = mechanic.with(key.trim_end_matches('*'), rest.trim_matches('\''));
                break;
            }
            key => mechanic.with(key, value),
        };
    }
    Ok(())
}

fn targeter(written: &str) -> Call {
    let (name, value) = written.split_once(':').unwrap_or((written, ""));
    let call = Call::new(match &*name.to_lowercase() {
        "boss" | "mob" => "self",
        "playerinradius" => "playersinradius",
        "threattargets" => "threattable",
        _ => name,
    });
    match value {
        "" => call,
        _ if call.name.eq_ignore_ascii_case("location") => call.with("location", value),
        _ => call.with("radius", value.split(':').next().unwrap_or_default()),
    }
}
