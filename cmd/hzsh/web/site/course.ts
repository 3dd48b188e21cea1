// The Course page: the list of lessons, and one lesson with its exercise.
import type { Task, Verdict } from "../worker/protocol";
import { byId, element } from "./dom";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { type Output, Transcript } from "./output";
import { forget, namesOf, onChangeElsewhere, recall, store } from "./storage";
import { prose } from "./text";

/** The engine's name for an answer, in its errors. */
const ANSWER_FILE = "answer.star";

const linkTo = (name: string) => `#course/${name}`;

export class Course {
  private readonly editor: Editor;
  /** The lesson that is laid out, though another page may be in front of it. */
  private shown: { name: string; task: Task | null; hinted: number } | null = null;

  constructor(private readonly engine: Engine, private readonly output: Output) {
    const name = () => this.shown?.name ?? "";
    this.editor = new Editor({
      parent: byId("div", "answer"),
      help: byId("p", "answer-help"),
      label: "Your answer",
      helper: { engine, output, lesson: name },
      edited: (source) => store("answer", name(), { source }),
      run: () => void this.check(),
    });
    byId("button", "check").addEventListener("click", () => void this.check());
    byId("button", "hint").addEventListener("click", () => this.showHint());
    byId("button", "solution").addEventListener("click", () => this.showSolution());
    byId("button", "course-reset").addEventListener("click", () => this.reset());
    onChangeElsewhere(() => {
      const stored = recall("answer", name());
      if (stored) this.editor.follow(stored.source);
      this.showList();
    });
    this.showList();
  }

  /** Lays out a lesson, unless it is the one that stands whole already. */
  async open(name: string): Promise<void> {
    const index = CONTENT.lessons.findIndex((lesson) => lesson.name === name);
    if (this.shown?.name === name && this.shown.task && byId("div", "pages").querySelector("[data-picture]")) return;
    const shown: typeof this.shown = { name, task: null, hinted: 0 };
    this.shown = shown;
    byId("h2", "lesson-title").textContent = `${index + 1}. ${CONTENT.lessons[index].title}`;
    byId("section", "exercise").hidden = true;
    this.showNeighbours(index);

    const pages = new Transcript(this.engine);
    byId("div", "pages").replaceChildren(pages.node);
    this.output.clear();
    const outcome = await this.output.perform("lesson", { lesson: name }, "Running the lesson", pages, true);
    if (!outcome.ok || this.shown !== shown) return;
    shown.task = outcome.result;
    byId("div", "task").replaceChildren(...prose(shown.task.prose));
    for (const id of ["verdict", "hints"]) byId("div", id).replaceChildren();
    byId("section", "exercise").hidden = false;
    this.editor.open(recall("answer", name)?.source ?? "");
  }

  /** Records a right answer, and returns what to show of any. */
  judged(lesson: string, verdict: Verdict): HTMLElement {
    if (verdict.right) store("finished", lesson, {});
    this.showList();
    const heading = element("strong", {}, verdict.right ? "Right." : "Not yet.");
    return element("div", { className: verdict.right ? "verdict right" : "verdict" }, heading, ...prose(verdict.prose));
  }

  private showList(): void {
    const finished = namesOf("finished");
    const next = CONTENT.lessons.find(({ name }) => !finished.includes(name));
    const rows = CONTENT.lessons.map(({ name, title }) => {
      const row = element("a", { href: linkTo(name) }, element("span", {}, title));
      if (finished.includes(name)) row.append(element("span", { className: "badge done" }, "✓ Done"));
      if (name === next?.name) row.append(element("span", { className: "badge" }, "Next"));
      return element("li", {}, row);
    });
    byId("ol", "lessons").replaceChildren(...rows);
    const count = CONTENT.lessons.filter(({ name }) => finished.includes(name)).length;
    byId("span", "course-progress").textContent = `${count} of ${CONTENT.lessons.length} done`;
  }

  private showNeighbours(index: number): void {
    const [previous, next] = [CONTENT.lessons[index - 1], CONTENT.lessons[index + 1]];
    byId("nav", "neighbours").replaceChildren(
      element("a", { href: previous ? linkTo(previous.name) : "#course" }, `← ${previous?.title ?? "All lessons"}`),
      element("a", { href: next ? linkTo(next.name) : "#course" }, `${next?.title ?? "All lessons"} →`),
    );
  }

  private async check(): Promise<void> {
    if (!this.shown) return;
    const { shown } = this;
    const { source } = this.editor;
    const transcript = new Transcript(this.engine);
    this.engine.supersede("answer");
    byId("div", "verdict").replaceChildren(transcript.node);
    try {
      const verdict = await this.engine.ask("answer", { source, lesson: shown.name }, "Checking your answer", transcript);
      transcript.node.append(this.judged(shown.name, verdict));
      this.editor.markRun(source, ANSWER_FILE, null);
    } catch (error) {
      transcript.report(error);
      this.editor.markRun(source, ANSWER_FILE, error);
    }
    transcript.node.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  private showHint(): void {
    const { shown } = this;
    if (!shown?.task) return;
    const { hints } = shown.task;
    if (shown.hinted === hints.length) return;
    shown.hinted++;
    this.aid(`Hint ${shown.hinted} of ${hints.length}`, prose(hints[shown.hinted - 1]));
  }

  private showSolution(): void {
    if (!this.shown?.task || byId("div", "hints").querySelector(".solution")) return;
    this.aid("One solution", [element("pre", { className: "listing solution" }, this.shown.task.solution)]);
  }

  private aid(heading: string, content: HTMLElement[]): void {
    const box = element("div", { className: "aid" }, element("strong", {}, heading), ...content);
    byId("div", "hints").append(box);
    box.scrollIntoView({ block: "nearest" });
  }

  private reset(): void {
    if (!confirm("Forget which lessons are done, and your answers to them?")) return;
    for (const kind of ["finished", "answer"] as const) {
      for (const name of namesOf(kind)) forget(kind, name);
    }
    this.shown = null;
    this.showList();
  }
}
