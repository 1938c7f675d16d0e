// A whole host in one file: a player and a dolphin trade blows under a map's rules.
//
//     fight MAP [STATE_FILE]
//
// Hits and ticks go as structs, and the rarer events as JSON. Effects wait in a queue until the hit
// that caused them is over.

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tussle.h"

enum { ALEX, FLIPPER, FIGHTERS };
enum { TICKS = 100, TICKS_BETWEEN_BLOWS = 10, TICKS_BETWEEN_SAVES = 50 };

static const char *const KINDS[FIGHTERS] = {"minecraft:player", "minecraft:dolphin"};
static const char *const NAMES[FIGHTERS] = {"Alex", "Flipper"};

static TussleMap map;
static TussleEntity fighters[FIGHTERS];
static cJSON *effects;
static cJSON *timers;

// Ends the program after an error. A real server would log it and go on.
static void check(TussleStatus status, char **out) {
    if (status < 0) {
        fprintf(stderr, "%s\n", *out);
        exit(EXIT_FAILURE);
    }
}

static double number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static const char *string(const cJSON *object, const char *key) {
    const char *value = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return value ? value : "";
}

// The living fighter whose id is under a key, or NULL.
static TussleEntity *fighter(const cJSON *object, const char *key) {
    double id = number(object, key);
    return id >= 0 && id < FIGHTERS && fighters[(int)id].health > 0 ? &fighters[(int)id] : NULL;
}

static void enqueue(cJSON *queue, const cJSON *outcome, const char *key) {
    cJSON *member;
    while ((member = cJSON_DetachItemFromArray(cJSON_GetObjectItem(outcome, key), 0))) {
        cJSON_AddItemToArray(queue, member);
    }
}

// Takes over an outcome's JSON, which may be NULL.
static void accept(char *json) {
    cJSON *outcome = cJSON_Parse(json);
    enqueue(effects, outcome, "effects");
    enqueue(timers, outcome, "timers");
    cJSON_Delete(outcome);
    tussle_string_free(json);
}

static TussleVerdict send(TussleEvent event) {
    TussleVerdict verdict = {.amount = event.amount, .stage = event.stage};
    if (tussle_map_wants(map, event.kind)) {
        event.size = sizeof event;
        check(tussle_map_handle(map, &event, &verdict), &verdict.json);
        accept(verdict.json);
    }
    return verdict;
}

static void hit(TussleEntity *victim, TussleEvent event) {
    event.kind = TUSSLE_EVENT_HURT;
    event.subject = victim;
    event.difficulty = tussle_symbol("hard");
    TussleVerdict verdict = send(event);
    if (verdict.cancelled) {
        return;
    }

    // A game with armour would reduce the amount here, unless its stage is TUSSLE_STAGE_FINAL.
    victim->health = victim->health > verdict.amount ? victim->health - verdict.amount : 0;
    printf("%s takes %g and has %g\n", victim->name.data, verdict.amount, victim->health);
    event.kind = TUSSLE_EVENT_DAMAGED;
    event.amount = verdict.amount;
    event.stage = TUSSLE_STAGE_FINAL;
    send(event);

    if (victim->health == 0) {
        event.kind = TUSSLE_EVENT_DEATH;
        send(event);
        if (!(victim->flags & TUSSLE_ENTITY_PLAYER)) {
            send((TussleEvent){
                .kind = TUSSLE_EVENT_REMOVE, .subject = victim, .reason = tussle_symbol("died")});
        }
    }
}

static void damage(TussleEntity *victim, const cJSON *effect) {
    // Passing the cause back lets the engine cut endless chains, such as thorns against thorns.
    const cJSON *given = cJSON_GetObjectItem(effect, "cause");
    const char *label = string(given, "label");
    TussleCause cause = {.chain = (uint32_t)number(given, "chain"),
                         .depth = (uint32_t)number(given, "depth"),
                         .label = {label, strlen(label)}};
    bool is_final = strcmp(string(effect, "stage"), "final") == 0;
    hit(victim, (TussleEvent){.amount = number(effect, "amount"),
                              .stage = is_final ? TUSSLE_STAGE_FINAL : TUSSLE_STAGE_BASE,
                              .damage_type = tussle_symbol(string(effect, "damage_type")),
                              .attacker = fighter(effect, "attacker"),
                              .cause = &cause});
}

static void carry_out_effects(void) {
    cJSON *effect;
    while ((effect = cJSON_DetachItemFromArray(effects, 0))) {
        const char *name = string(effect, "effect");
        TussleEntity *target = fighter(effect, "target");
        if (strcmp(name, "message") == 0) {
            printf("[%s] %s\n", string(effect, "channel"), string(effect, "plain"));
        } else if (target && strcmp(name, "damage") == 0) {
            damage(target, effect);
        } else if (target && strcmp(name, "set_health") == 0 && number(effect, "health") > 0) {
            target->health = number(effect, "health");
        } else if (target && strcmp(string(effect, "attribute"), "max_health") == 0) {
            target->max_health = number(effect, "value");
        }
        cJSON_Delete(effect);
    }
}

// Answers a due timer with a fresh snapshot of its owner.
static void answer(const cJSON *timer) {
    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "event", "timer");
    cJSON_AddStringToObject(event, "module", string(timer, "module"));
    cJSON_AddStringToObject(event, "name", string(timer, "name"));
    const TussleEntity *owner = fighter(timer, "owner");
    if (owner) {
        cJSON *entity = cJSON_AddObjectToObject(event, "entity");
        cJSON_AddNumberToObject(entity, "id", (double)owner->id_low);
        cJSON_AddStringToObject(entity, "kind", KINDS[owner->id_low]);
        cJSON_AddNumberToObject(entity, "health", owner->health);
        cJSON_AddNumberToObject(entity, "max_health", owner->max_health);
    }
    if (owner || cJSON_IsNull(cJSON_GetObjectItem(timer, "owner"))) {
        char *json = cJSON_PrintUnformatted(event);
        char *out;
        check(tussle_map_handle_json(map, json, strlen(json), &out), &out);
        accept(out);
        cJSON_free(json);
    }
    cJSON_Delete(event);
}

static void tick(void) {
    send((TussleEvent){.kind = TUSSLE_EVENT_TICK});
    cJSON *timer;
    while ((timer = cJSON_DetachItemFromArray(timers, 0))) {
        answer(timer);
        cJSON_Delete(timer);
    }
    carry_out_effects();

    char *line;
    while ((line = tussle_log_poll(NULL))) {
        fprintf(stderr, "%s\n", line);
        tussle_string_free(line);
    }
}

static void open_map(const char *folder, const char *state_file) {
    cJSON *options = cJSON_Parse("{\"text\": \"plain\", \"effects\": "
                                 "[\"message\", \"damage\", \"set_health\", \"set_attribute\"]}");
    if (state_file) {
        cJSON_AddStringToObject(options, "state", state_file);
    }
    char *json = cJSON_PrintUnformatted(options);
    char *out;
    TussleEngine engine;
    check(tussle_engine_open(NULL, &engine, &out), &out);
    check(tussle_map_open(engine, folder, json, &map, &out), &out);
    tussle_engine_close(engine);
    cJSON_free(json);
    cJSON_Delete(options);

    check(tussle_map_describe(map, &out), &out);
    cJSON *description = cJSON_Parse(out);
    printf("The map's clock is at %g\n", number(description, "now"));
    cJSON_Delete(description);
    tussle_string_free(out);
}

static void enter(int id) {
    fighters[id] = (TussleEntity){.id_low = (uint64_t)id,
                                  .flags = id == ALEX ? TUSSLE_ENTITY_PLAYER : 0,
                                  .kind = tussle_symbol(KINDS[id]),
                                  .name = {NAMES[id], strlen(NAMES[id])},
                                  .health = 20,
                                  .max_health = 20};
    uint32_t kind = id == ALEX ? TUSSLE_EVENT_JOIN : TUSSLE_EVENT_SPAWN;
    if (send((TussleEvent){.kind = kind, .subject = &fighters[id]}).cancelled) {
        fighters[id].health = 0;
    }
    carry_out_effects();
}

static void strike(int attacker, int victim, const char *damage_type, double amount) {
    if (fighters[attacker].health > 0 && fighters[victim].health > 0) {
        hit(&fighters[victim], (TussleEvent){.amount = amount,
                                             .damage_type = tussle_symbol(damage_type),
                                             .attacker = &fighters[attacker]});
        carry_out_effects();
    }
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fprintf(stderr, "usage: fight MAP [STATE_FILE]\n");
        return 2;
    }
    effects = cJSON_CreateArray();
    timers = cJSON_CreateArray();
    open_map(argv[1], argv[2]);
    enter(ALEX);
    enter(FLIPPER);

    char *out;
    for (int now = 1; now <= TICKS; now++) {
        tick();
        if (now % TICKS_BETWEEN_BLOWS == 0) {
            strike(ALEX, FLIPPER, "minecraft:player_attack", 14);
            strike(FLIPPER, ALEX, "minecraft:mob_attack", 4.5);
        }
        if (now % TICKS_BETWEEN_SAVES == 0) {
            check(tussle_map_flush(map, &out), &out);
        }
    }

    check(tussle_map_close(map, &out), &out);
    cJSON_Delete(effects);
    cJSON_Delete(timers);
    return EXIT_SUCCESS;
}
