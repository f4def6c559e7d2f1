// Keys and drags, as the way that the player wants to go.

// By place on the keyboard, so W A S D keep their shape in every layout.
const WAYS = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};

// Pixels of drag that mean full speed.
const STICK_REACH = 40;

export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

function atMostUnit(x, y) {
  const length = Math.max(1, Math.hypot(x, y));
  return { x: x / length, y: y / length };
}

export class Input {
  #held = new Set();
  #drag;
  #stick;

  constructor(field, stick) {
    this.#stick = stick;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    // A key that is let go in another window sends nothing here.
    addEventListener("blur", () => this.#held.clear());
    field.addEventListener("pointerdown", (event) => this.#grab(event));
    field.addEventListener("pointermove", (event) => this.#pull(event));
    for (const type of ["pointerup", "pointercancel"])
      field.addEventListener(type, (event) => this.#release(event));
  }

  get move() {
    let { x, y } = this.#drag?.way ?? { x: 0, y: 0 };
    for (const code of this.#held) {
      x += WAYS[code][0];
      y += WAYS[code][1];
    }
    return atMostUnit(x, y);
  }

  #press(event) {
    const movesSlider = event.target instanceof HTMLInputElement && event.code.startsWith("Arrow");
    if (!WAYS[event.code] || movesSlider || hasModifier(event)) return;
    event.preventDefault();
    this.#held.add(event.code);
  }

  #grab(event) {
    if (this.#drag || event.button !== 0) return;
    event.target.setPointerCapture(event.pointerId);
    this.#drag = { pointer: event.pointerId, x: event.clientX, y: event.clientY };
    Object.assign(this.#stick.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
    this.#stick.hidden = false;
    this.#pull(event);
  }

  #pull({ pointerId, clientX, clientY }) {
    const drag = this.#drag;
    if (drag?.pointer !== pointerId) return;
    drag.way = atMostUnit((clientX - drag.x) / STICK_REACH, (drag.y - clientY) / STICK_REACH);
    const knob = this.#stick.firstElementChild;
    knob.style.translate = `${drag.way.x * STICK_REACH}px ${-drag.way.y * STICK_REACH}px`;
  }

  #release({ pointerId }) {
    if (this.#drag?.pointer !== pointerId) return;
    this.#drag = undefined;
    this.#stick.hidden = true;
  }
}
