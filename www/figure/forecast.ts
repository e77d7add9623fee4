// Predicting new rows, with the fit on show or with a saved model.

import type { Reply } from "../generated/engine.js";
import { showDialog } from "../ui/dialog.ts";
import { button, element, setAttribute, setText } from "../ui/dom.ts";
import { picker } from "../ui/pickers.ts";
import { fileStem, save, tableFile } from "../ui/save.ts";
import type { Actions } from "./actions.ts";
import type { MadeFile } from "./table-files.ts";

const MOST_MODEL_BYTES = 300_000_000;

export function showForecasting(actions: Actions, hasFit: boolean, saved?: File): void {
  let [model, table] = [saved, undefined as File | undefined];
  let predictions: Blob | undefined;
  let turn = 0;
  const [modelName, tableName, status] = [element("span"), element("span"), element("p", { role: "status" })];
  const offer = (): unknown =>
    predictions &&
    save(
      `${fileStem(table?.name.replace(/\.\w+$/, "") ?? "", "rows")}-predicted.csv`,
      tableFile(predictions),
    );
  const saving = button("Save the rows with their predictions", offer, { class: "primary", hidden: true });

  const predict = async (rows: File): Promise<Reply<MadeFile> | undefined> => {
    if (model && model.size > MOST_MODEL_BYTES)
      return { refusal: `${model.name}: this is too large to be a model` };
    if (model) return actions.forecast(model, rows);
    const fit = await actions.download("save");
    return fit && "value" in fit ? actions.forecast(new File([fit.value.file], "The fit"), rows) : fit;
  };
  const update = async (): Promise<void> => {
    const mine = ++turn;
    setText(
      modelName,
      model?.name ?? (hasFit ? "The fit on show, from the rows that are not held out" : "None yet"),
    );
    setText(tableName, table?.name ?? "A table with the same input columns");
    setAttribute(saving, "hidden", true);
    if (!table || !(model || hasFit)) return;
    setText(status, "Predicting…");
    const reply = await predict(table);
    if (mine !== turn) return;
    predictions = reply && "value" in reply ? reply.value.file : undefined;
    setText(
      status,
      !reply ? "Cancelled." : "value" in reply ? reply.value.notes.join(" ") : `${reply.refusal}.`,
    );
    setAttribute(status, "class", !predictions && "remark");
    setAttribute(saving, "hidden", !predictions);
  };
  const take = (files: File[], isModel: (file: File) => boolean): void => {
    for (const file of files) [model, table] = isModel(file) ? [file, table] : [model, file];
    void update();
  };

  const row = (title: string, name: HTMLElement, choose: HTMLElement): HTMLElement =>
    element("div", { class: "drop-zone" }, element("b", {}, title), name, choose);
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
    ),
    status,
    element("div", { class: "ways" }, saving),
  );
  dialog.addEventListener("drop", ({ dataTransfer }) =>
    take([...(dataTransfer?.files ?? [])], ({ name }) => /\.json$/i.test(name)),
  );
  void update();
}
