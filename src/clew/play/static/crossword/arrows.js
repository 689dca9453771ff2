// An arrowword's clues and arrows, which lie over its board. They are those of its printed page.

import { shape } from "../svg.js";

function drawn({ text, x, y, size, width, points, isFilled }) {
  if (points) return shape(isFilled ? "polygon" : "polyline", { points });
  const stretch = { textLength: width, lengthAdjust: "spacingAndGlyphs" };
  const line = shape("text", { x, y, "font-size": size, ...stretch });
  line.textContent = text;
  return line;
}

export function drawArrows(svg, { side, shapes }, rows) {
  svg.setAttribute("viewBox", `0 0 ${side * [...rows[0]].length} ${side * rows.length}`);
  svg.replaceChildren(...shapes.map(drawn));
}
