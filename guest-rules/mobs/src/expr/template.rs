//! Text with `${expression}` placeholders.

use tussle_quicktext::Template;
use tussle_sdk::effects::Grant;
use tussle_sdk::text::{Content, Extra, Text};

use super::Formula;
use crate::book::Scope;
use crate::source::{Node, Parsed};

/// The click actions that need no grant.
const FREE_CLICKS: &[&str] = &["open_url", "suggest_command", "copy_to_clipboard", "change_page"];

/// QuickText for players to read.
#[derive(Clone, Debug)]
pub struct Message {
    template: Template,
    /// By placeholder, in the template's order.
    formulas: Vec<Formula>,
}

impl Message {
    pub fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        let template = Template::new(node.text()?);
        let names: Vec<&str> = template.placeholders().collect();
        template.check(&names).map_err(|error| node.problem(error.to_string()))?;
        let formulas = names.iter().map(|source| Formula::parse(scope, node, source, None));
        let formulas = formulas.collect::<Parsed<_>>()?;
        if node.text()?.contains("run_c") && needs_grant(&template.text()) {
            scope.loader.expect_grant(node, Grant::Click, "clicks that run a command");
        }
        Ok(Self { template, formulas })
    }

    /// Whether it shows anything that can change.
    pub fn varies(&self) -> bool {
        self.formulas.iter().any(|formula| formula.fixed().is_none())
    }

    pub fn fill(&self, mut show: impl FnMut(&Formula) -> Text) -> Text {
        self.template.fill(|placeholder| {
            let mut pairs = self.template.placeholders().zip(&self.formulas);
            pairs.find(|pair| pair.0 == placeholder).map(|pair| show(pair.1)).unwrap_or_default()
        })
    }
}

fn needs_grant(text: &Text) -> bool {
    let is_guarded = |extra: &Extra| matches!(extra, Extra::Click { action, .. } if !FREE_CLICKS.contains(&&**action));
    text.extras.iter().any(is_guarded)
        || matches!(&text.content, Content::Group(parts) if parts.iter().any(needs_grant))
}

/// Plain text for the game to read: a command, or an id.
#[derive(Clone, Debug)]
pub struct Line {
    /// The text, with each placeholder left as `${}`.
    pub pattern: String,
    pub formulas: Vec<Formula>,
}

impl Line {
    pub fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        let text = node.text()?.trim();
        if text.is_empty() || text.len() > 4096 || text.contains(char::is_control) {
            return Err(node.problem(format!("`{}` must be one line of 1 to 4096 bytes", node.key)));
        }
        let mut pieces = text.split("${");
        let mut line = Self { pattern: pieces.next().unwrap_or_default().into(), formulas: vec![] };
        for piece in pieces {
            let (source, rest) =
                piece.split_once('}').ok_or_else(|| node.problem("a `${` has no `}`"))?;
            line.formulas.push(Formula::parse(scope, node, source, None)?);
            line.pattern.extend(["${}", rest]);
        }
        Ok(line)
    }

    pub fn fill(&self, values: &[String]) -> String {
        let values = values.iter().map(String::as_str).chain([""]);
        self.pattern.split("${}").zip(values).flat_map(|(text, value)| [text, value]).collect()
    }
}
