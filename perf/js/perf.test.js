import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { onGrid } from "./on-grid.js";
import { survey } from "./siege.js";
import { raceTicks } from "./tick.js";

test("the quick run passes its checks, and lists every contestant", () => {
  const options = { cwd: new URL(".", import.meta.url), encoding: "utf8" };
  const output = execFileSync(process.execPath, ["main.js", "--quick"], options);
  for (const name of [
    "swath-edges",
    "swath-events",
    "grid",
    "plain-grid",
    "sat-quadtree",
    "rapier",
  ])
    assert.match(output, new RegExp(` ${name} +│ \\d`));
  assert.match(output, /^met +\d+ KB/m);
});

test("one lost message fails a race", async () => {
  function lossy(game) {
    const grid = onGrid(game);
    let left = 0;
    const find = (clients) =>
      grid.find({
        enter: (player, slot) => clients.enter(player, slot),
        leave: (player, slot) => ++left === 1000 || clients.leave(player, slot),
      });
    return { find, destroy() {} };
  }
  const size = { players: 20, food: 1000, warmUp: 0, ticks: 200 };
  await assert.rejects(raceTicks(size, { grid: onGrid, lossy }), /lossy differs/);
});

test("a survey measures overlap", () => {
  const figures = survey({ x: [0, 0.75, 1, 6.25], y: [0, 0, 0, 0] });
  assert.deepEqual(figures, { mean_overlap: 0.5, deep: 1, mean_radius: 2 });
});
