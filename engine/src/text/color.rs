//! Minecraft's sixteen named colours.

/// A colour that has a name.
pub(super) struct Named {
    pub name: &'static str,
    pub rgb: u32,
    /// What follows the section sign.
    pub code: char,
    /// The terminal's number for it.
    pub ansi: u8,
}

const fn named(name: &'static str, rgb: u32, code: char, ansi: u8) -> Named {
    Named { name, rgb, code, ansi }
}

static NAMED: [Named; 16] = [
    named("black", 0x000000, '0', 30),
    named("dark_blue", 0x0000AA, '1', 34),
    named("dark_green", 0x00AA00, '2', 32),
    named("dark_aqua", 0x00AAAA, '3', 36),
    named("dark_red", 0xAA0000, '4', 31),
    named("dark_purple", 0xAA00AA, '5', 35),
    named("gold", 0xFFAA00, '6', 33),
    named("gray", 0xAAAAAA, '7', 37),
    named("dark_gray", 0x555555, '8', 90),
    named("blue", 0x5555FF, '9', 94),
    named("green", 0x55FF55, 'a', 92),
    named("aqua", 0x55FFFF, 'b', 96),
    named("red", 0xFF5555, 'c', 91),
    named("light_purple", 0xFF55FF, 'd', 95),
    named("yellow", 0xFFFF55, 'e', 93),
    named("white", 0xFFFFFF, 'f', 97),
];

pub(super) fn exactly(rgb: u32) -> Option<&'static Named> {
    NAMED.iter().find(|color| color.rgb == rgb & 0xFF_FFFF)
}

pub(super) fn nearest(rgb: u32) -> &'static Named {
    let distance = |color: &&Named| -> u32 {
        let pairs = channels(rgb).into_iter().zip(channels(color.rgb));
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    exactly(rgb).or_else(|| NAMED.iter().min_by_key(distance)).unwrap_or(&NAMED[0])
}

/// Red, green and blue.
pub(super) fn channels(rgb: u32) -> [u8; 3] {
    let [_, red, green, blue] = rgb.to_be_bytes();
    [red, green, blue]
}

/// Writes `#RRGGBB` without the formatting machinery, which would cost more than the rest of a
/// small text.
pub(super) fn hex(rgb: u32, buffer: &mut [u8; 7]) -> &str {
    buffer[0] = b'#';
    for (place, digit) in buffer[1..].iter_mut().rev().enumerate() {
        *digit = b"0123456789ABCDEF"[(rgb >> (4 * place)) as usize & 0xF];
    }
    str::from_utf8(buffer).unwrap_or_default()
}

/// Reads a name or `#RRGGBB`.
pub(super) fn parse(text: &str) -> Option<u32> {
    match text.strip_prefix('#') {
        Some(digits) => u32::from_str_radix(digits, 16).ok().filter(|&rgb| rgb <= 0xFF_FFFF),
        None => NAMED.iter().find(|color| color.name.eq_ignore_ascii_case(text)).map(|c| c.rgb),
    }
}
