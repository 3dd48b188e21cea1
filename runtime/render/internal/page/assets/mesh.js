"use strict";

const SECTION = 16;
const PADDED = SECTION + 2;
const WIDE = 256 * 256; // columns, beyond which a box has too many faces to draw them all at once
const NORMALS = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/**
 * Turns the blocks that are shown into faces, a section at a time, so that a
 * write costs only its own section. A face is two words: its block's position,
 * and its quad with two bits of shade for each corner.
 */
class Mesher {
  constructor(run) {
    this.run = run;
    this.terrain = "keep";
    this.levels = [0, run.size[1] - 1]; // the lowest and highest that are shown
    this.wide = run.size[0] * run.size[2] > WIDE;
    this.setGrain(1);
    this.padded = new Uint16Array(PADDED ** 3);
    this.bulky = Uint8Array.from(run.states, (state) => state.bulky ?? 0);
    this.opaque = Uint8Array.from(run.states, (state) => state.opaque ?? 0);
    const byName = new Map(run.states.map((state, number) => [state.name, number]));
    this.untinted = Uint16Array.from(run.states, (state) => byName.get(state.name)); // the same for all the looks of one state
    this.sides = run.quads.map((quad) => (quad.sheet ? NORMALS.length : NORMALS.findIndex((normal) => dot(normal, quad.normal) > 0)));
    const stride = ([x, y, z]) => (Math.sign(y) * PADDED + Math.sign(z)) * PADDED + Math.sign(x);
    this.strides = run.quads.map((quad) => ({ front: quad.flush ? stride(quad.normal) : 0, u: stride(quad.u), v: stride(quad.v) }));
  }

  /** Returns the state that is drawn in a cell at level y, which is 0 for none. */
  shown(cell, y) {
    const { blocks, before, states, size } = this.run;
    if (y < this.levels[0] || y > this.levels[1]) return 0;
    const state = blocks[cell];
    if (this.terrain === "keep") return state;
    if (this.terrain === "hide") return state === before[cell] ? 0 : state;
    if (!states[state].rock || !states[before[cell]].rock) return state;
    const layer = size[0] * size[2];
    const open = (above) => above < blocks.length && !states[blocks[above]].rock;
    return open(cell + layer) || open(cell + 2 * layer) ? state : 0;
  }

  /** Returns the state that stands for the cube of eight cells with a lowest corner: the highest that is bulky, if any is. */
  shownCoarsely(left, bottom, back) {
    const { size } = this.run;
    let found = 0;
    for (let y = bottom + 1; y >= bottom; y--) {
      for (let z = back; z < back + 2 && z < size[2]; z++) {
        for (let x = left; x < left + 2 && x < size[0]; x++) {
          const state = this.shown((y * size[2] + z) * size[0] + x, y);
          if (this.bulky[state]) return state;
          found ||= state;
        }
      }
    }
    return found;
  }

  /** Sets how many blocks wide each drawn cube is, 1 or 2. Sections and faces count in cubes. */
  setGrain(grain) {
    this.grain = grain;
    this.counts = this.run.size.map((n) => Math.ceil(n / grain / SECTION));
    this.stale = new Set();
    this.invalidateLevels(...this.levels);
  }

  /** Returns the position of a section's lowest cube. */
  cornerOf(section) {
    const [across, , deep] = this.counts;
    return [section % across, Math.floor(section / (across * deep)), Math.floor(section / across) % deep].map((n) => n * SECTION);
  }

  /** Marks the sections that show any of a box, or are shaded by it. */
  invalidate(low, high) {
    const first = low.map((n) => Math.max(n / this.grain - 1, 0) >> 4);
    const last = high.map((n, axis) => Math.min((n / this.grain + 1) >> 4, this.counts[axis] - 1));
    for (let y = first[1]; y <= last[1]; y++) {
      for (let z = first[2]; z <= last[2]; z++) {
        for (let x = first[0]; x <= last[0]; x++) this.stale.add((y * this.counts[2] + z) * this.counts[0] + x);
      }
    }
  }

  invalidateLevels(a, b) {
    this.invalidate([0, Math.min(a, b), 0], [this.run.size[0], Math.max(a, b), this.run.size[2]]);
  }

  touch(cell) {
    const [x, y, z] = this.run.positionOf(cell);
    if (y < this.levels[0] || y > this.levels[1] + 2) return;
    this.invalidate([x, this.terrain === "cut" ? y - 2 : y, z], [x, y, z]);
  }

  setLevels(levels) {
    levels.forEach((level, end) => level === this.levels[end] || this.invalidateLevels(level, this.levels[end]));
    this.levels = levels;
  }

  setTerrain(terrain) {
    this.terrain = terrain;
    this.invalidateLevels(...this.levels);
  }

  /** Returns the faces of a section: the solid ones by which of the NORMALS they have, with sheets last, and the blended ones. */
  build(section) {
    const corner = this.cornerOf(section);
    const faces = { solid: [...NORMALS.map(() => []), []], clear: [] };
    this.gather(corner);
    for (let y = 0; y < SECTION; y++) {
      for (let z = 0; z < SECTION; z++) {
        for (let x = 0, at = ((y + 1) * PADDED + z + 1) * PADDED + 1; x < SECTION; x++, at++) {
          if (this.padded[at] !== 0) this.addBlock(faces, at, (corner[0] + x) | ((corner[2] + z) << 10) | ((corner[1] + y) << 20));
        }
      }
    }
    return faces;
  }

  /** Copies a section, with one more block on each side. */
  gather([left, bottom, back]) {
    const { grain } = this;
    const [width, , depth] = this.run.size.map((n) => Math.ceil(n / grain));
    const [lowest, highest] = this.levels.map((n) => Math.floor(n / grain));
    this.padded.fill(0);
    for (let y = Math.max(bottom - 1, lowest); y <= Math.min(bottom + SECTION, highest); y++) {
      for (let z = Math.max(back - 1, 0); z <= Math.min(back + SECTION, depth - 1); z++) {
        const row = ((y - bottom + 1) * PADDED + z - back + 1) * PADDED + 1 - left;
        for (let x = Math.max(left - 1, 0); x <= Math.min(left + SECTION, width - 1); x++) {
          this.padded[row + x] = grain === 1 ? this.shown((y * depth + z) * width + x, y) : this.shownCoarsely(2 * x, 2 * y, 2 * z);
        }
      }
    }
  }

  addBlock(faces, at, position) {
    const { states, deep, surface } = this.run;
    const { padded, strides } = this;
    const look = states[padded[at]];
    for (const quad of look.quads) {
      const front = at + strides[quad].front;
      if (front !== at && (this.opaque[padded[front]] || (look.clear && this.untinted[padded[front]] === this.untinted[padded[at]]))) continue;
      (look.clear ? faces.clear : faces.solid[this.sides[quad]]).push(position, (quad << 8) | this.shade(quad, front));
    }
    if (!look.wet) return;
    for (const quad of (states[padded[at + PADDED * PADDED]].wet ? (look.deep ?? deep) : (look.surface ?? surface)).quads) {
      const neighbour = states[padded[at + strides[quad].front]];
      if (!neighbour.opaque && !neighbour.wet) faces.clear.push(position, quad << 8);
    }
  }

  /** Counts the blocks that crowd each corner of a face, up to three. */
  shade(quad, front) {
    if (this.run.quads[quad].sheet) return 0;
    const { padded, bulky } = this;
    let shade = 0;
    for (let corner = 0; corner < 4; corner++) {
      const u = this.strides[quad].u * (corner & 1 ? 1 : -1), v = this.strides[quad].v * (corner & 2 ? 1 : -1);
      const crowd = bulky[padded[front]] + bulky[padded[front + u]] + bulky[padded[front + v]] + bulky[padded[front + u + v]];
      shade |= Math.min(crowd, 3) << (2 * corner);
    }
    return shade;
  }
}
