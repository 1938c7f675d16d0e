//! Writes every definition of a pack, and has `mobs` check the result.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use tussle_mobs::scope::Host;
use tussle_mobs::source::MAX_MIB;
use tussle_sdk::Problem;

use crate::index::{Index, Space};
use crate::read::{Pack, Sort, SourceFile, Spot};
use crate::remark::{Reason, Remark, Verdict};
use crate::skills::Context;
use crate::unit::{Need, Output};
use crate::write::{Entry, Namespace, Page, Section, Table, Toml, table};
use crate::{Error, Progress, definitions};

/// One round leaves out up to a thousand lines.
const MAX_ROUNDS: usize = 40;

/// For what the pack uses and has no file for.
const SHARED: &str = "mobs/shared.toml";

/// What each definition has come to, for callers that bring it each context. It is kept between rounds.
type Written = HashMap<(usize, Context), Rc<Output>>;

pub struct Translation<'p> {
    pub index: Index<'p>,
    /// That of each definition.
    pub outputs: Vec<Rc<Output>>,
    /// What is said of each file besides.
    pub file_remarks: Vec<Vec<Remark>>,
    /// Each file's path within `mobs/` and `scenarios/`, if it has definitions of a known sort.
    pub paths: Vec<Option<String>>,
    /// By their paths in the map.
    pub pages: BTreeMap<String, Page>,
}

impl<'p> Translation<'p> {
    /// What `mobs` refuses is left out, with its message, so that the map always loads.
    pub fn of(pack: &'p Pack, progress: &dyn Fn(Progress)) -> Result<Self, Error> {
        let index = Index::new(pack);
        let (outputs, pages, paths) = (Vec::new(), BTreeMap::new(), paths(&pack.files));
        let file_remarks =
            pack.files.iter().enumerate().map(|(place, file)| remarks_on(place, file)).collect();
        let mut it = Self { index, outputs, file_remarks, paths, pages };
        let (mut last, mut written) = (String::new(), Written::new());
        for _ in 0..MAX_ROUNDS {
            it.outputs = write_all(&it.index, &mut written, progress);
            it.pages = it.lay_out();
            if it.pages.values().map(|page| page.text.len()).sum::<usize>() > MAX_MIB << 20 {
                return Err(Error::Unloadable(format!("its files would be over {MAX_MIB} MiB")));
            }
            progress(Progress { stage: "checking", done: 0, total: 0 });
            let (problems, before) = (it.problems(), it.index.refused.clone());
            if problems.is_empty() {
                return Ok(it);
            }
            for (path, line, message) in problems {
                let origins =
                    it.pages.get(&path).and_then(|page| page.origins.get(line.wrapping_sub(1)));
                last = format!("{path}:{line}: {message}");
                if let Some(&spot) =
                    origins.into_iter().flatten().find(|spot| !before.contains_key(spot))
                {
                    it.index.refused.entry(spot).or_insert(message);
                }
            }
            if it.index.refused.len() == before.len() {
                break;
            }
            let is_new =
                |spot: &Spot| it.index.refused.contains_key(spot) && !before.contains_key(spot);
            // Any other may name a definition that is now left out.
            let has_lost_one = it.index.definitions.iter().any(|it| is_new(&it.node.spot));
            written.retain(|_, output| !(has_lost_one || output.spots.iter().any(is_new)));
        }
        Err(Error::Unloadable(last))
    }

    pub fn needs(&self) -> impl Iterator<Item = &Need> {
        self.outputs.iter().flat_map(|output| &output.needs)
    }

    fn lay_out(&self) -> BTreeMap<String, Page> {
        let mut pages: Vec<Page> = self.paths.iter().map(|_| Page::default()).collect();
        for ((page, file), remarks) in
            pages.iter_mut().zip(&self.index.pack.files).zip(&self.file_remarks)
        {
            page.comment(&format!("From {}", file.path));
            page.definition(Spot::default(), &[], remarks);
        }
        // A template's keys stand in each of its mobs, and so do the remarks on them.
        for (definition, output) in self.index.definitions.iter().zip(&self.outputs) {
            let spot = definition.node.spot;
            pages[spot.file].definition(spot, &output.sections, &output.remarks);
        }
        let named = self
            .paths
            .iter()
            .zip(pages)
            .filter_map(|(path, page)| Some((format!("mobs/{}", path.as_ref()?), page)));
        named.chain(self.shared().map(|page| (SHARED.into(), page))).collect()
    }

    /// The variables, factions and auras, which the plugin knows only by their being used.
    fn shared(&self) -> Option<Page> {
        let (mut variables, mut factions) = (BTreeMap::new(), BTreeSet::new());
        let mut auras = BTreeMap::<&str, (f64, BTreeSet<&str>)>::new();
        for need in self.needs() {
            match need {
                Need::Variable(name, first) => _ = variables.insert(name.clone(), first.clone()),
                Need::Faction(name) => _ = factions.insert(name),
                Need::Aura(name, stacks) => {
                    let (most, _) = auras.entry(name).or_default();
                    *most = most.max(*stacks);
                }
                Need::Companion { aura, of } => _ = auras.entry(of).or_default().1.insert(aura),
                _ => {}
            }
        }
        let section = |header, keys| Section::of(header, Spot::default(), keys);
        let mut sections = Vec::from_iter(
            (!variables.is_empty())
                .then(|| section("variables".into(), Table(variables.into_iter().collect()))),
        );
        if !factions.is_empty() && self.needs().any(|need| *need == Need::Minions) {
            let join = |name: &&String| {
                Entry::new(
                    Spot::default(),
                    table! { set_faction = name.as_str(), if = format!("owner.faction == '{name}'") },
                )
            };
            let is_free = ["reason == 'summoned'", "owner", "not (self.faction == self.faction)"];
            let name = self.index.name(Space::Spawn, "minions", "minions join faction", "");
            let rule = table! { on = "spawn", if = is_free, do = factions.iter().map(join).collect::<Vec<_>>() };
            sections.push(section(format!("rules.{name}"), rule));
        }
        sections.extend(
            factions
                .into_iter()
                .map(|name| section(format!("factions.{name}"), table! { friendly_fire = true })),
        );
        sections.extend(auras.into_iter().map(|(name, (stacks, companions))| {
            let end = (!companions.is_empty()).then(|| {
                companions.into_iter().map(|it| table! { remove_aura = it }).collect::<Toml>()
            });
            section(
                format!("auras.{name}"),
                Table::default().unless("stacks", stacks, 1.0).with_some("end", end),
            )
        }));
        let mut page = Page::default();
        page.comment("The variables, factions and auras that the other files use.");
        page.definition(Spot::default(), &sections, &[]);
        (!sections.is_empty()).then_some(page)
    }

    /// Each error's file, line and message.
    fn problems(&self) -> Vec<(String, usize, String)> {
        let host = Host {
            damage_types: BTreeMap::new(),
            is_granted: &|_| true,
            declare: &|_, _, _| Default::default(),
        };
        let file = |(path, page): (&String, &Page)| tussle_mobs::source::File {
            path: path.clone(),
            text: page.text.clone(),
        };
        let (_, _, report) = tussle_mobs::action::read_book(self.pages.iter().map(file), &host);
        let parts = |problem| match problem {
            Problem::File { path, line, message } => (path, line as usize, message),
            Problem::Config { path, message } => (path, 0, message),
        };
        report.errors.into_iter().map(parts).collect()
    }
}

/// A skill is written again whenever a caller turns out to bring it something new.
fn write_all(
    index: &Index<'_>,
    written: &mut Written,
    progress: &dyn Fn(Progress),
) -> Vec<Rc<Output>> {
    let total = index.definitions.len();
    let mut outputs = vec![Rc::default(); total];
    let (mut contexts, mut done) = (vec![Context::default(); total], vec![false; total]);
    let (mut unreached, mut pending): (Vec<_>, Vec<_>) =
        (0..total).rev().partition(|&it| index.definitions[it].sort == Sort::Skill);
    let mut is_stale = vec![true; total];
    let mut count = 0;
    while let Some(place) = pending.pop().or_else(|| unreached.pop()) {
        if !std::mem::take(&mut is_stale[place]) {
            continue;
        }
        let write = || definitions::write(index, place, contexts[place]).into();
        outputs[place] = Rc::clone(written.entry((place, contexts[place])).or_insert_with(write));
        count += usize::from(!std::mem::replace(&mut done[place], true));
        progress(Progress { stage: "translating", done: count, total });
        for &(skill, context) in &outputs[place].calls {
            let wider = contexts[skill].or(context);
            is_stale[skill] |= std::mem::replace(&mut contexts[skill], wider) != wider;
            unreached.extend(is_stale[skill].then_some(skill));
        }
    }
    outputs
}

/// `Mobs/Ice King.yml` is `ice_king.toml`, and `Skills/Ice King.yml` is `skills/ice_king.toml`.
fn paths(files: &[SourceFile]) -> Vec<Option<String>> {
    let mut folders = HashMap::<String, Namespace>::new();
    // Windows keeps some names for its devices.
    let is_reserved = |name: &str| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        ["shared", "con", "prn", "aux", "nul"].contains(&name) || ["com", "lpt"].contains(&stem)
    };
    let path = |file: &SourceFile| {
        let (stem, _) = file.path.rsplit_once('.').filter(|_| file.sort.is_some())?;
        let (folder, name) = stem.rsplit_once('/')?;
        let parts = folder.split('/').filter(|part| !part.eq_ignore_ascii_case("mobs"));
        let folder: String =
            parts.map(|part| Namespace::new(is_reserved).claim(part, "my") + "/").collect();
        let name = folders
            .entry(folder.clone())
            .or_insert_with(|| Namespace::new(is_reserved))
            .claim(name, "my");
        Some(format!("{folder}{name}.toml"))
    };
    files.iter().map(path).collect()
}

fn remarks_on(place: usize, file: &SourceFile) -> Vec<Remark> {
    let remark = |line, verdict, reason| Remark {
        spot: Spot { file: place, line, column: 0 },
        verdict,
        reason,
        source: String::new(),
    };
    if let Some((line, cause)) = &file.fault {
        let reason = Reason::mistake(
            "a file cannot be read",
            format_args!("the file cannot be read, at line {line}: {cause}"),
        );
        return vec![remark(*line, Verdict::LeftOut, reason)];
    } else if file.sort.is_none() {
        let is_lost = !(file.is_settings() || file.document.root.is_empty());
        return Vec::from_iter(is_lost.then(|| {
            remark(1, Verdict::LeftOut, "the file is in no folder that is imported".into())
        }));
    }
    let garbled = file.garbled_line.map(|line| {
        remark(
            line,
            Verdict::Approximate,
            "the file is not saved as UTF-8, so some letters are lost".into(),
        )
    });
    let replaced = file.document.replaced.iter().map(|node| {
        let detail = format_args!(
            "`{}` at line {} is written again further down, and that one is used",
            node.key, node.spot.line
        );
        remark(node.spot.line, Verdict::LeftOut, Reason::mistake("a key is written twice", detail))
    });
    garbled.into_iter().chain(replaced).collect()
}
