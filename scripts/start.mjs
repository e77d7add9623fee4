import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { build, PAGE } from "./lib/build.mjs";
import { fail } from "./lib/shell.mjs";

const USUAL_PORT = 4173;

const port = Number(process.env.PORT || USUAL_PORT);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  fail(`PORT must be a whole number from 0 to 65535, not "${process.env.PORT}".`);
}
build();

const server = createServer(async (request, response) => {
  const isPage = ["/", "/index.html"].includes(request.url?.split("?")[0] ?? "");
  // Read on each request, so that a rebuild shows on reload.
  const page = isPage ? await readFile(PAGE).catch(() => undefined) : undefined;
  if (page)
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" });
  else response.writeHead(404);
  response.end(page ?? "Not found");
});
server.on("listening", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`\nSparsity Lab is at http://localhost:${address.port}/  (Ctrl+C stops it)`);
});
server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code === "EADDRINUSE" && !process.env.PORT) server.listen(0, "127.0.0.1");
  else fail(`Cannot serve on port ${port}: ${error.message}`);
});
server.listen(port, "127.0.0.1");
