//! The component lane: `bindgen!`, and its host traits forwarded to `Call`.

use heck::ToSnakeCase;

use crate::interface::{Import, Interface, Shape};

/// The `bindgen!` call, with the interface's version and the names of its imports.
pub fn bindings(interface: &Interface, source: &str) -> String {
    let imports: Vec<_> = interface.imports().map(|import| (&import.group, &import.name)).collect();
    format!(
        "wasmtime::component::bindgen!({{ inline: {source:?}, imports: {{ default: trappable }} }});
        pub const VERSION: &str = {:?};
        pub const IMPORTS: &[(&str, &str)] = &{imports:?};",
        interface.version
    )
}

pub fn hosts(interface: &Interface) -> String {
    let host = |(group, imports): &(String, Vec<Import>)| {
        let methods: String = imports.iter().map(method).collect();
        format!("impl wit::{}::Host for Guest {{\n{methods}}}\n", group.to_snake_case())
    };
    interface.groups.iter().map(host).collect()
}

fn method(import: &Import) -> String {
    let (mut params, mut borrows) = (String::new(), String::new());
    for (index, shape) in import.params.iter().enumerate() {
        params += &format!(", p{index}: {}", owned_type(shape));
        match shape {
            Shape::String | Shape::Bytes => borrows += &format!("let p{index} = &*p{index}; "),
            _ if shape.has_buffer() => borrows += &format!("let p{index} = p{index}.as_deref(); "),
            _ => {}
        }
    }
    let (result, value) = match &import.result {
        Some(shape) => (owned_type(shape), to_owned(shape, "value")),
        None => ("()".into(), "value".into()),
    };
    format!(
        "fn {}(&mut self{params}) -> wasmtime::Result<{result}> {{
            let guest = self; {borrows}let value = {}; Ok({value})
        }}\n",
        import.name.to_snake_case(),
        import.serve()
    )
}

fn owned_type(shape: &Shape) -> String {
    match shape {
        Shape::Bool => "bool".into(),
        Shape::Number(name, _) => (*name).into(),
        Shape::String => "String".into(),
        Shape::Bytes => "Vec<u8>".into(),
        Shape::Enum(path, _) | Shape::Record(path, _) => path.clone(),
        Shape::Option(some) => format!("Option<{}>", owned_type(some)),
    }
}

fn to_owned(shape: &Shape, value: &str) -> String {
    match shape {
        Shape::String => format!("String::from({value})"),
        Shape::Bytes => format!("{value}.to_vec()"),
        Shape::Option(some) if some.has_buffer() => {
            format!("{value}.map(|value| {})", to_owned(some, "value"))
        }
        Shape::Record(path, fields) if shape.has_buffer() => {
            let field = |(index, (name, shape)): (usize, &(String, Shape))| {
                format!("{name}: {},", to_owned(shape, &format!("{value}.{index}")))
            };
            format!("{path} {{ {} }}", fields.iter().enumerate().map(field).collect::<String>())
        }
        _ => value.into(),
    }
}
