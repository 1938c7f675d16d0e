//! Components of a few lines of WAT that import WASI, and what they log.

use std::io;
use std::sync::{Arc, Mutex};

use tussle_engine::{Map, MapOptions};
use tussle_tests::{Guest, Lane, source};
use wit_component::{StringEncoding, embed_component_metadata};
use wit_parser::Resolve;

const IMPORTS: &str = r#"
(import "wasi:cli/exit@0.2.6" "exit" (func $exit (param i32)))
(import "wasi:cli/stdout@0.2.6" "get-stdout" (func $stdout (result i32)))
(import "wasi:cli/stderr@0.2.6" "get-stderr" (func $stderr (result i32)))
(import "wasi:io/streams@0.2.6" "[method]output-stream.blocking-write-and-flush"
    (func $write (param i32 i32 i32 i32)))
(import "wasi:io/poll@0.2.6" "[method]pollable.block" (func $block (param i32)))
(import "wasi:clocks/monotonic-clock@0.2.6" "now" (func $now (result i64)))
(import "wasi:clocks/monotonic-clock@0.2.6" "subscribe-duration"
    (func $after (param i64) (result i32)))
(import "wasi:clocks/wall-clock@0.2.6" "now" (func $date (param i32)))
(import "wasi:filesystem/preopens@0.2.6" "get-directories" (func $folders (param i32)))
(import "wasi:http/types@0.2.6" "[constructor]fields" (func $headers (result i32)))
(import "wasi:random/random@0.2.0" "get-random-u64" (func $random (result i64)))
(import "wasi:random/random@0.2.0" "get-random-bytes" (func $bytes (param i64 i32)))
(import "wasi:random/insecure-seed@0.2.0" "insecure-seed" (func $seed (param i32)))
"#;

/// `(call $answer N)` makes the low 48 bits of an i64 the amount of the hit.
const ANSWER: &str = "(func $answer (param i64) (call $verdict.set-amount
    (f64.convert_i64_u (i64.and (local.get 0) (i64.const 0xffffffffffff))) (i32.const 0)))";

/// Opens a map whose one module has these bodies for `start` and `on-hurt`.
pub fn open(start: &str, hurt: &str, options: MapOptions) -> Map {
    let wat = Guest::default().with(ANSWER).start(start).on("hurt", hurt).wat();
    let mut wasm =
        wat::parse_str(wat.replacen("(module", &format!("(module {IMPORTS}"), 1)).unwrap();
    let mut resolve = Resolve::default();
    resolve.push_str("rules.wit", tussle_wit::SOURCE).unwrap();
    let package = resolve.push_str("guest.wit", include_str!("guest.wit")).unwrap();
    let world = resolve.select_world(&[package], None).unwrap();
    embed_component_metadata(&mut wasm, &resolve, world, StringEncoding::UTF8).unwrap();
    let map = source("[[rules]]\nmodule = 'guest.wasm'");
    let map = map.with_file("guest.wasm", Lane::Component.wrap(&wasm));
    Lane::Direct.engine().open(map, options).unwrap_or_else(|error| panic!("{error}"))
}

#[derive(Clone, Default)]
struct Buffer(Arc<Mutex<Vec<u8>>>);

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The level and message of each line that `work` logs.
pub fn logged(work: impl FnOnce()) -> Vec<String> {
    let buffer = Buffer::default();
    let writer = buffer.clone();
    let log = tracing_subscriber::fmt().without_time().with_target(false);
    tracing::subscriber::with_default(log.with_writer(move || writer.clone()).finish(), work);
    let text = String::from_utf8(buffer.0.lock().unwrap().clone()).unwrap();
    text.lines().map(|line| line.split(" map=").next().unwrap().trim().to_owned()).collect()
}
