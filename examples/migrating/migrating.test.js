// Runs the JavaScript of docs/migrating.md. Its blocks come in threes: old, new, and their output.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld } from "swath";

const page = readFileSync(new URL("../../docs/migrating.md", import.meta.url), "utf8");
const blocks = [...page.matchAll(/^```\w+\n(.*?)^```/gms)].map((match) => match[1]);
const [before, after, printed] = [0, 1, 2].map((place) =>
  blocks.filter((_, i) => i % 3 === place).join(""),
);

for (const [name, input] of Object.entries({ "SAT.js and simple-quadtree": before, Swath: after }))
  test(`the program on ${name} prints what the page says`, () => {
    const options = { input, cwd: new URL(".", import.meta.url), encoding: "utf8" };
    assert.notEqual(printed, "");
    assert.equal(execFileSync(process.execPath, ["--input-type=module"], options), printed);
  });

test("a world has every member that the page names", async () => {
  const world = await createWorld();
  for (const [, member] of page.matchAll(/`world\.(\w+)`/g)) assert.ok(member in world, member);
  world.destroy();
});
