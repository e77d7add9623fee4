// Serves one HTML file to this machine alone.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

const USUAL_PORT = 4173;

/**
 * @param {string} page the file's path
 * @param {string | undefined} wanted a port as the user typed it; without one, any free port will do
 * @returns {Promise<string>} the address
 */
export async function serve(page, wanted) {
  if (wanted !== undefined && !(/^\d{1,5}$/.test(wanted) && Number(wanted) <= 65535)) {
    throw new Error(`The port must be a whole number from 0 to 65535, not "${wanted}".`);
  }
  const server = createServer(async (request, response) => {
    const isPage = ["/", "/index.html"].includes(request.url?.split("?")[0] ?? "");
    // Read on each request, so that a rebuild shows on reload.
    const html = isPage ? await readFile(page).catch(() => undefined) : undefined;
    const headers = { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" };
    response.writeHead(html ? 200 : 404, headers).end(html ?? "Not found");
  });
  return new Promise((resolve, reject) => {
    server.on("listening", () => {
      const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve(`http://localhost:${port}/`);
    });
    server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
      if (error.code === "EADDRINUSE" && wanted === undefined) server.listen(0, "127.0.0.1");
      else reject(new Error(`Cannot serve on port ${wanted ?? USUAL_PORT}: ${error.message}`));
    });
    server.listen(Number(wanted ?? USUAL_PORT), "127.0.0.1");
  });
}
