//! `texts`: builds a tree of text from the parts that a guest streams.

use smol_str::SmolStr;

use super::entities::lift_id;
use super::{Call, MAX_DEPTH, Read, Result, Violation, name, wit};
use crate::text::{Click, Content, Extras, Hover, ShownText, Style, Text};
use crate::{Components, EntityId, FaultKind};

/// What a part counts towards the limit on a text, besides its strings.
const PART_BYTES: usize = 16;

/// As JSON, a text of only words and groups is at most this many times what it counts as.
const MOST_GROWTH: usize = 16;

const SPECIAL_KEYS: &[&str] = &[
    "type",
    "keybind",
    "score",
    "selector",
    "separator",
    "nbt",
    "source",
    "block",
    "entity",
    "storage",
    "interpret",
    "object",
    "atlas",
    "sprite",
    "player",
    "hat",
];

#[derive(Default)]
pub(super) struct Builder {
    /// The finished parts of everything that is open, outermost first.
    parts: Vec<Text>,
    open: Vec<Open>,
    /// The size of what the guest has added to the text in hand.
    bytes: usize,
    /// Whether it has more than words and groups, so that only measuring it gives its size.
    is_rich: bool,
    finished: Vec<Option<Text>>,
}

struct Open {
    /// Where its parts begin in [`Builder::parts`].
    first: usize,
    role: Role,
    style: Style,
    extras: Option<Box<Extras>>,
}

enum Role {
    Group,
    Translation { key: SmolStr, fallback: Option<SmolStr> },
    Hover,
    EntityHover { kind: SmolStr, id: EntityId },
}

impl Builder {
    pub(super) fn clear(&mut self) {
        self.parts.clear();
        self.open.clear();
        self.finished.clear();
        (self.bytes, self.is_rich) = (0, false);
    }

    fn innermost(&mut self) -> Result<&mut Extras> {
        self.is_rich = true;
        Ok(self.open.last_mut().ok_or_else(nothing_open)?.extras.get_or_insert_default())
    }

    /// Takes the parts from `first` on as one text.
    #[inline]
    fn join(&mut self, first: usize) -> Text {
        match self.parts.len() - first {
            1 => self.parts.swap_remove(first),
            _ => Content::Group(self.parts.split_off(first)).into(),
        }
    }

    #[inline]
    fn add(&mut self, content: Content, style: Style) {
        self.is_rich |= !matches!(content, Content::Literal(_));
        self.parts.push(Text { content, style, extras: None });
    }

    fn close(&mut self) -> Result<()> {
        let Open { first, role, style, extras } = self.open.pop().ok_or_else(nothing_open)?;
        let content = match role {
            Role::Group => match &self.parts[first..] {
                [only] if only.style == Style::default() && only.extras.is_none() => {
                    self.join(first).content
                }
                _ => Content::Group(self.parts.split_off(first)),
            },
            Role::Translation { key, fallback } => {
                Content::Translation { key, fallback, arguments: self.parts.split_off(first) }
            }
            Role::Hover => {
                self.innermost()?.hover = Some(Hover::Text(self.join(first)));
                return Ok(());
            }
            Role::EntityHover { kind, id } => {
                let name = (self.parts.len() > first).then(|| self.join(first));
                self.innermost()?.hover = Some(Hover::Entity { kind, id, name });
                return Ok(());
            }
        };
        self.parts.push(Text { content, style, extras });
        Ok(())
    }
}

fn nothing_open() -> Violation {
    Violation::new(FaultKind::Misuse, "no part of the text is open")
}

fn lift_style(wit::texts::Style { color, on, off }: wit::texts::Style) -> Style {
    Style { color: color.map(|color| color & 0xFF_FFFF), on: on & 0x1F, off: off & 0x1F & !on }
}

impl Call<'_> {
    /// The builder, once there is room in the text for a part with this many bytes.
    #[inline]
    fn builder(&mut self, bytes: usize) -> Result<&mut Builder> {
        self.charge(48)?;
        let limit = self.guest.context.limits.text;
        let builder = &mut self.transaction()?.scratch_mut().texts;
        builder.bytes += PART_BYTES + bytes;
        if builder.bytes as u64 > limit { Err(too_large(limit)) } else { Ok(builder) }
    }

    fn open(&mut self, role: Role, bytes: usize, style: Style) -> Result<()> {
        let builder = self.builder(bytes)?;
        if builder.open.len() == MAX_DEPTH {
            return Err(Violation::limit(FaultKind::Text, "levels of nesting", MAX_DEPTH as u64));
        }
        builder.is_rich |= !matches!(role, Role::Group);
        builder.open.push(Open { first: builder.parts.len(), role, style, extras: None });
        Ok(())
    }

    /// Adds text that came from the host. Its own style wins over the guest's.
    #[inline]
    fn splice(&mut self, text: Text, style: wit::texts::Style) -> Result<()> {
        let (bytes, content) = match &text.content {
            _ if !text.is_bare() => (0, Content::Group(vec![text])),
            Content::Literal(words) => (words.len(), text.content),
            _ => (0, text.content),
        };
        self.builder(bytes)?.add(content, lift_style(style));
        Ok(())
    }

    fn require_click_grant(&self, what: &str) -> Result<()> {
        match self.guest.context.grants.clicks {
            true => Ok(()),
            false => Err(Violation::new(
                FaultKind::Denied,
                format_args!("`{what}` needs the host's grant `clicks`"),
            )),
        }
    }

    #[inline]
    pub(super) fn take_text(&mut self, handle: u32) -> Result<ShownText> {
        let slot = usize::from(self.guest.slot(handle)?);
        let text = self
            .guest
            .transaction
            .scratch_mut()
            .texts
            .finished
            .get_mut(slot)
            .and_then(Option::take);
        Ok(ShownText {
            text: text.ok_or_else(Violation::handle)?,
            form: self.guest.context.text_form,
        })
    }

    #[inline]
    pub(crate) fn texts_write(&mut self, content: &str, style: wit::texts::Style) -> Result<()> {
        self.builder(content.len())?.add(Content::Literal(content.into()), lift_style(style));
        Ok(())
    }

    #[inline]
    pub(crate) fn texts_write_name(&mut self, entity: u32, style: wit::texts::Style) -> Result<()> {
        self.charge(200)?;
        self.need_of(entity)?;
        self.need(Read::Name)?;
        self.splice(Text::name_of(self.entity(entity)?), style)
    }

    pub(crate) fn texts_write_item_name(
        &mut self,
        item: u32,
        style: wit::texts::Style,
    ) -> Result<()> {
        self.charge(2000)?;
        let item = self.item_to_send(item)?;
        self.splice(Text::name_of_item(&item), style)
    }

    pub(crate) fn texts_write_death_message(&mut self, style: wit::texts::Style) -> Result<()> {
        // Flat, and high, because the host's message may be as large as an event.
        self.charge(200_000)?;
        self.need_names_and_weapon()?;
        let changed =
            self.guest.transaction.changes.as_ref().and_then(|changes| changes.message.as_deref());
        let message = match (
            changed.or(self.event.message.as_deref()),
            self.guest.transaction.draft.parties(self.event),
        ) {
            (Some(message), _) => message.clone(),
            (None, [Some(victim), attacker]) if self.event.kind.is_hit() => {
                let killer = attacker.or(self.event.source.as_ref());
                Text::death_message(
                    victim,
                    &self.event.damage_type,
                    killer,
                    self.event.item.as_ref(),
                )
            }
            (None, _) => Text::default(),
        };
        // Cut to half of the limit, so that no item's name or lore can make the module fault.
        self.splice(message.bounded(self.guest.context.limits.text as usize / 2), style)
    }

    pub(crate) fn texts_write_special(
        &mut self,
        json: &str,
        fallback: &str,
        style: wit::texts::Style,
    ) -> Result<()> {
        let fields: Components = self.json("special text must be a JSON object", json)?;
        let is_stray = |key: &str, value: &serde_json::Value| {
            !SPECIAL_KEYS.contains(&key) || (key == "separator" && !value.is_string())
        };
        if let Some((key, _)) = fields.iter().find(|(key, value)| is_stray(key, value)) {
            return Err(Violation::new(
                FaultKind::Misuse,
                format_args!("special text cannot have this `{}`", name(key)?),
            ));
        }
        // Interpreted data is read as a component, which may bring a click with it.
        if fields.get("interpret").is_some_and(|interpret| *interpret != false) {
            self.require_click_grant("interpret")?;
        }
        let content = Content::Special { fields: Box::new(fields), fallback: fallback.into() };
        self.builder(json.len() + fallback.len())?.add(content, lift_style(style));
        Ok(())
    }

    pub(crate) fn texts_open(&mut self, style: wit::texts::Style) -> Result<()> {
        self.open(Role::Group, 0, lift_style(style))
    }

    pub(crate) fn texts_open_translation(
        &mut self,
        key: &str,
        fallback: Option<&str>,
        style: wit::texts::Style,
    ) -> Result<()> {
        let role = Role::Translation { key: name(key)?, fallback: fallback.map(SmolStr::new) };
        self.open(role, key.len() + fallback.map_or(0, str::len), lift_style(style))
    }

    pub(crate) fn texts_open_hover(&mut self) -> Result<()> {
        self.open(Role::Hover, 0, Style::default())
    }

    pub(crate) fn texts_open_entity_hover(
        &mut self,
        kind: &str,
        id: wit::types::EntityId,
    ) -> Result<()> {
        self.open(
            Role::EntityHover { kind: name(kind)?, id: lift_id(id) },
            kind.len(),
            Style::default(),
        )
    }

    pub(crate) fn texts_close(&mut self) -> Result<()> {
        self.transaction()?.scratch_mut().texts.close()
    }

    pub(crate) fn texts_hover_item(&mut self, item: u32) -> Result<()> {
        self.builder(0)?.innermost()?.hover = Some(Hover::Item(self.item_to_send(item)?));
        Ok(())
    }

    pub(crate) fn texts_click(&mut self, action: &str, value: &str) -> Result<()> {
        let action = name(action)?;
        if !super::runs_command::is_harmless_click(&action) {
            self.require_click_grant(&action)?;
        }
        self.builder(value.len())?.innermost()?.click = Some(Click { action, value: value.into() });
        Ok(())
    }

    pub(crate) fn texts_insertion(&mut self, value: &str) -> Result<()> {
        self.builder(value.len())?.innermost()?.insertion = Some(value.into());
        Ok(())
    }

    pub(crate) fn texts_font(&mut self, id: &str) -> Result<()> {
        self.builder(id.len())?.innermost()?.font = Some(name(id)?);
        Ok(())
    }

    pub(crate) fn texts_shadow(&mut self, color: u32) -> Result<()> {
        self.builder(0)?.innermost()?.shadow = Some(color);
        Ok(())
    }

    #[inline]
    pub(crate) fn texts_finish(&mut self) -> Result<u32> {
        let limit = self.guest.context.limits.text;
        let room = usize::try_from(limit).unwrap_or(usize::MAX);
        let builder = &mut self.transaction()?.scratch_mut().texts;
        while !builder.open.is_empty() {
            builder.close()?;
        }
        let mut text = builder.join(0);
        if (builder.is_rich || builder.bytes >= room / MOST_GROWTH) && !text.fit(room) {
            return Err(too_large(limit));
        }
        (builder.bytes, builder.is_rich) = (0, false);
        builder.finished.push(Some(text));
        let index = builder.finished.len() - 1;
        self.guest.new_handle(index)
    }

    pub(crate) fn texts_copy(&mut self, text: u32) -> Result<u32> {
        let slot = usize::from(self.guest.slot(text)?);
        let limit = usize::try_from(self.guest.context.limits.text).unwrap_or(usize::MAX);
        let finished = &mut self.guest.transaction.scratch_mut().texts.finished;
        let text = finished.get_mut(slot).and_then(Option::as_mut).ok_or_else(Violation::handle)?;
        let (bytes, copy) = (text.most_bytes(limit), text.clone());
        finished.push(Some(copy));
        let index = finished.len() - 1;
        // The host will have to write each one out.
        self.charge(bytes.saturating_mul(2))?;
        self.guest.new_handle(index)
    }
}

fn too_large(limit: u64) -> Violation {
    Violation::limit(FaultKind::Text, "bytes in one text", limit)
}
