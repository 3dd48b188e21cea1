"use strict";
/* exported Framing */

const OPENING_PITCH = 0.48;
const LEAST_RADIUS = 4; // blocks, so that a single block does not fill the picture
const SCATTERED_RADIUS = 16; // blocks, beyond which loose ones are too small to make out
const MARGINS = { side: 48, top: 34 }; // pixels that are left at the edges for the controls

/** @param {Corners} corners */
const middleOf = ([low, high]) => low.map((n, axis) => (n + high[axis] + 1) / 2);

/**
 * @param {Corners} corners
 * @param {Vector} point
 */
const encloses = ([low, high], point) => point.every((n, axis) => n >= low[axis] && n <= high[axis] + 1);

/** Points the camera at a run: at all of it, or at its largest group of blocks. */
class Framing {
  /** @type {Corners} What the camera was last fitted to. */
  corners = [[0, 0, 0], [0, 0, 0]];
  isClose = false;
  /** Where that left the camera, which tells whether the user has moved it since. */
  fitted = "";

  /**
   * @param {Camera} camera
   * @param {HTMLElement} picture
   */
  constructor(camera, picture) {
    this.camera = camera;
    this.picture = picture;
  }

  /**
   * Reports whether a run's blocks are so far apart that it opens on the largest group.
   * @param {Run} run
   */
  static isScattered({ focus, closeUp }) {
    if (!closeUp) return false;
    const radiusOf = (/** @type {Corners} */ corners) => {
      const camera = new Camera();
      camera.frame(...corners, Math.PI / 4, OPENING_PITCH);
      return camera.radius;
    };
    return radiusOf(focus) > Math.max(SCATTERED_RADIUS, 2 * radiusOf(closeUp.corners));
  }

  /**
   * Gives a run its opening view.
   * @param {Run} run
   */
  open(run) {
    this.camera.yaw = Math.PI / 4 - (run.turn * Math.PI) / 2;
    this.camera.pitch = OPENING_PITCH;
    this.show(run, Framing.isScattered(run));
  }

  /**
   * Takes in a run's largest group or the whole, from the camera's present direction.
   * @param {Run} run
   * @param {boolean} close
   */
  show(run, close) {
    this.isClose = close;
    this.corners = close && run.closeUp ? run.closeUp.corners : run.focus;
    this.fit();
  }

  /**
   * Goes on to the run that replaces the last. The camera stays, unless that lies elsewhere.
   * @param {Run} run
   * @returns {boolean} whether it does lie elsewhere
   */
  follow(run) {
    const before = this.corners;
    this.isClose &&= Framing.isScattered(run);
    this.corners = this.isClose && run.closeUp ? run.closeUp.corners : run.focus;
    const overlaps = encloses(before, middleOf(this.corners)) || encloses(this.corners, middleOf(before));
    if (overlaps && this.sees(this.corners)) return false;
    this.show(run, Framing.isScattered(run));
    return true;
  }

  /** Keeps the run fitted to a picture of another size, unless the user has chosen a view. */
  resize() {
    if (this.fitted === JSON.stringify(this.camera)) this.fit();
  }

  /**
   * Moves a block to the middle of the picture, if it is out of sight.
   * @param {Vector} place in the world
   */
  reveal(place) {
    if (!this.sees([place, place])) this.camera.target = middleOf([place, place]);
  }

  fit() {
    const { camera, corners } = this;
    camera.frame(...corners, camera.yaw, camera.pitch);
    const blocksPerPixel = this.extents(corners).map(({ reach, pixels }) => reach / pixels);
    camera.radius = Math.max(Math.max(...blocksPerPixel) * this.pixelRadius(), LEAST_RADIUS);
    this.fitted = JSON.stringify(camera);
  }

  /**
   * Reports whether any of a box is in the picture, and not just under the controls.
   * @param {Corners} corners
   */
  sees(corners) {
    const pixelsPerBlock = this.pixelRadius() / this.camera.radius;
    return this.extents(corners).every(({ offset, reach, pixels }) => (offset - reach) * pixelsPerBlock < pixels);
  }

  /**
   * Measures a box across the picture and up it: the blocks from the middle of the picture to
   * its own middle and from there to its edge, and the pixels to the picture's margin.
   * @param {Corners} corners
   */
  extents(corners) {
    const { camera, picture } = this;
    const middle = middleOf(corners);
    const measure = (/** @type {Vector} */ direction, /** @type {number} */ length, /** @type {number} */ margin) => ({
      offset: Math.abs(dot(direction, moved(middle, camera.target, -1))),
      reach: dot(direction.map(Math.abs), moved(middle, corners[0], -1)),
      pixels: Math.max(length / 2 - margin, length / 3, 1),
    });
    return [measure(camera.right, picture.clientWidth, MARGINS.side), measure(camera.up, picture.clientHeight, MARGINS.top)];
  }

  /** Returns the pixels that the camera's radius spans. */
  pixelRadius() {
    return Math.max(Math.min(this.picture.clientWidth, this.picture.clientHeight), 1) / 2;
  }
}
