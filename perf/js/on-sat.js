// The tick on SAT.js and simple-quadtree. Food stays in its tree, the cells' tree is built afresh,
// every shape is made once, and SAT.js is asked only where bounds cannot decide.
import SAT from "sat";
import QuadTree from "simple-quadtree";
import { VIEW } from "../../examples/cells/game.js";

export function onSat(game) {
  const { players, slots, side, x, y, radius, zoom } = game;
  const foodTree = QuadTree(0, 0, side, side);
  const cellTree = QuadTree(0, 0, side, side);
  const items = Array.from({ length: slots }, (_, slot) => {
    return { x: 0.5, y: 0.5, w: 0.5, h: 0.5, slot, circle: new SAT.Circle() };
  });
  const views = Array.from({ length: players }, () => {
    const bounds = { x: 0.5, y: 0.5, w: 0.5, h: 0.5 };
    return { bounds, polygon: new SAT.Box(new SAT.Vector(), 1, 1).toPolygon(), seen: [], count: 0 };
  });
  // While a view is searched, `mark` is `stamp` for what it saw, and `stamp + 1` for what it sees.
  const mark = new Int32Array(slots);
  const isNew = new Uint8Array(slots);
  let stamp = 0;
  let found = [];
  let foundCount = 0;
  let player = 0;

  function put(slot) {
    const item = items[slot];
    item.circle.pos.x = x[slot];
    item.circle.pos.y = y[slot];
    item.circle.r = radius[slot];
    item.x = x[slot] - radius[slot];
    item.y = y[slot] - radius[slot];
    item.w = item.h = 2 * radius[slot];
    (slot < players ? cellTree : foodTree).put(item);
  }

  function aim({ bounds, polygon }) {
    const w = 2 * VIEW.x * zoom[player];
    const h = 2 * VIEW.y * zoom[player];
    polygon.pos.x = bounds.x = x[player] - w / 2;
    polygon.pos.y = bounds.y = y[player] - h / 2;
    if (w === bounds.w) return;
    const { points } = polygon;
    points[1].x = points[2].x = bounds.w = w;
    points[2].y = points[3].y = bounds.h = h;
    polygon.setPoints(points);
  }

  function meet(item) {
    if (SAT.testCircleCircle(items[player].circle, item.circle)) game.meet(player, item.slot);
    return true;
  }

  function see({ circle, slot }) {
    const { bounds, polygon } = views[player];
    const besideAFace =
      (circle.pos.x >= bounds.x && circle.pos.x <= bounds.x + bounds.w) ||
      (circle.pos.y >= bounds.y && circle.pos.y <= bounds.y + bounds.h);
    if (besideAFace || SAT.testPolygonCircle(polygon, circle)) found[foundCount++] = slot;
    return true;
  }

  function report(view, clients) {
    const { seen, count } = view;
    stamp += 2;
    for (let i = 0; i < count; i++) if (!isNew[seen[i]]) mark[seen[i]] = stamp;
    for (let i = 0; i < foundCount; i++)
      if (mark[found[i]] === stamp) mark[found[i]]++;
      else clients.enter(player, found[i]);
    for (let i = 0; i < count; i++) if (mark[seen[i]] !== stamp + 1) clients.leave(player, seen[i]);
    view.seen = found;
    view.count = foundCount;
    found = seen;
    foundCount = 0;
  }

  function find(clients) {
    for (const slot of game.reborn) {
      isNew[slot] = 1;
      if (slot < players) continue;
      foodTree.remove(items[slot], "slot");
      put(slot);
    }
    cellTree.clear();
    for (let p = 0; p < players; p++) put(p);
    for (player = 0; player < players; player++) {
      const view = views[player];
      aim(view);
      cellTree.get(items[player], meet);
      foodTree.get(items[player], meet);
      cellTree.get(view.bounds, see);
      foodTree.get(view.bounds, see);
      report(view, clients);
    }
    for (const slot of game.reborn) isNew[slot] = 0;
  }

  for (let slot = players; slot < slots; slot++) put(slot);
  return { find, destroy() {} };
}
