// Swath: collision detection and crowd physics for very many bodies.
import { asId, asList, asRecord } from "./check.js";
import { load } from "./load.js";
import type { Options } from "./types.js";
import { World } from "./world.js";

export { SwathError } from "./error.js";
export * from "./generated/constants.js";
export type {
  Bodies,
  BodiesOut,
  Boxes,
  BrokenJoints,
  Events,
  Impulses,
  Joints,
  JointsOut,
  MassesOut,
  Pairs,
  Physics,
  Point,
  Range,
  Rule,
  Stats,
} from "./generated/api.js";
export type { Ids, Numbers } from "./layout.js";
export type { WasmSource } from "./load.js";
export type * from "./types.js";
export type { World };

/** Makes an empty world. The first call loads the WebAssembly module. */
export async function createWorld(options: Options = {}): Promise<World> {
  asRecord(options, "options");
  const { wasm, ...rest } = options;
  return new World(await load(wasm), rest);
}

/** A body's index: the small number by which results name it. */
export function indexOf(id: bigint): number {
  return Number(BigInt.asUintN(32, asId(id, "id")));
}

/** The index of each body. */
export function indicesOf(ids: ArrayLike<bigint>): Uint32Array {
  const indices = new Uint32Array(asList(ids, "ids").length);
  if (ids instanceof BigUint64Array) {
    const halves = new Uint32Array(ids.buffer, ids.byteOffset, 2 * ids.length);
    for (let i = 0; i < indices.length; i++) indices[i] = halves[2 * i];
  } else {
    for (let i = 0; i < indices.length; i++) indices[i] = indexOf(ids[i]);
  }
  return indices;
}
