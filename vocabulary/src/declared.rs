//! Reads an enum from Rust source. The engine is not built for this, as it needs what we write.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use quote::ToTokens;
use syn::{Attribute, Expr, ExprLit, Fields, Item, Lit, Meta};

pub struct Variant {
    /// As in Rust and Java: `FloatingText`.
    pub name: String,
    /// The first paragraph of its documentation, and the rest.
    pub summary: String,
    pub detail: String,
    marks: Vec<String>,
    /// Whether its fields are those of a struct of the same name, which it holds.
    pub is_wrapper: bool,
    pub is_boxed: bool,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: String,
    /// Its Rust type, without any `Option`.
    pub sort: String,
    pub is_optional: bool,
    /// Whether it was added after its effect's release. JSON leaves it out if it has its default, and
    /// Java has it in a record of its own.
    pub is_option: bool,
    /// A Rust literal. For a vector, this caps its length.
    pub at_most: Option<String>,
}

impl Variant {
    pub fn json_name(&self) -> String {
        self.name.to_snake_case()
    }

    pub fn is(&self, mark: &str) -> bool {
        self.marks.iter().any(|has| has == mark)
    }

    pub fn has(&self, field: &str) -> bool {
        self.fields.iter().any(|has| has.name == field)
    }

    /// The fields of its Java record.
    pub fn components(&self) -> Vec<&Field> {
        self.fields.iter().filter(|field| !field.is_option).collect()
    }

    pub fn options(&self) -> Vec<&Field> {
        self.fields.iter().filter(|field| field.is_option).collect()
    }
}

pub fn variants(file: &Path, name: &str) -> Result<Vec<Variant>> {
    let place = || file.display().to_string();
    let source = syn::parse_file(&fs::read_to_string(file).with_context(place)?);
    let items = source.with_context(place)?.items;
    let struct_fields = |name: &syn::Ident| {
        items.iter().find_map(|item| match item {
            Item::Struct(it) if it.ident == *name => Some(&it.fields),
            _ => None,
        })
    };
    let read = |variant: &syn::Variant| {
        let is_wrapper = matches!(variant.fields, Fields::Unnamed(_));
        let fields = struct_fields(&variant.ident).filter(|_| is_wrapper);
        let doc = documentation(&variant.attrs);
        let (summary, detail) = doc.split_once("  ").unwrap_or((&doc, ""));
        if summary.is_empty() {
            bail!("{}: `{}` needs a line of documentation", place(), variant.ident);
        }
        Ok(Variant {
            name: variant.ident.to_string(),
            summary: summary.to_owned(),
            detail: detail.to_owned(),
            marks: marks(&variant.attrs).collect(),
            is_wrapper,
            is_boxed: is_wrapper && compact(&variant.fields).starts_with("(Box<"),
            fields: fields.unwrap_or(&variant.fields).iter().filter(is_sent).map(field).collect(),
        })
    };
    let found = items.iter().find_map(|item| match item {
        Item::Enum(it) if it.ident == name => Some(it),
        _ => None,
    });
    found
        .with_context(|| format!("{}: no enum `{name}`", place()))?
        .variants
        .iter()
        .map(read)
        .collect()
}

fn is_sent(field: &&syn::Field) -> bool {
    !field.attrs.iter().any(|it| compact(&it.meta) == "serde(skip)")
}

fn field(field: &syn::Field) -> Field {
    let sort = compact(&field.ty);
    let inner = sort.strip_prefix("Option<").and_then(|rest| rest.strip_suffix('>'));
    let cap = |mark: String| Some(mark.strip_prefix("at_most(")?.strip_suffix(')')?.to_owned());
    Field {
        name: compact(&field.ident),
        is_optional: inner.is_some(),
        is_option: field.attrs.iter().any(|it| compact(it).contains("serde(skip_serializing_if")),
        sort: inner.unwrap_or(&sort).to_owned(),
        at_most: marks(&field.attrs).find_map(cap),
    }
}

fn compact(code: &impl ToTokens) -> String {
    code.to_token_stream().to_string().replace(' ', "")
}

/// Each `MARK` of a `#[cfg_attr(false, MARK)]`.
fn marks(attributes: &[Attribute]) -> impl Iterator<Item = String> {
    attributes.iter().filter_map(|attribute| {
        let code = compact(&attribute.meta);
        Some(code.strip_prefix("cfg_attr(false,")?.strip_suffix(')')?.to_owned())
    })
}

/// On one line, with two spaces between paragraphs.
fn documentation(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    lines.collect::<Vec<_>>().join(" ")
}
