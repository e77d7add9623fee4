// Shares a projector's screen between a step's prose and its figure, which gets all that the prose can spare.

/** In pixels of a 1280×720 screen. */
interface Arrangement {
  /**
   * `strip`: prose and controls lie under the figure. `column`: both stand beside it.
   * `split`: the prose stands beside it, and the controls under it. `alone`: there is no figure.
   */
  place: "strip" | "column" | "split" | "alone";
  type: number;
  /** Of displayed formulas. */
  formula: number;
  /** Of the column, in per cent. */
  width?: number;
}

/** The share of the height that a strip may take. A lone panel needs height more than width. */
const TALLEST_STRIP = { one: 0.12, two: 0.32 };

function beside(place: Arrangement["place"], type: number, formula: number, widths: number[]): Arrangement[] {
  return widths.map((width) => ({ place, type, formula, width }));
}

/** The best first. */
const WITH_FIGURE: Arrangement[] = [
  { place: "strip", type: 23, formula: 30 },
  { place: "strip", type: 20, formula: 28 },
  ...beside("column", 23, 30, [27, 30]),
  ...beside("column", 20, 28, [27, 30, 33]),
  ...beside("column", 18, 26, [30, 33]),
  ...beside("split", 18, 26, [30, 33, 36]),
  ...beside("column", 20, 26, [38, 44]),
  ...beside("split", 18, 24, [40, 45, 50]),
  ...beside("split", 18, 20, [45, 50]),
  ...beside("split", 16, 18, [50]),
];
const WITHOUT_FIGURE: Arrangement[] = [33, 30, 27, 24, 21, 18, 16].map((type) => ({
  place: "alone",
  type,
  formula: 1.3 * type,
}));

function arrange(bench: HTMLElement, { place, type, formula, width }: Arrangement): void {
  bench.dataset.room = place;
  for (const [name, value] of Object.entries({ type, formula, width: `${width ?? 0}%` }))
    bench.style.setProperty(`--${name}`, String(value));
}

function isCramped(bench: HTMLElement): boolean {
  return [bench, ...bench.querySelectorAll(".telling, .equation")].some(
    (box) =>
      box.scrollWidth > box.clientWidth + 1 ||
      (!box.matches(".equation") && box.scrollHeight > box.clientHeight + 1),
  );
}

/** Takes the first arrangement in which nothing scrolls. In the last, what is still too long does. */
export function shareRoom(bench: HTMLElement, panels: number): void {
  const isStripTall = (): boolean => {
    const below = bench.getBoundingClientRect().bottom;
    const strip = below - (bench.querySelector(".stage")?.getBoundingClientRect().bottom ?? 0);
    return strip > TALLEST_STRIP[panels > 1 ? "two" : "one"] * bench.clientHeight;
  };
  for (const arrangement of panels > 0 ? WITH_FIGURE : WITHOUT_FIGURE) {
    arrange(bench, arrangement);
    if (!isCramped(bench) && !(arrangement.place === "strip" && isStripTall())) return;
  }
}
