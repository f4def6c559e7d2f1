// Finds and starts the WebAssembly module, once for all worlds.
import { Heap, type Exports } from "./heap.js";

// Not by their names, which only the types of browsers have.
/** The URL of swath.wasm, its bytes, or its WebAssembly.Module. */
export type WasmSource = string | object;

const WASI_ENOSYS = 52;

let loading: Promise<Heap> | undefined;

async function readFile(file: URL): Promise<BufferSource> {
  // By a variable, so that a bundler for browsers does not look for it.
  const name = "node:fs/promises";
  const files = (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)) as {
    readFile(file: URL): Promise<BufferSource>;
  };
  return files.readFile(file);
}

async function download(address: string | URL): Promise<BufferSource> {
  if (String(address).startsWith("file:")) return readFile(new URL(address));
  const response = await fetch(address);
  if (response.ok) return response.arrayBuffer();
  throw new Error(`cannot load ${String(address)}: status ${String(response.status)}`);
}

// As a type guard it would match every object, since a module has no members.
const isModule = (source: unknown): boolean => source instanceof WebAssembly.Module;

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (isModule(source)) return source;
  const isAddress = typeof source === "string" || source instanceof URL;
  return WebAssembly.compile(isAddress ? await download(source) : (source as BufferSource));
}

async function start(source: WasmSource): Promise<Heap> {
  const module = await compile(source);
  // The library needs only a clock, for `getStats`. The C library links more, but never calls it.
  const unused = WebAssembly.Module.imports(module).map(({ name }) => [name, () => WASI_ENOSYS]);
  const wasi = {
    ...(Object.fromEntries(unused) as WebAssembly.ModuleImports),
    clock_time_get(_clock: number, _precision: bigint, result: number): number {
      heap.views.u64[result >>> 3] = BigInt(Math.round(performance.now() * 1e6));
      return 0;
    },
  };
  const imports = { wasi_snapshot_preview1: wasi };
  const { exports } = await WebAssembly.instantiate(module, imports);
  const heap: Heap = new Heap(exports as unknown as Exports);
  return heap;
}

/** A load that fails is tried again by the next call. */
export function load(source?: WasmSource): Promise<Heap> {
  loading ??= start(source ?? new URL("./swath.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
