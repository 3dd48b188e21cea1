// Pictures, charts and written files, as they stand in the output.
import type { BarChart, Exhibit, Format, Written } from "../worker/protocol";
import { button, element, messageOf } from "./dom";
import { download, downloadWhole, sizeOf } from "./downloads";
import type { Engine, Sink } from "./engine";

/** Each replay holds a WebGL context, of which a browser has few. */
const MAX_REPLAYS = 4;

const LABELS = { png: "PNG", nbt: "Structure", schem: "Schematic" };

/** A function that closes each open replay, oldest first. */
const openReplays = new Set<() => void>();

/** Returns the ids of the pictures whose blocks the engine should keep. */
export function picturesOnPage(): number[] {
  return [...document.querySelectorAll<HTMLElement>("[data-picture]")].map((figure) => Number(figure.dataset.picture));
}

/** Marks all pictures as ones that the engine no longer knows. */
export function orphanPictures(): void {
  for (const figure of document.querySelectorAll<HTMLElement>("[data-picture]")) delete figure.dataset.picture;
}

/** A picture or a chart, with buttons that get it in other forms. */
class Figure {
  readonly node: HTMLElement;
  readonly buttons = element("div", { className: "actions" });
  private readonly problem = element("p", { className: "problem", role: "alert", hidden: true });

  constructor(private readonly engine: Engine, private readonly exhibit: Exhibit, content: HTMLElement) {
    this.node = element("figure", {}, this.buttons, this.problem, content);
    this.node.dataset.picture = String(exhibit.id);
    for (const format of exhibit.formats) {
      if (format === "replay") continue;
      const name = `${exhibit.description.replace(/: .*/, "").replace(/\W+/g, "_").slice(0, 60)}.${format}`;
      const save = () => void this.fetch(format, (bytes) => download(name, bytes));
      this.buttons.append(button(`↓ ${LABELS[format]}`, save, `Download ${LABELS[format]}`));
    }
  }

  async fetch(as: Format, use: (bytes: Uint8Array<ArrayBuffer>) => void): Promise<void> {
    const sink: Sink = { show: (shown) => shown.kind === "file" && use(shown.bytes), measure: () => ({ columns: 0, width: 0 }) };
    this.problem.hidden = true;
    try {
      await this.engine.ask("export", { id: this.exhibit.id, as }, as === "replay" ? "Building the 3D view" : "Making the file", sink);
    } catch (error) {
      this.problem.textContent = messageOf(error);
      this.problem.hidden = false;
    }
  }
}

export function picture(engine: Engine, exhibit: Exhibit, png: Uint8Array<ArrayBuffer>): HTMLElement {
  const image = imageOf(png, exhibit.description);
  const holder = element("div", {}, image);
  const figure = new Figure(engine, exhibit, holder);
  figure.buttons.prepend(exhibit.formats.includes("replay") ? replayButton(figure, image) : enlargeButton(holder));
  return figure.node;
}

/** Returns a button that starts as not pressed. Its action keeps ariaPressed up to date. */
function toggleButton(text: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(button(text, onclick), { ariaPressed: "false", className: "primary" });
}

/** Returns a button that shows a picture at its own size, at which the words of a map can be read. */
function enlargeButton(holder: HTMLElement): HTMLButtonElement {
  const toggle = toggleButton("Full size", () => {
    const isEnlarged = holder.classList.toggle("enlarged");
    holder.tabIndex = isEnlarged ? 0 : -1;
    toggle.ariaPressed = String(isEnlarged);
  });
  return toggle;
}

/** The size is set from the file's header, so that the output does not jump when the picture is decoded. */
function imageOf(png: Uint8Array<ArrayBuffer>, alt: string): HTMLImageElement {
  const header = new DataView(png.buffer, png.byteOffset);
  const src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
  const image = element("img", { src, alt, width: header.getUint32(16), height: header.getUint32(20) });
  image.addEventListener("load", () => URL.revokeObjectURL(src));
  return image;
}

/** Returns a button that puts the 3D replay in place of an image, and back. */
function replayButton(figure: Figure, image: HTMLImageElement): HTMLButtonElement {
  let frame: HTMLIFrameElement | null = null;
  const close = () => {
    frame?.replaceWith(image);
    frame = null;
    toggle.ariaPressed = "false";
    openReplays.delete(close);
  };
  const open = (data: Uint8Array) => {
    if (frame) return;
    if (openReplays.size === MAX_REPLAYS) [...openReplays][0]();
    frame = replayFrame(new TextDecoder().decode(data), image.alt);
    image.replaceWith(frame);
    figure.node.scrollIntoView({ block: "nearest" });
    toggle.ariaPressed = "true";
    openReplays.add(close);
  };
  const toggle = toggleButton("3D replay", () => (frame ? close() : void figure.fetch("replay", open)));
  return toggle;
}

function replayFrame(data: string, description: string): HTMLIFrameElement {
  const frame = element("iframe", { src: CONTENT.addresses.replay, title: `3D replay of ${description}` });
  frame.sandbox.add("allow-scripts");
  // A sandboxed frame has no origin to name.
  frame.addEventListener("load", () => frame.contentWindow?.postMessage({ data }, "*"));
  return frame;
}

export function chart(engine: Engine, bars: BarChart): HTMLElement {
  const heading = (text: string, scope: string) => element("th", { scope }, text);
  const peaks = bars.series.map(({ values }) => Math.max(...values));
  const rows = bars.labels.map((label, row) => {
    const cells = bars.series.map(({ values, figures }, n) => {
      const bar = element("span", { className: "bar" });
      bar.style.setProperty("--share", String(values[row] > 0 ? values[row] / peaks[n] : 0));
      return element("td", {}, bar, figures[row]);
    });
    return element("tr", {}, heading(label, "row"), ...cells);
  });
  const names = element("tr", {}, heading(bars.axis || "key", "col"), ...bars.series.map(({ name }) => heading(name, "col")));
  const table = element("table", { className: "chart", ariaLabel: bars.description }, element("thead", {}, names), element("tbody", {}, ...rows));
  return new Figure(engine, bars, table).node;
}

/** Returns what stands for a file or a folder that a script wrote. A folder of a few loose files lists each. */
export function writtenFiles(written: Written): HTMLElement[] {
  const { name, files } = written;
  const isLoose = files.size <= 8 && !files.has(`${name}/pack.mcmeta`);
  const items = isLoose ? [...files].map(([path, bytes]) => ({ name: path, files: new Map([[path, bytes]]) })) : [written];
  return items.map((item) => {
    const bytes = item.files.get(item.name);
    const save = () => (bytes ? download(item.name.replace(/.*\//, ""), bytes) : downloadWhole(item));
    const row = element(
      "div",
      { className: "actions" },
      element("span", {}, "Wrote ", element("code", {}, item.name), ` (${sizeOf(item)})`),
      button("↓ Download", save, `Download ${item.name}`),
    );
    const isPicture = bytes && bytes.length > 24 && String.fromCharCode(...bytes.subarray(1, 4)) === "PNG";
    return element("figure", { className: "written" }, row, ...(isPicture ? [imageOf(bytes, item.name)] : []));
  });
}
