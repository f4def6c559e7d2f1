// Paints one picture for each kind, from the shape that it collides with, into a square atlas.
import { BLADE, BLOB, BRUTE, BULLET, CRATE, GEM, kinds, PLAYER } from "./kinds.js";

export const SPARK = kinds.length;
export const ATLAS_COLUMNS = 4;

const CELL = 512;
const DARK = "#0d111c";

const sprites = [...kinds, { color: "#ffe9a8", radius: 0.25, corners: [] }];

// How far a glow or a trail reaches, in the body's own sizes.
const HALO = { [PLAYER]: 3, [GEM]: 2, [BULLET]: 8, [SPARK]: 4 };

// Half the width of each picture, in world units. The margin keeps neighbours out of its mipmaps.
export const extents = Float32Array.from(sprites, ({ corners, radius }, sprite) => {
  const size = Math.max(0, ...corners.map(Math.abs)) + radius;
  return 1.2 * size * (HALO[sprite] ?? 1);
});

function disc(pen, style, x, y, radius) {
  pen.fillStyle = style;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function fade(gradient, from, to) {
  gradient.addColorStop(0, from);
  gradient.addColorStop(1, to);
  return gradient;
}

function paintBody(pen, { corners, radius }, style) {
  if (!corners.length) return disc(pen, style, 0, 0, radius);
  pen.fillStyle = pen.strokeStyle = style;
  pen.beginPath();
  for (let i = 0; i < corners.length; i += 2) pen.lineTo(corners[i], corners[i + 1]);
  pen.closePath();
  pen.fill();
  if (!radius) return;
  pen.lineJoin = "round";
  pen.lineWidth = 2 * radius;
  pen.stroke();
}

function paintHalo(pen, sprite, color) {
  const reach = extents[sprite] / 1.2;
  if (sprite === BLADE) {
    const trail = pen.createConicGradient(0, 0, 0);
    trail.addColorStop(0, "#5eead400");
    trail.addColorStop(0.25, "#5eead470");
    const hilt = kinds[BLADE].corners[1];
    Object.assign(pen, { strokeStyle: trail, lineWidth: reach - hilt });
    pen.beginPath();
    pen.arc(0, 0, (reach + hilt) / 2, 0, Math.PI / 2);
    pen.stroke();
  } else if (sprite === BULLET) {
    pen.fillStyle = fade(pen.createLinearGradient(0, 0, -reach, 0), color, `${color}00`);
    pen.fillRect(-reach, -0.18, reach, 0.36);
  } else if (HALO[sprite]) {
    disc(
      pen,
      fade(pen.createRadialGradient(0, 0, 0, 0, 0, reach), `${color}a0`, `${color}00`),
      0,
      0,
      reach,
    );
  }
}

function paintDetail(pen, sprite) {
  if (sprite === BLOB) for (const y of [-0.18, 0.18]) disc(pen, DARK, 0.2, y, 0.1);
  if (sprite === BRUTE) disc(pen, "#b4234a", 0, 0, 0.42);
  if (sprite === PLAYER) disc(pen, "#fff", 0, 0, 0.6);
  if (sprite !== CRATE) return;
  pen.strokeStyle = "#7a5524";
  pen.lineWidth = 0.2;
  pen.stroke(new Path2D("M-1 -1H1V1H-1ZL1 1M-1 1L1 -1"));
}

export function paintAtlas() {
  const atlas = document.createElement("canvas");
  atlas.width = atlas.height = CELL * ATLAS_COLUMNS;
  const pen = atlas.getContext("2d", { willReadFrequently: true });
  sprites.forEach((look, sprite) => {
    const scale = CELL / 2 / extents[sprite];
    const [column, row] = [sprite % ATLAS_COLUMNS, Math.floor(sprite / ATLAS_COLUMNS)];
    pen.setTransform(scale, 0, 0, scale, (column + 0.5) * CELL, (row + 0.5) * CELL);
    paintHalo(pen, sprite, look.color);
    paintBody(pen, look, look.color);
    if (!HALO[sprite] && sprite !== BLADE) {
      const shade = pen.createRadialGradient(0, 0, 0, 0, 0, extents[sprite]);
      paintBody(pen, look, fade(shade, `${DARK}00`, `${DARK}70`));
    }
    paintDetail(pen, sprite);
  });
  return atlas;
}
