"use strict";

const PLAY_SECONDS = 12; // that a long replay takes at the usual speed
const SLOWEST_PLAY = 12; // writes a second
const CLICK_SLOP = 4; // pixels that the pointer may move in a click

/** The page: it joins the run, the picture and the panels to the controls. */
class Viewer {
  camera = new Camera();
  selected = null; // a world position
  openFeatures = []; // if there are any, only their rejections are marked
  playhead = null; // while playing, the time with its fraction

  constructor() {
    this.stage = new Stage($("stage"));
    this.tree = new Tree($("tree"), (time, place) => {
      this.pause();
      this.selected = place ?? null;
      this.setTime(time);
    });
    this.listenToControls();
    this.listenToPointer($("stage"));
    new ResizeObserver(() => this.redraw()).observe($("stage"));
  }

  /** Shows a run. If one was shown before, the camera and the controls stay as they are. */
  async load(text) {
    const run = await Run.decode(text), previous = this.run;
    const wereCut = ["bottom", "top"].map((id) => previous && Number($(id).value) !== previous.focus[id === "top" ? 1 : 0][1]);
    this.pause();
    this.run = run;
    this.mesher = new Mesher(run);
    this.stage.show(this.mesher);
    ["bottom", "top"].forEach((id, end) => {
      const value = wereCut[end] ? $(id).value : run.focus[end][1];
      Object.assign($(id), { min: run.min[1], max: run.min[1] + run.size[1] - 1, value });
    });
    if (!previous) {
      document.querySelector(`#terrain [value=${run.terrain}]`).checked = true;
      $("markers").checked = run.funnel?.features.length === 1;
      this.resetView();
    }
    this.describe(run);
    this.cut("top");
    this.mesher.setTerrain(document.querySelector("#terrain :checked").value);
    this.setTime(run.length);
  }

  describe(run) {
    const rejected = run.funnel?.rejections.length ?? 0;
    const counts = run.funnel ? [counted(run.length, "write"), counted(rejected, "marked rejection")] : [];
    document.title = $("title").textContent = run.title;
    document.body.classList.toggle("still", !run.funnel);
    $("summary").textContent = [...counts, run.size.join(" × ")].join(" · ");
    $("trace-note").textContent = run.dropped > 0 ? `cut short by ${counted(run.dropped, "event")}` : "click a row to go there";
    $("time").max = run.length;
    Object.assign($("note"), { textContent: run.note, hidden: !run.note });
    showError(run.error);
    showLegend(run);
    showStrip(run);
    this.openFeatures = [];
    showFunnel(run.funnel, (names) => {
      this.openFeatures = names;
      this.redraw();
    });
    this.tree.show(run);
  }

  resetView() {
    this.camera.frame(...this.run.focus, Math.PI / 4 - (this.run.turn * Math.PI) / 2, 0.48);
    this.camera.radius = Math.max(this.camera.radius * 1.12, 5);
    this.redraw();
  }

  /** Applies the height sliders. The one that moved pushes the other ahead of it. */
  cut(moved) {
    if (Number($("bottom").value) > Number($("top").value)) $(moved === "top" ? "bottom" : "top").value = $(moved).value;
    this.mesher.setLevels(["bottom", "top"].map((id) => {
      $(`${id}-value`).textContent = `y ${$(id).value}`;
      return $(id).value - this.run.min[1];
    }));
    this.redraw();
  }

  setTime(time) {
    this.run.seek(clamp(time, 0, this.run.length), (cell) => this.mesher.touch(cell));
    showMoment(this.run);
    this.select(this.selected);
  }

  seek(time) {
    this.pause();
    this.setTime(time);
    this.tree.follow();
  }

  select(place) {
    this.selected = place;
    showInspector(this.run, place, (time) => this.seek(time));
    this.redraw();
  }

  pause() {
    this.playhead = null;
    $("play").textContent = "Play";
  }

  togglePlay() {
    if (this.playhead !== null) return this.pause();
    this.playhead = this.run.time === this.run.length ? 0 : this.run.time;
    this.lastTick = performance.now();
    $("play").textContent = "Pause";
    this.redraw();
  }

  advance() {
    const now = performance.now(), rate = Math.max(this.run.length / PLAY_SECONDS, SLOWEST_PLAY) * $("speed").value;
    this.playhead += (rate * (now - this.lastTick)) / 1000;
    this.lastTick = now;
    this.setTime(Math.floor(this.playhead));
    this.tree.follow();
    if (this.run.time === this.run.length) this.pause();
  }

  /** Returns the rejected positions that are to be marked. */
  crosses() {
    if (!$("markers").checked) return [];
    const { run, openFeatures } = this, [low, high] = this.mesher.levels;
    const uncut = (y) => (y >= low || low === 0) && (y <= high || high === run.size[1] - 1);
    return (run.funnel?.rejections ?? [])
      .filter(({ feature }) => openFeatures.length === 0 || openFeatures.includes(feature))
      .map(({ pos }) => run.fromWorld(pos))
      .filter(([, y]) => uncut(y));
  }

  /** Asks for one frame. Nothing is drawn while nothing changes. */
  redraw() {
    if (!this.run || this.frameWanted) return;
    this.frameWanted = true;
    document.body.ariaBusy = true;
    requestAnimationFrame(() => {
      const { run } = this;
      if (this.playhead !== null) this.advance();
      const cell = run.time < run.length ? run.cells[run.time - 1] : -1;
      const marks = { crosses: this.crosses(), selected: this.selected && run.fromWorld(this.selected), latest: cell >= 0 && run.positionOf(cell) };
      this.stage.draw(this.camera, marks);
      $("coarse").hidden = this.mesher.grain === 1;
      document.body.ariaBusy = this.frameWanted = false;
      if (this.playhead !== null || this.stage.unfinished) this.redraw();
    });
  }

  /** Returns the world position of the cross or the block that is across and down from the middle, in radii. */
  pick(across, down) {
    const { run, camera } = this, point = run.fromWorld(camera.beside(across, down));
    const miss = (cross) => {
      const offset = cross.map((n, axis) => n + 0.5 - point[axis]);
      return Math.hypot(dot(offset, camera.right), dot(offset, camera.up)) / camera.radius;
    };
    const cross = this.crosses().filter((each) => miss(each) < 0.025).sort((a, b) => miss(a) - miss(b))[0];
    const start = moved(point, camera.eye, Math.hypot(...run.size) + Math.hypot(...point));
    const found = cross ?? this.mesher.pick(start, camera.eye.map((n) => -n));
    return found && run.toWorld(found);
  }

  listenToControls() {
    const step = (writes) => () => this.seek(this.run.time + writes);
    $("back").onclick = step(-1);
    $("forward").onclick = step(1);
    $("play").onclick = () => this.togglePlay();
    $("time").oninput = () => this.seek(Number($("time").value));
    $("top").oninput = $("bottom").oninput = (event) => this.cut(event.target.id);
    $("markers").onchange = () => this.redraw();
    $("reset").onclick = () => this.resetView();
    $("terrain").onchange = (event) => {
      this.mesher.setTerrain(event.target.value);
      this.redraw();
    };
    const keys = { ArrowLeft: step(-1), ArrowRight: step(1), " ": () => this.togglePlay(), Escape: () => this.select(null) };
    document.onkeydown = (event) => {
      const taken = event.key === " " ? "button, select, summary, fieldset input" : "input, select";
      if (!keys[event.key] || (event.key !== "Escape" && event.target.matches(taken))) return;
      event.preventDefault();
      keys[event.key]();
    };
  }

  /** A drag orbits, or with Shift or another button pans. The wheel or a pinch zooms, and a click selects. */
  listenToPointer(canvas) {
    const { camera } = this, pointers = new Map();
    const radius = () => Math.min(canvas.clientWidth, canvas.clientHeight) / 2;
    const fromMiddle = (event) => [(event.offsetX - canvas.clientWidth / 2) / radius(), (event.offsetY - canvas.clientHeight / 2) / radius()];
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    let travelled = 0;
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
      travelled = 0;
    };
    canvas.onpointermove = (event) => {
      const last = pointers.get(event.pointerId), other = [...pointers.values()].find((each) => each !== last);
      if (!last) return;
      const across = (event.clientX - last.clientX) / radius(), down = (event.clientY - last.clientY) / radius();
      if (other) camera.zoom(apart(last, other) / Math.max(apart(event, other), 1), ...fromMiddle(other));
      else if (event.shiftKey || event.buttons > 1) camera.target = camera.beside(-across, -down);
      else camera.orbit(across * 2, down * 2);
      travelled += apart(event, last);
      pointers.set(event.pointerId, event);
      this.redraw();
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
    canvas.onclick = (event) => travelled <= CLICK_SLOP && this.select(this.pick(...fromMiddle(event)));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(event.deltaY * 0.0015), ...fromMiddle(event));
      this.redraw();
    }, { passive: false });
  }
}

/** Shows a message under the title, or with "" takes it away. */
function showError(message) {
  Object.assign($("error"), { textContent: message, hidden: !message });
}

/** What a script that keeps the page up to date may call. */
const hzsh = {
  showError,

  /** Shows other run data, and leaves the camera where it is. */
  async load(text) {
    this.viewer ??= new Viewer();
    await this.viewer.load(text);
  },
};

document.body.ariaBusy = true;
if ($("data").textContent) {
  hzsh.load($("data").textContent).catch((error) => {
    showError(error.message);
    document.body.ariaBusy = false;
  });
}
