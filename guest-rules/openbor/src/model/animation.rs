//! An animation, as far as hits need it: the attack boxes of each frame.

use std::collections::BTreeMap;

use crate::attack::Attack;

/// Attack boxes, by their `collision.index`.
pub(super) type Boxes = BTreeMap<i32, Attack>;

/// The frames of one `anim`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    frames: u32,
    /// The boxes from a frame onwards. Most frames repeat the one before.
    changes: Vec<(u32, Vec<(i32, Attack)>)>,
}

impl Animation {
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The attack of a box in a frame, counting from 0. Either, if not given, is the first there is.
    pub fn attack(&self, frame: Option<u32>, index: Option<i32>) -> Option<&Attack> {
        let candidates = match frame {
            Some(frame) if frame >= self.frames => return None,
            Some(frame) => {
                let end = self.changes.partition_point(|(first, _)| *first <= frame);
                &self.changes[end.saturating_sub(1)..end]
            }
            None => &self.changes,
        };
        let mut boxes = candidates.iter().flat_map(|(_, boxes)| boxes);
        boxes.find(|(at, _)| index.is_none_or(|index| index == *at)).map(|(_, attack)| attack)
    }

    pub(super) fn add_frame(&mut self, records: &Boxes) {
        let active = records.iter().filter(|(_, attack)| attack.has_box());
        let boxes: Vec<_> = active.map(|(&index, &attack)| (index, attack)).collect();
        if self.changes.last().map_or(!boxes.is_empty(), |(_, last)| *last != boxes) {
            self.changes.push((self.frames, boxes));
        }
        self.frames += 1;
    }
}
