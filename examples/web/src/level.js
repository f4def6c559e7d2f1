// What happens when layers meet, the map, and where enemies rise.
import { IGNORE, REPORT, SEPARATE, STATIC, SWEPT } from "swath";
import { BAT, BLADE, BLOB, box, BRUTE, CRATE, Layer, PILLAR, PLAYER, WALL, WORM } from "./kinds.js";

// The field reaches this far from its middle, each way.
export const REACH = 180;

const PLOT = 24;
const SAFE_DISTANCE = 14;
const BLADE_SPIN = 4.5;
const SPAWNS_A_TICK = 1000;

// Mulberry32. Its one word is in the game's state, so it rewinds too.
export function random(state) {
  let word = (state.seed = (state.seed + 0x6d2b79f5) | 0);
  word = Math.imul(word ^ (word >>> 15), word | 1);
  word ^= word + Math.imul(word ^ (word >>> 7), word | 61);
  return ((word ^ (word >>> 14)) >>> 0) / 2 ** 32;
}

function setRules(world) {
  const layers = Object.values(Layer);
  for (const a of layers) for (const b of layers) world.setRule(a, b, { actions: IGNORE });
  const solid = [Layer.PLAYER, Layer.ENEMY, Layer.CRATE, Layer.WALL];
  for (const a of solid) for (const b of solid) world.setRule(a, b, { actions: SEPARATE });
  world.setRule(Layer.PLAYER, Layer.ENEMY, { actions: SEPARATE | REPORT });
  world.setRule(Layer.BLADE, Layer.ENEMY, { actions: SWEPT });
  world.setRule(Layer.BLADE, Layer.CRATE, { actions: SEPARATE });
  for (const b of [Layer.ENEMY, Layer.CRATE, Layer.WALL])
    world.setRule(Layer.BULLET, b, { actions: SWEPT });
}

// The edge of the field is drawn with the ground, so its four bodies are not things.
function addEdge(world) {
  const middle = 2 * REACH;
  world.addBodies({
    x: [middle, -middle, 0, 0],
    y: [0, 0, middle, -middle],
    shape: world.addShape(box(REACH, REACH)),
    layer: Layer.WALL,
    motion: STATIC,
  });
}

// One obstacle in each plot of a grid, but for the player's.
function addWalls({ things, state }) {
  const last = Math.floor(REACH / PLOT) * PLOT;
  for (let x = -last; x <= last; x += PLOT)
    for (let y = -last; y <= last; y += PLOT) {
      if (x === 0 && y === 0) continue;
      things.add(random(state) < 0.6 ? WALL : PILLAR, {
        x: [x + 8 * random(state) - 4],
        y: [y + 8 * random(state) - 4],
        angle: [(Math.floor(4 * random(state)) * Math.PI) / 4],
      });
    }
}

// Crates start where four plots meet, which no obstacle reaches.
function addCrates({ things, state }) {
  for (let x = -2.5 * PLOT; x < 3 * PLOT; x += PLOT)
    for (let y = -2.5 * PLOT; y < 3 * PLOT; y += PLOT)
      things.add(CRATE, { x: [x], y: [y], angle: [Math.PI * random(state)] });
}

// The blade is a part of the player, so every step carries it along.
function addPlayer({ world, things }) {
  const player = things.add(PLAYER, { x: [0], y: [0] });
  const blade = things.add(BLADE, { x: [0], y: [0] });
  world.attach(blade, player);
  world.setBodies(blade, { angularVelocity: BLADE_SPIN });
}

// Things lie in this order: walls, the player, its blade, and the rest. Returns the player's place.
export function buildLevel(game) {
  setRules(game.world);
  addEdge(game.world);
  addWalls(game);
  const player = game.things.count;
  addPlayer(game);
  addCrates(game);
  return player;
}

function chooseEnemy(state) {
  const roll = random(state);
  if (roll < 0.01) return BRUTE;
  if (roll < 0.13) return BAT;
  return roll < 0.25 ? WORM : BLOB;
}

// Places in a ring round the player, inside the field.
function placesInRing({ things, state, player }, count, inner, outer) {
  const places = { x: [], y: [] };
  for (let i = 0; i < count; i++) {
    const distance = Math.sqrt(inner ** 2 + random(state) * (outer ** 2 - inner ** 2));
    const direction = 2 * Math.PI * random(state);
    const x = things.x[player] + distance * Math.cos(direction);
    const y = things.y[player] + distance * Math.sin(direction);
    if (Math.max(Math.abs(x), Math.abs(y)) > REACH - 1) continue;
    places.x.push(x);
    places.y.push(y);
  }
  return places;
}

// Adds some of the enemies that are missing, on free ground. The ring grows with the horde, and is
// wide enough to hold it even when the player stands in a corner.
export function reinforce(game) {
  const { world, things, state } = game;
  const missing = Math.min(state.wanted - state.enemies, SPAWNS_A_TICK);
  if (missing <= 0) return;
  const offCentre = Math.hypot(things.x[game.player], things.y[game.player]);
  const outer = 30 + 0.9 * Math.sqrt(state.wanted) + offCentre / 2;
  const { x, y } = placesInRing(game, 4 * missing, SAFE_DISTANCE, outer);
  const { first } = world.queryShapes({ x, y, radius: 0.5 }, { maxHits: 1 });

  const batches = new Map(
    [BLOB, BAT, WORM, BRUTE].map((kind) => [kind, { x: [], y: [], angle: [] }]),
  );
  for (let i = 0, added = 0; i < x.length && added < missing; i++) {
    if (first[i] !== first[i + 1]) continue;
    const batch = batches.get(chooseEnemy(state));
    batch.x.push(x[i]);
    batch.y.push(y[i]);
    batch.angle.push(2 * Math.PI * random(state));
    added++;
  }
  for (const [kind, batch] of batches) state.enemies += things.add(kind, batch).length;
}
