// Joins the game to the page: the controls, and the loop of ticks and frames.
import { Game, TICK_RATE } from "./game.js";
import { History } from "./history.js";
import { hasModifier, Input } from "./input.js";
import { element, Panel } from "./panel.js";
import { View } from "./view.js";

const TICK_MS = 1000 / TICK_RATE;
const MAX_TICKS_A_FRAME = 4;

export class App {
  #slider = element("enemies");
  #view = new View(element("field"));
  #input = new Input(element("field"), element("stick"));
  #panel = new Panel();
  #paused = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  #lastFrame = 0;
  // Milliseconds that have passed and are not yet played.
  #owed = 0;
  #game;
  #history;

  async start() {
    await this.#restart();
    this.#listen();
    element("controls").disabled = false;
    this.#lastFrame = performance.now();
    requestAnimationFrame((now) => this.#frame(now));
  }

  get #over() {
    return this.#game.health === 0;
  }

  #listen() {
    const shortcuts = { r: () => this.#rewind(), p: () => this.#setPaused(!this.#paused) };
    element("rewind").addEventListener("click", shortcuts.r);
    element("pause").addEventListener("click", shortcuts.p);
    element("restart").addEventListener("click", () => this.#restart());
    addEventListener("keydown", (event) => {
      if (!event.repeat && !hasModifier(event)) shortcuts[event.key.toLowerCase()]?.();
    });
    this.#slider.addEventListener("input", () => {
      this.#game.state.wanted = this.#slider.valueAsNumber;
      this.#panel.showGame(this.#game);
    });
    // After a drag of the slider, the arrows should move the player again.
    this.#slider.addEventListener("pointerup", () => element("field").focus());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#setPaused(true);
    });
  }

  #setPaused(paused) {
    this.#paused = paused;
    this.#panel.showStatus({ paused, over: this.#over });
  }

  async #restart() {
    const game = await Game.create(this.#slider.valueAsNumber);
    this.#game?.world.destroy();
    this.#game = game;
    this.#history = new History(game);
    this.#showJump();
  }

  #rewind() {
    this.#history.rewind();
    this.#showJump();
  }

  #showJump() {
    this.#slider.value = this.#game.state.wanted;
    this.#view.clearSparks();
    this.#panel.showGame(this.#game);
    this.#panel.showHash(this.#game);
    this.#setPaused(this.#paused);
  }

  #tick() {
    const game = this.#game;
    game.tick(this.#input.move);
    this.#view.addSparks(game);
    this.#panel.countStep(game.stepTime);
    if (this.#over) this.#setPaused(this.#paused);
    else if (this.#history.record()) this.#panel.showHash(game);
  }

  // A machine that cannot keep up plays slower, and does not fall ever further behind.
  #play(elapsed) {
    const deadline = performance.now() + TICK_MS / 2;
    this.#owed = Math.min(this.#owed + elapsed, MAX_TICKS_A_FRAME * TICK_MS);
    while (this.#owed >= TICK_MS && !this.#over) {
      this.#tick();
      this.#owed -= TICK_MS;
      if (performance.now() > deadline) break;
    }
    this.#owed = Math.min(this.#owed, TICK_MS);
  }

  #frame(now) {
    if (!this.#paused && !this.#over) this.#play(Math.max(0, now - this.#lastFrame));
    this.#lastFrame = now;
    this.#view.draw(this.#game, this.#owed / TICK_MS);
    this.#panel.countFrame(this.#game, now);
    requestAnimationFrame((next) => this.#frame(next));
  }
}
