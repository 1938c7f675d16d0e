//! `items`: item stacks.

use std::sync::Arc;

use serde_json::Value;
use smol_str::SmolStr;

use super::entities::given_name;
use super::runs_command::runs_command;
use super::{Call, Read, Result, Violation, at_most, name};
use crate::{Components, FaultKind, Item, ItemDetail, Symbol};

/// A hundred full stacks: more would stall a host that has to drop them.
const MAX_COUNT: u32 = 6400;

impl Call<'_> {
    /// A handle for one of the host's items, unless it is an empty hand.
    pub(super) fn keep_item(&mut self, item: Option<Item>) -> Result<Option<u32>> {
        item.filter(|item| !item.is_empty()).map(|item| self.item_handle(item, true)).transpose()
    }

    fn item_handle(&mut self, item: Item, is_hosts: bool) -> Result<u32> {
        self.charge(32)?;
        let items = &mut self.guest.transaction.scratch_mut().items;
        items.push((item, is_hosts));
        let index = items.len() - 1;
        self.guest.new_handle(index)
    }

    fn kept_item(&self, handle: u32) -> Result<&(Item, bool)> {
        let slot = usize::from(self.guest.slot(handle)?);
        self.guest.transaction.scratch().items.get(slot).ok_or_else(Violation::handle)
    }

    /// An item, for all but its name and its data.
    fn item(&self, handle: u32) -> Result<&Item> {
        Ok(&self.kept_item(handle)?.0)
    }

    fn item_in(&mut self, handle: u32, detail: ItemDetail) -> Result<&Item> {
        if self.kept_item(handle)?.1 {
            self.need(Read::Items(detail))?;
        }
        self.item(handle)
    }

    /// An item to put in the outcome. The host will have to write its data out, so that is charged.
    pub(super) fn item_to_send(&mut self, handle: u32) -> Result<Item> {
        let item = self.item_in(handle, ItemDetail::Whole)?.clone();
        let data = item.components.as_deref().map_or(0, object_size)
            + item.nbt.as_ref().map_or(0, SmolStr::len);
        self.charge((data + item.name.as_ref().map_or(0, SmolStr::len)) / 2 + item.tags.len() * 8)?;
        Ok(item)
    }

    pub(crate) fn items_id(&mut self, item: u32) -> Result<u32> {
        let id = self.item(item)?.id.clone();
        self.guest.symbols.number(&id)
    }

    pub(crate) fn items_count(&mut self, item: u32) -> Result<u32> {
        Ok(self.item(item)?.count)
    }

    pub(crate) fn items_name(&mut self, item: u32) -> Result<Option<SmolStr>> {
        Ok(self.item_in(item, ItemDetail::Named)?.name.as_ref().and_then(given_name))
    }

    pub(crate) fn items_components(&mut self, item: u32) -> Result<SmolStr> {
        let data = self.item_in(item, ItemDetail::Whole)?.components.as_ref();
        let json = data.and_then(|data| serde_json::to_string(data).ok());
        Ok(json.as_deref().unwrap_or("{}").into())
    }

    pub(crate) fn items_metadata(&mut self, item: u32) -> Result<i32> {
        Ok(self.item(item)?.metadata)
    }

    pub(crate) fn items_is_damageable(&mut self, item: u32) -> Result<bool> {
        Ok(self.item(item)?.damageable)
    }

    pub(crate) fn items_has_tag(&mut self, item: u32, tag: u32) -> Result<bool> {
        self.charge(self.item(item)?.tags.len())?;
        Ok(self.item(item)?.tags.contains(self.guest.symbols.get(tag)?))
    }

    pub(crate) fn items_make(
        &mut self,
        id: &str,
        count: u32,
        given: Option<&str>,
        metadata: i32,
        data: &str,
    ) -> Result<u32> {
        let components = match data {
            "" | "{}" => None,
            json => Some(Arc::new(self.json("an item's components must be a JSON object", json)?)),
        };
        if !self.guest.context.grants.clicks && components.as_deref().is_some_and(runs_command) {
            return Err(Violation::new(
                FaultKind::Denied,
                format_args!(
                    "the data of its `{}` runs a command, which needs the host's grant `clicks`",
                    name(id)?
                ),
            ));
        }
        let item = Item {
            count: at_most("an item's count", count, MAX_COUNT)?,
            name: given.map(|given| self.string(given)).transpose()?,
            metadata,
            components,
            ..Item::new(Symbol::new(&name(id)?))
        };
        self.item_handle(item, false)
    }
}

/// Roughly the length of an object as JSON.
fn object_size(object: &Components) -> usize {
    object.iter().map(|(key, value)| key.len() + value_size(value)).sum()
}

fn value_size(value: &Value) -> usize {
    8 + match value {
        Value::String(text) => text.len(),
        Value::Array(list) => list.iter().map(value_size).sum(),
        Value::Object(object) => object_size(object),
        _ => 0,
    }
}
