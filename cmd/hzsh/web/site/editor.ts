// The editor of a script or an answer, and what it shares with the prompt.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { completion, type Helper, helpLine, markerOf } from "./assistance";
import { Failed } from "./engine";

/** The colours are those that the engine gives code, so that a line looks the same once it has run. */
const colours = HighlightStyle.define([
  { tag: tags.string, class: "ansi-green" },
  { tag: [tags.number, tags.bool, tags.null], class: "ansi-cyan" },
  { tag: tags.comment, class: "dim" },
  { tag: tags.keyword, class: "ansi-magenta" },
]);

/** Returns what every field for code has. Starlark's syntax is near enough to Python's for colours and indentation. */
export function codeField(label: string, helper: Helper, help: HTMLElement): Extension {
  return [
    pythonLanguage,
    indentUnit.of("    "),
    indentOnInput(),
    syntaxHighlighting(colours),
    bracketMatching(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    tooltips({ position: "fixed" }),
    completion(helper),
    helpLine(helper, help),
  ];
}

/** Marks a change that the user did not make here. */
const fromElsewhere = Annotation.define<boolean>();

interface Options {
  parent: HTMLElement;
  help: HTMLElement;
  label: string;
  helper: Helper;
  /** Hears each change that the user makes. */
  edited(source: string): void;
  run(): void;
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  /** The failure of the latest run, for as long as the text is the one that ran. */
  private ran: { source: string; file: string; error: Failed } | null = null;

  constructor(private readonly options: Options) {
    const run = () => {
      options.run();
      return true;
    };
    this.extensions = [
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
      codeField(options.label, options.helper, options.help),
      lineNumbers(),
      lintGutter(),
      linter((view) => this.findMistakes(view.state), { delay: 600 }),
      keymap.of(lintKeymap),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromElsewhere))) options.edited(this.source);
      }),
    ];
    this.view = new EditorView({ parent: options.parent });
  }

  get source(): string {
    return this.view.state.doc.toString();
  }

  /** Shows another text, with nothing to undo. */
  open(source: string): void {
    this.ran = null;
    this.view.setState(EditorState.create({ doc: source, extensions: this.extensions }));
    this.options.help.replaceChildren();
  }

  /** Takes up a change that another tab has made. */
  follow(source: string): void {
    if (source === this.source) return;
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: source }, annotations: fromElsewhere.of(true) });
  }

  focus(): void {
    this.view.focus();
  }

  /** Marks where a run of some text failed, or with no such error takes the marks away. */
  markRun(source: string, file: string, error: unknown): void {
    if (source !== this.source) return;
    const { state } = this.view;
    this.ran = error instanceof Failed ? { source, file, error } : null;
    this.view.dispatch(setDiagnostics(state, this.ran ? markerOf(state, this.ran.error.failure, file) : []));
  }

  private async findMistakes(state: EditorState) {
    const { helper } = this.options;
    const source = state.doc.toString();
    const mistakes = (await helper.engine.consult("mistakes", { source, lesson: helper.lesson() })) ?? [];
    if (mistakes.length === 0 && this.ran?.source === source) return markerOf(state, this.ran.error.failure, this.ran.file);
    return mistakes.flatMap((mistake) => markerOf(state, mistake, ""));
  }
}
