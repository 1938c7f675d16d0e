//! Colours by name, and the colour spaces that gradients blend in.
//!
//! The arithmetic is QuickText's own, with its `f32` precision, rough constants and truncation, so
//! that a gradient has the very colours that its author saw.

use tussle_sdk::Color;

/// One of the sixteen names, an alias of one, or `#RRGGBB`.
pub(crate) fn parse(word: &str) -> Option<Color> {
    parse_without_aliases(match word {
        "orange" => "gold",
        "grey" | "light_gray" | "light_grey" => "gray",
        "dark_grey" => "dark_gray",
        "pink" => "light_purple",
        "purple" => "dark_purple",
        _ => word,
    })
}

pub(crate) fn parse_without_aliases(word: &str) -> Option<Color> {
    Some(match word {
        "black" => Color::BLACK,
        "dark_blue" => Color::DARK_BLUE,
        "dark_green" => Color::DARK_GREEN,
        "dark_aqua" => Color::DARK_AQUA,
        "dark_red" => Color::DARK_RED,
        "dark_purple" => Color::DARK_PURPLE,
        "gold" => Color::GOLD,
        "gray" => Color::GRAY,
        "dark_gray" => Color::DARK_GRAY,
        "blue" => Color::BLUE,
        "green" => Color::GREEN,
        "aqua" => Color::AQUA,
        "red" => Color::RED,
        "light_purple" => Color::LIGHT_PURPLE,
        "yellow" => Color::YELLOW,
        "white" => Color::WHITE,
        _ => Color(hex(word).filter(|&rgb| rgb <= 0xFF_FFFF)?),
    })
}

/// `#AARRGGBB`, or any other colour made opaque.
pub(crate) fn parse_with_alpha(word: &str) -> Option<u32> {
    if word.len() == "#AARRGGBB".len() && word.starts_with('#') {
        return hex(word);
    }
    parse(word).map(opaque)
}

pub(crate) fn opaque(color: Color) -> u32 {
    0xFF00_0000 | color.0
}

pub(crate) fn scaled(color: Color, factor: f32) -> Color {
    let [_, red, green, blue] = color.0.to_be_bytes().map(|byte| (f32::from(byte) * factor) as u8);
    Color(u32::from_be_bytes([0, red, green, blue]))
}

fn hex(word: &str) -> Option<u32> {
    u32::from_str_radix(word.strip_prefix('#')?, 16).ok()
}

fn to_rgb(color: Color) -> [f32; 3] {
    let [_, red, green, blue] = color.0.to_be_bytes();
    [red, green, blue].map(|byte| f32::from(byte) / 255.0)
}

/// Channels outside 0 to 1 wrap.
fn from_rgb(rgb: [f32; 3]) -> Color {
    let [red, green, blue] = rgb.map(|channel| (channel * 255.0) as i32 as u8);
    Color(u32::from_be_bytes([0, red, green, blue]))
}

type Matrix = [[f64; 3]; 3];

const RGB_TO_LMS: Matrix = [
    [0.4122214708, 0.5363325363, 0.0514459929],
    [0.2119034982, 0.6806995451, 0.1073969566],
    [0.0883024619, 0.2817188376, 0.6299787005],
];
const LMS_TO_LAB: Matrix = [
    [0.2104542553, 0.7936177850, -0.0040720468],
    [1.9779984951, -2.4285922050, 0.4505937099],
    [0.0259040371, 0.7827717662, -0.8086757660],
];
const LAB_TO_LMS: Matrix = [
    [1.0, 0.3963377774, 0.2158037573],
    [1.0, -0.1055613458, -0.0638541728],
    [1.0, -0.0894841775, -1.2914855480],
];
const LMS_TO_RGB: Matrix = [
    [4.0767416621, -3.3077115913, 0.2309699292],
    [-1.2684380046, 2.6097574011, -0.3413193965],
    [-0.0041960863, -0.7034186147, 1.7076147010],
];

fn multiply(matrix: Matrix, [x, y, z]: [f32; 3]) -> [f32; 3] {
    matrix.map(|[a, b, c]| a as f32 * x + b as f32 * y + c as f32 * z)
}

/// Oklab with no gamma step.
pub(crate) fn to_oklab(color: Color) -> [f32; 3] {
    let lms = multiply(RGB_TO_LMS, to_rgb(color));
    multiply(LMS_TO_LAB, lms.map(|cone| f64::from(cone).cbrt() as f32))
}

pub(crate) fn from_oklab(lab: [f32; 3]) -> Color {
    let lms = multiply(LAB_TO_LMS, lab).map(|root| root * root * root);
    from_rgb(multiply(LMS_TO_RGB, lms).map(|channel| channel.clamp(0.0, 1.0)))
}

/// Hue, saturation and value, each from 0 to 1.
pub(crate) fn to_hsv(color: Color) -> [f32; 3] {
    let [red, green, blue] = to_rgb(color);
    let value = red.max(green).max(blue);
    let spread = value - red.min(green).min(blue);
    if spread == 0.0 {
        return [0.0, 0.0, value];
    }
    let (lean, centre) = if value == red {
        (green - blue, 1.0)
    } else if value == green {
        (blue - red, 0.333)
    } else {
        (red - green, 0.666)
    };
    [(0.1666 * (lean / spread) + centre) % 1.0, spread / value, value]
}

pub(crate) fn from_hsv([hue, saturation, value]: [f32; 3]) -> Color {
    let hue = if hue < 0.0 { hue.rem_euclid(1.0) } else { hue };
    let sector = (hue * 6.0) as u32 % 6;
    let fraction = hue * 6.0 - sector as f32;
    let low = value * (1.0 - saturation);
    let falling = value * (1.0 - fraction * saturation);
    let rising = value * (1.0 - (1.0 - fraction) * saturation);
    from_rgb(match sector {
        0 => [value, rising, low],
        1 => [falling, value, low],
        2 => [low, value, rising],
        3 => [low, falling, value],
        4 => [rising, low, value],
        _ => [value, low, falling],
    })
}
