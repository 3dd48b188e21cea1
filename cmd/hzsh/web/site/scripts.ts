// The Script page: the user's scripts, the examples, and a script from a link.
import { byId, element, messageOf, warn } from "./dom";
import { download } from "./downloads";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { linkTo, type Script } from "./link";
import type { Output } from "./output";
import { forget, namesOf, onChangeElsewhere, recall, store } from "./storage";

/** Only a script of the user's own is stored. The first edit of any other makes a copy that is. */
type Origin = "own" | "example" | "link";

/** What makes an example show or write all that it can. */
const EXAMPLE_ARGS: Record<string, string> = { "terrain.star": "isles.png", "build_pack.star": "orchard.zip", "new_biome.star": "amber" };

const LINK_NOTE = "This script came in a link. It can read your files, but nothing that it writes is kept. Edit it to make a copy of your own.";

/** Returns the sources of the user's scripts, by name. */
export function ownScripts(): Map<string, string> {
  return new Map(namesOf("script").flatMap((name) => {
    const stored = recall("script", name);
    return stored ? [[name, stored.source]] : [];
  }));
}

/** Returns a name that can be a file's, and ends in .star. */
function tidyName(text: string): string {
  const stem = text.trim().replace(/\.star$/i, "").replace(/[^\p{L}\p{N}_.-]+/gu, "_").replace(/^\.+/, "");
  return `${[...stem].slice(0, 60).join("") || "script"}.star`;
}

/** Returns a name like the wanted one that no script has. A test's still ends in _test.star. */
function freeName(wanted: string): string {
  const taken = namesOf("script");
  let name = wanted;
  for (let n = 2; taken.includes(name); n++) name = wanted.replace(/(_test)?\.star$/, `_${n}$&`);
  return name;
}

/** Splits arguments at spaces, except inside double quotes. */
function words(text: string): string[] {
  return [...text.matchAll(/("[^"]*"|\S)+/g)].map(([word]) => word.replace(/"([^"]*)"/g, "$1"));
}

export class Scripts {
  private readonly editor: Editor;
  private readonly chooser = byId("select", "script-list");
  private readonly nameField = byId("input", "script-name");
  private readonly argsField = byId("input", "script-args");
  private origin: Origin = "example";
  private name = "";
  private linked: Script | null = null;

  constructor(private readonly engine: Engine, private readonly output: Output) {
    this.editor = new Editor({
      parent: byId("div", "editor"),
      help: byId("p", "editor-help"),
      label: "Script",
      helper: { engine, output, lesson: () => "" },
      edited: () => this.save(),
      run: () => void this.run(),
    });
    this.listen();
    const last = recall("open");
    if (!last || !this.open(last.isExample ? "example" : "own", last.name)) this.open("example", CONTENT.first);
  }

  get isFromLink(): boolean {
    return this.origin === "link";
  }

  private get script(): Script {
    return { name: this.name, source: this.editor.source, args: this.argsField.value };
  }

  /** Runs the first example, if that is what is open. Its picture is at hand before the engine is. */
  welcome(): void {
    if (this.origin !== "example" || this.name !== CONTENT.first) return;
    const { node } = this.output.add();
    node.append(byId("template", "first-picture").content.cloneNode(true));
    void this.perform(true).then((ok) => (ok ? node : node.querySelector(".actions"))?.remove());
  }

  openLink(script: Script): void {
    this.linked = { ...script, name: tidyName(script.name) };
    this.open("link", this.linked.name);
    void this.run();
  }

  /** Adds a script of the user's own, and opens it. */
  add(name: string, source: string): void {
    const free = freeName(tidyName(name));
    store("script", free, { source, args: "" });
    this.open("own", free);
  }

  private listen(): void {
    const onClick = (id: string, act: () => void) => byId("button", id).addEventListener("click", act);
    onClick("run", () => void this.run());
    onClick("share", () => void this.share());
    onClick("script-download", () => download(this.name, this.editor.source));
    onClick("script-delete", () => this.delete());
    onClick("script-new", () => {
      this.add("script", "");
      this.editor.focus();
    });
    onClick("script-more", () => {
      const panel = byId("div", "script-options");
      panel.hidden = !panel.hidden;
      byId("button", "script-more").ariaExpanded = String(!panel.hidden);
    });
    this.chooser.addEventListener("change", () => {
      const [origin, name] = this.chooser.value.split("/");
      this.open(origin as Origin, name);
    });
    this.nameField.addEventListener("change", () => this.rename(tidyName(this.nameField.value)));
    this.argsField.addEventListener("input", () => this.origin === "own" && this.save());
    onChangeElsewhere(() => {
      const stored = this.origin === "own" && recall("script", this.name);
      if (stored) {
        this.editor.follow(stored.source);
        this.argsField.value = stored.args;
      }
      this.showList();
    });
  }

  /** Reports whether there is such a script. */
  private open(origin: Origin, name: string): boolean {
    const example = Object.hasOwn(CONTENT.examples, name) && { source: CONTENT.examples[name], args: EXAMPLE_ARGS[name] ?? "" };
    const found = { own: recall("script", name), example, link: this.linked }[origin];
    if (!found) return false;
    this.editor.open(found.source);
    this.argsField.value = found.args;
    this.become(origin, name);
    return true;
  }

  private become(origin: Origin, name: string): void {
    // Otherwise a reload would bring the link's script back, in place of this one.
    if (this.origin === "link" && origin !== "link") history.replaceState(null, "", "#script");
    if (origin !== "link") store("open", "", { name, isExample: origin === "example" });
    this.origin = origin;
    this.name = name;
    this.nameField.value = name;
    byId("button", "script-delete").hidden = origin !== "own";
    byId("div", "shared").hidden = true;
    this.say(origin === "link" ? LINK_NOTE : "");
    this.showList();
  }

  private say(text: string): void {
    byId("p", "script-note").textContent = text;
  }

  private showList(): void {
    const group = (label: string, origin: Origin, names: string[]) => {
      const options = names.map((name) => element("option", { value: `${origin}/${name}` }, name));
      return names.length > 0 ? [element("optgroup", { label }, ...options)] : [];
    };
    this.chooser.replaceChildren(
      ...group("From a link", "link", this.linked ? [this.linked.name] : []),
      ...group("Your scripts", "own", [...ownScripts().keys()]),
      ...group("Examples", "example", Object.keys(CONTENT.examples)),
    );
    this.chooser.value = `${this.origin}/${this.name}`;
  }

  private save(): void {
    const { source, args } = this.script;
    const name = this.origin === "own" ? this.name : freeName(`my_${this.name}`);
    store("script", name, { source, args });
    if (this.origin !== "own") this.become("own", name);
    byId("div", "shared").hidden = true;
  }

  private rename(wanted: string): void {
    const { name: old, source, args } = this.script;
    const isOwn = this.origin === "own";
    const name = isOwn && wanted === old ? old : freeName(wanted);
    const isStored = store("script", name, { source, args });
    // Where there is no room for the new name, the script keeps the old, under which it is safe.
    const [kept, dropped] = isStored || !isOwn ? [name, old] : [old, name];
    if (isOwn && dropped !== kept) forget("script", dropped);
    this.become("own", kept);
  }

  private delete(): void {
    if (!confirm(`Delete ${this.name}? This cannot be undone.`)) return;
    forget("script", this.name);
    const [next] = ownScripts().keys();
    if (!this.open("own", next ?? "")) this.open("example", CONTENT.first);
    this.chooser.focus();
  }

  private async run(): Promise<void> {
    this.engine.supersede("run");
    this.output.clear();
    await this.perform(false);
  }

  private async perform(stay: boolean): Promise<boolean> {
    const { name, source, args } = this.script;
    const outcome = await this.output.perform("run", { name, source, args: words(args) }, `Running ${name}`, this.output.add(), stay);
    this.editor.markRun(source, name, outcome.ok ? null : outcome.error);
    return outcome.ok;
  }

  private async share(): Promise<void> {
    const field = byId("input", "link");
    try {
      field.value = await linkTo(this.script);
    } catch (error) {
      return warn(`There is no link to this script: ${messageOf(error)}.`);
    }
    // A page that is not served over HTTPS has no clipboard.
    const isCopied = await Promise.resolve().then(() => navigator.clipboard.writeText(field.value)).then(() => true, () => false);
    byId("span", "link-note").textContent = `${isCopied ? "Copied." : "Copy this link."} It holds the script, and none of your files.`;
    byId("div", "shared").hidden = false;
    field.focus();
    field.select();
  }
}
