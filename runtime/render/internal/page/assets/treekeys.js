"use strict";
/* exported listenToTreeKeys */

/**
 * Returns the listed row that a key moves to, or undefined if the key is no such move.
 * @param {Tree} tree
 * @param {string} key
 * @returns {Row | undefined}
 */
function rowAfterKey({ listed, current, box }, key) {
  const at = current ? listed.indexOf(current) : -1;
  const page = Math.max(Math.floor(box.clientHeight / ROW_HEIGHT / 2), 1); // half the lines, since rows may wrap
  /** @type {Record<string, number | undefined>} */
  const places = { ArrowUp: at - 1, ArrowDown: at + 1, PageUp: at - page, PageDown: at + page, Home: 0, End: listed.length - 1, Enter: at };
  const place = places[key];
  return place === undefined ? undefined : listed[clamp(place, 0, listed.length - 1)];
}

/**
 * Opens a row or goes into it, or else closes it or goes out of it.
 * @param {Tree} tree
 * @param {Row} row
 * @param {boolean} inward
 */
function foldOrMove(tree, row, inward) {
  const holdsRows = row.next > row.index + 1;
  if (holdsRows && row.open !== inward) tree.toggle(row);
  else if (holdsRows && inward) tree.choose(tree.rows[row.index + 1]);
  else if (!inward && row.parent) tree.choose(row.parent);
}

/**
 * Gives the trace the keys of a tree. The row that they move to is chosen, as by a click.
 * @param {Tree} tree
 */
function listenToTreeKeys(tree) {
  // After a click on a row, ← and → still step through the replay.
  let byPointer = false;
  tree.box.addEventListener("pointerdown", () => (byPointer = true));
  tree.box.addEventListener("blur", () => (byPointer = false));

  tree.box.addEventListener("keydown", (event) => {
    const key = nameOfKey(event), row = rowAfterKey(tree, key);
    if (row) {
      byPointer = false;
      tree.choose(row);
    } else if ((key === "ArrowLeft" || key === "ArrowRight") && tree.current && !byPointer) {
      foldOrMove(tree, tree.current, key === "ArrowRight");
    } else {
      return;
    }
    event.preventDefault();
    tree.scrollToCurrent();
  });
}
