// Completion, help and error markers in an editor. The engine supplies all three.
import { acceptCompletion, autocompletion, type CompletionContext, type CompletionResult, completionStatus, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import { localCompletionSource } from "@codemirror/lang-python";
import type { Diagnostic } from "@codemirror/lint";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

import type { Description, Failure } from "../worker/protocol";
import { button, element } from "./dom";
import type { Engine } from "./engine";
import type { Output } from "./output";

/** What an editor needs to get help. */
export interface Helper {
  engine: Engine;
  output: Output;
  /** Returns the name of the lesson whose variables the code sees, or "". */
  lesson(): string;
}

/** How long the cursor rests before its help is looked up, in milliseconds. */
const HELP_DELAY = 150;

export function completion(helper: Helper): Extension {
  const { engine } = helper;
  const fromEngine = async (context: CompletionContext): Promise<CompletionResult | null> => {
    if (!context.explicit && !context.matchBefore(/[\w."':/#@]$/)) return null;
    const before = context.state.sliceDoc(0, context.pos);
    const found = await engine.consult("complete", { source: before, lesson: helper.lesson() });
    if (!found) return null;
    const start = before.slice(0, before.length - found.word.length);
    const info = (label: string) => async () => {
      const description = await engine.consult("describe", { source: start + label, lesson: helper.lesson() });
      const isOfCandidate = description?.signature.split("(")[0].endsWith(label);
      return description && isOfCandidate && description.summary ? element("span", {}, description.summary) : null;
    };
    return { from: start.length, options: found.candidates.map((label) => ({ label, info: info(label) })) };
  };
  // Tab completes while there is a list, and otherwise leaves the editor as it does any field.
  const acceptFirst = (view: EditorView) => {
    if (completionStatus(view.state) !== "active") return false;
    if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
    return acceptCompletion(view);
  };
  return [
    autocompletion({
      override: [fromEngine, localCompletionSource],
      selectOnOpen: false, // so that Enter still starts a line, or runs the prompt's
      maxRenderedOptions: 10, // the list turns pages, since one that scrolled would be out of the keyboard's reach
      icons: false,
      interactionDelay: 0,
    }),
    Prec.highest(keymap.of([{ key: "Tab", run: acceptFirst }])),
  ];
}

/** Keeps a line up to date with the name at the cursor, or the call around it. F1 prints all of that help. */
export function helpLine(helper: Helper, line: HTMLElement): Extension {
  let timer = 0;
  const describe = (state: EditorState): Promise<Description | null> => {
    const { head } = state.selection.main;
    const source = state.sliceDoc(0, state.wordAt(head)?.to ?? head);
    const sink = { show() {}, measure: () => helper.output.measure() };
    return helper.engine.consult("describe", { source, lesson: helper.lesson() }, sink);
  };
  const refresh = async (view: EditorView) => {
    const { state } = view;
    const found = state.doc.length > 0 ? await describe(state) : null;
    if (view.state.doc !== state.doc) return;
    if (!found) return line.replaceChildren();
    const text = element("span", {}, element("code", {}, found.signature), " ", found.summary);
    line.replaceChildren(text, button("More", () => helper.output.print(found.text), "More help (F1)"));
  };
  const printHelp = (view: EditorView) => {
    void describe(view.state).then((found) => found && helper.output.print(found.text));
    return true;
  };
  return [
    keymap.of([{ key: "F1", run: printHelp }]),
    EditorView.updateListener.of((update) => {
      if (!update.selectionSet && !update.docChanged) return;
      clearTimeout(timer);
      timer = setTimeout(() => void refresh(update.view), HELP_DELAY);
    }),
  ];
}

/** Returns a marker for the innermost place of a failure that lies in a file, if there is one. */
export function markerOf(state: EditorState, failure: Failure, file: string): Diagnostic[] {
  const place = failure.places.findLast((each) => each.file === file);
  if (!place) return [];
  const line = state.doc.line(Math.min(place.line, state.doc.lines));
  // Starlark counts characters, and the editor counts UTF-16 units.
  const at = line.from + [...line.text].slice(0, place.column - 1).join("").length;
  const { from, to } = state.wordAt(at) ?? { from: Math.max(Math.min(at, line.to - 1), line.from), to: Math.min(at + 1, line.to) };
  return [{ from, to, severity: "error", message: failure.message }];
}
