// The rules of a cell-eating game. Nothing here knows how neighbours are found.

/** Half of a view's size at zoom 1. */
export const VIEW = { x: 16, y: 9 };

const DT = 1 / 30;
const FOOD_MASS = 1;
const START_MASS = 10;

/**
 * Cells and food are circles, named by their slots in the columns. Player p's cell has slot p, and
 * is the centre of that player's view; the food follows.
 */
export class Game {
  /** The slots that were eaten in this tick, and hold something new. */
  reborn = [];
  #meals = [];
  #seed;

  constructor({ players = 200, food = 20000, seed = 1 } = {}) {
    this.#seed = seed;
    this.players = players;
    this.slots = players + food;
    this.side = 60 + Math.sqrt(32 * food + 1600 * players);
    // Swath works in 32-bit floats, so it sees these very values.
    this.x = new Float32Array(this.slots);
    this.y = new Float32Array(this.slots);
    this.radius = new Float32Array(this.slots);
    this.mass = new Float32Array(this.slots);
    this.zoom = new Float32Array(players);
    this.targetX = new Float32Array(players);
    this.targetY = new Float32Array(players);
    for (let slot = 0; slot < this.slots; slot++) this.#spawn(slot);
    // As if the game had been going for a while: most players are small, and a few are big.
    for (let p = 0; p < players; p++) this.#setMass(p, START_MASS + 300 * this.#random() ** 3);
  }

  /** Offers a cell something that it touches. Offers may come in any order. */
  meet(cell, other) {
    const dx = this.x[other] - this.x[cell];
    const dy = this.y[other] - this.y[cell];
    if (this.mass[cell] > 1.1 * this.mass[other] && dx * dx + dy * dy <= this.radius[cell] ** 2)
      this.#meals.push(other * this.players + cell);
  }

  /** Settles the offers since the last tick, and moves the cells. */
  advance() {
    this.reborn.length = 0;
    // Where two cells reach one meal, the lower slot gets it.
    for (const meal of this.#meals.sort((a, b) => a - b))
      this.#eat(meal % this.players, Math.floor(meal / this.players));
    this.#meals.length = 0;
    for (const slot of this.reborn) this.#spawn(slot);
    for (let p = 0; p < this.players; p++) this.#move(p);
  }

  #eat(cell, other) {
    if (this.mass[cell] === 0 || this.mass[other] === 0) return;
    this.#setMass(cell, this.mass[cell] + this.mass[other]);
    this.mass[other] = 0;
    this.reborn.push(other);
  }

  #spawn(slot) {
    this.x[slot] = this.side * this.#random();
    this.y[slot] = this.side * this.#random();
    this.#setMass(slot, slot < this.players ? START_MASS : FOOD_MASS);
    if (slot < this.players) this.#chooseTarget(slot);
  }

  #setMass(slot, mass) {
    this.mass[slot] = mass;
    this.radius[slot] = Math.sqrt(mass);
    // In whole 256ths, so that a view's corners are exact.
    if (slot < this.players)
      this.zoom[slot] = Math.floor(((26 + 1.5 * this.radius[slot]) / VIEW.y) * 256) / 256;
  }

  #move(p) {
    if (this.mass[p] > 100) this.#setMass(p, this.mass[p] * 0.997);
    const dx = this.targetX[p] - this.x[p];
    const dy = this.targetY[p] - this.y[p];
    const share = (60 * DT) / Math.sqrt(this.radius[p]) / Math.sqrt(dx * dx + dy * dy);
    this.x[p] += dx * Math.min(share, 1);
    this.y[p] += dy * Math.min(share, 1);
    if (share >= 1) this.#chooseTarget(p);
  }

  // A server would take this from the player's mouse.
  #chooseTarget(p) {
    this.targetX[p] = this.side * this.#random();
    this.targetY[p] = this.side * this.#random();
  }

  #random() {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return this.#seed / 2 ** 32;
  }
}
