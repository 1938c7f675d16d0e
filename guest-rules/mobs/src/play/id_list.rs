//! A stored list of entities that is read and written as one block of bytes. As numbers, a crowd's
//! UUIDs would cost more than what is done for them.

use serde::{Deserialize, Serialize};
use tussle_sdk::EntityId;

/// An id is a byte that is 1 for a UUID, and then 128 bits, the lowest first.
const ID_BYTES: usize = 17;

#[derive(Default, Serialize, Deserialize)]
pub struct IdList(#[serde(with = "serde_bytes")] Vec<u8>);

impl IdList {
    pub fn push(&mut self, id: EntityId) {
        let (is_uuid, bits) = match id {
            EntityId::Number(number) => (0, number as u128),
            EntityId::Uuid(bits) => (1, bits),
        };
        self.0.push(is_uuid);
        self.0.extend_from_slice(&bits.to_le_bytes());
    }

    pub fn iter(&self) -> impl Iterator<Item = EntityId> {
        self.0.as_chunks::<ID_BYTES>().0.iter().map(|&[is_uuid, bits @ ..]| {
            let bits = u128::from_le_bytes(bits);
            if is_uuid == 1 { EntityId::Uuid(bits) } else { EntityId::Number(bits as i64) }
        })
    }

    pub fn len(&self) -> usize {
        self.0.len() / ID_BYTES
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<EntityId> for IdList {
    fn from_iter<I: IntoIterator<Item = EntityId>>(ids: I) -> Self {
        let mut list = Self::default();
        ids.into_iter().for_each(|id| list.push(id));
        list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_of_both_sorts_come_back_from_storage() {
        let ids = [EntityId::Number(-2), EntityId::Uuid(u128::MAX - 1), EntityId::Uuid(7)];
        let mut stored = vec![3 * ID_BYTES as u8];
        stored.extend(ids.into_iter().collect::<IdList>().0);
        let list: IdList = tussle_sdk::state::decode(&stored).unwrap();
        assert_eq!((list.len(), list.iter().collect::<Vec<_>>()), (3, ids.to_vec()));
    }
}
