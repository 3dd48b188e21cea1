"use strict";
/* exported Markers */

/**
 * @typedef {object} Marker
 * @property {Vector} position in the run
 * @property {boolean} buried whether it lies in or behind the blocks, and so is drawn hollow
 */

/** A run's rejected positions: which of them the replay has reached, and how each is marked. */
class Markers {
  /** @type {string[]} If any features are open in the funnel, only their rejections are marked. */
  openFeatures = [];
  /** @type {Row | null} The row that the replay stands at the end of, if it came there by the trace. */
  row = null;

  /** @param {Mesher} mesher */
  constructor(mesher) {
    this.mesher = mesher;
    this.run = mesher.run;
    this.all = (this.run.funnel?.rejections ?? []).map((rejection, i) => ({ ...rejection, ...this.run.moments[i] }));
  }

  /**
   * Many events lie between two writes. The timeline stands before them, and a chosen row among them.
   * @param {Moment} moment
   */
  hasHappened(moment) {
    const { time, length, rows } = this.run;
    if (this.row && moment.row !== undefined) return rows[moment.row].next <= this.row.next;
    return moment.time < time || time === length;
  }

  /** Returns the rejections so far. */
  past() {
    return this.all.filter((rejection) => this.hasHappened(rejection));
  }

  /** Reports whether the replay has come to where there are no more markers for the rejections. */
  haveRunOut() {
    return this.run.unmarked > 0 && this.hasHappened(this.all[this.all.length - 1]);
  }

  /**
   * Returns the markers that are to be drawn.
   * @param {Vector} eye the direction toward the viewer
   * @returns {Marker[]}
   */
  shown(eye) {
    const { run, mesher, openFeatures } = this;
    const [low, high] = mesher.levels;
    // A cut that is at its end of the box hides nothing beyond that end.
    const isUncut = (/** @type {number} */ y) => (y >= low || low === 0) && (y <= high || high === run.size[1] - 1);
    return this.past()
      .filter(({ feature }) => openFeatures.length === 0 || openFeatures.includes(feature))
      .map(({ pos }) => run.fromWorld(pos))
      .filter(([, y]) => isUncut(y))
      .map((position) => {
        const isUnderTheLand = position[1] < 0 && mesher.terrain !== "hide";
        return { position, buried: isUnderTheLand || isCovered(mesher, position, eye) };
      });
  }

  /**
   * Returns the position of the marker that is drawn nearest to a point, if any is within reach.
   * @param {Camera} camera
   * @param {Vector} point in the run
   * @param {number} reach in blocks, across the view
   * @returns {Vector | undefined}
   */
  near(camera, point, reach) {
    const { right, up } = camera;
    const misses = this.shown(camera.eye).map(({ position }) => {
      const offset = position.map((n, axis) => n + 0.5 - point[axis]);
      return { position, miss: Math.hypot(dot(offset, right), dot(offset, up)) };
    });
    return misses.filter(({ miss }) => miss < reach).sort((a, b) => a.miss - b.miss)[0]?.position;
  }

  /** Says when marking stopped, or returns "" if every rejection has a marker. */
  limit() {
    const { all, run } = this;
    if (run.unmarked === 0) return "";
    const writes = counted(Math.min(all[all.length - 1].time, run.length), "write");
    return `Marking stopped after ${counted(all.length, "rejection")} and ${writes}, with ${run.unmarked.toLocaleString("en")} more to come.`;
  }
}
