//! TOML values that know where they were written.

use tussle_sdk::Problem;

use super::tree::{Branch, Document, Packed, Tree};
use super::{MAX_PROBLEMS, Name, lookup, unknown};

/// The result of reading something that the author wrote.
pub type Parsed<T> = Result<T, Problem>;

/// The longest name of a mob, rule, phase, list, spawner or variable. Several are joined to make
/// the keys of stored values, which the engine limits.
const MAX_ID: usize = 64;

/// A value, with the key that it was given under.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    file: &'a Document,
    pub key: &'a str,
    branch: &'a Branch,
}

impl<'a> Node<'a> {
    pub(crate) fn root(file: &'a Document) -> Self {
        Self { file, key: "", branch: file.root() }
    }

    pub fn path(self) -> &'a str {
        &self.file.path
    }

    pub fn line(self) -> u32 {
        self.branch.line
    }

    pub fn problem(self, message: impl Into<String>) -> Problem {
        self.file.blamed.borrow_mut().insert(self.branch.address());
        // What its key was meant to be is only a guess.
        let stray = self.file.strays.borrow().get(&self.branch.address()).cloned();
        stray.unwrap_or_else(|| Problem::file(self.path(), self.line(), message))
    }

    /// Whether it, or a member of it, has had a problem.
    pub fn is_blamed(self) -> bool {
        let blamed = self.file.blamed.borrow();
        [self].iter().chain(&self.members()).any(|node| blamed.contains(&node.branch.address()))
    }

    /// Gives a message this value's file and line.
    pub fn locate<T>(self, result: Result<T, String>) -> Parsed<T> {
        result.map_err(|message| self.problem(message))
    }

    pub fn expected(self, what: &str) -> Problem {
        let found = match self.branch.value {
            Tree::Text(_) => "text",
            Tree::Whole(_) | Tree::Float(_) => "a number",
            Tree::Flag(_) => "true or false",
            Tree::Date => "a date",
            Tree::List(_) => "a list",
            Tree::Table(_) => "a table",
        };
        self.problem(format!("`{}` must be {what}, not {found}", self.key))
    }

    pub fn as_text(self) -> Option<&'a str> {
        if let Tree::Text(text) = self.branch.value { Some(self.file.text(text)) } else { None }
    }

    pub fn as_flag(self) -> Option<bool> {
        if let Tree::Flag(flag) = self.branch.value { Some(flag) } else { None }
    }

    /// The value, if it is a number. It may not be finite.
    pub fn as_number(self) -> Option<f64> {
        match self.branch.value {
            Tree::Whole(Packed(number)) => Some(number as f64),
            Tree::Float(Packed(number)) => Some(number),
            _ => None,
        }
    }

    pub fn is_list(self) -> bool {
        matches!(self.branch.value, Tree::List(_))
    }

    pub fn is_table(self) -> bool {
        matches!(self.branch.value, Tree::Table(_))
    }

    pub fn text(self) -> Parsed<&'a str> {
        self.as_text().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn flag(self) -> Parsed<bool> {
        self.as_flag().ok_or_else(|| self.expected("true or false"))
    }

    /// Text in which letter case and surrounding space do not matter.
    pub fn word(self) -> Parsed<String> {
        Ok(self.text()?.trim().to_lowercase())
    }

    /// A name that is passed to the game as it was written.
    pub fn name(self) -> Parsed<Name> {
        self.locate(Name::new(self.text()?))
    }

    /// The entry of a table that this value names.
    pub fn choice<T: Copy>(self, what: &str, table: &[(&str, T)]) -> Parsed<T> {
        self.locate(lookup(what, &self.word()?, table)).copied()
    }

    /// The key, as the name of something that the author defines.
    pub fn id(self) -> Parsed<String> {
        let is_plain = self.key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_plain || !(1..=MAX_ID).contains(&self.key.len()) {
            return Err(self.problem(format!(
                "`{}` cannot be a name: use up to {MAX_ID} letters, digits and `_`",
                self.key
            )));
        }
        Ok(self.key.to_ascii_lowercase())
    }

    /// The members of a list. Any other value counts as a list of one.
    pub fn members(self) -> Vec<Self> {
        let Tree::List(members) = self.branch.value else { return vec![self] };
        self.file
            .members(members)
            .iter()
            .map(|member| Self { key: self.key, ..self.child(member) })
            .collect()
    }

    /// The entries of a table, in the order in which they were written.
    pub fn entries(self) -> Parsed<Vec<Self>> {
        match self.branch.value {
            Tree::Table(entries) => {
                Ok(self.file.members(entries).iter().map(|entry| self.child(entry)).collect())
            }
            Tree::List(_) => Err(self.expected("a table, as in `[a.name]` with single brackets")),
            _ => Err(self.expected("a table")),
        }
    }

    fn child(self, branch: &'a Branch) -> Self {
        Self { key: self.file.text(branch.key), branch, ..self }
    }

    /// A table that may have only these keys. Any other is kept among the file's strays, and is read as
    /// the key that it is most like, so that the table's other mistakes are found too.
    pub fn fields(self, keys: &[&'static str]) -> Parsed<Fields<'a>> {
        let mut entries = self.entries()?;
        let strays: Vec<_> = entries.extract_if(.., |entry| !keys.contains(&entry.key)).collect();
        for stray in
            strays.into_iter().take_while(|_| self.file.strays.borrow().len() < MAX_PROBLEMS)
        {
            let problem = stray.problem(unknown("key", stray.key, keys.iter().copied()));
            self.file.strays.borrow_mut().insert(stray.branch.address(), problem);
            let meant = tussle_sdk::input::nearest(stray.key, keys.iter().copied());
            entries.extend(meant.map(|key| Self { key, ..stray }));
        }
        Ok(Fields { node: self, entries })
    }

    /// The value as JSON, for data that the game or another module reads.
    pub fn json(self) -> Parsed<serde_json::Value> {
        self.json_within(16)
    }

    fn json_within(self, depth: u32) -> Parsed<serde_json::Value> {
        let inner = depth.checked_sub(1).ok_or_else(|| self.problem("this is nested too deep"))?;
        match self.branch.value {
            Tree::Whole(Packed(number)) => Ok(number.into()),
            Tree::Float(number) if { number.0 }.is_finite() => Ok(number.0.into()),
            Tree::Float(_) => Err(self.problem("this is not finite")),
            Tree::Flag(flag) => Ok(flag.into()),
            Tree::List(_) => self.members().into_iter().map(|one| one.json_within(inner)).collect(),
            Tree::Table(_) => {
                let pair = |entry: Self| Ok((entry.key, entry.json_within(inner)?));
                self.entries()?.into_iter().map(pair).collect()
            }
            Tree::Text(_) | Tree::Date => Ok(self.text()?.into()),
        }
    }
}

/// A table whose keys have been checked.
#[derive(Clone)]
pub struct Fields<'a> {
    pub node: Node<'a>,
    entries: Vec<Node<'a>>,
}

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().copied().find(|entry| entry.key == key)
    }

    /// The key, and any that is a slip for it.
    pub fn all(&self, key: &str) -> impl Iterator<Item = Node<'a>> {
        self.entries.iter().copied().filter(move |entry| entry.key == key)
    }

    pub fn require(&self, key: &str) -> Parsed<Node<'a>> {
        self.get(key).ok_or_else(|| self.node.problem(format!("`{key}` is missing here")))
    }

    /// Reads a key, if it is there.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// A key that is false unless it is given.
    pub fn flag(&self, key: &str) -> Parsed<bool> {
        self.get(key).map_or(Ok(false), Node::flag)
    }

    /// The members of a list, or none if the key is not there.
    pub fn members(&self, key: &str) -> Vec<Node<'a>> {
        self.get(key).map(Node::members).unwrap_or_default()
    }

    /// Refuses keys that would have no effect here.
    pub fn forbid(&self, keys: &[&str], why: &str) -> Parsed<()> {
        match keys.iter().find_map(|key| self.get(key)) {
            Some(node) => Err(node.problem(format!("`{}` {why}", node.key))),
            None => Ok(()),
        }
    }
}
