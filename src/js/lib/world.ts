// A world: each method is the C function of the same name.
import { asId, asList, asNumber, asUint32, countOf, lengthOf, wrongType } from "./check.js";
import * as api from "./generated/api.js";
import type { Heap } from "./heap.js";
import { memberOf, type Ids, type Layout, type Numbers } from "./layout.js";
import { readBytes, readColumns, readFloats, readIds, readStruct } from "./read.js";
import type { CastHits, Contacts, Filter, Hits, Impacts, NearestHits, Touch } from "./types.js";
import { emptyStruct, reserveColumn, writeColumn, writeStruct } from "./write.js";

/** The functions of the C API that take the arguments of this one. */
type Like<Name extends keyof api.Functions> = {
  [F in keyof api.Functions]: Parameters<api.Functions[F]> extends Parameters<api.Functions[Name]>
    ? F
    : never;
}[keyof api.Functions];

interface Handles {
  readonly heap: Heap;
  readonly world: number;
  /** Made by the first query. */
  query: number;
}

function release({ heap, world, query }: Handles): void {
  heap.c.swath_destroy_query(query);
  heap.c.swath_destroy(world);
}

const forgotten = new FinalizationRegistry(release);

/** Every result is a copy that belongs to the caller. A call that throws changes nothing. */
export class World {
  /** 2 or 3. */
  readonly dimensions: number;
  readonly #handles: Handles;
  readonly #world: number;
  #destroyed = false;
  /** The lists of the last frame that have been copied so far. */
  readonly #lists = new Map<string, unknown>();

  /** @internal */
  constructor(heap: Heap, options: Partial<api.Options>) {
    heap.reset();
    const result = heap.reserve(4);
    heap.check(heap.c.swath_create(writeStruct(heap, api.options, options), result));
    this.dimensions = options.dimensions === 3 ? 3 : 2;
    this.#world = heap.word(result);
    this.#handles = { heap, world: this.#world, query: 0 };
    forgotten.register(this, this.#handles, this);
  }

  /** Frees the world now. Its results stay; any other call on it but this one throws. */
  destroy(): void {
    if (this.#destroyed) return;
    this.#destroyed = true;
    this.#lists.clear();
    forgotten.unregister(this);
    release(this.#handles);
  }

  /** The version of the library, such as "1.0.0". */
  get version(): string {
    const heap = this.#begin();
    return heap.text(heap.c.swath_version());
  }

  /** Adds a convex shape from 2 or 3 numbers a vertex; in 3D it is their hull. */
  addShape(vertices: ArrayLike<number>): bigint {
    const heap = this.#begin();
    const count = this.#countVertices(vertices);
    const data = writeColumn(heap, "f32", vertices.length, vertices, "vertices");
    const shape = heap.reserve(8);
    heap.check(heap.c.swath_add_shape(this.#world, count, data, shape));
    return heap.views.u64[shape >>> 3];
  }

  /** 2D. Adds convex shapes that cover a polygon. Each ring has 2 numbers a vertex; the first is
   * the outside, and the others are holes. */
  addConcave(rings: readonly ArrayLike<number>[]): BigUint64Array {
    const heap = this.#begin();
    const count = asList(rings, "rings").length;
    const sizes = Array.from(rings, (ring, i) =>
      this.#countVertices(ring, `rings[${String(i)}]`, 2),
    );
    const vertices = Array.from(rings, (ring) => Array.from(ring)).flat();
    const sizeData = writeColumn(heap, "u32", count, sizes, "rings");
    const data = writeColumn(heap, "f32", vertices.length, vertices, "vertices");
    const pieces = heap.reserve(4);
    heap.check(heap.c.swath_add_concave(this.#world, count, sizeData, data, pieces));
    return readStruct(heap, api.pieces, heap.word(pieces)).shapes;
  }

  /** The handle is stale from now on; the outline lives until the last body that has it goes. */
  removeShape(shape: bigint): void {
    const heap = this.#begin();
    heap.check(heap.c.swath_remove_shape(this.#world, asId(shape, "shape")));
  }

  /** A shape's corners, as `addShape` takes them. */
  getShape(shape: bigint): Float32Array {
    const heap = this.#begin();
    const counted = heap.reserve(4);
    heap.check(heap.c.swath_get_shape(this.#world, asId(shape, "shape"), 0, 0, counted));
    const count = heap.word(counted);
    const vertices = reserveColumn(heap, "f32", count * this.dimensions);
    heap.check(heap.c.swath_get_shape(this.#world, shape, count, vertices, counted));
    return readFloats(heap, vertices, count * this.dimensions);
  }

  /** Adds bodies and returns their ids. `count` is by default the length of the columns, or one. */
  addBodies(bodies: api.Bodies, count?: number): BigUint64Array {
    return this.#add("swath_add_bodies", api.bodies, bodies, count);
  }

  /** Writes the columns that are given. */
  setBodies(ids: Ids, bodies: api.Bodies): void {
    this.#set("swath_set_bodies", api.bodies, ids, bodies);
  }

  /** Reads the named columns. */
  getBodies<K extends keyof api.BodiesOut>(ids: Ids, names: readonly K[]): Pick<api.BodiesOut, K> {
    return this.#get("swath_get_bodies", api.bodiesOut, ids, names);
  }

  /** Removes the bodies, with their parts and joints. An id may be listed more than once. */
  removeBodies(ids: Ids): void {
    this.#remove("swath_remove_bodies", ids);
  }

  /** Makes each part follow its parent. A parent of `0n` detaches. */
  attach(parts: Ids, parents: Ids): void {
    const heap = this.#begin();
    const count = lengthOf(parts);
    const partData = writeColumn(heap, "id", count, parts, "parts");
    const parentData = writeColumn(heap, "id", count, parents, "parents");
    heap.check(heap.c.swath_attach(this.#world, count, partData, parentData));
  }

  /** Each body's parent, or `0n`. */
  getParents(ids: Ids): BigUint64Array {
    return this.#lookUp("swath_get_parents", "id", ids, readIds);
  }

  /** 1 for each body that sleeps, and 0 for the others. */
  getAsleep(ids: Ids): Uint8Array {
    return this.#lookUp("swath_get_asleep", "id", ids, readBytes);
  }

  /** Turns indices into ids; an index without a body gives `0n`. */
  getIds(indices: Numbers): BigUint64Array {
    return this.#lookUp("swath_get_ids", "u32", indices, readIds);
  }

  /** Every index handed out so far is below this. */
  indexLimit(): number {
    return this.#begin().c.swath_index_limit(this.#world);
  }

  /** Replaces the whole rule for two layers, in either order. */
  setRule(layerA: number, layerB: number, rule: Partial<api.Rule>): void {
    const heap = this.#begin();
    const [a, b] = checkLayers(layerA, layerB);
    heap.check(heap.c.swath_set_rule(this.#world, a, b, writeStruct(heap, api.rule, rule)));
  }

  getRule(layerA: number, layerB: number): api.Rule {
    const heap = this.#begin();
    const rule = emptyStruct(heap, api.rule);
    heap.check(heap.c.swath_get_rule(this.#world, ...checkLayers(layerA, layerB), rule));
    return readStruct(heap, api.rule, rule);
  }

  /** Replaces all the settings of `step`. */
  setPhysics(physics: Partial<api.Physics>): void {
    const heap = this.#begin();
    heap.check(heap.c.swath_set_physics(this.#world, writeStruct(heap, api.physics, physics)));
  }

  getPhysics(): api.Physics {
    return this.#describe("swath_get_physics", api.physics);
  }

  /** Finds the contacts and events of the bodies where they stand. */
  detect(): void {
    const heap = this.#begin();
    heap.check(heap.c.swath_detect(this.#world));
    this.#lists.clear();
  }

  /** Advances the world by `dt` seconds, and finds the step's contacts, events and impacts. */
  step(dt: number): void {
    const heap = this.#begin();
    heap.check(heap.c.swath_step(this.#world, asNumber(dt, "dt")));
    this.#lists.clear();
  }

  /** The pairs that touched in the last frame, grouped by layer pair. */
  get contacts(): Contacts {
    return this.#list("swath_get_contacts", api.contacts);
  }

  /** The pairs with EVENTS that began to touch in the last frame. */
  get beginEvents(): api.Events {
    return this.#list("swath_get_begin_events", api.events);
  }

  /** The pairs with EVENTS that ceased to touch in the last frame. */
  get endEvents(): api.Events {
    return this.#list("swath_get_end_events", api.events);
  }

  /** The pairs with SWEPT that met during the last step, in the order of time. */
  get impacts(): Impacts {
    return this.#list("swath_get_impacts", api.impacts);
  }

  /** The joints that broke in the last step. */
  get brokenJoints(): api.BrokenJoints {
    return this.#list("swath_get_broken_joints", api.brokenJoints);
  }

  /** The part of CONTACTS, BEGIN_EVENTS or END_EVENTS that belongs to two layers. */
  getRange(list: number, layerA: number, layerB: number): api.Range {
    const heap = this.#begin();
    const range = heap.reserve(api.range.size);
    const [a, b] = checkLayers(layerA, layerB);
    heap.check(heap.c.swath_get_range(this.#world, asUint32(list, "list"), a, b, range));
    return readStruct(heap, api.range, range);
  }

  /** The broad phase alone: the boxes of `a` that touch each other, or that touch those of `b`. */
  findPairs(a: api.Boxes, b?: api.Boxes): api.Pairs {
    const heap = this.#begin();
    const countA = countOf(a, "boxes");
    const countB = b === undefined ? 0 : countOf(b, "boxes");
    const boxesA = writeStruct(heap, api.boxes, a, countA);
    const boxesB = b === undefined ? 0 : writeStruct(heap, api.boxes, b, countB);
    const pairs = heap.reserve(4);
    heap.check(heap.c.swath_find_pairs(this.#world, countA, boxesA, countB, boxesB, pairs));
    return readStruct(heap, api.pairs, heap.word(pairs));
  }

  /** The narrow phase alone: tests two placed shapes, which need not be bodies. */
  testPair(a: api.Bodies, b: api.Bodies): Touch {
    const heap = this.#begin();
    const bodyA = writeStruct(heap, api.bodies, a, 1);
    const bodyB = writeStruct(heap, api.bodies, b, 1);
    const result = emptyStruct(heap, api.touch);
    heap.check(heap.c.swath_test_pair(this.#world, bodyA, bodyB, result));
    const touch = readStruct(heap, api.touch, result);
    touch.points.length = touch.pointCount;
    return { ...touch, touching: touch.touching !== 0 };
  }

  /** The bodies that touch each box, by rising index. */
  queryBoxes(boxes: api.Boxes, filter?: Filter): Hits {
    return this.#query("swath_query_boxes", api.boxes, boxes, filter);
  }

  /** The bodies that touch each placed shape, by rising index. */
  queryShapes(shapes: api.Bodies, filter?: Filter): Hits {
    return this.#query("swath_query_shapes", api.bodies, shapes, filter);
  }

  /** The bodies within `radius` of each position, nearest first. */
  queryNearest(places: api.Bodies, filter?: Filter): NearestHits {
    return this.#query("swath_query_nearest", api.bodies, places, filter);
  }

  /** The bodies that each placed shape meets, in order, as it moves by its velocity columns. */
  queryCasts(shapes: api.Bodies, filter?: Filter): CastHits {
    return this.#query("swath_query_casts", api.bodies, shapes, filter);
  }

  /** 2D. Adds joints and returns their ids. `count` is as in `addBodies`. */
  addJoints(joints: api.Joints, count?: number): BigUint64Array {
    return this.#add("swath_add_joints", api.joints, joints, count);
  }

  /** Writes the columns that are given. */
  setJoints(ids: Ids, joints: api.Joints): void {
    this.#set("swath_set_joints", api.joints, ids, joints);
  }

  /** Reads the named columns. */
  getJoints<K extends keyof api.JointsOut>(ids: Ids, names: readonly K[]): Pick<api.JointsOut, K> {
    return this.#get("swath_get_joints", api.jointsOut, ids, names);
  }

  removeJoints(ids: Ids): void {
    this.#remove("swath_remove_joints", ids);
  }

  /** Changes the bodies' velocities at once. */
  applyImpulses(ids: Ids, impulses: api.Impulses): void {
    this.#set("swath_apply_impulses", api.impulses, ids, impulses);
  }

  /** Reads the named columns, for the whole that each body belongs to. */
  getMasses<K extends keyof api.MassesOut>(ids: Ids, names: readonly K[]): Pick<api.MassesOut, K> {
    return this.#get("swath_get_masses", api.massesOut, ids, names);
  }

  /** All that decides the world's future: the same bytes as in C. */
  save(): Uint8Array {
    const heap = this.#begin();
    const measured = heap.reserve(4);
    heap.check(heap.c.swath_save(this.#world, 0, 0, measured));
    const size = heap.word(measured);
    const bytes = heap.reserve(size);
    heap.check(heap.c.swath_save(this.#world, size, bytes, measured));
    return readBytes(heap, bytes, size);
  }

  /** Makes this world into the saved one, ids and shapes included. */
  restore(snapshot: ArrayBuffer | ArrayBufferView): void {
    const heap = this.#begin();
    const bytes = asBytes(snapshot);
    const data = heap.reserve(bytes.length);
    heap.views.u8.set(bytes, data);
    heap.check(heap.c.swath_restore(this.#world, bytes.length, data));
    this.#lists.clear();
  }

  /** A hash of the world's state: the same number as in C. */
  hash(): bigint {
    const heap = this.#begin();
    const hash = heap.reserve(8);
    heap.check(heap.c.swath_get_hash(this.#world, hash));
    return heap.views.u64[hash >>> 3];
  }

  /** Frees scratch memory, for this world or others to use again. */
  trim(): void {
    const heap = this.#begin();
    heap.c.swath_destroy_query(this.#handles.query);
    this.#handles.query = 0;
    heap.check(heap.c.swath_trim(this.#world));
  }

  /** What the world holds, and what its last frame cost. */
  getStats(): api.Stats {
    return this.#describe("swath_get_stats", api.stats);
  }

  #begin(): Heap {
    if (this.#destroyed) throw new Error("the world has been destroyed");
    const { heap } = this.#handles;
    heap.reset();
    return heap;
  }

  #countVertices(vertices: unknown, name = "vertices", axes = this.dimensions): number {
    const { length } = asList(vertices, name);
    if (length % axes === 0) return length / axes;
    throw new RangeError(`${name} has length ${String(length)}, not a multiple of ${String(axes)}`);
  }

  #add(call: Like<"swath_add_bodies">, layout: Layout, columns: unknown, given?: number) {
    const heap = this.#begin();
    const count = given === undefined ? countOf(columns, layout.name) : asUint32(given, "count");
    const struct = writeStruct(heap, layout, columns, count);
    const ids = reserveColumn(heap, "id", count);
    heap.check(heap.c[call](this.#world, count, struct, ids));
    return readIds(heap, ids, count);
  }

  #set(call: Like<"swath_set_bodies">, layout: Layout, ids: Ids, columns: unknown): void {
    const heap = this.#begin();
    const count = lengthOf(ids);
    const idData = writeColumn(heap, "id", count, ids, "ids");
    heap.check(heap.c[call](this.#world, count, idData, writeStruct(heap, layout, columns, count)));
  }

  #get<T, K extends keyof T & string>(
    call: Like<"swath_get_bodies">,
    layout: Layout<T>,
    ids: Ids,
    names: readonly K[],
  ): Pick<T, K> {
    const heap = this.#begin();
    asList(names, "names");
    const count = lengthOf(ids);
    const idData = writeColumn(heap, "id", count, ids, "ids");
    const struct = emptyStruct(heap, layout);
    for (const name of names) {
      const { kind, offset } = memberOf(layout, name);
      const column = reserveColumn(heap, kind, count);
      heap.views.u32[(struct + offset) >>> 2] = column;
    }
    heap.check(heap.c[call](this.#world, count, idData, struct));
    return readColumns(heap, layout, struct, names, count);
  }

  #remove(call: "swath_remove_bodies" | "swath_remove_joints", ids: Ids): void {
    const heap = this.#begin();
    const count = lengthOf(ids);
    heap.check(heap.c[call](this.#world, count, writeColumn(heap, "id", count, ids, "ids")));
  }

  /** Gets one value, of at most 8 bytes, for each id or index. */
  #lookUp<T>(
    call: Like<"swath_get_ids">,
    kind: "id" | "u32",
    keys: unknown,
    read: (heap: Heap, address: number, count: number) => T,
  ): T {
    const heap = this.#begin();
    const count = lengthOf(keys);
    const keyData = writeColumn(heap, kind, count, keys, kind === "id" ? "ids" : "indices");
    const values = heap.reserve(8 * count);
    heap.check(heap.c[call](this.#world, count, keyData, values));
    return read(heap, values, count);
  }

  #describe<T>(call: "swath_get_physics" | "swath_get_stats", layout: Layout<T>): T {
    const heap = this.#begin();
    const struct = emptyStruct(heap, layout);
    heap.check(heap.c[call](this.#world, struct));
    return readStruct(heap, layout, struct);
  }

  #list<T>(call: Like<"swath_get_contacts">, layout: Layout<T>): T {
    if (!this.#lists.has(call)) {
      const heap = this.#begin();
      this.#lists.set(call, readStruct(heap, layout, heap.c[call](this.#world) as number));
    }
    return this.#lists.get(call) as T;
  }

  #query(call: Like<"swath_query_boxes">, layout: Layout, columns: unknown, filter?: Filter) {
    const heap = this.#begin();
    const count = countOf(columns, layout.name);
    const struct = writeStruct(heap, layout, columns, count);
    const filterData = filter === undefined ? 0 : writeStruct(heap, api.filter, filter, count);
    const result = heap.reserve(4);
    if (this.#handles.query === 0) {
      heap.check(heap.c.swath_create_query(this.#world, result));
      this.#handles.query = heap.word(result);
    }
    heap.check(heap.c[call](this.#world, this.#handles.query, count, struct, filterData, result));
    return readStruct(heap, api.hits, heap.word(result), count);
  }
}

function checkLayers(layerA: number, layerB: number): [number, number] {
  return [asUint32(layerA, "layerA"), asUint32(layerB, "layerB")];
}

function asBytes(data: unknown): Uint8Array {
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw wrongType("snapshot", "a Uint8Array or an ArrayBuffer", data);
}
