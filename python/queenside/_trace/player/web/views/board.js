// The board: queens, attacked squares, what the current step did, and any flags or masks.
//
// It knows no rules. A queen's scene names the lines that she holds, and `cells` lists their cells.

import { byId, svg } from "../elements.js";

// The frame is measured in the picture's units, and the squares in those of the queen's path.
const PICTURE = 330;
const MARGIN = 22;
const RIM = 7;
const SQUARE = 100;
const LABEL_SPACING = 17;
const STRIP = 19;
const STRIP_NAME = 58;

const shade = ([row, column]) => ((row + column) % 2 ? "dark" : "light");
// Tiles overlap a little, or rounding to pixels could leave a gap between them.
const tile = () => svg("rect", { width: SQUARE + 0.2, height: SQUARE + 0.2 });
const crown = () => svg("path", { class: "crown", d: byId("queen").getAttribute("d") });
const outline = () => svg("rect", { class: "outline", x: 4, y: 4, width: 92, height: 92, rx: 10 });
const crossOut = () => svg("path", { class: "cross", d: "m30 30 40 40m0-40-40 40" });
const ring = () => svg("circle", { class: "pointed", cx: 50, cy: 50, r: 41 });

const STEP_MARKS = {
  place: () => [outline()],
  prune: () => [outline(), crossOut()],
  backtrack: () => [outline(), crown()],
};

export class View {
  picture = svg("svg", { id: "board", role: "img" });
  #board;
  #squares;
  #marks = svg("g", {});
  #strips = svg("g", { class: "strips", transform: `translate(0 ${PICTURE})` });

  constructor(panel, board) {
    const { n, first, last, strips } = board;
    this.#board = board;
    this.#squares = Array.from({ length: n * n }, (_, cell) => [Math.floor(cell / n), cell % n]);

    const side = (PICTURE - MARGIN - RIM) / Math.max(last - first + 1, 1);
    const corner = MARGIN - first * side;
    const chequers = this.#squares.map((square) => this.#on(square, shade(square), tile()));
    const below = strips.length ? (strips[0].strips.length + 1) * STRIP + 4 : 0;
    this.picture.setAttribute("viewBox", `0 0 ${PICTURE} ${PICTURE + below}`);
    this.picture.append(
      svg("rect", { class: "frame", width: PICTURE, height: PICTURE, rx: 9 }),
      ...coordinates(n, side, corner),
      svg("g", { transform: `translate(${corner} ${corner})scale(${side / SQUARE})` }, ...chequers, this.#marks),
      this.#strips,
    );
    panel.append(this.picture);
  }

  show({ label, standing }) {
    const { mark, square, attack, won, pointed, culprit } = label.scene ?? {};
    const scenes = standing.map((node) => node.label.scene);
    // A runaway search can heap thousands of queens on one place.
    const queens = [...new Map(scenes.map((each) => [`${this.#within(each.square)}`, each.square])).values()];
    const held = scenes.flatMap((each) => each.lines);
    const gone = culprit && !queens.some((queen) => `${queen}` === `${culprit}`);
    this.#marks.replaceChildren(
      ...(won ? queens.map((queen) => this.#on(queen, "winner", tile())) : this.#attacked(queens, held)),
      ...(attack ? [this.#attackLine(attack), this.#on(attack[0], "attacker", outline())] : []),
      ...queens.map((queen) => this.#on(queen, "queen", crown())),
      ...(gone ? [this.#on(culprit, "gone", crown())] : []),
      ...(mark ? [this.#on(square, `current ${mark}`, ...STEP_MARKS[mark]())] : []),
      ...(pointed ? [this.#on(pointed, "concerned", ring())] : []),
    );
    const { strips } = this.#board;
    const table = strips[standing.length] ?? strips[0];
    if (table) this.#strips.replaceChildren(...stripsOf(table, new Set(held), label.scene ?? {}));
    const names = queens.map((queen) => `(${queen.join(", ")})`).join(", ");
    this.picture.setAttribute("aria-label", `The board. ${names ? `Queens on ${names}` : "No queens"}.`);
  }

  /** A square that is far off the board is drawn just outside it. */
  #within(square) {
    return square.map((index) => Math.max(this.#board.first, Math.min(index, this.#board.last)));
  }

  #on(square, className, ...children) {
    const [row, column] = this.#within(square);
    return svg("g", { class: className, transform: `translate(${column * SQUARE} ${row * SQUARE})` }, ...children);
  }

  #attackLine(ends) {
    const middles = ends.map((end) => this.#within(end).map((index) => (index + 0.5) * SQUARE).reverse());
    return svg("path", { class: "attack-line", d: `M${middles.join("L")}` });
  }

  #attacked(queens, held) {
    const counts = this.#squares.map(() => 0);
    for (const line of held) for (const cell of this.#board.cells[line]) counts[cell]++;
    const occupied = new Set(queens.map(String));
    return this.#squares.flatMap((square, cell) => {
      if (!counts[cell] || occupied.has(`${square}`)) return [];
      const sign = this.#board.counts
        ? svg("text", { x: 50, y: 62.6 }, counts[cell])
        : svg("circle", { cx: 50, cy: 50, r: 6 });
      return this.#on(square, `attacked ${shade(square)}`, tile(), sign);
    });
  }
}

/** Rows of bits. A bit is set if a queen holds one of its lines. */
function stripsOf({ caption, strips, tested }, held, { lines = [], mark }) {
  const width = Math.min((PICTURE - STRIP_NAME - 1) / Math.max(...strips.map(({ bits }) => bits.length)), 34);
  const rows = strips.map(({ name, bits, inverted = false }, row) => {
    const cells = bits.map((own, index) => {
      const set = own.some((line) => held.has(line)) !== inverted;
      const transform = `translate(${STRIP_NAME + index * width} 0)`;
      const cell = svg("g", { class: "bit", transform }, svg("rect", { width, height: STRIP - 3 }));
      if (width >= 9) cell.append(svg("text", { x: width / 2, y: 12.3 }, Number(set)));
      cell.classList.toggle("set", set);
      if (tested && lines.includes(own[0])) cell.classList.add("tested", mark === "prune" ? "refusing" : "passing");
      return cell;
    });
    const place = { "data-name": name, transform: `translate(0 ${(row + 1) * STRIP + 4})` };
    return svg("g", place, svg("text", { y: 12.3 }, name), ...cells);
  });
  return [svg("text", { class: "caption", y: 16 }, caption), ...rows];
}

function coordinates(n, side, corner) {
  const stride = Math.ceil(LABEL_SPACING / side);
  const labels = [];
  for (let index = 0; index < n; index += stride) {
    const middle = corner + (index + 0.5) * side;
    for (const [x, y] of [
      [middle, MARGIN / 2],
      [MARGIN / 2, middle],
    ]) {
      labels.push(svg("text", { class: "coordinate", x, y: y + 4.2 }, index));
    }
  }
  return labels;
}
