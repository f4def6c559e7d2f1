// Draws the ground, and any number of sprites in one call, with WebGL 2.
import { BLOB } from "./kinds.js";
import { REACH } from "./level.js";
import { ATLAS_COLUMNS, extents, paintAtlas } from "./sprites.js";

// Sprites reach the shader as rows of a texture: x, y, angle, and number plus transparency.
// Instancing would be shorter, but software renderers pay for each instance as for a draw call.
export const ROW = 1024;

const HEAD = `#version 300 es
precision highp float;
precision highp int;
uniform vec2 centre, halfView;
`;

const GROUND = [
  `out vec2 at;
  void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    at = centre + corner * halfView;
    gl_Position = vec4(corner, 0, 1);
  }`,
  `in vec2 at;
  out vec4 color;
  void main() {
    vec2 toLine = abs(fract(at / 6.0 - 0.5) - 0.5) * 6.0 / fwidth(at);
    float line = max(0.0, 1.0 - min(toLine.x, toLine.y));
    float light = 1.0 / (1.0 + dot(at - centre, at - centre) / 900.0);
    vec3 ground = vec3(0.05, 0.065, 0.11) + (light + 0.8 * line) * vec3(0.03, 0.05, 0.07);
    color = vec4(max(abs(at.x), abs(at.y)) < ${REACH}.0 ? ground : vec3(0.2, 0.24, 0.36), 1);
  }`,
];

const SPRITES = [
  `uniform highp sampler2D sprites;
  uniform float extents[${extents.length}];
  out vec3 look;
  void main() {
    int n = gl_VertexID >> 2;
    vec4 sprite = texelFetch(sprites, ivec2(n % ${ROW}, n / ${ROW}), 0);
    int number = int(sprite.w);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 at = sprite.xy - centre;
    // Blobs are round, so they are free to look at the player.
    vec2 way = number == ${BLOB} ? -normalize(at) : vec2(cos(sprite.z), sin(sprite.z));
    at += mat2(way, -way.y, way.x) * (2.0 * corner - 1.0) * extents[number];
    gl_Position = vec4(at / halfView, 0, 1);
    vec2 cell = vec2(number % ${ATLAS_COLUMNS}, number / ${ATLAS_COLUMNS});
    look = vec3((cell + corner) / ${ATLAS_COLUMNS}.0, 1.0 - fract(sprite.w));
  }`,
  `uniform sampler2D atlas;
  in vec3 look;
  out vec4 color;
  void main() { color = texture(atlas, look.xy) * look.z; }`,
];

function link(gl, sources) {
  const program = gl.createProgram();
  [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((type, i) => {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, HEAD + sources[i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(gl.getProgramInfoLog(program));
  return program;
}

export class Renderer {
  #gl;
  #ground;
  #sprites;

  // `capacity` is a multiple of ROW.
  constructor(canvas, capacity) {
    this.#gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!this.#gl) throw new Error("This browser has no WebGL 2, which the game needs to draw.");
    this.#prepare(capacity);
    // Phones take the context from a hidden page, and give it back only if this is cancelled.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => this.#prepare(capacity));
  }

  #prepare(capacity) {
    const gl = this.#gl;
    this.#ground = link(gl, GROUND);
    this.#sprites = link(gl, SPRITES);
    gl.useProgram(this.#sprites);
    gl.uniform1fv(gl.getUniformLocation(this.#sprites, "extents"), extents);
    gl.uniform1i(gl.getUniformLocation(this.#sprites, "sprites"), 1);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

    const quad = [0, 1, 2, 2, 1, 3];
    const indices = new Uint32Array(6 * capacity).map(
      (_, i) => 4 * Math.floor(i / 6) + quad[i % 6],
    );
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);

    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, paintAtlas());
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);

    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, ROW, capacity / ROW);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }

  #use(program, camera) {
    const gl = this.#gl;
    gl.useProgram(program);
    gl.uniform2f(gl.getUniformLocation(program, "centre"), camera.x, camera.y);
    gl.uniform2f(gl.getUniformLocation(program, "halfView"), camera.halfWidth, camera.halfHeight);
  }

  draw(camera, sprites, count) {
    const gl = this.#gl;
    const { canvas } = gl;
    const density = Math.min(devicePixelRatio, 2);
    const width = Math.round(canvas.clientWidth * density);
    const height = Math.round(canvas.clientHeight * density);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);

    this.#use(this.#ground, camera);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.#use(this.#sprites, camera);
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      0,
      ROW,
      Math.ceil(count / ROW),
      gl.RGBA,
      gl.FLOAT,
      sprites,
    );
    gl.drawElements(gl.TRIANGLES, 6 * count, gl.UNSIGNED_INT, 0);
  }
}
