// What is chosen and what is crossed out at each position, for the views of a problem.
//
// A variable is its index, and a value is its position among the variable's values.

import { svg } from "./elements.js";

export class Values {
  // For each position, a list `{ pairs, earlier }` of the crossings out that are in force.
  #crossings = [null];

  constructor(search) {
    const saved = [];
    let list = null;
    for (let position = 1; position <= search.length; position++) {
      const { kind, crossed_out } = search.labelAt(position).scene;
      if (kind === "place") saved.push(list);
      if (kind === "backtrack") list = saved.pop();
      if (kind === "cross_out") list = { pairs: crossed_out, earlier: list };
      this.#crossings.push(list);
    }
  }

  at({ position, label, standing }) {
    const step = label.scene ?? {};
    const chosen = new Map(standing.map(({ label: { scene } }) => [scene.variable, scene.value]));
    const gone = new Map();
    const note = (pairs, look) => {
      for (const [variable, value] of pairs) {
        if (!gone.has(variable)) gone.set(variable, new Map());
        gone.get(variable).set(value, look);
      }
    };
    for (let list = this.#crossings[position]; list; list = list.earlier) note(list.pairs, "crossed");
    note(step.crossed_out ?? [], "crossing");

    /** "open", "chosen", "unused", "crossed", "crossing", "refused", "leaving" or "forced". */
    function lookOf(variable, value) {
      if (chosen.get(variable) === value) return "chosen";
      if (step.variable === variable && step.value === value) {
        return { prune: "refused", backtrack: "leaving", cross_out: "forced" }[step.kind];
      }
      return chosen.has(variable) ? "unused" : (gone.get(variable)?.get(value) ?? "open");
    }

    /** "current", "emptied", "clashing" or nothing. */
    function roleOf(variable) {
      if (step.other === variable) return chosen.has(variable) ? "clashing" : "emptied";
      return step.variable === variable && step.kind !== "solution" ? "current" : "";
    }

    const goneFrom = (variable) => gone.get(variable)?.size ?? 0;
    return { chosen, lookOf, roleOf, goneFrom, won: step.kind === "solution" };
  }
}

// A grid's frame is measured in the picture's units, and its squares in those of the queen's path.
export const GRID = { picture: 330, margin: 22, rim: 7, square: 100 };

export const onSquare = (row, column, className, ...children) =>
  svg(
    "g",
    { class: className, transform: `translate(${column * GRID.square} ${row * GRID.square})` },
    ...children,
  );

/** A frame with coordinates around n by n squares, and `extra` room on its right. */
export function framedGrid(n, extra, ...layers) {
  const { picture, margin, rim, square } = GRID;
  const side = (picture - margin - rim - extra) / Math.max(n, 1);
  const height = picture - extra;
  const coordinates = [];
  for (let index = 0; index < n; index += Math.ceil(17 / side)) {
    const middle = margin + (index + 0.5) * side;
    coordinates.push(
      svg("text", { class: "coordinate", x: middle, y: 15 }, index),
      svg("text", { class: "coordinate", x: margin / 2, y: middle + 4 }, index),
    );
  }
  return svg(
    "svg",
    { id: "values", role: "img", viewBox: `0 0 ${picture} ${height}` },
    svg("rect", { class: "frame", width: picture, height, rx: 9 }),
    ...coordinates,
    svg("g", { transform: `translate(${margin} ${margin})scale(${side / square})` }, ...layers),
  );
}

/** Thin lines between squares, and thick ones where `areaOf(row, column)` changes. */
export function gridLines(n, areaOf) {
  let [thin, thick] = ["", ""];
  for (let line = 1; line < n; line++) {
    thin += `M${line * 100} 0v${n * 100}M0 ${line * 100}h${n * 100}`;
    for (let along = 0; along < n; along++) {
      if (areaOf(line, along) !== areaOf(line - 1, along)) thick += `M${along * 100} ${line * 100}h100`;
      if (areaOf(along, line) !== areaOf(along, line - 1)) thick += `M${line * 100} ${along * 100}v100`;
    }
  }
  return [svg("path", { class: "thin", d: thin }), svg("path", { class: "thick", d: thick })];
}
