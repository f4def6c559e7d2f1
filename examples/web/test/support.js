// The real server and a headless Chromium. CHROMIUM names a browser that is not on PATH.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

// Rejects with the server's message if it does not start.
export async function startServer(port = "0") {
  const script = fileURLToPath(new URL("../serve.js", import.meta.url));
  const child = spawn(process.execPath, [script], { env: { ...process.env, PORT: port } });
  let complaint = "";
  child.stderr.on("data", (text) => (complaint += text));
  const [line] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
  if (child.exitCode !== null) throw new Error(complaint);
  return { url: /http:\S+/.exec(line)[0], stop: () => child.kill() };
}

export function startBrowser() {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    // WebGL in software, so that no graphics card is needed.
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}
