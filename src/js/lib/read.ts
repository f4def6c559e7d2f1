// Copies results out of the module's memory, so that nothing later can change them.
import { point } from "./generated/api.js";
import { CONTACT_POINTS } from "./generated/constants.js";
import type { Heap } from "./heap.js";
import { memberOf, type Kind, type Layout, type Member } from "./layout.js";

export function readIds(heap: Heap, address: number, count: number): BigUint64Array {
  return heap.views.u64.slice(address >>> 3, (address >>> 3) + count);
}

export function readFloats(heap: Heap, address: number, count: number): Float32Array {
  return heap.views.f32.slice(address >>> 2, (address >>> 2) + count);
}

export function readBytes(heap: Heap, address: number, count: number): Uint8Array {
  return heap.views.u8.slice(address, address + count);
}

export function readColumn(heap: Heap, kind: Kind, address: number, count: number): unknown {
  switch (kind) {
    case "u8":
      return readBytes(heap, address, count);
    case "u32":
      return heap.views.u32.slice(address >>> 2, (address >>> 2) + count);
    case "f32":
      return readFloats(heap, address, count);
    case "f64":
      return heap.views.f64.slice(address >>> 3, (address >>> 3) + count);
    case "u64":
    case "id":
      return readIds(heap, address, count);
    case "point":
      return readFloats(heap, address, (count * CONTACT_POINTS * point.size) / 4);
    case "text":
      return Array.from({ length: count }, (_, i) => heap.text(heap.word(address + 4 * i)));
  }
}

function readValue(heap: Heap, { kind, offset }: Member, struct: number): unknown {
  const address = struct + offset;
  if (kind === "f32") return heap.views.f32[address >>> 2];
  if (kind === "u32") return heap.word(address);
  if (kind !== "point") throw new Error(`a member of kind ${kind} cannot be read`);
  return Array.from({ length: CONTACT_POINTS }, (_, i) =>
    readStruct(heap, point, address + i * point.size),
  );
}

/** Reads a struct whose arrays have the length that the count before them states. An array that
 * is NULL gives null, unless its length is zero. Hits have a `first` entry more than `queries`. */
export function readStruct<T>(heap: Heap, layout: Layout<T>, address: number, queries = 0): T {
  const result: Record<string, unknown> = {};
  let count = 0;
  for (const [key, member] of layout.members) {
    if (member.array) {
      const data = heap.word(address + member.offset);
      const length = key === "first" ? queries + 1 : count;
      result[key] = data === 0 && length > 0 ? null : readColumn(heap, member.kind, data, length);
    } else {
      result[key] = readValue(heap, member, address);
      if (key === "count" || key === "phaseCount") count = result[key] as number;
    }
  }
  return result as T;
}

/** Reads the named columns, which a call has filled through the struct at `address`. */
export function readColumns<T, K extends keyof T & string>(
  heap: Heap,
  layout: Layout<T>,
  address: number,
  names: readonly K[],
  count: number,
): Pick<T, K> {
  const result: Record<string, unknown> = {};
  for (const name of names) {
    const { kind, offset } = memberOf(layout, name);
    result[name] = readColumn(heap, kind, heap.word(address + offset), count);
  }
  return result as Pick<T, K>;
}
