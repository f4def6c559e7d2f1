// The module's memory, and the scratch space in it that holds one call's arguments.
import { SwathError } from "./error.js";
import type { Functions } from "./generated/api.js";
import { OK, OUT_OF_MEMORY } from "./generated/constants.js";

export interface Exports extends Functions {
  memory: { readonly buffer: ArrayBuffer };
  malloc(size: number): number;
  free(address: number): void;
}

/** Growing memory empties these, so none may be kept across a call or a `reserve`. */
class Views {
  readonly u8: Uint8Array;
  readonly u32: Uint32Array;
  readonly u64: BigUint64Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;

  constructor(buffer: ArrayBuffer) {
    this.u8 = new Uint8Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.u64 = new BigUint64Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }
}

const LEAST_BLOCK = 1 << 16;
/** A larger block is not kept for the next call. */
const LARGEST_KEPT_BLOCK = 1 << 24;
const ADDRESS_LIMIT = 2 ** 31;

export class Heap {
  readonly c: Exports;
  /** How many calls have begun. */
  calls = 0;
  #views: Views;
  #block = 0;
  #size = 0;
  #used = 0;
  /** Blocks that this call has filled, and still points into. */
  readonly #full: number[] = [];

  constructor(exports: Exports) {
    this.c = exports;
    this.#views = new Views(exports.memory.buffer);
  }

  get views(): Views {
    if (this.#views.u8.length === 0) this.#views = new Views(this.c.memory.buffer);
    return this.#views;
  }

  /** Begins a call: all that was reserved is free again. */
  reset(): void {
    this.calls++;
    if (this.#size > LARGEST_KEPT_BLOCK) this.#replaceBlock(0, 0);
    if (this.#full.length > 0) for (const block of this.#full.splice(0)) this.c.free(block);
    this.#used = 0;
  }

  /** The address, never zero, of bytes that last until the next `reset`. */
  reserve(bytes: number): number {
    const size = Math.ceil(bytes / 16) * 16 || 16;
    if (this.#used + size > this.#size) this.#grow(size);
    this.#used += size;
    return this.#block + this.#used - size;
  }

  word(address: number): number {
    return this.views.u32[address >>> 2];
  }

  text(address: number): string {
    const { u8 } = this.views;
    return new TextDecoder().decode(u8.subarray(address, u8.indexOf(0, address)));
  }

  check(status: number): void {
    if (status !== OK) throw new SwathError(status, this.text(this.c.swath_last_error()));
  }

  #grow(needed: number): void {
    const size = Math.max(needed, LEAST_BLOCK, Math.min(2 * this.#size, LARGEST_KEPT_BLOCK));
    const block = size < ADDRESS_LIMIT ? this.c.malloc(size) : 0;
    if (block === 0) {
      throw new SwathError(OUT_OF_MEMORY, `no memory for ${String(needed)} bytes of arguments`);
    }
    this.#replaceBlock(block, size);
  }

  #replaceBlock(block: number, size: number): void {
    this.#full.push(this.#block);
    this.#block = block;
    this.#size = size;
    this.#used = 0;
  }
}
