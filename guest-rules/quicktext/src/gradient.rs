//! Which colour a gradient or rainbow gives to each position.

use std::array;
use std::f32::consts::TAU;

use tussle_sdk::Color;

use crate::arguments::Arguments;
use crate::color;

/// Each list of stops has at least one.
#[derive(Debug)]
pub(crate) enum Gradient {
    Oklab(Vec<[f32; 3]>),
    Hsv(Vec<[f32; 3]>),
    Hard(Vec<Color>),
    Rainbow(Rainbow),
}

#[derive(Debug)]
pub(crate) struct Rainbow {
    frequency: f32,
    saturation: f32,
    offset: f32,
    length: Option<f32>,
    value: f32,
    oklab: bool,
}

impl Gradient {
    /// None if no argument is a colour.
    pub fn of_stops(kind: Option<&str>, arguments: &mut Arguments) -> Option<Self> {
        let words = arguments.rest();
        let stops: Vec<_> = words.filter_map(|word| color::parse_without_aliases(&word)).collect();
        (!stops.is_empty()).then(|| match kind {
            Some("hard") => Self::Hard(stops),
            Some("hvs") => Self::Hsv(stops.into_iter().map(color::to_hsv).collect()),
            _ => Self::Oklab(stops.into_iter().map(color::to_oklab).collect()),
        })
    }

    pub fn rainbow(arguments: &mut Arguments) -> Self {
        let mut number = |key, short_keys: &[&str]| {
            let word = arguments.next(key).or_else(|| arguments.keyed(short_keys))?;
            word.parse::<f32>().ok().filter(|number| number.is_finite())
        };
        Self::Rainbow(Rainbow {
            frequency: number("frequency", &["freq", "f"]).unwrap_or(1.0),
            saturation: number("saturation", &["sat", "s"]).unwrap_or(1.0),
            offset: number("offset", &["off", "o"]).unwrap_or(0.0),
            length: number("length", &["len", "l"]).filter(|&length| length >= 0.0),
            value: arguments
                .keyed(&["value", "val", "v"])
                .and_then(|word| word.parse::<i16>().ok())
                .map_or(1.0, f32::from),
            oklab: matches!(arguments.keyed(&["type"]).as_deref(), Some("oklab" | "okhcl")),
        })
    }

    /// The colour of position `index` out of `count`.
    pub fn color(&self, index: usize, count: usize) -> Color {
        let (index, count) = (index as f32, count as f32);
        match self {
            Self::Oklab(stops) => {
                let (from, to, progress) = section(stops, index, count);
                color::from_oklab(blend(from, to, progress))
            }
            Self::Hsv(stops) => {
                let (from, to, progress) = section(stops, index, count);
                let [_, saturation, value] = blend(from, to, progress);
                color::from_hsv([blend_hue(from[0], to[0], progress), saturation, value])
            }
            Self::Hard(stops) => {
                let band = index / (count / stops.len() as f32);
                stops[(band as usize).min(stops.len() - 1)]
            }
            Self::Rainbow(rainbow) => rainbow.color(index, count),
        }
    }
}

impl Rainbow {
    fn color(&self, index: f32, count: f32) -> Color {
        let Self { frequency, saturation, offset, length, value, oklab } = *self;
        let start = (-frequency).max(0.0) * count;
        let (turn, period) = if oklab { (TAU, count) } else { (1.0, count + 1.0) };
        let travelled = turn * index * frequency + start;
        let hue = match length {
            Some(length) => (travelled / (length + 1.0) + offset) % 1.0,
            None => travelled / period + offset,
        };
        if oklab {
            let chroma = saturation / 2.0;
            color::from_oklab([value, chroma * hue.cos(), chroma * hue.sin()])
        } else {
            color::from_hsv([hue, saturation, value])
        }
    }
}

/// The stops on either side of a position, and how far it is from the first to the second.
fn section(stops: &[[f32; 3]], index: f32, count: f32) -> ([f32; 3], [f32; 3], f32) {
    let last = stops.len() - 1;
    let width = count / last.max(1) as f32;
    let first = ((index / width) as usize).min(last);
    (stops[first], stops[(first + 1).min(last)], (index % width) / width)
}

fn blend(from: [f32; 3], to: [f32; 3], progress: f32) -> [f32; 3] {
    array::from_fn(|axis| from[axis] + progress * (to[axis] - from[axis]))
}

/// Goes the short way round.
fn blend_hue(from: f32, to: f32, progress: f32) -> f32 {
    let direct = to - from;
    let turn = if direct.abs() > 0.5 { direct - direct.signum() } else { direct };
    (from + turn * progress).rem_euclid(1.0)
}
