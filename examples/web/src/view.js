// Follows the player, and lists what can be seen. Nothing here changes the game.
import { Layer, layerOf } from "./kinds.js";
import { Renderer, ROW } from "./renderer.js";
import { extents, SPARK } from "./sprites.js";
import { CAPACITY } from "./things.js";

const MAX_SPARKS = ROW;
const SPARK_TICKS = 12;
// The fewest pixels to a unit, at which an enemy is still more than a dot.
const MIN_SCALE = 5;

export class View {
  #sprites = new Float32Array(4 * (CAPACITY + MAX_SPARKS));
  #count = 0;
  #sparks = [];
  #camera;
  #scale;
  #canvas;
  #renderer;

  constructor(canvas) {
    this.#canvas = canvas;
    this.#renderer = new Renderer(canvas, CAPACITY + MAX_SPARKS);
  }

  // Call it after every tick.
  addSparks({ sparks, state }) {
    const fresh = sparks.map((spark) => ({ ...spark, tick: state.tick }));
    const burning = this.#sparks.filter(({ tick }) => state.tick - tick < SPARK_TICKS);
    this.#sparks = [...burning, ...fresh].slice(-MAX_SPARKS);
  }

  clearSparks() {
    this.#sparks = [];
  }

  // `blend` goes from 0, before the last step, to 1, after it: screens seldom run at the tick rate.
  draw(game, blend) {
    this.#aim(game, blend);
    this.#count = 0;
    const { things } = game;
    for (let i = 0; i < things.count; i++)
      if (layerOf[things.kind[i]] === Layer.ENEMY) this.#addThing(things, i, blend);
    for (const { x, y, tick } of this.#sparks)
      this.#add(x, y, 0, SPARK + (game.state.tick - tick) / SPARK_TICKS);
    for (let i = things.count - 1; i >= 0; i--)
      if (layerOf[things.kind[i]] !== Layer.ENEMY) this.#addThing(things, i, blend);
    this.#renderer.draw(this.#camera, this.#sprites, this.#count);
  }

  // A larger horde is seen from further away.
  #aim({ things, player, state }, blend) {
    const { clientWidth, clientHeight } = this.#canvas;
    const scale = Math.max(
      MIN_SCALE,
      Math.sqrt((clientWidth * clientHeight) / (4000 + 0.8 * state.wanted)),
    );
    this.#scale = mix(this.#scale ?? scale, scale, 0.15);
    this.#camera = {
      x: mix(things.oldX[player], things.x[player], blend),
      y: mix(things.oldY[player], things.y[player], blend),
      halfWidth: clientWidth / 2 / this.#scale,
      halfHeight: clientHeight / 2 / this.#scale,
    };
  }

  #addThing(things, i, blend) {
    const camera = this.#camera;
    const x = mix(things.oldX[i], things.x[i], blend);
    const y = mix(things.oldY[i], things.y[i], blend);
    const margin = Math.SQRT2 * extents[things.kind[i]];
    if (Math.abs(x - camera.x) > camera.halfWidth + margin) return;
    if (Math.abs(y - camera.y) > camera.halfHeight + margin) return;
    this.#add(x, y, mix(things.oldAngle[i], things.angle[i], blend), things.kind[i]);
  }

  #add(x, y, angle, look) {
    const at = 4 * this.#count++;
    this.#sprites[at] = x;
    this.#sprites[at + 1] = y;
    this.#sprites[at + 2] = angle;
    this.#sprites[at + 3] = look;
  }
}

function mix(from, to, share) {
  return from + (to - from) * share;
}
