"use strict";
/* exported blockAlong, isCovered */

// Rays through the picture. Their positions are the run's, and not the world's.

const MODEL_UNIT = 16; // a block's width, in the lengths that quads use
const TEXTURE_SIZE = 8;
const LEAST_ALPHA = 0.3 * 255; // of a texel that the face shader draws

/**
 * Visits the cells of a box that a ray passes through, nearest first.
 * It yields one array again and again, since a frame may cast thousands of rays.
 * @param {Vector} size
 * @param {Vector} origin
 * @param {Vector} direction
 * @returns {Generator<Vector>}
 */
function* cellsAlong(size, origin, direction) {
  let enters = 0, leaves = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    if (direction[axis] === 0 && (origin[axis] < 0 || origin[axis] >= size[axis])) return;
    if (direction[axis] === 0) continue;
    const sides = [-origin[axis] / direction[axis], (size[axis] - origin[axis]) / direction[axis]];
    enters = Math.max(enters, Math.min(...sides));
    leaves = Math.min(leaves, Math.max(...sides));
  }
  if (enters >= leaves) return;

  const cell = moved(origin, direction, enters).map((n, axis) => clamp(Math.floor(n), 0, size[axis] - 1));
  // How far along the ray it crosses into the next cell, on each axis.
  const crossings = direction.map((d, axis) => (d === 0 ? Infinity : (cell[axis] + (d > 0 ? 1 : 0) - origin[axis]) / d));
  for (;;) {
    yield cell;
    const axis = crossings.indexOf(Math.min(crossings[0], crossings[1], crossings[2]));
    cell[axis] += Math.sign(direction[axis]);
    crossings[axis] += 1 / Math.abs(direction[axis]);
    if (cell[axis] < 0 || cell[axis] >= size[axis]) return;
  }
}

/**
 * @param {Vector} a
 * @param {Vector} b
 */
function crossProduct(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/**
 * Returns where a line meets a quad, as fractions of its two edges, or null if it misses.
 * This is Möller and Trumbore's test, with the bounds of a parallelogram.
 * @param {Quad} quad
 * @param {Vector} point on the line, from the block's corner in the quad's lengths
 * @param {Vector} direction
 */
function meeting(quad, point, direction) {
  const offset = moved(point, quad.origin, -1);
  const acrossV = crossProduct(direction, quad.v);
  const area = dot(quad.u, acrossV); // 0 if the quad is edge on, which fails both bounds
  const u = dot(offset, acrossV) / area;
  const v = dot(direction, crossProduct(offset, quad.u)) / area;
  return u >= 0 && u <= 1 && v >= 0 && v <= 1 ? [u, v] : null;
}

/**
 * Reports whether a line meets what is drawn of a quad. A plant is only the painted part of its
 * sheets. The small holes in a box of leaves count as leaves, so that a click does not fall through.
 * @param {Run} run
 * @param {Quad} quad
 * @param {Vector} point
 * @param {Vector} direction
 */
function strikes(run, quad, point, direction) {
  const fractions = meeting(quad, point, direction);
  if (!fractions) return false;
  if (!quad.sheet) return true;
  const [column, row] = fractions.map((fraction, edge) => {
    const along = (quad.crop[edge] + fraction * quad.crop[edge + 2]) / MODEL_UNIT;
    return clamp(Math.floor(along * TEXTURE_SIZE), 0, TEXTURE_SIZE - 1);
  });
  const texel = (quad.texture * TEXTURE_SIZE + row) * TEXTURE_SIZE + column;
  return bytesOf(run.texels)[4 * texel + 3] >= LEAST_ALPHA;
}

/**
 * Returns the first block whose shape a ray meets. It looks through water if anything lies behind it.
 * @param {Mesher} mesher
 * @param {Vector} origin
 * @param {Vector} direction
 * @returns {Vector | null}
 */
function blockAlong(mesher, origin, direction) {
  const { run } = mesher;
  let water = null;
  for (const cell of cellsAlong(run.size, origin, direction)) {
    const look = run.states[mesher.shown(run.cellAt(cell), cell[1])];
    const point = origin.map((n, axis) => (n - cell[axis]) * MODEL_UNIT);
    if (look.quads.some((quad) => strikes(run, run.quads[quad], point, direction))) return [...cell];
    if (look.wet) water ??= [...cell];
  }
  return water;
}

/**
 * Reports whether the middle of a cell is inside a bulky block that is shown, or behind one.
 * @param {Mesher} mesher
 * @param {Vector} position
 * @param {Vector} eye the direction toward the viewer
 */
function isCovered(mesher, position, eye) {
  const { run } = mesher;
  for (const cell of cellsAlong(run.size, position.map((n) => n + 0.5), eye)) {
    if (cell[1] > mesher.levels[1] && eye[1] >= 0) return false;
    if (run.states[mesher.shown(run.cellAt(cell), cell[1])].bulky) return true;
  }
  return false;
}
