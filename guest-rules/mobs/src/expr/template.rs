//! Text with `${expression}` placeholders.

use tussle_quicktext::{Template, plain};
use tussle_sdk::Text;

use super::Formula;
use crate::scope::Scope;
use crate::source::{Node, Parsed, nearest};

/// With these, a text that is filled with players' names stays within the engine's limits.
const MAX_BYTES: usize = 4096;
const MAX_PLACEHOLDERS: usize = 32;

const COMMON_TAGS: &str = "black dark_blue dark_green dark_aqua dark_red dark_purple gold gray \
                           dark_gray blue green aqua red light_purple yellow white bold italic \
                           underline strikethrough obfuscated rainbow";

fn bounded(node: Node<'_>) -> Parsed<&str> {
    let text = node.text()?;
    if text.len() > MAX_BYTES || text.matches("${").count() > MAX_PLACEHOLDERS {
        let limits = format!("{MAX_BYTES} bytes and {MAX_PLACEHOLDERS} placeholders");
        return Err(node.problem(format!("`{}` may have at most {limits}", node.key)));
    }
    Ok(text)
}

/// QuickText for players to read.
#[derive(Clone, Debug)]
pub struct Message {
    template: Template,
    /// By placeholder, in the template's order.
    formulas: Box<[Formula]>,
}

impl Message {
    pub fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        let template = Template::new(bounded(node)?);
        let names: Vec<&str> = template.placeholders().collect();
        template.check(&names).map_err(|error| node.problem(error.to_string()))?;
        let formulas = names.iter().map(|source| Formula::parse(scope, node, source, None));
        let formulas = formulas.collect::<Parsed<_>>()?;
        if let Some(doubt) = doubt(&plain(&template.text())) {
            scope.loader.warn(node, doubt);
        }
        Ok(Self { template, formulas })
    }

    /// Whether it shows anything that can change.
    pub fn varies(&self) -> bool {
        self.formulas.iter().any(|formula| formula.fixed().is_none())
    }

    /// The text, unless it has placeholders.
    pub fn fixed(&self) -> Option<Text> {
        self.formulas.is_empty().then(|| self.template.text())
    }

    pub fn fill(&self, mut show: impl FnMut(&Formula) -> Text) -> Text {
        self.template.fill(|placeholder| {
            let mut pairs = self.template.placeholders().zip(&self.formulas);
            pairs.find(|pair| pair.0 == placeholder).map(|pair| show(pair.1)).unwrap_or_default()
        })
    }
}

/// A warning, if what players would read looks like markup that did not take.
fn doubt(shown: &str) -> Option<String> {
    let is_code =
        |word: &str| matches!(word.as_bytes(), [b'&', b'0'..=b'9' | b'a'..=b'f' | b'k'..=b'o', ..]);
    if shown.contains('§') || shown.split(' ').any(is_code) {
        return Some("colour codes such as `&c` show as they are: write `<red>`".into());
    }
    shown.split('<').skip(1).find_map(|rest| {
        let (tag, _) = rest.split_once('>')?;
        let meant = nearest(tag, COMMON_TAGS.split(' ')).filter(|meant| *meant != tag)?;
        Some(format!("`<{tag}>` is not a tag, so it shows as it is; did you mean `<{meant}>`?"))
    })
}

/// Plain text for the game to read: a command, or an id.
#[derive(Clone, Debug)]
pub struct Line {
    /// The text, with each placeholder left as `${}`.
    pub pattern: String,
    pub formulas: Box<[Formula]>,
}

impl Line {
    pub fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        let text = bounded(node)?.trim();
        if text.is_empty() || text.contains(char::is_control) {
            return Err(node.problem(format!("`{}` must be one line, and not empty", node.key)));
        }
        let mut pieces = text.split("${");
        let (mut pattern, mut formulas) =
            (pieces.next().unwrap_or_default().to_owned(), Vec::new());
        for piece in pieces {
            let (source, rest) =
                piece.split_once('}').ok_or_else(|| node.problem("a `${` has no `}`"))?;
            formulas.push(Formula::parse(scope, node, source, None)?);
            pattern.extend(["${}", rest]);
        }
        Ok(Self { pattern, formulas: formulas.into() })
    }

    pub fn fill(&self, values: &[String]) -> String {
        let values = values.iter().map(String::as_str).chain([""]);
        self.pattern.split("${}").zip(values).flat_map(|(text, value)| [text, value]).collect()
    }
}
