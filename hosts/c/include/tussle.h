// Tussle, a combat rules engine. Made by cbindgen from hosts/c/src: do not edit.
//
// Handles    are numbers, and 0 is never one. A closed or invented handle gives TUSSLE_CLOSED.
// Threads    Any thread may call anything. Calls on one handle take turns.
// Pointers   that you pass are borrowed for the call only. NULL is an error unless it is said to be
//            allowed, but an array with no members may be NULL. Strings are UTF-8.
// `out`      is always set: to the function's result, to the error's message, or to NULL if there is
//            neither. You own the string, and free it with tussle_string_free. `out` may be NULL.
// Structs    start as all zeros, which is each field's default. Then set `size`, if there is one, to
//            the struct's sizeof. Later versions add fields only at the end, and tell by `size` which
//            fields your program has, there and in the structs that it points to. TussleBytes,
//            TussleFile, TussleVerdict and TussleFrame never grow.

#ifndef TUSSLE_H
#define TUSSLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// An event lists mobs only among this many nearest entities, so there is no need to send more.
#define TUSSLE_NEARBY_MOBS 256

#define TUSSLE_EVENT_TICK 1

#define TUSSLE_EVENT_SPAWN 2

#define TUSSLE_EVENT_REMOVE 3

#define TUSSLE_EVENT_HURT 4

#define TUSSLE_EVENT_DAMAGED 5

#define TUSSLE_EVENT_HEAL 6

#define TUSSLE_EVENT_HEALED 7

#define TUSSLE_EVENT_DEATH 8

#define TUSSLE_EVENT_JOIN 9

#define TUSSLE_EVENT_LEAVE 10

#define TUSSLE_EVENT_ITEM 11

#define TUSSLE_EVENT_TIMER 12

#define TUSSLE_EVENT_COMMAND 13

#define TUSSLE_EVENT_CUSTOM 14

#define TUSSLE_EVENT_CONVERT 15

#define TUSSLE_EVENT_INTERACT 16

#define TUSSLE_EVENT_USE 17

#define TUSSLE_EVENT_SHOOT 18

#define TUSSLE_EVENT_COMBAT 19

#define TUSSLE_EVENT_PROJECTILE 20

// Before armour and other reductions.
#define TUSSLE_STAGE_BASE 0

// After them: exactly this much health is lost or gained.
#define TUSSLE_STAGE_FINAL 1

// The entity's id is a UUID.
#define TUSSLE_ENTITY_UUID 1

// A person plays the entity.
#define TUSSLE_ENTITY_PLAYER 2

#define TUSSLE_VALUE_NUMBER 0

// True if `number` is not 0.
#define TUSSLE_VALUE_BOOL 1

#define TUSSLE_VALUE_TEXT 2

#define TUSSLE_VALUE_LIST 3

#define TUSSLE_LOG_DEBUG 0

#define TUSSLE_LOG_INFO 1

#define TUSSLE_LOG_WARN 2

#define TUSSLE_LOG_ERROR 3

// How a call went: `TUSSLE_OK`, `TUSSLE_NOTHING`, `TUSSLE_NEEDS`, or an error, which is negative.
typedef int32_t TussleStatus;

// An engine, and the maps that a "tussle.toml" gives to a game server's worlds.
typedef uint64_t TussleWorlds;

// Compiles modules and keeps the code, for any number of maps.
typedef uint64_t TussleEngine;

// An open map: its modules, state, clock and timers.
typedef uint64_t TussleMap;

// Bytes that need not end in NUL.
typedef struct TussleBytes {
  const char *data;
  size_t length;
} TussleBytes;

// One file of a map that is not on disk.
typedef struct TussleFile {
  // From the map's folder, with `/` between names, such as "map.toml". It ends in NUL.
  const char *path;
  struct TussleBytes contents;
} TussleFile;

// A kind, damage type, tag or key, from `tussle_symbol`. 0 is none.
typedef uint32_t TussleSymbol;

// A property of an entity, or a note on an event.
typedef struct TussleProperty {
  TussleSymbol key;
  // A `TUSSLE_VALUE_` constant, which says which of the rest is read.
  uint32_t sort;
  double number;
  TussleSymbol text;
  uint32_t list_count;
  const TussleSymbol *list;
} TussleProperty;

// An item stack.
typedef struct TussleItem {
  TussleSymbol id;
  // Where it is held or worn, such as `mainhand`. It is read only in an entity's `equipment`.
  TussleSymbol slot;
  // 0 is an empty hand.
  uint32_t count;
  int32_t metadata;
  // Not 0 if it wears out.
  uint32_t damageable;
  uint32_t tag_count;
  const TussleSymbol *tags;
  // The name that it was given, or empty.
  struct TussleBytes name;
  // Its data as a JSON object, or empty. This is the one field that is parsed.
  struct TussleBytes components;
} TussleItem;

// An entity as it is now.
typedef struct TussleEntity {
  // The high half of a UUID.
  uint64_t id_high;
  // The low half of a UUID or, without `TUSSLE_ENTITY_UUID`, a signed integer.
  uint64_t id_low;
  // `TUSSLE_ENTITY_` bits, and no others.
  uint32_t flags;
  TussleSymbol kind;
  double health;
  double max_health;
  double position[3];
  // A player's name or a mob's custom name, or empty.
  struct TussleBytes name;
  const TussleSymbol *tags;
  const struct TussleProperty *properties;
  const struct TussleItem *equipment;
  // Entities tied to this one. Their own `related` is not read.
  const struct TussleEntity *related;
  uint32_t tag_count;
  uint32_t property_count;
  uint32_t equipment_count;
  uint32_t related_count;
  // What it is to the entity in whose `related` it stands, such as `target`. Otherwise not read.
  TussleSymbol relation;
  uint32_t padding;
} TussleEntity;

// The `cause` of an effect, for the events that the effect leads to.
typedef struct TussleCause {
  uint32_t chain;
  uint32_t depth;
  struct TussleBytes label;
} TussleCause;

// An event, with the fields that it has in JSON. Any pointer may be NULL.
typedef struct TussleEvent {
  // `sizeof(TussleEvent)`.
  uint32_t size;
  // A `TUSSLE_EVENT_` constant. `timer`, `command` and `custom` events go as JSON, as does a
  // `death` with a message, drops or experience.
  uint32_t kind;
  double amount;
  // A `TUSSLE_STAGE_` constant.
  uint32_t stage;
  // 0 is `generic`.
  TussleSymbol damage_type;
  // In lower case. 0 is `normal`.
  TussleSymbol difficulty;
  // In lower case.
  TussleSymbol reason;
  // The victim, or the entity that the event is about.
  const struct TussleEntity *subject;
  const struct TussleEntity *attacker;
  const struct TussleEntity *source;
  // The weapon, or the item gained.
  const struct TussleItem *item;
  // Three numbers: where the damage came from.
  const double *origin;
  const struct TussleCause *cause;
  const TussleSymbol *damage_tags;
  const struct TussleProperty *notes;
  const struct TussleEntity *nearby;
  uint32_t damage_tag_count;
  uint32_t note_count;
  uint32_t nearby_count;
  // Not 0 to have the outcome explained.
  uint32_t explain;
} TussleEvent;

// The answer to a `TussleEvent`.
typedef struct TussleVerdict {
  double amount;
  // 1 or 0.
  uint32_t cancelled;
  // A `TUSSLE_STAGE_` constant.
  uint32_t stage;
  // The whole outcome as JSON, if it has anything more: effects, timers, faults and so on. After
  // an error, its message. Otherwise NULL. You own the string.
  char *json;
} TussleVerdict;

// The floating texts that are showing. One set can serve every world of a server.
typedef uint64_t TussleFloatingTexts;

// How a text moves: the fields of a `floating_text` effect.
typedef struct TussleMotion {
  // `sizeof(TussleMotion)`.
  uint32_t size;
  uint32_t ticks;
  double position[3];
  double velocity[3];
  double drag;
  double gravity;
  double scale;
} TussleMotion;

// How a text looks after a tick.
typedef struct TussleFrame {
  // The number that you gave to `tussle_floating_add`.
  uint64_t display;
  double position[3];
  double scale;
  // 1 if the text is over: remove its display, and ignore the position and scale.
  uint32_t gone;
  uint32_t padding;
} TussleFrame;

#define TUSSLE_OK 0

// There is nothing to report yet.
#define TUSSLE_NOTHING 1

// A report lacks something: send it again with more.
#define TUSSLE_NEEDS 2

// A null pointer, bad UTF-8, bad options, or an unknown symbol or constant.
#define TUSSLE_BAD_ARGUMENT -1

// The handle was closed, or never was one.
#define TUSSLE_CLOSED -2

// The event was refused, and the map is unchanged.
#define TUSSLE_BAD_EVENT -3

// A map or a settings file did not load. The message has one line for each problem.
#define TUSSLE_BAD_MAP -4

// A state file or a recording could not be read or written.
#define TUSSLE_STORAGE -5

// The engine cannot run on this machine, or has a bug. After a bug, the handle can only be closed.
#define TUSSLE_INTERNAL -6

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Reports an event in a loaded world, as JSON of `length` bytes. With `TUSSLE_OK`, `out` gets the
// verdict as JSON, whose effects come later as tasks.
//
// Start with `listed` at -1, and only the id, kind, tags, health and position of each party. With
// `TUSSLE_NEEDS`, `out` gets a `radius` and perhaps the id of an `attacker`. Then report it again
// with the parties whole, that attacker, everyone within that radius, and the radius as `listed`. If
// it has `questions`, give each a `value` and send them as the event's `answers`.
//
// `is_operator` says that the sender of a command holds every permission.
//
// # Safety
// `world` ends in NUL, and `json` has `length` bytes. `out` can be written.
TussleStatus tussle_worlds_report(TussleWorlds worlds,
                                  const char *world,
                                  const char *json,
                                  size_t length,
                                  double listed,
                                  bool is_operator,
                                  char **out);

// `out` gets the next task as JSON, or the status is `TUSSLE_NOTHING`. After each tick, one thread
// calls this until there is nothing, outside the game's own handlers.
//
// # Safety
// `out` can be written.
TussleStatus tussle_worlds_next_task(TussleWorlds worlds, char **out);

// Answers a `sweep` task of a map, before the next task is taken. `json` is a list with one object for
// each sweep, which may have `is_loaded`, `wall`, `bodies` and `followed`.
//
// # Safety
// `json` ends in NUL. `out` can be written.
TussleStatus tussle_worlds_swept(TussleWorlds worlds,
                                 uint32_t map,
                                 const char *json,
                                 char **out);

// `out` gets a JSON list of the loaded worlds' maps, each with its `id`, `name`, `state`, `worlds`,
// `commands` and `is_open`.
//
// # Safety
// `out` can be written.
TussleStatus tussle_worlds_maps(TussleWorlds worlds, char **out);

// Logs `trouble: detail`, unless that trouble was logged in the last minute.
//
// # Safety
// `trouble` and `detail` end in NUL.
TussleStatus tussle_worlds_warn(TussleWorlds worlds, const char *trouble, const char *detail);

// What an explosion does at a distance, for a game that has none of its own. It is 0 beyond twice
// the power.
double tussle_blast_damage(double power, double distance);

// The library's version, such as "0.1.0". The library owns the string.
const char *tussle_version(void);

// Frees a string that the library gave you.
//
// # Safety
// `string` is NULL, or came from this library unchanged and has not been freed.
void tussle_string_free(char *string);

// Makes an engine that has the stock modules. Close it with `tussle_engine_close`.
//
// `options` is NULL or a JSON object: `cache` is a folder for compiled code, and `limits` raises or
// lowers limits by name.
//
// # Safety
// `options` ends in NUL. `engine` and `out` can be written.
TussleStatus tussle_engine_open(const char *options, TussleEngine *engine, char **out);

// Closes an engine. Its maps go on working.
TussleStatus tussle_engine_close(TussleEngine engine);

// Opens the map in a folder, which may take seconds if its modules have to be compiled. Close it
// with `tussle_map_close`.
//
// `options` is NULL or a JSON object with any of `state`, `seed`, `facts`, `grants`, `effects`,
// `text`, `watch`, `wait_for_rebuilds` and `fault_recordings`.
//
// # Safety
// `folder` and `options` end in NUL. `map` and `out` can be written.
TussleStatus tussle_map_open(TussleEngine engine,
                             const char *folder,
                             const char *options,
                             TussleMap *map,
                             char **out);

// Opens a map from bytes, which are copied. One of the files is "map.toml". The rest is as for
// `tussle_map_open`.
//
// # Safety
// `files` has `count` members, and `options` ends in NUL. `map` and `out` can be written.
TussleStatus tussle_map_open_files(TussleEngine engine,
                                   const struct TussleFile *files,
                                   size_t count,
                                   const char *options,
                                   TussleMap *map,
                                   char **out);

// Whether any module, or the engine itself, wants events of a `TUSSLE_EVENT_` kind. If not, there
// is no need to send them. It is false for a closed map.
bool tussle_map_wants(TussleMap map, uint32_t kind);

// As `tussle_map_wants`, for one event. It reads the event's `kind`, `subject` and `attacker`, which
// need only their ids, kinds and tags. `radius` gets -1 if the event is not wanted, and otherwise
// how far around the subject to list entities in `nearby`, which is 0 for none.
//
// # Safety
// `event` and all that it points to can be read. `radius` can be written.
TussleStatus tussle_map_interest(TussleMap map,
                                 const struct TussleEvent *event,
                                 double *radius);

// Sends one event. A tick moves the clock by one.
//
// Once a map has seen events of their size, this allocates only for `verdict->json`, a name or
// label of more than 23 bytes, and an item's tags and components. If the event is refused or the map is
// closed, the verdict is the event's own amount and stage, so it is safe to apply.
//
// # Safety
// `event` and all that it points to can be read. `verdict` can be written.
TussleStatus tussle_map_handle(TussleMap map,
                               const struct TussleEvent *event,
                               struct TussleVerdict *verdict);

// Makes a set that keeps at most `cap` texts alive. 256 suits most servers. Close it with
// `tussle_floating_close`.
//
// # Safety
// `texts` can be written.
TussleStatus tussle_floating_open(size_t cap, TussleFloatingTexts *texts);

// Starts a text moving. `display` is your own number for what shows it, and is not 0. If that makes
// too many, `evicted` gets the display of the oldest, for you to remove. Otherwise it gets 0.
//
// # Safety
// `motion` can be read, and `evicted` can be written.
TussleStatus tussle_floating_add(TussleFloatingTexts texts,
                                 const struct TussleMotion *motion,
                                 uint64_t display,
                                 uint64_t *evicted);

// Moves every text by one tick, and writes a frame for each. `count` gets how many. `capacity` is
// the room in `frames`, for which the set's `cap` is always enough.
//
// # Safety
// `frames` has room for `capacity` members, and `count` can be written.
TussleStatus tussle_floating_tick(TussleFloatingTexts texts,
                                  struct TussleFrame *frames,
                                  size_t capacity,
                                  size_t *count);

// Closes a set. Remove the displays that are left yourself.
TussleStatus tussle_floating_close(TussleFloatingTexts texts);

// The oldest log line of any engine, or NULL if there is none. Call it each tick until it is NULL.
// The newest 1,024 lines are kept, and none holds a control character.
//
// You own the line. `level` gets a `TUSSLE_LOG_` constant.
//
// # Safety
// `level` is NULL or can be written.
char *tussle_log_poll(uint32_t *level);

// Sends one event as JSON, of `length` bytes. `out` gets the outcome as JSON. Both are as in
// `tussle pipe`. A module's fault is part of the outcome, and not an error.
//
// # Safety
// `json` has `length` bytes. `out` can be written.
TussleStatus tussle_map_handle_json(TussleMap map, const char *json, size_t length, char **out);

// `out` gets a JSON object: the ids of the `modules`; the `commands` to register, each with
// `module`, `name`, `usage` and a `permission` that may be null; `warnings`, as strings; and the
// map's clock, `now`. Ask again after a reload. The warnings are also logged.
//
// # Safety
// `out` can be written.
TussleStatus tussle_map_describe(TussleMap map, char **out);

// `out` gets what each module has cost, as JSON.
//
// # Safety
// `out` can be written.
TussleStatus tussle_map_stats(TussleMap map, char **out);

// Starts to reload a map on another thread. The old modules run until the new ones are ready, and
// go on running if those do not load. A later event swaps them in.
TussleStatus tussle_map_reload(TussleMap map);

// As `tussle_map_reload`, from these files, which are copied.
//
// # Safety
// `files` has `count` members. `out` can be written.
TussleStatus tussle_map_reload_from(TussleMap map,
                                    const struct TussleFile *files,
                                    size_t count,
                                    char **out);

// How the last reload ended, once: `TUSSLE_OK`, an error, or `TUSSLE_NOTHING` if none has ended
// since you last asked. It includes those that `watch` starts.
//
// # Safety
// `out` can be written.
TussleStatus tussle_map_take_reload_result(TussleMap map, char **out);

// Waits for the reload under way, swaps it in, and says how it ended. This is for tools, and not
// for a game thread.
//
// # Safety
// `out` can be written.
TussleStatus tussle_map_wait_for_reload(TussleMap map, char **out);

// Starts to record events in a file, for `tussle replay`.
//
// # Safety
// `path` ends in NUL. `out` can be written.
TussleStatus tussle_map_record(TussleMap map, const char *path, char **out);

// Ends the recording, if there is one.
//
// # Safety
// `out` can be written.
TussleStatus tussle_map_stop_recording(TussleMap map, char **out);

// Saves a map's state and closes it, even if saving fails. A call under way on another thread
// ends first.
//
// # Safety
// `out` can be written.
TussleStatus tussle_map_close(TussleMap map, char **out);

// Waits until the map's state is on disk. Call it when the world is saved.
//
// # Safety
// `out` can be written.
TussleStatus tussle_map_flush(TussleMap map, char **out);

// `out` gets one entity's values and timers as JSON, to carry to another map or server. `id` is an
// integer or a UUID, written out.
//
// # Safety
// `id` ends in NUL. `out` can be written.
TussleStatus tussle_map_export_entity(TussleMap map, const char *id, char **out);

// Takes in what `tussle_map_export_entity` gave.
//
// # Safety
// `json` ends in NUL. `out` can be written.
TussleStatus tussle_map_import_entity(TussleMap map, const char *json, char **out);

// Frees the state of the mobs, and of the players who are away, that no event has been about for
// this many ticks. `out` gets the outcome of their removal, as JSON.
//
// # Safety
// `out` can be written.
TussleStatus tussle_map_prune(TussleMap map, uint64_t ticks, char **out);

// The number for a name. It is the same in every map and lasts as long as the process, so keep it.
//
// It is 0 if the name is NULL, is not UTF-8 or is over 256 bytes, or if there are already 262,144
// symbols. Send such an event as JSON instead.
//
// # Safety
// `name` ends in NUL.
TussleSymbol tussle_symbol(const char *name);

// Reads "tussle.toml" in a folder, and makes an engine. If there is no such file, it writes one,
// with a map that shows damage numbers. Close it with `tussle_worlds_close`.
//
// `options` is NULL or a JSON object that says what the game is like, with any of `facts`,
// `effects` and `text` as for `tussle_map_open`, and `floating_texts`, the most that a map shows at
// once. The rest comes from the file, though `cache` here overrides the file's.
//
// # Safety
// `folder` and `options` end in NUL. `worlds` and `out` can be written.
TussleStatus tussle_worlds_open(const char *folder,
                                const char *options,
                                TussleWorlds *worlds,
                                char **out);

// As `tussle_worlds_open`, but a mistake in the file is only logged. Worlds then run without rules,
// until it is mended and the operator reloads.
//
// # Safety
// `folder` and `options` end in NUL. `worlds` and `out` can be written.
TussleStatus tussle_worlds_start(const char *folder,
                                 const char *options,
                                 TussleWorlds *worlds,
                                 char **out);

// Says that a world is loaded, and gives its map, which is opened if need be. `map` gets 0 if no
// pattern matches the world or if there is an error: run that world without rules.
//
// Do not close the map. Worlds that share a map get the same handle: tick it once. Asking again is
// cheap and gives the same answer, until `tussle_worlds_command` reloads.
//
// # Safety
// `world` ends in NUL. `map` and `out` can be written.
TussleStatus tussle_worlds_load(TussleWorlds worlds, const char *world, TussleMap *map, char **out);

// `out` gets NULL if a world has no map, and otherwise a JSON object: the map's `name`; the path of
// its `state` file, which is null for an instance; and `prune_ticks`. Unless that is null, pass it
// to `tussle_map_prune` now and then.
//
// # Safety
// `world` ends in NUL. `out` can be written.
TussleStatus tussle_worlds_describe(TussleWorlds worlds, const char *world, char **out);

// Says that a world was unloaded. Its map is saved and closed if no other world has it, and an
// instance is discarded.
//
// # Safety
// `world` ends in NUL. `out` can be written.
TussleStatus tussle_worlds_unload(TussleWorlds worlds, const char *world, char **out);

// Runs the operator's command, given what was typed after `/tussle`: `status`, `check`, `reload`,
// `import`, `costs`, `record` or `stop`, and its arguments. `out` gets the reply, as lines of plain text.
// `check` and `import` end later, in a task `reply` or, for a host that takes no tasks, in the log.
//
// `reload` reads "tussle.toml" again and retries the maps that failed, so ask for each world's map
// afterwards.
//
// # Safety
// `arguments` ends in NUL. `out` can be written.
TussleStatus tussle_worlds_command(TussleWorlds worlds,
                                   const char *arguments,
                                   char **out);

// `out` gets the words that could stand in place of the last one typed after `/tussle`, one to a line.
//
// # Safety
// `arguments` ends in NUL. `out` can be written.
TussleStatus tussle_worlds_complete(TussleWorlds worlds,
                                    const char *arguments,
                                    char **out);

// Waits until every map's state is on disk. Call it when a world is saved.
//
// # Safety
// `out` can be written.
TussleStatus tussle_worlds_flush(TussleWorlds worlds, char **out);

// Saves and closes every map, and this handle, even if saving fails.
//
// # Safety
// `out` can be written.
TussleStatus tussle_worlds_close(TussleWorlds worlds, char **out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TUSSLE_H */
