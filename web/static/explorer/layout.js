// Places nodes so that distances in the picture follow those in the graph, and no two nodes or captions overlap.
// A node has `x` and `y`, and a `width` and a `height` that include its caption.

const ROUNDS = 30;
const DENSITY = 0.56; // the share of the picture that nodes may cover
const LONGEST = 190; // pixels for a link, in a picture with room to spare
const NEARBY = 12000; // steps of a spiral
const AXES = [["x", "width"], ["y", "height"]];
const GOLDEN_ANGLE = 2.39996;

const sum = (values) => values.reduce((total, value) => total + value, 0);
const area = (nodes) => sum(nodes.map(({ width, height }) => width * height));

// The picture is centred on 0, and has this size unless the nodes need more.
export function arrange(nodes, links, { width, height }) {
  const crowding = area(nodes) / (DENSITY * width * height);
  const growth = Math.sqrt(Math.max(crowding, 1));
  const frame = { x: 0, y: 0, width: growth * width, height: growth * height };
  minimiseStress(nodes, distances(nodes, links));
  fill(nodes, frame);
  spread([...nodes], frame, Math.min(1.2 * crowding, 0.9));
  separate(nodes, frame);
  settle(nodes.toSorted((a, b) => b.links.length - a.links.length), [], frame);
}

// Puts new nodes into the gaps around `origin`, within the frame if there is room. The others stay where they are.
export function surround(origin, added, others, frame) {
  added.forEach((node, place) => {
    const angle = (2 * Math.PI * place) / added.length + 1;
    Object.assign(node, { x: origin.x + 150 * Math.cos(angle), y: origin.y + 100 * Math.sin(angle) });
  });
  settle(added, others, frame);
}

// The shortest ways between all nodes (Floyd–Warshall). A link between two hubs is long, to leave room for their leaves.
function distances(nodes, links) {
  const table = nodes.map((node) => Float32Array.from(nodes, (other) => (node === other ? 0 : Infinity)));
  for (const { from, to } of links.filter(({ from, to }) => from !== to)) {
    const [i, j] = [nodes.indexOf(from), nodes.indexOf(to)];
    table[i][j] = table[j][i] = Math.min(from.links.length, to.links.length) ** 0.5;
  }
  table.forEach((onward, via) => {
    for (const row of table) {
      if (row[via] < Infinity) for (let j = 0; j < row.length; j++) row[j] = Math.min(row[j], row[via] + onward[j]);
    }
  });
  const apart = 1 + 0.6 * Math.max(...table.map((row) => Math.max(...row.filter(Number.isFinite))));
  return table.map((row) => row.map((distance) => (distance < Infinity ? distance : apart)));
}

// Zheng, Pawar and Goodman's "Graph Drawing by Stochastic Gradient Descent". It is seeded: one result gives one picture.
function minimiseStress(nodes, table) {
  let seed = 1;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  for (const node of nodes) [node.x, node.y] = [random(), random()];
  const pairs = nodes.flatMap((one, i) => nodes.slice(0, i).map((other, j) => [one, other, table[i][j], random()]));
  pairs.sort((a, b) => a[3] - b[3]);
  const first = Math.max(...table.map((row) => Math.max(...row))) ** 2;
  for (let round = 0; round <= ROUNDS; round++) {
    const step = first * (0.02 / first) ** (round / ROUNDS);
    for (const [one, other, wanted] of pairs.reverse()) {
      const [dx, dy] = [one.x - other.x, one.y - other.y];
      const share = (Math.min(step / wanted ** 2, 1) * (1 - wanted / (Math.sqrt(dx * dx + dy * dy) || 1))) / 2;
      [one.x, one.y, other.x, other.y] = [one.x - share * dx, one.y - share * dy, other.x + share * dx, other.y + share * dy];
    }
  }
}

// Turns the picture's long axis along the frame's, with the first node towards the start, and stretches it to the frame.
function fill(nodes, { width, height }) {
  const mean = (value) => sum(nodes.map(value)) / nodes.length;
  const [cx, cy] = [mean(({ x }) => x), mean(({ y }) => y)];
  const axis = Math.atan2(2 * mean(({ x, y }) => (x - cx) * (y - cy)), mean(({ x, y }) => (x - cx) ** 2 - (y - cy) ** 2)) / 2;
  const isReversed = (nodes[0].x - cx) * Math.cos(axis) + (nodes[0].y - cy) * Math.sin(axis) > 0;
  const turn = (width < height ? Math.PI / 2 : 0) + (isReversed ? Math.PI : 0) - axis;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  for (const node of nodes) [node.x, node.y] = [node.x * cos - node.y * sin, node.x * sin + node.y * cos];
  for (const [along, room] of [["x", width - 170], ["y", height - 130]]) {
    const [low, high] = [Math.min, Math.max].map((end) => end(...nodes.map((node) => node[along])));
    for (const node of nodes) node[along] = (node[along] - (low + high) / 2) * Math.min(room / (high - low), LONGEST);
  }
}

// Moves each node by this share of the way to an even spread that keeps their order, as in a k-d tree.
function spread(nodes, box, share) {
  if (nodes.length === 1) return ["x", "y"].forEach((along) => (nodes[0][along] += share * (box[along] - nodes[0][along])));
  const [along, extent] = AXES[box.width > 2 * box.height ? 0 : 1];
  const whole = area(nodes.sort((a, b) => a[along] - b[along]));
  [nodes.splice(0, nodes.length / 2), nodes].forEach((half, side) => {
    const size = (box[extent] * area(half)) / whole;
    spread(half, { ...box, [extent]: size, [along]: box[along] + ((side ? 1 : -1) * (box[extent] - size)) / 2 }, share);
  });
}

// Pushes overlapping nodes apart, the shorter way. That packs them closely, but may leave a few overlaps.
function separate(nodes, frame) {
  for (let round = 0; round < 4 * ROUNDS; round++) {
    nodes.forEach((one, place) => {
      for (const other of nodes.slice(0, place).filter((other) => overlap(one, other))) {
        const [across, down] = AXES.map(([along, extent]) => (one[extent] + other[extent]) / 2 - Math.abs(one[along] - other[along]));
        const [along, depth] = across < 2 * down ? ["x", across] : ["y", down];
        const push = (one[along] > other[along] ? 1 : -1) * (depth / 2 + 0.5);
        one[along] += push;
        other[along] -= push;
      }
    });
    for (const [along, extent] of AXES) {
      for (const node of nodes) node[along] = Math.sign(node[along]) * Math.min(Math.abs(node[along]), (frame[extent] - node[extent] - 1) / 2);
    }
  }
}

// Moves each node in turn to the nearest free place, which is in the frame if there is one nearby.
function settle(nodes, others, frame) {
  const placed = [...others];
  const isFree = (box) => !placed.some((other) => overlap(box, other));
  for (const node of nodes) {
    const spot = spiral(node).take(NEARBY).find((box) => contains(frame, box) && isFree(box)) ?? spiral(node).find(isFree);
    placed.push(Object.assign(node, spot));
  }
}

function* spiral({ x, y, width, height }) {
  for (let step = 0; ; step++) {
    const radius = 3 * Math.sqrt(step);
    yield { x: x + 1.5 * radius * Math.cos(step * GOLDEN_ANGLE), y: y + radius * Math.sin(step * GOLDEN_ANGLE), width, height };
  }
}

const overlap = (a, b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
const contains = (a, b) => 2 * Math.abs(a.x - b.x) <= a.width - b.width && 2 * Math.abs(a.y - b.y) <= a.height - b.height;

// The boxes of a picture that are taken, each given by its centre and its size.
export class Room {
  boxes = new Map();

  constructor(width, height) {
    this.frame = { x: width / 2, y: height / 2, width, height };
  }

  take(owner, box) {
    this.boxes.set(owner, box);
  }

  // Gives the box to its owner, in place of their last, if it is in the picture and this far from the others.
  claim(owner, box, gap = 0) {
    if (!contains(this.frame, box)) return false;
    const padded = { ...box, width: box.width + 2 * gap, height: box.height + gap };
    for (const [other, taken] of this.boxes) if (other !== owner && overlap(padded, taken)) return false;
    this.take(owner, box);
    return true;
  }
}
