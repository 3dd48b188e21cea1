// The top of the Packs page: adding files, and the list of them.
import type { Written } from "../worker/protocol";
import { button, byId, element, messageOf, warn } from "./dom";
import { downloadWhole, sizeOf } from "./downloads";
import { type Chosen, chosenIn, droppedIn, read } from "./dropping";
import { type Engine, Failed } from "./engine";
import type { Output } from "./output";
import type { Item, Shelf } from "./shelf";

const KINDS = { game: "The game's data", pack: "Pack", save: "Save" };

const isContainer = ({ name, files }: Written) => !files.has(name) || /\.(zip|jar)$/i.test(name);

export class Packs {
  constructor(
    private readonly engine: Engine,
    private readonly output: Output,
    private readonly shelf: Shelf,
    private readonly addScript: (name: string, source: string) => void,
  ) {
    for (const kind of ["files", "folder"]) {
      const input = byId("input", `${kind}-input`);
      byId("button", `choose-${kind}`).addEventListener("click", () => input.click());
      input.addEventListener("change", () => {
        void this.add(Promise.resolve(chosenIn(input)));
        input.value = ""; // so that the same pack can be chosen again after an edit
      });
    }
    this.takeDrops();
  }

  /** Takes files that are dropped anywhere, before an editor can take them for text. */
  private takeDrops(): void {
    const onFiles = (type: "dragover" | "dragleave" | "drop", act: (transfer: DataTransfer) => void) => {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle("dropping", type === "dragover");
        act(event.dataTransfer);
      }, { capture: true });
    };
    onFiles("dragover", (transfer) => (transfer.dropEffect = "copy"));
    onFiles("dragleave", () => undefined);
    onFiles("drop", (transfer) => void this.add(droppedIn(transfer)));
  }

  private async add(chosen: Promise<Chosen>): Promise<void> {
    let tops: Written[];
    try {
      byId("p", "reading").textContent = "Reading…";
      tops = await read(await chosen);
    } catch (error) {
      return warn(`That could not be added: ${messageOf(error)}.`);
    } finally {
      byId("p", "reading").textContent = "";
    }
    const others: Written[] = [];
    for (const top of tops) {
      const bytes = /\.star$/i.test(top.name) && top.files.get(top.name);
      if (bytes) this.addFileAsScript(top.name, bytes);
      else others.push(top);
    }
    location.hash = others.length > 0 ? "#packs" : "#script";
    if (others.length > 0) await this.shelve(others);
  }

  private addFileAsScript(name: string, bytes: Uint8Array): void {
    try {
      this.addScript(name, new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    } catch {
      warn(`${name} could not be added: it is not saved as UTF-8.`);
    }
  }

  private async shelve(tops: Written[]): Promise<void> {
    this.engine.filesChanged();
    for (const top of tops) this.shelf.put(top);
    await this.open(tops.filter(isContainer).map(({ name }) => name));
  }

  /** Finds out what some folders and archives are. It puts the game's data and packs in use, and then checks the packs. */
  private async open(names: string[]): Promise<void> {
    const packs: string[] = [];
    for (const name of names) {
      try {
        const identity = await this.engine.ask("inspect", { path: name }, `Opening ${name}`);
        this.shelf.update(name, { identity, isInUse: identity.kind !== "save" });
        if (identity.kind === "pack") packs.push(name);
      } catch (error) {
        this.output.add(`Open ${name}`).report(error).scrollIntoView({ block: "nearest" });
        if (!(error instanceof Failed)) return; // it was stopped, which says nothing of the file
        this.shelf.update(name, { identity: null, isInUse: false });
      }
    }
    for (const name of packs) await this.check(name);
  }

  private async check(path: string): Promise<void> {
    await this.output.perform("check", { path }, `Checking ${path}`, this.output.add(`Check ${path}`));
  }

  private remove(name: string): void {
    if (!confirm(`Remove ${name} from this page? A file on your disk is not touched.`)) return;
    this.shelf.remove(name);
    this.engine.filesChanged();
    byId("button", "choose-files").focus();
  }

  /** Lists the files anew, and leaves the focus on the control that had it. */
  showList(): void {
    const list = byId("ul", "files");
    const focused = list.contains(document.activeElement) ? document.activeElement?.ariaLabel : undefined;
    list.replaceChildren(...this.shelf.list().map((item) => this.row(item)));
    [...list.querySelectorAll<HTMLElement>("input, button")].find((control) => control.ariaLabel === focused)?.focus();
    byId("p", "no-game").hidden = this.shelf.data().game !== "";
  }

  private row(item: Item): HTMLElement {
    const { name, identity } = item;
    const kind = identity ? KINDS[identity.kind] + (identity.version && ` for ${identity.version}`) : item.files.has(name) ? "File" : "Folder";
    const actions = element("div", { className: "actions" });
    if (identity && identity.kind !== "save") {
      const box = element("input", { type: "checkbox", checked: item.isInUse, ariaLabel: `Use ${name}` });
      box.addEventListener("change", () => this.shelf.update(name, { isInUse: box.checked }));
      actions.append(element("label", {}, box, "Use"));
    }
    if (!identity && isContainer(item)) actions.append(button("Open", () => void this.open([name]), `Open ${name}`));
    if (identity?.kind === "pack") actions.append(button("Check", () => void this.check(name), `Check ${name}`));
    if (identity?.kind !== "game") actions.append(button("Download", () => downloadWhole(item), `Download ${name}`));
    actions.append(button("Remove", () => this.remove(name), `Remove ${name}`));
    return element("li", {}, element("div", {}, element("code", {}, name), element("small", {}, `${kind} · ${sizeOf(item)}`)), actions);
  }
}
