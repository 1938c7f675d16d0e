//! An ID as tags, and the advancement criteria that those tags meet.

/// How many bits an ID is written with. The first is always 0.
pub const BITS: u8 = 16;

const TAG_PREFIX: &str = "FindFlag";

/// One bit of an ID. Index 0 is the most significant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag {
    index: u8,
    set: bool,
}

impl Flag {
    /// The flags of an ID, in index order.
    pub fn of(id: u16) -> impl Iterator<Item = Self> {
        (0..BITS).map(move |index| Self { index, set: id & mask(index) != 0 })
    }

    /// Both flags of every index, in the order of [`slot`](Self::slot).
    pub fn all() -> impl Iterator<Item = Self> {
        (0..BITS).flat_map(|index| [false, true].map(|set| Self { index, set }))
    }

    /// Its place in [`all`](Self::all).
    pub fn slot(self) -> usize {
        usize::from(self.index) * 2 + usize::from(self.set)
    }

    /// The tag that a mob carries: `FindFlag5.1`.
    pub fn tag(self) -> String {
        format!("{TAG_PREFIX}{}.{}", self.index, u8::from(self.set))
    }

    /// Reads a criterion (`5-1`), or the tag that meets it.
    fn parse(word: &str) -> Option<Self> {
        let (index, bit) = match word.strip_prefix(TAG_PREFIX) {
            Some(tag) => tag.split_once('.')?,
            None => word.split_once('-')?,
        };
        let index = index.parse().ok().filter(|&index| index < BITS)?;
        matches!(bit, "0" | "1").then(|| Self { index, set: bit == "1" })
    }
}

fn mask(index: u8) -> u16 {
    0x8000 >> index
}

/// Any of the 32 flags: those that a mob carries, or those that criteria allow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    zeros: u16,
    ones: u16,
}

impl Flags {
    /// Whether all 16 flags of an ID are among these.
    pub fn allow(self, id: u16) -> bool {
        id & !self.ones == 0 && !id & !self.zeros == 0
    }

    /// The ID that these spell, if there is exactly one flag for each index.
    pub fn id(self) -> Option<u16> {
        (self.zeros == !self.ones).then_some(self.ones)
    }

    pub fn contains(self, flag: Flag) -> bool {
        let bits = if flag.set { self.ones } else { self.zeros };
        bits & mask(flag.index) != 0
    }

    fn insert(&mut self, flag: Flag) {
        let bits = if flag.set { &mut self.ones } else { &mut self.zeros };
        *bits |= mask(flag.index);
    }
}

impl FromIterator<Flag> for Flags {
    fn from_iter<I: IntoIterator<Item = Flag>>(flags: I) -> Self {
        let mut all = Self::default();
        flags.into_iter().for_each(|flag| all.insert(flag));
        all
    }
}

/// The kinds of hit. If criteria hold several, the last of these wins.
const KINDS: [&str; 4] = ["melee", "projectile", "explosion", "other"];

/// What a player's advancement matched in one hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Criteria {
    pub flags: Flags,
    pub kind: Option<&'static str>,
    pub blocked: bool,
}

impl Criteria {
    /// Reads criteria separated by spaces or commas. Words that are no criterion are ignored.
    pub fn parse(text: &str) -> Self {
        let (mut criteria, mut kind) = (Self::default(), None);
        for word in text.split([' ', ',']) {
            if let Some(flag) = Flag::parse(word) {
                criteria.flags.insert(flag);
            } else if let Some(name) = word.strip_prefix("type-") {
                kind = kind.max(KINDS.iter().position(|&kind| kind == name));
            }
            criteria.blocked |= word == "blocked";
        }
        Self { kind: kind.map(|index| KINDS[index]), ..criteria }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_first_tag_is_the_most_significant_bit() {
        let tags: Vec<_> = Flag::of(0b0010_0100_0111_0000).map(Flag::tag).collect();
        assert_eq!(tags[..3], ["FindFlag0.0", "FindFlag1.0", "FindFlag2.1"]);
        assert_eq!(tags[15], "FindFlag15.0");
    }

    #[test]
    fn the_last_kind_wins_and_other_words_are_ignored() {
        let criteria = Criteria::parse("type-explosion, type-melee 16-0 3-2 blocked-false");
        assert_eq!(criteria, Criteria { kind: Some("explosion"), ..Criteria::default() });
        assert!(Criteria::parse("blocked").blocked);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn criteria_allow_only_the_id_that_met_them(id: u16, flipped in 0..BITS) {
            let words: Vec<_> =
                Flag::of(id).map(|flag| format!("{}-{}", flag.index, u8::from(flag.set))).collect();
            let flags = Criteria::parse(&words.join(" ")).flags;
            prop_assert_eq!(flags.id(), Some(id));
            prop_assert!(flags.allow(id) && !flags.allow(id ^ mask(flipped)));
            prop_assert!(!Criteria::parse(&words[1..].join(" ")).flags.allow(id));
        }

        #[test]
        fn any_text_can_be_read(text in "(FindFlag|type-|[0-9.é, -]){0,12}") {
            prop_assert_eq!(Criteria::parse(&text).flags.id(), None);
        }
    }
}
