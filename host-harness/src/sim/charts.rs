//! The page's charts, as SVG. Plotters escapes every name that it is given.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use tussle_engine::printable;

use super::{Matchup, SimError};
use crate::paint::figure;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

const FULL_WIDTH: u32 = 1080;
const HALF_WIDTH: u32 = 528;
const ROW_HEIGHT: u32 = 28;

/// The most bars in a chart. The smallest of more are joined into one.
const MAX_BARS: usize = 10;

/// The most characters of a name beside a chart.
const MAX_NAME: usize = 30;

const INK: RGBColor = RGBColor(32, 36, 44);
const GRID: RGBColor = RGBColor(226, 229, 234);

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 6] = [
    RGBColor(213, 94, 0),
    RGBColor(230, 159, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
];

fn svg(size: (u32, u32), draw: impl FnOnce(&Area) -> Drawn) -> Result<String, SimError> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    draw(&area)
        .and_then(|()| area.present())
        .map_err(|error| SimError::Chart(error.to_string()))?;
    drop(area);
    Ok(svg)
}

fn font(across: HPos) -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK).pos(Pos::new(across, VPos::Center))
}

fn short(name: &str) -> String {
    let name = printable(name).to_string();
    match name.chars().count() > MAX_NAME {
        true => name.chars().take(MAX_NAME - 1).chain(['…']).collect(),
        false => name,
    }
}

/// Win rates, with a row for each mob and difficulty and a column for each party.
pub(super) fn heat_map(matchups: &[Matchup]) -> Result<String, SimError> {
    let rows: Vec<&[Matchup]> =
        matchups.chunk_by(|a, b| (&a.mob, a.difficulty) == (&b.mob, b.difficulty)).collect();
    let columns = rows.first().copied().unwrap_or_default();
    svg((FULL_WIDTH, ROW_HEIGHT * (rows.len() as u32 + 1)), |area| {
        let (names, cells) = area.split_horizontally(260);
        let names = names.split_evenly((rows.len() + 1, 1));
        let cells = cells.split_evenly((rows.len() + 1, columns.len().max(1)));
        let mut lines = cells.chunks(columns.len().max(1));
        for (cell, column) in lines.next().unwrap_or_default().iter().zip(columns) {
            write_in(cell, &short(&column.side()))?;
        }
        for ((row, name), line) in rows.iter().zip(&names[1..]).zip(lines) {
            let label = format!("{}, {}", short(&row[0].mob), row[0].difficulty);
            name.draw_text(&label, &font(HPos::Right), (250, ROW_HEIGHT as i32 / 2))?;
            for (matchup, cell) in row.iter().zip(line) {
                cell.margin(1, 1, 1, 1).fill(&heat(matchup.win_rate.value / 100.0))?;
                write_in(cell, &format!("{:.0}%", matchup.win_rate.value))?;
            }
        }
        Ok(())
    })
}

fn write_in(cell: &Area, text: &str) -> Drawn {
    let (width, height) = cell.dim_in_pixel();
    cell.draw_text(text, &font(HPos::Center), (width as i32 / 2, height as i32 / 2))
}

/// From orange for a sure loss, through near white, to blue for a sure win.
fn heat(share: f64) -> RGBColor {
    let end: [f64; 3] = if share < 0.5 { [240.0, 140.0, 90.0] } else { [115.0, 175.0, 220.0] };
    let [red, green, blue] =
        end.map(|channel| (246.0 + (channel - 246.0) * (2.0 * share - 1.0).abs()) as u8);
    RGBColor(red, green, blue)
}

/// Health in per cent against seconds, with a line for each name.
pub(super) fn health(lines: &[(String, &[f64])]) -> Result<String, SimError> {
    let seconds = lines.iter().map(|(_, line)| line.len()).max().unwrap_or(0).max(2) - 1;
    svg((HALF_WIDTH, 250), |area| {
        let (plot, legend) = area.split_horizontally(HALF_WIDTH - 130);
        let mut chart = ChartBuilder::on(&plot)
            .margin(10)
            .x_label_area_size(24)
            .y_label_area_size(44)
            .build_cartesian_2d(0..seconds, 0.0..100.0)?;
        chart
            .configure_mesh()
            .x_labels(7)
            .y_labels(6)
            // Plotters never returns if it is asked for no light lines, so they are hidden instead.
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .axis_style(GRID)
            .label_style(("sans-serif", 15).into_font().color(&INK))
            .x_label_formatter(&|second| format!("{second} s"))
            .y_label_formatter(&|share| format!("{share:.0}%"))
            .draw()?;
        for ((index, (name, line)), colour) in (0..).zip(lines).zip(COLOURS.iter().cycle()) {
            let held = (0..=seconds)
                .filter_map(|second| Some((second, *line.get(second).or(line.last())?)));
            chart.draw_series(LineSeries::new(held, colour.stroke_width(2)))?;
            let y = 20 + 22 * index;
            legend.draw(&PathElement::new([(0, y), (16, y)], colour.stroke_width(3)))?;
            legend.draw_text(&short(name), &font(HPos::Left), (22, y))?;
        }
        Ok(())
    })
}

/// Level bars, longest first, each with its name and its value.
pub(super) fn bars(mut values: Vec<(&str, f64)>, colour: usize) -> Result<String, SimError> {
    values.sort_by(|a, b| b.1.total_cmp(&a.1));
    if values.len() > MAX_BARS {
        let rest = values.drain(MAX_BARS - 1..).map(|(_, value)| value).sum();
        values.push(("(others)", rest));
    }
    let longest = values.iter().map(|bar| bar.1).fold(f64::MIN_POSITIVE, f64::max);
    svg((HALF_WIDTH, ROW_HEIGHT * values.len().max(1) as u32), |area| {
        if values.is_empty() {
            return write_in(area, "none");
        }
        let (left, middle) = (220, ROW_HEIGHT as i32 / 2);
        for (&(name, value), row) in values.iter().zip(area.split_evenly((values.len(), 1))) {
            let right = left + (value / longest * 230.0).ceil() as i32;
            row.draw_text(&short(name), &font(HPos::Right), (left - 8, middle))?;
            row.draw(&Rectangle::new(
                [(left, middle - 9), (right, middle + 9)],
                COLOURS[colour].filled(),
            ))?;
            row.draw_text(
                &figure(value, if value < 100.0 { 2 } else { 0 }),
                &font(HPos::Left),
                (right + 6, middle),
            )?;
        }
        Ok(())
    })
}
