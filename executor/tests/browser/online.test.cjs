// A page that joins a desktop's game by a link.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { Game } = require("./game.cjs");

const ROOT = path.join(__dirname, "../../..");

// Its own player walks to and fro.
function startHost(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "surefoot-"));
  const input = Array.from({ length: 600 }, (_, turn) => ({ at: turn * 1.5, move: [turn % 2 ? 0.4 : -0.4, 0] }));
  const [scenario, trace] = ["host.json", "trace.jsonl"].map((name) => path.join(folder, name));
  fs.writeFileSync(scenario, JSON.stringify({ version: 1, seconds: 900, scene: "data/scenes/range.rgs", presentation: false, input }));
  const program = path.join(process.env.CARGO_TARGET_DIR ?? path.join(ROOT, "target"), "debug/executor");
  const flags = ["--host", "127.0.0.1:0", "--password", "open sesame", "--name", "Desk", "--headless", "--scenario", scenario, "--trace", trace];
  const child = spawn(program, flags, { cwd: ROOT, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => (child.kill(), fs.rmSync(folder, { recursive: true })));
  const host = { log: "", row: () => JSON.parse(fs.readFileSync(trace, "utf8").split("\n").at(-2)) };
  child.stdout.on("data", (text) => (host.log += text));
  return host;
}

test("a link joins a desktop host, and a hidden tab comes back as the same player", async (t) => {
  const [game, host] = [await Game.open(t), startHost(t)];
  await game.waitFor("the host", () => /Hosting on (\S+)\n/.test(host.log));
  game.host.address += `#join=${host.log.match(/Hosting on (\S+)/)[1]}&password=open+sesame&name=Web`;
  await game.start();
  await game.until(() => window.row.others?.[0]?.position && window.row.grounded);
  const [first] = (await game.row()).others[0].position;
  await game.until((first) => Math.abs(window.row.others[0].position[0] - first) > 0.5, first);

  const start = (await game.row()).position;
  await game.desktop.send("keydown s");
  await game.until((start) => Math.hypot(...window.row.position.map((part, axis) => part - start[axis])) > 2, start);
  await game.desktop.send("keyup s");
  const agrees = async () => {
    const [own, real] = [(await game.row()).position, host.row().others[0]?.position];
    return real && Math.hypot(...own.map((part, axis) => part - real[axis])) < 0.01;
  };
  await game.wait(2);
  await game.waitFor("the two to agree", agrees);
  const place = (await game.row()).position;
  assert.ok(Math.hypot(...place.map((part, axis) => part - start[axis])) > 0.5);
  await game.shoot("online");

  const other = await game.desktop.browser.newPage();
  await game.waitFor("the host to miss the page", () => host.log.includes("Web left"));
  await other.close();
  await game.page.bringToFront();
  await game.waitFor("the page to come back", () => host.log.includes("Web is back"));
  await game.wait(3);
  await game.waitFor("the two to agree again", agrees);
  (await game.row()).position.forEach((part, axis) => assert.ok(Math.abs(part - place[axis]) < 0.01));
  assert.deepEqual(game.errors, []);
});
