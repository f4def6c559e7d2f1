// The rules: steer, step, read what met what, and then spawn and shoot. It needs no browser.
import { CONTACTS, createWorld } from "swath";
import { BULLET, FULL_HEALTH, GEM, kinds, Layer, layerOf } from "./kinds.js";
import { buildLevel, random, reinforce } from "./level.js";
import { Things } from "./things.js";

export const TICK_RATE = 60;

const GUN = { reach: 35, bullets: 1, damage: 1, push: 4 };
const BLADE = { damage: 3, push: 12 };
const GEMS = { chance: 0.01, reach: 3, healing: 100 };
// A tick costs one health for each enemy that touches the player, up to this.
const MAX_BITES = 2;

const speedOf = Float32Array.from(kinds, (kind) => kind.speed);
const lifetimeOf = Uint16Array.from(kinds, (kind) => kind.lifetime ?? 0);

export class Game {
  // Of the last tick: the milliseconds that `world.step` took, and where blows landed.
  stepTime = 0;
  sparks = [];

  static async create(wanted) {
    return new Game(await createWorld({ dimensions: 2 }), wanted);
  }

  constructor(world, wanted) {
    this.world = world;
    this.things = new Things(world);
    // With the world and the things, this is all that decides the game's future.
    this.state = { seed: 1, tick: 0, kills: 0, enemies: 0, wanted };
    this.player = buildLevel(this);
    while (this.state.enemies < wanted) reinforce(this);
  }

  // From 0 to 1.
  get health() {
    return this.things.health[this.player] / FULL_HEALTH;
  }

  // `move` is the way that the player wants to go, with a length of at most 1.
  tick(move) {
    this.#steer(move);
    const start = performance.now();
    this.world.step(1 / TICK_RATE);
    this.stepTime = performance.now() - start;
    this.things.readPoses(this.player);
    this.#landBlows();
    this.#touchPlayer();
    this.#bury();
    reinforce(this);
    this.#shoot();
    this.state.tick++;
  }

  save() {
    const world = this.world.save();
    const things = this.things.save();
    const bytes = things.reduce((sum, column) => sum + column.byteLength, world.byteLength);
    return { world, things, state: { ...this.state }, bytes };
  }

  restore({ world, things, state }) {
    this.world.restore(world);
    this.things.restore(things);
    this.state = { ...state };
  }

  // Walkers only say where they wish to go, which leaves their velocity to crowds and knock-back.
  #steer(move) {
    const { player } = this;
    const { x, y, kind, id, count } = this.things;
    const targetVelocityX = new Float32Array(count - player);
    const targetVelocityY = new Float32Array(count - player);
    targetVelocityX[0] = move.x * speedOf[kind[player]];
    targetVelocityY[0] = move.y * speedOf[kind[player]];
    for (let i = player; i < count; i++) {
      if (layerOf[kind[i]] !== Layer.ENEMY) continue;
      const dx = x[player] - x[i];
      const dy = y[player] - y[i];
      const scale = speedOf[kind[i]] / (Math.sqrt(dx * dx + dy * dy) || 1);
      targetVelocityX[i - player] = dx * scale;
      targetVelocityY[i - player] = dy * scale;
    }
    this.world.setBodies(id.subarray(player, count), { targetVelocityX, targetVelocityY });
  }

  // Impacts come in the order of time, so a bullet that is spent hits nothing further on.
  #landBlows() {
    const { things } = this;
    const { count, a, b, layerA, layerB, pointX, pointY, normalX, normalY } = this.world.impacts;
    this.sparks = [];
    for (let i = 0; i < count; i++) {
      const weapon = things.placeOf(a[i]);
      if (things.health[weapon] <= 0) continue;
      if (layerB[i] !== Layer.ENEMY) {
        things.health[weapon] = 0;
        continue;
      }
      const enemy = things.placeOf(b[i]);
      if (things.health[enemy] <= 0) continue;
      const isBullet = layerA[i] === Layer.BULLET;
      if (isBullet) things.health[weapon]--;
      this.#hurt(enemy, isBullet ? GUN : BLADE, normalX[i], normalY[i]);
      this.sparks.push({ x: pointX[i], y: pointY[i] });
    }
  }

  // Knock-back is added to the enemy's velocity, and its steering wears that off.
  #hurt(enemy, { damage, push }, wayX, wayY) {
    const { things, world } = this;
    things.health[enemy] -= damage;
    if (things.health[enemy] <= 0) return;
    const id = things.id.subarray(enemy, enemy + 1);
    const { velocityX, velocityY } = world.getBodies(id, ["velocityX", "velocityY"]);
    const kick = push / kinds[things.kind[enemy]].mass;
    world.setBodies(id, {
      velocityX: velocityX[0] + kick * wayX,
      velocityY: velocityY[0] + kick * wayY,
    });
  }

  #touchPlayer() {
    const { health } = this.things;
    const gems = this.#nearest(Layer.GEM, GEMS.reach);
    for (const gem of gems) health[gem] = 0;
    const { first, end } = this.world.getRange(CONTACTS, Layer.PLAYER, Layer.ENEMY);
    const change = GEMS.healing * gems.length - Math.min(end - first, MAX_BITES);
    health[this.player] = Math.max(0, Math.min(FULL_HEALTH, health[this.player] + change));
  }

  // Enemies beyond the number that is wanted go too, and are not counted as slain.
  #bury() {
    const { things, state } = this;
    const { kind, health, age } = things;
    const drops = { x: [], y: [] };
    for (let i = things.count - 1; i > this.player; i--) {
      if (lifetimeOf[kind[i]] && ++age[i] === lifetimeOf[kind[i]]) health[i] = 0;
      if (layerOf[kind[i]] !== Layer.ENEMY) continue;
      if (health[i] <= 0) {
        state.enemies--;
        state.kills++;
        if (random(state) >= GEMS.chance) continue;
        drops.x.push(things.x[i]);
        drops.y.push(things.y[i]);
      } else if (state.enemies > state.wanted) {
        state.enemies--;
        health[i] = 0;
      }
    }
    things.removeDead(this.player + 1);
    things.add(GEM, drops);
  }

  // The gun reloads for the last third of each second, which is when enemies get close.
  #shoot() {
    const { things, player } = this;
    if (this.state.tick % 3 || this.state.tick % TICK_RATE >= (2 * TICK_RATE) / 3) return;
    const [x, y] = [things.x[player], things.y[player]];
    const aims = this.#nearest(Layer.ENEMY, GUN.reach, GUN.bullets).map((i) =>
      Math.atan2(things.y[i] - y, things.x[i] - x),
    );
    things.add(BULLET, {
      x: aims.map(() => x),
      y: aims.map(() => y),
      angle: aims,
      velocityX: aims.map((aim) => speedOf[BULLET] * Math.cos(aim)),
      velocityY: aims.map((aim) => speedOf[BULLET] * Math.sin(aim)),
    });
  }

  // The places of a layer's things that are nearest to the player.
  #nearest(layer, radius, maxHits = 0) {
    const { things, player } = this;
    const around = { x: [things.x[player]], y: [things.y[player]], radius };
    const { body } = this.world.queryNearest(around, { layers: 1 << layer, maxHits });
    return Array.from(body, (index) => things.placeOf(index));
  }
}
