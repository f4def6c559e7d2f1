// Recent snapshots of a game, in bounded memory.
import { TICK_RATE } from "./game.js";

const INTERVAL = TICK_RATE;
const REWIND = 3 * TICK_RATE;
const MAX_SNAPSHOTS = 30;

export class History {
  #snapshots = [];
  #game;
  #maxBytes;

  constructor(game, maxBytes = 64 * 2 ** 20) {
    this.#game = game;
    this.#maxBytes = maxBytes;
    this.record();
  }

  get bytes() {
    return this.#snapshots.reduce((sum, snapshot) => sum + snapshot.bytes, 0);
  }

  // Call it after every tick. Returns whether it took a snapshot.
  record() {
    if (this.#game.state.tick % INTERVAL) return false;
    const snapshots = this.#snapshots;
    snapshots.push(this.#game.save());
    while (
      snapshots.length > MAX_SNAPSHOTS ||
      (snapshots.length > 1 && this.bytes > this.#maxBytes)
    )
      snapshots.shift();
    return true;
  }

  // Goes to the snapshot nearest to three seconds ago, or to the oldest.
  rewind() {
    const snapshots = this.#snapshots;
    const latest = this.#game.state.tick - REWIND + INTERVAL / 2;
    while (snapshots.length > 1 && snapshots.at(-1).state.tick > latest) snapshots.pop();
    this.#game.restore(snapshots.at(-1));
  }
}
