// Bad input is a clear error, and changes nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as swath from "swath";

const world = await swath.createWorld();
const ids = world.addBodies({ x: [0, 1] });

const reentrant = {
  get x() {
    return world.getBodies(ids, ["y"]).y;
  },
};

const refused = [
  [() => world.setBodies(ids, reentrant), Error, /getter of x/],
  [() => world.addBodies({ radius: [1, -2] }), swath.SwathError, /^body 1: radius is negative/],
  [() => world.addBodies({ z: 1 }), swath.SwathError, /z/],
  [() => world.addBodies({ x: NaN }), swath.SwathError, /x/],
  [() => world.addBodies({ x: 1 }, 2 ** 32 - 1), swath.SwathError, /no memory/],
  [() => world.removeBodies(77n), swath.SwathError, /id/],
  [() => world.restore(new Uint8Array(9)), swath.SwathError, /snapshot/],
  [() => world.addBodies({ x: [1, 2], y: [1] }), RangeError, /y has length 1, not 2/],
  [() => world.setBodies(ids, { x: new Float32Array(3) }), RangeError, /x has length 3, not 2/],
  [() => world.attach(ids, [0n]), RangeError, /parents has length 1/],
  [() => world.queryShapes({ x: 0 }, { skip: ids }), RangeError, /skip has length 2/],
  [() => world.addShape([1, 2, 3]), RangeError, /not a multiple of 2/],
  [() => world.addBodies({ velocity_x: 1 }), TypeError, /unknown column "velocity_x".*velocityX/],
  [() => world.addBodies({ stride: 4 }), TypeError, /unknown column/],
  [() => world.getBodies(ids, ["toString"]), TypeError, /unknown column/],
  [() => world.getBodies(ids, "x"), TypeError, /names must be an array/],
  [() => world.setRule(0, 0, { action: 1 }), TypeError, /unknown member "action"/],
  [() => world.setRule(0, 0, swath.REPORT), TypeError, /rule must be an object/],
  [() => world.setRule(0.5, 0, {}), TypeError, /layerA must be a whole number/],
  [() => world.addBodies([{ x: 1 }]), TypeError, /bodies must be an object/],
  [() => world.addBodies({ layer: 1.5 }), TypeError, /layer must be a whole number.*1\.5/],
  [() => world.addBodies({ owner: Int32Array.of(1, -1) }), TypeError, /owner\[1\].*-1/],
  [() => world.addBodies({ owner: [2 ** 32] }), TypeError, /owner\[0\]/],
  [() => world.addBodies({ x: [1, "2"] }), TypeError, /x\[1\] must be a number, not "2"/],
  [() => world.addBodies({ x: null }), TypeError, /x must be a number, not null/],
  [() => world.addBodies({ x: ids }), TypeError, /x\[0\] must be a number/],
  [() => world.addBodies({ shape: 1 }), TypeError, /shape must be a bigint/],
  [() => world.addBodies({ userData: -1n }), TypeError, /userData/],
  [() => world.addBodies({ userData: 2 ** 53 }), TypeError, /userData/],
  [() => world.addBodies({}, -1), TypeError, /count/],
  [() => world.removeBodies(Uint32Array.of(0)), TypeError, /ids\[0\] must be a bigint/],
  [() => world.removeBodies(undefined), TypeError, /ids must be a bigint/],
  [() => world.getIds(ids), TypeError, /indices\[0\]/],
  [() => world.addConcave([0, 0, 1, 0, 1, 1]), TypeError, /rings\[0\] must be an array/],
  [() => world.step(), TypeError, /dt must be a number/],
  [() => world.restore([1, 2]), TypeError, /snapshot must be/],
  [() => swath.indexOf(1), TypeError, /id must be a bigint/],
];

for (const [call, type, message] of refused) {
  test(String(call), () => {
    const hash = world.hash();
    assert.throws(call, (error) => error instanceof type);
    assert.throws(call, { message });
    assert.equal(world.hash(), hash);
  });
}

test("bad options", async () => {
  await assert.rejects(swath.createWorld({ dimensions: 4 }), { status: swath.INVALID_ARGUMENT });
  await assert.rejects(swath.createWorld({ threads: 2 }), /unknown member "threads"/);
  await assert.rejects(swath.createWorld(3), /options must be an object/);
});

test("a failed frame keeps the last one's results", async () => {
  const crowded = await swath.createWorld({ maxContacts: 1 });
  crowded.addBodies({ radius: 1 }, 2);
  crowded.detect();
  crowded.addBodies({ radius: 1 });
  assert.throws(() => crowded.detect(), { status: swath.LIMIT_EXCEEDED });
  assert.equal(crowded.contacts.count, 1);
});

test("every member of a destroyed world throws", async () => {
  const gone = await swath.createWorld();
  assert.equal(gone.contacts.count, 0);
  gone.destroy();
  gone.destroy();
  const names = Object.getOwnPropertyNames(Object.getPrototypeOf(gone));
  assert.ok(names.length > 40);
  for (const name of names.filter((name) => !["constructor", "destroy"].includes(name))) {
    assert.throws(() => gone[name](), /the world has been destroyed/, name);
  }
});
