// What fight.c uses of the first released header. Never change this file: a program that was built
// with it must run against every later library.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TUSSLE_OK 0
#define TUSSLE_NOTHING 1
#define TUSSLE_CLOSED -2
#define TUSSLE_BAD_EVENT -3

#define TUSSLE_EVENT_HURT 4
#define TUSSLE_EVENT_HEAL 6
#define TUSSLE_EVENT_DEATH 8
#define TUSSLE_STAGE_BASE 0
#define TUSSLE_STAGE_FINAL 1
#define TUSSLE_ENTITY_UUID 1
#define TUSSLE_ENTITY_PLAYER 2
#define TUSSLE_VALUE_NUMBER 0
#define TUSSLE_VALUE_LIST 3

typedef int32_t TussleStatus;
typedef uint32_t TussleSymbol;
typedef uint64_t TussleEngine;
typedef uint64_t TussleMap;
typedef uint64_t TussleFloatingTexts;

typedef struct TussleBytes {
    const char *data;
    size_t length;
} TussleBytes;

typedef struct TussleFile {
    const char *path;
    TussleBytes contents;
} TussleFile;

typedef struct TussleProperty {
    TussleSymbol key;
    uint32_t sort;
    double number;
    TussleSymbol text;
    uint32_t list_count;
    const TussleSymbol *list;
} TussleProperty;

typedef struct TussleItem {
    TussleSymbol id;
    TussleSymbol slot;
    uint32_t count;
    int32_t metadata;
    uint32_t damageable;
    uint32_t tag_count;
    const TussleSymbol *tags;
    TussleBytes name;
    TussleBytes components;
} TussleItem;

typedef struct TussleEntity {
    uint64_t id_high;
    uint64_t id_low;
    uint32_t flags;
    TussleSymbol kind;
    double health;
    double max_health;
    double position[3];
    TussleBytes name;
    const TussleSymbol *tags;
    const TussleProperty *properties;
    const TussleItem *equipment;
    const struct TussleEntity *related;
    uint32_t tag_count;
    uint32_t property_count;
    uint32_t equipment_count;
    uint32_t related_count;
    TussleSymbol relation;
    uint32_t padding;
} TussleEntity;

typedef struct TussleCause {
    uint32_t chain;
    uint32_t depth;
    TussleBytes label;
} TussleCause;

typedef struct TussleEvent {
    uint32_t size;
    uint32_t kind;
    double amount;
    uint32_t stage;
    TussleSymbol damage_type;
    TussleSymbol difficulty;
    TussleSymbol reason;
    const TussleEntity *subject;
    const TussleEntity *attacker;
    const TussleEntity *source;
    const TussleItem *item;
    const double *origin;
    const TussleCause *cause;
    const TussleSymbol *damage_tags;
    const TussleProperty *notes;
    const TussleEntity *nearby;
    uint32_t damage_tag_count;
    uint32_t note_count;
    uint32_t nearby_count;
    uint32_t explain;
} TussleEvent;

typedef struct TussleVerdict {
    double amount;
    uint32_t cancelled;
    uint32_t stage;
    char *json;
} TussleVerdict;

typedef struct TussleMotion {
    uint32_t size;
    uint32_t ticks;
    double position[3];
    double velocity[3];
    double drag;
    double gravity;
    double scale;
} TussleMotion;

typedef struct TussleFrame {
    uint64_t display;
    double position[3];
    double scale;
    uint32_t gone;
    uint32_t padding;
} TussleFrame;

void tussle_string_free(char *string);
TussleSymbol tussle_symbol(const char *name);
TussleStatus tussle_engine_open(const char *options, TussleEngine *engine, char **out);
TussleStatus tussle_engine_close(TussleEngine engine);
TussleStatus tussle_map_open_files(TussleEngine engine, const TussleFile *files, size_t count,
                                   const char *options, TussleMap *map, char **out);
bool tussle_map_wants(TussleMap map, uint32_t kind);
TussleStatus tussle_map_interest(TussleMap map, const TussleEvent *event, double *radius);
TussleStatus tussle_map_handle(TussleMap map, const TussleEvent *event, TussleVerdict *verdict);
TussleStatus tussle_map_handle_json(TussleMap map, const char *json, size_t length, char **out);
TussleStatus tussle_map_take_reload_result(TussleMap map, char **out);
TussleStatus tussle_map_close(TussleMap map, char **out);
TussleStatus tussle_floating_open(size_t cap, TussleFloatingTexts *texts);
TussleStatus tussle_floating_add(TussleFloatingTexts texts, const TussleMotion *motion,
                                 uint64_t display, uint64_t *evicted);
TussleStatus tussle_floating_tick(TussleFloatingTexts texts, TussleFrame *frames, size_t capacity,
                                  size_t *count);
TussleStatus tussle_floating_close(TussleFloatingTexts texts);
