// The prompt under the output. It has the variables of the script or the lesson that ran last.
import { closeCompletion, selectedCompletion } from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";

import type { Verdict } from "../worker/protocol";
import type { Helper } from "./assistance";
import { byId } from "./dom";
import { codeField } from "./editor";
import type { Transcript } from "./output";
import { recall, store } from "./storage";

const MAX_REMEMBERED = 200;
const LONGEST_REMEMBERED = 4000;

const STRINGS_AND_COMMENTS = /"""[^]*?"""|'''[^]*?'''|"(?!"")(\\.|[^"\\\n])*"|'(?!'')(\\.|[^'\\\n])*'|#.*/g;

/**
 * Reports whether Enter should start another line: a bracket or a long string is open, or a block
 * has not had its empty line. The engine is not asked, since it may be busy while keys keep coming.
 */
function isUnfinished(input: string): boolean {
  const code = input.replace(STRINGS_AND_COMMENTS, (match) => (match.startsWith("#") ? "" : "0"));
  const count = (brackets: RegExp) => code.match(brackets)?.length ?? 0;
  if (count(/[([{]/g) > count(/[)\]}]/g) || /"""|'''|\\$/.test(code)) return true;
  const isInBlock = /^(def|if|for|while)\b.*:\s*$/m.test(code);
  return isInBlock && !/\n[ \t]*$/.test(code);
}

export class Prompt {
  private readonly view: EditorView;
  /** How many inputs back the field is in the history, and what it held before that. */
  private back = 0;
  private draft = "";

  constructor(private readonly helper: Helper, private readonly judged: (lesson: string, verdict: Verdict, where: Transcript) => void) {
    const keys = [
      { key: "Enter", run: () => !selectedCompletion(this.view.state) && !isUnfinished(this.text) && this.submit() },
      { key: "Mod-Enter", run: () => this.submit() },
      { key: "ArrowUp", run: () => this.recall(1) },
      { key: "ArrowDown", run: () => this.recall(-1) },
    ];
    this.view = new EditorView({
      parent: byId("div", "prompt"),
      extensions: [
        Prec.high(keymap.of(keys)),
        codeField("Prompt", helper, byId("p", "prompt-help")),
        placeholder("Try a line here, such as help()"),
        EditorView.contentAttributes.of({ enterkeyhint: "go" }),
      ],
    });
  }

  private get text(): string {
    return this.view.state.doc.toString();
  }

  private set text(insert: string) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert }, selection: { anchor: insert.length } });
  }

  /** Runs code as if it had been typed. */
  async evaluate(source: string, label = "Running"): Promise<void> {
    const { output } = this.helper;
    const lesson = this.helper.lesson();
    const transcript = output.add();
    const outcome = await output.perform("evaluate", { source, lesson }, label, transcript);
    if (outcome.ok && outcome.result) this.judged(lesson, outcome.result, transcript);
  }

  private submit(): boolean {
    const source = this.text.trimEnd();
    closeCompletion(this.view);
    this.text = "";
    this.back = 0;
    if (source === "") return true;
    if (source.length <= LONGEST_REMEMBERED) {
      const earlier = (recall("history")?.inputs ?? []).filter((input) => input !== source);
      store("history", "", { inputs: [...earlier, source].slice(-MAX_REMEMBERED) });
    }
    void this.evaluate(source);
    return true;
  }

  /** Moves through the history, unless the cursor has a line of its own to move to. */
  private recall(step: 1 | -1): boolean {
    const { doc, selection } = this.view.state;
    const inputs = recall("history")?.inputs ?? [];
    const back = this.back + step;
    if (doc.lineAt(selection.main.head).number !== (step === 1 ? 1 : doc.lines) || back < 0 || back > inputs.length) return false;
    if (this.back === 0) this.draft = this.text;
    this.back = back;
    this.text = back === 0 ? this.draft : inputs[inputs.length - back];
    return true;
  }
}
