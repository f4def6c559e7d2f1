import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "./support.js";

const server = await startServer();
after(server.stop);

test("it serves the page on loopback", async () => {
  assert.equal(new URL(server.url).hostname, "127.0.0.1");
  assert.match(await (await fetch(`${server.url}?from=readme`)).text(), /<title>Swath horde/);
});

test("it serves nothing but the page's files", async () => {
  for (const path of [
    "serve.js",
    "package.json",
    "src/",
    "src/..%2fserve.js",
    "..%2fREADME.md",
    "%",
  ])
    assert.equal((await fetch(server.url + path)).status, 404, path);
  assert.equal((await fetch(server.url, { method: "POST" })).status, 405);
});

test("a port that is taken, or is not a number, is a clear error", async () => {
  await assert.rejects(startServer(new URL(server.url).port), /Cannot serve the page: .*in use/);
  await assert.rejects(startServer("eighty"), /PORT must be from 0 to 65535/);
});
