// Each method, on scenes whose answers can be worked out by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as swath from "swath";

const { createWorld } = swath;
const SQUARE = [-1, -1, 1, -1, 1, 1, -1, 1];

function near(actual, expected) {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, i) => assert.ok(Math.abs(actual[i] - value) < 1e-4, String(actual)));
}

test("shapes and concave polygons", async () => {
  const world = await createWorld();
  const square = world.addShape(SQUARE);
  near(world.getShape(square).map(Math.abs), Array(8).fill(1));
  world.removeShape(square);
  assert.throws(() => world.getShape(square), { status: swath.STALE_ID });

  const pieces = world.addConcave([Float32Array.from(SQUARE, (value) => 2 * value), SQUARE]);
  world.addBodies({ shape: pieces });
  const { first } = world.queryShapes({ x: [0, 1.5, 3] });
  assert.deepEqual([...first], [0, 0, 1, 1]);
});

test("every form of column gives the same bodies", async () => {
  const world = await createWorld();
  const forms = [Array, Float32Array, Float64Array, Int32Array, Uint8Array, Uint32Array];
  for (const values of [...forms.map((form) => form.of(7, 7, 7)), 7]) {
    const ids = world.addBodies({ x: values, owner: values, userData: values }, 3);
    assert.deepEqual(world.getBodies([...ids], ["x", "owner", "userData"]), {
      x: Float32Array.of(7, 7, 7),
      owner: Uint32Array.of(7, 7, 7),
      userData: BigUint64Array.of(7n, 7n, 7n),
    });
  }
  assert.equal(world.addBodies({ radius: 1 }).length, 1);
  assert.equal(world.addBodies({ x: [], radius: 1 }).length, 0);
  assert.equal(world.getBodies([], ["x"]).x.length, 0);
});

test("ids, indices and parts", async () => {
  const world = await createWorld();
  const ids = world.addBodies({ x: [0, 1, 2] });
  assert.deepEqual([...swath.indicesOf(ids.subarray(1))], [1, 2]);
  assert.deepEqual([...swath.indicesOf([ids[2], ids[0]])], [2, 0]);
  assert.equal(swath.indexOf(ids[2]), 2);
  assert.equal(world.indexLimit(), 3);
  world.attach(ids[1], ids[0]);
  assert.deepEqual([...world.getParents(ids)], [0n, ids[0], 0n]);
  world.setBodies(ids[0], { x: 10 });
  near(world.getBodies(ids, ["x"]).x, [10, 11, 2]);
  world.removeBodies(ids[0]);
  assert.deepEqual([...world.getIds([0, 1, 2])], [0n, 0n, ids[2]]);
});

test("rules, physics and stats", async () => {
  const world = await createWorld();
  world.setRule(3, 1, { restitution: 0.5, friction: 2 });
  const { actions, restitution, friction } = world.getRule(1, 3);
  assert.deepEqual([actions, restitution, friction], [swath.REPORT | swath.SEPARATE, 0.5, 2]);
  world.setPhysics({ gravityY: -2 });
  assert.deepEqual(world.getPhysics(), { gravityX: 0, gravityY: -2, gravityZ: 0, iterations: 12 });

  world.addBodies({ x: Array.from({ length: 2000 }, (_, i) => i), radius: 0.6 });
  world.step(0.01);
  const stats = world.getStats();
  assert.deepEqual([stats.bodies, stats.contacts], [2000, 1999]);
  assert.ok(stats.phaseSeconds[stats.phaseNames.indexOf("solve")] > 0);
  world.trim();
  assert.ok(world.getStats().memory < stats.memory);
});

test("contacts, events and ranges", async () => {
  const world = await createWorld();
  const actions = swath.REPORT | swath.EVENTS | swath.POINTS | swath.CONTAINMENT;
  world.setRule(1, 2, { actions });
  const ids = world.addBodies({ x: [0, 1.5, 9, 9.5], radius: [1, 1, 2, 1], layer: [0, 0, 1, 2] });
  assert.equal(world.contacts.count, 0);
  world.detect();
  const { a, b, depth, normalX, normalZ, containment, pointCount, points } = world.contacts;
  near([...a, ...b, ...depth, ...normalX], [0, 2, 1, 3, 0.5, 2.5, 1, 1]);
  near([...containment, ...pointCount], [0, swath.B_IN_A, 0, 1]);
  near(points.subarray(swath.CONTACT_POINTS * 4).subarray(0, 4), [9.75, 0, 0, 2.5]);
  assert.equal(normalZ, null);
  assert.deepEqual(world.getRange(swath.CONTACTS, 2, 1), { first: 1, end: 2 });
  assert.deepEqual([...world.beginEvents.b], [3]);
  world.removeBodies(ids[3]);
  world.detect();
  assert.deepEqual([...world.endEvents.flags], [swath.B_REMOVED]);
  assert.equal(world.beginEvents.a.length, 0);
});

test("impacts in 3D", async () => {
  const world = await createWorld({ dimensions: 3 });
  world.setRule(0, 4, { actions: swath.SWEPT });
  world.addBodies({ z: [0, 52], velocityZ: [100, 0], radius: 1, layer: [0, 4] });
  world.step(1);
  const { time, normalZ, pointZ, layerB } = world.impacts;
  near([...time, ...normalZ, ...layerB], [0.5, 1, 4]);
  assert.ok(Math.abs(pointZ[0] - 51) < 0.01);
});

test("pairs", async () => {
  const world = await createWorld();
  const boxes = { minX: [0, 1, 5], maxX: [2, 3, 6], minY: 0, maxY: 1 };
  const own = world.findPairs(boxes);
  const other = world.findPairs(boxes, { minX: 5, maxX: 9, minY: 0, maxY: 1 });
  near([...own.a, ...own.b, ...other.a, ...other.b], [0, 1, 2, 0]);
  assert.equal(world.findPairs(boxes, { minX: [], maxX: [], minY: [], maxY: [] }).count, 0);

  const shape = world.addShape(SQUARE);
  const { touching, points } = world.testPair({ shape }, { shape, x: 1.5 });
  assert.equal(touching, true);
  near(
    points.flatMap(({ x, y, depth }) => [x, Math.abs(y), depth]),
    [0.75, 1, 0.5, 0.75, 1, 0.5],
  );
  assert.equal(world.testPair({ shape }, { x: 4 }).depth, -3);
});

test("queries and filters", async () => {
  const world = await createWorld();
  const ids = world.addBodies({ x: [0, 4, 8], radius: 1, layer: [0, 0, 31] });
  const boxes = { minX: [-1, 3], maxX: 9, minY: 0, maxY: 0 };
  near(world.queryBoxes(boxes).body, [0, 1, 2, 1, 2]);
  near(world.queryBoxes(boxes, { layers: 2 ** 31 }).body, [2, 2]);
  near(world.queryBoxes(boxes, { skip: [ids[0], ids[2]] }).first, [0, 2, 3]);
  world.trim();
  near(world.queryNearest({ x: 5.5, radius: 9 }, { maxHits: 2 }).distance, [0.5, 1.5]);
  near(world.queryCasts({ x: 1, velocityX: 10 }, { flags: swath.ENTERING }).fraction, [0.2, 0.6]);
  near(world.queryShapes({ x: [] }).first, [0]);
});

test("joints, impulses and masses", async () => {
  const world = await createWorld();
  const [a, b] = world.addBodies({ x: [0, 3], radius: 1, mass: 2, motion: [swath.STATIC, 0] });
  const joints = world.addJoints({ kind: swath.DISTANCE, a, b }, 2);
  world.removeJoints(joints[1]);
  world.setJoints(joints[0], { breakingForce: 1 });
  near(world.getJoints(joints[0], ["coordinate"]).coordinate, [3]);
  const { centreX, inertia } = world.getMasses(b, ["centreX", "inertia"]);
  near([...centreX, ...inertia], [3, 1]);
  world.applyImpulses(b, { x: 10 });
  near(world.getBodies(b, ["velocityX"]).velocityX, [5]);
  world.step(0.1);
  assert.deepEqual([...world.brokenJoints.ids], [joints[0]]);
});

test("sleep, and restoring", async () => {
  const world = await createWorld();
  const ids = world.addBodies({ x: [0, 1.99], radius: 1, flags: swath.SLEEPS });
  const [snapshot, hash] = [world.save(), world.hash()];
  world.step(0.02);
  assert.equal(world.contacts.count, 1);
  world.restore(snapshot.buffer);
  assert.deepEqual([world.hash(), world.contacts.count], [hash, 0]);
  for (let step = 0; step < 200; step++) world.step(0.02);
  assert.deepEqual([...world.getAsleep(ids)], [1, 1]);
});
