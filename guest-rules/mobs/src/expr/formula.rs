//! Expressions as the keys of a file hold them: conditions, quantities and lengths of time.

use std::cell::Cell;
use std::ops::RangeInclusive;

use smol_str::{SmolStr, ToSmolStr};

use super::check::Checker;
use super::eval::Expr;
use super::{Fact, SkipReason, Type, Value, Who, syntax};
use crate::scope::Scope;
use crate::source::{Fields, Key, Node, Parsed, Shape};

/// An expression, with the text that explanations show.
#[derive(Clone, Debug)]
pub struct Formula {
    pub written: SmolStr,
    pub expr: Expr,
    pub gives: Type,
    has_time: bool,
}

impl Formula {
    /// What [`conditions`](Self::conditions) reads.
    pub const CONDITIONS: Shape = Shape::OneOrMore(&Shape::Either(&[Shape::Flag, Shape::Text]));

    fn constant(value: Value) -> Self {
        let (written, gives) = (value.to_smolstr(), value.type_of());
        Self { written, expr: Expr::Constant(value), gives, has_time: false }
    }

    /// Reads a number, a boolean or the text of an expression.
    pub fn read(scope: &Scope<'_>, node: Node<'_>, wanted: Type) -> Parsed<Self> {
        match (wanted, node.as_text(), node.as_number(), node.as_flag()) {
            (_, Some(source), ..) => Self::parse(scope, node, source, Some(wanted)),
            (Type::Number, _, Some(number), _) => Value::finite(number)
                .map(Self::constant)
                .map_err(|_| node.problem(format!("`{}` must be a finite number", node.key))),
            (Type::Flag, .., Some(flag)) => Ok(Self::constant(Value::Flag(flag))),
            _ => Err(node.expected(&format!("{} or an expression in quotes", wanted.describe()))),
        }
    }

    /// Like [`read`](Self::read), where any type will do.
    pub fn any(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        match (node.as_text(), node.as_flag()) {
            (Some(source), _) => Self::parse(scope, node, source, None),
            (_, Some(_)) => Self::read(scope, node, Type::Flag),
            _ => Self::read(scope, node, Type::Number),
        }
    }

    /// Parses an expression that was written somewhere in `node`.
    pub fn parse(
        scope: &Scope<'_>,
        node: Node<'_>,
        source: &str,
        wanted: Option<Type>,
    ) -> Parsed<Self> {
        let mut checker = Checker { scope, node, has_time: false };
        let checked = syntax::parse(source).and_then(|syntax| match wanted {
            Some(wanted) => Ok((checker.want(&syntax, wanted)?, wanted)),
            None => checker.check(&syntax),
        });
        let written = source.split_whitespace().collect::<Vec<_>>().join(" ");
        let mistake = |message: &str| {
            let shown: String = written.chars().take(80).collect();
            node.problem(format!("in `{shown}`: {message}"))
        };
        let is_bare_word = wanted == Some(Type::Text) && written.chars().all(char::is_alphabetic);
        let (mut expr, gives) = checked.map_err(|message| match is_bare_word {
            true => mistake(&format!("text needs quotes of its own, as in \"'{written}'\"")),
            false => mistake(&message),
        })?;
        // What asks nothing of the game is worked out now, so that its range can be checked.
        let asks = Cell::new(false);
        let value = expr.value(&|_: &Fact, _: &str| {
            asks.set(true);
            Err(SkipReason::Absent)
        });
        if !asks.get() {
            expr = Expr::Constant(value.map_err(|reason| mistake(&reason.to_string()))?);
        }
        Ok(Self { written: written.into(), expr, gives, has_time: checker.has_time })
    }

    /// One condition, or a list of them that must all hold. Those that are wrong are reported.
    pub fn conditions(scope: &Scope<'_>, node: Option<Node<'_>>) -> Box<[Self]> {
        let nodes = node.map(Node::members).unwrap_or_default().into_iter();
        nodes.filter_map(|node| scope.loader.keep(Self::read(scope, node, Type::Flag))).collect()
    }

    pub fn entity(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Who> {
        let formula = Self::read(scope, node, Type::Entity)?;
        formula.expr.entity().cloned().ok_or_else(|| node.expected("an entity"))
    }

    pub fn fixed(&self) -> Option<&Value> {
        match &self.expr {
            Expr::Constant(value) => Some(value),
            _ => None,
        }
    }
}

/// A number with bounds. A fixed one outside them is refused, and a computed one is brought inside.
#[derive(Clone, Debug)]
pub enum Quantity {
    Fixed(f64),
    Computed(Box<Computed>),
}

#[derive(Clone, Debug)]
pub struct Computed {
    pub key: SmolStr,
    pub formula: Formula,
    pub range: RangeInclusive<f64>,
}

impl Quantity {
    /// Far beyond any real quantity, and small enough that sums and products of them stay finite.
    pub const MAX: f64 = 1e12;
    pub const ANY: RangeInclusive<f64> = -Self::MAX..=Self::MAX;
    pub const POSITIVE: RangeInclusive<f64> = 0.0..=Self::MAX;
    pub const SHARE: RangeInclusive<f64> = 0.0..=1.0;

    pub fn read(scope: &Scope<'_>, node: Node<'_>, range: RangeInclusive<f64>) -> Parsed<Self> {
        match node.as_number().filter(|number| range.contains(number)) {
            Some(number) => Ok(Self::Fixed(number)),
            None => Self::of(Formula::read(scope, node, Type::Number)?, node, range),
        }
    }

    fn of(formula: Formula, node: Node<'_>, range: RangeInclusive<f64>) -> Parsed<Self> {
        let Some(&Value::Number(number)) = formula.fixed() else {
            return Ok(Self::Computed(Computed { key: node.key.into(), formula, range }.into()));
        };
        if !range.contains(&number) {
            let ends = formula.written.split_once('-').map(|(a, b)| [a, b].map(str::parse::<u32>));
            if let Some([Ok(least), Ok(most)]) = ends.filter(|_| number < 0.0) {
                let advice = format!("for a number between them, write \"roll({least}, {most})\"");
                return Err(node.problem(format!("`{}` is {number}: {advice}", formula.written)));
            }
            let (low, high) = range.into_inner();
            let bounds = match high {
                1.0 => format!("from {low} to 1, or a share in quotes such as \"25%\""),
                Self::MAX if number < low => format!("at least {low}"),
                _ => format!("from {low} to {high}"),
            };
            return Err(node.problem(format!("`{}` must be {bounds}, not {number}", node.key)));
        }
        Ok(Self::Fixed(number))
    }

    /// A number that must be known at load.
    pub fn fixed(scope: &Scope<'_>, node: Node<'_>, range: RangeInclusive<f64>) -> Parsed<f64> {
        Self::read(scope, node, range)?.known(node)
    }

    /// A number in the range that its key declares.
    pub fn of_key(scope: &Scope<'_>, node: Node<'_>, key: &Key) -> Parsed<Self> {
        Self::read(
            scope,
            node,
            if let Shape::Number(low, high) = key.shape { low..=high } else { Self::ANY },
        )
    }

    /// The number under one of a table's keys, which must be known at load, or else that key's default.
    pub fn fixed_key(
        scope: &Scope<'_>,
        fields: &Fields<'_>,
        keys: &[Key],
        name: &str,
    ) -> Parsed<Option<f64>> {
        let Some(key) = keys.iter().find(|key| key.name == name) else { return Ok(None) };
        Ok(fields.read(name, |node| Self::of_key(scope, node, key)?.known(node))?.or(key.default))
    }

    /// Reads `[x, y, z]`.
    pub fn triple(scope: &Scope<'_>, node: Node<'_>) -> Parsed<[Self; 3]> {
        let axes = node.members().into_iter().map(|axis| Self::read(scope, axis, Self::ANY));
        let axes: Vec<Self> = if node.is_list() { axes.collect::<Parsed<_>>()? } else { vec![] };
        axes.try_into().map_err(|_| node.problem(format!("`{}` must be [x, y, z]", node.key)))
    }

    pub fn known(&self, node: Node<'_>) -> Parsed<f64> {
        match self {
            Self::Fixed(number) => Ok(*number),
            Self::Computed(_) => {
                Err(node.problem(format!("`{}` must be a fixed number", node.key)))
            }
        }
    }
}

/// A length of time.
#[derive(Clone, Debug)]
pub struct Ticks(pub Quantity);

impl Ticks {
    /// A bare number is refused: some would mean seconds by it, and some ticks.
    pub fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        let formula = Formula::read(scope, node, Type::Number)?;
        let (written, has_time) = (formula.written.clone(), formula.has_time);
        let quantity = Quantity::of(formula, node, 0.0..=f64::from(i32::MAX))?;
        let advice = match quantity {
            _ if has_time => return Ok(Self(quantity)),
            Quantity::Fixed(0.0) => return Ok(Self(quantity)),
            Quantity::Fixed(_) => format!("\"{written}s\" for seconds or \"{written}t\" for ticks"),
            Quantity::Computed(_) => format!("\"({written}) * 1s\" for seconds"),
        };
        Err(node.problem(format!("`{}` needs a unit: write {advice}", node.key)))
    }

    /// At least one tick, known at load.
    pub fn fixed(scope: &Scope<'_>, node: Node<'_>) -> Parsed<u32> {
        match Self::read(scope, node)?.0.known(node)?.round() as u32 {
            0 => Err(node.problem(format!("`{}` must be at least one tick, \"1t\"", node.key))),
            ticks => Ok(ticks),
        }
    }
}

/// The `if` and `chance` of a rule, action, drop, replacement or spawner.
#[derive(Clone, Debug, Default)]
pub struct Gate {
    pub conditions: Box<[Formula]>,
    pub chance: Option<Quantity>,
}

impl Gate {
    pub const IF: Key =
        Key::new("if", Formula::CONDITIONS, "A condition, or a list of them that must all hold.");
    pub const CHANCE: Key = Key::new(
        "chance",
        Shape::within(Quantity::SHARE),
        r#"How likely it is: "25%", 0.25 or an expression."#,
    );

    /// Its mistakes are reported.
    pub fn read(scope: &Scope<'_>, fields: &Fields<'_>) -> Self {
        scope.reads_each.set(false);
        let conditions = Formula::conditions(scope, fields.get("if"));
        let chance = fields.read("chance", |node| Quantity::read(scope, node, Quantity::SHARE));
        if scope.reads_each.get() && !scope.has_target && !scope.is_aimed.get() {
            let node = fields.get("if").or(fields.get("chance")).unwrap_or(fields.node);
            let trouble = format!("`{}` is tested once, so its `each` is only `self`", node.key);
            scope.loader.warn(node, format!("{trouble}: to test each target, use `where`"));
        }
        Self { conditions, chance: scope.loader.keep(chance).flatten() }
    }
}
