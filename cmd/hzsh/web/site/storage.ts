// What the page remembers of the user's work, apart from files. Each change is stored at once, so
// that a page which is killed loses nothing. Each script has a key of its own, so that two tabs
// do not undo each other's work.
import { warn } from "./dom";

const FORMAT = 1;
const PREFIX = "hzsh/";

/** The values, by the first part of their keys. */
interface Stored {
  /** By its name. */
  script: { source: string; args: string };
  /** By the lesson's name. */
  answer: { source: string };
  /** By the lesson's name. */
  finished: Record<never, never>;
  /** What the editor holds. */
  open: { name: string; isExample: boolean };
  history: { inputs: string[] };
}

type Kind = keyof Stored;

const keyOf = (kind: Kind, name: string) => `${PREFIX}${kind}/${name}`;

/** What the browser would not take. It lasts as long as the page. */
const unstored = new Map<string, string>();

/** Returns undefined in place of an error. Even reading throws, in a browser that is told to keep nothing for sites. */
function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

/** Returns undefined for a value that is missing, damaged or from a later version. */
export function recall<K extends Kind>(kind: K, name = ""): Stored[K] | undefined {
  const key = keyOf(kind, name);
  const value = attempt(() => JSON.parse(unstored.get(key) ?? localStorage.getItem(key) ?? "") as Stored[K] & { format: number });
  return value?.format === FORMAT ? value : undefined;
}

/** Reports whether the browser has taken it. */
export function store<K extends Kind>(kind: K, name: string, value: Stored[K]): boolean {
  const key = keyOf(kind, name);
  const text = JSON.stringify({ ...value, format: FORMAT });
  try {
    localStorage.setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
    if (kind === "script" || kind === "answer" || kind === "finished") {
      warn("This browser will not store your work: its storage is full or switched off. Download your scripts before you leave.");
    }
  }
  return !unstored.has(key);
}

export function forget(kind: Kind, name: string): void {
  unstored.delete(keyOf(kind, name));
  attempt(() => localStorage.removeItem(keyOf(kind, name)));
}

/** Returns the names under which something is stored, in order, whether or not it can be read. */
export function namesOf(kind: Kind): string[] {
  const start = keyOf(kind, "");
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unstored.keys()]);
  return [...keys].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length)).sort();
}

/** Calls back when another tab has changed anything. */
export function onChangeElsewhere(listener: () => void): void {
  addEventListener("storage", listener);
}
