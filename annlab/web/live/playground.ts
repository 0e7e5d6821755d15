/** The playground forwards settings and clicks to annlab/live/playground.py, and draws its replies. */
import { button, element, messageOf } from "../dom";
import { Canvas } from "../figures/canvas";
import type { Frame } from "../figures/frame";
import { group, ticks, type Layout } from "./form";
import type { Description, Host } from "./live";
import { inAddress, inStorage, State, type Keeper } from "./state";

interface Reply {
  /** What a file has brought, or what Python could not use. Null stands for the default. */
  changes: Record<string, string | null>;
  note: string;
  frame: Frame;
  finished: boolean;
  script?: string;
}

type Opening = Layout & { edge: number; state: string; reply: Reply };
const LARGEST_FILE = 1_000_000;
const nextFrame = () => new Promise(requestAnimationFrame);

class Playground {
  private readonly state: State;
  private readonly keeper: Keeper;
  private playing = false;
  private run?: symbol;
  private pen = "0";
  private readonly canvas: Canvas;
  private readonly pictures = element("div", { onclick: (event) => this.addPoint(event) });
  private readonly play = button("Play", () => void this.toggle(), "ann-primary");
  private readonly note = element("p", { className: "ann-notice", role: "alert" });
  private readonly form = element("div", { className: "ann-form" });
  private readonly hiding = element("div", { className: "ann-row" });
  private readonly script = element("pre", { hidden: true, tabIndex: 0 });

  constructor(
    private readonly node: HTMLElement,
    private readonly layout: Opening,
    alt: string,
    private readonly host: Host,
  ) {
    const once = (action: string) => () => {
      this.pause();
      void this.send(action);
    };
    const buttons = [this.play, button("Step", once("step")), button("Reset", once("reset"))];
    buttons.push(button("Copy as Python", once("script")));
    if (!host.ownsAddress)
      buttons.push(button("The cell's settings", () => this.open(layout.state, true)));
    const summary = element("summary", {}, "Hide controls, for a link to give to a class");
    node.append(element("div", { className: "ann-row ann-transport" }, ...buttons));
    node.append(
      this.note,
      this.script,
      this.pictures,
      this.form,
      element("details", {}, summary, this.hiding),
    );
    this.canvas = new Canvas(this.pictures, alt);
    this.canvas.show(layout.reply.frame);
    this.note.textContent = layout.reply.note;

    this.state = new State(layout, () => {
      this.note.textContent = "";
      this.changed();
      if (!this.playing) void this.send("show");
    });
    this.state.read(layout.state);
    this.state.correct(layout.reply.changes);
    this.drawForm();
    this.keeper = host.ownsAddress ? inAddress() : inStorage(layout.state);
    const kept = this.keeper.open((text) => this.open(text || layout.state));
    if (kept) this.open(kept);
    if (host.ownsAddress) {
      addEventListener("click", ({ target }) => {
        const link = target instanceof Element ? target.closest("a") : null;
        if (link?.pathname === location.pathname && link.hash.includes("=")) node.scrollIntoView();
      });
    }
  }

  private open(text: string, keep = false): void {
    this.pause();
    this.state.read(text);
    this.note.textContent = "";
    if (keep) this.changed();
    else this.drawForm();
    void this.send("reset");
  }

  private changed(): void {
    this.keeper.keep(this.state.toString());
    this.drawForm();
  }

  private say(...words: (Node | string)[]): void {
    this.note.replaceChildren(...words);
    this.note.scrollIntoView({ block: "nearest" });
  }

  private async send(action: string, file?: string): Promise<void> {
    const state = this.state.toString();
    // Until Python answers, the picture may be that of other settings.
    if (action !== "play") this.pictures.classList.add("ann-waiting");
    try {
      const reply = (await this.host.ask({
        action,
        state,
        second: this.state.second,
        file,
      })) as Reply;
      const isCurrent = state === this.state.toString();
      if (isCurrent) this.pictures.classList.remove("ann-waiting");
      if (reply.finished && isCurrent) this.pause();
      this.canvas.show(reply.frame);
      this.showScript(reply.script);
      if (reply.note && reply.note !== this.note.textContent) this.say(reply.note);
      if (Object.keys(reply.changes).length && (isCurrent || file)) {
        this.state.correct(reply.changes);
        this.changed();
        if (!isCurrent) void this.send("show");
      }
    } catch (error) {
      this.pause();
      const retry = button("Try again", () => {
        this.note.textContent = "";
        void (action === "play" ? this.toggle() : this.send(action, file));
      });
      this.say(`Python failed. ${messageOf(error)} `, retry);
    }
  }

  private showScript(script = ""): void {
    this.script.hidden = !script;
    this.script.textContent = script;
    if (!script) return;
    const say = (text: string) => () => (this.note.textContent = text);
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(script))
      .then(
        say("Copied. This script gives the same run."),
        say("Copy this script to repeat the run."),
      );
  }

  private pause(): void {
    this.playing = false;
    this.play.textContent = "Play";
    this.node.querySelector(".ann-readout")?.setAttribute("aria-live", "polite");
  }

  private async toggle(): Promise<void> {
    if (this.playing) return this.pause();
    const run = (this.run = Symbol());
    this.playing = true;
    this.play.textContent = "Pause";
    this.node.querySelector(".ann-readout")?.setAttribute("aria-live", "off");
    // Two requests are kept going, so that Python trains for one frame while the last is drawn.
    const keepAsking = async () => {
      while (this.playing && this.run === run && this.node.isConnected) {
        await this.send("play");
        await nextFrame();
      }
    };
    await Promise.all([keepAsking(), keepAsking()]);
  }

  private addPoint(event: MouseEvent): void {
    const surface = this.node.querySelector(".ann-marks");
    if (this.state.get("data") !== "own" || !surface?.contains(event.target as Node)) return;
    const points = this.state.get("points").split("_").filter(Boolean);
    if (points.length >= this.layout.limits.points) {
      this.say(`The playground holds ${this.layout.limits.points} points at most.`);
      return;
    }
    const box = surface.getBoundingClientRect();
    const place = (share: number) => ((2 * share - 1) * this.layout.edge).toFixed(2);
    const x1 = place((event.clientX - box.left) / box.width);
    const x2 = place((box.bottom - event.clientY) / box.height);
    this.state.set("points", [...points, [x1, x2, this.pen].join(",")].join("_"));
  }

  private upload(file: File): void {
    if (file.size > LARGEST_FILE) {
      this.say("That file is over 1 MB. Keep at most 1,000 rows of three columns.");
      return;
    }
    if (this.state.get("points") && !confirm("Replace your points with those in this file?"))
      return;
    const reader = new FileReader();
    reader.onload = () => void this.send("upload", (reader.result as string).split(",")[1] ?? "");
    reader.readAsDataURL(file);
  }

  private ownPointTools(): HTMLElement[] {
    if (this.state.get("hide").split(",").includes("points")) return [];
    const picker = element("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", hidden: true });
    picker.onchange = () => {
      if (picker.files?.length) this.upload(picker.files[0]);
      picker.value = "";
    };
    const tools = [
      button("Open CSV", () => {
        picker.click();
      }),
      picker,
    ];
    if (this.state.get("data") !== "own") return tools;
    const isRegression = this.state.get("task") === "regression";
    const values = isRegression
      ? ["-1", "-0.5", "0", "0.5", "1"]
      : ["0", "1", "2", "3"].slice(0, Number(this.state.get("classes")));
    const names = this.state.get("names").split(",");
    if (!values.includes(this.pen)) this.pen = "0";
    const pen = element(
      "select",
      { name: "pen" },
      ...values.map((value) => new Option((!isRegression && names[Number(value)]) || value, value)),
    );
    pen.value = this.pen;
    pen.onchange = () => (this.pen = pen.value);
    const label = element("span", {}, `a click adds ${isRegression ? "the value" : "class"}`);
    const undo = button("Undo point", () => {
      this.state.set("points", this.state.get("points").split("_").slice(0, -1).join("_"));
    });
    const clear = button("Clear points", () => {
      if (!confirm("Remove all of your points?")) return;
      this.state.correct({ names: null });
      this.state.set("points", "");
    });
    return [element("label", { className: "ann-field" }, label, pen), undo, clear, ...tools];
  }

  private drawForm(): void {
    const focused = document.activeElement?.getAttribute("name");
    const switches =
      this.state.get("race") !== "yes"
        ? []
        : ["A", "B"].map((name, k) => {
            const pick = () => {
              this.state.second = k === 1;
              this.drawForm();
              if (!this.playing) void this.send("show");
            };
            const active = this.state.second === (k === 1);
            const tab = button(`Edit ${name}`, pick, active ? "ann-primary" : "");
            return Object.assign(tab, { name: `edit-${name}`, ariaPressed: String(active) });
          });
    this.form.replaceChildren(
      element("div", { className: "ann-row" }, ...switches),
      group("network", this.layout, this.state),
      group("data", this.layout, this.state, ...this.ownPointTools()),
      group("training", this.layout, this.state),
      group("view", this.layout, this.state),
    );
    const labels = Object.entries(this.layout.schema).filter(([, { group }]) => group);
    this.hiding.replaceChildren(
      ...ticks(
        "hide",
        Object.fromEntries(labels.map(([name, { label }]) => [name, label])),
        this.state,
      ),
    );
    if (focused)
      this.node
        .querySelector<HTMLElement>(`[name="${CSS.escape(focused)}"]`)
        ?.focus({ preventScroll: true });
  }
}

export function mountPlayground(
  node: HTMLElement,
  { opening, alt }: Description,
  host: Host,
): void {
  new Playground(node, opening as Opening, alt, host);
}
