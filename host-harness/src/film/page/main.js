// The controls, and the loop that draws.

import { canvas, drawArena, spot } from "./arena.js";
import { aim, camera, zoomBy } from "./camera.js";
import { byId, film, lookAt, sightings, timeAt, upTo } from "./film.js";
import { drawFighters, drawLog, drawMarks, drawWhy } from "./panels.js";
import { drawScreen } from "./screen.js";
import { plain, refill } from "./words.js";

const timeline = /** @type {HTMLInputElement} */ (byId("timeline"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const follow = /** @type {HTMLSelectElement} */ (byId("follow"));
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

let frame = 0;
let isPlaying = false;
/** The line of the log that is explained. */
let chosen = -1;
let lastDrawn = 0;
let request = 0;

/** @param {number} now */
function draw(now) {
  request = 0;
  const seconds = isPlaying ? Math.min(Math.max(now - lastDrawn, 0) / 1000, 0.25) : 0;
  const frames = 20 * seconds * Number(speed.value);
  [lastDrawn, frame] = [now, Math.min(frame + frames, film.last)];
  const [seen, size] = [sightings(frame), canvas.getBoundingClientRect()];
  aim(seen, frame, size, isPlaying ? Math.min(frames / 12, 0.9) : 1);
  drawArena(seen, frame, size, film.moments[chosen]);
  drawScreen(frame);
  drawFighters(seen);
  drawLog(frame, chosen);
  drawWhy(chosen);
  timeline.value = String(Math.floor(frame));
  refill(byId("time"), timeAt(frame), () => {
    timeline.ariaValueText = timeAt(frame);
    return [timeAt(frame)];
  });
  if (isPlaying && frame === film.last) play(false, false);
  else if (isPlaying) redraw();
}

function redraw() {
  if (!request) request = requestAnimationFrame(draw);
}

/** A pause is kept in the address, so that a reload shows the same moment. @param {boolean} plays */
function play(plays, isKept = !plays) {
  frame = plays && frame >= film.last ? 0 : Math.floor(frame);
  [isPlaying, lastDrawn] = [plays, performance.now()];
  Object.assign(byId("play"), { textContent: plays ? "Pause" : "Play" });
  history.replaceState(null, "", isKept ? `#${[frame, chosen, camera.follow]}` : "#");
  redraw();
}

/** @param {number} to */
function seek(to) {
  frame = Math.min(Math.max(to, 0), film.last);
  play(false);
}

/** @param {number} index */
function choose(index) {
  if (!film.moments[index]) return;
  chosen = index;
  seek(film.moments[index].at);
}

/** Chooses the next line of these sorts, or the one before. @param {1 | -1} way @param {RegExp} sorts */
function hop(way, sorts) {
  const isHere = film.moments[chosen]?.at === frame;
  let index = isHere ? chosen + way : upTo(film.moments, Math.ceil(frame) - 1) + Math.min(way, 0);
  while (film.moments[index] && !sorts.test(film.moments[index].sort)) index += way;
  choose(index);
}

/** @param {number} index */
function watch(index) {
  if (![...follow.options].some((option) => option.value === String(index)))
    follow.add(new Option(plain(lookAt(index, frame).name), String(index)));
  Object.assign(camera, { follow: index, pan: { x: 0, z: 0 } });
  follow.value = String(index);
  redraw();
}

/** @param {number} way */
function changeSpeed(way) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + way, 0), speed.length - 1);
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.classList.toggle("dark", isDark);
  byId("theme").textContent = isDark ? "Light" : "Dark";
  redraw();
}

const [HITS, MARKS] = [/hit|miss/, /step|phase|death|fault/];

/** By the key that does each. A button names its key. @type {Record<string, (far: boolean) => void>} */
const ACTIONS = {
  " ": () => play(!isPlaying),
  ArrowLeft: (far) => seek(Math.ceil(frame) - (far ? 20 : 1)),
  ArrowRight: (far) => seek(Math.floor(frame) + (far ? 20 : 1)),
  Home: () => seek(0),
  End: () => seek(film.last),
  p: () => hop(-1, HITS),
  n: () => hop(1, HITS),
  P: () => hop(-1, MARKS),
  N: () => hop(1, MARKS),
  "<": () => changeSpeed(-1),
  ">": () => changeSpeed(1),
  "+": () => zoomBy(1.25),
  "=": () => zoomBy(1.25),
  "-": () => zoomBy(0.8),
  t: () => setTheme(!document.documentElement.classList.contains("dark")),
};

addEventListener("keydown", (event) => {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  const isOwn =
    key === " "
      ? target.matches("button:not(#log *), summary, select")
      : key.length > 1 && target.matches("select");
  const line = target.closest("#log") && { ArrowUp: -1, ArrowDown: 1 }[key];
  if (ctrlKey || metaKey || altKey || isOwn || !(line || ACTIONS[key])) return;
  event.preventDefault();
  if (line) choose(Number(target.dataset.moment) + line);
  else ACTIONS[key](shiftKey);
  // The next key starts from the line with the focus, and may come before the next picture.
  drawLog(frame, chosen);
  redraw();
});

addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  /** @type {HTMLElement | null} */
  const control = target.closest("[data-key], [data-moment], [data-body]");
  const { key, moment, body } = control?.dataset ?? {};
  if (key) ACTIONS[key](event.shiftKey);
  if (moment) choose(Number(moment));
  if (body) watch(Number(body));
  // After a click, Space must play rather than press the same button again.
  if (event.detail && !control?.closest("#log")) control?.blur();
  redraw();
});

let dragged = 0;
canvas.addEventListener("pointerdown", () => {
  dragged = 0;
});
canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
  if (buttons !== 1) return;
  const [x, z] = [movementX, movementY].map((pixels) => pixels / camera.scale);
  const { pan } = camera;
  Object.assign(camera, { x: camera.x - x, z: camera.z - z, pan: { x: pan.x - x, z: pan.z - z } });
  dragged += Math.hypot(movementX, movementY);
  redraw();
});
// A click on a body chooses the last hit that it gave or took.
canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  /** @param {Sighting} it */
  const distance = (it) => Math.hypot(spot(it)[0] - offsetX, spot(it)[1] - offsetY);
  const [near] = sightings(frame).sort((a, b) => distance(a) - distance(b));
  if (dragged > 4 || !near || distance(near) > 30 + (near.look.width / 64) * camera.scale) return;
  const earlier = film.moments.slice(0, upTo(film.moments, frame));
  choose(earlier.findLastIndex((it) => HITS.test(it.sort) && [it.who, it.by].includes(near.index)));
});

timeline.max = String(film.last);
timeline.addEventListener("input", () => seek(Number(timeline.value)));
follow.addEventListener("change", () => {
  watch(Number(follow.value));
  play(isPlaying);
});
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
new ResizeObserver(redraw).observe(canvas);

film.bodies.forEach(({ player }, index) => {
  if (player || index === camera.follow) watch(index);
});
if (film.bodies.length) watch(film.follow ?? 0);
byId("length").textContent = timeAt(film.last);
setTheme(prefersDark.matches);
drawMarks();
const [kept, keptLine, keptBody] = location.hash.match(/-?\d+/g)?.map(Number) ?? [];
if (film.moments[keptLine]?.at <= kept) chosen = keptLine;
if (film.bodies[keptBody]) watch(keptBody);
seek(kept ?? film.start);
draw(0);
if (kept === undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches) play(true);
document.body.classList.add("ready");
