//! Guests of a few lines of WAT.

use std::sync::LazyLock;

use wit_parser::abi::{AbiVariant, WasmType};
use wit_parser::{Function, Resolve, WorldId, WorldItem};

/// Strings are placed from here on. Below it is free for results and counters.
const STRINGS: usize = 1024;

type Interface = (Resolve, WorldId);

static WIT: LazyLock<Interface> = LazyLock::new(|| parse(tussle_wit::SOURCE));

fn parse(wit: &str) -> Interface {
    let mut resolve = Resolve::default();
    let package = resolve.push_str("rules.wit", wit).unwrap();
    let world = resolve.select_world(&[package], None).unwrap();
    (resolve, world)
}

/// A core module, from the bodies of its exports.
///
/// In a body, `$interface.function` is that import, `'text'` is a string's address and length, and
/// `$i` is a spare i32. The subject and amount are locals 0 and 1. Memory is two pages, and whatever
/// the engine allocates goes at the start of the second.
#[derive(Clone, Debug, Default)]
pub struct Guest {
    start: String,
    exports: Vec<(String, String)>,
    items: String,
    realloc: Option<String>,
    interface: Option<Interface>,
}

impl Guest {
    /// Subscribes to every event of a sort, and handles it.
    pub fn on(mut self, event: &str, body: &str) -> Self {
        self.start += &format!("(call $setup.subscribe '{event}' (i32.const 0) '' (f64.const 0))");
        self.export(event, body)
    }

    /// Handles an event without subscribing to it.
    pub fn export(mut self, event: &str, body: &str) -> Self {
        self.exports.push((format!("on-{event}"), body.to_owned()));
        self
    }

    /// Adds to `start`.
    pub fn start(mut self, body: &str) -> Self {
        self.start += body;
        self
    }

    /// Adds functions, globals, tables or memories.
    pub fn with(mut self, items: &str) -> Self {
        self.items += items;
        self
    }

    /// Replaces the body of `cabi_realloc`.
    pub fn realloc(mut self, body: &str) -> Self {
        self.realloc = Some(body.to_owned());
        self
    }

    /// Builds it for another version of the interface than the engine's.
    pub fn for_interface(mut self, wit: &str) -> Self {
        self.interface = Some(parse(wit));
        self
    }

    fn interface(&self) -> &Interface {
        self.interface.as_ref().unwrap_or(&WIT)
    }

    /// The module as text.
    pub fn wat(&self) -> String {
        let (resolve, world) = self.interface();
        let mut code = self.items.clone();
        for (name, body) in self.exports.iter().chain([&("start".to_owned(), self.start.clone())]) {
            let WorldItem::Function(function) =
                &resolve.worlds[*world].exports[&wit_parser::WorldKey::Name(name.clone())]
            else {
                unreachable!("the world exports only functions");
            };
            code += &format!(
                "(func (export {name:?}) {} (local $i i32) {body})",
                signature(resolve, AbiVariant::GuestExport, function)
            );
        }
        let realloc = self.realloc.as_deref().unwrap_or("(i32.const 65536)");
        code += &format!(
            "(func (export \"cabi_realloc\") (param i32 i32 i32 i32) (result i32) {realloc})"
        );

        let mut imports = String::new();
        for (id, interface) in &resolve.interfaces {
            for (name, function) in &interface.functions {
                let label = format!("${}.{name}", interface.name.as_ref().unwrap());
                if code.split([' ', ')', '\n']).any(|word| word == label) {
                    let (module, signature) = (
                        resolve.id_of(id).unwrap(),
                        signature(resolve, AbiVariant::GuestImport, function),
                    );
                    imports += &format!("(import {module:?} {name:?} (func {label} {signature}))");
                }
            }
        }
        let mut strings = String::new();
        let mut place = |(index, piece): (usize, &str)| {
            if index % 2 == 0 {
                return piece.to_owned();
            }
            strings += piece;
            format!(
                "(i32.const {}) (i32.const {})",
                STRINGS + strings.len() - piece.len(),
                piece.len()
            )
        };
        let code: String = code.split('\'').enumerate().map(&mut place).collect();
        format!(
            "(module {imports} (memory (export \"memory\") 2) (data (i32.const {STRINGS}) {strings:?}) {code})"
        )
    }

    /// The module, with the description of its interface that wrapping it as a component needs.
    pub fn wasm(&self) -> Vec<u8> {
        let mut wasm = ::wat::parse_str(self.wat()).unwrap();
        let (mut resolve, world) = self.interface().clone();
        resolve.worlds[world].exports.retain(|_, export| {
            matches!(export, WorldItem::Function(function) if function.name == "start" || self.exports.iter().any(|(name, _)| *name == function.name))
        });
        wit_component::embed_component_metadata(
            &mut wasm,
            &resolve,
            world,
            wit_component::StringEncoding::UTF8,
        )
        .unwrap();
        wasm
    }
}

fn signature(resolve: &Resolve, variant: AbiVariant, function: &Function) -> String {
    let signature = resolve.wasm_signature(variant, function);
    let names = |types: &[WasmType]| -> String {
        let name = |ty: &WasmType| match ty {
            WasmType::I64 | WasmType::PointerOrI64 => " i64",
            WasmType::F32 => " f32",
            WasmType::F64 => " f64",
            _ => " i32",
        };
        types.iter().map(name).collect()
    };
    format!("(param{}) (result{})", names(&signature.params), names(&signature.results))
}
