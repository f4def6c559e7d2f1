// Times Swath in Node beside its rivals, and says whether it meets its targets.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { raceSiege } from "./siege.js";
import { packageSize } from "./size.js";
import { raceTicks } from "./tick.js";

const FULL = {
  tick: { players: 200, food: 20000, warmUp: 400, ticks: 400 },
  siege: { bodies: 10000, steps: 900, timed: 100 },
};
const QUICK = {
  tick: { players: 40, food: 2000, warmUp: 20, ticks: 200 },
  siege: { bodies: 300, steps: 300, timed: 100 },
};
const LEAST_LEADS = { grid: 3, "sat-quadtree": 10, rapier: 5 };
const MOST_KB = 400;

const rounded = (value) => (Number.isInteger(value) ? value : Number(value.toPrecision(3)));

/** Prints a race, and returns each contestant's time over that of the fastest Swath. */
function show(title, rows) {
  const swaths = rows.filter(({ name }) => name.startsWith("swath"));
  const swathMs = Math.min(...swaths.map((row) => row.median_ms));
  const leads = {};
  const table = {};
  for (const { name, ...figures } of rows) {
    leads[name] = figures.median_ms / swathMs;
    const columns = Object.entries({ ...figures, swath_lead: leads[name] });
    table[name] = Object.fromEntries(columns.map(([key, value]) => [key, rounded(value)]));
  }
  console.log(`\n${title}`);
  console.table(table);
  return leads;
}

function judge(met, text) {
  console.log(`${met ? "met   " : "MISSED"} ${text}`);
}

const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;
const { tick, siege } = quick ? QUICK : FULL;
console.log(`Node ${process.version} on ${cpus()[0].model}`);
const leads = {
  ...show(`The tick: ${tick.players} players and ${tick.food} food`, await raceTicks(tick)),
  ...show(`The siege: ${siege.bodies} bodies`, await raceSiege(siege)),
};
const { packed, unpacked } = packageSize();

console.log(quick ? "\nThe leads' targets are for the full run." : "");
if (!quick)
  for (const [name, least] of Object.entries(LEAST_LEADS))
    judge(
      leads[name] >= least,
      `${rounded(leads[name])} times as fast as ${name}; target ${least}`,
    );
const [packedKb, unpackedKb] = [packed, unpacked].map((bytes) => Math.ceil(bytes / 1000));
judge(packedKb < MOST_KB, `${packedKb} KB, which unpack to ${unpackedKb}; target under ${MOST_KB}`);
