// Where the graph's objects go: in columns from cause to effect, with a lane for each link that skips a column.

const COLUMN = 235;
const ROW_GAP = 16;
const LANE_HEIGHT = 10;

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Give each node a column, to the right of its causes. An edge that would close a cycle has no say. */
function assignColumns(nodes, edges) {
  const after = new Map([...nodes.keys()].map((id) => [id, []]));
  const reaches = (from, to, seen = new Set()) =>
    from === to || (!seen.has(from) && after.get(from).some((next) => reaches(next, to, seen.add(from))));
  for (const { source, target } of edges) if (!reaches(target, source)) after.get(source).push(target);

  const push = (id, column) => {
    if (nodes.get(id).column >= column) return;
    nodes.get(id).column = column;
    for (const next of after.get(id)) push(next, column + 1);
  };
  for (const id of nodes.keys()) push(id, 0);
  const last = Math.max(...[...nodes.values()].map((node) => node.column));
  for (const [id, node] of nodes) if (node.target && after.get(id).length === 0) node.column = last;
  for (const [id, node] of [...nodes].sort(([, a], [, b]) => b.column - a.column)) {
    const next = after.get(id).map((other) => nodes.get(other).column);
    if (!node.source && next.length > 0) node.column = Math.min(...next) - 1;
  }
}

/** Put a column's boxes as near their wanted heights as their order allows, by pooling those that overlap. */
function stack(column, wanted) {
  const offsets = [];
  const pools = [];
  column.forEach((box, index) => {
    offsets.push(index ? offsets.at(-1) + (column[index - 1].height + box.height) / 2 + ROW_GAP : 0);
    pools.push([wanted(box) - offsets.at(-1)]);
    while (pools.length > 1 && mean(pools.at(-2)) > mean(pools.at(-1))) pools.push(pools.splice(-2).flat());
  });
  const bases = pools.flatMap((pool) => pool.map(() => mean(pool)));
  column.forEach((box, index) => (box.y = bases[index] + offsets[index]));
}

function align(column, side) {
  const wanted = new Map(column.map((box) => [box, box[side].length ? mean(box[side].map(({ y }) => y)) : box.y]));
  column.sort((a, b) => Math.round(wanted.get(a) - wanted.get(b)));
  stack(column, (box) => wanted.get(box));
}

/** Set `x` and `y` on each node of the map, and `lanes` on each edge: the points that it passes through. */
export function placeInColumns(nodes, edges) {
  assignColumns(nodes, edges);
  const columns = [];
  const add = (box) => {
    if (!box.before) (columns[box.column] ??= []).push(Object.assign(box, { x: box.column * COLUMN, before: [], after: [] }));
    return box;
  };
  for (const edge of edges) {
    const [left, right] = [nodes.get(edge.source), nodes.get(edge.target)].sort((a, b) => a.column - b.column);
    const length = Math.max(0, right.column - left.column - 1);
    const lanes = Array.from({ length }, (_, step) => ({ column: left.column + step + 1, height: LANE_HEIGHT }));
    [left, ...lanes, right].map(add).reduce((one, next) => {
      one.after.push(next);
      next.before.push(one);
      return next;
    });
    edge.lanes = left === nodes.get(edge.source) ? lanes : lanes.reverse();
  }
  const filled = columns.filter(Boolean);
  for (const column of filled) stack(column, () => 0);
  for (let sweep = 0; sweep < 4; sweep += 1) {
    for (const column of filled.slice(1)) align(column, "before");
    for (const column of filled.slice(0, -1).reverse()) align(column, "after");
  }
}

export function placeInRing(nodes) {
  [...nodes.values()].forEach((node, index) => {
    const angle = Math.PI + (2 * Math.PI * index) / nodes.size;
    Object.assign(node, { x: 190 * Math.cos(angle), y: 140 * Math.sin(angle) });
  });
}

/** Return a lane as Cytoscape.js wants it: how far along the straight line, and how far beside it. */
export function controlPoint(source, target, lane) {
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  const [px, py] = [lane.x - source.x, lane.y - source.y];
  const length = Math.hypot(dx, dy);
  return { weight: (px * dx + py * dy) / length ** 2, distance: (py * dx - px * dy) / length };
}
