//! What is said of something that did not come across exactly.

use serde::Serialize;

use crate::read::Spot;

/// How much of a line or key came across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It works, but not quite as it did.
    Approximate,
    /// It does nothing.
    LeftOut,
}

impl Verdict {
    /// In words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Approximate => "approximate",
            Self::LeftOut => "left out",
        }
    }
}

/// Why something is not exact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    text: String,
    /// The same without the pack's own names, so that like reasons are counted together.
    pub topic: String,
    /// Whether it is wrong in the plugin too.
    pub is_mistake: bool,
    /// The other plugin that it relies on.
    pub plugin: Option<&'static str>,
}

impl Reason {
    pub fn mistake(topic: &str, detail: impl std::fmt::Display) -> Self {
        let [topic, text] =
            [topic, &detail.to_string()].map(|it| format!("the pack's own mistake: {it}"));
        Self { text, topic, is_mistake: true, plugin: None }
    }

    /// For a name that neither the pack nor the game has.
    pub fn missing(noun: &str, name: &str) -> Self {
        Self::mistake(
            &format!("no such {noun}"),
            format_args!("the {noun} `{name}` does not exist"),
        )
    }

    /// For a value that its key cannot have.
    pub fn invalid(written: &str, wanted: &str) -> Self {
        Self::mistake(
            &format!("a value is not {wanted}"),
            format_args!("`{written}` is not {wanted}"),
        )
    }

    /// For words that stand where none can.
    pub fn stray(words: &str) -> Self {
        Self::mistake("a word has no meaning", format_args!("`{words}` has no meaning"))
    }

    pub fn unsupported(noun: &str, name: &str) -> Self {
        format!("the {noun} `{name}` is not supported").into()
    }

    pub fn needs(plugin: &'static str) -> Self {
        Self { plugin: Some(plugin), ..format!("it is for the plugin {plugin}").into() }
    }

    /// With more words, which do not change its topic.
    pub fn and(self, detail: impl std::fmt::Display) -> Self {
        Self { text: format!("{}: {detail}", self.text), ..self }
    }
}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl From<String> for Reason {
    fn from(text: String) -> Self {
        Self { topic: text.clone(), text, is_mistake: false, plugin: None }
    }
}

impl From<&str> for Reason {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// A value, or why something must be left out.
pub type Carried<T> = Result<T, Reason>;

/// For a line or an attribute that cannot be parsed.
pub fn malformed(cause: String) -> Reason {
    Reason::mistake("a line cannot be read", cause)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub spot: Spot,
    pub verdict: Verdict,
    pub reason: Reason,
    /// As it stands in the pack.
    pub source: String,
}
