//! A parsed file. The TOML parser's own tree is some forty times the size of its text, so each file
//! is turned into this one before the next is read.

use smol_str::SmolStr;
use toml::de::{DeTable, DeValue};
use tussle_sdk::Problem;

use super::Parsed;

/// One of the map's files.
#[derive(Clone, Debug)]
pub struct File {
    pub path: String,
    pub text: String,
}

impl File {
    pub(crate) fn parse(&self) -> Parsed<Tree> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            self.problem(offset, self.pasted_at(offset).unwrap_or(error.message()))
        })?;
        Ok(Tree::new(DeValue::Table(table.into_inner())))
    }

    /// The likely cause of a syntax error, if its line looks pasted from a web page.
    fn pasted_at(&self, offset: usize) -> Option<&'static str> {
        let start = self.text.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next()?;
        let causes = [
            ("```", "``` is not TOML: remove this line"),
            ("\u{A0}", "this line has a no-break space: type it again as a plain space"),
            ("\u{201D}", "this line has curly quotes: type them again as straight ones"),
        ];
        causes.into_iter().find(|cause| line.contains(cause.0)).map(|cause| cause.1)
    }

    pub(super) fn problem(&self, offset: usize, message: impl Into<String>) -> Problem {
        Problem::at(&self.path, self.text.as_bytes(), offset, message)
    }
}

pub enum Tree {
    Text(SmolStr),
    /// It may not be finite.
    Float(f64),
    Whole(i64),
    Flag(bool),
    Date,
    List(Box<[Branch]>),
    /// In the order in which it was written.
    Table(Box<[Branch]>),
}

pub struct Branch {
    /// Empty in a list.
    pub key: SmolStr,
    /// Where in the text it begins.
    pub offset: usize,
    pub value: Tree,
}

impl Tree {
    fn new(value: DeValue<'_>) -> Self {
        let branch =
            |key: &str, offset, value| Branch { key: key.into(), offset, value: Self::new(value) };
        match value {
            DeValue::String(text) => Self::Text(text.into()),
            DeValue::Float(float) => Self::Float(float.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or(Self::Float(f64::INFINITY), Self::Whole),
            DeValue::Boolean(flag) => Self::Flag(flag),
            DeValue::Datetime(_) => Self::Date,
            DeValue::Array(list) => Self::List(
                list.into_iter()
                    .map(|one| branch("", one.span().start, one.into_inner()))
                    .collect(),
            ),
            DeValue::Table(table) => {
                let entries = table.into_iter();
                let mut branches: Box<[Branch]> = entries
                    .map(|(key, value)| branch(key.get_ref(), key.span().start, value.into_inner()))
                    .collect();
                branches.sort_unstable_by_key(|branch| branch.offset);
                Self::Table(branches)
            }
        }
    }
}
