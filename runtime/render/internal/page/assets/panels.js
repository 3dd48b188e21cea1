"use strict";

const $ = (id) => document.getElementById(id);
const short = (text) => text.replaceAll("minecraft:", "");
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** Makes an element. Strings among the children become text, never markup: they may come from a pack. */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const isDrawn = (state) => state.quads.length > 0 || state.wet;

/** Returns a state's block, and its properties if it has any. */
const partsOf = (state) => state.name.replace(/\]$/, "").replaceAll(",", ", ").split("[");

function swatch(state) {
  const made = element("span", "swatch");
  made.style.background = isDrawn(state) ? state.color : "none";
  return made;
}

/** Lists the blocks that the run wrote most. */
function showLegend(run) {
  const writes = new Uint32Array(run.states.length), blocks = new Map();
  const [low, high] = run.focus.map((corner) => run.fromWorld(corner)[1]), layer = run.size[0] * run.size[2];
  run.cells.forEach((cell, write) => (writes[run.written[write]] += cell >= low * layer && cell < (high + 1) * layer));
  // A block's swatch is that of its commonest look, which comes last.
  [...writes.keys()].sort((a, b) => writes[a] - writes[b]).forEach((i) => {
    const state = run.states[i], name = short(partsOf(state)[0]);
    if (writes[i] > 0 && isDrawn(state)) blocks.set(name, { name, state, count: writes[i] + (blocks.get(name)?.count ?? 0) });
  });
  const commonest = [...blocks.values()].sort((a, b) => b.count - a.count).slice(0, 12);
  $("legend").replaceChildren(...commonest.map(({ name, state }) => element("li", "", swatch(state), name)));
}

/** Paints the timeline's track with the colours of the writes. */
function showStrip(run) {
  const canvas = Object.assign($("strip"), { width: clamp(run.length, 1, 2000) }), pen = canvas.getContext("2d");
  for (let x = 0; x < canvas.width && run.length > 0; x++) {
    pen.fillStyle = run.states[run.written[Math.floor((x * run.length) / canvas.width)]].color;
    pen.fillRect(x, 0, 1, 1);
  }
}

/** Says which write the replay has reached. */
function showMoment(run) {
  const write = run.time - 1;
  $("time").value = run.time;
  if (write < 0) return $("now").replaceChildren(`before any of ${counted(run.length, "write")}`);
  const state = run.states[run.written[write]], cell = run.cells[write];
  const place = cell < 0 ? "outside the picture" : `at ${run.toWorld(run.positionOf(cell))}`;
  const progress = `${run.time.toLocaleString("en")} of ${run.length.toLocaleString("en")}\u2003`;
  const [name, properties = ""] = short(state.name).split(/(?=\[)/);
  const detail = (text) => element("span", "detail", text);
  $("now").replaceChildren(progress, swatch(state), name, detail(properties), ` ${place}`, detail(short(` by ${run.authorOf(write).path}`)));
}

/** Shows a world position's block, its history and what was rejected there. A click on a write seeks to it. */
function showInspector(run, place, rejected, seek) {
  const panel = $("block"), focused = [...panel.querySelectorAll("button")].indexOf(document.activeElement);
  if (!place && $("inspector").contains(document.activeElement)) $("stage").focus({ preventScroll: true });
  $("inspector").hidden = !place;
  if (!place) return;
  const rejections = rejected.filter(({ pos }) => String(pos) === String(place));
  const reasons = [...new Set(rejections.map(({ feature, stage, reason }) => short(`${feature}: ${stage}: ${reason}`)))];
  const refusals = reasons.map((text) => element("p", "bad", text));
  if (!run.contains(run.fromWorld(place))) return panel.replaceChildren(element("h3", "", `${place}`), element("p", "faint", "outside the picture"), ...refusals);

  const cell = run.cellAt(run.fromWorld(place)), state = run.states[run.blocks[cell]];
  const [name, properties = ""] = partsOf(state);
  const entry = (time, number, ...notes) => {
    const was = run.states[number];
    const [block, ...details] = partsOf(was);
    const item = element("button", time > run.time ? "later" : "", swatch(was), short(block), ...[...details, ...notes].map((note) => element("small", "", note)));
    return element("li", "", Object.assign(item, { onclick: () => seek(time) }));
  };
  const writes = run.writesTo(cell).slice(-100).map((write) => {
    const { path, where } = run.authorOf(write);
    return entry(write + 1, run.written[write], `write ${write + 1}, by ${short(path)}`, where);
  });
  panel.replaceChildren(
    element("h3", "", swatch(state), name),
    element("p", "", properties),
    element("p", "faint", `at ${place}`),
    ...refusals,
    element("ol", "", entry(0, run.before[cell], "before the run"), ...writes),
  );
  panel.querySelectorAll("button")[focused]?.focus();
}

function reasonLine({ count, text, found = [] }) {
  const blocks = found.slice(0, 3).map(({ id, count }) => `${id} ${count}`).join(", ");
  return element("p", "reason bad", short(`${count.toLocaleString("en")} × ${text}`), element("span", "faint", blocks && short(` (${blocks})`)));
}

/** Lists stages as bars: green for the positions that came out, and red for those that did not. */
function stageList(stages) {
  const most = Math.max(1, ...stages.flatMap((stage) => [stage.in, stage.out]));
  return element("ul", "", ...stages.map((stage) => {
    const flow = `${stage.in.toLocaleString("en")} → ${stage.out.toLocaleString("en")}`;
    const bar = element("div", "step", short(stage.label), element("small", "", flow));
    bar.style.setProperty("--kept", `${(100 * stage.out) / most}%`);
    bar.style.setProperty("--given", `${(100 * Math.max(stage.in, stage.out)) / most}%`);
    return element("li", "", bar, ...(stage.reasons ?? []).slice(0, 4).map(reasonLine), stageList(stage.stages ?? []));
  }));
}

/** Shows the funnel of each feature, and reports the names of those that are open whenever that changes. */
function showFunnel(funnel, opened) {
  const features = funnel?.features ?? [];
  const sections = features.map((feature) => Object.assign(
    element("details", "",
      element("summary", "", element("small", "", counted(feature.blocks, "block")), short(feature.name)),
      stageList(feature.stages ?? []),
      ...(feature.warnings ?? []).map((warning) => element("p", "bad", short(warning))),
      element("p", "", short(feature.verdict))),
    { open: features.length === 1, ontoggle: () => opened(features.filter((_, i) => sections[i].open).map(({ name }) => name)) },
  ));
  $("funnel").replaceChildren(...sections);
}
