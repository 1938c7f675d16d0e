import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { checkout, close, drawn, open, tussle, write } from "./browser.js";

after(close);
tussle("run", join(checkout, "maps/dungeon"), "raid", "--html", "raid.html");

async function press(page, ...keys) {
  await drawn(page);
  for (const key of keys) await page.keyboard.press(key);
  await drawn(page);
}

const frame = async (page) => Number(await page.inputValue("#timeline"));

/** How many of the arena's pixels have exactly this colour. */
const pixels = (page, color) =>
  page.evaluate((color) => {
    const arena = document.getElementById("arena");
    const copy = new OffscreenCanvas(arena.width, arena.height).getContext("2d");
    copy.drawImage(arena, 0, 0);
    const { data } = copy.getImageData(0, 0, arena.width, arena.height);
    const all = new DataView(data.buffer);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += all.getUint32(at) >>> 8 === color;
    return count;
  }, color);

test("it plays to its end by itself, and fetches nothing", async () => {
  const page = await open("raid.html", { reducedMotion: "no-preference" });
  await press(page, ">", ">", ">");
  await page.waitForFunction(() => document.getElementById("play").textContent === "Play");
  assert.equal(await page.textContent("#time"), await page.textContent("#length"));
  assert.equal(await page.textContent("#chat > :last-child"), "The bell is silent.");
  assert.deepEqual(page.troubles, []);
});

test("the keyboard steps, jumps and pauses, and a reload keeps the place", async () => {
  const page = await open("raid.html");
  await press(page, "Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  assert.equal(await frame(page), 21);
  await press(page, "N");
  assert.match(await page.textContent("#why"), /phase toll.*keeper\.toml:\d+/);
  assert.equal(await page.textContent("#title"), "The bell tolls");
  await press(page, "n");
  const hit = await frame(page);
  await page.focus("#log [aria-current]");
  await press(page, "ArrowDown", "ArrowUp");
  assert.equal(await frame(page), hit);
  const why = await page.textContent("#why");
  await page.reload();
  await drawn(page);
  assert.deepEqual([await frame(page), await page.textContent("#why")], [hit, why]);
  await page.click("[data-key=n]");
  await press(page, "Space");
  await page.waitForFunction((hit) => document.getElementById("timeline").value > hit, hit);
  await press(page, "Space");
  assert.equal(await page.textContent("#play"), "Play");
  await press(page, "End", "Home");
  assert.equal(await frame(page), 0);
});

test("keys that come faster than pictures each move one line", async () => {
  const page = await open("raid.html");
  await press(page, "n");
  const line = async () => Number(await page.getAttribute("#log [aria-current]", "data-moment"));
  const start = await line();
  await page.focus("#log [aria-current]");
  await page.evaluate(() => {
    for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"])
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  });
  await drawn(page);
  assert.equal(await line(), start + 2);
});

test("a chosen hit shows its stages and rules, and a mark leads to its moment", async () => {
  const page = await open("raid.html");
  await page.locator("#log .hit", { hasText: "Alex hits The Bell Keeper" }).first().click();
  await drawn(page);
  const why = await page.textContent("#why");
  assert.match(why, /amount\s*6\s*rule oar_blade\s*mobs\/gate\.toml:33\s*weapon .* is false/);
  assert.match(why, /after armour\s*5\.9/);
  assert.equal(await page.locator("#marks .phase").count(), 3);
  await page.locator("#marks .phase").nth(1).click();
  await drawn(page);
  assert.equal(await page.textContent("#title"), "The water rises");
  assert.equal(await page.textContent("#bars"), "The Bell Keeper");
  assert.match(await page.textContent("#fighters"), /Tide Thrall Lv 1\s*14 \/ 14/);
});

test("a ring is drawn in its colour, and each player sees their own chat", async () => {
  write("map/map.toml", "rules = [{ module = 'mobs' }]");
  write(
    "map/mobs/a.toml",
    `rules.ring = { on = "damaged", do = [{ particle = "dust", color = "#12ab34", shape = "ring", radius = 3 },
      { message = "<gold>Ouch, \${self}", to = "self" }] }`,
  );
  write("ring.toml", "step = [{ join = 'Al' }, { join = 'Bo' }, { hit = 'Bo', amount = 1 }]");
  tussle("run", "map", "ring.toml", "--html", "ring.html");
  const page = await open("ring.html");
  await drawn(page);
  assert.equal(await pixels(page, 0x12ab34), 0);
  await press(page, "n");
  assert.ok((await pixels(page, 0x12ab34)) > 500);
  assert.equal(await page.textContent("#chat"), "");
  await page.selectOption("#follow", { label: "Bo" });
  await drawn(page);
  assert.equal(await page.textContent("#chat"), "Ouch, Bo");
  const color = await page.$eval("#chat span", (span) => getComputedStyle(span).color);
  assert.equal(color, "rgb(255, 170, 0)");
});

test("names and items stay text", async () => {
  const name = "</script><img src=x onerror=alert(1)>&lt;<!--";
  write("names/map.toml", "rules = [{ module = 'dolphin' }]");
  write(
    "names.toml",
    `description = '${name}'
    step = [{ join = 'a', name = '${name}', equipment.mainhand = { id = 'stick', name = '${name}' } },
      { spawn = 'b', kind = 'dolphin', name = '${name}', title = '${name}' }, { hit = 'b', by = 'a', amount = 99 }]`,
  );
  tussle("run", "names", "names.toml", "--html", "names.html");
  const page = await open("names.html");
  await press(page, "n");
  for (const place of ["h1", "#chat", "#fighters", "#log", "#why", "#follow"])
    assert.ok((await page.textContent(place)).includes(name), place);
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(page.troubles, []);
  const bare = await open("names.html", { javaScriptEnabled: false });
  assert.ok((await bare.textContent("noscript ul")).includes(`${name} dies`));
  assert.equal(await bare.locator("img").count(), 0);
});

test("it follows the system's light or dark, and fits a narrow window", async () => {
  const viewport = { width: 340, height: 700 };
  const floors = { light: 0xd9ddd6, dark: 0x20262e };
  for (const [colorScheme, other] of [
    ["light", "dark"],
    ["dark", "light"],
  ]) {
    const page = await open("raid.html", { colorScheme, viewport });
    await press(page, "n");
    assert.ok((await pixels(page, floors[colorScheme])) > 50000);
    await press(page, "t");
    assert.ok((await pixels(page, floors[other])) > 50000);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  }
});

test("the lab's page leads to a fight", async () => {
  const narrow = "--fights 3 --party 1 --loadout iron --difficulty easy".split(" ");
  tussle("sim", join(checkout, "maps/dolphins"), ...narrow, "--html", "lab #1.html");
  const page = await open("lab #1.html");
  await page.click("a:text('worst')");
  await press(page, "n");
  assert.equal(await page.textContent("h1"), "1 × iron against dolphin on easy");
  assert.match(await page.textContent("#why"), /hits/);
});
