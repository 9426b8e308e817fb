// Plays build/web in Chromium, as a player does. It needs playwright-core, and chromium on the PATH.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { chromium } = require("playwright-core");

const BUILD = path.join(__dirname, "../../build");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
// With no graphics card, a frame takes about a second.
const PATIENCE = 240_000;
let server, browser, address;

before(async () => {
  server = http.createServer((request, response) => {
    const file = path.join(BUILD, "web", new URL(request.url, address).pathname.replace(/^\/game\/$/, "/game/index.html").slice(5));
    response.setHeader("Content-Type", TYPES[path.extname(file)] ?? "application/octet-stream");
    fs.readFile(file, (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  address = `http://127.0.0.1:${server.address().port}/game/`;
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
});

after(async () => {
  await browser.close();
  server.close();
});

async function open(options, graphics) {
  const page = await (await browser.newContext(options)).newPage();
  const [errors, requests] = [[], []];
  page.setDefaultTimeout(PATIENCE);
  page.on("console", (line) => (line.type() === "error" || line.text().includes("[ERROR]")) && errors.push(line.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.addInitScript((graphics) => {
    window.events = [];
    window.surefoot = { trace: (row) => ((window.row = row), window.events.push(...row.events.map((event) => event.kind))) };
    if (graphics) localStorage["Surefoot/settings.toml"] ??= `graphics = "${graphics}"`;
  }, graphics);
  const until = (holds, value) => page.waitForFunction(holds, value, { polling: 50 });
  const wait = async (seconds) => until((end) => window.row.t >= end, (await page.evaluate(() => window.row.t)) + seconds);
  return {
    page,
    errors,
    requests,
    until,
    wait,
    row: () => page.evaluate(() => window.row),
    shoot: (name) => page.screenshot({ path: path.join(BUILD, "screenshots", `${name}.png`) }),
    async start(press = () => page.click("#play")) {
      await page.goto(address);
      await press();
      await until(() => window.row?.grounded);
    },
    async type(...keys) {
      for (const key of keys) await page.keyboard.press(key);
      await wait(0.1);
    },
  };
}

const downs = (count) => Array(count).fill("ArrowDown");

test("it walks, jumps, shoots, changes level, and keeps a setting and a save", async () => {
  const game = await open({ viewport: { width: 640, height: 360 } }, "low");
  const { page } = game;
  await game.start();
  assert.deepEqual(game.requests.filter((url) => url.includes("/scenes/")).map((url) => path.basename(url)), ["playground.rgs"]);
  assert.ok(await page.evaluate(() => document.pointerLockElement));
  await page.keyboard.down("KeyW");
  await game.until(() => window.row.position[2] > 1);
  await page.keyboard.up("KeyW");
  await game.type("Space");
  await game.until(() => window.events.includes("land"));
  await game.type("KeyC");
  await game.until(() => window.row.crouched);
  await game.shoot("playground");

  // The browser's own Escape frees the pointer, and that opens the menu.
  await page.evaluate(() => Document.prototype.exitPointerLock.call(document));
  await page.waitForTimeout(1000);
  await game.wait(0.1);
  await game.type(...downs(2), "Enter", ...downs(1), "Enter");
  await game.until(() => window.row.gun && window.row.grounded && !window.row.crouched);
  await game.wait(0.5);
  await page.mouse.down();
  await game.until(() => window.row.gun.magazine < 28);
  await page.mouse.up();
  await game.wait(0.2);
  await game.shoot("range");
  const { magazine } = (await game.row()).gun;

  await game.type("Escape");
  await game.type(...downs(4), "Enter", ...downs(2), "Enter");
  await game.shoot("settings");
  await game.type("Escape", "ArrowUp", "Enter", "Enter");
  await game.until(() => localStorage["Surefoot/saves/1.save"]);

  await game.start();
  assert.match(await page.evaluate(() => localStorage["Surefoot/settings.toml"]), /invert_y = true/);
  await game.type("Escape");
  await game.type(...downs(3), "Enter");
  await game.until((magazine) => window.row.gun?.magazine === magazine, magazine);
  await page.mouse.click(320, 180);
  await game.wait(0.5);
  await page.mouse.move(320, 100);
  await game.until(() => window.row.view[1] !== 0);
  assert.ok((await game.row()).view[1] < 0, "the look is still inverted");
  assert.deepEqual(game.errors, []);
  await page.close();
});

test("every level opens, and a gamepad plays", async () => {
  const game = await open({ viewport: { width: 400, height: 240 } }, "low");
  await game.page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: "pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  await game.start();
  await game.page.evaluate(() => (window.pad.axes = [0, -1, 0, 0]));
  await game.until(() => window.row.position[2] > 1);
  await game.page.evaluate(() => (window.pad.axes = [0, 0, 0, 0]));
  for (const [index, level] of ["holdout", "valley", "run", "ruins"].entries()) {
    await game.type("Escape");
    await game.type(...downs(2), "Enter", ...downs(index + 2), "Enter");
    await game.page.waitForResponse(`**/${level}.rgs`);
    await game.page.waitForTimeout(3000);
    await game.wait(1);
    await game.shoot(level);
  }
  assert.deepEqual(game.errors, []);
  await game.page.close();
});

test("a phone plays by touch", async () => {
  const game = await open({ viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true });
  const { page } = game;
  await game.start(async () => {
    await page.waitForSelector("#play");
    await game.shoot("cover");
    await page.tap("#play");
  });
  await page.touchscreen.tap(422, 100);
  await game.wait(0.2);
  const touches = await page.context().newCDPSession(page);
  await touches.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 78, y: 295 }] });
  await touches.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 78, y: 245 }] });
  await game.until(() => window.row.position[2] > 0.5);
  await game.shoot("phone");
  assert.deepEqual(game.errors, []);
  await page.close();
});

test("no WebGL 2, or a file that fails to load, gets a message", async () => {
  const causes = [
    [(page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)), /needs WebGL 2/],
    [(page) => page.route("**/*.wasm", (route) => route.abort()), /executor_wasm_bg\.wasm could not be loaded/],
    [(page) => page.route("**/mannequin.glb", (route) => route.fulfill({ status: 404 })), /mannequin\.glb could not be loaded \(404\)/],
  ];
  for (const [spoil, message] of causes) {
    const { page } = await open({ viewport: { width: 400, height: 240 } });
    await spoil(page);
    await page.goto(address);
    assert.match(await page.locator("#message:not(:empty)").textContent(), message);
    assert.ok(await page.locator("#play").isHidden());
    await page.close();
  }
});
