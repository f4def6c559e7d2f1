// Copies the caller's values into scratch space, checked.
import { asId, asNumber, asRecord, asUint32, asUint64, isList } from "./check.js";
import type { Heap } from "./heap.js";
import { memberOf, type Kind, type Layout } from "./layout.js";

// Each kind has a loop of its own, so that the engine sees one type of array in it.
function writeFloats(to: Float32Array, at: number, from: ArrayLike<unknown>, name: string): void {
  if (from instanceof Float32Array || from instanceof Float64Array) to.set(from, at);
  else for (let i = 0; i < from.length; i++) to[at + i] = asNumber(from[i], name, i);
}

function writeWords(to: Uint32Array, at: number, from: ArrayLike<unknown>, name: string): void {
  if (from instanceof Uint32Array || from instanceof Uint8Array) to.set(from, at);
  else for (let i = 0; i < from.length; i++) to[at + i] = asUint32(from[i], name, i);
}

/** Writes one value `count` times. */
function fill(heap: Heap, kind: Kind, to: number, count: number, value: unknown, name: string) {
  const { f32, u32, u64 } = heap.views;
  const word = to >>> 2;
  if (kind === "f32") f32.fill(asNumber(value, name), word, word + count);
  else if (kind === "u32") u32.fill(asUint32(value, name), word, word + count);
  else u64.fill((kind === "id" ? asId : asUint64)(value, name), to >>> 3, (to >>> 3) + count);
}

function copy(heap: Heap, kind: Kind, to: number, from: ArrayLike<unknown>, name: string) {
  const { f32, u32, u64 } = heap.views;
  if (kind === "f32") writeFloats(f32, to >>> 2, from, name);
  else if (kind === "u32") writeWords(u32, to >>> 2, from, name);
  else if (from instanceof BigUint64Array) u64.set(from, to >>> 3);
  else {
    const checked = kind === "id" ? asId : asUint64;
    for (let i = 0; i < from.length; i++) u64[(to >>> 3) + i] = checked(from[i], name, i);
  }
}

export function reserveColumn(heap: Heap, kind: Kind, count: number): number {
  return heap.reserve(count * (kind === "id" || kind === "u64" ? 8 : 4));
}

/** Returns the address of `count` values, from a list of that length or from one value. */
export function writeColumn(
  heap: Heap,
  kind: Kind,
  count: number,
  column: unknown,
  name: string,
): number {
  const address = reserveColumn(heap, kind, count);
  if (!isList(column)) fill(heap, kind, address, count, column, name);
  else if (column.length === count) copy(heap, kind, address, column, name);
  else throw new RangeError(`${name} has length ${String(column.length)}, not ${String(count)}`);
  return address;
}

/** Returns the address of a struct that is zero but for its first member, `struct_size`. */
export function emptyStruct(heap: Heap, { size }: Layout): number {
  const address = heap.reserve(size);
  const { u32 } = heap.views;
  u32.fill(0, address >>> 2, (address + size) >>> 2);
  u32[address >>> 2] = size;
  return address;
}

/** Returns the address of a struct with these members, whose columns have `count` entries. */
export function writeStruct(heap: Heap, layout: Layout, values: unknown, count = 0): number {
  const record = asRecord(values, layout.name);
  const address = emptyStruct(heap, layout);
  const { calls } = heap;
  for (const key in record) {
    const { offset, kind, array } = memberOf(layout, key);
    const value = record[key];
    // That call has reused the scratch space.
    if (heap.calls !== calls) throw new Error(`the getter of ${key} must not call a world`);
    if (value === undefined) continue;
    if (array) {
      const column = writeColumn(heap, kind, count, value, key);
      heap.views.u32[(address + offset) >>> 2] = column;
    } else {
      fill(heap, kind, address + offset, 1, value, key);
    }
  }
  return address;
}
