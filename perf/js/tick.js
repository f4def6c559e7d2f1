// Races the tick of examples/cells. Each contestant plays its own copy of one game.
import assert from "node:assert/strict";
import { Game } from "../../examples/cells/game.js";
import { onAllPairs } from "../../examples/cells/on-all-pairs.js";
import { onSwath } from "../../examples/cells/on-swath.js";
import { onGrid, onPlainGrid } from "./on-grid.js";
import { onSat } from "./on-sat.js";
import { onSwathEdges } from "./on-swath-edges.js";
import { summarise } from "./statistics.js";

const FINDERS = {
  "swath-edges": onSwathEdges,
  "swath-events": onSwath,
  grid: onGrid,
  "plain-grid": onPlainGrid,
  "sat-quadtree": onSat,
};

/** Ticks that a contestant plays in a row, so that it is timed on warm caches. */
const TURN = 20;

/** Lists a tick's messages, each as one number. */
class Clients {
  count = 0;
  messages = new Int32Array(1024);

  constructor(players) {
    this.players = players;
  }

  enter(player, slot) {
    this.#add(slot * this.players + player);
  }

  leave(player, slot) {
    this.#add(~(slot * this.players + player));
  }

  #add(message) {
    if (this.count === this.messages.length) {
      const larger = new Int32Array(2 * this.count);
      larger.set(this.messages);
      this.messages = larger;
    }
    this.messages[this.count++] = message;
  }
}

async function enrol(name, createFinder, size) {
  const game = new Game(size);
  const finder = await createFinder(game);
  return { name, game, finder, clients: new Clients(game.players), times: [] };
}

/** Returns what each tick ate and sent. */
function play({ game, finder, clients, times }, ticks) {
  return Array.from({ length: ticks }, () => {
    clients.count = 0;
    const start = performance.now();
    game.advance();
    finder.find(clients);
    times.push(performance.now() - start);
    return { eaten: [...game.reborn], messages: clients.messages.slice(0, clients.count).sort() };
  });
}

/** Throws if two contestants differ in any tick, or differ from brute force in the first turn. */
export async function raceTicks({ players, food, warmUp, ticks }, finders = FINDERS) {
  const contestants = [];
  for (const [name, createFinder] of Object.entries(finders))
    contestants.push(await enrol(name, createFinder, { players, food }));
  const bruteForce = await enrol("brute force", onAllPairs, { players, food });

  for (let tick = 0; tick < warmUp + ticks; tick += TURN) {
    const [judge, ...others] = tick === 0 ? [bruteForce, ...contestants] : contestants;
    const expected = play(judge, TURN);
    for (const other of others)
      assert.deepEqual(play(other, TURN), expected, `${other.name} differs from ${judge.name}`);
  }
  for (const { finder } of contestants) finder.destroy();
  return contestants.map(({ name, times }) => ({ name, ...summarise(times.slice(warmUp)) }));
}
