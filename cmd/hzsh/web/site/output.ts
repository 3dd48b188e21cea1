// The output beside the editor, and the transcripts that it and the lessons are made of.
import type { Argument, Result, Shown, Verb } from "../worker/protocol";
import { byId, element, messageOf } from "./dom";
import { type Engine, Failed, type Sink } from "./engine";
import { chart, picture, writtenFiles } from "./exhibits";
import { appendTerminalText, prose } from "./text";

/** The output forgets its oldest transcripts past this many, and with them their worlds. */
const MAX_TRANSCRIPTS = 50;

/** Text is laid out for at least this many columns, and scrolls sideways where there is less room. */
const MIN_COLUMNS = 60;

/** A block of text that scrolls sideways must be one that the keyboard can reach. */
const overflowWatcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

function roomIn(width: number): { columns: number; width: number } {
  const letter = byId("span", "ruler").getBoundingClientRect().width / 10;
  return { columns: Math.max(Math.floor(width / letter) - 3, MIN_COLUMNS), width };
}

/** All that one request shows. */
export class Transcript implements Sink {
  readonly node = element("div", { className: "transcript" });

  constructor(private readonly engine: Engine) {}

  show(shown: Shown): void {
    switch (shown.kind) {
      case "text":
        return this.write(shown.body);
      case "notice":
        return this.note(shown.body);
      case "prose":
        return this.node.append(...prose(shown.body));
      case "picture":
        return this.node.append(picture(this.engine, shown.body, shown.bytes));
      case "chart":
        return this.node.append(chart(this.engine, shown.body));
      case "written":
        for (const written of shown.body) this.node.append(...writtenFiles(written));
    }
  }

  measure(): { columns: number; width: number } {
    return roomIn(this.node.clientWidth);
  }

  write(text: string): void {
    const last = this.node.lastElementChild;
    appendTerminalText(last instanceof HTMLElement && last.className === "terminal" ? last : this.newBlock("terminal"), text);
  }

  note(text: string): void {
    this.node.append(element("p", { className: "notice" }, text));
  }

  /** Shows why a request ended, and returns where. */
  report(error: unknown): Element {
    if (error instanceof Failed) appendTerminalText(this.newBlock("terminal failure"), error.failure.text);
    else this.note(messageOf(error));
    return this.node.lastElementChild ?? this.node;
  }

  private newBlock(className: string): HTMLElement {
    const block = this.node.appendChild(element("div", { className }));
    overflowWatcher.observe(block);
    return block;
  }
}

/** How a request ended. */
export type Outcome<V extends Verb> = { ok: true; result: Result<V> } | { ok: false; error: unknown };

export class Output {
  private readonly log = byId("div", "log");

  constructor(private readonly engine: Engine) {
    byId("button", "clear").addEventListener("click", () => this.clear());
  }

  clear(): void {
    this.log.replaceChildren();
  }

  measure(): { columns: number; width: number } {
    return roomIn(this.log.clientWidth - 2 * parseFloat(getComputedStyle(this.log).paddingLeft));
  }

  /** Adds an empty transcript at the end. */
  add(heading = ""): Transcript {
    const transcript = new Transcript(this.engine);
    if (heading) transcript.node.append(element("h3", {}, heading));
    if (this.log.childElementCount >= MAX_TRANSCRIPTS) this.log.firstElementChild?.remove();
    this.log.append(transcript.node);
    return transcript;
  }

  /** Shows text that is already at hand. */
  print(text: string): void {
    const transcript = this.add();
    transcript.write(text);
    transcript.node.scrollIntoView({ block: "nearest" });
  }

  /** Makes a request, and shows its output and its error. Unless told to stay, it then scrolls to them. */
  async perform<V extends Verb>(verb: V, argument: Argument<V>, label: string, transcript: Transcript, stay = false): Promise<Outcome<V>> {
    let outcome: Outcome<V>;
    let news: Element = transcript.node;
    try {
      outcome = { ok: true, result: await this.engine.ask(verb, argument, label, transcript) };
    } catch (error) {
      outcome = { ok: false, error };
      news = transcript.report(error);
    }
    if (!transcript.node.hasChildNodes()) transcript.note("It ran, and showed nothing. Use print or show to see a value.");
    if (!stay) news.scrollIntoView({ block: "nearest" });
    return outcome;
  }
}
