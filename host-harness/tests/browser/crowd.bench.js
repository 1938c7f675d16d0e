// Five minutes of 10 players against 30 mobs with auras, warnings, projectiles and damage numbers:
// the size of the page, and how evenly it plays.

import { statSync } from "node:fs";
import { join } from "node:path";
import { close, drawn, folder, open, tussle, write } from "./browser.js";

write("map/map.toml", "rules = [{ module = 'mobs' }, { module = 'ouch' }]");
write(
  "map/mobs/crowd.toml",
  `[mobs.caster]
kind = "zombie"
name = "<gold>Caster"
health = 1000
rules.aura = { every = "5t", do = [{ particle = "flame", shape = "ring", radius = 0.4 }] }
rules.bolt = { every = "3s", if = "target", do = [{ launch = "bolt", at = "target" }] }
rules.cleave = { every = "7s", if = "target", do = [{ run = "cleave", at = "self", toward = "target" }] }
rules.fury = { on = "attack", chance = "30%", do = [{ amount = "amount * (1 + roll(0, 100) / 100)" }] }
rules.hide = { on = "hurt", if = "self.health_share < 90%", do = [{ amount = "amount * self.health_share / 9" }] }

[actions]
cleave = [
  { particle = "dust", color = "red", count = 1, places = { cone = 4, angle = 90, count = 20 } },
  { wait = "1s" },
  { damage = 2, to = "players", within = 4, cone = 90 },
]

[projectiles.bolt]
speed = 0.5
hits = "players"
trail = "witch"
hit = [{ damage = 1, type = "magic" }]
`,
);
const labels = Array.from({ length: 40 }, (_, index) => `e${index}`);
const entrances = labels.map((label, index) => {
  const position = `position = [${3 * (index % 10)}, 64, ${6 * Math.floor(index / 10)}]`;
  return index < 10
    ? `{ join = "${label}", health = 1e5, equipment.mainhand = "iron_sword", ${position} }`
    : `{ spawn = "${label}", kind = "zombie", tags = ["mobs.caster"], ${position} }`;
});
const fight = `{ fight = ${JSON.stringify(labels)}, skill = "average", ticks = "5m", expect.count.zombie = 30 }`;
write("crowd.toml", `step = [${[...entrances, fight].join(",\n")}]`);

let began = performance.now();
const lap = () => {
  const seconds = (performance.now() - began) / 1000;
  began = performance.now();
  return `${seconds.toFixed(1)} s`;
};
tussle("run", "map", "crowd.toml", "--html", "crowd.html");
const megabytes = statSync(join(folder, "crowd.html")).size / 1e6;
console.log(`the page is ${megabytes.toFixed(2)} MB, and is made in ${lap()}`);

const page = await open("crowd.html", { viewport: { width: 1280, height: 760 } });
await drawn(page);
console.log(`it opens in ${lap()}`);
await page.locator("#timeline").fill("5000");
await page.click("#play");
const gaps = await page.evaluate(async () => {
  const times = [];
  while (times.length <= 600) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]);
});
const late = gaps.filter((gap) => gap > 25).length;
const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
console.log(`it plays at ${rate.toFixed(0)} pictures a second, and ${late} of 600 come late`);
await close();
