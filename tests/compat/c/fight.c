// A program written against the first released C API. Never change this file. It is built with the
// header beside it, to check the ABI, and with today's, to check the source.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tussle.h>

#define BYTES(literal) ((TussleBytes){literal, sizeof(literal) - 1})
#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void expect(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "fight.c:%d: expected %s\n", line, condition);
        exit(EXIT_FAILURE);
    }
}

// Whether a string from the library holds some words. It frees the string.
static bool says(char *string, const char *words) {
    bool found = string && strstr(string, words);
    if (!found) {
        fprintf(stderr, "got: %s\n", string ? string : "nothing");
    }
    tussle_string_free(string);
    return found;
}

static TussleMap open_map(void) {
    TussleEngine engine;
    TussleMap map;
    TussleFile files[] = {{"notes.txt", BYTES("Not read")},
                          {"map.toml", BYTES("[[rules]]\nmodule = 'dolphin'\n")}};
    EXPECT(tussle_engine_open(NULL, &engine, NULL) == TUSSLE_OK);
    EXPECT(tussle_map_open_files(engine, files, 2, "{\"seed\": 1}", &map, NULL) == TUSSLE_OK);
    EXPECT(tussle_engine_close(engine) == TUSSLE_OK);
    return map;
}

static void fight_with_json(TussleMap map) {
    const char *bite = "{\"event\":\"hurt\",\"difficulty\":\"easy\",\"amount\":3,"
                       "\"damage_type\":\"minecraft:mob_attack\","
                       "\"victim\":{\"id\":1,\"kind\":\"minecraft:player\",\"player\":true},"
                       "\"attacker\":{\"id\":2,\"kind\":\"minecraft:dolphin\"}}";
    char *out;
    EXPECT(tussle_map_handle_json(map, bite, strlen(bite), &out) == TUSSLE_OK);
    EXPECT(says(out, "\"amount\":4.0"));
    EXPECT(tussle_map_handle_json(map, "{", 1, NULL) == TUSSLE_BAD_EVENT);
}

// Every array has two members, so that a library which takes a struct for a larger one misreads it.
static void fight_with_structs(TussleMap map) {
    TussleSymbol tags[] = {tussle_symbol("a"), tussle_symbol("b")};
    TussleProperty properties[] = {
        {.key = tussle_symbol("armor"), .sort = TUSSLE_VALUE_NUMBER, .number = 15},
        {.key = tussle_symbol("perks"), .sort = TUSSLE_VALUE_LIST, .list = tags, .list_count = 2}};
    TussleItem held[] = {
        {.id = tussle_symbol("minecraft:shield"), .slot = tussle_symbol("offhand"), .count = 1},
        {.id = tussle_symbol("minecraft:trident"),
         .slot = tussle_symbol("mainhand"),
         .count = 1,
         .name = BYTES("Fork"),
         .components = BYTES("{\"minecraft:damage\":7}")}};
    TussleSymbol cod = tussle_symbol("minecraft:cod"), passenger = tussle_symbol("passenger");
    TussleEntity fish[] = {{.id_low = 3, .kind = cod, .relation = passenger},
                           {.id_low = 4, .kind = cod, .relation = passenger}};
    TussleEntity alex = {.id_high = 1,
                         .flags = TUSSLE_ENTITY_UUID | TUSSLE_ENTITY_PLAYER,
                         .kind = tussle_symbol("minecraft:player"),
                         .health = 20,
                         .max_health = 20,
                         .name = BYTES("Alex"),
                         .tags = tags,
                         .tag_count = 2,
                         .properties = properties,
                         .property_count = 2,
                         .equipment = held,
                         .equipment_count = 2};
    TussleEntity flipper = {.id_low = 2,
                            .kind = tussle_symbol("minecraft:dolphin"),
                            .position = {1, 62, -3},
                            .name = BYTES("Flipper"),
                            .related = fish,
                            .related_count = 2};
    TussleEvent event = {.size = sizeof event,
                         .kind = TUSSLE_EVENT_HURT,
                         .amount = 4.5,
                         .damage_type = tussle_symbol("minecraft:mob_attack"),
                         .difficulty = tussle_symbol("hard"),
                         .subject = &alex,
                         .attacker = &flipper,
                         .notes = properties,
                         .note_count = 2,
                         .nearby = fish,
                         .nearby_count = 2};
    TussleVerdict verdict;
    double radius;
    EXPECT(tussle_map_wants(map, TUSSLE_EVENT_HURT));
    EXPECT(tussle_map_interest(map, &event, &radius) == TUSSLE_OK && radius == 0);
    EXPECT(tussle_map_handle(map, &event, &verdict) == TUSSLE_OK);
    EXPECT(verdict.amount == 9 && verdict.stage == TUSSLE_STAGE_BASE && !verdict.cancelled);
    tussle_string_free(verdict.json);

    event.explain = 1;
    EXPECT(tussle_map_handle(map, &event, &verdict) == TUSSLE_OK);
    EXPECT(says(verdict.json, "\"trace\""));

    event = (TussleEvent){.size = sizeof event,
                          .kind = TUSSLE_EVENT_DEATH,
                          .subject = &flipper,
                          .attacker = &alex,
                          .item = &held[1]};
    EXPECT(tussle_map_handle(map, &event, &verdict) == TUSSLE_OK);
    EXPECT(says(verdict.json, "Flipper was killed by Alex using Fork at 1.00, 62.00, -3.00"));

    event = (TussleEvent){.size = sizeof event,
                          .kind = TUSSLE_EVENT_HEAL,
                          .amount = 2,
                          .stage = TUSSLE_STAGE_FINAL,
                          .subject = &alex,
                          .cause = &(TussleCause){.chain = 1, .depth = 1, .label = BYTES("gift")}};
    EXPECT(tussle_map_handle(map, &event, &verdict) == TUSSLE_OK);
    EXPECT(verdict.amount == 2 && verdict.stage == TUSSLE_STAGE_FINAL);
    tussle_string_free(verdict.json);
}

static void float_two_texts(void) {
    TussleFloatingTexts texts;
    TussleMotion motion = {.size = sizeof motion, .ticks = 5, .velocity = {0, 2, 0}, .scale = 3};
    TussleFrame frames[2];
    uint64_t evicted;
    size_t count;
    EXPECT(tussle_floating_open(2, &texts) == TUSSLE_OK);
    EXPECT(tussle_floating_add(texts, &motion, 7, &evicted) == TUSSLE_OK);
    EXPECT(tussle_floating_add(texts, &motion, 8, &evicted) == TUSSLE_OK && evicted == 0);
    EXPECT(tussle_floating_tick(texts, frames, 2, &count) == TUSSLE_OK && count == 2);
    EXPECT(frames[0].display + frames[1].display == 15);
    EXPECT(frames[1].position[1] == 2 && frames[1].scale == 3 && !frames[1].gone);
    EXPECT(tussle_floating_close(texts) == TUSSLE_OK);
}

int main(void) {
    TussleMap map = open_map();
    fight_with_json(map);
    fight_with_structs(map);
    EXPECT(tussle_map_take_reload_result(map, NULL) == TUSSLE_NOTHING);
    EXPECT(tussle_map_close(map, NULL) == TUSSLE_OK);
    EXPECT(tussle_map_close(map, NULL) == TUSSLE_CLOSED);
    float_two_texts();
    return EXIT_SUCCESS;
}
