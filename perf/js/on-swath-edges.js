// The tick on Swath, by the grid's method. A frame pays for all that is in a view, and most of that
// is food that stays there. So here frames ignore food, and queries find it: in the cells, and in
// the strips that the views' edges have crossed.
import { createWorld, DYNAMIC, EVENTS, IGNORE, indexOf, REPORT, STATIC } from "swath";
import { VIEW } from "../../examples/cells/game.js";
import { boundViews, touchesView } from "./views.js";

const CELLS = 0;
const FOOD = 1;
const VIEWS = 2;

/** More than the rounding of a bound to 32 bits. */
const MARGIN = 0.001;

class EdgeFinder {
  constructor(game, world) {
    const { players, slots, x, y, radius, zoom } = game;
    this.game = game;
    this.world = world;
    world.setRule(CELLS, CELLS, { actions: REPORT });
    world.setRule(CELLS, FOOD, { actions: IGNORE });
    world.setRule(CELLS, VIEWS, { actions: EVENTS });
    world.setRule(FOOD, VIEWS, { actions: IGNORE });
    world.setRule(VIEWS, VIEWS, { actions: IGNORE });

    // Food is moved and never replaced, so its index is its slot. View p has index `slots + p`.
    this.ids = world.addBodies({ x, y, radius, layer: FOOD, motion: STATIC });
    this.cells = this.ids.subarray(0, players);
    world.setBodies(this.cells, { layer: CELLS, motion: DYNAMIC });
    this.slotOfIndex = [...this.ids.keys()];
    const { x: w, y: h } = VIEW;
    const shape = world.addShape([-w, -h, w, -h, w, h, -w, h]);
    this.views = world.addBodies({ shape, layer: VIEWS, scale: zoom, x: -game.side });

    this.old = new Float64Array(4 * players);
    this.now = new Float64Array(4 * players).fill(-game.side);
    this.strips = {};
    for (const key of ["minX", "minY", "maxX", "maxY"])
      this.strips[key] = new Float32Array(4 * players);
    // The last view that has dealt with each piece of food, counting on from tick to tick.
    this.mark = new Float64Array(slots);
    this.stamp = 0;
  }

  find(clients) {
    const { game, world } = this;
    const ofCells = (column) => column.subarray(0, game.players);
    const cells = { x: ofCells(game.x), y: ofCells(game.y), radius: ofCells(game.radius) };
    const eaten = game.reborn.filter((slot) => slot >= game.players);
    const ofEaten = (column) => eaten.map((slot) => column[slot]);
    const ids = ofEaten(this.ids);
    const grown = { x: ofEaten(game.x), y: ofEaten(game.y), radius: ofEaten(game.radius) };

    const gone = world.getBodies(ids, ["x", "y", "radius"]);
    this.forViewsOf(gone, (p, i) => clients.leave(p, eaten[i]));
    world.setBodies(ids, grown);
    for (const slot of game.reborn) if (slot < game.players) this.replaceCell(slot);
    world.setBodies(this.cells, cells);
    world.setBodies(this.views, { x: cells.x, y: cells.y, scale: game.zoom });
    this.forViewsOf(grown, (p, i) => clients.enter(p, eaten[i]));
    this.moveViews(eaten, clients);
    this.meetFood(cells);
    this.detectCells(clients);
  }

  meetFood(cells) {
    const { first, body } = this.world.queryShapes(cells, { layers: 1 << FOOD });
    for (let p = 0; p < this.game.players; p++)
      for (let hit = first[p]; hit < first[p + 1]; hit++) this.game.meet(p, body[hit]);
  }

  detectCells(clients) {
    const { game, world, slotOfIndex } = this;
    world.detect();
    const { contacts, endEvents: left, beginEvents: entered } = world;
    for (let i = 0; i < contacts.count; i++) {
      game.meet(slotOfIndex[contacts.a[i]], slotOfIndex[contacts.b[i]]);
      game.meet(slotOfIndex[contacts.b[i]], slotOfIndex[contacts.a[i]]);
    }
    for (let i = 0; i < left.count; i++)
      clients.leave(left.b[i] - game.slots, slotOfIndex[left.a[i]]);
    for (let i = 0; i < entered.count; i++)
      clients.enter(entered.b[i] - game.slots, slotOfIndex[entered.a[i]]);
  }

  replaceCell(p) {
    this.world.removeBodies(this.cells[p]);
    [this.cells[p]] = this.world.addBodies({ layer: CELLS });
    this.slotOfIndex[indexOf(this.cells[p])] = p;
  }

  forViewsOf(circles, tell) {
    const { first, body } = this.world.queryShapes(circles, { layers: 1 << VIEWS });
    for (let i = 0; i < circles.x.length; i++)
      for (let hit = first[i]; hit < first[i + 1]; hit++) tell(body[hit] - this.game.slots, i);
  }

  /** Reports the food, other than `newFood`, that is in only one of a player's two views. */
  moveViews(newFood, clients) {
    const { game, mark, old: now, now: old } = this;
    const { players, x, y, radius } = game;
    this.old = old;
    this.now = now;
    boundViews(game, now);
    for (let p = 0; p < players; p++) this.boundStrips(p);
    const { first, body } = this.world.queryBoxes(this.strips, { layers: 1 << FOOD });

    for (const slot of newFood) mark[slot] = this.stamp + players;
    for (let p = 0; p < players; p++) {
      const stamp = ++this.stamp;
      for (let hit = first[4 * p]; hit < first[4 * p + 4]; hit++) {
        const slot = body[hit];
        if (mark[slot] >= stamp) continue;
        mark[slot] = stamp;
        const saw = +touchesView(old, p, x[slot], y[slot], radius[slot]);
        const sees = +touchesView(now, p, x[slot], y[slot], radius[slot]);
        if (sees > saw) clients.enter(p, slot);
        if (sees < saw) clients.leave(p, slot);
      }
    }
  }

  /** Four boxes that cover what is in only one of the two views, however far apart those are. */
  boundStrips(p) {
    const { old, now } = this;
    const { minX, minY, maxX, maxY } = this.strips;
    for (let side = 0, at = 4 * p; side < 4; side++) {
      // The view that reaches further on this side is cut off at the other's edge.
      const isOld = side < 2 ? old[at + side] < now[at + side] : old[at + side] > now[at + side];
      const outer = isOld ? old : now;
      const cut = (isOld ? now : old)[at + side];
      minX[at + side] = (side === 2 ? Math.max(outer[at], cut) : outer[at]) - MARGIN;
      minY[at + side] = (side === 3 ? Math.max(outer[at + 1], cut) : outer[at + 1]) - MARGIN;
      maxX[at + side] = (side === 0 ? Math.min(outer[at + 2], cut) : outer[at + 2]) + MARGIN;
      maxY[at + side] = (side === 1 ? Math.min(outer[at + 3], cut) : outer[at + 3]) + MARGIN;
    }
  }

  destroy() {
    this.world.destroy();
  }
}

export const onSwathEdges = async (game) => new EdgeFinder(game, await createWorld());
