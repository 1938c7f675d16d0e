//! `symbols`: one instance's numbers for names.

use hashbrown::HashTable;
use smol_str::SmolStr;

use super::{Call, Result, Violation, name};
use crate::{FaultKind, Symbol};

pub(crate) struct Symbols {
    first: u32,
    /// How many there were when `start` returned.
    at_start: usize,
    pub(super) limit: u64,
    names: Vec<Symbol>,
    /// Indices into `names`.
    indices: HashTable<u32>,
}

impl Symbols {
    pub(super) fn new(first: u32, limit: u64) -> Self {
        Self { first, at_start: 0, limit, names: Vec::new(), indices: HashTable::new() }
    }

    #[inline]
    pub(super) fn number(&mut self, symbol: &Symbol) -> Result<u32> {
        let index = match self
            .indices
            .find(symbol.hash_code(), |&index| self.names[index as usize] == *symbol)
        {
            Some(&index) => index,
            None => self.add(symbol)?,
        };
        Ok(index.wrapping_add(self.first))
    }

    fn len(&self) -> usize {
        self.names.len()
    }

    /// Notes that `start` has returned. What files added to the limit is then not room to grow in.
    pub(super) fn finish_starting(&mut self, room: u64) {
        self.at_start = self.len();
        self.limit = self.limit.min(room.saturating_add(self.at_start as u64));
    }

    /// Forgets those that were made since `start` returned.
    pub(super) fn rewind(&mut self) {
        for (index, symbol) in (self.at_start as u32..).zip(self.names.drain(self.at_start..)) {
            if let Ok(entry) = self.indices.find_entry(symbol.hash_code(), |&found| found == index)
            {
                entry.remove();
            }
        }
    }

    /// Whether half of the room that `start` left has been taken.
    pub(crate) fn are_half_used(&self) -> bool {
        (self.len() - self.at_start) as u64 > (self.limit - self.at_start as u64) / 2
    }

    #[cold]
    fn add(&mut self, symbol: &Symbol) -> Result<u32> {
        if self.names.len() as u64 >= self.limit {
            return Err(Violation::limit(FaultKind::Symbols, "symbols", self.limit));
        }
        let index = self.names.len() as u32;
        self.names.push(symbol.clone());
        self.indices.insert_unique(symbol.hash_code(), index, |&index| {
            self.names[index as usize].hash_code()
        });
        Ok(index)
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> Result<&Symbol> {
        let symbol = self.names.get(number.wrapping_sub(self.first) as usize);
        symbol.ok_or_else(|| {
            Violation::new(
                FaultKind::Handle,
                "it used a symbol that it made up, or stored as a number",
            )
        })
    }
}

impl Call<'_> {
    pub(crate) fn symbols_intern(&mut self, text: &str) -> Result<u32> {
        self.charge(32)?;
        self.guest.symbols.number(&Symbol::new(&name(text)?))
    }

    pub(crate) fn symbols_name(&mut self, symbol: u32) -> Result<SmolStr> {
        Ok(self.guest.symbols.get(symbol)?.as_str().into())
    }
}
