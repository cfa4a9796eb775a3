// Chooses the part of the tree to draw, so that no level holds more nodes than there is room for.
//
// The current branch is drawn with its siblings, which are folded. The first node on it whose whole
// subtree fits is drawn whole. So a small tree never folds, and a large one seldom shifts.
// Of a very deep tree, only a band of levels around the current node is drawn.

const BAND = 48;
const BAND_STEP = 16;

/** The first and last depth to draw, when the current node is at `depth`. */
export function bandAround(depth, deepest) {
  const first = Math.max(Math.min(Math.floor(depth / BAND_STEP - 1) * BAND_STEP, deepest - BAND), 0);
  return [first, Math.min(first + BAND, deepest)];
}

/** Whether no level below the node, down to depth `last`, holds more than `capacity` nodes. */
export function fits(node, capacity, last) {
  for (let level = [node]; level.length && level[0].depth < last; level = level.flatMap((each) => each.children)) {
    if (level.reduce((size, each) => size + each.children.length, 0) > capacity) return false;
  }
  return true;
}

const folded = (node) => ({ node, children: [], folded: node.children.length > 0 });
const elided = (node) => ({ node, children: [], elided: true });

/** A family too large for a level is shown a page at a time, with a mark for the rest at each end. */
function pageOf(family, member, capacity) {
  if (family.length <= capacity) return family.map(folded);
  const size = capacity - 2;
  const start = Math.min(Math.floor(family.indexOf(member) / size) * size, family.length - size);
  return [
    ...family.slice(Math.max(start - 1, 0), start).map(elided),
    ...family.slice(start, start + size).map(folded),
    ...family.slice(start + size, start + size + 1).map(elided),
  ];
}

/** A tree of items `{ node, children, folded, elided }`. */
export function fold({ node: current, position }, capacity, [first, last]) {
  const branch = new Map();
  for (let node = current; node?.depth >= first; node = node.parent) branch.set(node.depth, node);
  const whole = (node) => (node.depth < last ? { node, children: node.children.map(whole) } : folded(node));
  function unfold(node) {
    if (fits(node, capacity, last)) return whole(node);
    const next = branch.get(node.depth + 1);
    const nearest = next ?? node.children.findLast((child) => child.triedAt <= position) ?? node.children[0];
    const children = pageOf(node.children, nearest, capacity);
    return { node, children: children.map((item) => (item.node === next ? unfold(next) : item)) };
  }
  return unfold(branch.get(first));
}
