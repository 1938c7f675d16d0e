// Which part of the arena is in view.

import { film, poseAt } from "./film.js";

/** Those within this many blocks of the followed one are kept in view. */
const COMPANY = 22;

/** The blocks that are in view at least, and those added around the bodies. */
const LEAST = 15;
const MARGIN = 9;

export const camera = {
  x: 0,
  z: 0,
  /** Pixels to a block. */
  scale: 30,
  /** What the viewer has zoomed and dragged. */
  zoom: 1,
  pan: { x: 0, z: 0 },
  follow: film.follow ?? 0,
};

/**
 * Moves a share of the way to where it should be.
 * @param {Sighting[]} seen @param {number} frame @param {DOMRect} size @param {number} share
 */
export function aim(seen, frame, size, share) {
  const followed = seen.find((it) => it.index === camera.follow) ?? seen[0];
  const last = film.bodies[camera.follow];
  const centre = followed ?? (last ? poseAt(last.track, frame) : camera);
  const near = seen.filter((it) => Math.hypot(it.x - centre.x, it.z - centre.z) < COMPANY);
  const [across, along] = /** @type {const} */ (["x", "z"]).map((axis) => {
    const places = [centre, ...near].map((it) => it[axis]);
    const [low, high] = [Math.min, Math.max].map((end) => places.reduce((a, b) => end(a, b)));
    // Bars and titles cover the top.
    const middle = (low + high) / 2 - (axis === "z" ? MARGIN / 6 : 0);
    const way = middle + camera.pan[axis] - camera[axis];
    camera[axis] += Math.abs(way) > 2 * COMPANY ? way : way * share;
    return Math.max(high - low + MARGIN, LEAST);
  });
  const scale = Math.min(size.width / across, size.height / along) * camera.zoom;
  camera.scale += (scale - camera.scale) * (share < 1 ? share / 2 : 1);
}

/** @param {number} factor */
export function zoomBy(factor) {
  camera.zoom = Math.min(Math.max(camera.zoom * factor, 0.1), 5);
}
