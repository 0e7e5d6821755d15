/** The playground forwards settings and clicks to annlab/live/playground.py, and draws its replies. */
import { button, element, messageOf } from "../dom";
import { Canvas } from "../figures/canvas";
import type { Frame } from "../figures/frame";
import { group, ticks, type Layout, type Settings, type Store } from "./form";
import type { Description, Host } from "./live";

interface Reply {
  settings: Settings;
  note: string;
  frame: Frame;
  finished: boolean;
  script?: string;
}

type Opening = Layout & { edge: number; reply: Reply };
const LARGEST_FILE = 1_000_000;
const nextFrame = () => new Promise(requestAnimationFrame);

class Playground implements Store {
  private settings: Settings;
  private edits = 0;
  private second = false;
  private playing = false;
  private run?: symbol;
  private pen = "0";
  private readonly canvas: Canvas;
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
    const pictures = element("div", {
      onclick: (event) => {
        this.addPoint(event);
      },
    });
    const summary = element("summary", {}, "Hide controls, for a link to give to a class");
    node.append(element("div", { className: "ann-row ann-transport" }, ...buttons));
    node.append(
      this.note,
      this.script,
      pictures,
      this.form,
      element("details", {}, summary, this.hiding),
    );
    this.canvas = new Canvas(pictures, alt);
    this.settings = layout.reply.settings;
    this.note.textContent = layout.reply.note;
    this.canvas.show(layout.reply.frame);
    this.drawForm();
    if (!host.ownsAddress) return;
    const follow = () => {
      if (/^#[\w-]*$/.test(location.hash || "#")) return; // A heading's anchor is not a state.
      this.pause();
      void this.send("reset", { state: location.hash.slice(1) });
    };
    addEventListener("hashchange", follow);
    follow();
  }

  get(name: string): string {
    return this.settings[this.keyOf(name)] ?? this.settings[name];
  }

  set(name: string, value: string): void {
    this.settings = { ...this.settings, [this.keyOf(name)]: value };
    if (name === "race") this.startRace(value === "yes");
    this.edits++;
    this.note.textContent = "";
    this.changed();
    if (!this.playing) void this.send("show");
  }

  private keyOf(name: string): string {
    return this.second && this.layout.own.includes(name) ? `b.${name}` : name;
  }

  /** B starts as a copy of A, and from then on each keeps its own settings. */
  private startRace(racing: boolean): void {
    this.second = racing;
    for (const name of this.layout.own) {
      if (racing) this.settings[`b.${name}`] ??= this.settings[name];
    }
  }

  private state(): string {
    const changed = Object.entries(this.settings).filter(([name, value]) =>
      name in this.layout.schema ? value !== this.layout.schema[name].default : true,
    );
    return [["v", "1"], ...changed].map((pair) => pair.join("=")).join("&");
  }

  private changed(): void {
    if (this.host.ownsAddress) history.replaceState(null, "", `#${this.state()}`);
    this.drawForm();
  }

  private async send(action: string, extra: object = {}): Promise<void> {
    const edits = this.edits;
    try {
      const message = { action, state: this.state(), second: this.second, ...extra };
      const reply = (await this.host.ask(message)) as Reply;
      if (reply.note) this.note.textContent = reply.note;
      if (reply.finished) this.pause();
      this.canvas.show(reply.frame);
      this.showScript(reply.script);
      // A link or a file brings new settings, which must not undo what the reader did meanwhile.
      if (Object.keys(extra).length && edits === this.edits) {
        this.settings = reply.settings;
        this.second = false;
        this.changed();
      }
    } catch (error) {
      this.pause();
      this.note.textContent = `Python failed. ${messageOf(error)}`;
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
    if (this.get("data") !== "own" || !surface?.contains(event.target as Node)) return;
    const points = this.get("points").split("_").filter(Boolean);
    if (points.length >= this.layout.limits.points) {
      this.note.textContent = `The playground holds ${this.layout.limits.points} points at most.`;
      return;
    }
    const box = surface.getBoundingClientRect();
    const place = (share: number) => ((2 * share - 1) * this.layout.edge).toFixed(2);
    const x1 = place((event.clientX - box.left) / box.width);
    const x2 = place((box.bottom - event.clientY) / box.height);
    this.set("points", [...points, [x1, x2, this.pen].join(",")].join("_"));
  }

  private upload(file: File): void {
    if (file.size > LARGEST_FILE) {
      this.note.textContent = "That file is over 1 MB. Keep at most 1,000 rows of three columns.";
      return;
    }
    if (this.get("points") && !confirm("Replace your points with those in this file?")) return;
    const reader = new FileReader();
    reader.onload = () =>
      void this.send("upload", { file: (reader.result as string).split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  }

  private ownPointTools(): HTMLElement[] {
    if (this.get("hide").split(",").includes("points")) return [];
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
    if (this.get("data") !== "own") return tools;
    const isRegression = this.get("task") === "regression";
    const values = isRegression
      ? ["-1", "-0.5", "0", "0.5", "1"]
      : ["0", "1", "2", "3"].slice(0, Number(this.get("classes")));
    if (!values.includes(this.pen)) this.pen = "0";
    const pen = element("select", { name: "pen" }, ...values.map((value) => new Option(value)));
    pen.value = this.pen;
    pen.onchange = () => (this.pen = pen.value);
    const label = element("span", {}, `a click adds ${isRegression ? "the value" : "class"}`);
    const undo = button("Undo point", () => {
      this.set("points", this.get("points").split("_").slice(0, -1).join("_"));
    });
    const clear = button("Clear points", () => {
      if (confirm("Remove all of your points?")) this.set("points", "");
    });
    return [element("label", { className: "ann-field" }, label, pen), undo, clear, ...tools];
  }

  private drawForm(): void {
    const focused = document.activeElement?.getAttribute("name");
    const switches =
      this.get("race") !== "yes"
        ? []
        : ["A", "B"].map((name, k) => {
            const pick = () => {
              this.second = k === 1;
              this.drawForm();
              if (!this.playing) void this.send("show");
            };
            const active = this.second === (k === 1);
            const tab = button(`Edit ${name}`, pick, active ? "ann-primary" : "");
            return Object.assign(tab, { name: `edit-${name}`, ariaPressed: String(active) });
          });
    this.form.replaceChildren(
      element("div", { className: "ann-row" }, ...switches),
      group("network", this.layout, this),
      group("data", this.layout, this, ...this.ownPointTools()),
      group("training", this.layout, this),
      group("view", this.layout, this),
    );
    const labels = Object.entries(this.layout.schema).filter(([, { group }]) => group);
    this.hiding.replaceChildren(
      ...ticks("hide", Object.fromEntries(labels.map(([name, { label }]) => [name, label])), this),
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
