// A search as a tree: worked out once from its packed steps, and drawn as far as any frame.

const LEVEL = 26; // pixels from a node to its children, where there is room
const MARGIN = 14;
const COLOURS = { done: "#6b7280", refused: "#b52c19", open: "#1d5fbf", solved: "#17794a" };

/**
 * Node 0 is the root, and the others follow in the order that they were tried. Frame n is the moment
 * after n steps. The server's trees.py says what the `actions` are.
 */
export class Tree {
  constructor({ actions, values, cut }) {
    const numbers = () => new Int32Array(values.length + 1);
    this.actions = actions;
    this.cut = cut;
    this.values = [null, ...values];
    this.solutions = [];
    this.parent = numbers();
    this.depth = numbers();
    this.firstLeaf = numbers(); // each leaf has the next column
    this.lastLeaf = numbers();
    this.refusedAt = numbers(); // the frame, or 0 for never
    this.solvedAt = numbers(); // the frame of the first solution below it
    this.subject = new Int32Array(actions.length + 1); // the node that a frame is about
    this.newest = new Int32Array(actions.length + 1);
    this.#grow();
  }

  #grow() {
    let current = 0;
    let newest = 0;
    for (let frame = 1; frame <= this.actions.length; frame++) {
      const action = this.actions[frame - 1];
      if (action === "t") {
        newest += 1;
        this.parent[newest] = current;
        this.depth[newest] = this.depth[current] + 1;
        const isFirstChild = current === newest - 1;
        this.firstLeaf[newest] = this.firstLeaf[newest - 1] + (isFirstChild ? 0 : 1);
        current = newest;
      }
      this.subject[frame] = current;
      this.newest[frame] = newest;
      if (action === "x") this.refusedAt[current] = frame;
      if (action === "x" || action === "u") current = this.parent[current];
      if (action === "s") {
        this.solutions.push(frame);
        for (const node of this.pathTo(current)) this.solvedAt[node] ||= frame;
      }
    }
    for (let node = newest; node > 0; node--) {
      this.lastLeaf[node] = Math.max(this.lastLeaf[node], this.firstLeaf[node]);
      this.lastLeaf[this.parent[node]] = Math.max(
        this.lastLeaf[this.parent[node]],
        this.lastLeaf[node],
      );
    }
  }

  get frames() {
    return this.actions.length + 1;
  }

  /** The nodes from the root, which is left out, down to this one. */
  pathTo(node) {
    const path = [];
    for (let at = node; at > 0; at = this.parent[at]) path.unshift(at);
    return path;
  }

  /** A frame's `action`, the `values` down to its subject, and those of them that are still `kept`. */
  at(frame) {
    const action = this.actions[frame - 1];
    const values = this.pathTo(this.subject[frame]).map((node) => this.values[node]);
    const isLeaving = action === "x" || action === "u";
    const isEnd = frame === this.actions.length;
    return { action, values, kept: isLeaving ? values.slice(0, -1) : values, isEnd };
  }

  /** What the last frame adds to its caption, if the search goes on past it. */
  get cutShort() {
    return ` The search goes on, but the page follows only its first ${this.actions.length.toLocaleString()} steps.`;
  }
}

/** Which columns and levels are in view, and where each node then is. */
function viewOf(tree, frame, isWhole, width, height) {
  const newest = tree.newest[frame];
  const lastColumn = tree.firstLeaf[newest];
  tree.labelWidth ??= tree.values.reduce(
    (most, value) => Math.max(most, `${value ?? ""}`.length),
    1,
  );
  tree.deepest ??= tree.depth.reduce((most, depth) => Math.max(most, depth), 1);
  const roomy = 9 + 8 * tree.labelWidth;
  const fitting = Math.floor((height - 2 * MARGIN) / (0.7 * LEVEL));
  const levels = isWhole ? tree.deepest : Math.min(tree.deepest, fitting);
  const level = Math.min((height - 2 * MARGIN) / levels, 2 * LEVEL);
  const top = Math.max(0, tree.depth[tree.subject[frame]] + 1 - levels);
  const firstLevel = Math.min(top, tree.deepest - levels);
  const topmost = tree.pathTo(newest)[firstLevel - 1] ?? 0; // all that is in view hangs from it
  const wanted = lastColumn + 1 - tree.firstLeaf[topmost];
  const columns = isWhole ? wanted : Math.min(wanted, Math.floor(width / roomy));
  const step = Math.min(width / columns, 3 * roomy);
  const firstColumn = lastColumn + 1 - columns;
  const left = (width - (columns - 1) * step) / 2;
  function spot(node) {
    const from = Math.max(tree.firstLeaf[node], firstColumn);
    const to = Math.min(tree.lastLeaf[node], lastColumn);
    return [
      left + ((from + to) / 2 - firstColumn) * step,
      MARGIN + (tree.depth[node] - firstLevel) * level,
    ];
  }
  let first = newest;
  while (first > 1 && tree.firstLeaf[first - 1] >= firstColumn) first -= 1;
  return { first, newest, spot, step, hasLabels: step >= roomy && level >= 0.6 * LEVEL };
}

/** The nodes in view. Of several that would be drawn on the same pixel, one is enough. */
function nodesIn(tree, { first, newest, step }, isMarked) {
  const nodes = tree.pathTo(tree.parent[first]);
  const lastPixel = [];
  for (let node = Math.max(first, 1); node <= newest; node++) {
    const pixel = Math.floor(2 * step * tree.lastLeaf[node]);
    if (pixel !== lastPixel[tree.depth[node]] || isMarked(node)) nodes.push(node);
    lastPixel[tree.depth[node]] = pixel;
  }
  return nodes;
}

/** Draw the tree as it is at a frame: all of it, or the part round the newest node with its values. */
export function drawTree(canvas, tree, frame, isWhole) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const view = viewOf(tree, frame, isWhole, width, height);
  const open = new Set(tree.pathTo(tree.subject[frame]).slice(0, tree.at(frame).kept.length));
  const isPast = (moment) => moment > 0 && moment <= frame;
  function stateOf(node) {
    if (isPast(tree.solvedAt[node])) return "solved";
    if (open.has(node)) return "open";
    return isPast(tree.refusedAt[node]) ? "refused" : "done";
  }
  const isMarked = (node) => open.has(node) || isPast(tree.solvedAt[node]);
  const nodes = nodesIn(tree, view, isMarked);
  for (const node of [...nodes.filter((each) => !isMarked(each)), ...nodes.filter(isMarked)]) {
    pen.strokeStyle = isMarked(node) ? COLOURS[stateOf(node)] : "#aab1bd";
    pen.lineWidth = open.has(node) ? 3 : 1;
    pen.beginPath();
    pen.moveTo(...view.spot(tree.parent[node]));
    pen.lineTo(...view.spot(node));
    pen.stroke();
  }
  Object.assign(pen, {
    textAlign: "center",
    textBaseline: "middle",
    strokeStyle: "white",
    lineWidth: 5,
    lineJoin: "round",
  });
  for (const node of view.hasLabels ? nodes : []) {
    pen.font = `${isMarked(node) ? "bold " : ""}12px system-ui, sans-serif`;
    pen.fillStyle = COLOURS[stateOf(node)];
    pen.strokeText(tree.values[node], ...view.spot(node));
    pen.fillText(tree.values[node], ...view.spot(node));
  }
  pen.fillStyle = COLOURS.open;
  pen.beginPath();
  pen.arc(...view.spot(0), 4, 0, 2 * Math.PI);
  pen.fill();
  canvas.ariaLabel = `The search tree so far, with ${view.newest.toLocaleString()} tried`;
}
