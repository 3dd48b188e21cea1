// Turns the engine's text, and the course's, into elements.
import Anser from "anser";

import { element } from "./dom";

/** A line that has columns, a tree or a drawing in it must not wrap, though others should. */
const LAID_OUT = /\S {2,}\S|[│├└█░▒▓]|^\s+(\d+ )?\||^[^\p{L}\d,]*$/u;

/** A line that points at a place in the one above. */
const CARET = /^[\s|]*\^$/;

/** Matches up to the last column of a table, if that is a sentence. */
const BEFORE_SENTENCE = /^.*\S {2,}(?=[^\s│█]+( [^\s│█]+){4,}$)/;

function layOut(line: HTMLElement): void {
  const indent = BEFORE_SENTENCE.exec(line.textContent)?.[0].length;
  if (/^(>>>|\.\.\.) /.test(line.textContent)) {
    line.className = "input";
  } else if (indent) {
    line.className = "hanging";
    line.style.setProperty("--indent", `${indent}ch`);
  } else if (LAID_OUT.test(line.textContent)) {
    line.className = "laid-out";
  }
}

/** Adds text with a terminal's colour codes to a block, as one element for each line. */
export function appendTerminalText(block: HTMLElement, text: string): void {
  let line = element("div");
  const finishLine = () => {
    layOut(line);
    if (CARET.test(line.textContent)) block.lastElementChild?.setAttribute("class", "laid-out");
    block.append(line);
    line = element("div");
  };
  for (const { content, fg, decorations } of Anser.ansiToJson(text, { use_classes: true, remove_empty: true })) {
    const className = [fg, ...decorations].filter(Boolean).join(" ");
    content.split("\n").forEach((part, i) => {
      if (i > 0) finishLine();
      if (part) line.append(className ? element("span", { className }, part) : part);
    });
  }
  if (line.hasChildNodes()) finishLine();
}

/** Returns the paragraphs of a lesson's prose, in which `backquotes` mark code and an indented paragraph is a listing. */
export function prose(text: string): HTMLElement[] {
  return text.split("\n\n").map((paragraph) => {
    if (paragraph.startsWith(" ")) return element("pre", { className: "listing" }, paragraph.replace(/^ {4}/gm, ""));
    return element("p", {}, ...paragraph.split("`").map((part, i) => (i % 2 === 1 ? element("code", {}, part) : part)));
  });
}
