// What there is in the game.

// Of two bodies that meet, Swath lists the one with the lower layer as `a`.
export const Layer = { PLAYER: 0, BLADE: 1, BULLET: 2, ENEMY: 3, GEM: 4, CRATE: 5, WALL: 6 };

export const FULL_HEALTH = 1000;

export const box = (x, y) => [x, y, -x, y, -x, -y, x, -y];

// A kind's place in this list is its number.
export const kinds = [];

function define(layer, color, properties) {
  const kind = {
    layer,
    color,
    radius: 0,
    mass: 1,
    speed: 0,
    health: 1,
    corners: [],
    ...properties,
  };
  return kinds.push(kind) - 1;
}

export const BLOB = define(Layer.ENEMY, "#e8506e", { radius: 0.5, speed: 5, health: 3 });
export const BAT = define(Layer.ENEMY, "#a678f0", {
  mass: 0.7,
  speed: 8,
  corners: [0.65, 0, -0.35, 0.55, -0.35, -0.55],
});
export const WORM = define(Layer.ENEMY, "#f58f56", {
  radius: 0.3,
  speed: 6,
  health: 2,
  corners: [-0.35, 0, 0.35, 0],
});
export const BRUTE = define(Layer.ENEMY, "#ffd1dc", {
  mass: 4,
  speed: 3,
  health: 12,
  corners: [1, 0, 0.5, 0.87, -0.5, 0.87, -1, 0, -0.5, -0.87, 0.5, -0.87],
});
export const CRATE = define(Layer.CRATE, "#d9a85b", { mass: 30, corners: box(1.4, 1.4) });
export const WALL = define(Layer.WALL, "#52628c", { radius: 0.3, corners: box(6, 0.8) });
export const PILLAR = define(Layer.WALL, "#52628c", { radius: 2.5 });
export const GEM = define(Layer.GEM, "#86f77e", {
  lifetime: 600,
  corners: [0.6, 0, 0, 0.9, -0.6, 0, 0, -0.9],
});
// A bullet's health is how many enemies it pierces.
export const BULLET = define(Layer.BULLET, "#fff1a8", {
  radius: 0.3,
  speed: 70,
  health: 4,
  lifetime: 40,
});
// It turns about the player's centre, and its corners lie to one side of that.
export const BLADE = define(Layer.BLADE, "#d6fff8", {
  corners: [0, 4.5, 0.7, 5.8, 0, 9, -0.7, 5.8],
});
export const PLAYER = define(Layer.PLAYER, "#5eead4", {
  radius: 1.1,
  speed: 11,
  health: FULL_HEALTH,
});

// Each kind's layer, for the loops that visit every body.
export const layerOf = Uint8Array.from(kinds, (kind) => kind.layer);
