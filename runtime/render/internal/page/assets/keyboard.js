"use strict";
/* exported listenToKeyboard */

const ORBIT_STEP = Math.PI / 24;
const PAN_STEP = 0.05; // of the camera's radius
const ZOOM_STEP = 1.25;

/** @typedef {Record<string, (() => void) | undefined>} KeyMap */

/**
 * Names a key as the maps do. It returns "" for the browser's own shortcuts.
 * @param {KeyboardEvent} event
 */
function nameOfKey({ key, shiftKey, ctrlKey, altKey, metaKey }) {
  if (ctrlKey || altKey || metaKey) return "";
  if (key.length === 1) return key.toLowerCase();
  return shiftKey ? `Shift+${key}` : key;
}

/**
 * Returns the keys that work while the picture has the focus.
 * @param {Viewer} viewer
 * @returns {KeyMap}
 */
function pictureKeys(viewer) {
  const { camera } = viewer;
  const pan = (/** @type {number} */ across, /** @type {number} */ down) => {
    camera.target = camera.beside(across * PAN_STEP, down * PAN_STEP);
  };
  const climb = (/** @type {number} */ levels) => {
    if (!viewer.selected) return;
    const place = moved(viewer.selected, [0, 1, 0], levels);
    viewer.inspect(place);
    viewer.reveal(place);
  };
  return {
    "a": () => camera.orbit(ORBIT_STEP, 0),
    "d": () => camera.orbit(-ORBIT_STEP, 0),
    "w": () => camera.orbit(0, ORBIT_STEP),
    "s": () => camera.orbit(0, -ORBIT_STEP),
    "Shift+ArrowLeft": () => pan(-1, 0),
    "Shift+ArrowRight": () => pan(1, 0),
    "Shift+ArrowUp": () => pan(0, -1),
    "Shift+ArrowDown": () => pan(0, 1),
    "+": () => camera.zoom(1 / ZOOM_STEP, 0, 0),
    "=": () => camera.zoom(1 / ZOOM_STEP, 0, 0), // the key of +, without Shift
    "-": () => camera.zoom(ZOOM_STEP, 0, 0),
    "0": () => viewer.resetView(),
    "Enter": () => viewer.inspect(viewer.pick(0, 0)),
    "ArrowUp": () => climb(1),
    "ArrowDown": () => climb(-1),
  };
}

/**
 * Returns the keys that work anywhere, but on a control that needs them.
 * @param {Viewer} viewer
 * @returns {KeyMap}
 */
function replayKeys(viewer) {
  return {
    "ArrowLeft": () => viewer.step(-1),
    "ArrowRight": () => viewer.step(1),
    " ": () => viewer.togglePlay(),
    "Escape": () => viewer.select(null),
  };
}

/** @type {Record<string, string | undefined>} The controls that need each of the replay's keys. */
const NEEDED_BY = {
  "ArrowLeft": "[type=radio], select",
  "ArrowRight": "[type=radio], select",
  " ": "button, select, summary, [type=radio], [type=checkbox]",
};

/**
 * Gives the focus to the picture after a control is used with a pointer. If the control
 * kept it, Space would press that again, and the arrows would change the terrain.
 * @param {HTMLElement} picture
 */
function returnFocusAfterPointer(picture) {
  let byPointer = false;
  document.addEventListener("pointerdown", () => (byPointer = true), { capture: true });
  document.addEventListener("keydown", () => (byPointer = false), { capture: true });
  const after = (/** @type {string} */ type, /** @type {string} */ controls) => document.addEventListener(type, ({ target }) => {
    if (byPointer && target instanceof Element && target.closest(controls)) picture.focus({ preventScroll: true });
  });
  after("click", "button, summary, fieldset input");
  after("change", "select");
}

/** @param {Viewer} viewer */
function listenToKeyboard(viewer) {
  const picture = $("stage"), inPicture = pictureKeys(viewer), anywhere = replayKeys(viewer);
  // The sight and the list of keys are for those who steer by keyboard.
  const showSight = (/** @type {boolean} */ shown) => document.body.classList.toggle("steering", shown);
  picture.addEventListener("focus", () => showSight(picture.matches(":focus-visible")));
  picture.addEventListener("blur", () => showSight(false));
  picture.addEventListener("pointerdown", () => showSight(false));

  document.addEventListener("keydown", (event) => {
    const { target } = event, key = nameOfKey(event), neededBy = NEEDED_BY[key];
    if (!viewer.run || event.defaultPrevented || !(target instanceof Element)) return;
    if (neededBy && target.matches(neededBy)) return;
    const steer = target === picture ? inPicture[key] : undefined;
    const act = steer ?? anywhere[key];
    if (!act) return;
    event.preventDefault();
    if (steer) showSight(true);
    act();
    viewer.redraw();
  });
  returnFocusAfterPointer(picture);
}
