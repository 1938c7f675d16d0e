//! One stock module, spoken to in JSON as through `tussle pipe`.

use serde_json::{Map as Object, Value};
use tussle_engine::{Map, MapOptions};
use tussle_tests::{Lane, send, source};

pub struct Piped(pub Map);

impl Piped {
    /// The config starts at line 4 of `map.toml`.
    pub fn open(
        module: &str,
        config: &str,
        files: &[(&str, &str)],
        options: MapOptions,
    ) -> Result<Self, String> {
        let manifest = format!("[[rules]]\nmodule = '{module}'\n[rules.config]\n{config}");
        let source = source(&manifest);
        let source =
            files.iter().fold(source, |source, &(path, text)| source.with_file(path, text));
        Lane::Direct.engine().open(source, options).map(Self).map_err(|error| error.to_string())
    }

    /// The outcome of an event, which must bring no fault.
    #[track_caller]
    pub fn send(&mut self, event: Value) -> Value {
        let outcome = send(&mut self.0, event);
        assert_eq!(outcome["faults"], Value::Array(Vec::new()));
        outcome
    }

    #[track_caller]
    pub fn effects(&mut self, event: Value) -> Vec<Value> {
        serde_json::from_value(self.send(event)["effects"].take()).unwrap()
    }
}

/// `base` with the keys of `changes`, at every depth.
pub fn merged(base: Value, changes: Value) -> Value {
    match (base, changes) {
        (Value::Object(mut base), Value::Object(changes)) => {
            for (key, change) in changes {
                let old = base.remove(&key).unwrap_or_default();
                base.insert(key, merged(old, change));
            }
            base.into()
        }
        (_, changes) => changes,
    }
}

/// A text component as a flat list, in which each part has all that it inherits.
pub fn runs(component: &Value) -> Vec<Value> {
    let mut runs = Vec::new();
    flatten(component, Object::new(), &mut runs);
    runs
}

fn flatten(component: &Value, mut run: Object<String, Value>, runs: &mut Vec<Value>) {
    match component {
        Value::Object(own) => run.extend(own.clone()),
        words => _ = run.insert("text".into(), words.clone()),
    }
    let children = run.remove("extra").unwrap_or_default();
    if run.get("text").is_none_or(|words| words != "") {
        runs.push(run.clone().into());
    }
    run.retain(|key, _| !["text", "translate", "fallback", "with"].contains(&key.as_str()));
    for child in children.as_array().into_iter().flatten() {
        flatten(child, run.clone(), runs);
    }
}
