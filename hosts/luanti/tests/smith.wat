;; A custom event `smith` puts a named sword in its subject's hand, with every component that `mobs` writes.
(module
  (import "tussle:rules/setup@1.0.0" "subscribe" (func $subscribe (param i32 i32 i32 i32 i32 f64)))
  (import "tussle:rules/items@1.0.0" "make" (func $make (param i32 i32 i32 i32 i32 i32 i32 i32 i32) (result i32)))
  (import "tussle:rules/effects@1.0.0" "equip" (func $equip (param i32 i32 i32 i32 i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "custom")
  (data (i32.const 16) "smith")
  (data (i32.const 32) "mainhand")
  (data (i32.const 48) "minecraft:iron_sword")
  (data (i32.const 128)
    "{\"minecraft:custom_name\":{\"text\":\"Ember\",\"color\":\"gold\",\"extra\":[{\"text\":\" Fang\",\"color\":\"#ff0000\"}]},"
    "\"minecraft:lore\":[{\"text\":\"Warm\"},\"to the touch\"],"
    "\"minecraft:enchantments\":{\"minecraft:unbreaking\":1},"
    "\"minecraft:attribute_modifiers\":[{\"type\":\"minecraft:attack_damage\",\"amount\":11,\"operation\":\"add_value\",\"slot\":\"mainhand\"},"
    "{\"type\":\"minecraft:max_health\",\"amount\":0.5,\"operation\":\"add_multiplied_base\",\"slot\":\"hand\"},"
    "{\"type\":\"minecraft:movement_speed\",\"amount\":1,\"slot\":\"feet\"}],"
    "\"minecraft:unbreakable\":{},"
    "\"minecraft:custom_data\":{\"tussle:tag\":\"ember\"}}")

  (func (export "start")
    (call $subscribe (i32.const 0) (i32.const 6) (i32.const 5) (i32.const 16) (i32.const 5) (f64.const 0)))

  (func (export "on-custom") (param i32) (param $it i32)
    (call $equip (local.get $it) (i32.const 32) (i32.const 8) (i32.const 1)
      (call $make (i32.const 48) (i32.const 20) (i32.const 1)
        (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 128) (i32.const 555)))))
