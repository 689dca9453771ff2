// A maze's walls and ends as an SVG, with a line that can be led through it.

import { shape } from "../svg.js";

/** Draw `Tiles` or `Cells` in an SVG. Gives a function that shows a path, and a layer `under` it. */
export function drawMaze(svg, maze) {
  const { corridor } = maze;
  const rim = 0.6 * corridor;
  const [left, top, right, bottom] = maze.bounds;
  const mark = ([cx, cy], className, radius) =>
    shape("circle", {
      cx,
      cy,
      r: radius * corridor,
      class: className,
      "stroke-width": 0.16 * corridor,
    });
  const under = shape("g", {});
  const line = shape("polyline", { class: "line", "stroke-width": 0.34 * corridor });
  const tip = mark(maze.pointOf(maze.start), "tip", 0.3);
  svg.setAttribute(
    "viewBox",
    [left - rim, top - rim, right - left + 2 * rim, bottom - top + 2 * rim].join(" "),
  );
  svg.replaceChildren(
    under,
    shape("path", {
      d: maze.outline(),
      class: maze.isThin ? "thin" : "solid",
      "stroke-width": 0.11 * corridor,
    }),
    line,
    mark(maze.markOf(maze.start), "from", 0.34),
    ...[...maze.goals].map((goal) => mark(maze.markOf(goal), "to", 0.28)),
    tip,
  );
  function showPath(path) {
    line.setAttribute("points", path.length ? maze.lineAlong(path).join(" ") : "");
    const [x, y] = maze.pointOf(path.at(-1) ?? maze.start);
    tip.setAttribute("cx", x);
    tip.setAttribute("cy", y);
  }
  return { showPath, under };
}
