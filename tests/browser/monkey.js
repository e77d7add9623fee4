// Random drags, keys, links and resizes, with a check after each.

import assert from "node:assert/strict";
import { CHAPTERS, DECKS } from "./lab.js";

const BETWEEN_RESTS = 10;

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

/** Catches what no screenshot would: text drawn on a canvas. */
function instrument() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    if (/NaN|undefined/.test(text)) console.error(`drawn: ${text} at ${location.hash}`);
    fillText.call(this, text, ...place);
  };
  window.print = () => {};
}

/** Yields the count of actions at each rest, once the page has finished its work. */
export async function* monkey(lab, count, seed) {
  const { page } = lab;
  await page.addInitScript(instrument);
  await lab.open("");
  const random = dice(seed);
  const actions = actionsOn(page, random);
  for (let done = 1; done <= count; done++) {
    await random.pick(actions)();
    const { hash, state, text, isUnmarked } = await page.evaluate(() => ({
      hash: location.hash,
      state: document.documentElement.dataset.state,
      text: document.querySelector("main").textContent,
      isUnmarked:
        document.querySelector("[data-verdict][data-stale]") && !document.querySelector("figure[data-stale]"),
    }));
    const fault = lab.faults[0] ?? `${state} ${text}`.match(/^failed.*|.{0,60}(NaN|undefined|Infinity)/)?.[0];
    assert.ok(!fault, `action ${done} at ${hash}: ${fault}`);
    assert.ok(
      !isUnmarked || hash.includes("figures="),
      `action ${done} at ${hash}: only the verdict is stale`,
    );
    if (done % BETWEEN_RESTS > 0) continue;
    if (SLOW.test(hash)) await page.$eval("#cancel", (button) => button.click());
    await lab.settled();
    // Text that is being typed is not yet a setting, and a key that is let go writes the address.
    await page.evaluate(() => [
      document.activeElement.closest("[data-box]")?.blur(),
      dispatchEvent(new Event("keyup")),
    ]);
    if (!SLOW.test(hash)) await lab.settled();
    assert.deepEqual(await lab.contradictions({ mayMove: true }), [], `after action ${done}`);
    yield done;
  }
}
