// The package and the native library reach the same bits. SWATH_NATIVE is native.c, built.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import * as swath from "swath";

const COUNT = 600;
const column = (value) => Array.from({ length: COUNT }, (_, i) => value(i));

function addPile(world) {
  const is3d = world.dimensions === 3;
  const corners = [-0.25, -0.25, 0.25, -0.25, 0.25, 0.25, -0.25, 0.25, 0, 0.5, -0.25, 0];
  const shape = world.addShape(corners.slice(0, 4 * world.dimensions));
  return world.addBodies({
    x: column((i) => (i % 30) + (i % 7) / 16),
    y: column((i) => Math.floor(i / 30)),
    z: is3d ? column((i) => (i % 3) / 8) : undefined,
    radius: column((i) => (i % 2 ? 0.125 : 0.5)),
    shape: column((i) => (i % 2 ? shape : 0n)),
    velocityX: column((i) => (i % 50 ? 0 : 40)),
    layer: column((i) => (i % 50 ? 0 : 1)),
    flags: swath.SLEEPS | (is3d ? 0 : swath.TURNS),
    userData: column((i) => 2n ** 64n - 1n - BigInt(i)),
  });
}

function play(world) {
  world.setPhysics({ gravityY: -10, iterations: 8 });
  world.setRule(0, 0, { actions: swath.SEPARATE | swath.EVENTS, friction: 0.5 });
  world.setRule(0, 1, { actions: swath.SEPARATE | swath.SWEPT, restitution: 0.25 });
  world.addBodies({ y: -1001, radius: 1000, motion: swath.STATIC });
  const ids = addPile(world);
  world.attach(ids[2], ids[1]);
  if (world.dimensions === 2) world.addJoints({ a: ids.subarray(10, 15), b: ids.subarray(40, 45) });
  for (let step = 0; step < 90; step++) {
    world.applyImpulses(ids[step], { y: 3 });
    world.removeBodies(ids[COUNT - 1 - step]);
    world.step(1 / 60);
  }
}

for (const dimensions of [2, 3]) {
  test(`a ${dimensions}D scene has the native hash and snapshot`, async () => {
    assert.ok(process.env.SWATH_NATIVE, "SWATH_NATIVE must name the program js_native");
    const output = execFileSync(process.env.SWATH_NATIVE, [dimensions], { encoding: "utf8" });
    const [hash, hex] = output.split(" ");
    const snapshot = Buffer.from(hex, "hex");

    const played = await swath.createWorld({ dimensions });
    play(played);
    assert.ok(played.getStats().contacts > 200);
    assert.equal(played.hash(), BigInt(`0x${hash}`));
    assert.ok(snapshot.equals(played.save()));

    const restored = await swath.createWorld({ dimensions });
    restored.restore(snapshot);
    for (let step = 0; step < 20; step++) for (const world of [played, restored]) world.step(0.02);
    assert.equal(restored.hash(), played.hash());
  });
}
