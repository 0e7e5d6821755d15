/** The script of every published page. */
import { closeMenusOnChoice, mendAccess, whenTypeset } from "./access";
import { showProgress } from "./course/contents";
import "./course/course.css";
import { mountExercise } from "./course/exercise";
import { mountQuestion } from "./course/quiz";
import "./figures/figure.css";
import { failure } from "./dom";
import { keepPlace } from "./place";
import { presentSlides } from "./slides";
import "./live/live.css";
import { offerOffline } from "./offline/offer";
import "./page.css";
import "./print.css";
import "./slides.css";
import "./touch.css";

const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];

async function mountAll(
  selector: string,
  what: string,
  load: () => Promise<(node: HTMLElement) => void>,
) {
  const nodes = all(selector);
  if (!nodes.length) return;
  const mount = await load().catch(() => (node: HTMLElement) => node.prepend(failure(what)));
  for (const node of nodes) mount(node);
}

all(".ann-question").forEach(mountQuestion);
all(".ann-exercise").forEach(mountExercise);
void showProgress();
void mendAccess();
void offerOffline();
closeMenusOnChoice();
if (document.documentElement.matches(".ann-slides")) presentSlides();

const returnToPlace = keepPlace();
await Promise.all([
  mountAll(
    ".ann-figure[data-file]",
    "This figure",
    async () => (await import("./live/published")).mountPublished,
  ),
  mountAll(
    ".ann-figure[data-grid]",
    "This figure",
    async () => (await import("./figures/published")).mountFigure,
  ),
  mountAll(
    "#search-results",
    "The search",
    async () => (await import("./search/results")).mountSearch,
  ),
]);
// The figures, and then the formulas, take up their room, which moves the reader's place.
returnToPlace();
await whenTypeset();
returnToPlace();
