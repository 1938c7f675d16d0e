// The panels beside the arena: who is there, the log, and why a hit was what it was.

import { camera } from "./camera.js";
import { byId, film, timeAt, upTo } from "./film.js";
import { figure, make, plain, refill, sentence } from "./words.js";

/** How many lines of the log are in the page at once, and how many fighters. */
const WINDOW = 120;
const MOST_FIGHTERS = 60;

/** The first line of the log that is in the page, and the one that was last scrolled to. */
let first = 0;
let scrolledTo = -2;

/** @param {Sighting[]} seen */
export function drawFighters(seen) {
  /** @param {Sighting} it */
  const rank = (it) => (it.body.player ? 1e15 : it.most);
  const listed = [...seen].sort((a, b) => rank(b) - rank(a)).slice(0, MOST_FIGHTERS);
  const list = byId("fighters");
  refill(list, [camera.follow, listed.map((it) => [it.index, it.look.name])], () =>
    listed.map(({ body, look, index }) => {
      const name = make("bdi", "", plain(look.name));
      const row = make("div", body.player ? "player" : "mob", name, make("span", ""));
      row.dataset.body = String(index);
      row.classList.toggle("followed", index === camera.follow);
      return Object.assign(row, { title: body.label });
    }),
  );
  listed.forEach(({ health, most, look }, place) => {
    const row = /** @type {HTMLElement} */ (list.children[place]);
    const words = look.presence === "dead" ? "dead" : `${figure(health)} / ${figure(most)}`;
    refill(row.children[1], words, () => [words]);
    row.style.setProperty("--share", `${(100 * health) / most}%`);
  });
}

/** @param {number} frame @param {number} chosen */
export function drawLog(frame, chosen) {
  const log = byId("log");
  const last = upTo(film.moments, frame) - 1;
  const current = film.moments[chosen]?.at === frame ? chosen : last;
  if (current === scrolledTo) return;
  if (current < first + 10 || current >= first + WINDOW - 10)
    first = Math.max(current - WINDOW / 2, 0);
  const hadFocus = log.contains(document.activeElement);
  refill(log, first, () =>
    film.moments.slice(first, first + WINDOW).map((moment, place) => {
      const words = make("span", "", ...sentence(moment));
      const row = make("button", moment.sort, make("time", "", timeAt(moment.at)), words);
      row.dataset.moment = String(first + place);
      return row;
    }),
  );
  const rows = /** @type {HTMLElement[]} */ ([...log.children]);
  rows.forEach((row, place) => {
    const isCurrent = first + place === Math.max(current, 0);
    row.classList.toggle("later", first + place > last);
    Object.assign(row, { ariaCurrent: isCurrent ? "true" : null, tabIndex: isCurrent ? 0 : -1 });
    if (isCurrent) log.scrollTop = row.offsetTop - log.clientHeight * 0.6;
    if (isCurrent && hadFocus) row.focus({ preventScroll: true });
  });
  scrolledTo = current;
}

/** @param {Row} row */
function drawRow({ sort, module, step, value, place }) {
  const what = make("th", "", step);
  if (sort === "heading") return make("tr", sort, Object.assign(what, { colSpan: 2 }));
  if (module) what.append(make("small", "", place || `module ${module}`));
  const pieces = value
    .split("`")
    .map((piece, index) => (index % 2 ? make("code", "", piece) : piece));
  return make("tr", sort, what, make("td", "", ...pieces));
}

/** @param {number} chosen */
export function drawWhy(chosen) {
  const moment = film.moments[chosen];
  if (!moment) return;
  refill(byId("why"), chosen, () => [
    make("p", "", make("time", "", timeAt(moment.at)), " ", ...sentence(moment)),
    make("table", "", ...(moment.why ?? []).map((row) => drawRow(film.rows[row]))),
  ]);
}

/** Marks the timeline with steps, phases, deaths and faults. One of each sort has a place. */
export function drawMarks() {
  const taken = new Set();
  film.moments.forEach((moment, index) => {
    const { sort, at, who } = moment;
    if (!["step", "phase", "death", "fault"].includes(sort)) return;
    const classes = sort === "death" && !film.bodies[who ?? -1]?.player ? "death minor" : sort;
    const place = `${classes} ${Math.round((200 * at) / film.last)}`;
    if (taken.has(place)) return;
    taken.add(place);
    const title = `${timeAt(at)} ${make("p", "", ...sentence(moment)).textContent}`;
    const mark = Object.assign(make("button", classes), { title, ariaLabel: title, tabIndex: -1 });
    mark.dataset.moment = String(index);
    mark.style.left = `${(100 * at) / film.last}%`;
    byId("marks").append(mark);
  });
}
