//! Checks the types of an expression's operators and functions.

use super::eval::{Expr, Operator, Order};
use super::syntax::{Form, Syntax};
use super::{Fact, Type, Value};
use crate::scope::Scope;
use crate::source::{Name, Node};

pub type Checked = Result<(Expr, Type), String>;

type Unary = fn(f64) -> f64;

const UNARY: &[(&str, Unary)] = &[
    ("abs", f64::abs),
    ("ceil", f64::ceil),
    ("floor", f64::floor),
    ("round", f64::round),
    ("sqrt", f64::sqrt),
    ("sin", |degrees| degrees.to_radians().sin()),
    ("cos", |degrees| degrees.to_radians().cos()),
];

/// A fact's text is cut short somewhere past this, so a longer id must be compared as text.
const MAX_ID: usize = 200;

pub fn function_names() -> impl Iterator<Item = &'static str> {
    let others = ["min", "max", "clamp", "random", "roll", "if"];
    UNARY.iter().map(|function| function.0).chain(others)
}

pub struct Checker<'c> {
    pub scope: &'c Scope<'c>,
    /// Where the expression was written.
    pub node: Node<'c>,
    /// Whether it has a length of time in it, such as `5s`.
    pub has_time: bool,
}

impl Checker<'_> {
    pub fn check(&mut self, syntax: &Syntax<'_>) -> Checked {
        match &syntax.form {
            Form::Number(value) => Ok((number(*value), Type::Number)),
            Form::Time(ticks) => {
                self.has_time = true;
                Ok((number(*ticks), Type::Number))
            }
            Form::Text(text) => Ok((Expr::Constant(Value::Text(text.into())), Type::Text)),
            Form::Prefix("!", operand) => Ok((not(self.want(operand, Type::Flag)?), Type::Flag)),
            Form::Prefix(_, operand) => {
                Ok((Expr::Unary(|x| -x, self.want(operand, Type::Number)?.into()), Type::Number))
            }
            Form::Infix(operator, left, right) => self.infix(operator, left, right),
            Form::In(one, others) => Ok((self.among(one, others)?, Type::Flag)),
            Form::Name { of: Some(of), name, arguments } => {
                self.member(syntax.text, of, name, arguments.as_deref())
            }
            Form::Name { name, arguments: Some(arguments), .. } => {
                self.call(syntax.text, name, arguments)
            }
            Form::Name { name, .. } => match name.parse() {
                Ok(value) => Ok((flag(value), Type::Flag)),
                Err(_) => self.word(syntax.text, name),
            },
        }
    }

    /// An expression of this type. An entity will do for a condition.
    pub fn want(&mut self, syntax: &Syntax<'_>, wanted: Type) -> Result<Expr, String> {
        match self.check(syntax)? {
            (expr, found) if found == wanted => Ok(expr),
            (expr, Type::Entity) if wanted == Type::Flag => {
                Ok(Expr::If([expr, flag(true), flag(false)].into()))
            }
            (_, found) => Err(format!(
                "`{}` is {}, where {} is needed",
                syntax.text,
                found.describe(),
                wanted.describe()
            )),
        }
    }

    fn pair(&mut self, both: [&Syntax<'_>; 2], wanted: Type) -> Result<[Expr; 2], String> {
        Ok([self.want(both[0], wanted)?, self.want(both[1], wanted)?])
    }

    /// Two expressions of which one is chosen, and so must have one type.
    fn either(&mut self, a: &Syntax<'_>, b: &Syntax<'_>) -> Result<([Expr; 2], Type), String> {
        match self.check(a)? {
            (_, Type::Entity) => Err(format!("`{}` is an entity: choose between values", a.text)),
            (first, found) => Ok(([first, self.want(b, found)?], found)),
        }
    }

    fn infix(&mut self, operator: &str, left: &Syntax<'_>, right: &Syntax<'_>) -> Checked {
        let both = [left, right];
        let condition = match operator {
            "??" => {
                let (both, found) = self.either(left, right)?;
                return Ok((Expr::Else(both.into()), found));
            }
            "&&" | "||" => match self.pair(both, Type::Flag)? {
                [a, b] if operator == "&&" => Expr::If([a, b, flag(false)].into()),
                [a, b] => Expr::If([a, flag(true), b].into()),
            },
            "==" | "!=" => {
                // The text goes second, where it is checked against what it is compared with.
                let is_text = matches!(left.form, Form::Text(_));
                let [one, other] = if is_text { [right, left] } else { both };
                let equal = self.among(one, std::slice::from_ref(other))?;
                if operator == "==" { equal } else { not(equal) }
            }
            "<" => Expr::Order(Order::Less, self.pair(both, Type::Number)?.into()),
            "<=" => Expr::Order(Order::AtMost, self.pair(both, Type::Number)?.into()),
            ">" => Expr::Order(Order::More, self.pair(both, Type::Number)?.into()),
            ">=" => Expr::Order(Order::AtLeast, self.pair(both, Type::Number)?.into()),
            _ => {
                let [a, b] = self.pair(both, Type::Number)?;
                return Ok((arithmetic(operator, a, b), Type::Number));
            }
        };
        Ok((condition, Type::Flag))
    }

    fn among(&mut self, one: &Syntax<'_>, others: &[Syntax<'_>]) -> Result<Expr, String> {
        let (one, found) = self.check(one)?;
        let (mut checked, mut named_items) = (Vec::new(), Vec::new());
        for other in others {
            if let Some(test) = self.is_named_item(&one, other) {
                named_items.push(test);
                continue;
            }
            checked.push(match (&one, self.want(other, found)?) {
                (Expr::Fact(fact, _), Expr::Constant(Value::Text(text))) => {
                    Expr::Constant(Value::Text(self.possible_value(fact, &text)?.into()))
                }
                (_, other) => other,
            });
        }
        let has_others = !checked.is_empty() || named_items.is_empty();
        let rest = match (one, checked.iter().map(id).collect()) {
            (Expr::Fact(fact, written), Some(ids)) if fact.is_id() => {
                Expr::Named((*fact, written).into(), ids)
            }
            (one, _) => Expr::Among(one.into(), checked),
        };
        let tests = named_items.into_iter().chain(has_others.then_some(rest));
        Ok(tests.reduce(|a, b| Expr::If([a, flag(true), b].into())).unwrap_or(flag(false)))
    }

    fn call(&mut self, written: &str, name: &str, arguments: &[Syntax<'_>]) -> Checked {
        if !function_names().any(|known| known == name) {
            return self.question(written, name, arguments);
        }
        if let ("if", [condition, then, otherwise]) = (name, arguments) {
            let condition = self.want(condition, Type::Flag)?;
            let ([then, otherwise], found) = self.either(then, otherwise)?;
            return Ok((Expr::If([condition, then, otherwise].into()), found));
        }
        let numbers = self.numbers(if name == "if" { &[] } else { arguments })?;
        let unary = UNARY.iter().find(|function| function.0 == name);
        let expr = match (name, unary, numbers.len()) {
            (_, Some(function), 1) => {
                numbers.into_iter().next().map(|x| Expr::Unary(function.1, x.into()))
            }
            ("min", _, 2..) => numbers.into_iter().reduce(|a, b| binary(Operator::Min, a, b)),
            ("max", _, 2..) => numbers.into_iter().reduce(|a, b| binary(Operator::Max, a, b)),
            ("clamp", ..) => <[Expr; 3]>::try_from(numbers)
                .ok()
                .map(|[x, low, high]| binary(Operator::Min, binary(Operator::Max, x, low), high)),
            ("random" | "roll", ..) => <[Expr; 2]>::try_from(numbers).ok().map(|ends| {
                let draw = Expr::Fact(Fact::Random.into(), "".into());
                let [low, high] = ends;
                Expr::Between([low, high, draw].into(), name == "roll")
            }),
            _ => None,
        };
        let usage = match name {
            "min" | "max" => "a, b, ...",
            "clamp" => "x, low, high",
            "random" | "roll" => "low, high",
            "if" => "condition, then, otherwise",
            _ => "x",
        };
        Ok((expr.ok_or_else(|| format!("write `{name}({usage})`"))?, Type::Number))
    }

    pub fn numbers(&mut self, arguments: &[Syntax<'_>]) -> Result<Vec<Expr>, String> {
        arguments.iter().map(|argument| self.want(argument, Type::Number)).collect()
    }
}

fn id(expr: &Expr) -> Option<Name> {
    match expr {
        Expr::Constant(Value::Text(text)) if text.len() <= MAX_ID => Name::new(text.as_str()).ok(),
        _ => None,
    }
}

fn arithmetic(operator: &str, a: Expr, b: Expr) -> Expr {
    let operator = match operator {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "%" => Operator::Function(f64::rem_euclid),
        _ => Operator::Function(f64::powf),
    };
    binary(operator, a, b)
}

pub fn binary(operator: Operator, a: Expr, b: Expr) -> Expr {
    Expr::Binary(operator, [a, b].into())
}

fn number(value: f64) -> Expr {
    Expr::Constant(Value::Number(value))
}

fn flag(value: bool) -> Expr {
    Expr::Constant(Value::Flag(value))
}

fn not(condition: Expr) -> Expr {
    Expr::If([condition, flag(false), flag(true)].into())
}
