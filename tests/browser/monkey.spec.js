// Random drags, keys, links and resizes. `npm run monkey` makes it long.

import { CHAPTERS, DECKS, expect, test } from "./lab.js";

const ACTIONS = Number(process.env.MONKEY_ACTIONS ?? 300);
const SEED = Number(process.env.MONKEY_SEED ?? 1);
const BETWEEN_RESTS = 25;
/** Shorter runs end before every chapter has warmed up. */
const ENOUGH_FOR_MEMORY = 5000;

const SIZES = [
  [1280, 720],
  [1920, 1080],
  [1024, 768],
  [390, 844],
  [844, 390],
  [320, 480],
];
const KEYS =
  "Tab Tab Shift+Tab ArrowLeft ArrowRight ArrowUp ArrowDown Home End PageDown PageDown PageUp Escape Enter Space 1 3 r k u q ? . Control+z".split(
    " ",
  );
const VALUES = [
  "0",
  "1",
  "2",
  "0.3",
  "7",
  "-1",
  "1e-15",
  "1e15",
  "1e99",
  "inf",
  "NaN",
  "x",
  "",
  "1,2",
  "<b>",
];
const VISIT_KEYS = ["beat", "guess", "reveal", "present", "pin", "own", "variant", "sheet", "embed"];
/** These may rightly take minutes, so the monkey checks that Cancel ends them. */
const SLOW = /benchmarks|your-data|variational/;

/** Park and Miller's generator: the same run for the same seed. */
function dice(seed) {
  let state = (seed * 7919) % 2147483647 || 1;
  const share = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return { share, pick: (items) => items[Math.floor(share() * items.length)] };
}

function actionsOn(page, { share, pick }) {
  const somewhereOn = (selector) =>
    page.evaluate(
      ([selector, which, across, down]) => {
        const nodes = [...(document.querySelector("dialog") ?? document).querySelectorAll(selector)];
        const visible = nodes.filter((node) => node.checkVisibility());
        const node = visible[Math.floor(which * visible.length)];
        node?.scrollIntoView({ block: "nearest" });
        const box = node?.getBoundingClientRect();
        return box && [box.x + across * box.width, box.y + down * box.height];
      },
      [selector, share(), share(), share()],
    );
  const drag = async () => {
    const [from, right, down] = [await somewhereOn("[data-handle], [type=range], canvas"), share(), share()];
    if (!from) return;
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(from[0] + 600 * (right - 0.5), from[1] + 400 * (down - 0.5), { steps: 2 });
    await page.mouse.up();
  };
  const click = async () => {
    const at = await somewhereOn(
      "a[href^='#'], button:not(#present, [data-export$=png]), summary, [type=checkbox], [type=radio]",
    );
    if (at) await page.mouse.click(...at);
  };
  const enter = () =>
    page.evaluate(
      ([which, option, text]) => {
        const fields = document.querySelectorAll("main :is(select, [data-box]):enabled");
        const field = fields[Math.floor(which * fields.length)];
        if (field?.options) field.selectedIndex = Math.floor(option * field.options.length);
        else if (field) field.value = text;
        field?.dispatchEvent(new Event("change", { bubbles: true }));
      },
      [share(), share(), pick(VALUES)],
    );
  const key = () => page.keyboard.press(pick(KEYS));
  const link = async () => {
    const names = await page.$$eval("main [name]", (nodes) => nodes.map((node) => node.name));
    const pairs = Array.from(
      { length: pick([0, 0, 1, 3]) },
      () => `${pick([...names, ...VISIT_KEYS])}=${pick(VALUES)}`,
    );
    await page.evaluate(
      (hash) => location.assign(hash),
      `#/${pick([...CHAPTERS, ...DECKS])}?${pairs.join("&")}`,
    );
  };
  const resize = async () => {
    const [width, height] = pick(SIZES);
    // A window in full screen cannot be resized.
    await page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
    await page.setViewportSize({ width, height });
  };
  return [
    drag,
    drag,
    drag,
    drag,
    drag,
    key,
    key,
    key,
    key,
    key,
    click,
    click,
    click,
    enter,
    enter,
    link,
    link,
    resize,
  ];
}

/** Catches what no screenshot would: text drawn on a canvas, and the engine's memory. */
function instrument() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    if (/NaN|undefined/.test(text)) console.error(`drawn: ${text} at ${location.hash}`);
    fillText.call(this, text, ...place);
  };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...call) => {
    const made = await instantiate(...call);
    window.engineMemory = made.exports?.memory ?? window.engineMemory;
    return made;
  };
  window.print = () => {};
}

async function memoryAtHome(lab, devtools) {
  await lab.page.evaluate(() => document.querySelector("dialog")?.close());
  await lab.open("");
  await devtools.send("HeapProfiler.collectGarbage");
  const { metrics } = await devtools.send("Performance.getMetrics");
  const metric = (wanted) => metrics.find(({ name }) => name === wanted).value;
  const engine = await lab.page.evaluate(() => window.engineMemory.buffer.byteLength);
  return {
    engine,
    heap: metric("JSHeapUsedSize"),
    nodes: metric("Nodes"),
    listeners: metric("JSEventListeners"),
  };
}

test(`${ACTIONS} random actions from seed ${SEED} cause no error, NaN or stuck job`, async ({
  lab,
  page,
}) => {
  test.setTimeout(120_000 + 300 * ACTIONS);
  await page.addInitScript(instrument);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  await lab.open("");
  const random = dice(SEED);
  const actions = actionsOn(page, random);
  const memory = {};
  for (let done = 1; done <= ACTIONS; done++) {
    await random.pick(actions)();
    const { hash, state, text } = await page.evaluate(() => ({
      hash: location.hash,
      state: document.documentElement.dataset.state,
      text: document.querySelector("main").textContent,
    }));
    expect(`${state} ${text}`, `action ${done} at ${hash}`).not.toMatch(/^failed|NaN|undefined|Infinity/);
    if (done % BETWEEN_RESTS > 0) continue;
    if (SLOW.test(hash)) await page.$eval("#cancel", (button) => button.click());
    await lab.settled();
    if (ACTIONS >= ENOUGH_FOR_MEMORY && done % (ACTIONS / 10) === 0)
      memory[done] = await memoryAtHome(lab, devtools);
  }

  if (ACTIONS < ENOUGH_FOR_MEMORY) return;
  console.table(memory);
  const samples = Object.values(memory);
  for (const kind of Object.keys(samples[0])) {
    const peak = (from, to) => Math.max(...samples.slice(from, to).map((sample) => sample[kind]));
    expect(peak(5), `${kind} in the second half, against the first`).toBeLessThan(1.25 * peak(0, 5));
  }
});
