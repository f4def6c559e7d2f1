// The figures and messages round the field.
import { TICK_RATE } from "./game.js";

const REFRESH_MS = 250;

export const element = (id) => document.getElementById(id);

// Text is left alone when it is the same, so that a screen reader does not repeat it.
function show(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

const whole = (number) => Math.round(number).toLocaleString("en");

export class Panel {
  #since = 0;
  #frames = 0;
  #steps = 0;
  #stepTime = 0;

  countStep(milliseconds) {
    this.#steps++;
    this.#stepTime += milliseconds;
  }

  // Times are means since the last refresh.
  countFrame(game, now) {
    this.#frames++;
    element("health").value = game.health;
    if (now - this.#since < REFRESH_MS) return;
    if (this.#steps) show("step", `${(this.#stepTime / this.#steps).toFixed(2)} ms`);
    show("rate", whole((1000 * this.#frames) / (now - this.#since)));
    this.#since = now;
    this.#frames = this.#steps = this.#stepTime = 0;
    this.showGame(game);
  }

  showGame({ state, things, player }) {
    show("alive", whole(state.enemies));
    show("kills", whole(state.kills));
    show("position", `${Math.round(things.x[player])}, ${Math.round(things.y[player])}`);
    show("wanted", whole(state.wanted));
  }

  // Hashing reads the whole world, so this is for the ticks that have a snapshot.
  showHash({ state, world }) {
    show("time", String(state.tick / TICK_RATE));
    show("hash", world.hash().toString(16).padStart(16, "0"));
  }

  showStatus({ paused, over }) {
    show("pause", paused ? "Resume" : "Pause");
    if (over) show("notice", "Overrun. Rewind, or restart.");
    else show("notice", paused ? "Paused" : "");
  }
}
