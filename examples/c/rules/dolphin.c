// Dolphins are tough, do damage by difficulty, and have their deaths announced if they have a name.

#include <string.h>

#include "dolphin.h"

#define DOLPHIN "minecraft:dolphin"
#define COUNT(array) (sizeof(array) / sizeof *(array))

// A string argument that borrows a C string.
#define STRING(text) (&(dolphin_string_t){(uint8_t *)(text), strlen(text)})
#define COLOR(rgb) (&(texts_style_t){.color = {.is_some = true, .val = (rgb)}})
#define PLAIN (&(texts_style_t){0})

enum { AQUA = 0x55FFFF, YELLOW = 0xFFFF55, GOLD = 0xFFAA00 };

// Set by `start` and never changed: memory is only a cache.
static double max_health;
static struct {
    const char *name, *setting;
    double amount;
    types_symbol_t symbol;
} difficulties[] = {
    {.name = "peaceful", .setting = "damage.peaceful", .amount = 0},
    {.name = "easy", .setting = "damage.easy", .amount = 4},
    {.name = "normal", .setting = "damage.normal", .amount = 6},
    {.name = "hard", .setting = "damage.hard", .amount = 9},
};

static types_symbol_t symbol(const char *name) { return symbols_intern(STRING(name)); }

static double setting(const char *path, double fallback) {
    double value;
    if (!setup_config_number(STRING(path), &value)) {
        return fallback;
    }
    if (value < 0) {
        setup_report_config(STRING(path), STRING("must be 0 or more"), true);
    }
    return value;
}

void exports_dolphin_start(void) {
    max_health = setting("max_health", 40);
    for (size_t i = 0; i < COUNT(difficulties); i++) {
        difficulties[i].amount = setting(difficulties[i].setting, difficulties[i].amount);
        difficulties[i].symbol = symbol(difficulties[i].name);
    }
    setup_subscribe(STRING("spawn"), SETUP_FILTER_KIND, STRING(DOLPHIN), 0);
    setup_subscribe(STRING("hurt"), SETUP_FILTER_ATTACKER_KIND, STRING(DOLPHIN), 0);
    setup_subscribe(STRING("death"), SETUP_FILTER_KIND, STRING(DOLPHIN), 0);
}

void exports_dolphin_on_spawn(types_entity_t mob) {
    if (event_reason() != symbol("loaded")) {
        // In this order, because a game refuses health above the maximum.
        effects_set_attribute(mob, STRING("max_health"), max_health);
        effects_set_health(mob, max_health);
    }
}

void exports_dolphin_on_hurt(types_entity_t victim, double amount) {
    (void)victim, (void)amount;
    types_symbol_t difficulty = event_difficulty();
    for (size_t i = 0; i < COUNT(difficulties); i++) {
        if (difficulties[i].symbol == difficulty) {
            verdict_set_amount(difficulties[i].amount, TYPES_STAGE_BASE);
        }
    }
}

static bool has_name(types_entity_t entity) {
    dolphin_string_t name;
    if (!entities_name(entity, &name)) {
        return false;
    }
    bool is_empty = name.len == 0;
    dolphin_string_free(&name);
    return !is_empty;
}

// Two decimals, with ties away from zero. `snprintf` would bring in WASI's file functions.
static void write_coordinate(const char *before, double coordinate) {
    double size = __builtin_fmin(__builtin_fabs(coordinate), 1e15);
    uint64_t hundredths = (uint64_t)__builtin_round(size * 100);
    bool is_negative = coordinate < 0 && hundredths > 0;
    char digits[24] = {0};
    char *first = &digits[sizeof digits - 1];
    for (int place = 0; place < 3 || hundredths > 0; place++, hundredths /= 10) {
        if (place == 2) {
            *--first = '.';
        }
        *--first = (char)('0' + hundredths % 10);
    }
    if (is_negative) {
        *--first = '-';
    }
    texts_write(STRING(before), PLAIN);
    texts_write(STRING(first), PLAIN);
}

static void write_weapon(types_item_t weapon) {
    texts_write(STRING(" using "), PLAIN);
    texts_open(COLOR(GOLD));
    texts_hover_item(weapon);
    texts_write_item_name(weapon, PLAIN);
    texts_close();
}

// Whoever is responsible and what they used, else the thing that struck.
static void write_cause(void) {
    types_entity_t killer;
    types_item_t weapon;
    bool has_attacker = event_attacker(&killer);
    if (!has_attacker && !event_source(&killer)) {
        texts_write(STRING(" died"), PLAIN);
        return;
    }
    texts_write(STRING(" was killed by "), PLAIN);
    texts_write_name(killer, COLOR(YELLOW));
    if (has_attacker && event_item_used(&weapon)) {
        write_weapon(weapon);
    }
}

void exports_dolphin_on_death(types_entity_t victim, double amount) {
    (void)amount;
    if (!has_name(victim)) {
        return;
    }
    types_vector_t position;
    entities_position(victim, &position);
    texts_write_name(victim, COLOR(AQUA));
    write_cause();
    write_coordinate(" at ", position.x);
    write_coordinate(", ", position.y);
    write_coordinate(", ", position.z);
    effects_message(NULL, STRING("chat"), texts_finish());
}
