// Playwright drives only its own build of WebKit, so the system's is driven over WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

const HOST = "127.0.0.1";

async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function request(method, address, body) {
  const response = await fetch(address, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${address}: ${value.error}: ${value.message}`);
  return value;
}

class Session {
  constructor(address) {
    this.post = (command, body) => request("POST", `${address}/${command}`, body);
    this.get = (command) => request("GET", `${address}/${command}`);
  }

  /** Calls a function in the page. Elements can be returned, and passed back in. */
  evaluate(action, ...args) {
    return this.post("execute/sync", { script: `return (${action})(...arguments)`, args });
  }

  find(selector) {
    const search = () => this.evaluate((selector) => document.querySelector(selector), selector);
    return expect.poll(search, { message: selector, timeout: 120_000 }).not.toBeNull().then(search);
  }

  /** Presses the mouse on an element's centre, moves it, and lets go. */
  async drag(selector, right, down) {
    const actions = [
      { type: "pointerMove", origin: await this.find(selector), x: 0, y: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerMove", origin: "pointer", x: right, y: down },
      { type: "pointerUp", button: 0 },
    ];
    await this.post("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async click(selector) {
    await this.post(`element/${Object.values(await this.find(selector))}/click`, {});
  }

  async type(selector, text) {
    await this.post(`element/${Object.values(await this.find(selector))}/value`, { text });
  }
}

/** Lends `use` a session on a display of its own. `folder` takes the display's temporary files. */
export async function withWebKit(driverPath, folder, use) {
  const port = await freePort();
  const display = ["--auto-servernum", "--server-args=-screen 0 1600x1200x24"];
  // In a group of its own, so that one signal stops the display, the driver and the browser.
  const driver = spawn("xvfb-run", [...display, driverPath, `--host=${HOST}`, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    // GTK would prefer a Wayland desktop to the virtual display.
    env: { ...process.env, TMPDIR: folder, GDK_BACKEND: "x11" },
  });
  try {
    const address = `http://${HOST}:${port}`;
    await expect(() => request("GET", `${address}/status`), "the driver starts").toPass({ timeout: 60_000 });
    const { sessionId } = await request("POST", `${address}/session`, { capabilities: {} });
    await use(new Session(`${address}/session/${sessionId}`));
  } finally {
    if (driver.exitCode === null) process.kill(-driver.pid);
  }
}
