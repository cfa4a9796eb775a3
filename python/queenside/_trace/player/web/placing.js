// Places a folded tree from the top down: each family as near its parent as the others allow.

const WIDEST_SPACING = 1.7; // in slots, below the first level
const FAMILY_GAP = 0.8; // in slots, where there is room

/**
 * The starts of blocks that keep their order and do not overlap, each as near its wish as it can
 * be. Blocks that collide are pooled, and move as one to the mean of their wishes.
 */
function pack(blocks, width) {
  const pools = [];
  for (const { wish, size } of blocks) {
    let pool = { wish, size, offsets: [0] };
    const startOf = (each) => Math.max(0, Math.min(each.wish, width - each.size));
    while (pools.length && startOf(pools.at(-1)) + pools.at(-1).size > startOf(pool)) {
      const left = pools.pop();
      const offsets = [...left.offsets, ...pool.offsets.map((offset) => offset + left.size)];
      const wishes = left.wish * left.offsets.length + (pool.wish - left.size) * pool.offsets.length;
      pool = { wish: wishes / offsets.length, size: left.size + pool.size, offsets };
    }
    pool.start = startOf(pool);
    pools.push(pool);
  }
  return pools.flatMap(({ start, offsets }) => offsets.map((offset) => start + offset));
}

/** Place the children of one level, and give them as the next level. */
function placeChildren(level, width, slot) {
  const parents = level.filter((item) => item.children.length);
  const children = parents.flatMap((item) => item.children);
  const gap = Math.min(FAMILY_GAP * slot, (width - children.length * slot) / parents.length);
  const roomEach = (width - gap * parents.length) / children.length;
  const spacing = level[0].parent ? Math.min(roomEach, WIDEST_SPACING * slot) : roomEach;

  const blocks = parents.map((item) => {
    const size = item.children.length * spacing + gap;
    return { wish: item.x - size / 2, size };
  });
  for (const [index, start] of pack(blocks, width).entries()) {
    for (const [rank, child] of parents[index].children.entries()) {
      child.parent = parents[index];
      child.x = start + gap / 2 + (rank + 0.5) * spacing;
    }
  }
  return children;
}

/** Every item, given its `parent` and an `x` within `width`, at least `slot` from its neighbours. */
export function layOut(top, width, slot) {
  top.x = width / 2;
  const items = [];
  for (let level = [top]; level.length; level = placeChildren(level, width, slot)) items.push(...level);
  return items;
}
