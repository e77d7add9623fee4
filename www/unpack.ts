// The engine travels in the page as base64 of xz, which is half the size of gzipped base64.

import { XzReadableStream } from "xz-decompress";
import { byId } from "./dom.ts";

export async function compileEngine(): Promise<WebAssembly.Module> {
  const binary = atob(byId("engine").textContent ?? "");
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) packed[i] = binary.charCodeAt(i);
  // A Blob's stream would make a round trip to another process.
  const source = new ReadableStream<Uint8Array>({
    start(stream): void {
      stream.enqueue(packed);
      stream.close();
    },
  });
  return WebAssembly.compile(await new Response(new XzReadableStream(source)).arrayBuffer());
}
