// What the followed player has on their screen: boss bars, titles and chat.

import { camera } from "./camera.js";
import { byId, film, lately, upTo } from "./film.js";
import { make, refill, styled } from "./words.js";

const CHAT_LINES = 6;
const LONGEST_MESSAGE = 1200;

/** The changes to each bar, by its id and whom they are for. @type {Map<string, Bar[]>} */
const bars = new Map();
for (const bar of film.bars) {
  const key = `${bar.to} ${bar.id}`;
  bars.get(key)?.push(bar) ?? bars.set(key, [bar]);
}

/** @param {Bar} bar */
function drawBar({ text, progress, color, notches }) {
  const gauge = make("div", "gauge");
  gauge.dataset.color = color;
  gauge.style.cssText = `--share: ${100 * progress}%; --notches: ${notches}`;
  return make("div", "bar", styled(text ?? [], ""), gauge);
}

/** @param {number} frame */
export function drawScreen(frame) {
  const viewer = film.bodies[camera.follow]?.player ? camera.follow : film.follow;
  /** @param {{to: number | null}} it */
  const isTheirs = ({ to }) => to === null || to === viewer;

  /** @type {Map<string, Bar>} */
  const latest = new Map();
  for (const changes of bars.values()) {
    const bar = isTheirs(changes[0]) && changes[upTo(changes, frame) - 1];
    if (bar && bar.at >= (latest.get(bar.id)?.at ?? 0)) latest.set(bar.id, bar);
  }
  const showing = [...latest.values()].filter((bar) => bar.text).slice(0, 4);
  refill(byId("bars"), showing, () => showing.map(drawBar));

  const messages = lately(film.messages, frame, LONGEST_MESSAGE).filter(isTheirs);
  for (const channel of ["chat", "title", "subtitle", "action_bar"]) {
    const lines = messages
      .filter((it) => it.channel === channel)
      .slice(channel === "chat" ? -CHAT_LINES : -1)
      .filter((it) => frame < it.at + it.frames);
    refill(byId(channel), lines, () =>
      lines.map(({ text, hover = "" }) => Object.assign(styled(text, "line"), { title: hover })),
    );
  }
}
