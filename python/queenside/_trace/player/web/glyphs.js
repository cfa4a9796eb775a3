// The shapes of the tree's nodes. Each look has a shape of its own, so that colour is never needed.

import { svg } from "./elements.js";

export const NODE_HEIGHT = 17;

const STAR = "M0-11 3.2-4.2 10.5-3.4 5.1 1.7 6.5 8.9 0 5.3-6.5 8.9-5.1 1.7-10.5-3.4-3.2-4.2z";

export const pill = (width, height, className, rx = Math.min(height / 2, 11)) =>
  svg("rect", { class: className, x: -width / 2, y: -height / 2, width, height, rx });

function labelled({ text, result, width, height }, rx) {
  const line = (words, y, className) => svg("text", { class: className, y: y + 3.8 }, words);
  const lines = result ? [line(text, -6, "text"), line(result, 6, "result")] : [line(text, 0, "text")];
  return [pill(width, height, "body", rx), ...lines];
}
const plain = (face) => labelled(face);
const crossMark = (arm) =>
  svg("path", { class: "cross", d: `M${-arm} ${-arm} ${arm} ${arm}M${arm} ${-arm} ${-arm} ${arm}` });

const SHAPES = {
  root: () => [svg("circle", { class: "body", r: 5 })],
  untried: () => [svg("circle", { r: 2.5 })],
  elided: () => [-5, 0, 5].map((cx) => svg("circle", { cx, r: 1.4 })),
  standing: plain,
  left: plain,
  raised: (face) => labelled(face, 0),
  folded: (face) => [svg("path", { d: `M0 ${face.height / 2 - 2.5}l7.5 12h-15z` }), ...plain(face)],
  fruitful: (face) => [
    ...plain(face),
    svg("path", { class: "star", d: STAR, transform: `translate(0 ${face.height / 2 + 5.5})scale(.62)` }),
  ],
  pruned: () => [crossMark(4)],
  failed: () => [pill(NODE_HEIGHT, NODE_HEIGHT, "body"), crossMark(3)],
  solved: () => [svg("path", { class: "star", d: STAR })],
  // No node has these looks alone: they are for the legend.
  mistaken: (face) => [mistakeMark(face)],
  attacked: () => [svg("rect", { x: -9, y: -9, width: 18, height: 18 }), svg("circle", { r: 2 })],
};

const mistakeMark = ({ width, height }) => pill(width + 4, height + 5, "mistake", 3);

/** A node with the given look, centred on the origin. A face has its texts and its size. */
export const glyph = (look, face) =>
  svg("g", { class: `glyph ${look}` }, ...(face.mistaken ? [mistakeMark(face)] : []), ...SHAPES[look](face));
