// The C structs as callers see them: which members may be left out, and which may be null.
import type * as api from "./generated/api.js";
import type { Ids } from "./layout.js";
import type { WasmSource } from "./load.js";

type Nullable<T, K extends keyof T> = Omit<T, K> & { [P in K]: T[P] | null };

export interface Options extends Partial<api.Options> {
  /** Where the first world finds swath.wasm. Default: beside the package's scripts. */
  wasm?: WasmSource;
}

export type Filter = Partial<Omit<api.Filter, "skip">> & { skip?: Ids };

/** Contact i has its points from `points[i * CONTACT_POINTS * 4]` on, each as x, y, z and depth. */
export type Contacts = Nullable<
  api.Contacts,
  "normalZ" | "containment" | "pointCount" | "points" | "impulse"
>;
export type Impacts = Nullable<api.Impacts, "normalZ" | "pointZ">;

/** Query q has the hits from `first[q]` up to, but not including, `first[q + 1]`. */
export type Hits = Pick<api.Hits, "count" | "first" | "body">;
export type NearestHits = Hits & Pick<api.Hits, "distance">;
export type CastHits = Nullable<Omit<api.Hits, "distance">, "pointZ" | "normalZ">;

export type Touch = Omit<api.Touch, "touching"> & { touching: boolean };
