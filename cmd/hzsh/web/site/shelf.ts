// The user's files: what was dropped on the page, and what the user's own scripts wrote.
// They are kept in this browser's IndexedDB, and go nowhere else.
import { createStore, del, set, values } from "idb-keyval";

import type { Data, Files, Identity, Written } from "../worker/protocol";
import { messageOf, warn } from "./dom";

const FORMAT = 1;

/** A file or a folder at the top. */
export interface Item extends Written {
  /** Null for anything but the game's data, a pack or a save. */
  identity: Identity | null;
  /** Whether every run loads it. */
  isInUse: boolean;
  /** Packs lie in this order, the latest on top. */
  rank: number;
}

export class Shelf {
  private readonly items = new Map<string, Item>();
  private readonly database = createStore("hzsh", "files");

  constructor(private readonly changed: () => void) {}

  async read(): Promise<void> {
    try {
      for (const stored of await values<Item & { format: number }>(this.database)) {
        if (stored.format === FORMAT) this.items.set(stored.name, stored);
      }
    } catch {
      return; // a browser that keeps nothing says so when there is something to keep
    }
    this.changed();
  }

  list(): Item[] {
    return [...this.items.values()].sort((a, b) => a.rank - b.rank);
  }

  get(name: string): Item | undefined {
    return this.items.get(name);
  }

  files(): Files {
    return new Map(this.list().flatMap((item) => [...item.files]));
  }

  data(): Data {
    const inUse = (kind: Identity["kind"]) => this.list().filter((item) => item.isInUse && item.identity?.kind === kind).map(({ name }) => name);
    return { game: inUse("game").at(0) ?? "", packs: inUse("pack") };
  }

  /** Adds an item, or gives one new files and leaves it its place. One with no files is taken away. */
  put({ name, files }: Written): void {
    const old = this.items.get(name);
    if (files.size === 0) return old && this.remove(name);
    const rank = (this.list().at(-1)?.rank ?? 0) + 1;
    const isPack = name.endsWith(".zip") || files.has(`${name}/pack.mcmeta`);
    this.save({ identity: isPack ? { kind: "pack", version: "" } : null, isInUse: false, rank, ...old, name, files });
  }

  /** Changes an item. Only one copy of the game's data is in use at a time. */
  update(name: string, change: Partial<Pick<Item, "identity" | "isInUse">>): void {
    const old = this.items.get(name);
    if (!old) return;
    const item = { ...old, ...change };
    const { game } = this.data();
    if (item.isInUse && item.identity?.kind === "game" && game !== name) this.update(game, { isInUse: false });
    this.save(item);
  }

  remove(name: string): void {
    this.items.delete(name);
    void this.persist(name, () => del(name, this.database));
  }

  private save(item: Item): void {
    this.items.set(item.name, item);
    void this.persist(item.name, () => set(item.name, { ...item, format: FORMAT }, this.database));
  }

  private async persist(name: string, write: () => Promise<void>): Promise<void> {
    this.changed();
    try {
      await write();
    } catch (error) {
      warn(`This browser will not store ${name}, so it lasts only until you leave the page (${messageOf(error)}).`);
    }
  }
}
