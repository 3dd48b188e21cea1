// Joins the parts of the page, and shows the one that the address names.
import { Course } from "./course";
import { byId, messageOf, onSubmit, warn } from "./dom";
import { Engine } from "./engine";
import { orphanPictures, picturesOnPage } from "./exhibits";
import { Features } from "./features";
import { isLink, scriptIn } from "./link";
import { Output } from "./output";
import { Packs } from "./packs";
import { Prompt } from "./prompt";
import { ownScripts, Scripts } from "./scripts";
import { Shelf } from "./shelf";
import { showWork } from "./status";

type Page = "script" | "course" | "lesson" | "packs" | "help";

interface Route {
  page: Page;
  /** The name of the lesson, or "". */
  lesson: string;
}

function currentRoute(): Route {
  const [first, second] = location.hash.slice(1).split("/");
  if (first === "course" && CONTENT.lessons.some(({ name }) => name === second)) return { page: "lesson", lesson: second };
  return { page: first === "course" || first === "packs" || first === "help" ? first : "script", lesson: "" };
}

const shelf = new Shelf({
  changed() {
    packs.showList();
    if (currentRoute().page === "packs") listFeatures();
  },
  changedElsewhere: () => engine.filesChanged(),
});

const engine: Engine = new Engine({
  files: () => shelf.files(),
  data: () => shelf.data(),
  scripts: ownScripts,
  isGuest: () => currentRoute().page === "script" && scripts.isFromLink,
  pictures: picturesOnPage,
  keep: (written) => written.forEach((each) => shelf.keep(each)),
  showWork,
  started: (release) => (byId("span", "release").textContent = release),
  ended: orphanPictures,
});

const output = new Output(engine);
const scripts: Scripts = new Scripts(engine, output);
const course = new Course(engine, output);
const prompt = new Prompt({ engine, output, lesson: () => currentRoute().lesson }, (lesson, verdict, transcript) => {
  transcript.node.appendChild(course.judged(lesson, verdict)).scrollIntoView({ block: "nearest" });
});
const packs: Packs = new Packs(engine, output, shelf, (name, source) => scripts.add(name, source));
const features = new Features(engine, output, prompt);

function listFeatures(): void {
  const data = shelf.data();
  void features.refresh(data.game !== "", data.packs.length > 0);
}

async function openLink(fragment: string): Promise<void> {
  try {
    scripts.openLink(await scriptIn(fragment));
  } catch (error) {
    warn(`This link cannot be opened: ${messageOf(error)}.`);
  }
}

function showPage(): void {
  const { page, lesson } = currentRoute();
  document.body.dataset.page = page;
  for (const section of document.querySelectorAll<HTMLElement>("#work > section")) section.hidden = section.id !== `${page}-page`;
  const tab = `#${page === "lesson" ? "course" : page}`;
  for (const link of byId("nav", "pages-nav").querySelectorAll("a")) link.ariaCurrent = link.hash === tab ? "page" : null;
  byId("div", "work").scrollTop = 0;
  scrollTo(0, 0);

  const fragment = location.hash.slice(1);
  if (page === "lesson") void course.open(lesson);
  else if (page === "packs") listFeatures();
  else if (isLink(fragment)) void openLink(fragment);
  else if (page === "script" && byId("div", "log").childElementCount === 0) scripts.welcome();
}

addEventListener("hashchange", () => {
  showPage();
  // The link that was followed may be hidden now, which would send the keyboard back to the top.
  if (!byId("nav", "pages-nav").contains(document.activeElement)) byId("div", "work").focus({ preventScroll: true });
});
byId("button", "stop").addEventListener("click", () => document.body.classList.contains("busy") && engine.stop());
byId("button", "alert-close").addEventListener("click", () => (byId("div", "alert").hidden = true));
onSubmit(byId("form", "lookup-form"), () => {
  const name = byId("input", "lookup").value.trim();
  void prompt.evaluate(name ? `help(${JSON.stringify(name)})` : "help()");
});

showWork("Loading hzsh");
showPage();
if (location.protocol === "file:") warn("A browser runs hzsh only from a web server. Put this folder on one, or serve it from this computer.");
else engine.load(shelf.read()).catch((error: unknown) => warn(messageOf(error)));
