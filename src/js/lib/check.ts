// Checks of the caller's values, which WebAssembly would otherwise convert without a word.

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value.toString()}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Object.prototype.toString.call(value);
}

export function wrongType(name: string, expected: string, value: unknown, at?: number): TypeError {
  const place = at === undefined ? name : `${name}[${String(at)}]`;
  return new TypeError(`${place} must be ${expected}, not ${show(value)}`);
}

export function asNumber(value: unknown, name: string, at?: number): number {
  if (typeof value === "number") return value;
  throw wrongType(name, "a number", value, at);
}

export function asUint32(value: unknown, name: string, at?: number): number {
  if (typeof value === "number" && value >>> 0 === value) return value;
  throw wrongType(name, "a whole number from 0 to 2 ** 32 - 1", value, at);
}

export function asId(value: unknown, name: string, at?: number): bigint {
  if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) return value;
  throw wrongType(name, "a bigint from 0 to 2 ** 64 - 1", value, at);
}

export function asUint64(value: unknown, name: string, at?: number): bigint {
  if (typeof value !== "number") return asId(value, name, at);
  if (Number.isSafeInteger(value) && value >= 0) return BigInt(value);
  throw wrongType(name, "a bigint, or a whole number from 0 to 2 ** 53 - 1", value, at);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && typeof (value as unknown[] | null)?.length === "number";
}

export function asList(value: unknown, name: string): ArrayLike<unknown> {
  if (isList(value)) return value;
  throw wrongType(name, "an array or a typed array", value);
}

export function asRecord(value: unknown, name: string): Record<string, unknown> {
  if (typeof value === "object" && value !== null && !(Symbol.iterator in value)) {
    return value as Record<string, unknown>;
  }
  throw wrongType(name, "an object with named members", value);
}

/** The number of entries in a column, of which a lone value has one. */
export function lengthOf(column: unknown): number {
  return isList(column) ? column.length : 1;
}

/** The length of the first column that is a list, or one if none is. */
export function countOf(columns: unknown, name: string): number {
  const record = asRecord(columns, name);
  for (const key in record) {
    const column = record[key];
    if (isList(column)) return column.length;
  }
  return 1;
}
