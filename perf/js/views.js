// The players' views as bounds: the left, bottom, right and top of each, in one array.
import { VIEW } from "../../examples/cells/game.js";

export function boundViews({ players, x, y, zoom }, bounds) {
  for (let p = 0; p < players; p++) {
    bounds[4 * p] = x[p] - VIEW.x * zoom[p];
    bounds[4 * p + 1] = y[p] - VIEW.y * zoom[p];
    bounds[4 * p + 2] = x[p] + VIEW.x * zoom[p];
    bounds[4 * p + 3] = y[p] + VIEW.y * zoom[p];
  }
}

/** Twice the distance from a value to a range. It has no branch, since none could be predicted. */
const gap = (value, low, high) => Math.abs(value - low) + Math.abs(value - high) - (high - low);

export const touches = (x, y, radius, left, bottom, right, top) => {
  const dx = gap(x, left, right);
  const dy = gap(y, bottom, top);
  return dx * dx + dy * dy <= 4 * radius * radius;
};

export const touchesView = (bounds, p, x, y, radius) =>
  touches(x, y, radius, bounds[4 * p], bounds[4 * p + 1], bounds[4 * p + 2], bounds[4 * p + 3]);
