// Where the graph's objects go: in columns from cause to effect, with a lane for each link that skips a column.

const COLUMN_GAPS = [50, 300];
const ROW_GAPS = [10, 64];
const LANE_HEIGHT = 10;

const within = ([least, most], value) => Math.max(least, Math.min(most, value));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;

/** Give each node a column to the right of its causes, and count the columns. An edge that closes a cycle has no say. */
export function assignColumns(nodes, edges) {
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
  return last + 1;
}

/** Put a column's boxes as near their wanted heights as their order allows, by pooling those that overlap. */
function stack(column, gap, wanted) {
  const offsets = [];
  const pools = [];
  column.forEach((box, index) => {
    offsets.push(index ? offsets.at(-1) + (column[index - 1].height + box.height) / 2 + gap : 0);
    pools.push([wanted(box) - offsets.at(-1)]);
    while (pools.length > 1 && mean(pools.at(-2)) > mean(pools.at(-1))) pools.push(pools.splice(-2).flat());
  });
  const bases = pools.flatMap((pool) => pool.map(() => mean(pool)));
  column.forEach((box, index) => (box.y = bases[index] + offsets[index]));
}

function align(column, gap, side) {
  const wanted = new Map(column.map((box) => [box, box[side].length ? mean(box[side].map(({ y }) => y)) : box.y]));
  for (const box of column) if (box.above) wanted.set(box, Math.min(...wanted.values()) - 1);
  column.sort((a, b) => Math.round(wanted.get(a) - wanted.get(b)));
  stack(column, gap, (box) => wanted.get(box));
}

/** Set `x` and `y` on each node of the map, and `lanes` on each edge, spreading them to fill `room`. */
export function placeInColumns(nodes, edges, room) {
  const columns = [];
  const add = (box) => {
    if (!box.before) (columns[box.column] ??= []).push(Object.assign(box, { before: [], after: [] }));
    return box;
  };
  for (const edge of edges) {
    const [left, right] = [nodes.get(edge.source), nodes.get(edge.target)].sort((a, b) => a.column - b.column);
    const length = Math.max(0, right.column - left.column - 1);
    const lane = { width: 0, height: LANE_HEIGHT, above: edge.kind === "missing" };
    const lanes = Array.from({ length }, (_, step) => ({ ...lane, column: left.column + step + 1 }));
    [left, ...lanes, right].map(add).reduce((one, next) => {
      one.after.push(next);
      next.before.push(one);
      return next;
    });
    edge.lanes = left === nodes.get(edge.source) ? lanes : lanes.reverse();
  }
  const filled = columns.filter(Boolean);
  const widths = filled.map((column) => Math.max(...column.map((box) => box.width)));
  const across = within(COLUMN_GAPS, (room.width - sum(widths)) / (filled.length - 1));
  const spare = (column) => (room.height - sum(column.map((box) => box.height))) / (column.length + 1);
  const gap = within(ROW_GAPS, Math.min(...filled.map(spare)));
  filled.forEach((column, index) => {
    const x = sum(widths.slice(0, index)) + index * across + widths[index] / 2;
    for (const box of column) Object.assign(box, { x, width: widths[index] });
    stack(column, gap, () => 0);
  });
  for (let sweep = 0; sweep < 4; sweep += 1) {
    for (const column of filled.slice(1)) align(column, gap, "before");
    for (const column of filled.slice(0, -1).reverse()) align(column, gap, "after");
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
