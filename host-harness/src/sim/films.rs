//! The fights that the lab's page links to.

use std::fs;
use std::path::Path;

use anyhow::Context;

use super::{Lab, Plan, Report};
use crate::film::Camera;

/// The two fights of a matchup, as in its `examples`.
pub(super) const SORTS: [&str; 2] = ["typical", "worst"];

/// The file of one of them. Matchups are counted from 1, and the other map's have a letter too.
pub(super) fn file_name(matchup: usize, is_other: bool, sort: &str) -> String {
    format!("{}{}-{sort}.html", matchup + 1, if is_other { "b" } else { "" })
}

/// Whether it is one of those names.
fn is_film(name: &str) -> bool {
    let number = SORTS.iter().find_map(|sort| name.strip_suffix(&format!("-{sort}.html")));
    number.is_some_and(|it| it.trim_end_matches('b').parse::<usize>().is_ok())
}

impl Lab {
    /// Plays the typical and the worst fight of each matchup in a report again, and writes their pages
    /// into a folder. `other` is the lab that the report is against.
    #[doc(hidden)]
    pub fn write_films(
        &self,
        other: Option<&Self>,
        plan: &Plan,
        report: &Report,
        folder: &Path,
    ) -> anyhow::Result<()> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        for old in
            fs::read_dir(folder)?.flatten().filter(|it| is_film(&it.file_name().to_string_lossy()))
        {
            fs::remove_file(old.path())?;
        }
        let mut pairings = self.roster.pairings(plan)?;
        let sides = [(self, report)].into_iter().chain(other.zip(report.against.as_deref()));
        for (side, (lab, report)) in sides.enumerate() {
            lab.adopt(if side > 0 { &mut pairings } else { &mut [] });
            let mut world = lab.world()?;
            for (index, (pairing, matchup)) in pairings.iter().zip(&report.matchups).enumerate() {
                for (sort, number) in SORTS.into_iter().zip(matchup.examples.into_iter().flatten())
                {
                    let (name, skill, fights) = (&lab.name, matchup.skill, matchup.fights);
                    let which =
                        if sort == SORTS[0] { "A typical fight" } else { "The worst fight" };
                    let subtitle = format!("{which} of {fights} in {name}, with skill {skill}");
                    let camera = Camera::new(matchup.title(), subtitle, 0..u64::MAX);
                    let page = pairing.film(&mut world, plan, number, camera).page()?;
                    let file = folder.join(file_name(index, side > 0, sort));
                    fs::write(&file, page)
                        .with_context(|| format!("cannot write {}", file.display()))?;
                }
            }
        }
        Ok(())
    }
}
