"use strict";

const PLAY_SECONDS = 12; // that a long replay takes at the usual speed
const SLOWEST_PLAY = 12; // writes a second
const CLICK_SLOP = 4; // pixels that the pointer may move in a click

/** The page: it joins the run, the picture and the panels to the controls. */
class Viewer {
  camera = new Camera();
  selected = null; // a world position
  others = []; // the further world positions that the chosen row gave
  framing = new Framing(this.camera, $("stage"));
  drawers = new Drawers();
  playhead = null; // while playing, the time with its fraction

  constructor() {
    this.stage = new Stage($("stage"));
    this.tree = new Tree($("tree"), (time, row) => {
      this.pause();
      this.setTime(time, row);
      this.select(row.places?.[0] ?? null, row.places?.slice(1));
      if (this.selected) this.reveal(this.selected);
    });
    this.listenToControls();
    this.listenToPointer($("stage"));
    listenToKeyboard(this);
    listenToTreeKeys(this.tree);
    new ResizeObserver(() => {
      this.framing.resize();
      this.redraw();
    }).observe($("stage"));
  }

  /** Shows a run. If one was shown before in the same place, the camera and the controls stay as they are. */
  async load(text) {
    const run = await Run.decode(text), previous = this.run;
    const cuts = ["bottom", "top"].map((id, end) => (previous && Number($(id).value) !== previous.focus[end][1] ? Number($(id).value) : null));
    this.pause();
    this.run = run;
    this.mesher = new Mesher(run);
    this.markers = new Markers(this.mesher);
    this.stage.show(this.mesher);
    this.describe(run);
    if (!previous) {
      $("markers").checked = run.funnel?.features.length === 1;
      this.framing.open(run);
    }
    const isElsewhere = !previous || this.framing.follow(run);
    ["bottom", "top"].forEach((id, end) => {
      const [low, high] = [run.min[1], run.min[1] + run.size[1] - 1];
      const keepsCut = !isElsewhere && cuts[end] !== null && cuts[end] >= low && cuts[end] <= high;
      Object.assign($(id), { min: low, max: high, value: keepsCut ? cuts[end] : run.focus[end][1] });
    });
    if (isElsewhere) this.select(null);
    this.cut("top");
    this.setTerrain(run.terrain === previous?.terrain && run.funnel ? document.querySelector("#terrain :checked").value : run.terrain);
    this.setTime(run.length);
  }

  describe(run) {
    const rejected = run.funnel?.rejections.length ?? 0;
    const marked = run.unmarked > 0 ? `${rejected.toLocaleString("en")} of ${counted(rejected + run.unmarked, "rejection")} marked` : counted(rejected, "marked rejection");
    const counts = run.funnel ? [counted(run.length, "write"), marked] : [];
    document.body.classList.remove("empty");
    document.title = run.title;
    $("title").replaceChildren(...run.title.split(/(?<=[_:/])/).flatMap((part) => [part, element("wbr", "")]));
    document.body.classList.toggle("still", !run.funnel);
    $("summary").textContent = [...counts, run.size.join(" × ")].join(" · ");
    $("trace-note").textContent = run.dropped > 0 ? `cut short by ${counted(run.dropped, "event")}` : "choose a row to go there";
    $("time").max = run.length;
    Object.assign($("note"), { textContent: run.note, hidden: !run.note });
    $("unmarked").textContent = this.markers.limit();
    showError(run.error);
    showLegend(run);
    showStrip(run);
    showFunnel(run.funnel, (names) => {
      this.markers.openFeatures = names;
      this.redraw();
    });
    this.tree.show(run);
  }

  resetView() {
    this.framing.open(this.run);
    this.cutAt("bottom", this.run.focus[0][1]);
    this.cutAt("top", this.run.focus[1][1]);
  }

  setTerrain(terrain) {
    document.querySelector(`#terrain [value=${terrain}]`).checked = true;
    this.mesher.setTerrain(terrain);
    this.redraw();
  }

  cutAt(end, y) {
    $(end).value = y;
    this.cut(end);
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

  /** Goes to a moment of the replay: just after a write, or at the end of a row of the trace. */
  setTime(time, row = null) {
    this.run.seek(clamp(time, 0, this.run.length), (cell) => this.mesher.touch(cell));
    this.markers.row = row;
    showMoment(this.run);
    this.select(this.selected);
  }

  seek(time) {
    this.pause();
    this.setTime(time);
    this.tree.follow();
  }

  step(writes) {
    this.seek(this.run.time + writes);
    const cell = this.run.cells[this.run.time - 1];
    if (cell >= 0) this.reveal(this.run.toWorld(this.run.positionOf(cell)));
  }

  select(place, others = []) {
    Object.assign(this, { selected: place, others });
    showInspector(this.run, place, this.markers.past(), (time) => this.seek(time));
    this.redraw();
  }

  /** Selects a block of the picture. In a small window its panel takes the place of the funnel or the trace. */
  inspect(place) {
    if (place) this.drawers.open(null);
    this.select(place);
  }

  reveal(place) {
    if (this.run.contains(this.run.fromWorld(place))) this.framing.reveal(place);
  }

  /** Returns the position of the write that is outlined, if any is. */
  latest() {
    const { run } = this, cell = run.time < run.length ? run.cells[run.time - 1] : -1;
    return cell >= 0 ? run.positionOf(cell) : null;
  }

  pause() {
    this.playhead = null;
    $("play").textContent = "Play";
  }

  togglePlay() {
    if (this.playhead !== null) return this.pause();
    this.playhead = this.run.time === this.run.length ? 0 : this.run.time;
    if (this.framing.isClose) this.framing.show(this.run, false);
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

  /** Asks for one frame. Nothing is drawn while nothing changes. */
  redraw() {
    if (!this.run || this.frameWanted) return;
    this.frameWanted = true;
    document.body.ariaBusy = true;
    requestAnimationFrame(() => {
      const { run } = this;
      if (this.playhead !== null) this.advance();
      const markers = $("markers").checked ? this.markers.shown(this.camera.eye) : [];
      const selected = (this.selected ? [this.selected, ...this.others] : []).map((place) => run.fromWorld(place));
      this.stage.draw(this.camera, { markers, selected, latest: this.latest() });
      showNotices(this, markers);
      $("coarse").hidden = this.mesher.grain === 1;
      document.body.ariaBusy = this.frameWanted = false;
      if (this.playhead !== null || this.stage.unfinished) this.redraw();
    });
  }

  /** Returns the world position of the cross or the block that is across and down from the middle, in radii. */
  pick(across, down) {
    const { run, camera } = this, point = run.fromWorld(camera.beside(across, down));
    const reach = (markerSize(this.framing.pixelRadius() / camera.radius) / 2 + 2) * (camera.radius / this.framing.pixelRadius());
    const cross = $("markers").checked ? this.markers.near(camera, point, reach) : null;
    const start = moved(point, camera.eye, Math.hypot(...run.size) + Math.hypot(...point));
    const found = cross ?? blockAlong(this.mesher, start, camera.eye.map((n) => -n));
    return found && run.toWorld(found);
  }

  listenToControls() {
    $("back").onclick = () => this.step(-1);
    $("forward").onclick = () => this.step(1);
    $("play").onclick = () => this.togglePlay();
    $("time").oninput = () => this.seek(Number($("time").value));
    $("top").oninput = $("bottom").oninput = (event) => this.cut(event.target.id);
    $("markers").onchange = () => this.redraw();
    $("reset").onclick = () => this.resetView();
    $("terrain").onchange = (event) => this.setTerrain(event.target.value);
    $("close").onclick = () => this.select(null);
  }

  /** A drag orbits, or with Shift, another button or two fingers pans. The wheel or a pinch zooms, and a click selects. */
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
      if (other) {
        const between = fromMiddle(last).map((n, axis) => (n + fromMiddle(other)[axis]) / 2);
        camera.zoom(Math.max(apart(last, other), 1) / Math.max(apart(event, other), 1), ...between);
        camera.target = camera.beside(-across / 2, -down / 2);
      } else if (event.shiftKey || event.buttons > 1) camera.target = camera.beside(-across, -down);
      else camera.orbit(across * 2, down * 2);
      travelled += apart(event, last);
      pointers.set(event.pointerId, event);
      this.redraw();
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
    canvas.onclick = (event) => travelled <= CLICK_SLOP && this.inspect(this.pick(...fromMiddle(event)));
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
  if (message && !hzsh.viewer?.run) document.body.ariaBusy = false;
}

/** What a script that keeps the page up to date may call. */
const hzsh = {
  showError,

  /** Shows other run data, and leaves the camera where it is unless the run lies elsewhere. */
  async load(text) {
    this.viewer ??= new Viewer();
    await this.viewer.load(text);
  },
};

document.body.ariaBusy = true;
if ($("data").textContent) {
  hzsh.load($("data").textContent).catch((error) => showError(error.message));
}
