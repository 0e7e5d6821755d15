/** The script of every published page. */
import { closeMenusOnChoice, mendAccess } from "./access";
import { showProgress } from "./course/contents";
import "./course/course.css";
import { mountExercise } from "./course/exercise";
import { mountQuestion } from "./course/quiz";
import "./figures/figure.css";
import { defineQuery } from "./glossary";
import "./live/live.css";
import { offerOffline } from "./offline/offer";
import "./page.css";
import "./print.css";
import "./slides.css";
import "./touch.css";

const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];

all(".ann-question").forEach(mountQuestion);
all(".ann-exercise").forEach(mountExercise);
void showProgress();
void mendAccess();
void offerOffline();
closeMenusOnChoice();
all("#search-results").forEach((results) => void defineQuery(results));
for (const figure of all(".ann-figure[data-file]")) {
  (await import("./live/published")).mountPublished(figure);
}
if (all(".ann-figure[data-grid]").length) {
  const { mountFigure } = await import("./figures/published");
  all(".ann-figure[data-grid]").forEach(mountFigure);
  // The figures have just taken up their room, which moves the place that a link pointed at.
  if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
