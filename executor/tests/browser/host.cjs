// Serves the built page on this machine, under a folder as most hosts do.

const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

async function openHost(folder) {
  const host = {
    folder,
    requests: [],
    // Is given each file's name, and may return "cut", "stall" or a status.
    spoil: () => undefined,
  };
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, host.address);
    if (!pathname.startsWith("/game/")) return response.writeHead(200, { "Content-Type": "text/html" }).end("Another page");
    const name = pathname.slice("/game/".length) || "index.html";
    host.requests.push(name);
    const fault = host.spoil(name);
    if (fault === "stall") return;
    if (fault === "cut") return request.socket.destroy();
    if (fault) return response.writeHead(fault).end("An error page");
    response.setHeader("Content-Type", TYPES[path.extname(name)] ?? "application/octet-stream");
    fs.readFile(path.join(folder, name), (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  host.address = `http://127.0.0.1:${server.address().port}/game/`;
  host.close = () => server.close().closeAllConnections();
  return host;
}

module.exports = { openHost };
