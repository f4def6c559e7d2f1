// What is installed: its manifest, its coverage of the C API, and the examples of its manual.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld } from "swath";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const HEADERS = "../../include/swath/";

test("the manifest has the library's version, and nothing to install or run", async () => {
  const manifest = JSON.parse(read("node_modules/swath/package.json"));
  assert.equal(manifest.version, (await createWorld()).version);
  assert.deepEqual(
    Object.keys(manifest).filter((key) => /scripts|dependencies/i.test(key)),
    [],
  );
});

test("every C function has its method", async () => {
  const world = await createWorld();
  const without = /^(create|destroy_query|set_threads|tune|isa_name|status_text|last_error)/;
  const headers = readdirSync(new URL(HEADERS, import.meta.url)).filter((name) =>
    /\.h$/.test(name),
  );
  const source = headers.map((name) => read(HEADERS + name)).join("");
  const names = [...source.matchAll(/^SWATH_API [^(]*\bswath_(\w+)\(/gm)].map(([, name]) => name);
  assert.ok(names.length > 50);
  const has = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()) in world;
  const isMissing = (name) => !without.test(name) && !has(name) && !has(name.replace("get_", ""));
  assert.deepEqual(names.filter(isMissing), []);
});

for (const page of ["node_modules/swath/README.md", "../../docs/javascript.md"]) {
  test(`the code in ${page} prints what its comments say`, () => {
    const input = [...read(page).matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code).join("");
    const expected = [...input.matchAll(/console\.log.*\/\/ (.*\n)/g)].map(([, line]) => line);
    assert.ok(expected.length > 0);
    const options = { input, cwd: new URL(".", import.meta.url), encoding: "utf8" };
    assert.equal(
      execFileSync(process.execPath, ["--input-type=module"], options),
      expected.join(""),
    );
  });
}
