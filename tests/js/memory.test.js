// Results outlive what made them, and worlds give their memory back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { createWorld, EVENTS, OUT_OF_MEMORY, REPORT } from "swath";

const row = (length) => Float32Array.from({ length }, (_, i) => i);

async function results() {
  const world = await createWorld();
  world.setRule(0, 0, { actions: REPORT | EVENTS });
  const ids = world.addBodies({ x: row(100), radius: 0.75 });
  world.detect();
  const { contacts, beginEvents } = world;
  const hits = world.queryNearest({ radius: 50 });
  return {
    world,
    held: [ids, contacts, beginEvents, hits, world.getBodies(ids, ["x"]), world.save()],
  };
}

test("results that were not looked at survive growth, frames and the world", async () => {
  const expected = structuredClone((await results()).held);
  const { world, held } = await results();
  const many = world.addBodies({ x: row(500_000), y: 9, radius: 0.6 });
  world.setBodies(held[0], { x: row(100).reverse(), radius: 2 });
  world.detect();
  world.queryNearest({ x: 70, radius: 500 });
  assert.deepEqual(world.getBodies(many, ["y", "x"]).x, row(500_000));
  world.destroy();
  assert.equal(held[1].count, 99);
  assert.deepEqual(held, expected);
});

test("running out of memory is an error, and worlds that are dropped free theirs", async () => {
  const fill = async (worlds) => {
    for (;;) {
      worlds.push(await createWorld());
      worlds.at(-1).addBodies({ radius: 1 }, 2_000_000);
    }
  };
  const survivor = await createWorld();
  const ids = survivor.addBodies({ x: 5 });
  const worlds = [];
  await assert.rejects(fill(worlds), { status: OUT_OF_MEMORY });
  assert.equal(survivor.getBodies(ids, ["x"]).x[0], 5);

  worlds.length = 0;
  for (let turn = 0; turn < 3; turn++) {
    globalThis.gc();
    await setTimeout(10);
  }
  assert.equal(survivor.addBodies({ radius: 1 }, 4_000_000).length, 4_000_000);
});
