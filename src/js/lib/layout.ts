// How a C struct lies in memory, and the values that its members take.

/** A column of numbers: a typed array, an array, or one number for all. */
export type Numbers = number | ArrayLike<number>;

/** A column of ids, shapes or joints: a BigUint64Array, an array, or one bigint for all. */
export type Ids = bigint | ArrayLike<bigint>;

/** An id is 64 bits that only a bigint may give. A point is a whole struct of floats. */
export type Kind = "f32" | "f64" | "u8" | "u32" | "u64" | "id" | "point" | "text";

export interface Member {
  readonly offset: number;
  readonly kind: Kind;
  /** The member points to values of its kind. */
  readonly array: boolean;
}

export interface Layout<T = unknown> {
  readonly name: string;
  readonly size: number;
  readonly members: ReadonlyMap<string, Member>;
  /** Never set: it ties the layout to its type. */
  readonly type?: T;
}

export function layout<T>(name: string, size: number, members: Record<keyof T, Member>): Layout<T> {
  return { name, size, members: new Map(Object.entries<Member>(members)) };
}

export function memberOf({ name, members }: Layout, key: string): Member {
  const member = members.get(key);
  if (member) return member;
  const known = [...members.keys()];
  const noun = members.get(known[0])?.array ? "column" : "member";
  throw new TypeError(`${name}: unknown ${noun} "${key}"; there are ${known.join(", ")}`);
}
