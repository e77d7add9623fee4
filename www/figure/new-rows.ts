// One file of rows to predict, with the controls that say how it is read.

import type { Engine } from "../engine/engine.ts";
import { type Control, checkSize, type Group, NewRows, type Widget } from "../generated/engine.js";
import { element, list, type Part } from "../ui/dom.ts";
import { menuPart, spellingsPart } from "./reading.ts";
import { type MadeFile, makeFile, refused } from "./table-files.ts";

export class RowsToPredict {
  readonly node: HTMLElement;
  private reading: NewRows | undefined = new NewRows();
  private readonly controls: Record<"plain" | "folded", Part<Control[]>>;
  private accepted = 0;

  /** `changed` is told the reason if a control's text is refused. */
  constructor(
    private readonly engine: Engine,
    readonly file: File,
    private readonly changed: (refusal?: string) => void,
  ) {
    const controls = (): Part<Control[]> =>
      list(
        element("div", { class: "fields" }),
        ({ key }) => key,
        (control) => this.controlPart(control),
      );
    const { plain, folded } = { plain: controls(), folded: controls() };
    this.controls = { plain, folded };
    const fold = element("details", {}, element("summary", {}, "Read as"), folded.node);
    this.node = element("div", { class: "new-rows" }, plain.node, fold);
    this.show();
  }

  set(key: string, text: string): boolean {
    return this.edit((reading) => reading.set(key, text));
  }

  readonly accept = (key: string, value: string): void => {
    this.edit((reading) => reading.accept(key, value));
  };

  edits(): number {
    return this.accepted;
  }

  /** Nothing, if it was cancelled. */
  async predict(model: File): Promise<MadeFile | undefined> {
    const { engine, file } = this;
    const tooLarge = this.use(() => checkSize(file.size));
    if (tooLarge) return refused(`${file.name}: ${tooLarge}`);
    const request = this.use((reading) => reading.job(model.name, model.size, file.name));
    const made = request && (await makeFile(engine, request, new Blob([model, file])));
    if (made?.report.sheets.length) this.use((reading) => reading.setSheets(made.report.sheets));
    this.show();
    return made;
  }

  dispose(): void {
    this.use((reading) => reading.free());
    this.reading = undefined;
  }

  private use<Result>(work: (reading: NewRows) => Result): Result | undefined {
    const { reading } = this;
    return reading && this.engine.guarded(() => work(reading));
  }

  private edit(change: (reading: NewRows) => string | undefined): boolean {
    const refusal = this.use(change);
    if (refusal === undefined) {
      this.accepted++;
      this.show();
    }
    this.changed(refusal);
    return refusal === undefined;
  }

  private show(): void {
    const groups: Group[] = this.use((reading) => reading.groups()) ?? [];
    const of = (folded: boolean): Control[] =>
      groups.filter((group) => group.folded === folded).flatMap((group) => group.controls);
    this.controls.plain.update(of(false));
    this.controls.folded.update(of(true));
  }

  private controlPart(control: Control): Part<Control> {
    const part = (control.widget.kind === "menu" ? menuPart : spellingsPart)(control, this) as Part<Widget>;
    part.node.classList.add("control", control.widget.kind);
    return { node: part.node, update: ({ widget }) => part.update(widget) };
  }
}
