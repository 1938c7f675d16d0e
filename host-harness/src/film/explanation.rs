//! Why a hit was what it was, row by row. Hits share the rows that they have in common.

use indexmap::IndexSet;
use serde::{Serialize, Serializer};
use tussle_engine::{Fault, Map, Rule, Step, Value, printable};

use crate::paint::figure;

/// The most rows for one event, and the most characters in one of their cells.
const MOST_ROWS: usize = 200;
const LONGEST_CELL: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
enum Sort {
    Heading,
    /// A stage of the game's own arithmetic.
    Stage,
    Fired,
    /// A rule or a module that had no part, with the reason.
    Idle,
    Fault,
    Detail,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Row {
    sort: Sort,
    /// The module, if one said this.
    module: String,
    step: String,
    value: String,
    /// A file and a line.
    place: String,
}

#[derive(Default)]
pub(super) struct Explanations(IndexSet<Row>);

impl Serialize for Explanations {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(&self.0)
    }
}

pub(super) fn has_fired(step: &Step) -> bool {
    matches!(&step.value, Value::Text(text) if text == "fired")
}

fn place(rule: Option<&Rule>) -> String {
    match rule {
        Some(Rule { file, line: 0, .. }) => file.to_string(),
        Some(Rule { file, line, .. }) => format!("{file}:{line}"),
        None => String::new(),
    }
}

impl Explanations {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    fn row(&mut self, sort: Sort, cells: [&str; 4]) -> usize {
        let [module, step, value, place] = cells
            .map(|cell| printable(&cell[..cell.floor_char_boundary(LONGEST_CELL)]).to_string());
        self.0.insert_full(Row { sort, module, step, value, place }).0
    }

    pub fn heading(&mut self, heading: &str) -> usize {
        self.row(Sort::Heading, ["", heading, "", ""])
    }

    pub fn stage(&mut self, name: &str, amount: f64) -> usize {
        self.row(Sort::Stage, ["", name, &figure(amount, 2), ""])
    }

    /// Something that the game says in words.
    pub fn remark(&mut self, name: &str, words: &str) -> usize {
        self.row(Sort::Detail, ["", name, words, ""])
    }

    pub fn no_rules(&mut self) -> usize {
        self.row(Sort::Idle, ["", "no rule", "asks about this hit", ""])
    }

    pub fn of_fault(&mut self, fault: &Fault) -> usize {
        let what = fault.rule.as_ref().map_or("fault".into(), |it| format!("rule {}", it.name));
        self.row(Sort::Fault, [&fault.module, &what, &fault.message, &place(fault.rule.as_ref())])
    }

    /// The rule that an effect's label names, as `mobs:rule/NAME` does. Otherwise the label itself.
    pub fn of_cause(&mut self, map: &Map, label: &str) -> Option<usize> {
        let mut names = label.split(['/', '=']);
        let named = |name| map.modules().find_map(|module| Some((module, map.rule(module, name)?)));
        match names.find_map(named) {
            Some((module, rule)) => {
                let step = format!("rule {}", rule.name);
                Some(self.row(Sort::Fired, [module, &step, "dealt it", &place(Some(&rule))]))
            }
            None => (!label.is_empty()).then(|| self.remark("caused by", label)),
        }
    }

    pub fn of_steps(&mut self, map: &Map, steps: &[Step]) -> Vec<usize> {
        let told = steps.iter().filter(|it| !matches!(it.step.as_str(), "fuel" | "effects"));
        // Of a long list, the rules that did not fire are the first to go.
        let is_long = told.clone().count() > MOST_ROWS;
        let is_idle = |it: &Step| it.step.starts_with("rule ") && !has_fired(it);
        let mut room = MOST_ROWS / 2;
        let kept = told.clone().filter(|it| {
            !(is_long && is_idle(it)) || room.checked_sub(1).inspect(|&left| room = left).is_some()
        });
        let mut rows: Vec<_> = kept.take(MOST_ROWS).map(|step| self.of_step(map, step)).collect();
        if let left @ 1.. = told.count() - rows.len() {
            rows.push(self.remark("left out", &format!("{left} more steps")));
        }
        rows
    }

    fn of_step(&mut self, map: &Map, step: &Step) -> usize {
        let value = match &step.value {
            Value::Bool(flag) => flag.to_string(),
            Value::Number(number) => figure(*number, 4),
            other => other.text().unwrap_or_default().to_string(),
        };
        let name = step.step.strip_prefix("rule ");
        let sort = match step.step.as_str() {
            _ if has_fired(step) => Sort::Fired,
            "fault" => Sort::Fault,
            "skipped" => Sort::Idle,
            _ if name.is_some() || value.starts_with("skipped: ") => Sort::Idle,
            _ => Sort::Detail,
        };
        let rule = map.rule(&step.module, name.unwrap_or(&step.step));
        self.row(sort, [&step.module, &step.step, &value, &place(rule.as_ref())])
    }
}
