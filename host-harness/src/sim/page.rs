//! The report as one page, with no scripts and nothing fetched.

use std::collections::BTreeMap;
use std::ffi::OsStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::films::{SORTS, file_name};
use super::table::COLUMNS;
use super::{DamageShares, Matchup, Report, SimError, charts};
use crate::Difficulty;
use crate::paint::escaped;
use crate::vanilla::short_id;

/// What a folder's name may not have in a link.
const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"#;

impl Report {
    /// A self-contained HTML page: the heat map, health over time, damage, fuel and every figure.
    pub fn page(&self) -> Result<String, SimError> {
        self.page_linking(None)
    }

    /// The same, with links to the fights in a folder of this name beside it.
    #[doc(hidden)]
    pub fn page_linking(&self, films: Option<&OsStr>) -> Result<String, SimError> {
        let title = escaped(&self.heading());
        let flags: String =
            self.flag_lines().iter().map(|flag| format!("<li>{}</li>", escaped(flag))).collect();
        let flags =
            if flags.is_empty() { flags } else { format!("<ul class=\"flags\">{flags}</ul>") };
        let fuel = self.modules.iter().map(|cost| (cost.module.as_str(), cost.fuel)).collect();
        let sections = [
            section("Win rate", "The share of fights that each party won.", self.heat_maps()?),
            section(
                "Health over time",
                "The mean of all fights. One that has ended stays as it was.",
                self.health()?,
            ),
            section(
                "Damage by type",
                "Health lost in a mean fight.",
                damage(&self.damage_by_type)?,
            ),
            section(
                "Damage by rule",
                "Health lost in a mean fight, by the rule that dealt or changed the hit.",
                damage(&self.damage_by_rule)?,
            ),
            section(
                "Fuel per module",
                "In a mean fight. One fuel is about one WebAssembly instruction.",
                charts::bars(fuel, 3)?,
            ),
            section("All matchups", "Damage taken is for each player.", self.figures(films)),
        ];
        Ok(format!(
            "{HEAD}\n<title>Balance of {title}</title>\n<style>\n{}</style>\n<h1>Balance of {title}</h1>\n<p>{}</p>\n{flags}\n{}</html>\n",
            include_str!("page.css"),
            self.scope(),
            sections.concat(),
        ))
    }

    fn heat_maps(&self) -> Result<String, SimError> {
        let own = charts::heat_map(&self.matchups)?;
        let Some(other) = &self.against else { return Ok(own) };
        Ok(captioned(&self.map, &own) + &captioned(&other.map, &charts::heat_map(&other.matchups)?))
    }

    /// For each mob, the first size of party on Normal, or else on the first difficulty.
    fn health(&self) -> Result<String, SimError> {
        let mut figures = String::new();
        for matchups in self.by_mob() {
            let typical = matchups
                .iter()
                .find(|it| it.difficulty == Difficulty::Normal)
                .unwrap_or(&matchups[0]);
            let shown = matchups
                .iter()
                .filter(|it| (it.difficulty, it.party) == (typical.difficulty, typical.party));
            let chart = |line: fn(&Matchup) -> &[f64]| {
                charts::health(&shown.clone().map(|it| (it.side(), line(it))).collect::<Vec<_>>())
            };
            let place = format!("{} on {}", typical.mob, typical.difficulty);
            figures +=
                &captioned(&format!("Players against {place}"), &chart(|it| &it.player_health)?);
            figures += &captioned(&place, &chart(|it| &it.mob_health)?);
        }
        Ok(pair(&figures))
    }

    fn figures(&self, films: Option<&OsStr>) -> String {
        let head: String = ["mob"]
            .iter()
            .chain(&COLUMNS)
            .chain(films.map(|_| &"watch"))
            .map(|name| format!("<th>{name}</th>"))
            .collect();
        let mut others = self.against.iter().flat_map(|other| &other.matchups);
        let row = |(index, matchup): (usize, &Matchup)| {
            let names = [matchup.mob.clone(), matchup.difficulty.to_string(), matchup.side()]
                .map(|name| (name, false));
            let other = others.next();
            let figures = match other {
                Some(other) => matchup.changes(other),
                None => matchup.figures().map(|figure| (figure, false)),
            };
            let cell = |(text, is_changed): (String, bool)| {
                format!(
                    "<td{}>{}</td>",
                    if is_changed { " class=\"changed\"" } else { "" },
                    escaped(&text)
                )
            };
            let links = films.map(|folder| {
                let sides = [matchup].into_iter().chain(other).enumerate();
                let links = sides.map(|(side, it)| links(folder, index, side > 0, it));
                format!("<td>{}</td>", Vec::from_iter(links).join(" → "))
            });
            let cells = names.into_iter().chain(figures).map(cell).chain(links);
            format!("<tr>{}</tr>\n", cells.collect::<String>())
        };
        format!(
            "<table>\n<tr>{head}</tr>\n{}</table>",
            self.matchups.iter().enumerate().map(row).collect::<String>()
        )
    }
}

fn links(folder: &OsStr, index: usize, is_other: bool, matchup: &Matchup) -> String {
    let folder = percent_encode(folder.as_encoded_bytes(), UNSAFE).to_string();
    let link =
        |sort| format!("<a href=\"{folder}/{}\">{sort}</a>", file_name(index, is_other, sort));
    matchup.examples.map_or("-".into(), |_| SORTS.map(link).join(" "))
}

fn damage(shares: &DamageShares) -> Result<String, SimError> {
    let bars = |shares: &BTreeMap<String, f64>, colour| {
        charts::bars(shares.iter().map(|(name, &lost)| (short_id(name), lost)).collect(), colour)
    };
    Ok(pair(
        &(captioned("To players", &bars(&shares.to_players, 0)?)
            + &captioned("To mobs", &bars(&shares.to_mobs, 2)?)),
    ))
}

fn section(heading: &str, explanation: &str, html: String) -> String {
    format!("<h2>{heading}</h2>\n<p>{explanation}</p>\n{html}\n")
}

fn captioned(caption: &str, svg: &str) -> String {
    format!("<figure><figcaption>{}</figcaption>\n{svg}</figure>\n", escaped(caption))
}

fn pair(figures: &str) -> String {
    format!("<div class=\"pair\">\n{figures}</div>")
}
