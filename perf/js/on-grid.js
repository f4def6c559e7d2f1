// The tick on uniform grids: typed arrays, food kept between ticks, and no objects made in a tick.
// It keeps no list of what a player sees: a thing has entered if it touches the new view and did
// not touch the old.
import { BoxBins, PointBins } from "./bins.js";
import { boundViews, touches, touchesView } from "./views.js";

const FOOD_RADIUS = 1;
const FOOD_BIN = 14;
const VIEW_BIN = 96;

/** The views and circles of one tick. */
class Frame {
  constructor(game) {
    this.bounds = new Float64Array(4 * game.players).fill(-game.side);
    this.views = new BoxBins(game.side, VIEW_BIN, game.players);
    this.x = new Float32Array(game.slots);
    this.y = new Float32Array(game.slots);
    this.radius = new Float32Array(game.slots);
  }

  record(game) {
    let largest = FOOD_RADIUS;
    for (let p = 0; p < game.players; p++) {
      this.copy(game, p);
      largest = Math.max(largest, game.radius[p]);
    }
    boundViews(game, this.bounds);
    this.views.fill(this.bounds, largest);
  }

  copy(game, slot) {
    this.x[slot] = game.x[slot];
    this.y[slot] = game.y[slot];
    this.radius[slot] = game.radius[slot];
  }

  sees(p, slot) {
    return touchesView(this.bounds, p, this.x[slot], this.y[slot], this.radius[slot]);
  }
}

class GridFinder {
  constructor(game, edgesOnly) {
    this.game = game;
    this.edgesOnly = edgesOnly;
    this.old = new Frame(game);
    this.now = new Frame(game);
    this.isNew = new Uint8Array(game.slots);
    this.food = new PointBins(game.side, FOOD_BIN, game.slots);
    for (let slot = game.players; slot < game.slots; slot++) this.placeFood(slot);
  }

  placeFood(slot) {
    this.old.copy(this.game, slot);
    this.now.copy(this.game, slot);
    this.food.insert(slot, this.game.x[slot], this.game.y[slot]);
  }

  find(clients) {
    const { game, isNew, old: now, now: old } = this;
    const { players, reborn } = game;
    this.old = old;
    this.now = now;
    now.record(game);

    for (let i = 0; i < reborn.length; i++) {
      isNew[reborn[i]] = 1;
      if (reborn[i] < players) continue;
      this.leaveViews(reborn[i], clients);
      this.food.remove(reborn[i]);
    }
    for (let p = 0; p < players; p++) {
      this.leaveViews(p, clients);
      this.enterViews(p, clients);
      this.moveView(p, clients);
    }
    for (let i = 0; i < reborn.length; i++) {
      if (reborn[i] >= players) {
        this.placeFood(reborn[i]);
        this.enterViews(reborn[i], clients);
      }
      isNew[reborn[i]] = 0;
    }
    for (let p = 0; p < players; p++) this.meetFood(p);
  }

  leaveViews(slot, clients) {
    const { old, now, isNew } = this;
    const { box, counts, room } = old.views;
    const bin = old.views.at(old.x[slot], old.y[slot]);
    for (let i = bin * room, end = i + counts[bin]; i < end; i++)
      if (old.sees(box[i], slot) && (isNew[slot] || !now.sees(box[i], slot)))
        clients.leave(box[i], slot);
  }

  /** A cell lies within its own view, so this finds the meetings of cells too. */
  enterViews(slot, clients) {
    const { game, old, now, isNew } = this;
    const { box, counts, room } = now.views;
    const bin = now.views.at(now.x[slot], now.y[slot]);
    for (let i = bin * room, end = i + counts[bin]; i < end; i++) {
      if (!now.sees(box[i], slot)) continue;
      if (isNew[slot] || !old.sees(box[i], slot)) clients.enter(box[i], slot);
      if (slot < game.players) game.meet(box[i], slot);
    }
  }

  /** Reports the food that is in only one of a player's two views. */
  moveView(p, clients) {
    const { food } = this;
    const { counts, room, slot, xy, columns } = food;
    const left0 = this.old.bounds[4 * p];
    const bottom0 = this.old.bounds[4 * p + 1];
    const right0 = this.old.bounds[4 * p + 2];
    const top0 = this.old.bounds[4 * p + 3];
    const left1 = this.now.bounds[4 * p];
    const bottom1 = this.now.bounds[4 * p + 1];
    const right1 = this.now.bounds[4 * p + 2];
    const top1 = this.now.bounds[4 * p + 3];

    const left = food.of(Math.min(left0, left1) - FOOD_RADIUS);
    const bottom = food.of(Math.min(bottom0, bottom1) - FOOD_RADIUS);
    const right = food.of(Math.max(right0, right1) + FOOD_RADIUS);
    const top = food.of(Math.max(top0, top1) + FOOD_RADIUS);
    // The bins strictly between these lie within both views, so nothing in them has changed.
    const innerLeft = food.of(Math.max(left0, left1));
    const innerBottom = food.of(Math.max(bottom0, bottom1));
    const innerRight = food.of(Math.min(right0, right1));
    const innerTop = food.of(Math.min(top0, top1));
    const hasInside = this.edgesOnly && innerLeft < innerRight;

    for (let row = bottom; row <= top; row++) {
      const skipAfter = hasInside && row > innerBottom && row < innerTop ? innerLeft : -1;
      for (
        let column = left;
        column <= right;
        column = column === skipAfter ? innerRight : column + 1
      ) {
        const bin = row * columns + column;
        for (let i = bin * room, end = i + counts[bin]; i < end; i++) {
          const saw = +touches(xy[2 * i], xy[2 * i + 1], FOOD_RADIUS, left0, bottom0, right0, top0);
          const sees = +touches(
            xy[2 * i],
            xy[2 * i + 1],
            FOOD_RADIUS,
            left1,
            bottom1,
            right1,
            top1,
          );
          if (sees === saw) continue;
          if (sees) clients.enter(p, slot[i]);
          else clients.leave(p, slot[i]);
        }
      }
    }
  }

  meetFood(p) {
    const { game, food } = this;
    const { counts, room, slot, xy, columns } = food;
    const x = game.x[p];
    const y = game.y[p];
    const reach = game.radius[p] + FOOD_RADIUS;
    const left = food.of(x - reach);
    const right = food.of(x + reach);
    for (let row = food.of(y - reach), top = food.of(y + reach); row <= top; row++)
      for (let bin = row * columns + left; bin <= row * columns + right; bin++)
        for (let i = bin * room, end = i + counts[bin]; i < end; i++)
          if ((xy[2 * i] - x) ** 2 + (xy[2 * i + 1] - y) ** 2 <= reach * reach)
            game.meet(p, slot[i]);
  }

  destroy() {}
}

/** Searches only the edges of each view. */
export const onGrid = (game) => new GridFinder(game, true);

/** Searches all of each view. */
export const onPlainGrid = (game) => new GridFinder(game, false);
