// Usage: node generate.mjs CLANG HEADER TYPESCRIPT_FOLDER LINKER_FILE
// Writes the constants, struct layouts and functions of the C API, as the compiler reads them.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

const [clang, header, typescriptFolder, linkerFile] = process.argv.slice(2);

/** What has to do with threads, allocators, instruction sets or the C language. */
const LEFT_OUT = /^swath_(set_threads|tun|isa|max_threads|version_|api|args|index$|status_text)/i;
const LEFT_OUT_MEMBERS = new Set(
  "struct_size stride threads isa user parallel_for allocate release".split(" "),
);

const KINDS = {
  float: "f32",
  double: "f64",
  uint8_t: "u8",
  uint32_t: "u32",
  size_t: "u32",
  uint64_t: "u64",
  swath_id: "id",
  swath_shape: "id",
  swath_joint: "id",
  swath_point: "point",
  "char *const": "text",
};
const VALUES = { u64: "number | bigint", id: "bigint", point: "Point[]" };
const COLUMNS = { f32: "Numbers", u32: "Numbers", u64: "Numbers | Ids", id: "Ids" };
const ARRAYS = {
  f32: "Float32Array",
  f64: "Float64Array",
  u8: "Uint8Array",
  u32: "Uint32Array",
  u64: "BigUint64Array",
  id: "BigUint64Array",
  point: "Float32Array",
  text: "string[]",
};

const camel = (name) => name.replace(/^swath_/, "").replace(/_(.)/g, (_, c) => c.toUpperCase());
const pascal = (name) => camel(name).replace(/^./, (c) => c.toUpperCase());

function compile(...flags) {
  const options = { encoding: "utf8", maxBuffer: 1 << 28 };
  return execFileSync(clang, ["--target=wasm32", "-ffreestanding", ...flags, header], options);
}

function frontEnd(...flags) {
  return compile("-fsyntax-only", ...flags.flatMap((flag) => ["-Xclang", flag]));
}

const declarations = JSON.parse(frontEnd("-ast-dump=json")).inner;
const layouts = frontEnd("-fdump-record-layouts-simple", "-fdump-record-layouts-complete");

const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const isPublic = ({ name }) => /^swath_/i.test(name ?? "") && !LEFT_OUT.test(name);
const declared = (kind) => declarations.filter((node) => node.kind === kind);

/** A declaration's comment, in the names that JavaScript uses. */
function comment(node) {
  const words = (part) => part.text ?? (part.inner ?? []).map(words).join(" ");
  const text = children(node, "FullComment").map(words).join(" ").replace(/\s+/g, " ").trim();
  const renamed = text.replace(/SWATH_/g, "").replace(/\b[a-z]+(_[a-z]+)+\b/g, camel);
  return text && `/** ${renamed.replace(/NULL/g, "null")} */\n`;
}

function constant(name, value, text = "") {
  if (!Number.isFinite(value)) throw new Error(`${name} is not a plain number`);
  return `${text}export const ${name.replace("SWATH_", "")} = ${value};`;
}

function constants() {
  const valueOf = (node) => node?.value ?? (node && valueOf(node.inner?.[0]));
  const enumerators = declared("EnumDecl").flatMap((node) => children(node, "EnumConstantDecl"));
  const macros = [...compile("-E", "-dM").matchAll(/^#define (\w+) (.+)$/gm)];
  return [
    ...enumerators.filter(isPublic).map((e) => constant(e.name, Number(valueOf(e)), comment(e))),
    ...macros
      .filter(([, name]) => isPublic({ name }))
      .map(([, name, value]) => constant(name, Number(value.replace(/f$/, "")))),
  ];
}

function member(field, bitOffset) {
  const [, base, pointer] = /^(?:const )?(.*?) ?(?:(\*)|\[\d+\])?$/.exec(field.type.qualType);
  if (!KINDS[base]) throw new Error(`${field.name} has the unknown type ${field.type.qualType}`);
  const layout = { offset: bitOffset / 8, kind: KINDS[base], array: Boolean(pointer) };
  return { name: camel(field.name), text: comment(field), layout };
}

function struct(record) {
  const pattern = `Type: struct ${record.name}\n[^]*?Size:(\\d+)[^]*?FieldOffsets: \\[(.*?)\\]`;
  const [, bits, offsets] = new RegExp(pattern).exec(layouts);
  const fields = children(record, "FieldDecl");
  const members = fields.flatMap((field, i) =>
    LEFT_OUT_MEMBERS.has(field.name) ? [] : [member(field, Number(offsets.split(",")[i]))],
  );
  // The caller fills in a struct that has a stride, unless the library writes through it.
  const isInput = fields.some(({ name }) => name === "stride") && !record.name.endsWith("_out");
  const typeOf = ({ kind, array }) =>
    array ? (isInput ? COLUMNS : ARRAYS)[kind] : (VALUES[kind] ?? "number");
  const layout = Object.fromEntries(members.map(({ name, layout }) => [name, layout]));
  return [
    `export interface ${pascal(record.name)} {`,
    ...members.map((m) => `${m.text}${m.name}${isInput ? "?" : ""}: ${typeOf(m.layout)};`),
    "}",
    `export const ${camel(record.name)} =`,
    `layout<${pascal(record.name)}>("${camel(record.name).replace(/Out$/, "")}", ${bits / 8}, ${JSON.stringify(layout)});`,
  ].join("\n");
}

function signature(func) {
  const typeOf = ({ type }) => (VALUES[KINDS[type.qualType]] ? "bigint" : "number");
  const parameters = children(func, "ParmVarDecl").map((p) => `${camel(p.name)}: ${typeOf(p)}`);
  const result = /^void \(/.test(func.type.qualType) ? "void" : "number";
  return `${func.name}(${parameters.join(", ")}): ${result};`;
}

const functions = declared("FunctionDecl").filter(isPublic);
const records = declared("RecordDecl").filter((r) => isPublic(r) && r.completeDefinition);
const banner = "// Generated from the C headers by generate.mjs.";

writeFileSync(linkerFile, functions.map(({ name }) => `--export=${name}\n`).join(""));
writeFileSync(`${typescriptFolder}/constants.ts`, [banner, ...constants(), ""].join("\n"));
writeFileSync(
  `${typescriptFolder}/api.ts`,
  [
    banner,
    'import { layout, type Ids, type Numbers } from "../layout.js";',
    ...records.map(struct),
    "export interface Functions {",
    ...functions.map(signature),
    "}\n",
  ].join("\n"),
);
