// Plays the game with bots, and prints what a server would have sent.
import { Game } from "./game.js";
import { onSwath } from "./on-swath.js";

const TICKS = 1000;

const totals = { eaten: 0, entered: 0, left: 0 };
// A server would add these to each player's next message.
const clients = { enter: () => totals.entered++, leave: () => totals.left++ };

const game = new Game({ players: 200, food: 20000 });
const finder = await onSwath(game);
const start = performance.now();
for (let tick = 0; tick < TICKS; tick++) {
  game.advance();
  finder.find(clients);
  totals.eaten += game.reborn.length;
}
console.log(`${((performance.now() - start) / TICKS).toFixed(2)} ms a tick`, totals);
finder.destroy();
