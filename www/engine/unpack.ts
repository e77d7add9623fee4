// The engine travels as base64 of gzip. This runs as soon as that has been read.

declare global {
  var engineBytes: Promise<ArrayBuffer>;
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

async function unpack(base64: string): Promise<ArrayBuffer> {
  // A Blob's stream would make a round trip to another process.
  const source = new ReadableStream<BufferSource>({
    start(stream): void {
      stream.enqueue(fromBase64(base64));
      stream.close();
    },
  });
  return new Response(source.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

globalThis.engineBytes = unpack(document.getElementById("engine")?.textContent ?? "");
// The page reports a failure itself, and may know the cause without waiting for this.
engineBytes.catch(() => {});

export {};
