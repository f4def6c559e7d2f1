// The two uniform grids of on-grid.js.

class Bins {
  constructor(side, size) {
    this.size = size;
    this.perUnit = 1 / size;
    this.columns = Math.floor(side / size) + 1;
  }

  /** The column or row of a coordinate. */
  of(coordinate) {
    return Math.min(Math.max((coordinate * this.perUnit) | 0, 0), this.columns - 1);
  }

  at(x, y) {
    return this.of(y) * this.columns + this.of(x);
  }
}

/** Points that are kept between ticks. Each bin has `room` entries, side by side. */
export class PointBins extends Bins {
  constructor(side, size, slots) {
    super(side, size);
    this.counts = new Int32Array(this.columns ** 2);
    this.entryOf = new Int32Array(slots);
    this.room = 1;
    this.slot = new Int32Array(this.counts.length);
    this.xy = new Float32Array(2 * this.counts.length);
  }

  insert(slot, x, y) {
    const bin = this.at(x, y);
    if (this.counts[bin] === this.room) this.#grow();
    this.#put(bin * this.room + this.counts[bin]++, slot, x, y);
  }

  remove(slot) {
    const entry = this.entryOf[slot];
    const bin = (entry / this.room) | 0;
    const last = bin * this.room + --this.counts[bin];
    this.#put(entry, this.slot[last], this.xy[2 * last], this.xy[2 * last + 1]);
  }

  #put(entry, slot, x, y) {
    this.entryOf[slot] = entry;
    this.slot[entry] = slot;
    this.xy[2 * entry] = x;
    this.xy[2 * entry + 1] = y;
  }

  #grow() {
    const { room, slot, xy, counts } = this;
    this.room += 2;
    this.slot = new Int32Array(counts.length * this.room);
    this.xy = new Float32Array(2 * this.slot.length);
    for (let bin = 0; bin < counts.length; bin++)
      for (let i = 0, from = bin * room; i < counts[bin]; i++, from++)
        this.#put(bin * this.room + i, slot[from], xy[2 * from], xy[2 * from + 1]);
  }
}

/** Boxes that are binned afresh in each tick, each into every bin that it comes near. */
export class BoxBins extends Bins {
  constructor(side, size, boxes) {
    super(side, size);
    this.counts = new Int32Array(this.columns ** 2);
    this.room = boxes;
    this.box = new Uint16Array(this.counts.length * boxes);
  }

  /** `bounds` holds the left, bottom, right and top of each box. */
  fill(bounds, margin) {
    const { counts, room, box, columns } = this;
    counts.fill(0);
    for (let i = 0; i < room; i++) {
      const left = this.of(bounds[4 * i] - margin);
      const right = this.of(bounds[4 * i + 2] + margin);
      const top = this.of(bounds[4 * i + 3] + margin);
      for (let row = this.of(bounds[4 * i + 1] - margin); row <= top; row++)
        for (let bin = row * columns + left; bin <= row * columns + right; bin++)
          box[bin * room + counts[bin]++] = i;
    }
  }
}
