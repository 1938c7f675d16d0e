;; In a hurt it asks for the light, which becomes the amount. It shows a ring, and shoots towards +x.
(module
  (import "tussle:rules/setup@1.1.0" "subscribe" (func $subscribe (param i32 i32 i32 i32 i32 f64)))
  (import "tussle:rules/places@1.1.0" "number" (func $number (param i32 i32 f64 f64 f64 i32)))
  (import "tussle:rules/verdict@1.1.0" "set-amount" (func $set-amount (param f64 i32)))
  (import "tussle:rules/effects@1.1.0" "option-text" (func $option-text (param i32 i32 i32 i32)))
  (import "tussle:rules/effects@1.1.0" "particle" (func $particle (param i32 i32 f64 f64 f64 i32 f64)))
  (import "tussle:rules/effects@1.1.0" "set-goals" (func $set-goals (param i32 i32 i32)))
  (import "tussle:rules/effects@1.1.0" "projectile"
    (func $projectile (param i32 i32 f64 f64 f64 f64 f64 f64 i32 i32 i32 i32 i32 i32 i32)))
  (memory (export "memory") 1)
  (data (i32.const 16) "hurtprojectilelightshaperingmelee swim")

  (func $name (result i32 i32) (i32.const 30) (i32.const 5))
  (func $place (result f64 f64 f64) (f64.const 1) (f64.const 2) (f64.const 3))
  (func $none (result i32 i32) (i32.const 0) (i32.const 0))

  (func (export "start")
    (call $subscribe (i32.const 16) (i32.const 4) (i32.const 0) (call $none) (f64.const 0))
    (call $subscribe (i32.const 20) (i32.const 10) (i32.const 0) (call $none) (f64.const 5)))

  (func (export "on-projectile") (param i32 i32))

  (func (export "on-hurt") (param $it i32) (param f64)
    (call $number (call $name) (call $place) (i32.const 0))
    (call $set-amount (f64.load (i32.const 8)) (i32.const 0))
    (call $option-text (i32.const 35) (i32.const 5) (i32.const 40) (i32.const 4))
    (call $particle (call $name) (call $place) (i32.const 1) (f64.const 0))
    (call $set-goals (local.get $it) (i32.const 44) (i32.const 10))
    (call $projectile (call $name) (call $place) (f64.const 4) (f64.const 0) (f64.const 0) (i32.const 9)
      (i32.const 1) (local.get $it) (call $none) (call $none))))
