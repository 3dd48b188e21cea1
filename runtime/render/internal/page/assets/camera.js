"use strict";

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const moved = (point, direction, distance) => point.map((n, axis) => n + direction[axis] * distance);
const clamp = (n, low, high) => Math.min(Math.max(n, low), high);

/** A parallel projection that looks at a world position. */
class Camera {
  yaw = 0; // anticlockwise from the south
  pitch = 0;
  target = [0, 0, 0];
  radius = 1; // in blocks, from the middle of the view to its nearer edge

  /** Takes in the blocks between two corners. */
  frame(low, high, yaw, pitch) {
    Object.assign(this, { yaw, pitch, target: low.map((n, axis) => (n + high[axis] + 1) / 2) });
    const half = low.map((n, axis) => (high[axis] + 1 - n) / 2);
    const reach = (direction) => dot(direction.map(Math.abs), half);
    this.radius = Math.max(reach(this.right), reach(this.up));
  }

  get right() {
    return [Math.cos(this.yaw), 0, -Math.sin(this.yaw)];
  }

  get up() {
    return [-Math.sin(this.yaw) * Math.sin(this.pitch), Math.cos(this.pitch), -Math.cos(this.yaw) * Math.sin(this.pitch)];
  }

  get eye() {
    return [Math.sin(this.yaw) * Math.cos(this.pitch), Math.sin(this.pitch), Math.cos(this.yaw) * Math.cos(this.pitch)];
  }

  orbit(across, down) {
    this.yaw -= across;
    this.pitch = clamp(this.pitch + down, -Math.PI / 2, Math.PI / 2);
  }

  /** Returns the point that lies across and down from the target, in radii. */
  beside(across, down) {
    return moved(moved(this.target, this.right, across * this.radius), this.up, -down * this.radius);
  }

  /** Zooms out by a factor, keeping what is across and down from the target where it is. */
  zoom(factor, across, down) {
    const radius = clamp(this.radius * factor, 1.5, 2000);
    const shift = 1 - radius / this.radius;
    this.target = this.beside(across * shift, down * shift);
    this.radius = radius;
  }

  /** Returns the matrix, by columns, from a run's positions to a view of the given shape. */
  matrix(run, width, height) {
    const target = run.fromWorld(this.target), side = Math.min(width, height);
    const depth = Math.hypot(...run.size) + Math.hypot(...target) + 400;
    const rows = [[this.right, side / width / this.radius], [this.up, side / height / this.radius], [this.eye, -1 / depth]];
    const column = (of) => rows.map(([direction, scale]) => of(direction) * scale);
    return [0, 1, 2].flatMap((axis) => [...column((d) => d[axis]), 0]).concat(column((d) => -dot(d, target)), 1);
  }
}
