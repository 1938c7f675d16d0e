//! Orders, which are words with spaces between them. Most start with an effect's name.

use tussle_sdk::effects::{self, Channel, Damage, Explosion, Floating};
use tussle_sdk::state::{self, Owner};
use tussle_sdk::{Death, Entity, Hit, Item, NewItem, Text, Verdict};

use crate::seeing::{self, KEY_TAG, Line, labelled};
use crate::words::{self, count, list, number, option, vector, who};
use crate::{asking, options};

pub const LABEL: &str = "probe";

/// The event in which an order is obeyed.
#[derive(Clone, Copy, Default)]
pub struct Scene<'a> {
    pub subject: Option<Entity>,
    pub other: Option<Entity>,
    pub hit: Option<&'a Hit>,
    pub death: Option<&'a Death>,
}

impl Scene<'_> {
    pub fn of(subject: Option<Entity>) -> Self {
        Self { subject, ..Self::default() }
    }
}

fn item(id: &str, count: u32) -> Item {
    NewItem { count, ..NewItem::new(id) }.make()
}

/// An item as `mobs` writes a named one.
fn key(id: &str) -> Item {
    let components = serde_json::json!({
        "minecraft:custom_name": { "text": "Key", "color": "gold", "italic": false },
        "minecraft:lore": [{ "text": "It opens nothing" }],
        "minecraft:custom_data": { "tussle:tag": KEY_TAG },
    });
    NewItem { components: components.to_string(), ..NewItem::new(id) }.make()
}

/// Gives the verdict, if the order is one.
pub fn obey(order: &str, scene: Scene) -> Option<Verdict> {
    let (hit, death) = (|| scene.hit.expect("a hit"), || scene.death.expect("a death"));
    match order.split(' ').collect::<Vec<_>>()[..] {
        ["cancel"] => return Some(Verdict::Cancel),
        ["amount", amount] => return Some(Verdict::Amount(number(amount))),
        ["final", amount] => return Some(Verdict::Final(number(amount))),
        ["attacker", label] => hit().set_attacker(who(label)),
        ["victim", label] => hit().set_victim(who(label)),
        ["drops", id] => {
            death().clear_drops();
            death().add_drop(item(id, 1));
        }
        ["experience", amount] => death().set_experience(count(amount)),
        ["death_message", words] => death().set_message(&Text::new(words)),
        ["look", ref names @ ..] => Line::look(names, scene.subject, scene.other),
        ["timer", owner, ticks, radius] => {
            let owner = labelled(owner).map_or(Owner::Map, Owner::Entity);
            state::set_timer_with_nearby(owner, "bell", count(ticks), number(radius));
        }
        ["label", label] => seeing::reserve_label(label),
        ["ask", at, ref facts @ ..] => asking::facts(vector(at), facts),
        ["ask_clear", from, to] => asking::is_clear(vector(from), vector(to)),
        ["ask_underfoot", at] => asking::underfoot(vector(at)),
        ["ask_around", at, radius] => asking::around(vector(at), number(radius)),
        ref words => ask_for(words, scene),
    }
    None
}

fn ask_for(effect: &[&str], scene: Scene) {
    let who =
        |label: &str| scene.subject.filter(|_| label == "it").unwrap_or_else(|| words::who(label));
    match *effect {
        ["message", to, channel, words, ref more @ ..] => {
            let channel = serde_json::from_value::<Channel>(channel.into()).expect("a channel");
            match options::title_times(more) {
                Some(times) => times.message(labelled(to), channel, &Text::new(words)),
                None => effects::message(labelled(to), channel, &Text::new(words)),
            }
        }
        ["floating_text", at, words, ticks, ref hidden @ ..] => {
            let hidden_from = hidden.first().map(|label| who(label));
            Floating { ticks: count(ticks), hidden_from, ..Floating::at(vector(at)) }
                .show(&Text::new(words));
        }
        ["damage", target, amount, stage, damage_type, by, ref more @ ..] => {
            let damage = Damage::new(number(amount), damage_type).by(who(by));
            let damage = Damage { is_final: stage == "final", label: LABEL, ..damage };
            match option(more, "no_knockback") {
                Some(_) => damage.deal_without_knockback(who(target)),
                None => damage.deal(who(target)),
            }
        }
        ["heal", target, amount] => effects::heal(who(target), number(amount), LABEL),
        ["set_attribute", target, name, value] => {
            effects::set_attribute(who(target), name, number(value))
        }
        ["set_property", target, name, value] => match value.parse() {
            Ok(number) => effects::set_number(who(target), name, number),
            Err(_) => effects::set_text(who(target), name, value),
        },
        ["set_health", target, health] => effects::set_health(who(target), number(health)),
        ["set_name", target, ref name @ ..] => {
            effects::set_name(who(target), name.first().map(|&name| Text::new(name)).as_ref());
        }
        ["add_tag", target, tag] => effects::add_tag(who(target), tag),
        ["remove_tag", target, tag] => effects::remove_tag(who(target), tag),
        ["status", target, id, level, ticks, ref more @ ..] => {
            let [has_swirls, has_icon] =
                ["hidden", "no_icon"].map(|key| option(more, key).is_none());
            effects::StatusLook { has_swirls, has_icon }.status(
                who(target),
                id,
                count(level),
                count(ticks),
            )
        }
        ["ignite", target, ticks] => effects::ignite(who(target), count(ticks)),
        ["knockback", target, velocity] => effects::knockback(who(target), vector(velocity)),
        ["set_velocity", target, velocity] => effects::set_velocity(who(target), vector(velocity)),
        ["reaction", target, reaction] => effects::reaction(who(target), reaction, None, None),
        ["set_target", mob, ref attack @ ..] => {
            effects::set_target(who(mob), attack.first().map(|it| who(it)))
        }
        ["summon", kind, at, owner, attack] => {
            effects::summon(kind, vector(at), labelled(owner), labelled(attack), LABEL);
        }
        ["launch", kind, from, velocity, shooter] => {
            effects::launch(kind, vector(from), vector(velocity), labelled(shooter), LABEL);
        }
        ["explosion", at, power, by] => {
            let (power, attacker) = (number(power), labelled(by));
            Explosion { power, attacker, label: LABEL, ..Explosion::default() }
                .detonate(vector(at));
        }
        ["remove", target] => effects::remove(who(target)),
        ["teleport", target, to] => effects::teleport(who(target), vector(to)),
        ["give_item", to, id, amount] => effects::give_item(who(to), item(id, count(amount))),
        ["take_item", from, id, amount] => effects::take_item(who(from), id, count(amount)),
        ["drop_item", at, id, amount] => effects::drop_item(vector(at), item(id, count(amount))),
        ["equip", target, slot] => effects::equip(who(target), slot, None),
        ["equip", target, slot, id, enchantment, level] => {
            let components =
                format!(r#"{{"minecraft:enchantments":{{"minecraft:{enchantment}":{level}}}}}"#);
            effects::equip(
                who(target),
                slot,
                Some(NewItem { components, ..NewItem::new(id) }.make()),
            );
        }
        ["equip_key", target, id] => effects::equip(who(target), "mainhand", Some(key(id))),
        ["sound", id, at, ref more @ ..] => match option(more, "category") {
            Some(category) => effects::sound_in(category, id, vector(at), 1.0, 1.0, None),
            None => effects::sound(id, vector(at), 1.0, 1.0, None),
        },
        ["particle", id, at, amount, ref more @ ..] => {
            options::particles(id, vector(at), count(amount), more)
        }
        ["boss_bar", id, to, title, progress, ref more @ ..] => {
            options::bar(more).show(id, [labelled(to)], &Text::new(title), number(progress));
        }
        ["hide_boss_bar", id, to] => effects::hide_boss_bar(id, labelled(to)),
        ["item_grid", ref ids @ ..] => {
            let cells: Vec<_> = ids.iter().map(|id| (item(id, 1), false)).collect();
            effects::item_grid("card", who("player"), &Text::new("Card"), 2, &cells, true);
        }
        ["open_container", rows] => {
            effects::open_container("pack", who("player"), &Text::new("Pack"), count(rows))
        }
        ["discard_container"] => effects::discard_container("pack"),
        ["game_rule", rule, ref value @ ..] => effects::game_rule(rule, value.first().copied()),
        ["console_command", ref words @ ..] => _ = effects::console_command(&words.join(" "), &[]),
        ["custom", name, subject, other] => {
            effects::custom(name, &7, labelled(subject), labelled(other))
        }
        ["set_goals", mob, ref more @ ..] => options::goals(who(mob), more),
        ["set_enemies", mob, ref lists @ ..] => {
            effects::set_enemies(who(mob), &list(lists), &list(lists.get(1..).unwrap_or_default()))
        }
        ["disguise", mob, ref more @ ..] => options::disguise(who(mob), more),
        ["mount", rider, ref vehicle @ ..] => {
            effects::mount(who(rider), vehicle.first().map(|it| who(it)))
        }
        ["stun", target, ticks] => effects::stun(who(target), count(ticks)),
        ["face", target, yaw, pitch] => effects::face(who(target), number(yaw), number(pitch)),
        ["show_block", at, id, ticks] => effects::show_block(vector(at), id, count(ticks)),
        ["set_block", at, id, ticks] => effects::set_block(vector(at), id, count(ticks)),
        ["projectile", from, velocity, ticks, shooter, ref more @ ..] => options::projectile(
            vector(from),
            vector(velocity),
            count(ticks),
            labelled(shooter),
            more,
        ),
        _ => panic!("there is no order `{}`", effect.join(" ")),
    }
}
