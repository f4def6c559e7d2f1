// The game's own columns, kept in step with the bodies of a world.
import { DYNAMIC, indexOf, KINEMATIC, STATIC, TURNS } from "swath";
import { CRATE, kinds, Layer, PLAYER } from "./kinds.js";

export const CAPACITY = 65536;

// Seconds from rest to full speed. Enemies are sluggish, so a knock-back lasts a while.
const PLAYER_RUN_UP = 0.08;
const ENEMY_RUN_UP = 0.5;

const COLUMNS = {
  id: BigUint64Array,
  index: Uint32Array,
  kind: Uint8Array,
  health: Int16Array,
  age: Uint16Array,
  x: Float32Array,
  y: Float32Array,
  angle: Float32Array,
  // The pose before the last step, for drawing between steps.
  oldX: Float32Array,
  oldY: Float32Array,
  oldAngle: Float32Array,
};

function physicsOf(kind) {
  const { layer, radius, mass, speed } = kinds[kind];
  const body = { layer, radius, mass };
  if (layer === Layer.WALL) return { ...body, motion: STATIC };
  if (layer === Layer.ENEMY) return { ...body, maxAcceleration: speed / ENEMY_RUN_UP };
  // The player outranks the horde, and so walks through a crowd that could otherwise pin it.
  if (kind === PLAYER) return { ...body, maxAcceleration: speed / PLAYER_RUN_UP, rank: 1 };
  if (kind === CRATE)
    return { ...body, motion: DYNAMIC, flags: TURNS, damping: 4, angularDamping: 1 };
  return { ...body, motion: KINEMATIC };
}

export class Things {
  count = 0;
  // From a body index, by which results name a body, to its place in the columns.
  #places = [];
  #columns = Object.entries(COLUMNS).map(([name, Type]) => (this[name] = new Type(CAPACITY)));
  #world;
  #shapes;

  constructor(world) {
    this.#world = world;
    // A circle needs no shape: it is shape zero, a point, with a radius.
    this.#shapes = kinds.map(({ corners }) => (corners.length ? world.addShape(corners) : 0n));
  }

  placeOf(index) {
    return this.#places[index];
  }

  // Adds one thing of a kind for each of `columns.x`, and returns their ids.
  add(kind, columns) {
    const first = this.count;
    const ids = this.#world.addBodies({
      ...physicsOf(kind),
      shape: this.#shapes[kind],
      ...columns,
    });
    this.id.set(ids, first);
    this.count += ids.length;
    for (let i = first; i < this.count; i++) {
      this.index[i] = indexOf(this.id[i]);
      this.#places[this.index[i]] = i;
      this.kind[i] = kind;
      this.health[i] = kinds[kind].health;
      this.age[i] = 0;
      this.x[i] = this.oldX[i] = columns.x[i - first];
      this.y[i] = this.oldY[i] = columns.y[i - first];
      this.angle[i] = this.oldAngle[i] = columns.angle?.[i - first] ?? 0;
    }
    return ids;
  }

  // Both of these leave the things before `first` alone.
  readPoses(first) {
    const { x, y, angle } = this.#world.getBodies(this.id.subarray(first, this.count), [
      "x",
      "y",
      "angle",
    ]);
    this.oldX.set(this.x.subarray(0, this.count));
    this.oldY.set(this.y.subarray(0, this.count));
    this.oldAngle.set(this.angle.subarray(0, this.count));
    this.x.set(x, first);
    this.y.set(y, first);
    this.angle.set(angle, first);
  }

  removeDead(first) {
    const dead = [];
    for (let i = this.count - 1; i >= first; i--) {
      if (this.health[i] > 0) continue;
      dead.push(this.id[i]);
      this.count--;
      for (const column of this.#columns) column[i] = column[this.count];
      this.#places[this.index[i]] = i;
    }
    this.#world.removeBodies(BigUint64Array.from(dead));
  }

  save() {
    return this.#columns.map((column) => column.slice(0, this.count));
  }

  restore(saved) {
    this.#columns.forEach((column, c) => column.set(saved[c]));
    this.count = saved[0].length;
    for (let i = 0; i < this.count; i++) this.#places[this.index[i]] = i;
  }
}
