//! The direct lane: each import as a core function that follows the canonical ABI.

use crate::interface::{Import, Interface, Shape};

/// Past this many, the canonical ABI passes parameters through memory, which this lane does not do.
const MAX_FLAT_PARAMS: usize = 16;

pub fn definitions(interface: &Interface) -> String {
    let arm = |import: &Import| {
        format!(
            "({:?}, {:?}) => linker.func_wrap(module, name, {})?,\n",
            import.group,
            import.name,
            closure(import)
        )
    };
    format!(
        "/// Defines an import of our interface under the names that a module uses for it.
        pub(super) fn define(linker: &mut Linker<Guest>, module: &str, group: &str, name: &str) -> Result<()> {{
            match (group, name) {{ {} _ => return Ok(()) }};
            Ok(())
        }}",
        interface.imports().map(arm).collect::<String>()
    )
}

fn closure(import: &Import) -> String {
    let mut flat = Vec::new();
    let lifts = import.params.iter().enumerate();
    let lifts: String = lifts
        .map(|(index, shape)| format!("let p{index} = {};\n", lift(shape, &mut flat)))
        .collect();
    assert!(flat.len() <= MAX_FLAT_PARAMS, "`{}` has too many parameters", import.name);
    let mut params: String =
        flat.iter().enumerate().map(|(index, ty)| format!(", a{index}: {ty}")).collect();

    let (result, finish) = match &import.result {
        None => ("()", "Ok(value)".to_owned()),
        Some(Shape::Number(name @ ("u64" | "i64" | "f64"), _)) => (*name, "Ok(value)".into()),
        Some(Shape::Bool | Shape::Number(..) | Shape::Enum(..)) => {
            ("u32", "Ok(value as u32)".into())
        }
        Some(shape) => {
            params += ", result: u32";
            let (size, align) = layout(shape);
            let area = format!("abi::result_area::<{size}, {align}>(&mut caller, result)?");
            // Copying a string in runs the guest's allocator, so no borrow of its memory can last.
            let finish = match shape.has_buffer() {
                true => format!("{} Ok(())", store(shape, "value", &area, 0)),
                false => format!("let out = {area}; {} Ok(())", store(shape, "value", "out", 0)),
            };
            ("()", finish)
        }
    };
    let split = match import.params.iter().any(Shape::has_buffer) {
        true => "let (mut arguments, guest) = abi::Arguments::split(&mut caller)?;",
        false => "let guest = caller.data_mut();",
    };
    let read = "caller.data_mut().instruction_fuel = caller.get_fuel()?;";
    let (before, after) = match (&*import.group, &*import.name) {
        ("rule", "enter" | "leave") => (read, ""),
        ("setup", "read-file") => {
            (read, "let fuel = caller.data().instruction_fuel; caller.set_fuel(fuel)?;")
        }
        _ => ("", ""),
    };
    format!(
        "|mut caller: Caller<'_, Guest>{params}| -> Result<{result}> {{ {before} {split}\n{lifts}let value = {};\n{after} {finish} }}",
        import.serve()
    )
}

/// An expression that reads a value from the next core parameters, whose types it adds to `flat`.
fn lift(shape: &Shape, flat: &mut Vec<&'static str>) -> String {
    let mut next = |ty| {
        flat.push(ty);
        format!("a{}", flat.len() - 1)
    };
    match shape {
        Shape::Bool => format!("{} != 0", next("u32")),
        Shape::Number(name, 8) => next(name),
        Shape::Number(name, _) => format!("{} as {name}", next("u32")),
        Shape::String => format!("arguments.string({}, {})?", next("u32"), next("u32")),
        Shape::Bytes => format!("arguments.bytes({}, {})?", next("u32"), next("u32")),
        Shape::Enum(path, cases) => {
            let arms: String = cases
                .iter()
                .enumerate()
                .map(|(index, case)| format!("{index} => {path}::{case},"))
                .collect();
            format!("match {} {{ {arms} _ => return Err(abi::broken()) }}", next("u32"))
        }
        Shape::Option(some) => {
            let tag = next("u32");
            format!(
                "match {tag} {{ 0 => None, 1 => Some({}), _ => return Err(abi::broken()) }}",
                lift(some, flat)
            )
        }
        Shape::Record(path, fields) => {
            let fields: String = fields
                .iter()
                .map(|(name, shape)| format!("{name}: {},", lift(shape, flat)))
                .collect();
            format!("{path} {{ {fields} }}")
        }
    }
}

/// Statements that write a value into the array `out`, in the order that the canonical ABI gives.
fn store(shape: &Shape, value: &str, out: &str, at: usize) -> String {
    let copy =
        |bytes: &str, size: usize| format!("{out}[{at}..{}].copy_from_slice(&{bytes});", at + size);
    let buffer = |bytes: &str| {
        format!("let place = abi::copy_in(&mut caller, {bytes})?; {}", copy("place", 8))
    };
    match shape {
        Shape::Bool | Shape::Enum(..) => format!("{out}[{at}] = {value} as u8;"),
        Shape::Number(_, size) => copy(&format!("{value}.to_le_bytes()"), *size),
        Shape::String => buffer(&format!("{value}.as_bytes()")),
        Shape::Bytes => buffer(&format!("&{value}")),
        Shape::Option(some) => {
            let payload = store(some, "value", out, at + layout(some).1);
            format!(
                "match {value} {{ None => {out}[{at}] = 0, Some(value) => {{ {out}[{at}] = 1; {payload} }} }}"
            )
        }
        Shape::Record(_, fields) => {
            let field = |(index, ((name, field), offset)): (usize, (&(String, Shape), usize))| {
                let name = if shape.has_buffer() { index.to_string() } else { name.clone() };
                store(field, &format!("{value}.{name}"), out, at + offset)
            };
            fields.iter().zip(offsets(fields)).enumerate().map(field).collect()
        }
    }
}

/// The size and alignment of a value in memory.
fn layout(shape: &Shape) -> (usize, usize) {
    match shape {
        Shape::Bool | Shape::Enum(..) => (1, 1),
        Shape::Number(_, size) => (*size, *size),
        Shape::String | Shape::Bytes => (8, 4),
        Shape::Option(some) => {
            let (size, align) = layout(some);
            (align + size, align)
        }
        Shape::Record(_, fields) => {
            let align = fields.iter().map(|(_, field)| layout(field).1).max().unwrap_or(1);
            let ends = fields
                .iter()
                .zip(offsets(fields))
                .map(|((_, field), offset)| offset + layout(field).0);
            (ends.max().unwrap_or(0).next_multiple_of(align), align)
        }
    }
}

fn offsets(fields: &[(String, Shape)]) -> impl Iterator<Item = usize> {
    fields.iter().scan(0usize, |end, (_, field)| {
        let (size, align) = layout(field);
        let offset = end.next_multiple_of(align);
        *end = offset + size;
        Some(offset)
    })
}
