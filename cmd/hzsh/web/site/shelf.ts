// The user's files: what was dropped on the page, and what the user's own scripts wrote.
// They are kept in this browser's IndexedDB, and go nowhere else.
import { createStore, delMany, getMany, keys, setMany } from "idb-keyval";

import type { Data, Files, Identity, Written } from "../worker/protocol";
import { messageOf, warn } from "./dom";

const FORMAT = 1;

/** These are stored apart from the bytes, so that ticking a box can never put old bytes back. */
interface Facts {
  /** Null unless it is known to be the game's data, a pack or a save. */
  identity: Identity | null;
  /** Whether every run loads it. */
  isInUse: boolean;
  /** Packs lie in this order, the latest on top. */
  rank: number;
}

/** A file or a folder at the top. */
export type Item = Written & Facts;

type Key = [part: "facts" | "files", name: string];

const keysOf = (name: string): Key[] => [["facts", name], ["files", name]];

interface Listener {
  changed(): void;
  /** Another tab has changed the files, so the engine's copy of them is old. */
  changedElsewhere(): void;
}

export class Shelf {
  private readonly items = new Map<string, Item>();
  private readonly database = createStore("hzsh", "shelf");
  /** Carries the name of each item that a tab has stored. */
  private readonly otherTabs = new BroadcastChannel("hzsh/shelf");

  constructor(private readonly listener: Listener) {
    this.otherTabs.onmessage = async ({ data: name }: MessageEvent<string>) => {
      await this.readItem(name);
      listener.changedElsewhere();
      listener.changed();
    };
  }

  async read(): Promise<void> {
    try {
      for (const [part, name] of await keys<Key>(this.database)) {
        if (part === "facts") await this.readItem(name);
      }
    } catch {
      return; // a browser that keeps nothing says so when there is something to keep
    }
    this.listener.changed();
  }

  private async readItem(name: string): Promise<void> {
    const [facts, files] = (await getMany(keysOf(name), this.database)) as [(Facts & { format: number })?, Files?];
    if (facts?.format === FORMAT && files) this.items.set(name, { ...facts, name, files });
    else this.items.delete(name);
  }

  list(): Item[] {
    return [...this.items.values()].sort((a, b) => a.rank - b.rank);
  }

  files(): Files {
    return new Map(this.list().flatMap((item) => [...item.files]));
  }

  data(): Data {
    const inUse = (kind: Identity["kind"]) => this.list().filter((item) => item.isInUse && item.identity?.kind === kind).map(({ name }) => name);
    return { game: inUse("game").at(0) ?? "", packs: inUse("pack") };
  }

  /** Adds an item, or gives one new files and leaves it its facts. */
  put({ name, files }: Written, identity: Identity | null = null): void {
    const rank = (this.list().at(-1)?.rank ?? 0) + 1;
    this.save({ identity, isInUse: false, rank, ...this.items.get(name), name, files }, [[["files", name], files]]);
  }

  /** Takes in what a script has written. What has no files was deleted. */
  keep(written: Written): void {
    const { name, files } = written;
    const isPack = /\.zip$/i.test(name) || files.has(`${name}/pack.mcmeta`);
    if (files.size > 0) this.put(written, isPack ? { kind: "pack", version: "" } : null);
    else if (this.items.has(name)) this.remove(name);
  }

  /** Changes an item's facts. Only one copy of the game's data is in use at a time. */
  update(name: string, change: Partial<Facts>): void {
    const old = this.items.get(name);
    if (!old) return;
    const item = { ...old, ...change };
    const { game } = this.data();
    if (item.isInUse && item.identity?.kind === "game" && game !== name) this.update(game, { isInUse: false });
    this.save(item);
  }

  remove(name: string): void {
    this.items.delete(name);
    void this.persist(name, () => delMany(keysOf(name), this.database));
  }

  private save(item: Item, bytes: [Key, Files][] = []): void {
    const { name, identity, isInUse, rank } = item;
    this.items.set(name, item);
    void this.persist(name, () => setMany([[["facts", name], { identity, isInUse, rank, format: FORMAT }], ...bytes], this.database));
  }

  private async persist(name: string, write: () => Promise<void>): Promise<void> {
    this.listener.changed();
    try {
      await write();
      this.otherTabs.postMessage(name);
    } catch (error) {
      warn(`This browser will not store ${name}, so it lasts only until you leave the page (${messageOf(error)}).`);
    }
  }
}
