// The package runs in Chromium from a static folder, with no bundler, to the same bits as in Node.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import * as swath from "swath";

async function play({ createWorld }) {
  const world = await createWorld();
  world.addBodies({ x: Array.from({ length: 500 }, (_, i) => i / 8), y: 0, radius: 1 });
  for (let step = 0; step < 10; step++) world.step(1 / 60);
  return `${world.contacts.count} ${world.hash()}`;
}

const PAGE = `<script type="module">
  const body = await import("/index.js").then(${play}).catch(String);
  fetch("/", { method: "POST", body });
</script>`;

async function respond(request, response) {
  if (request.method === "POST") this.emit("result", await text(request));
  if (request.url === "/")
    return response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
  // Not application/wasm, which some static servers do not know.
  const type = request.url.endsWith(".js") ? "text/javascript" : "application/octet-stream";
  const file = new URL(`node_modules/swath/dist${request.url}`, import.meta.url);
  const bytes = await readFile(file).catch(() => null);
  response.writeHead(bytes ? 200 : 404, { "content-type": type }).end(bytes);
}

test("a load that failed can be tried again, from bytes", async () => {
  await assert.rejects(swath.createWorld({ wasm: new URL("none.wasm", import.meta.url) }), /none/);
  const wasm = await readFile(new URL(import.meta.resolve("swath/swath.wasm")));
  assert.equal((await swath.createWorld({ wasm })).indexLimit(), 0);
});

test("Chromium gets what Node gets", { timeout: 120_000 }, async (t) => {
  const server = createServer(respond).listen(0, "127.0.0.1");
  t.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  const profile = await mkdtemp(join(tmpdir(), "swath-"));
  const flags = ["--headless", "--no-sandbox", "--disable-background-networking"];
  // With a debugging pipe it stays open, until that closes.
  flags.push("--remote-debugging-pipe", `--user-data-dir=${profile}`);
  const address = `http://127.0.0.1:${server.address().port}/`;
  const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
  const browser = spawn("chromium", [...flags, address], { stdio });
  await once(browser, "spawn");
  const exited = once(browser, "exit");
  t.after(async () => {
    browser.kill();
    await exited;
    await rm(profile, { recursive: true, maxRetries: 10 });
  });
  const [result] = await once(server, "result");
  assert.equal(result, await play(swath));
});
