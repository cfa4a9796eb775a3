// Any problem: a row for each variable, with its values. A large one is shown a page at a time.

import { svg } from "../elements.js";
import { Values } from "../values.js";
import { fitted, numeral, placesOf } from "../wording.js";

// In the picture's units.
const TABLE_WIDTH = 330;
const TABLE_HEADING = 24;
const TABLE_LETTER = 6.7;
const ROOM_FOR_LEFT = 38;

const MOST_ROWS = 14;
const LONGEST_NAME = 11;
const LONGEST_VALUE = 8;

/** The first index of the page of `size` items that holds `index`. */
const pageStart = (index, size, length) =>
  Math.max(Math.min(Math.floor(index / size) * size, length - size), 0);
const widest = (texts, most) =>
  Math.min(
    texts.reduce((places, text) => Math.max(places, placesOf(text)), 1),
    most,
  );

export class View {
  picture = svg("svg", { id: "values", role: "img" });
  #table;
  #values;
  #nameWidth;
  #rowHeight;
  #height;

  constructor(panel, table, search) {
    this.#table = table;
    this.#values = new Values(search);
    const shown = Math.min(table.rows.length, MOST_ROWS);
    const names = table.rows.map(([, name]) => name);
    this.#nameWidth = widest(names, LONGEST_NAME) * TABLE_LETTER + 20;
    this.#rowHeight = Math.min(Math.floor(300 / shown), 30);
    this.#height = TABLE_HEADING + shown * this.#rowHeight + 6;
    for (const domain of Object.values(table.domains)) {
      const texts = domain.values.map(([, text]) => text);
      domain.places = widest(texts, LONGEST_VALUE);
    }
    this.picture.setAttribute("viewBox", `0 0 ${TABLE_WIDTH} ${this.#height}`);
    panel.append(this.picture);
  }

  show(moment) {
    const { rows, size } = this.#table;
    const state = this.#values.at(moment);
    const step = moment.label.scene ?? {};
    const current = rows.findIndex(([variable]) => variable === step.variable);
    const first = pageStart(current, MOST_ROWS, rows.length);
    const page = rows.slice(first, first + MOST_ROWS);
    const caption =
      size > page.length ? `${page.length} of ${numeral(size)} variables` : "Variables and their values";
    this.picture.replaceChildren(
      svg("rect", { class: "backdrop", width: TABLE_WIDTH, height: this.#height, rx: 9 }),
      svg("text", { class: "caption start", x: 10, y: 16 }, caption),
      svg("text", { class: "caption end", x: TABLE_WIDTH - 10, y: 16 }, "left"),
      ...page.map((row, index) => this.#row(row, index, state, step)),
    );
    this.picture.setAttribute("aria-label", `The variables. ${state.chosen.size} of ${size} are chosen.`);
  }

  #row([variable, name, number], index, { chosen, lookOf, roleOf, goneFrom, won }, step) {
    const { size, values, places } = this.#table.domains[number];
    const [height, width] = [this.#rowHeight, Math.max(places * TABLE_LETTER + 10, 21)];
    const room = Math.floor((TABLE_WIDTH - this.#nameWidth - ROOM_FOR_LEFT) / width);
    const count = size > room ? room - 1 : room;
    const focus = step.variable === variable ? step.value : chosen.get(variable);
    const isOpen = ([value]) => lookOf(variable, value) !== "crossed";
    const place = values.findIndex(focus === undefined ? isOpen : ([value]) => value === focus);
    const first = pageStart(place, count, values.length);
    const y = height / 2 + 4;
    const chips = values.slice(first, first + count).map(([value, text], at) => {
      const look = lookOf(variable, value);
      const struck = ["crossed", "crossing", "refused"].includes(look);
      return svg(
        "g",
        {
          class: `chip ${look}${won ? " won" : ""}`,
          transform: `translate(${this.#nameWidth + at * width} 0)`,
        },
        svg("title", {}, text),
        svg("rect", { y: height / 2 - 8.5, width: width - 3, height: 17, rx: 4 }),
        svg("text", { x: width / 2 - 1.5, y }, fitted(text, places)),
        ...(struck ? [svg("path", { d: `M2 ${height / 2 + 6}l${width - 7}-12` })] : []),
      );
    });
    const more = size > count ? [svg("text", { x: this.#nameWidth + count * width + 8, y }, "\u2026")] : [];
    const left = chosen.has(variable) ? "" : numeral(size - goneFrom(variable));
    return svg(
      "g",
      { class: `variable ${roleOf(variable)}`, transform: `translate(0 ${TABLE_HEADING + index * height})` },
      svg("rect", {
        class: roleOf(variable) ? "role" : "plain",
        x: 4,
        width: TABLE_WIDTH - 8,
        height,
        rx: 6,
      }),
      svg("text", { class: "start", x: 10, y }, svg("title", {}, name), fitted(name, LONGEST_NAME)),
      ...chips,
      ...more,
      svg("text", { class: "caption end", x: TABLE_WIDTH - 10, y }, left),
    );
  }
}
