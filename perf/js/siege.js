// Races the siege: circles, 1 across, walk at 3 a second towards a closed pen with thin walls.
import assert from "node:assert/strict";
import RAPIER from "@dimforge/rapier2d-simd-compat";
import { createWorld, STATIC } from "swath";
import { summarise } from "./statistics.js";

const PEN = 4;
const WALL = 0.125;
const RADIUS = 0.5;
const SPEED = 3;
const DT = 1 / 60;
const WALLS = [-PEN, PEN].flatMap((offset) => [
  { x: offset, y: 0, w: WALL, h: PEN + WALL },
  { x: 0, y: offset, w: PEN + WALL, h: WALL },
]);

/** Steps that an engine takes in a row, so that it is timed on warm caches. */
const TURN = 10;

// An engine's `step` runs from the crowd's velocities to its positions, and returns the time that
// the engine's own step took of that.

async function onSwath(crowd) {
  const world = await createWorld({ dimensions: 2 });
  for (const { x, y, w, h } of WALLS) {
    const shape = world.addShape([-w, -h, w, -h, w, h, -w, h]);
    world.addBodies({ x: [x], y, shape, motion: STATIC });
  }
  const ids = world.addBodies({ x: crowd.x, y: crowd.y, radius: RADIUS });
  function step() {
    world.setBodies(ids, { velocityX: crowd.velocityX, velocityY: crowd.velocityY });
    const spent = time(() => world.step(DT));
    Object.assign(crowd, world.getBodies(ids, ["x", "y"]));
    return spent;
  }
  return { step, destroy: () => world.destroy() };
}

async function onRapier(crowd) {
  await RAPIER.init();
  const { ColliderDesc, RigidBodyDesc } = RAPIER;
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.timestep = DT;
  for (const { x, y, w, h } of WALLS)
    world.createCollider(ColliderDesc.cuboid(w, h).setTranslation(x, y).setFriction(0));
  const bodies = Array.from(crowd.x, (x, i) => {
    const walker = RigidBodyDesc.dynamic().lockRotations().setCanSleep(false);
    const body = world.createRigidBody(walker.setTranslation(x, crowd.y[i]));
    world.createCollider(ColliderDesc.ball(RADIUS).setMass(1).setFriction(0), body);
    return body;
  });
  const velocity = { x: 0, y: 0 };
  function step() {
    for (let i = 0; i < bodies.length; i++) {
      velocity.x = crowd.velocityX[i];
      velocity.y = crowd.velocityY[i];
      bodies[i].setLinvel(velocity, false);
    }
    const spent = time(() => world.step());
    for (let i = 0; i < bodies.length; i++) {
      const position = bodies[i].translation();
      crowd.x[i] = position.x;
      crowd.y[i] = position.y;
    }
    return spent;
  }
  return { step, destroy: () => world.free() };
}

function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function spiral(length) {
  const column = (along) =>
    Float32Array.from({ length }, (_, i) => Math.sqrt(49 + 0.4 * i) * along(2.399963 * i));
  const [velocityX, velocityY] = [new Float32Array(length), new Float32Array(length)];
  return { x: column(Math.cos), y: column(Math.sin), velocityX, velocityY };
}

function steer({ x, y, velocityX, velocityY }) {
  for (let i = 0; i < x.length; i++) {
    const scale = -SPEED / (Math.sqrt(x[i] ** 2 + y[i] ** 2) + 1e-6);
    velocityX[i] = x[i] * scale;
    velocityY[i] = y[i] * scale;
  }
}

function countInPen({ x, y }) {
  let inside = 0;
  for (let i = 0; i < x.length; i++) if (Math.abs(x[i]) <= PEN && Math.abs(y[i]) <= PEN) inside++;
  return inside;
}

/** Says how well a crowd is kept apart, from its positions alone. */
export function survey({ x, y }) {
  let [pairs, overlap, deep, distance] = [0, 0, 0, 0];
  for (let i = 0; i < x.length; i++) {
    distance += Math.hypot(x[i], y[i]);
    for (let j = 0; j < i; j++) {
      const squared = (x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2;
      if (squared >= 1) continue;
      pairs++;
      overlap += 1 - Math.sqrt(squared);
      if (squared < 0.25) deep++;
    }
  }
  return { mean_overlap: pairs && overlap / pairs, deep, mean_radius: distance / x.length };
}

function play(entry, steps) {
  const { crowd, engine } = entry;
  for (let i = 0; i < steps; i++) {
    steer(crowd);
    entry.times.push(time(() => entry.engineTimes.push(engine.step())));
    entry.inside = Math.max(entry.inside, countInPen(crowd));
  }
}

/** Times the last `timed` steps. Throws if a crowd has not closed in, or Swath's walls gave way. */
export async function raceSiege({ bodies, steps, timed }) {
  const entries = [];
  for (const [name, create] of Object.entries({ swath: onSwath, rapier: onRapier })) {
    const crowd = spiral(bodies);
    entries.push({
      name,
      crowd,
      engine: await create(crowd),
      times: [],
      engineTimes: [],
      inside: 0,
    });
  }
  for (let step = 0; step < steps; step += TURN) for (const entry of entries) play(entry, TURN);

  assert.equal(entries[0].inside, 0, "Swath let a body into the pen");
  const start = survey(spiral(bodies));
  return entries.map(({ name, crowd, engine, times, engineTimes, inside }) => {
    engine.destroy();
    const end = survey(crowd);
    assert.ok(end.mean_radius < start.mean_radius, `${name}'s crowd has not closed in`);
    const engine_ms = summarise(engineTimes.slice(-timed)).median_ms;
    return { name, ...summarise(times.slice(-timed)), engine_ms, ...end, inside_pen: inside };
  });
}
