//! Colours and decorations.

/// A colour as 0xRRGGBB. The engine writes Minecraft's sixteen by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub u32);

impl Color {
    pub const BLACK: Self = Self(0x000000);
    pub const DARK_BLUE: Self = Self(0x0000AA);
    pub const DARK_GREEN: Self = Self(0x00AA00);
    pub const DARK_AQUA: Self = Self(0x00AAAA);
    pub const DARK_RED: Self = Self(0xAA0000);
    pub const DARK_PURPLE: Self = Self(0xAA00AA);
    pub const GOLD: Self = Self(0xFFAA00);
    pub const GRAY: Self = Self(0xAAAAAA);
    pub const DARK_GRAY: Self = Self(0x555555);
    pub const BLUE: Self = Self(0x5555FF);
    pub const GREEN: Self = Self(0x55FF55);
    pub const AQUA: Self = Self(0x55FFFF);
    pub const RED: Self = Self(0xFF5555);
    pub const LIGHT_PURPLE: Self = Self(0xFF55FF);
    pub const YELLOW: Self = Self(0xFFFF55);
    pub const WHITE: Self = Self(0xFFFFFF);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decoration {
    Bold = 1,
    Italic = 2,
    Underlined = 4,
    Strikethrough = 8,
    Obfuscated = 16,
}

/// How text looks. Whatever is left unset comes from the text around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub color: Option<Color>,
    pub(super) on: u8,
    pub(super) off: u8,
}

impl From<Color> for Style {
    fn from(color: Color) -> Self {
        Self { color: Some(color), ..Self::default() }
    }
}

impl Style {
    /// Turns a decoration on or off, whatever the text around it has.
    pub fn set(&mut self, decoration: Decoration, on: bool) {
        self.unset(decoration);
        *(if on { &mut self.on } else { &mut self.off }) |= decoration as u8;
    }

    /// Leaves a decoration to the text around it.
    pub fn unset(&mut self, decoration: Decoration) {
        self.on &= !(decoration as u8);
        self.off &= !(decoration as u8);
    }

    /// This style, with whatever it leaves unset taken from `outer`.
    #[inline]
    pub fn inside(self, outer: Self) -> Self {
        Self {
            color: self.color.or(outer.color),
            on: self.on | (outer.on & !self.off),
            off: self.off | (outer.off & !self.on),
        }
    }

    pub fn get(self, decoration: Decoration) -> Option<bool> {
        let bit = decoration as u8;
        ((self.on | self.off) & bit != 0).then_some(self.on & bit != 0)
    }
}
