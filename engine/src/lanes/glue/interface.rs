//! The WIT, reduced to the flat types that both lanes carry.

use std::error::Error;

use heck::{ToSnakeCase, ToUpperCamelCase};
use wit_parser::{Resolve, Type, TypeDefKind, TypeOwner};

pub struct Interface {
    pub version: String,
    /// Each WIT interface's name, with its functions.
    pub groups: Vec<(String, Vec<Import>)>,
}

pub struct Import {
    pub group: String,
    pub name: String,
    pub params: Vec<Shape>,
    pub result: Option<Shape>,
}

pub enum Shape {
    Bool,
    /// Its Rust type, and its size in bytes.
    Number(&'static str, usize),
    String,
    Bytes,
    /// Its Rust path, and its cases.
    Enum(String, Vec<String>),
    Option(Box<Shape>),
    /// Its Rust path, and its fields.
    Record(String, Vec<(String, Shape)>),
}

impl Interface {
    pub fn parse(source: &str) -> Result<Self, Box<dyn Error>> {
        let mut resolve = Resolve::default();
        let package = resolve.push_str("rules.wit", source)?;
        let package = &resolve.packages[package];
        let mut groups = Vec::new();
        for (group, &id) in &package.interfaces {
            let mut imports = Vec::new();
            for function in resolve.interfaces[id].functions.values() {
                let shape = |ty| {
                    Shape::of(&resolve, ty)
                        .ok_or(format!("`{group}.{}` has a type that is not flat", function.name))
                };
                imports.push(Import {
                    group: group.clone(),
                    name: function.name.clone(),
                    params: function
                        .params
                        .iter()
                        .map(|param| shape(param.ty))
                        .collect::<Result<_, _>>()?,
                    result: function.result.map(shape).transpose()?,
                });
            }
            groups.push((group.clone(), imports));
        }
        let version = package.name.version.as_ref().ok_or("the package has no version")?;
        Ok(Self { version: version.to_string(), groups })
    }

    pub fn imports(&self) -> impl Iterator<Item = &Import> {
        self.groups.iter().flat_map(|(_, imports)| imports)
    }
}

impl Import {
    /// The expression, the same on both lanes, that charges for this import and serves it. Its
    /// arguments are in `p0`, `p1` and so on.
    pub fn serve(&self) -> String {
        let names = (0..self.params.len()).map(|index| format!("p{index}"));
        let copied =
            names.clone().zip(&self.params).filter_map(|(name, shape)| shape.length(&name));
        let copied = sum(copied).unwrap_or("0".into());
        let method = format!("{}_{}", self.group, self.name).to_snake_case();
        let call = format!("call.{method}({})", names.collect::<Vec<_>>().join(", "));
        match self.result.as_ref().and_then(|shape| shape.length("value")) {
            None => format!("guest.serve({copied}, |call| {call})?"),
            Some(length) => format!(
                "guest.serve({copied}, |call| {{ let value = {call}?; call.charge_result({length})?; Ok(value) }})?"
            ),
        }
    }
}

impl Shape {
    fn of(resolve: &Resolve, ty: Type) -> Option<Self> {
        let definition = match ty {
            Type::Bool => return Some(Self::Bool),
            Type::U8 => return Some(Self::Number("u8", 1)),
            Type::U32 => return Some(Self::Number("u32", 4)),
            Type::S32 => return Some(Self::Number("i32", 4)),
            Type::U64 => return Some(Self::Number("u64", 8)),
            Type::S64 => return Some(Self::Number("i64", 8)),
            Type::F64 => return Some(Self::Number("f64", 8)),
            Type::String => return Some(Self::String),
            Type::Id(id) => &resolve.types[id],
            _ => return None,
        };
        let path = || {
            let TypeOwner::Interface(owner) = definition.owner else { return None };
            let group = resolve.interfaces[owner].name.as_ref()?.to_snake_case();
            Some(format!("wit::{group}::{}", definition.name.as_ref()?.to_upper_camel_case()))
        };
        Some(match &definition.kind {
            TypeDefKind::Type(alias) => Self::of(resolve, *alias)?,
            TypeDefKind::List(Type::U8) => Self::Bytes,
            TypeDefKind::Option(some) => Self::Option(Box::new(Self::of(resolve, *some)?)),
            TypeDefKind::Enum(cases) => Self::Enum(
                path()?,
                cases.cases.iter().map(|case| case.name.to_upper_camel_case()).collect(),
            ),
            TypeDefKind::Record(record) => {
                let fields = record.fields.iter();
                let fields = fields
                    .map(|field| Some((field.name.to_snake_case(), Self::of(resolve, field.ty)?)));
                Self::Record(path()?, fields.collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    /// Whether it holds a string or a byte list.
    pub fn has_buffer(&self) -> bool {
        self.length("").is_some()
    }

    /// An expression for the bytes in a value's strings and lists, if it can have any.
    fn length(&self, value: &str) -> Option<String> {
        match self {
            Self::String | Self::Bytes => Some(format!("{value}.len()")),
            Self::Option(some) => {
                Some(format!("{value}.as_ref().map_or(0, |value| {})", some.length("value")?))
            }
            Self::Record(_, fields) => {
                let fields = fields.iter().enumerate();
                sum(fields
                    .filter_map(|(index, (_, shape))| shape.length(&format!("{value}.{index}"))))
            }
            _ => None,
        }
    }
}

fn sum(terms: impl Iterator<Item = String>) -> Option<String> {
    terms.reduce(|sum, term| format!("{sum} + {term}"))
}
