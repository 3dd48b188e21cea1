"use strict";

const ROW_HEIGHT = 22;

/** The trace, as a tree that follows the replay. Only the rows in sight are elements. */
class Tree {
  /** chosen hears of a click on a row: the writes made by its end, and its world position. */
  constructor(box, chosen) {
    Object.assign(this, { box, chosen, rows: [], listed: [] });
    box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(box);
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
    this.box.firstChild.style.height = `${this.listed.length * ROW_HEIGHT}px`;
    this.draw();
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
    const top = Math.max(this.listed.indexOf(this.current), 0) * ROW_HEIGHT, { scrollTop, clientHeight } = this.box;
    if (top < scrollTop || top > scrollTop + clientHeight - 2 * ROW_HEIGHT) this.box.scrollTop = top - clientHeight / 2;
  }

  draw() {
    const first = Math.floor(this.box.scrollTop / ROW_HEIGHT);
    const inSight = this.listed.slice(first, first + Math.ceil(this.box.clientHeight / ROW_HEIGHT) + 1);
    this.box.firstChild.replaceChildren(...inSight.map((row, i) => this.line(row, first + i)));
  }

  line(row, place) {
    const holds = row.next > row.index + 1, { time } = this.run;
    const twist = element("span", "twist", !holds ? "" : row.open ? "▾" : "▸");
    const line = element("div", `row ${row.kind}`, twist, short(row.text));
    line.classList.toggle("current", row === this.current);
    line.classList.toggle("later", row !== this.current && row.start >= time && time < this.run.length);
    Object.assign(line, { role: "treeitem", ariaLevel: row.depth + 1, ariaExpanded: holds ? row.open : null });
    Object.assign(line.style, { top: `${place * ROW_HEIGHT}px`, paddingLeft: `${10 + row.depth * 12}px` });
    line.onclick = (event) => {
      this.revealed = [];
      if (event.target === twist) {
        row.open = !row.open;
      } else {
        this.current = row;
        this.chosen(this.rows[row.next]?.start ?? this.run.length, row.pos);
      }
      this.list();
    };
    return line;
  }
}
