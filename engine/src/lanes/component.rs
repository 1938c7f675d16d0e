//! The standard lane: components, through wasmtime's component runtime.

use wasmtime::component::types::ComponentItem;
use wasmtime::component::{Component, HasSelf, InstancePre, Linker, TypedFunc};
use wasmtime::{Result, Store};

use super::{Arguments, Signature, export_name, mismatch, wasi, wit};
use crate::EventKind;
use crate::imports::Guest;

#[allow(clippy::all)] // Generated.
mod generated {
    use super::*;

    include!(concat!(env!("OUT_DIR"), "/component.rs"));
}

pub(super) fn link(component: &Component) -> Result<InstancePre<Guest>, String> {
    let engine = component.engine();
    let shape = component.component_type();
    let mut version = wit::VERSION;
    let mut linker = Linker::new(engine);
    for (interface, import) in shape.imports(engine) {
        let ComponentItem::ComponentInstance(items) = import.ty else { continue };
        if interface.starts_with("wasi:") {
            wasi::link(&mut linker, interface, &items)
                .map_err(|error| format!("it imports `{interface}`: {error:#}"))?;
            continue;
        }
        for (name, item) in items.exports(engine) {
            if matches!(item.ty, ComponentItem::ComponentFunc(_)) {
                (_, version) = super::check_import(interface, name)?;
            }
        }
    }
    wit::Rules::add_to_linker::<_, HasSelf<_>>(&mut linker, |guest| guest)
        .map_err(|error| error.to_string())?;
    link_metered(&mut linker).map_err(|error| error.to_string())?;
    linker.instantiate_pre(component).map_err(|error| mismatch(version, format_args!("{error:#}")))
}

/// Defines again the imports that use the store's fuel, which `bindgen!` keeps from them.
fn link_metered(linker: &mut Linker<Guest>) -> Result<()> {
    let mut setup =
        linker.allow_shadowing(true).instance(&format!("tussle:rules/setup@{}", wit::VERSION))?;
    setup.func_wrap("read-file", |mut store, (path,)| {
        store.data_mut().instruction_fuel = store.get_fuel()?;
        let file = wit::setup::Host::read_file(store.data_mut(), path)?;
        store.set_fuel(store.data().instruction_fuel)?;
        Ok((file,))
    })?;
    let mut rule =
        linker.allow_shadowing(true).instance(&format!("tussle:rules/rule@{}", wit::VERSION))?;
    rule.func_wrap("enter", |mut store, (rule,)| {
        store.data_mut().instruction_fuel = store.get_fuel()?;
        Ok((wit::rule::Host::enter(store.data_mut(), rule)?,))
    })?;
    rule.func_wrap("leave", |mut store, ()| {
        store.data_mut().instruction_fuel = store.get_fuel()?;
        wit::rule::Host::leave(store.data_mut())
    })
}

pub(crate) enum Export {
    Plain(TypedFunc<(), ()>),
    Subject(TypedFunc<(u32,), ()>),
    MaybeSubject(TypedFunc<(Option<u32>,), ()>),
    Amount(TypedFunc<(u32, f64), ()>),
}

/// Instantiates a component and runs `start`. Exports are looked up singly, because `bindgen!`
/// would refuse a component that was built before an event was added.
pub(super) fn start(
    pre: &InstancePre<Guest>,
    store: &mut Store<Guest>,
) -> Result<Vec<Option<Export>>> {
    store.set_max_component_handles(wasi::MAX_HANDLES);
    let instance = pre.instantiate(&mut *store)?;
    let mut find = |name: &str, signature| {
        let Some(func) = instance.get_func(&mut *store, name) else { return Ok(None) };
        let export = match signature {
            Signature::Plain => func.typed(&*store).map(Export::Plain),
            Signature::Subject => func.typed(&*store).map(Export::Subject),
            Signature::MaybeSubject => func.typed(&*store).map(Export::MaybeSubject),
            Signature::Amount => func.typed(&*store).map(Export::Amount),
        };
        export.map(Some).map_err(|error| super::wrong_export(name, &error))
    };
    let exports = EventKind::ALL.iter().map(|&kind| find(&export_name(kind), Signature::of(kind)));
    let exports = exports.collect::<Result<_>>()?;
    if let Some(start) = find("start", Signature::Plain)? {
        start.call(store, Arguments::default())?;
    }
    Ok(exports)
}

impl Export {
    pub(super) fn call(&self, store: &mut Store<Guest>, arguments: Arguments) -> Result<()> {
        let subject = arguments.subject.unwrap_or(0);
        match self {
            Self::Plain(func) => func.call(store, ()),
            Self::Subject(func) => func.call(store, (subject,)),
            Self::MaybeSubject(func) => func.call(store, (arguments.subject,)),
            Self::Amount(func) => func.call(store, (subject, arguments.amount)),
        }
    }
}
