"use strict";

/** Returns the index of the last item whose key is at most the value, or -1. */
function lastAtMost(items, value, key) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/**
 * A box of blocks and the writes made in it, at some moment of the replay.
 * Positions count from the box's lowest corner, unless they are called world positions.
 */
class Run {
  static async decode(text) {
    const json = new Blob([bytesOf(text)]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Run(await new Response(json).json());
  }

  constructor(data) {
    Object.assign(this, data);
    this.before = new Uint16Array(this.size[0] * this.size[1] * this.size[2]);
    for (let i = 0, cell = 0; i < data.blocks.length; i += 2) {
      this.before.fill(data.blocks[i], cell, (cell += data.blocks[i + 1]));
    }
    let cell = 0;
    this.cells = Int32Array.from(data.cells, (step) => (cell += step));
    this.length = this.cells.length;
    this.blocks = this.before.slice();
    this.replaced = new Uint16Array(this.length); // by each write that has been made
    this.time = 0; // the number of writes made
    this.seek(this.length, () => {});
  }

  cellAt([x, y, z]) {
    return (y * this.size[2] + z) * this.size[0] + x;
  }

  positionOf(cell) {
    const [width, , depth] = this.size;
    return [cell % width, Math.floor(cell / (width * depth)), Math.floor(cell / width) % depth];
  }

  contains(position) {
    return position.every((n, axis) => n >= 0 && n < this.size[axis]);
  }

  toWorld(position) {
    return position.map((n, axis) => n + this.min[axis]);
  }

  fromWorld(position) {
    return position.map((n, axis) => n - this.min[axis]);
  }

  /** Makes or takes back writes until the given number stand, and reports each cell touched. */
  seek(time, touched) {
    while (this.time !== time) {
      const forward = this.time < time;
      const write = forward ? this.time++ : --this.time;
      const cell = this.cells[write];
      if (cell < 0) continue;
      if (forward) this.replaced[write] = this.blocks[cell];
      this.blocks[cell] = forward ? this.written[write] : this.replaced[write];
      touched(cell);
    }
  }

  /** Returns the numbers of all the writes to a cell. */
  writesTo(cell) {
    const writes = [];
    for (let i = this.cells.indexOf(cell); i >= 0; i = this.cells.indexOf(cell, i + 1)) writes.push(i);
    return writes;
  }

  authorOf(write) {
    return this.authors[lastAtMost(this.authors, write, (author) => author.first)] ?? { path: "", where: "" };
  }
}
