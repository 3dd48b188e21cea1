"use strict";
/* exported showNotices */

// Short notes over the picture, which say why something cannot be seen and offer to show it.

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {string} [offer] the label of its button
 * @property {() => void} [accept]
 */

/**
 * Says why an outlined position has no block in it, or returns null if nothing hides it.
 * @param {Viewer} viewer
 * @param {string} subject
 * @param {Vector} position in the run
 * @returns {Notice | null}
 */
function hiddenNotice(viewer, subject, position) {
  const { run, mesher } = viewer;
  const y = position[1];
  if (y < 0) return { text: `${subject} is ${counted(-y, "block")} below the picture.` };
  if (y >= run.size[1]) return { text: `${subject} is ${counted(y - run.size[1] + 1, "block")} above the picture.` };
  if (!run.contains(position)) return { text: `${subject} is outside the picture.` };

  const [low, high] = mesher.levels;
  if (y < low || y > high) {
    const end = y > high ? "top" : "bottom";
    return { text: `${subject} is ${y > high ? "above" : "below"} the cut.`, offer: "Move the cut", accept: () => viewer.cutAt(end, y + run.min[1]) };
  }
  const cell = run.cellAt(position);
  if (mesher.shown(cell, y) === 0 && isDrawn(run.states[run.blocks[cell]])) {
    return { text: `${subject} is in the hidden terrain.`, offer: "Show terrain", accept: () => viewer.setTerrain("keep") };
  }
  return null;
}

/**
 * @param {Viewer} viewer
 * @returns {Notice | null}
 */
function outlineNotice(viewer) {
  const { run, selected } = viewer;
  const latest = viewer.latest();
  const ofSelection = selected && hiddenNotice(viewer, String(selected), run.fromWorld(selected));
  return ofSelection ?? (latest && hiddenNotice(viewer, "This write", latest));
}

/**
 * @param {Viewer} viewer
 * @returns {Notice | null}
 */
function closeUpNotice({ run, framing }) {
  if (!run.closeUp || !Framing.isScattered(run)) return null;
  const groups = counted(run.closeUp.groups, "group");
  return framing.isClose
    ? { text: `The largest of ${groups}.`, offer: "Show all", accept: () => framing.show(run, false) }
    : { text: `All ${groups} of blocks.`, offer: "Show the largest", accept: () => framing.show(run, true) };
}

/**
 * Fills in a notice's element. Its button is never replaced, and so keeps the focus while its words change.
 * @param {Viewer} viewer
 * @param {HTMLElement} box
 * @param {Notice | null} notice
 */
function showNotice(viewer, box, notice) {
  const [words, button] = /** @type {HTMLElement[]} */ ([...box.children]);
  if (button.matches(":focus") && !notice?.offer) $("stage").focus();
  box.hidden = !notice;
  if (!notice) return;
  if (words.textContent !== notice.text) words.textContent = notice.text; // or a screen reader would repeat it
  button.hidden = !notice.offer;
  if (button.textContent !== notice.offer) button.textContent = notice.offer ?? "";
  button.onclick = () => {
    notice.accept?.();
    viewer.redraw();
  };
}

/**
 * Brings the notices, and the key to the markers, up to date with what is drawn.
 * @param {Viewer} viewer
 * @param {Marker[]} markers
 */
function showNotices(viewer, markers) {
  showNotice(viewer, $("unseen"), outlineNotice(viewer));
  showNotice(viewer, $("close-up"), closeUpNotice(viewer));
  $("unmarked").hidden = !$("markers").matches(":checked") || !viewer.markers.haveRunOut();
  $("open-marker").hidden = markers.every(({ buried }) => buried);
  $("buried-marker").hidden = !markers.some(({ buried }) => buried);
}
