//! Questions about the world. Each order says one line, `answer`, which leaves out what is unknown.

use tussle_sdk::{Vector, event, places};

use crate::seeing::{Line, figure, labels};

fn say(key: &str, value: Option<String>) {
    Line::new("answer").with(key, value.unwrap_or_default()).send();
}

fn flag(value: bool) -> String {
    u8::from(value).to_string()
}

fn fact(name: &str, at: Vector) -> Option<String> {
    let written = |number| figure(number).to_string();
    match name {
        "block" => places::block(at),
        "solid" => places::is_solid(at).map(flag),
        "light" => places::light(at).map(written),
        "sky" => places::is_under_sky(at).map(flag),
        "ground" => places::ground(at).map(written),
        "biome" => places::biome(at),
        // A game's clock runs on between steps.
        "time" => places::time(at).map(|time| written((time / 1000.0).round() * 1000.0)),
        "weather" => places::weather(at),
        _ => panic!("there is no question `{name}`"),
    }
}

pub fn facts(at: Vector, names: &[&str]) {
    let add = |line: Line, name: &&str| line.with(name, fact(name, at).unwrap_or_default());
    names.iter().fold(Line::new("answer"), add).send();
}

pub fn is_clear(from: Vector, to: Vector) {
    say("is_clear", places::is_clear(from, to).map(flag));
}

/// The block that a mob would stand on, which takes two rounds of questions.
pub fn underfoot(at: Vector) {
    say("block", places::ground(at).and_then(|y| places::block(Vector::new(at.x, y - 0.75, at.z))));
}

pub fn around(at: Vector, radius: f64) {
    let near = || event::nearby().filter(|other| other.position().distance(at) <= radius);
    say("around", places::look_around(at, radius).then(|| labels(near())));
}
