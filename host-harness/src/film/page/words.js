// Makes elements and sentences. Whatever comes from the film is only ever set as text.

import { lookAt } from "./film.js";

/** @param {number} color */
export const hex = (color) => `#${color.toString(16).padStart(6, "0")}`;

/** @param {number} number */
export const figure = (number) => String(Number(number.toFixed(number < 100 ? 2 : 0)));

/** @param {Span[]} spans */
export const plain = (spans) => spans.map((span) => span.text).join("");

/** @param {string} tag @param {string} classes @param {(Node | string)[]} children */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children);
  return element;
}

const DECORATIONS = ["bold", "italic", "underlined", "struck", "obfuscated"];

/** A text in its own colours. @param {Span[]} spans @param {string} classes */
export function styled(spans, classes) {
  const parts = spans.map(({ text, color, marks = 0 }) => {
    const part = make("span", DECORATIONS.filter((_, bit) => (marks >> bit) & 1).join(" "), text);
    if (color !== undefined) part.style.color = hex(color);
    return part;
  });
  return make("div", classes, ...parts);
}

/** What a line of the log says. @param {Moment} moment */
export function sentence({ at, sort, who, by, amount = 0, text }) {
  /** @param {number} index */
  const name = (index) => make("bdi", "name", plain(lookAt(index, at).name));
  if (who === undefined) return [text];
  const number = make("b", sort, figure(amount));
  if (sort === "heal") return [name(who), " heals ", number];
  if (sort !== "hit" && sort !== "miss") return [name(who), ` ${text}`];
  const deed = by === undefined ? [name(who), " is hurt"] : [name(by), " hits ", name(who)];
  const how = /^(player|mob)_attack$/.test(text) ? "" : ` (${text.replaceAll("_", " ")})`;
  return sort === "hit" ? [...deed, " for ", number, how] : [...deed, how, ", but it is stopped"];
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills an element, unless it shows the same already.
 * @param {Element} element @param {unknown} key @param {() => (Node | string)[]} children
 */
export function refill(element, key, children) {
  const json = JSON.stringify(key);
  if (shown.get(element) === json) return;
  shown.set(element, json);
  element.replaceChildren(...children());
}
