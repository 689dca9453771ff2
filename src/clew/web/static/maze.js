// The maze scene: draw on it, and watch each method find the way.

import { call, fileFields } from "./api.js";
import { Board } from "./board.js";
import { $, classes, onClick, onFile, placeSet, range } from "./page.js";
import { keep, work } from "./store.js";

let rerun;
const board = new Board($("maze-board"), {
  click: edit,
  key: ({ key }) => (key === " " || key === "Enter") && (edit(), true),
});

function use({ walls, start, goal }) {
  work.maze = { walls, start, goal };
  keep("maze");
}

function edit() {
  const [tool, place, own] = [
    $("maze-form").elements.tool.value,
    [board.row, board.col],
    work.maze,
  ];
  if (tool !== "wall") own[tool] = place;
  const isEnd = [own.start, own.goal].some((end) => `${end}` === `${place}`);
  own.walls[board.row][board.col] = isEnd ? 0 : 1 - own.walls[board.row][board.col];
  use(own);
  rerun();
}

/** `seen` maps each square that has been entered to its label. */
function paint(seen = new Map(), path = [], heads = []) {
  const [{ walls, start, goal }, onPath, isHead] = [work.maze, placeSet(path), placeSet(heads)];
  board.draw(walls.length, walls[0].length, (row, col) => {
    const place = `${row},${col}`;
    if (walls[row][col]) return { className: "wall", label: "wall" };
    if (place === `${start}`) return { className: "start", text: "S", label: "start" };
    if (place === `${goal}`) return { className: "goal", text: "G", label: "goal" };
    const flags = { tried: seen.has(place), path: onPath.has(place), head: isHead.has(place) };
    return {
      className: classes(flags),
      text: `${seen.get(place) ?? (flags.path ? "●" : flags.tried ? "×" : "")}`,
    };
  });
}

const named = ([row, col]) => `(${row}, ${col})`;

function breadthFirst({ waves, path }) {
  function draw(frame) {
    const isOver = frame === waves.length;
    const seen = new Map(
      waves.slice(0, frame + 1).flatMap((wave, far) => wave.map((place) => [`${place}`, far])),
    );
    paint(seen, isOver ? path : [], waves[frame]);
    const ending = path.length
      ? `The shortest way has ${path.length - 1} moves.`
      : "There is no way out.";
    return {
      caption: isOver ? ending : `These squares are ${frame} moves from the start.`,
      stack: (waves[frame] ?? []).map(named),
    };
  }
  return { frames: waves.length + 1, draw, stackName: "The queue" };
}

function depthFirst({ steps, cut }, withLabels) {
  function draw(frame) {
    const [path, seen] = [[], new Map()];
    let best = null;
    for (const [action, depth, place] of steps.slice(0, frame)) {
      if (action === "try") (path.push(place), seen.set(`${place}`, withLabels ? depth : null));
      else if (action === "undo") path.pop();
      else best = [...path];
    }
    const [action, depth, place] = steps[frame - 1] ?? [];
    const isOver = frame === steps.length && !cut;
    paint(seen, isOver && best ? best : path, path.slice(-1));
    const captions = place && {
      try: `Enter ${named(place)}.`,
      undo: `Step back from ${named(place)}.`,
      solution: `The goal, in ${depth} moves.`,
    };
    const ending = best
      ? `${withLabels ? "The shortest way has" : "A way out, in"} ${best.length - 1} moves.`
      : "There is no way out.";
    return {
      caption: isOver
        ? ending
        : (captions?.[action] ?? "From each square, try down, up, left and right."),
      stack: path.map(named),
    };
  }
  return { frames: steps.length + 1, draw, cut };
}

export const maze = {
  defaults: { method: "stack", size: 9, algorithm: "wilson", loops: true },
  async submit({ size, algorithm, loops }) {
    use(await call("maze.new", { rows: size, cols: size, algorithm, braid: loops ? 0.25 : 0 }));
  },
  async prepare() {
    if (!work.maze) await this.submit(work.watch.maze);
  },
  bind(form, again) {
    rerun = form.elements.method.onchange = again;
    onClick("maze-blank", () => {
      if (!form.reportValidity()) return;
      const side = range(Math.max(2, work.watch.maze.size));
      use({
        walls: side.map(() => side.map(() => 0)),
        start: [0, 0],
        goal: [side.length - 1, side.length - 1],
      });
      rerun();
    });
    onFile(
      "maze-open",
      async (file) => (use(await call("maze.open", await fileFields(file))), rerun()),
    );
  },
  async run({ method }) {
    paint();
    const answer = await call("watch.maze", { ...work.maze, method });
    return answer.waves ? breadthFirst(answer) : depthFirst(answer, method === "labels");
  },
};
