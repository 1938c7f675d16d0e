//! Mechanics that run the server's commands.

use super::{Actions, Mechanic};
use crate::read::is_one_of;
use crate::remark::{Carried, Reason};
use crate::skills::Args;
use crate::unit::{Need, Unit};
use crate::words::plain_number;
use crate::write::{Table, table};

/// Where its caster is, as the plugin's own commands take a place.
const HERE: &str = "${self.world},${floor(self.x)},${floor(self.y)},${floor(self.z)}";

pub const ALL: &[Mechanic] = &[
    Mechanic::new("command cmd", "`console_command`, which needs a grant", command),
    Mechanic::new("currencygive givecurrency", "the command `eco give`", |it| pay(it, "give")),
    Mechanic::new("currencytake takecurrency", "the command `eco take`", |it| pay(it, "take")),
    Mechanic::new("weather", "the command `weather`", |it| {
        let weather = match &*it.get("type t").unwrap_or("sunny").to_lowercase() {
            "rainy" | "rain" => "rain",
            "stormy" | "storm" | "thunder" => "thunder",
            _ => "clear",
        };
        let ticks = it.fixed("duration d", 500.0).round();
        it.approximate("the command `weather` acts on the server's main world");
        Ok(vec![it.console(format!("weather {weather} {ticks}"))])
    }),
];

impl Unit<'_> {
    /// The action for a command, whose grant is then listed.
    pub fn console(&mut self, command: String) -> Table {
        let fixed = command.split("${").next().unwrap_or_default();
        let whole =
            if fixed == command { fixed } else { fixed.rsplit_once(' ').map_or(fixed, |it| it.0) };
        let mut words = whole.split_whitespace();
        let second =
            words.clone().nth(1).filter(|word| word.chars().all(|c| c.is_ascii_lowercase()));
        self.need(Need::Command(
            words.next().into_iter().chain(second).collect::<Vec<_>>().join(" "),
        ));
        table! { console_command = command }
    }
}

fn command(it: &mut Args<'_, '_>) -> Actions {
    let written = it.require("command c cmd")?;
    let mut command = it.command(written)?;
    if written.contains("<caster.name>") || written.contains("<mob.name>") {
        it.approximate("in a command, a mob stands for its id and not its name");
    }
    refuse_sudo(it)?;
    command.truncate(command.trim_end().len());
    let is_aimed =
        it.flag("requiretarget rt", false) || command.contains("${each") || it.aim.is_many;
    let action = vec![match refuse_own(&command) {
        Ok(()) => it.console(command),
        Err(refusal) => {
            let action = own(it, &command, refusal)?;
            if is_aimed { it.each(vec![action]) } else { action }
        }
    }];
    if is_aimed { it.on_entities(action) } else { Ok(action) }
}

/// Fails for a command that is not for the console.
pub fn refuse_sudo(it: &mut Args<'_, '_>) -> Carried<()> {
    let as_caster = it.flag("ascaster ac caster sudo asmob", false);
    let as_target = it.flag("astarget at target sudotarget astrigger", false);
    it.get("asop op");
    match as_caster || as_target {
        true => Err("a command is run only by the console, and never as a player or a mob".into()),
        false => Ok(()),
    }
}

fn pay(it: &mut Args<'_, '_>, way: &str) -> Actions {
    it.need(Need::Plugin("an economy with `/eco`"));
    let amount = it.number("amount a", 0.0);
    let amount = amount.fixed().map_or_else(|| format!("${{{amount}}}"), |_| amount.to_string());
    let action = it.console(format!("eco {way} ${{each}} {amount}"));
    it.on_entities(vec![action])
}

/// Fails for a command that goes with the plugin.
pub fn refuse_own(command: &str) -> Carried<()> {
    match command
        .split_whitespace()
        .next()
        .is_some_and(|name| is_one_of(name, "mm mythicmobs mythicmobs:mm mythicmobs:mythicmobs"))
    {
        true => Err("it is a command of MythicMobs itself".into()),
        false => Ok(()),
    }
}

/// What stands in for one of those, if anything does.
fn own(it: &mut Args<'_, '_>, command: &str, refusal: Reason) -> Carried<Table> {
    let words: Vec<_> = command.split_whitespace().skip(1).collect();
    Ok(match words[..] {
        ["m" | "mobs", "spawn", mob, count, HERE] => {
            let count = it.limited("an amount", plain_number(count)?, 0.0..=256.0);
            let (mob, level) = it.mob_at_level(mob)?;
            table! { summon = mob, at = "self" }
                .unless("count", count, 1.0)
                .with_some("level", level)
        }
        ["m" | "mobs", "kill", mob] => {
            it.approximate(
                "`mm mobs kill` removes only those within 128 blocks, and not its caster",
            );
            table! { remove = it.mob(mob)? }.and(it.around(tussle_mobs::scope::MAX_RADIUS, false))
        }
        _ => return Err(refusal),
    })
}
