import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "./game.js";
import { onAllPairs } from "./on-all-pairs.js";
import { onSwath } from "./on-swath.js";

function tick(game, finder) {
  const entered = [];
  const left = [];
  game.advance();
  finder.find({
    enter: (player, slot) => entered.push(`${player} ${slot}`),
    leave: (player, slot) => left.push(`${player} ${slot}`),
  });
  return { entered: entered.sort(), left: left.sort(), eaten: [...game.reborn], mass: game.mass };
}

for (const [players, food, ticks] of [
  [200, 20000, 25],
  [20, 300, 2000],
]) {
  test(`${players} players and ${food} food play as by brute force`, async () => {
    const game = new Game({ players, food });
    const twin = new Game({ players, food });
    const finder = await onSwath(game);
    const reference = onAllPairs(twin);
    const eaten = [];
    for (let i = 0; i < ticks; i++) {
      assert.deepEqual(tick(game, finder), tick(twin, reference), `tick ${i}`);
      eaten.push(...game.reborn);
    }
    assert.ok(Math.min(...eaten) < players, "no cell was eaten");
    assert.ok(Math.max(...eaten) >= players, "no food was eaten");
    finder.destroy();
  });
}
