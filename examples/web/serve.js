// Serves the page on loopback, and prints its address. PORT chooses the port; 0 takes any free one.
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const HOST = "127.0.0.1";
const USUAL_PORT = 8000;

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

const locate = (path) => new URL(path, import.meta.url);

// A request only picks from this table, so no part of it ever becomes a path.
const files = new Map([["/", "index.html"]]);
for (const folder of ["src", "node_modules/swath/dist"])
  for (const name of readdirSync(locate(folder), { recursive: true }))
    if (TYPES[extname(name)]) files.set(`/${folder}/${name}`, `${folder}/${name}`);

const server = createServer(async (request, response) => {
  if (!["GET", "HEAD"].includes(request.method))
    return response.writeHead(405, { Allow: "GET, HEAD" }).end();
  const file = files.get(request.url.split("?")[0]);
  const body = file && (await readFile(locate(file)).catch(() => undefined));
  if (!body) return response.writeHead(404).end("Not found\n");
  response.writeHead(200, {
    "Content-Type": TYPES[extname(file)],
    "Cache-Control": "no-store",
    // Browsers give only an isolated page a clock that is fine enough to time one step.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  });
  response.end(body);
});

function stop(message) {
  console.error(message);
  process.exit(1);
}

const { PORT } = process.env;
if (PORT && !(/^\d+$/.test(PORT) && Number(PORT) < 65536))
  stop(`PORT must be from 0 to 65535, not "${PORT}".`);

server.on("listening", () => {
  console.log(`Play at http://${HOST}:${server.address().port}/ and stop with Ctrl+C.`);
});
server.on("error", (error) => {
  if (error.code === "EADDRINUSE" && !PORT) server.listen(0, HOST);
  else stop(`Cannot serve the page: ${error.message}`);
});
server.listen(Number(PORT || USUAL_PORT), HOST);
