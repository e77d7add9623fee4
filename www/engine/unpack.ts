// The engine travels as base64 of xz, which is half the size of gzipped base64.
// This script comes first in the page, and runs itself again as a worker, so that the engine is
// unpacked while the rest of the page is still being read.

import { XzReadableStream } from "xz-decompress";

declare global {
  var engineBytes: Promise<ArrayBuffer>;
  /** A worker needs the page's thread in order to start, so other work should wait for this. */
  var unpackingBegan: Promise<void>;
}

const BEGAN = "began";

function fromBase64(text: string): Uint8Array {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function unpack(base64: string): Promise<ArrayBuffer> {
  // A Blob's stream would make a round trip to another process.
  const source = new ReadableStream<Uint8Array>({
    start(stream): void {
      stream.enqueue(fromBase64(base64));
      stream.close();
    },
  });
  return new Response(new XzReadableStream(source)).arrayBuffer();
}

/** The worker is started before the engine has been read, and given it as soon as it has. */
function unpackBeside(script: string): Promise<ArrayBuffer> {
  const text = new Promise<string>((resolve) => {
    const isRead = (): void => {
      const engine = document.getElementById("engine");
      if (!engine?.nextElementSibling) return;
      watcher.disconnect();
      resolve(engine.textContent ?? "");
    };
    const watcher = new MutationObserver(isRead);
    watcher.observe(document.head, { childList: true });
  });
  let began = (): void => {};
  globalThis.unpackingBegan = new Promise((resolve) => {
    began = resolve;
  });
  const inWorker = new Promise<ArrayBuffer>((resolve, reject) => {
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => {
      if (data === BEGAN) began();
      else if (data) resolve(data);
      else reject();
    };
    worker.onerror = reject;
    void text.then((base64) => worker.postMessage(base64));
  });
  // Some embedding pages forbid workers.
  return inWorker.catch(() => text.then(unpack)).finally(began);
}

if (typeof document === "undefined") {
  self.onmessage = async ({ data }: MessageEvent<string>): Promise<void> => {
    postMessage(BEGAN);
    const bytes = await unpack(data).catch(() => undefined);
    postMessage(bytes, { transfer: bytes ? [bytes] : [] });
    close();
  };
} else if (typeof WebAssembly === "object") {
  globalThis.engineBytes = unpackBeside(document.currentScript?.textContent ?? "");
  // The page reports a failure itself, and may know the cause without waiting for this.
  engineBytes.catch(() => {});
}
