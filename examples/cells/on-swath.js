// Finds the game's neighbours with Swath. A tick is a batch of changes and one detect, whose
// contacts are the meetings, and whose events say what entered and left each view.
import { createWorld, DYNAMIC, EVENTS, IGNORE, indexOf, REPORT, STATIC } from "swath";
import { VIEW } from "./game.js";

// Of two bodies, `a` has the lower layer: so it is the cell in a contact, and `b` is the view in
// an event.
const CELLS = 0;
const FOOD = 1;
const VIEWS = 2;

export async function onSwath(game) {
  const world = await createWorld({ dimensions: 2 });
  world.setRule(CELLS, CELLS, { actions: REPORT });
  world.setRule(CELLS, FOOD, { actions: REPORT });
  world.setRule(CELLS, VIEWS, { actions: EVENTS });
  world.setRule(FOOD, VIEWS, { actions: EVENTS });
  world.setRule(VIEWS, VIEWS, { actions: IGNORE });

  // All views share one box. They are the world's first bodies, so view p has index p.
  const box = world.addShape([-VIEW.x, -VIEW.y, VIEW.x, -VIEW.y, VIEW.x, VIEW.y, -VIEW.x, VIEW.y]);
  const views = world.addBodies({ shape: box, layer: VIEWS, scale: game.zoom });

  const ids = new BigUint64Array(game.slots);
  const slotOfIndex = [];
  function add(slots) {
    const added = world.addBodies({
      x: slots.map((slot) => game.x[slot]),
      y: slots.map((slot) => game.y[slot]),
      radius: slots.map((slot) => game.radius[slot]),
      layer: slots.map((slot) => (slot < game.players ? CELLS : FOOD)),
      // Static bodies are not sorted again in each frame, and are never tested against each other.
      motion: slots.map((slot) => (slot < game.players ? DYNAMIC : STATIC)),
    });
    slots.forEach((slot, i) => {
      ids[slot] = added[i];
      slotOfIndex[indexOf(added[i])] = slot;
    });
  }
  add([...ids.keys()]);

  const ofCells = (column) => column.subarray(0, game.players);
  const [cells, x, y, radius] = [ids, game.x, game.y, game.radius].map(ofCells);

  // Offers the game its meetings, and tells `clients` what left and entered each view.
  function find(clients) {
    world.removeBodies(game.reborn.map((slot) => ids[slot]));
    add(game.reborn);
    world.setBodies(cells, { x, y, radius });
    world.setBodies(views, { x, y, scale: game.zoom });
    world.detect();

    const { contacts, endEvents: left, beginEvents: entered } = world;
    for (let i = 0; i < contacts.count; i++) {
      const cell = slotOfIndex[contacts.a[i]];
      const other = slotOfIndex[contacts.b[i]];
      game.meet(cell, other);
      if (other < game.players) game.meet(other, cell);
    }
    // What was eaten leaves too: its index is not used again before its end events are read.
    for (let i = 0; i < left.count; i++) clients.leave(left.b[i], slotOfIndex[left.a[i]]);
    for (let i = 0; i < entered.count; i++) clients.enter(entered.b[i], slotOfIndex[entered.a[i]]);
  }

  return { find, destroy: () => world.destroy() };
}
