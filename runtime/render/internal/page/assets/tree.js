"use strict";

const ROW_HEIGHT = 22;
const LINE_HEIGHT = 16; // that each further line of a row adds
const ROW_MARGINS = 38; // pixels of a row, beyond its indent, that hold no text

/** The trace, as a tree that follows the replay. Only the rows in sight are elements. */
class Tree {
  /** chosen hears of the choice of a row: the writes made by its end, and the row. */
  constructor(box, chosen) {
    Object.assign(this, { box, chosen, rows: [], listed: [], character: characterWidth(box) });
    box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => {
      this.list();
      if (this.current) this.scrollToCurrent();
    }).observe(box);
  }

  show(run) {
    const { rows } = run, around = [];
    rows.forEach((row, index) => {
      while (around.length > 0 && around.at(-1).depth >= row.depth) around.pop().next = index;
      Object.assign(row, { index, parent: around.at(-1), next: rows.length, open: row.depth < 2 && row.kind !== "chunk" && rows[0].kind !== "chunk" });
      around.push(row);
    });
    Object.assign(this, { run, rows, current: null, revealed: [] });
    this.list();
  }

  /** Lists the rows that no closed row holds. */
  list() {
    this.listed = [];
    for (let row = this.rows[0]; row; row = this.rows[row.open ? row.index + 1 : row.next]) this.listed.push(row);
    const width = this.box.clientWidth;
    let top = 0;
    for (const row of this.listed) {
      if (row.width !== width) this.wrap(row, width);
      row.top = top;
      top += row.height;
    }
    this.box.firstChild.style.height = `${top}px`;
    this.draw();
  }

  wrap(row, width) {
    const indent = Math.min(6 + row.depth * 10, width / 3);
    const lines = wrapped(short(row.text), Math.max(Math.floor((width - indent - ROW_MARGINS) / this.character), 12));
    Object.assign(row, { width, indent, lines, height: ROW_HEIGHT + (lines.length - 1) * LINE_HEIGHT });
  }

  toggle(row) {
    this.revealed = [];
    row.open = !row.open;
    this.list();
  }

  choose(row) {
    this.revealed = [];
    this.current = row;
    this.chosen(this.rows[row.next]?.start ?? this.run.length, row);
    this.list();
  }

  /** Opens the way to the row of the latest write, and closes what it opened for the one before. */
  follow() {
    this.current = this.rows[lastAtMost(this.rows, this.run.time - 1, (row) => row.start)];
    for (const row of this.revealed) row.open = false;
    this.revealed = [];
    for (let row = this.current?.parent; row; row = row.parent) {
      if (!row.open) this.revealed.push(Object.assign(row, { open: true }));
    }
    this.list();
    this.scrollToCurrent();
  }

  scrollToCurrent() {
    const { top, height } = this.current ?? { top: 0, height: 0 }, { scrollTop, clientHeight } = this.box;
    if (top < scrollTop || top + height > scrollTop + clientHeight) this.box.scrollTop = top - (clientHeight - height) / 2;
    this.draw();
  }

  draw() {
    const { box, listed } = this;
    const [first, last] = [0, box.clientHeight].map((down) => Math.max(lastAtMost(listed, box.scrollTop + down, (row) => row.top), 0));
    const inSight = listed.slice(first, last + 1);
    box.firstChild.replaceChildren(...inSight.map((row) => this.line(row)));
    if (inSight.includes(this.current)) box.setAttribute("aria-activedescendant", `row-${this.current.index}`);
    else box.removeAttribute("aria-activedescendant");
  }

  line(row) {
    const holds = row.next > row.index + 1, { time } = this.run;
    const twist = element("span", "twist", !holds ? "" : row.open ? "▾" : "▸");
    const line = element("div", `row ${row.kind}`, Object.assign(twist, { ariaHidden: true }), element("div", "", ...row.lines.map((text) => element("p", "", text))));
    line.classList.toggle("current", row === this.current);
    line.classList.toggle("later", row.index >= (this.current?.next ?? 0) && row.start >= time && time < this.run.length);
    Object.assign(line, { id: `row-${row.index}`, role: "treeitem", ariaSelected: row === this.current, ariaLevel: row.depth + 1, ariaExpanded: holds ? row.open : null });
    Object.assign(line.style, { top: `${row.top}px`, paddingLeft: `${row.indent}px` });
    line.onclick = (event) => (event.target === twist && holds ? this.toggle(row) : this.choose(row));
    return line;
  }
}
