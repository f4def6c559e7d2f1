import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, TICK_RATE } from "../src/game.js";
import { History } from "../src/history.js";
import { CRATE, Layer, layerOf } from "../src/kinds.js";
import { REACH } from "../src/level.js";

const circling = (tick) => ({ x: Math.cos(tick / 90), y: Math.sin(tick / 90) });

async function newGame(t, enemies) {
  const game = await Game.create(enemies);
  t.after(() => game.world.destroy());
  return game;
}

function play(game, seconds, history, moveAt = circling) {
  for (let i = 0; i < seconds * TICK_RATE; i++) {
    game.tick(moveAt(game.state.tick));
    history?.record();
  }
}

test("enemies die, crates turn, and the blade stays with the player", async (t) => {
  const game = await newGame(t, 2000);
  const { things, player } = game;
  const angles = things.angle.slice();
  play(game, 4);
  assert.ok(game.state.kills > 100);
  assert.ok(
    things.kind.some((kind, i) => kind === CRATE && Math.abs(things.angle[i] - angles[i]) > 0.5),
  );
  assert.ok(Math.hypot(things.x[player], things.y[player]) > 10);
  assert.ok(
    Math.hypot(things.x[player + 1] - things.x[player], things.y[player + 1] - things.y[player]) <
      0.01,
  );
  const enemies = things.kind
    .subarray(0, things.count)
    .filter((kind) => layerOf[kind] === Layer.ENEMY);
  assert.equal(enemies.length, game.state.enemies);
});

test("the edge of the field stops the player", async (t) => {
  const game = await newGame(t, 0);
  game.world.setBodies([game.things.id[game.player]], { x: REACH - 5 });
  play(game, 2, undefined, () => ({ x: 1, y: 0 }));
  assert.ok(Math.abs(game.things.x[game.player] - (REACH - 1.1)) < 0.1);
});

test("after a rewind, the same moves give the same game", async (t) => {
  const game = await newGame(t, 1000);
  const history = new History(game);
  play(game, 5, history);
  const first = game.save();
  history.rewind();
  assert.equal(game.state.tick, 2 * TICK_RATE);
  play(game, 3, history);
  assert.deepEqual(game.save(), first);
});

test("the history keeps to its memory, and rewinds as far as that reaches", async (t) => {
  const game = await newGame(t, 1000);
  play(game, 3);
  const limit = 3.5 * game.save().bytes;
  const history = new History(game, limit);
  play(game, 6, history);
  assert.ok(history.bytes <= limit && history.bytes > limit / 2);
  for (let i = 0; i < 3; i++) history.rewind();
  assert.ok(game.state.tick >= 6 * TICK_RATE && game.state.tick < 9 * TICK_RATE);
});
