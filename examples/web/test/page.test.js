// Plays the real page. SCREENSHOTS names a folder for pictures of it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startBrowser, startServer } from "./support.js";

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const SMALL = { viewport: { width: 720, height: 400 } };

const browser = await startBrowser();
const server = await startServer();
after(() => {
  server.stop();
  return browser.close();
});

// Every visit also checks that the page is silent, and asks nothing of another address.
function visit(name, { device = SMALL, prepare }, play) {
  test(name, async (t) => {
    const page = await browser.newPage(device);
    t.after(() => page.close());
    page.setDefaultTimeout(120_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      // The software driver remarks on its own way of showing a canvas.
      if (!message.text().includes("GPU stall due to ReadPixels")) faults.push(message.text());
    });
    page.on(
      "request",
      (request) => request.url().startsWith(server.url) || faults.push(request.url()),
    );
    if (prepare) await page.addInitScript(prepare);
    await page.goto(server.url);
    await play(page);
    assert.deepEqual(faults, []);
  });
}

const text = (page, id) => page.locator(`#${id}`).textContent();
const button = (page, name) => page.getByRole("button", { name });
const slider = (page) => page.getByRole("slider", { name: "Enemies" });
const started = (page) => page.locator("#step", { hasText: "ms" }).waitFor();

// Waits until `holds` is true of the numbers in an element.
async function until(page, id, holds) {
  const deadline = Date.now() + 120_000;
  for (;;) {
    const shown = await text(page, id);
    if (holds(...shown.split(", ").map((part) => parseFloat(part.replaceAll(",", ""))))) return;
    assert.ok(Date.now() < deadline, `#${id} stays at ${shown}, and never meets ${holds}`);
    await page.waitForTimeout(50);
  }
}

async function restartWith(page, enemies) {
  await slider(page).fill(String(enemies));
  await button(page, "Restart").click();
}

// Long enough for the figures to be refreshed, however slow the frames are.
async function settle(page) {
  await page.waitForTimeout(300);
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

async function assertStill(page) {
  const figures = async () => {
    await settle(page);
    return Promise.all(["time", "kills", "position"].map((id) => text(page, id)));
  };
  const before = await figures();
  for (let i = 0; i < 4; i++) assert.deepEqual(await figures(), before);
}

// The share of the field that is as red as enemies are.
function redShare(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const field = document.getElementById("field");
    const pen = new OffscreenCanvas(field.width, field.height).getContext("2d");
    pen.drawImage(field, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, field.width, field.height).data.buffer);
    return (
      pixels.filter((pixel) => (pixel & 255) > 120 && ((pixel >> 8) & 255) < 90).length /
      pixels.length
    );
  });
}

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE }))
  visit(`on a ${name} it draws the horde, times the step, and fits`, { device }, async (page) => {
    await until(page, "time", (seconds) => seconds >= 2);
    await until(page, "step", (milliseconds) => milliseconds > 0);
    await until(page, "kills", (kills) => kills > 0);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
    assert.ok((await redShare(page)) > 0.1);
    const { width, height } = device.viewport;
    for (const part of await page.locator("button, input, dd, #hash, canvas").all()) {
      const box = await part.boundingBox();
      assert.ok(
        box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
      );
    }
  });

for (const keys of ["d w a s", "ArrowRight ArrowUp ArrowLeft ArrowDown"])
  visit(`${keys} move the player`, {}, async (page) => {
    await restartWith(page, 1000);
    const goals = [(x) => x >= 3, (x, y) => y >= 3, (x) => x <= 0, (x, y) => y <= 0];
    for (const [i, key] of keys.split(" ").entries()) {
      await page.keyboard.down(key);
      await until(page, "position", goals[i]);
      await page.keyboard.up(key);
    }
  });

visit(
  "a finger moves the player until it lifts, and taps the buttons",
  { device: PHONE },
  async (page) => {
    await restartWith(page, 1000);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: 200, y: 400 });
    await touch("touchMove", { x: 140, y: 340 });
    await until(page, "position", (x, y) => x <= -3 && y >= 3);
    assert.ok(await page.locator("#stick").isVisible());
    await touch("touchEnd");
    await page.locator("#stick").waitFor({ state: "hidden" });
    await settle(page);
    await settle(page);
    const [rest, time] = [await text(page, "position"), Number(await text(page, "time"))];
    await until(page, "time", (seconds) => seconds >= time + 2);
    assert.equal(await text(page, "position"), rest);
    await button(page, "Pause").tap();
    await button(page, "Resume").waitFor();
  },
);

visit("the slider changes the number of enemies, by keyboard too", {}, async (page) => {
  await started(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("End");
  await until(page, "alive", (enemies) => enemies > 49_000 && enemies <= 50_000);
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await until(page, "alive", (enemies) => enemies > 1900 && enemies <= 2000);
  assert.equal(await text(page, "wanted"), "2,000");
});

visit(
  "a rewind returns to an earlier hash, and plays on to the same later ones",
  {},
  async (page) => {
    await restartWith(page, 1000);
    await page.evaluate(() => {
      const [time, hash] = ["time", "hash"].map((id) => document.getElementById(id));
      globalThis.seen = [];
      const note = () => globalThis.seen.push([Number(time.textContent), hash.textContent]);
      new MutationObserver(note).observe(hash, { childList: true });
    });
    const takeSeen = () => page.evaluate(() => globalThis.seen.splice(0));
    await page.keyboard.down("d");
    await until(page, "time", (seconds) => seconds >= 1);
    await page.keyboard.up("d");
    await until(page, "time", (seconds) => seconds >= 7);
    await page.keyboard.press("p");
    const hashes = new Map(await takeSeen());
    const last = Math.max(...hashes.keys());
    assert.equal(new Set(hashes.values()).size, hashes.size);

    await button(page, "Rewind").click();
    const earlier = Number(await text(page, "time"));
    assert.ok(earlier === last - 3 || earlier === last - 2);
    assert.equal(await text(page, "hash"), hashes.get(earlier));

    await button(page, "Resume").click();
    await until(page, "time", (seconds) => seconds >= last);
    await page.keyboard.press("p");
    assert.equal(new Map(await takeSeen()).get(last), hashes.get(last));
    await page.keyboard.press("r");
    await until(page, "time", (seconds) => seconds < last);
  },
);

visit("the game stops when the player is overrun, and a rewind undoes that", {}, async (page) => {
  // With full health, this would take minutes of drawing in software.
  await page.route("**/kinds.js", async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(/FULL_HEALTH = \d+/, "FULL_HEALTH = 1");
    await route.fulfill({ response, body });
  });
  await page.reload();
  await page.getByRole("status").getByText("Overrun").waitFor();
  await assertStill(page);
  await page.keyboard.press("p");
  await page.keyboard.press("r");
  assert.equal(await text(page, "notice"), "Paused");
  await page.waitForFunction(() => document.getElementById("health").value > 0);
});

visit("a hidden page pauses", {}, async (page) => {
  await started(page);
  // A headless browser never hides a page itself.
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  assert.equal(await text(page, "notice"), "Paused");
  await assertStill(page);
});

visit(
  "it starts paused for those who ask for less motion",
  { device: { ...SMALL, reducedMotion: "reduce" } },
  async (page) => {
    await button(page, "Resume").click();
    await started(page);
  },
);

const lacks = [
  ["WebAssembly SIMD", "SIMD", () => (WebAssembly.validate = () => false)],
  ["WebAssembly SIMD", "WebAssembly", () => delete globalThis.WebAssembly],
  ["WebGL 2", "WebGL", () => (HTMLCanvasElement.prototype.getContext = () => null)],
];
for (const [needed, missing, prepare] of lacks)
  visit(`it says so when ${missing} is missing`, { prepare }, async (page) => {
    assert.match(await page.getByRole("alert").textContent(), new RegExp(`has no ${needed}`));
    assert.ok(await button(page, "Rewind").isDisabled());
  });
