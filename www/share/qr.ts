import { encode } from "uqr";
import { element } from "../ui/dom.ts";

/** Always black on white with a quiet border, as scanners need. */
export function qrCode(text: string): HTMLElement {
  let rows: boolean[][];
  try {
    rows = encode(text, { ecc: "L", border: 4 }).data;
  } catch {
    return element("p", {}, "This link is too long for a QR code.");
  }
  const side = rows.length;
  const canvas = element("canvas", {
    width: side,
    height: side,
    role: "img",
    "aria-label": "QR code of the link",
  });
  const pixels = rows.flat().flatMap((dark) => (dark ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  canvas.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), side), 0, 0);
  return canvas;
}
