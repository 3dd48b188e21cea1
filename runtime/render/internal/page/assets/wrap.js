"use strict";
/* exported wrapped, characterWidth */

// The trace wraps its own rows, since it must know the heights of those that are not elements.

/**
 * Breaks text into lines of at most some characters: after a space, or before a property of a block.
 * @param {string} text
 * @param {number} columns at least 1
 * @returns {string[]}
 */
function wrapped(text, columns) {
  const lines = [];
  let rest = text;
  while (rest.length > columns) {
    const breaks = [...rest.slice(0, columns + 1).matchAll(/ |[[,](?=[a-z])/g)].filter(({ index }) => index < columns);
    const end = breaks.length > 0 ? breaks[breaks.length - 1].index + 1 : columns;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return rest ? [...lines, rest] : lines;
}

/**
 * Returns the pixels that a character takes in an element whose font has one width.
 * @param {HTMLElement} box
 */
function characterWidth(box) {
  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  const { fontSize, fontFamily } = getComputedStyle(box);
  pen.font = `${fontSize} ${fontFamily}`;
  return pen.measureText("0").width;
}
