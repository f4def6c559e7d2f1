// Compiled against the installed package, and never run: the types accept and refuse these.
import { createWorld, REPORT, type Bodies, type World } from "swath";

const world = (await createWorld({ dimensions: 3 })) satisfies World;
const bodies: Bodies = { x: [0, 1], y: new Float32Array(2), radius: 1, shape: 0n };
const ids = world.addBodies(bodies);
world.setRule(0, 0, { actions: REPORT });

const read = world.getBodies(ids, ["x", "layer"]);
export const columns: [Float32Array, Uint32Array] = [read.x, read.layer];
export const hit = world.queryCasts(bodies, { skip: ids[0] }).fraction satisfies Float32Array;

// @ts-expect-error It was not asked for.
export const y: unknown = read.y;
// @ts-expect-error It may be null.
export const impulse: Float32Array = world.contacts.impulse;
// @ts-expect-error There is no such column.
world.addBodies({ speed: 1 });
// @ts-expect-error An index is not an id.
world.removeBodies([0]);
