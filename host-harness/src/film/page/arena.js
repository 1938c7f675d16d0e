// Draws the arena from above. North is up, so x grows to the right and z downwards.

import { camera } from "./camera.js";
import { byId, FADING, film, GRAIN, lately, lookAt, poseAt, tickAt, upTo } from "./film.js";
import { figure, hex, plain } from "./words.js";

export const canvas = /** @type {HTMLCanvasElement} */ (byId("arena"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** For how many frames each is seen. */
const PARTICLE_FRAMES = 32;
const NUMBER_FRAMES = 24;
const STRIKE_FRAMES = 5;

/** The most names and numbers in one picture. */
const MOST_LABELS = 16;
const MOST_NUMBERS = 80;

const [PLAYER, MOB, HURT, HEALED] = ["#3b8cf5", "#e0603a", "#ff4d4d", "#43d675"];
const longestFloat = film.floats.reduce((most, it) => Math.max(most, Math.min(it.frames, 200)), 0);
let theme = { floor: "", grid: "", ink: "", rim: "" };
let view = new DOMRect();

/** Where a place is on the canvas. @param {{x: number, z: number}} place */
export const spot = ({ x, z }) => [
  (x - camera.x) * camera.scale + view.width / 2,
  (z - camera.z) * camera.scale + view.height / 2,
];

/** @param {number} x @param {number} y @param {number} radius @param {string} color */
function disc(x, y, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {number[][]} points @param {string} color @param {number} width */
function line(points, color, width) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  pen.stroke();
}

/** Centred, on a dark outline. @param {Span[]} spans @param {number[]} at @param {number} size */
function write(spans, [x, y], size, usual = "#fff") {
  Object.assign(pen, { font: `600 ${size}px system-ui`, strokeStyle: "#111", lineWidth: 3 });
  const cut = plain(spans).length > 40 ? [{ text: `${plain(spans).slice(0, 39)}…` }] : spans;
  let left = x - pen.measureText(plain(cut)).width / 2;
  for (const { text, color } of /** @type {Span[]} */ (cut)) {
    pen.fillStyle = color === undefined ? usual : hex(color);
    pen.strokeText(text, left, y);
    pen.fillText(text, left, y);
    left += pen.measureText(text).width;
  }
}

/** @param {number} frame */
function drawGround(frame) {
  pen.fillStyle = theme.floor;
  pen.fillRect(0, 0, view.width, view.height);
  const tick = tickAt(frame);
  for (const { until, corners, color, is_wall } of film.tiles.slice(0, upTo(film.tiles, frame))) {
    if (until !== null && until <= tick) continue;
    const [left, top] = spot({ x: corners[0], z: corners[1] }).map((it) => Math.max(it, -9));
    const [right, bottom] = spot({ x: corners[2] + 1, z: corners[3] + 1 });
    if (right < 0 || bottom < 0) continue;
    pen.globalAlpha = is_wall || color === null ? 1 : 0.4;
    pen.fillStyle = color === null ? theme.floor : hex(color);
    pen.fillRect(left, top, Math.min(right - left, 1e4), Math.min(bottom - top, 1e4));
  }
  pen.globalAlpha = 1;
  const gap = camera.scale * (camera.scale < 10 ? 8 : 1);
  const [x, y] = spot({ x: 0, z: 0 });
  pen.fillStyle = theme.grid;
  for (let at = x % gap; gap > 4 && at < view.width; at += gap) pen.fillRect(at, 0, 1, view.height);
  for (let at = y % gap; gap > 4 && at < view.height; at += gap) pen.fillRect(0, at, view.width, 1);
}

/** @param {number} frame */
function drawParticles(frame) {
  for (const { at, look, points } of lately(film.bursts, frame, PARTICLE_FRAMES)) {
    const { color, dots, spread, size } = film.looks[look];
    const life = points.length < 10 ? PARTICLE_FRAMES / 3 : PARTICLE_FRAMES;
    if (frame - at >= life) continue;
    const radius = Math.max(1.5, (camera.scale * size) / (dots > 1 ? 170 : 95));
    pen.globalAlpha = 1 - ((frame - at) / life) ** 3;
    const [[left, top], grain] = [spot({ x: 0, z: 0 }), camera.scale / GRAIN];
    // On a light floor, a pale particle needs a dark rim.
    for (const rim of theme.rim === "none" || dots * points.length > 400 ? [0] : [1, 0]) {
      const half = radius + rim;
      pen.fillStyle = rim ? theme.rim : hex(color);
      for (let index = 0; index < (dots * points.length) / 2; index++) {
        const point = 2 * Math.floor(index / dots);
        const reach = spread * Math.sqrt(((index + at) * 0.618) % 1);
        const x = left + grain * (points[point] + reach * Math.cos((index + at) * 2.4));
        const y = top + grain * (points[point + 1] + reach * Math.sin((index + at) * 2.4));
        if (x > 0 && y > 0 && x < view.width && y < view.height)
          pen.fillRect(x - half, y - half, 2 * half, 2 * half);
      }
    }
  }
  for (const { at, position, radius } of lately(film.blasts, frame, 10)) {
    const [x, y] = spot({ x: position[0] / GRAIN, z: position[1] / GRAIN });
    pen.globalAlpha = 0.5 * (1 - (frame - at) / 10);
    disc(x, y, (radius / GRAIN) * camera.scale * Math.min(1, 0.4 + (frame - at) / 5), "#ffa53d");
  }
  pen.globalAlpha = 1;
}

/** @param {Sighting} it */
const radiusOf = (it) => Math.min(Math.max((it.look.width / GRAIN / 2) * camera.scale, 5), 2000);

/** @param {Sighting} it @param {number} frame @param {boolean} isHurt */
function drawBody(it, frame, isHurt) {
  const [[x, y], radius] = [spot(it), radiusOf(it)];
  const isDead = it.look.presence === "dead";
  pen.globalAlpha = isDead ? Math.max(1 - (frame - it.look.at) / FADING, 0.5 * +it.body.player) : 1;
  const facing = ((it.yaw + 90) * Math.PI) / 180;
  /** @param {number} turn @param {number} reach */
  const rim = (turn, reach) => [
    x + Math.cos(facing + turn) * reach,
    y + Math.sin(facing + turn) * reach,
  ];
  if (isDead) {
    for (const turn of [0.8, -0.8]) line([rim(turn, radius), rim(turn, -radius)], theme.ink, 3);
  } else {
    line([rim(-0.7, radius), rim(0, radius + 7), rim(0.7, radius)], theme.ink, 2);
    pen.fillStyle = theme.ink;
    pen.fill();
    disc(x, y, radius + (it.index === camera.follow ? 3 : 1.5), theme.ink);
    disc(x, y, radius, isHurt ? "#fff" : it.body.player ? PLAYER : MOB);
  }
  pen.globalAlpha = 1;
}

/** A name is left out if it would lie on one of those `taken`. @param {Sighting} it @param {number[][]} taken */
function drawLabel(it, taken) {
  const [[x, y], radius] = [spot(it), radiusOf(it)];
  const [width, top] = [Math.min(Math.max(2.4 * radius, 22), 90), y - radius - 13];
  const share = Math.min(Math.max(it.health / it.most, 0), 1);
  pen.fillStyle = "#111";
  pen.fillRect(x - width / 2 - 1, top - 1, width + 2, 6);
  pen.fillStyle = share > 0.5 ? HEALED : share > 0.25 ? "#f5c542" : HURT;
  pen.fillRect(x - width / 2, top, width * share, 4);
  const half = 3.6 * Math.min(plain(it.look.name).length, 40);
  /** @param {number[]} other */
  const overlaps = (other) =>
    Math.abs(other[0] - x) < other[2] + half && Math.abs(other[1] - top) < 18;
  if (taken.length >= MOST_LABELS || taken.some(overlaps)) return;
  taken.push([x, top, half]);
  write(it.look.name, [x, top - 5], 12);
  write([{ text: it.look.states.join(", ") }], [x, y + radius + 19], 10, "#ffe08a");
}

/** @param {number} frame */
function drawShots(frame) {
  for (const { until, color, radius, track } of film.shots.slice(0, upTo(film.shots, frame))) {
    if (until < frame) continue;
    const [head, tail] = [frame, frame - 0.6].map((when) => spot(poseAt(track, when)));
    const size = Math.min((radius / GRAIN) * camera.scale, 2000);
    line([tail, head], hex(color), radius ? Math.min(size, 6) : 3);
    pen.globalAlpha = 0.3;
    disc(head[0], head[1], size, hex(color));
    pen.globalAlpha = 1;
    disc(head[0], head[1], Math.min(Math.max(size / 2, 2), 6), radius ? hex(color) : theme.ink);
  }
}

/** Rules' own floating texts take the place of the page's numbers. @param {number} frame */
function drawNumbers(frame) {
  const floats = lately(film.floats, frame, longestFloat);
  const moments = lately(film.moments, frame, NUMBER_FRAMES).slice(-MOST_NUMBERS);
  const first = upTo(film.moments, frame) - moments.length;
  for (const [place, { at, sort, who, amount }] of moments.entries()) {
    if (who === undefined || !amount || floats.some((it) => it.at === at)) continue;
    const [x, y] = spot(poseAt(film.bodies[who].track, frame));
    const aside = (lookAt(who, at).width / GRAIN / 2) * camera.scale + 24;
    const [age, slot] = [(frame - at) / NUMBER_FRAMES, (first + place) % 4];
    const side = slot % 2 ? 1 : -1;
    const text = `${sort === "heal" ? "+" : "−"}${figure(amount)}`;
    const color = sort === "heal" ? HEALED : film.bodies[who].player ? HURT : "#ffd34d";
    pen.globalAlpha = 1 - age ** 4;
    write(
      [{ text }],
      [x + side * (aside + 22 * age), y + (slot < 2 ? 8 : 26) - 20 * age],
      16,
      color,
    );
  }
  pen.globalAlpha = 1;
  for (const { at, text, position, velocity, drag, gravity, ...it } of floats.slice(-200)) {
    if (frame - at >= it.frames || it.hidden_from === camera.follow) continue;
    const [place, speed] = [[position[0] / GRAIN, 0, position[1] / GRAIN], [...velocity]];
    for (let left = frame - at; left > 0; left--) {
      for (const axis of [0, 1, 2]) {
        place[axis] += speed[axis] * Math.min(left, 1);
        speed[axis] = speed[axis] * drag - (axis === 1 ? gravity : 0);
      }
    }
    write(text, spot({ x: place[0], z: place[2] - place[1] / 2 }), 15);
  }
}

/** @param {Sighting[]} seen @param {number} frame @param {DOMRect} size @param {Moment} [chosen] */
export function drawArena(seen, frame, size, chosen) {
  const style = getComputedStyle(canvas);
  const [floor, grid, ink, rim] = ["floor", "grid", "ink", "rim"].map((name) =>
    style.getPropertyValue(`--${name}`),
  );
  [theme, view] = [{ floor, grid, ink, rim }, size];
  const [width, height] = [size.width, size.height].map((it) => Math.round(it * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  Object.assign(pen, { lineJoin: "round", lineCap: "round" });
  drawGround(frame);
  drawParticles(frame);

  const hits = lately(film.moments, frame, STRIKE_FRAMES).filter((it) => it.sort === "hit");
  for (const { who, by } of chosen?.at === frame ? [...hits, chosen] : hits) {
    if (who === undefined || by === undefined) continue;
    const ends = [who, by].map((index) => spot(poseAt(film.bodies[index].track, frame)));
    line(ends, film.bodies[by].player ? `${PLAYER}b0` : `${HURT}b0`, 3);
  }
  const hurt = new Set(hits.filter((it) => frame - it.at < 2).map((it) => it.who));
  /** @param {Sighting} it */
  const isInView = (it) => {
    const [x, y] = spot(it).map((axis, index) =>
      Math.abs(axis - [view.width, view.height][index] / 2),
    );
    return x < view.width / 2 + radiusOf(it) + 40 && y < view.height / 2 + radiusOf(it) + 40;
  };
  const inView = seen.filter(isInView);
  for (const it of inView) drawBody(it, frame, hurt.has(it.index) && chosen?.at !== frame);
  drawShots(frame);
  /** @type {number[][]} */
  const taken = [];
  const living = inView.filter((it) => it.look.presence === "here");
  living.sort((a, b) => +b.body.player - +a.body.player || b.most - a.most);
  for (const it of living) drawLabel(it, taken);
  drawNumbers(frame);
}
