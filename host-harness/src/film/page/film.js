// Reads the film, and looks up how things are in a frame.

export const GRAIN = 32;

/** How many frames a body takes to fade once it has died. */
export const FADING = 30;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @returns {Promise<Film>} */
async function unpack() {
  const bytes = Uint8Array.from(atob(byId("film").textContent), (byte) => byte.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

export const film = await unpack();

/** Turns differences into sums. @param {number[]} list @param {number} row */
function accumulate(list, row) {
  for (let index = row; index < list.length; index++) list[index] += list[index - row];
}
for (const { track } of [...film.bodies, ...film.shots]) accumulate(track, 5);
for (const { points } of film.bursts) accumulate(points, 2);

/**
 * How many of some sorted things have come by a frame.
 * @param {number} length @param {(index: number) => number} frameOf @param {number} frame
 */
function countBy(length, frameOf, frame) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (frameOf(middle) <= frame) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {{at: number}[]} list @param {number} frame */
export const upTo = (list, frame) => countBy(list.length, (index) => list[index].at, frame);

/**
 * Those that came in the frames up to this one.
 * @template {{at: number}} T @param {T[]} list @param {number} frame @param {number} frames
 */
export const lately = (list, frame, frames) =>
  list.slice(upTo(list, frame - frames), upTo(list, frame));

/** The game's tick. @param {number} frame */
export function tickAt(frame) {
  const next = countBy(film.clock.length, (index) => film.clock[index][0], frame);
  const [start, tick] = film.clock[next - 1];
  return Math.min(tick + frame - start, film.clock[next]?.[1] ?? tick);
}

/** The game's time, as `1:05.35`. @param {number} frame */
export function timeAt(frame) {
  const seconds = Math.floor(tickAt(frame)) / 20;
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const lead = hours ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes;
  return `${lead}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;
}

/** @param {Track} track @param {number} frame @returns {Pose} */
export function poseAt(track, frame) {
  const keys = track.length / 5;
  const next = countBy(keys, (key) => track[5 * key], frame);
  const [from, to] = [5 * Math.max(next - 1, 0), 5 * Math.min(next, keys - 1)];
  const share = from === to ? 0 : (frame - track[from]) / (track[to] - track[from]);
  const [x, y, z] = [1, 2, 3].map(
    (axis) => (track[from + axis] + (track[to + axis] - track[from + axis]) * share) / GRAIN,
  );
  const turn = ((track[to + 4] - track[from + 4] + 540) % 360) - 180;
  return { x, y, z, yaw: track[from + 4] + turn * share };
}

/** @param {number} index @param {number} frame */
export function lookAt(index, frame) {
  const { looks } = film.bodies[index];
  return looks[Math.max(upTo(looks, frame) - 1, 0)];
}

/** Everyone who is in the picture, and the dead players. @param {number} frame */
export function sightings(frame) {
  /** @type {Sighting[]} */
  const seen = [];
  film.bodies.forEach((body, index) => {
    const look = lookAt(index, frame);
    const hasFaded = look.presence === "dead" && !body.player && frame > look.at + FADING;
    if (look.at > frame || look.presence === "gone" || hasFaded) return;
    const changes = countBy(body.health.length, (change) => body.health[change][0], frame);
    const [, health, most] = body.health[Math.max(changes - 1, 0)];
    seen.push({ ...poseAt(body.track, frame), index, body, look, health, most });
  });
  return seen;
}
