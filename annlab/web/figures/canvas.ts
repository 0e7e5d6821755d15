/** The one renderer. It draws frames, whether a kernel made them just now or the build did. */
import * as Plot from "@observablehq/plot";
import { element, messageOf } from "../dom";
import { drawAxes, measure } from "./axes";
import { RESOLUTION, type Frame, type Panel } from "./frame";
import { paintHeat } from "./heat";
import { legend } from "./legend";
import { signs, toPlot } from "./marks";

/** Ways to lay panels out, from the roomiest: the least width of each, and a share of its height. */
const FITS = [
  ...[1, 0.9, 0.8, 0.7, 0.62, 0.55, 0.48, 0.42].map((squeeze) => [250, squeeze]),
  ...[150, 100].flatMap((narrowest) => [1, 0.8, 0.6].map((squeeze) => [narrowest, squeeze])),
];

class PanelView {
  private readonly title = element("div", { className: "ann-title" });
  private readonly legend = element("div", { className: "ann-legend" });
  private readonly heat = element("canvas", { className: "ann-heat" });
  private readonly marks = element("div", { className: "ann-marks" });
  private readonly plot = element("div", { className: "ann-plot", ariaHidden: "true" });
  readonly node = element("div", { className: "ann-panel" }, this.title, this.plot, this.legend);
  private drawnLayout = "";
  private drawnShapes = "";
  private drawnPanel?: Panel;
  private size = { width: 0, height: 0 };

  claimSpace(share: number, narrowest: number): void {
    this.node.style.flex = `${String(share * 10)} 1 ${String(share * narrowest)}px`;
  }

  draw(panel: Panel, available: number, squeeze: number, force: boolean): void {
    const layout = JSON.stringify([panel.layout, available, squeeze]);
    if (!force && panel === this.drawnPanel && layout === this.drawnLayout) return;
    if (layout !== this.drawnLayout) this.drawLayout(panel, available, squeeze);
    [this.drawnPanel, this.drawnLayout] = [panel, layout];

    this.title.textContent = panel.title;
    this.legend.replaceChildren(...legend(panel.marks));
    paintHeat(
      this.heat,
      panel.marks.filter((mark) => mark.kind === "heat"),
    );
    const shapes = panel.marks.filter((mark) => mark.kind !== "heat");
    // Often only the shading changes, under hundreds of dots that stay where they are.
    const drawing = layout + JSON.stringify(shapes);
    if (drawing === this.drawnShapes) return;
    this.drawnShapes = drawing;
    const marks = [
      ...shapes.map(toPlot),
      ...shapes.flatMap((mark) => signs(mark, this.size.width, this.size.height)),
    ];
    const scale = { type: "linear", domain: [0, RESOLUTION], axis: null } as const;
    const style = { fontFamily: "inherit", maxWidth: "none" };
    // In a small square, circles and words shrink too, or they would cover the picture.
    const { width, height } = this.size;
    const zoom = panel.layout.aspect ? Math.min(Math.max(width / 200, 0.65), 1) : 1;
    const size = { width: width / zoom, height: height / zoom };
    const svg = Plot.plot({ ...size, margin: 0, x: scale, y: scale, marks, style });
    Object.assign(svg.style, { width: `${width}px`, height: `${height}px` });
    this.marks.replaceChildren(svg);
  }

  private drawLayout({ layout }: Panel, available: number, squeeze: number): void {
    const box = measure(layout, available, squeeze);
    const width = Math.round(box.width - box.marginLeft - box.marginRight);
    const height = box.height - box.marginTop - box.marginBottom;
    this.size = { width, height };
    this.heat.width = width * devicePixelRatio;
    this.heat.height = height * devicePixelRatio;
    const place = { left: box.marginLeft, top: box.marginTop, width, height };
    for (const [name, pixels] of Object.entries(place)) {
      for (const layer of [this.heat, this.marks])
        layer.style.setProperty(name, `${String(pixels)}px`);
    }
    this.plot.style.width = `${String(box.width)}px`;
    this.plot.replaceChildren(this.heat, drawAxes(layout, box), this.marks);
  }
}

export class Canvas {
  private readonly row = element("div", { className: "ann-panels", role: "img" });
  private readonly readout = element("p", { className: "ann-readout", ariaLive: "polite" });
  private readonly notice = element("p", { className: "ann-notice", role: "alert" });
  private readonly resizing = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      this.paint();
    }),
  );
  private readonly theming = new MutationObserver(() => {
    this.paint(true);
  });
  private views: PanelView[] = [];
  private panels: Panel[] = [];

  private fit = FITS[0];
  private fitFor = "";

  /** `room` gives the height that the panels and their legends should keep within. */
  constructor(
    host: HTMLElement,
    alt: string,
    private readonly room = () => Infinity,
  ) {
    this.row.ariaLabel = alt;
    host.classList.add("ann-canvas");
    host.append(this.notice, this.row, this.readout);
    this.resizing.observe(this.row);
    const attributeFilter = ["data-theme", "data-jp-theme-light"];
    for (const root of [document.documentElement, document.body]) {
      this.theming.observe(root, { attributeFilter });
    }
  }

  show(frame: Frame): void {
    this.notice.textContent = frame.notice;
    this.readout.textContent = frame.readout.replace(/(^|[\s(=[])-(?=\d)/g, "$1−");
    // The last good picture would pass for this setting's, so its marks are hidden.
    this.row.classList.toggle("ann-failed", frame.notice !== "");
    if (frame.notice) return;
    this.panels = frame.panels;
    try {
      this.paint();
    } catch (error) {
      this.fail(`This figure could not be drawn: ${messageOf(error)}`);
      reportError(error);
    }
  }

  fail(notice: string): void {
    this.show({ panels: [], readout: "", notice });
  }

  close(): void {
    this.resizing.disconnect();
    this.theming.disconnect();
  }

  private paint(force = false): void {
    if (this.views.length !== this.panels.length) {
      this.views = this.panels.map(() => new PanelView());
      this.row.replaceChildren(...this.views.map((view) => view.node));
    }
    const shape = JSON.stringify([this.row.clientWidth, this.panels.map(({ layout }) => layout)]);
    // A longer legend may need a tighter fit. Going back would make the figure jump as it plays.
    if (shape !== this.fitFor) [this.fit, this.fitFor] = [FITS[0], shape];
    for (const fit of FITS.slice(FITS.indexOf(this.fit))) {
      this.layOut((this.fit = fit), force);
      const room = this.room();
      if (room === Infinity || this.row.offsetHeight <= room) return;
    }
  }

  private layOut([narrowest, squeeze]: number[], force: boolean): void {
    this.views.forEach((view, i) => {
      view.claimSpace(this.panels[i].layout.width, narrowest);
    });
    const widths = this.views.map((view) => view.node.clientWidth);
    this.views.forEach((view, i) => {
      if (widths[i] > 0) view.draw(this.panels[i], widths[i], squeeze, force);
    });
  }
}
