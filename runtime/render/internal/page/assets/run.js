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

function bytesOf(base64) {
  const letters = atob(base64), bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

const unzipped = (base64) => new Response(new Blob([bytesOf(base64)]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();

/** Reads Go's varints: seven bits a byte, lowest first, with the top bit set on all but the last. */
class Numbers {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  unsigned() {
    for (let n = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      n |= (byte & 127) << shift;
      if (!(byte & 128)) return n;
    }
  }

  signed() {
    const n = this.unsigned();
    return n & 1 ? ~(n >> 1) : n >> 1;
  }
}

/**
 * A box of blocks and the writes made in it, at some moment of the replay.
 * Positions count from the box's lowest corner, unless they are called world positions.
 */
class Run {
  static async decode(text) {
    const pieces = await Promise.all(text.split(".").map(unzipped));
    const data = JSON.parse(await pieces.pop().text());
    return new Run(data, new Numbers(new Uint8Array(await new Blob(pieces).arrayBuffer())));
  }

  constructor(data, numbers) {
    Object.assign(this, data);
    this.before = new Uint16Array(this.size[0] * this.size[1] * this.size[2]);
    for (let cell = 0; cell < this.before.length; ) {
      const state = numbers.unsigned();
      this.before.fill(state, cell, (cell += numbers.unsigned()));
    }
    this.cells = new Int32Array(this.length);
    this.written = new Uint16Array(this.length);
    for (let write = 0, cell = 0; write < this.length; write++) {
      this.cells[write] = cell += numbers.signed();
      this.written[write] = numbers.unsigned();
    }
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
