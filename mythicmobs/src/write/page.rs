//! Writes a TOML file, with each note as a comment in its place.

use std::collections::BTreeMap;

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use super::{Entry, Number, Table, Toml};
use crate::read::Spot;
use crate::remark::Remark;

/// A table with a header, such as `[mobs.king]`.
#[derive(Clone, Debug)]
pub struct Section {
    pub header: String,
    pub spot: Spot,
    /// Each key is as it will be written, and may be dotted.
    pub keys: Vec<(String, Entry)>,
}

impl Section {
    pub fn new(header: String, spot: Spot) -> Self {
        Self { header, spot, keys: Vec::new() }
    }

    pub fn of(header: String, spot: Spot, table: Table) -> Self {
        let mut section = Self::new(header, spot);
        section.add(spot, table);
        section
    }

    /// Gives a key its value, in place of any that it had.
    pub fn set(&mut self, key: &str, spot: Spot, value: impl Into<Toml>) {
        match self.keys.iter_mut().find(|it| it.0 == key) {
            Some(old) => old.1 = Entry::new(spot, value),
            None => self.keys.push((key.into(), Entry::new(spot, value))),
        }
    }

    pub fn add(&mut self, spot: Spot, table: Table) {
        table.0.into_iter().for_each(|(key, value)| self.set(&key, spot, value));
    }

    pub fn get(&self, key: &str) -> Option<&Toml> {
        self.keys.iter().find(|it| it.0 == key)?.1.value.as_ref()
    }
}

#[derive(Default)]
pub struct Page {
    pub text: String,
    /// For each line, what in the pack it came from, and the definition that holds that.
    pub origins: Vec<[Spot; 2]>,
    origin: [Spot; 2],
    /// The comments that have yet to be written.
    comments: BTreeMap<Spot, Vec<String>>,
}

impl Page {
    pub fn comment(&mut self, text: &str) {
        // A line break would end the comment, and TOML allows no other control character.
        let words: Vec<_> = text.split(|c: char| c.is_control() || c.is_whitespace()).collect();
        let words: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).collect();
        self.text.extend(["# ", &words.join(" ")]);
        self.end_line(0);
    }

    /// Writes a definition. Remarks on what has no place in it come first.
    pub fn definition(&mut self, spot: Spot, sections: &[Section], remarks: &[Remark]) {
        for remark in remarks {
            let comments = self.comments.entry(remark.spot).or_default();
            if comments.is_empty() && !remark.source.is_empty() {
                comments.push(format!("line {}: {}", remark.spot.line, remark.source));
            }
            comments.push(format!("{}: {}", remark.verdict.label(), remark.reason));
        }
        let mut unplaced = std::mem::take(&mut self.comments);
        let mut keep = |spot| self.comments.extend(unplaced.remove_entry(&spot));
        let entries = sections.iter().flat_map(|section| &section.keys);
        entries.for_each(|(_, entry)| visit(entry, &mut keep));
        self.origin = [spot; 2];
        if !(self.text.is_empty() || sections.is_empty() && remarks.is_empty()) {
            self.end_line(0);
        }
        unplaced.values().flatten().for_each(|comment| self.comment(comment));
        for (place, section) in sections.iter().enumerate() {
            self.origin[0] = section.spot;
            if place > 0 {
                self.end_line(0);
            }
            self.text.extend(["[", &section.header, "]"]);
            self.end_line(0);
            self.keys(section);
        }
    }

    /// Writes a section without its header.
    pub fn keys(&mut self, section: &Section) {
        for (key, entry) in &section.keys {
            self.entry(entry, &format!("{key} = "), "", 0);
        }
    }

    /// It begins and ends at the start of a line that is this deep.
    fn entry(&mut self, entry: &Entry, before: &str, after: &str, depth: usize) {
        self.origin[0] = entry.spot;
        for comment in self.comments.remove(&entry.spot).unwrap_or_default() {
            self.comment(&comment);
            self.text.push_str(&"  ".repeat(depth));
        }
        if let Some(value) = &entry.value {
            self.text.push_str(before);
            self.value(value, depth);
            self.origin[0] = entry.spot;
            self.text.push_str(after);
            self.end_line(depth);
        }
    }

    fn value(&mut self, value: &Toml, depth: usize) {
        match value {
            Toml::Flag(flag) => self.text += &flag.to_string(),
            Toml::Number(number) => self.text += &Number::Fixed(*number).to_string(),
            Toml::Text(text) => {
                self.text += &TomlStringBuilder::new(text).as_basic().to_toml_value()
            }
            Toml::List(members) => {
                self.text.push('[');
                for (place, member) in members.iter().enumerate() {
                    self.text += if place > 0 { ", " } else { "" };
                    self.value(member, depth);
                }
                self.text.push(']');
            }
            Toml::Table(table) => {
                self.text.push('{');
                for (place, (key, value)) in table.0.iter().enumerate() {
                    let key = TomlKeyBuilder::new(key).as_default().to_toml_key();
                    self.text.extend([if place > 0 { ", " } else { " " }, &key, " = "]);
                    self.value(value, depth);
                }
                self.text += if table.is_empty() { "}" } else { " }" };
            }
            Toml::Lines(entries) if entries.is_empty() => self.text += "[]",
            Toml::Lines(entries) => {
                self.text.push('[');
                self.end_line(depth + 1);
                entries.iter().for_each(|entry| self.entry(entry, "", ",", depth + 1));
                self.text.truncate(self.text.len() - 2);
                self.text.push(']');
            }
        }
    }

    /// The next line is indented this deep.
    fn end_line(&mut self, depth: usize) {
        self.text.extend(["\n", &"  ".repeat(depth)]);
        self.origins.push(self.origin);
    }
}

/// Gives the spot of an entry, and those of all within it.
fn visit(entry: &Entry, found: &mut impl FnMut(Spot)) {
    fn within(value: &Toml, found: &mut impl FnMut(Spot)) {
        match value {
            Toml::List(members) => members.iter().for_each(|member| within(member, found)),
            Toml::Table(table) => table.0.iter().for_each(|entry| within(&entry.1, found)),
            Toml::Lines(entries) => entries.iter().for_each(|entry| visit(entry, found)),
            _ => {}
        }
    }
    found(entry.spot);
    entry.value.iter().for_each(|value| within(value, found));
}
