// A board whose rows are variables: queens, crossed-out squares, and how many each row has left.

import { byId, svg } from "../elements.js";
import { GRID, Values, framedGrid, gridLines, onSquare } from "../values.js";

const ROOM_FOR_COUNTS = 20;

const tile = (attributes = {}) => svg("rect", { width: 100.2, height: 100.2, ...attributes });
const crown = () => svg("path", { class: "crown", d: byId("queen").getAttribute("d") });
const crossOf = (arm) =>
  svg("path", {
    class: "cross",
    d: `m${50 - arm} ${50 - arm} ${2 * arm} ${2 * arm}m0 ${-2 * arm} ${-2 * arm} ${2 * arm}`,
  });

const SQUARE_MARKS = {
  chosen: () => [crown()],
  forced: () => [crown()],
  leaving: () => [crown()],
  refused: () => [tile({ class: "tint" }), crown()],
  crossed: () => [crossOf(11)],
  crossing: () => [crossOf(21)],
};

export class View {
  #puzzle;
  #values;
  #marks = svg("g", {});
  #counts = svg("g", {});

  constructor(panel, puzzle, search) {
    const { values, colours, blocked = [] } = puzzle;
    const n = values.length;
    this.#puzzle = puzzle;
    this.#values = new Values(search);
    const squares = values.flatMap((_, row) =>
      values.map((_, column) =>
        colours
          ? onSquare(row, column, "", tile({ fill: colours[row][column] }))
          : onSquare(row, column, (row + column) % 2 ? "dark" : "light", tile()),
      ),
    );
    const closed = blocked.map(([row, column]) => onSquare(row, column, "blocked", tile()));
    const borders = colours ? gridLines(n, (row, column) => colours[row][column]) : [];
    this.picture = framedGrid(n, ROOM_FOR_COUNTS, ...squares, ...closed, ...borders, this.#marks);
    this.picture.classList.toggle("coloured", Boolean(colours));
    this.picture.append(this.#counts);
    panel.append(this.picture);
  }

  show(moment) {
    const { values, given = [] } = this.#puzzle;
    const { chosen, lookOf, roleOf, goneFrom, won } = this.#values.at(moment);
    const n = values.length;
    const marks = given
      .filter(([row]) => !chosen.has(row))
      .map((square) => onSquare(...square, "given", crown()));
    for (const [row, columns] of values.entries()) {
      for (const [value, column] of columns.entries()) {
        const look = lookOf(row, value);
        if (won && look === "chosen") marks.push(onSquare(row, column, "winner", tile()));
        if (SQUARE_MARKS[look]) marks.push(onSquare(row, column, look, ...SQUARE_MARKS[look]()));
      }
      const [role, box] = [roleOf(row), { class: "role", x: 4, y: 4, width: 92, height: 92, rx: 10 }];
      if (role === "clashing") marks.push(onSquare(row, columns[chosen.get(row)], role, svg("rect", box)));
      else if (role) marks.push(onSquare(row, 0, role, svg("rect", { ...box, width: n * 100 - 8 })));
    }
    this.#marks.replaceChildren(...marks);

    const side = (GRID.picture - GRID.margin - GRID.rim - ROOM_FOR_COUNTS) / n;
    const figure = (text, y) => svg("text", { class: "coordinate", x: GRID.picture - 14, y }, text);
    const counts = values.map((columns, row) =>
      figure(chosen.has(row) ? "" : columns.length - goneFrom(row), GRID.margin + (row + 0.5) * side + 4),
    );
    this.#counts.replaceChildren(...(side >= 11 ? [figure("left", 15), ...counts] : []));
    const names = [...chosen].map(([row, value]) => `(${row}, ${values[row][value]})`).join(", ");
    this.picture.setAttribute("aria-label", `The board. ${names ? `Queens on ${names}` : "No queens"}.`);
  }
}
