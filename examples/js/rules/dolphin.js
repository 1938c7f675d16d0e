// Dolphins are tough, do damage by difficulty, and have their deaths announced if they have a name.

import * as effects from "tussle:rules/effects@1.1.0";
import * as entities from "tussle:rules/entities@1.1.0";
import * as event from "tussle:rules/event@1.1.0";
import * as setup from "tussle:rules/setup@1.1.0";
import * as symbols from "tussle:rules/symbols@1.1.0";
import * as texts from "tussle:rules/texts@1.1.0";
import * as verdict from "tussle:rules/verdict@1.1.0";

const DOLPHIN = "minecraft:dolphin";
const DAMAGE = { peaceful: 0, easy: 4, normal: 6, hard: 9 };

const PLAIN = { on: 0, off: 0 };
const AQUA = { ...PLAIN, color: 0x55ffff };
const YELLOW = { ...PLAIN, color: 0xffff55 };
const GOLD = { ...PLAIN, color: 0xffaa00 };

// Set by `start` and never changed: memory is only a cache.
let maxHealth = 0;
/** @type {Map<number, number>} Amounts by the symbol of a difficulty. */
const damage = new Map();

/** @type {(path: string, fallback: number) => number} */
function setting(path, fallback) {
  const value = setup.configNumber(path) ?? fallback;
  if (value < 0) {
    setup.reportConfig(path, "must be 0 or more", true);
  }
  return value;
}

export function start() {
  maxHealth = setting("max_health", 40);
  for (const [difficulty, amount] of Object.entries(DAMAGE)) {
    damage.set(symbols.intern(difficulty), setting(`damage.${difficulty}`, amount));
  }
  setup.subscribe("spawn", "kind", DOLPHIN, 0);
  setup.subscribe("hurt", "attacker-kind", DOLPHIN, 0);
  setup.subscribe("death", "kind", DOLPHIN, 0);
}

/** @param {number} mob */
export function onSpawn(mob) {
  if (event.reason() !== symbols.intern("loaded")) {
    // In this order, because a game refuses health above the maximum.
    effects.setAttribute(mob, "max_health", maxHealth);
    effects.setHealth(mob, maxHealth);
  }
}

export function onHurt() {
  const amount = damage.get(event.difficulty());
  if (amount !== undefined) {
    verdict.setAmount(amount, "base");
  }
}

/** Whoever is responsible and what they used, else the thing that struck. */
function writeCause() {
  const attacker = event.attacker();
  const killer = attacker ?? event.source();
  if (killer === undefined) {
    texts.write(" died", PLAIN);
    return;
  }
  texts.write(" was killed by ", PLAIN);
  texts.writeName(killer, YELLOW);
  const weapon = event.itemUsed();
  if (attacker !== undefined && weapon !== undefined) {
    texts.write(" using ", PLAIN);
    texts.open(GOLD);
    texts.hoverItem(weapon);
    texts.writeItemName(weapon, PLAIN);
    texts.close();
  }
}

/** @param {number} victim */
export function onDeath(victim) {
  if (!entities.name(victim)) {
    return;
  }
  const { x, y, z } = entities.position(victim);
  texts.writeName(victim, AQUA);
  writeCause();
  texts.write(` at ${[x, y, z].map((coordinate) => coordinate.toFixed(2)).join(", ")}`, PLAIN);
  effects.message(undefined, "chat", texts.finish());
}
