//! What came across, and what did not.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::Serialize;

use crate::index::{reached, skill_entries};
use crate::read::{Sort, Spot};
use crate::remark::{Remark, Verdict};
use crate::translation::Translation;
use crate::unit::Need;

/// The result of an import. As JSON it is what `tussle import mythicmobs --json` prints.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The mobs.
    pub mobs: Mobs,
    /// The entries of every `Skills` list, in mobs and in named skills.
    pub lines: Lines,
    /// Each mob's new name, by its old one.
    pub names: BTreeMap<String, String>,
    /// One for each line or key that is not exact, in the order of the files.
    pub notes: Vec<Note>,
    /// The notes' reasons, the commonest first.
    pub reasons: Vec<Topic>,
    /// The files that could not be read at all. Each has a note too.
    pub broken_files: Vec<Note>,
    /// The other plugins that the pack relies on.
    pub plugins: BTreeSet<String>,
    /// What the server must grant for all of the map to work.
    pub grants: Grants,
}

/// A count of mobs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Mobs {
    /// All of them.
    pub total: usize,
    /// Those whose keys and options are exact, as are all the skills that they can reach.
    pub whole: usize,
    /// Those with something approximate, and nothing left out.
    pub approximate: usize,
    /// Those of which something was left out.
    pub left_out: usize,
    /// Those of the last two that would be whole but for the pack's own mistakes.
    pub only_mistaken: usize,
}

/// A count of skill lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Lines {
    /// All of them.
    pub total: usize,
    /// Those that came across with all of their attributes.
    pub exact: usize,
    /// Those that work, but not quite as they did.
    pub approximate: usize,
    /// Those that do nothing.
    pub left_out: usize,
}

/// Something that did not come across exactly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// Its file within the pack, with `/` between the parts.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// How much of it came across.
    pub verdict: Verdict,
    /// Why. It may quote the pack, and so hold any character.
    pub reason: String,
    /// Whether it is wrong in the plugin too.
    pub mistake: bool,
}

/// A reason, without the pack's own names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Topic {
    /// In words.
    pub reason: String,
    /// How many notes have it.
    pub count: usize,
}

/// The keys of a map's `grants` in `tussle.toml`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Grants {
    /// Commands, by their first words.
    pub commands: BTreeSet<String>,
    /// Blocks that are set.
    pub blocks: BTreeSet<String>,
}

impl Report {
    pub(crate) fn of(translation: &Translation<'_>) -> Self {
        let Translation { index, outputs, file_remarks, .. } = translation;
        let mut by_spot = BTreeMap::<Spot, Vec<&Remark>>::new();
        for remark in
            outputs.iter().flat_map(|output| &output.remarks).chain(file_remarks.iter().flatten())
        {
            let here = by_spot.entry(remark.spot).or_default();
            here.extend(here.iter().all(|it| it.reason != remark.reason).then_some(remark));
        }
        let mut report = Self { lines: count_lines(translation, &by_spot), ..Self::default() };
        let mut topics = HashMap::<&str, usize>::new();
        for (spot, remarks) in &by_spot {
            let reasons: Vec<_> = remarks.iter().map(|remark| remark.reason.to_string()).collect();
            let file = &index.pack.files[spot.file];
            let note = Note {
                file: file.path.clone(),
                line: spot.line,
                verdict: worst(remarks.iter().copied()).unwrap_or(Verdict::Approximate),
                reason: reasons.join("; "),
                mistake: remarks.iter().any(|remark| remark.reason.is_mistake),
            };
            report.broken_files.extend(file.fault.is_some().then(|| note.clone()));
            report.notes.push(note);
            remarks.iter().for_each(|remark| *topics.entry(&remark.reason.topic).or_default() += 1);
            report
                .plugins
                .extend(remarks.iter().filter_map(|remark| remark.reason.plugin).map(Into::into));
        }
        report.reasons = topics
            .into_iter()
            .map(|(reason, count)| Topic { reason: reason.into(), count })
            .collect();
        report.reasons.sort_by_cached_key(|topic| (Reverse(topic.count), topic.reason.clone()));
        for need in translation.needs() {
            match need {
                Need::Command(words) => report.grants.commands.insert(words.clone()),
                Need::Block(block) => report.grants.blocks.insert(block.clone()),
                Need::Plugin(name) => report.plugins.insert((*name).into()),
                _ => false,
            };
        }
        report.count_mobs(translation);
        report
    }

    fn count_mobs(&mut self, Translation { index, outputs, .. }: &Translation<'_>) {
        let mut callers = vec![Vec::new(); outputs.len()];
        for (place, output) in outputs.iter().enumerate() {
            output.calls.iter().for_each(|call| callers[call.0].push(place));
        }
        // A definition is as bad as the worst that it can reach.
        let worst_reached = |counts: fn(&&Remark) -> bool| {
            let own = outputs.iter().map(|output| worst(output.remarks.iter().filter(counts)));
            reached(own.collect(), &callers, Ord::max)
        };
        let (verdicts, ours) = (worst_reached(|_| true), worst_reached(|it| !it.reason.is_mistake));
        for (place, definition) in index.definitions.iter().enumerate() {
            if definition.sort == Sort::Mob && !index.is_hidden(place) {
                self.names.insert(definition.node.key.clone(), index.ids[place].clone());
                self.mobs.total += 1;
                self.mobs.only_mistaken +=
                    usize::from(verdicts[place].is_some() && ours[place].is_none());
                *match verdicts[place] {
                    None => &mut self.mobs.whole,
                    Some(Verdict::Approximate) => &mut self.mobs.approximate,
                    Some(Verdict::LeftOut) => &mut self.mobs.left_out,
                } += 1;
            }
        }
    }
}

fn worst<'r>(remarks: impl IntoIterator<Item = &'r Remark>) -> Option<Verdict> {
    remarks.into_iter().map(|remark| remark.verdict).max()
}

fn count_lines(translation: &Translation<'_>, by_spot: &BTreeMap<Spot, Vec<&Remark>>) -> Lines {
    let casters = translation
        .index
        .definitions
        .iter()
        .filter(|it| matches!(it.sort, Sort::Mob | Sort::Skill));
    let spots: HashSet<_> =
        casters.flat_map(|it| skill_entries(it.node)).map(|line| line.spot).collect();
    let mut lines = Lines { total: spots.len(), ..Lines::default() };
    for spot in spots {
        *match by_spot.get(&spot).and_then(|remarks| worst(remarks.iter().copied())) {
            None => &mut lines.exact,
            Some(Verdict::Approximate) => &mut lines.approximate,
            Some(Verdict::LeftOut) => &mut lines.left_out,
        } += 1;
    }
    lines
}
