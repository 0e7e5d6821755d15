import { child, element } from "../dom";
import { follow, recall, remember } from "./progress";

export function mountQuestion(question: HTMLElement): void {
  const options = [...question.querySelectorAll<HTMLElement>(".ann-option")];
  const reveal = (chosen: number) => {
    options.forEach((option, k) => (child(option, ".ann-why").hidden = k !== chosen));
  };
  options.forEach((option, k) => {
    const text = child(option, ".ann-option-text");
    const radio = element("input", { type: "radio", name: question.id });
    radio.checked = recall(question.id)?.answer === String(k);
    radio.onchange = () => {
      const answer = String(k);
      reveal(k);
      remember(
        question.id,
        option.dataset.correct === "true" ? { answer, passed: answer } : { answer },
      );
    };
    if (radio.checked) reveal(k);
    follow(question.id, ({ answer }) => {
      radio.checked = answer === String(k);
      if (radio.checked) reveal(k);
    });
    option.ariaLive = "polite";
    option.prepend(element("label", {}, radio, text));
  });
}
