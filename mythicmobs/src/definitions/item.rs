//! A pack's items.

use crate::game;
use crate::index::entry_text;
use crate::read::{Call, Node, Spot};
use crate::remark::{Carried, Reason};
use crate::skills::{Aim, Args};
use crate::unit::Unit;
use crate::words::{flag, plain_number};
use crate::write::{Entry, Section, Table, Toml, table};

/// What `Hide` takes, with the components that it stands for.
const HIDDEN: [(&str, &str); 8] = [
    ("attributes", "attribute_modifiers"),
    ("enchants", "enchantments"),
    ("unbreakable", "unbreakable"),
    ("dye", "dyed_color"),
    ("potion_effects", "potion_contents"),
    ("armor_trim", "trim"),
    ("destroys", "can_break"),
    ("placed_on", "can_place_on"),
];

/// An item as it is put together.
struct Item {
    id: String,
    material: String,
    section: Section,
    hidden: Vec<&'static str>,
    /// Each with its slot and spot.
    modifiers: Vec<(Modifier, &'static str, Spot)>,
}

struct Modifier {
    attribute: &'static str,
    amount: f64,
    operation: &'static str,
}

pub fn write(unit: &mut Unit<'_>, node: &Node) -> Vec<Section> {
    let plain = super::item_stack::as_keys(node);
    let node = plain.as_ref().unwrap_or(node);
    let variant = node.get("data").map(Node::typed).unwrap_or_default();
    let material = match node.get("id material type") {
        Some(key) => unit.key(key, |_| {
            game::ITEMS
                .material(&format!("{}:{variant}", key.typed()))
                .or_else(|_| game::ITEMS.material(&key.typed()))
        }),
        None => {
            unit.approximate(Reason::from("an item with no `Id` is stone"));
            None
        }
    };
    let (id, material) = (unit.id.to_owned(), material.unwrap_or("stone").to_owned());
    let section = Section::of(format!("items.{id}"), node.spot, table! { item = &*material });
    let mut item = Item { id, material, section, hidden: Vec::new(), modifiers: Vec::new() };
    let keys = node
        .entries()
        .iter()
        .flat_map(|key| if key.is("options") { key.options() } else { vec![key] });
    for key in keys.filter(|key| !key.is_empty() && !key.is("id material type data group")) {
        unit.key(key, |unit| item.apply(unit, key));
    }
    vec![item.finish(node.spot)]
}

impl Item {
    fn apply(&mut self, unit: &mut Unit<'_>, key: &Node) -> Carried<()> {
        let (value, spot) = (key.typed(), key.spot);
        let lines = || {
            key.members().iter().map(|line| {
                if line.spot == spot || line.key.is_empty() {
                    entry_text(line)
                } else {
                    line.source()
                }
            })
        };
        match &*key.key.trim().to_lowercase() {
            "display" | "name" => self.section.set("name", spot, unit.fixed_text(&value)),
            "lore" => self.section.set(
                "lore",
                spot,
                lines().map(|line| Entry::new(spot, unit.fixed_text(&line))).collect::<Vec<_>>(),
            ),
            "enchantments" | "enchants" => {
                for (name, level) in
                    lines().filter_map(|line| unit.or_without(|unit| enchantment(unit, &line)))
                {
                    self.section.set(&format!("enchantments.{name}"), spot, level);
                }
            }
            "unbreakable" => self.section.set("unbreakable", spot, flag(&value)?),
            "amount" if value == "1" => {}
            "skills" => return Err(Reason::needs("MythicCrucible")),
            "attributes" => {
                let loose = key
                    .members()
                    .iter()
                    .filter(|slot| !slot.is_empty() && slot.entries().is_empty());
                for attribute in loose {
                    let topic = "an attribute of an item stands under no slot";
                    unit.approximate(Reason::mistake(topic, topic).and(attribute.source()));
                }
                for (slot, attribute) in key
                    .entries()
                    .iter()
                    .flat_map(|slot| slot.entries().iter().map(move |it| (slot, it)))
                {
                    let slot = if slot.is("all any") { Ok("any") } else { game::slot(&slot.key) };
                    self.modifiers
                        .extend(unit.or_without(|_| Ok((modifier(attribute)?, slot?, spot))));
                }
            }
            // Before there were slots.
            "health" | "movementspeed" | "knockbackresistance" | "followrange" | "damage" => {
                self.modifiers.push((modifier(key)?, "any", spot))
            }
            "hide" | "itemflags" => {
                let known = |line: String| {
                    HIDDEN
                        .iter()
                        .find(|it| it.0.eq_ignore_ascii_case(line.trim_start_matches("HIDE_")))
                        .ok_or_else(|| Reason::unsupported("flag to hide", &line))
                };
                self.hidden.extend(
                    lines().filter_map(|line| unit.or_without(|_| known(line))).map(|it| it.1),
                );
            }
            "hideflags" => self
                .hidden
                .extend(HIDDEN.iter().filter(|_| flag(&value) == Ok(true)).map(|it| it.1)),
            "hideattributes" => self.hidden.extend(flag(&value)?.then_some(HIDDEN[0].1)),
            "potioneffects" => {
                let effects: Toml =
                    lines().filter_map(|line| unit.or_without(|_| potion_effect(&line))).collect();
                self.section.set("components.potion_contents.custom_effects", spot, effects);
            }
            name => {
                let (key, value) = component(&self.material, name, &value)
                    .ok_or_else(|| Reason::unsupported("item key", key.key.trim()))??;
                self.section.set(&format!("components.{key}"), spot, value);
            }
        }
        Ok(())
    }

    fn finish(mut self, spot: Spot) -> Section {
        self.hidden.sort_unstable();
        self.hidden.dedup();
        if !self.hidden.is_empty() {
            self.section.set(
                "components.tooltip_display.hidden_components",
                spot,
                Toml::from_iter(self.hidden),
            );
        }
        let Some(&(_, slot, spot)) = self.modifiers.first() else { return self.section };
        if self.modifiers.iter().all(|it| it.1 == slot && it.0.operation != "add_multiplied_total")
        {
            self.section.set("slot", spot, slot);
            for (Modifier { attribute, amount, operation }, _, spot) in self.modifiers {
                let value = if operation == "add_value" {
                    amount.into()
                } else {
                    Toml::from(crate::words::percent(amount))
                };
                self.section.set(&format!("attributes.{attribute}"), spot, value);
            }
        } else {
            let entry = |(it, slot, spot): (Modifier, &str, Spot)| {
                let id = format!("tussle:{}.{slot}", self.id);
                Entry::new(
                    spot,
                    table! { type = it.attribute, id = id, amount = it.amount, operation = it.operation, slot = slot },
                )
            };
            self.section.set(
                "components.attribute_modifiers",
                spot,
                self.modifiers.into_iter().map(entry).collect::<Vec<_>>(),
            );
        }
        self.section
    }
}

/// The component for a key or an attribute that has one value, if there is one.
fn component(material: &str, name: &str, value: &str) -> Option<Carried<(&'static str, Toml)>> {
    let color = || game::color(value).map(|color| Toml::from(f64::from(color)));
    Some(match name {
        "model" | "custommodeldata" | "custom-model-data" => plain_number(value)
            .map(|number| ("custom_model_data", table! { floats = [number] }.into())),
        "color" if material.contains("potion") || material == "tipped_arrow" => {
            color().map(|color| ("potion_contents.custom_color", color))
        }
        "color" => color().map(|color| ("dyed_color", color)),
        "skintexture" | "skulltexture" => Ok((
            "profile",
            table! { properties = [table! { name = "textures", value = value }] }.into(),
        )),
        "player" | "skullowner" | "skull-owner" => Ok(("profile", table! { name = value }.into())),
        "glint" => flag(value).map(|has| ("enchantment_glint_override", has.into())),
        "maxdurability" => plain_number(value).map(|most| ("max_damage", most.into())),
        "preventstacking" => {
            flag(value).map(|is_alone| ("max_stack_size", if is_alone { 1.0 } else { 64.0 }.into()))
        }
        _ => return None,
    })
}

/// `DAMAGE_ALL:3`, or with a space.
fn enchantment(unit: &mut Unit<'_>, line: &str) -> Carried<(&'static str, f64)> {
    let line = line.trim().trim_start_matches("minecraft:");
    let (name, level) = line.split_once([':', ' ']).unwrap_or((line, "1"));
    Ok((
        game::ENCHANTMENTS.require(name)?,
        unit.limited("an enchantment's level", plain_number(level)?, 1.0..=255.0),
    ))
}

/// `Health: 0.2 ADD_SCALAR`
fn modifier(node: &Node) -> Carried<Modifier> {
    let value = node.typed().to_lowercase();
    let (amount, operation) =
        value.split_once(' ').unwrap_or((&value, if value.ends_with('%') { "1" } else { "0" }));
    let operation = match operation.trim() {
        "0" | "add" | "add_number" => "add_value",
        "1" | "add_scalar" | "multiply_base" => "add_multiplied_base",
        "2" | "multiply" | "multiply_scalar" | "multiply_scalar_1" => "add_multiplied_total",
        other => return Err(Reason::missing("operation", other)),
    };
    Ok(Modifier {
        attribute: game::ATTRIBUTES.require(&node.key)?,
        amount: plain_number(amount)?,
        operation,
    })
}

/// `SPEED 600 1`
fn potion_effect(line: &str) -> Carried<Table> {
    let mut words = line.split_whitespace();
    let id = game::STATUSES.require(words.next().unwrap_or_default())?;
    let (ticks, level) =
        (plain_number(words.next().unwrap_or("60"))?, plain_number(words.next().unwrap_or("0"))?);
    Ok(table! { id = id, duration = ticks, amplifier = level })
}

/// An item in a line of drops or equipment, with the attributes that it has there.
pub fn inline(unit: &mut Unit<'_>, name: String, call: &Call) -> Carried<Toml> {
    Args::read(unit, call, Aim::default(), |it| {
        if call.attributes().next().is_none() || game::ITEMS.find(&name).is_none() {
            return Ok(name.into());
        }
        // It becomes an item of the map, as only those have coloured names.
        let (wanted, spot) = (format!("{} {name}", it.id), it.spot);
        let id = it.new_name(crate::index::Space::Goods, &wanted);
        let mut section = Section::of(format!("items.{id}"), spot, table! { item = &*name });
        for (key, names) in [("name", "name display n"), ("lore", "lore l")] {
            it.get(names).into_iter().for_each(|text| section.set(key, spot, it.fixed_text(text)));
        }
        let enchantments = it
            .get("enchantments enchants ench e")
            .and_then(|all| it.or_without(|unit| unit.each_of(all, enchantment)));
        enchantments
            .into_iter()
            .flatten()
            .for_each(|(name, level)| section.set(&format!("enchantments.{name}"), spot, level));
        for (key, value) in call.attributes() {
            let known = component(&name, key, value).inspect(|_| _ = call.get(key));
            known
                .and_then(|known| it.or_without(|_| known))
                .into_iter()
                .for_each(|(key, value)| section.set(&format!("components.{key}"), spot, value));
        }
        it.output.sections.push(section);
        Ok(id.into())
    })
}
