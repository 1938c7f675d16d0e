;; Never returns from a hurt.
(module
  (import "tussle:rules/setup@1.0.0" "subscribe" (func $subscribe (param i32 i32 i32 i32 i32 f64)))
  (memory (export "memory") 1)
  (data (i32.const 0) "hurt")
  (func (export "start")
    (call $subscribe (i32.const 0) (i32.const 4) (i32.const 0) (i32.const 0) (i32.const 0) (f64.const 0)))
  (func (export "on-hurt") (param i32 f64) (loop (br 0))))
