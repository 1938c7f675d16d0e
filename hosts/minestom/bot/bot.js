// A Minecraft client that the tests steer. It prints a line for each thing that it sees, and obeys
// the lines that it is given. Usage: node bot.js PORT NAME

import { createInterface } from "node:readline";
import mineflayer from "mineflayer";

const [port, username] = process.argv.slice(2);
const bot = mineflayer.createBot({
  host: "127.0.0.1",
  port: Number(port),
  username,
  auth: "offline",
  version: "1.21.11",
});

// Places in an entity's metadata.
const HEALTH_INDEX = 9;
const TEXT_INDEX = 23;

/** Packets that are printed as they are, for the effects that mineflayer does not interpret. */
const PRINTED_PACKETS = new Set([
  "action_bar",
  "boss_bar",
  "entity_effect",
  "entity_equipment",
  "hurt_animation",
  "open_window",
  "set_title_subtitle",
  "set_title_text",
  "sound_effect",
  "update_time",
  "world_particles",
]);

const json = (value) => JSON.stringify(value, (_, part) => (typeof part === "bigint" ? Number(part) : part));
const see = (...words) => console.log(words.join(" "));

const displayed = new WeakSet();

bot.once("spawn", () => see("joined"));
bot.on("health", () => see("health", bot.health));
bot.on("message", (message) => see("chat", json(message.toString()), json(message.json)));
bot.on("entitySpawn", (entity) => see("spawned", entity.name));
bot.on("entityDead", (entity) => see("died", entity.name));
bot.on("entityGone", (entity) => see("gone", entity.name));
bot.on("windowOpen", (window) =>
  see("window", json(window.slots.slice(0, window.inventoryStart).map((slot) => slot?.name))),
);
bot.once("spawn", () => bot.inventory.on("updateSlot", (_slot, _old, item) => item && see("has", item.name)));
bot.on("windowClose", () => see("closed"));
bot.on("entityUpdate", (entity) => {
  if (entity.name === "text_display" && entity.metadata[TEXT_INDEX] && !displayed.has(entity)) {
    displayed.add(entity);
    see("display", words(entity.metadata[TEXT_INDEX]));
  } else if (entity.type !== "player" && entity.metadata[HEALTH_INDEX] !== undefined) {
    see("mob", entity.name, entity.metadata[HEALTH_INDEX]);
  }
});
bot._client.on("packet", (packet, { name }) => {
  if (PRINTED_PACKETS.has(name)) see(name, json(packet));
  // The packet adds 1 to the attacker's id, so that 0 can mean nobody.
  if (name === "damage_event")
    see("struck", bot.entities[packet.entityId]?.name, "by", bot.entities[packet.sourceCauseId - 1]?.name);
});
bot.on("kicked", (reason) => see("kicked", json(reason)));
bot.on("error", (error) => see("error", error.stack));
bot.on("end", () => process.exit());

/** The words of a text component that came as NBT. */
function words({ type, value }) {
  if (type === "string") return value;
  const children = value.extra?.value.value ?? [];
  return (
    (value.text?.value ?? "") + children.map((child) => words({ type: value.extra.value.type, value: child })).join("")
  );
}

/** The ticks between blows, in which a sword is ready again. */
const SWING_TICKS = 14;
const REACH = 3;

const nearest = (kind) => bot.nearestEntity((entity) => entity.name === kind);

/** Walks for a tick towards a place, unless it is within a distance. Returns whether it is. */
async function approach(place, distance) {
  const isThere = bot.entity.position.xzDistanceTo(place) <= distance;
  await bot.lookAt(place.offset(0, bot.entity.eyeHeight, 0), true);
  bot.setControlState("forward", !isThere);
  bot.setControlState("sprint", !isThere);
  await bot.waitForTicks(1);
  return isThere;
}

const orders = {
  say: (text) => bot.chat(text),
  // Prints each line that the server's suggestions would make of what is typed.
  complete(text) {
    bot._client.once("tab_complete", ({ start, length, matches }) => {
      const lines = matches.map(({ match }) => text.slice(0, start) + match + text.slice(start + length));
      see("completed", lines.join("|"));
    });
    bot._client.write("tab_complete", { transactionId: 1, text });
  },
  attack: (kind) => bot.attack(nearest(kind)),
  // Attacks until the mob is dead, and waits between blows for the weapon to be ready.
  kill(kind) {
    const mob = nearest(kind);
    const blows = setInterval(() => (mob.metadata[HEALTH_INDEX] > 0 ? bot.attack(mob) : clearInterval(blows)), 1000);
  },
  // The same, but it follows the mob.
  async hunt(kind) {
    const mob = nearest(kind);
    for (let rest = 0; mob.isValid && mob.metadata[HEALTH_INDEX] > 0; rest--) {
      await approach(mob.position, REACH - 1);
      if (rest <= 0 && bot.entity.position.distanceTo(mob.position) <= REACH) {
        bot.attack(mob);
        rest = SWING_TICKS;
      }
    }
    bot.clearControlStates();
  },
  async walk(place) {
    const [x, z] = place.split(" ").map(Number);
    const goal = bot.entity.position.clone().set(x, bot.entity.position.y, z);
    while (!(await approach(goal, 0.5)));
    see("arrived", place);
  },
  rightClick: (kind) => bot.activateEntityAt(nearest(kind), nearest(kind).position),
  // The place is `torso` unless another follows the name, such as `hand`.
  wear(words) {
    const [name, place = "torso"] = words.split(" ");
    const item = bot.inventory.items().find((each) => each.name === name);
    bot.equip(item, place).then(() => see("wearing", name));
  },
  shiftClick: (slot) => bot.clickWindow(Number(slot), 0, 1).catch((error) => see("error", error.message)),
};

createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [order, ...rest] = line.split(" ");
    orders[order](rest.join(" "));
  })
  .on("close", () => bot.quit());
