// The rest of the Packs page: browsing the features of the files in use, and generating terrain.
import type { Catalog } from "../worker/protocol";
import { byId, element, messageOf, onSubmit } from "./dom";
import type { Engine } from "./engine";
import type { Output } from "./output";
import type { Prompt } from "./prompt";

/** The dimension of the standard library, for a visitor who has no game data. */
const DEMONSTRATION = "demo:isles";

const short = (id: string) => id.replace(/^minecraft:/, "");

/** Returns text as a Starlark string. */
const quoted = (text: string) => JSON.stringify(text);

export class Features {
  private readonly search = byId("input", "feature-search");
  private readonly list = byId("select", "feature-list");
  private readonly dimension = byId("select", "dimension");
  private features: Catalog["features"] = [];
  private hasGame = false;
  /** Counts the refreshes, so that the answer to an old one is dropped. */
  private refreshes = 0;

  constructor(private readonly engine: Engine, private readonly output: Output, private readonly prompt: Prompt) {
    this.search.addEventListener("input", () => this.showMatches());
    onSubmit(byId("form", "feature-form"), () => this.try("place"));
    this.list.addEventListener("dblclick", () => this.try("place"));
    byId("button", "explain").addEventListener("click", () => this.try("explain"));
    byId("button", "definition").addEventListener("click", () => this.showDefinition());
    onSubmit(byId("form", "terrain-form"), () => this.generate("Generating terrain", decoration));
    byId("button", "map").addEventListener("click", () => this.generate("Mapping biomes", (x, z) => [`world.map(near=(${x}, ${z}), radius=640)`]));
  }

  /** Lists what the files in use define. */
  async refresh(hasGame: boolean, hasPacks: boolean): Promise<void> {
    const refresh = ++this.refreshes;
    let catalog: Catalog = { features: [], dimensions: [] };
    let problem = "";
    try {
      if (hasGame || hasPacks) catalog = await this.engine.ask("catalog", {}, "Listing features");
    } catch (error) {
      problem = messageOf(error);
    }
    if (refresh !== this.refreshes) return;
    const isSame = JSON.stringify(catalog.features) === JSON.stringify(this.features);
    if (!isSame) this.list.selectedIndex = -1;
    this.features = catalog.features;
    this.hasGame = hasGame;
    byId("form", "feature-form").hidden = this.features.length === 0;
    byId("p", "no-features").textContent = this.features.length > 0 ? "" : problem || "The features of the files in use will be listed here.";
    this.showMatches();

    const chosen = this.dimension.value;
    const dimensions = hasGame ? catalog.dimensions : [DEMONSTRATION];
    this.dimension.replaceChildren(...dimensions.map((id) => element("option", {}, short(id))));
    this.dimension.value = [chosen, "overworld"].find((id) => dimensions.map(short).includes(id)) ?? this.dimension.value;
  }

  /** Packs come before the game, the topmost first, and placed features before the features that they run. */
  private showMatches(): void {
    const chosen = this.list.value;
    const words = this.search.value.toLowerCase().split(/\s+/);
    const groups = new Map<string, HTMLOptionElement[]>();
    const matches = [...this.features.entries()].filter(([, { id }]) => words.every((word) => id.includes(word)));
    matches.sort(([, a], [, b]) => Number(a.pack === "") - Number(b.pack === "") || a.pack.localeCompare(b.pack));
    for (const [index, { id, bare, pack }] of matches) {
      const label = `${bare ? "Features" : "Placed features"} of ${pack || "the game"}`;
      const options = groups.get(label) ?? [];
      options.push(element("option", { value: String(index) }, short(id)));
      groups.set(label, options);
    }
    this.list.replaceChildren(...[...groups].map(([label, options]) => element("optgroup", { label }, ...options)));
    this.list.value = chosen; // an index of this.features
    if (this.list.selectedIndex < 0) this.list.selectedIndex = 0;
    byId("span", "feature-count").textContent = `${matches.length} of ${this.features.length}`;
  }

  private get chosen() {
    return this.list.selectedIndex < 0 ? undefined : this.features[Number(this.list.value)];
  }

  private try(verb: "place" | "explain"): void {
    if (!this.chosen) return;
    const { id, bare } = this.chosen;
    const seed = byId("input", "feature-seed").value.trim() || "0";
    const [title, label] = verb === "place" ? ["Place", "Placing"] : ["Explain", "Explaining"];
    void this.output.perform(verb, { id, bare, seed }, `${label} ${short(id)}`, this.output.add(`${title} ${short(id)}`));
  }

  private showDefinition(): void {
    if (!this.chosen) return;
    const module = this.chosen.bare ? "features" : "placed_features";
    void this.prompt.evaluate(`print(json.encode_indent(${module}.get(${quoted(short(this.chosen.id))})))`);
  }

  /** Runs code at the prompt, where the user can read it and carry on with its world. */
  private generate(label: string, lookAt: (x: number, z: number) => string[]): void {
    if (!byId("form", "terrain-form").reportValidity()) return;
    const text = byId("input", "terrain-seed").value.trim() || "0";
    const seed = /^(0|-?[1-9]\d{0,17})$/.test(text) ? text : quoted(text);
    const [x, z] = ["terrain-x", "terrain-z"].map((id) => Number(byId("input", id).value));
    const making = this.hasGame
      ? [`world = worlds.generate(${seed}, ${quoted(this.dimension.value)})`]
      : ['load("@std/terrain.star", "demo_land")', `world = demo_land(${seed}, chunks=[])`];
    void this.prompt.evaluate([...making, ...lookAt(x, z)].join("\n"), label);
  }
}

/** Returns code that shows 5 × 5 chunks about a block, as a player would find them. */
function decoration(x: number, z: number): string[] {
  const span = (block: number) => `${Math.floor(block / 16) - 2}..${Math.floor(block / 16) + 2}`;
  return [`run = world.decorate("${span(x)},${span(z)}", settle=True)`, "show(run)"];
}
