//! The symbols that the world uses on every hit, hashed once.

use std::sync::LazyLock;

use tussle_engine::Symbol;

macro_rules! names {
    ($($field:ident = $text:literal,)*) => {
        pub(crate) struct Names {
            $(pub $field: Symbol,)*
        }

        pub(crate) static NAMES: LazyLock<Names> =
            LazyLock::new(|| Names { $($field: Symbol::new($text),)* });
    };
}

names! {
    absorption = "absorption",
    age = "age",
    air = "minecraft:air",
    armor = "armor",
    armor_toughness = "armor_toughness",
    attack_damage = "attack_damage",
    baby = "baby",
    blast_protection = "enchantment/minecraft:blast_protection",
    blocked = "blocked",
    critical = "critical",
    feather_falling = "enchantment/minecraft:feather_falling",
    fire_protection = "enchantment/minecraft:fire_protection",
    fire_resistance = "status/minecraft:fire_resistance",
    game_mode = "game_mode",
    generic = "minecraft:generic",
    head = "head",
    height = "height",
    hostile = "hostile",
    invulnerable = "invulnerable",
    knockback_resistance = "knockback_resistance",
    levitation = "status/minecraft:levitation",
    mainhand = "mainhand",
    mob_attack = "minecraft:mob_attack",
    movement_speed = "movement_speed",
    no_ai = "no_ai",
    on_fire = "on_fire",
    on_ground = "on_ground",
    owner = "owner",
    passenger = "passenger",
    pitch = "pitch",
    plains = "minecraft:plains",
    player_attack = "minecraft:player_attack",
    projectile_protection = "enchantment/minecraft:projectile_protection",
    protection = "enchantment/minecraft:protection",
    resistance = "status/minecraft:resistance",
    satiated = "satiated",
    scale = "scale",
    slow_falling = "status/minecraft:slow_falling",
    slowness = "status/minecraft:slowness",
    speed = "status/minecraft:speed",
    sprinting = "sprinting",
    stone = "minecraft:stone",
    strength = "status/minecraft:strength",
    stunned = "stunned",
    target = "target",
    vehicle = "vehicle",
    velocity_x = "velocity_x",
    velocity_y = "velocity_y",
    velocity_z = "velocity_z",
    weakness = "status/minecraft:weakness",
    width = "width",
    yaw = "yaw",
}
