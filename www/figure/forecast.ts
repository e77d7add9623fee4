// Predicting new rows, with the fit on show or with a saved model.

import { showDialog } from "../ui/dialog.ts";
import { button, element, setAttribute, setText } from "../ui/dom.ts";
import { picker } from "../ui/pickers.ts";
import { fileStem, save } from "../ui/save.ts";
import type { Actions } from "./actions.ts";
import { RowsToPredict } from "./new-rows.ts";
import { notesPart, remark } from "./remarks.ts";
import { type MadeFile, refused, typed } from "./table-files.ts";
import { pasteBox, transferred } from "./transfers.ts";

const MOST_MODEL_BYTES = 300_000_000;

export const isModel = ({ name }: File): boolean => /\.json$/i.test(name);

export function showForecasting(actions: Actions, hasFit: boolean, saved?: File): void {
  let model = saved;
  let rows: RowsToPredict | undefined;
  let predictions: Blob | undefined;
  let turn = 0;
  const accept = (key: string, value: string): void => rows?.accept(key, value);
  const [modelName, tableName, reading] = [
    element("span"),
    element("span"),
    element("div", { hidden: true }),
  ];
  const [outcome, notes] = [element("div", { class: "outcome" }), notesPart(accept)];
  const offer = (): unknown => {
    const name = `${fileStem(rows?.file.name.replace(/\.\w+$/, "") ?? "", "rows")}-predicted.csv`;
    return predictions && save(name, typed(name, predictions));
  };
  const saving = button("Save the rows with their predictions", offer, { class: "primary" });

  const show = (made: MadeFile | string): void => {
    const { file, report } = typeof made === "string" ? { file: undefined, report: undefined } : made;
    const { refusal } = report ?? {};
    const words = typeof made === "string" ? made : made.report.summary;
    predictions = refusal ? undefined : file;
    outcome.replaceChildren(refusal ? remark({ ...refusal, after: `${refusal.after}.` }, accept) : words);
    outcome.classList.toggle("remark", refusal !== undefined);
    notes.update(report?.notes ?? []);
    setAttribute(saving, "hidden", !predictions);
  };
  const predict = async (rows: RowsToPredict): Promise<MadeFile | undefined> => {
    if (model && model.size > MOST_MODEL_BYTES)
      return refused(`${model.name}: this is too large to be a model`);
    if (model) return rows.predict(model);
    const fit = await actions.download("save");
    return fit && !fit.report.refusal ? rows.predict(new File([fit.file], "The fit")) : fit;
  };
  const update = async (refusal?: string): Promise<void> => {
    const mine = ++turn;
    setText(
      modelName,
      model?.name ?? (hasFit ? "The fit on show, from the rows that are not held out" : "None yet"),
    );
    setText(tableName, rows?.file.name ?? "A table with the same input columns");
    if (refusal) return show(refused(refusal));
    if (!rows || !(model || hasFit)) return show("");
    show("Predicting…");
    const made = await predict(rows);
    if (mine === turn) show(made ?? "Cancelled.");
  };
  const take = (files: File[], isSavedModel: (file: File) => boolean): void => {
    model = files.findLast(isSavedModel) ?? model;
    const table = files.findLast((file) => !isSavedModel(file));
    if (table) {
      rows?.dispose();
      rows = new RowsToPredict(actions.engine, table, update);
      reading.replaceChildren(rows.node);
      reading.hidden = false;
    }
    if (files.length > 0) void update();
  };

  const row = (title: string, name: HTMLElement, ...ways: HTMLElement[]): HTMLElement =>
    element("div", { class: "given" }, element("div", {}, element("b", {}, title), name), ...ways);
  const dialog = showDialog(
    "forecast",
    "Predict new rows",
    row(
      "Model",
      modelName,
      picker({ label: "Open a saved one", name: "saved-model" }, (files) => take(files, () => true)),
    ),
    row(
      "Rows",
      tableName,
      picker({ label: "Choose a file", name: "new-rows" }, (files) => take(files, () => false)),
      pasteBox("Paste the rows"),
    ),
    element("div", { role: "status" }, outcome, notes.node),
    reading,
    element("div", { class: "ways" }, saving),
  );
  // A paste goes to the body unless a box has the focus.
  const open = new AbortController();
  for (const type of ["drop", "paste"] as const)
    addEventListener(type, (event) => take(transferred(event), isModel), { signal: open.signal });
  addEventListener("dragover", (event) => event.preventDefault(), { signal: open.signal });
  dialog.addEventListener("close", () => {
    open.abort();
    rows?.dispose();
  });
  void update();
}
