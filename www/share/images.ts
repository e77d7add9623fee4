// The engine's SVG, made whole and made into pixels.

import { element } from "../ui/dom.ts";

/** 2,640 pixels across: 300 dots an inch on a full page. */
const PNG_SCALE = 4;

/** With the page's font inside, so that it looks the same anywhere. */
export function withFont(svg: string): string {
  const rules = [...document.querySelectorAll("style")].flatMap((style) => [
    ...(style.sheet?.cssRules ?? []),
  ]);
  const face = rules.find((rule) => rule instanceof CSSFontFaceRule && rule.cssText.includes("Lab Sans"));
  return svg.replace("</title>", () => `</title>\n<style>${face?.cssText ?? ""}</style>`);
}

export async function decoded(svg: string): Promise<HTMLImageElement> {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(withFont(svg))}` });
  await image.decode();
  return image;
}

export async function png(svg: string): Promise<Blob> {
  const image = await decoded(svg);
  const canvas = element("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise<Blob | null>((done) => canvas.toBlob(done));
  if (!blob) throw new Error("the image is too large for this browser");
  return blob;
}
