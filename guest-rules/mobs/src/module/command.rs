//! The command that lists and spawns the book's mobs.

use tussle_quicktext::Template;
use tussle_sdk::{Command, Entity, Text, Vector, effects, report};

use super::Mobs;
use crate::expr::Quantity;
use crate::play::{Summons, clipped};

const MAX_COUNT: u32 = 100;

/// So that the list stays within the engine's limit on one text.
const MAX_LISTED: usize = 200;

pub fn usage(name: &str) -> String {
    format!("/{name} list | spawn <mob> [count] [x y z]")
}

#[derive(Debug, PartialEq)]
enum Request {
    List,
    Spawn { mob: String, count: u32, at: Vector },
}

/// `here` is where the sender is, from which `~` counts. The console is nowhere.
fn parse(args: &str, here: Option<Vector>) -> Option<Request> {
    let words: Vec<String> = args.split_whitespace().take(7).map(str::to_lowercase).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (mob, count, place) = match words[..] {
        ["list"] => return Some(Request::List),
        ["spawn", mob] => (mob, "1", ["~"; 3]),
        ["spawn", mob, count] => (mob, count, ["~"; 3]),
        ["spawn", mob, x, y, z] => (mob, "1", [x, y, z]),
        ["spawn", mob, count, x, y, z] => (mob, count, [x, y, z]),
        _ => return None,
    };
    let axis = |index: usize| {
        let number = match place[index].strip_prefix('~') {
            Some("") => <[f64; 3]>::from(here?)[index],
            Some(step) => <[f64; 3]>::from(here?)[index] + step.parse::<f64>().ok()?,
            None => place[index].parse().ok()?,
        };
        Quantity::ANY.contains(&number).then_some(number)
    };
    Some(Request::Spawn {
        mob: clipped(mob).into(),
        count: count.parse().ok().filter(|count| (1..=MAX_COUNT).contains(count))?,
        at: Vector::new(axis(0)?, axis(1)?, axis(2)?),
    })
}

pub fn run(module: &Mobs, command: &Command) {
    let messages = &module.config.messages;
    let reply = |template: &Template, values: &[(&str, &str)]| {
        let value = |name: &str| values.iter().find(|value| value.0 == name).map(|value| value.1);
        let text = template.fill(|name| Text::new(value(name).unwrap_or_default()));
        match command.sender {
            _ if template.is_empty() => {}
            Some(sender) => effects::tell(sender, &text),
            None => report::info(&tussle_quicktext::plain(&text)),
        }
    };
    let mut spawnable =
        module.program.book.mobs.iter().filter_map(|mob| Some((&*mob.id, mob.kind.as_ref()?)));
    match parse(&command.args, command.sender.map(Entity::position)) {
        None => reply(&messages.usage, &[("usage", &usage(&module.config.command))]),
        Some(Request::List) => {
            let ids: Vec<&str> = spawnable.map(|mob| mob.0).take(MAX_LISTED).collect();
            reply(&messages.list, &[("mobs", &ids.join(", "))]);
        }
        Some(Request::Spawn { mob, count, at }) => match spawnable.find(|one| one.0 == mob) {
            Some((_, kind)) => {
                (0..count).for_each(|_| Summons::of(&mob).send(kind.as_str(), at, None, None));
                reply(&messages.spawned, &[("count", &count.to_string()), ("mob", &mob)]);
            }
            None => {
                reply(&messages.unknown, &[("mob", &mob), ("command", &module.config.command)]);
            }
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_may_count_from_the_sender() {
        let here = Some(Vector::new(1.0, 2.0, 3.0));
        let spawn =
            |count, at: [f64; 3]| Some(Request::Spawn { mob: "king".into(), count, at: at.into() });
        assert_eq!(parse(" Spawn  KING ", here), spawn(1, [1.0, 2.0, 3.0]));
        assert_eq!(parse("spawn king 4 ~ ~-2 9", here), spawn(4, [1.0, 0.0, 9.0]));
        assert_eq!(parse("spawn king 5 6 7", None), spawn(1, [5.0, 6.0, 7.0]));
    }

    #[test]
    fn bad_numbers_and_missing_places_are_refused() {
        for args in [
            "",
            "spawn",
            "spawn king",
            "spawn king 0 1 2 3",
            "spawn king nan 0 0",
            "spawn king 0 inf 0",
        ] {
            assert_eq!(parse(args, None), None, "{args}");
        }
    }
}
