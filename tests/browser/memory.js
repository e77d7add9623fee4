// What the page holds on to: in the engine, in its worker, on the script's heap and in the DOM.

/** Runs in the page, and is put before the script of each worker. */
function exposeEngine() {
  const keep = (instance) => {
    if (instance.exports?.__wbindgen_malloc) self.engine = instance.exports;
    return instance;
  };
  const { instantiate, Instance } = WebAssembly;
  WebAssembly.instantiate = (...call) => instantiate(...call).then(keep);
  WebAssembly.Instance = new Proxy(Instance, { construct: (_, call) => keep(new Instance(...call)) });
  self.Blob = new Proxy(Blob, {
    construct(Original, [parts, options]) {
      const isScript = options?.type?.includes("javascript");
      return new Original(isScript ? [`(${exposeEngine})();`, ...parts] : parts, options);
    },
  });
}

/** A module's memory never shrinks, so what is in use is found by filling the rest. */
function engineKilobytes() {
  if (!self.engine) return { used: 0, reserved: 0 };
  const [BLOCK, HEADER] = [252, 4];
  const { memory, __wbindgen_malloc: allocate, __wbindgen_free: free } = self.engine;
  const [reserved, blocks] = [memory.buffer.byteLength, []];
  while (memory.buffer.byteLength === reserved) blocks.push(allocate(BLOCK, 1));
  for (const block of blocks) free(block, BLOCK, 1);
  const used = reserved - blocks.length * (BLOCK + HEADER);
  return { used: Math.round(used / 1000), reserved: Math.round(reserved / 1000) };
}

/** To be called before the page opens. Returns a function that goes to the overview and takes a sample. */
export async function watchMemory(lab) {
  const { page } = lab;
  await page.addInitScript(`${exposeEngine}; exposeEngine()`);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  return async () => {
    await lab.open("");
    await devtools.send("HeapProfiler.collectGarbage");
    const { metrics } = await devtools.send("Performance.getMetrics");
    const metric = (wanted) => metrics.find(({ name }) => name === wanted).value;
    const engine = await page.evaluate(engineKilobytes);
    const worker = await page.workers().at(-1)?.evaluate(engineKilobytes);
    return {
      "engine kB": engine.used,
      "engine reserved kB": engine.reserved,
      "worker kB": worker?.used ?? 0,
      "worker reserved kB": worker?.reserved ?? 0,
      "heap kB": Math.round(metric("JSHeapUsedSize") / 1000),
      nodes: metric("Nodes"),
      listeners: metric("JSEventListeners"),
      workers: page.workers().length,
    };
  };
}
