// Leaving the game for another tab, window or page, and what the browser does to its window.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { Game } = require("./game.cjs");

const TAB_CHANGES = Number(process.env.TAB_CHANGES ?? 200);

async function resume(game) {
  await game.desktop.send("key Return");
  await game.until(() => !window.row.paused);
}

// The canvas has a pixel for each of the screen's.
function fitsPage() {
  const canvases = document.querySelectorAll("canvas");
  const [{ width, height }] = canvases;
  return canvases.length === 1 && Math.hypot(width - innerWidth * devicePixelRatio, height - innerHeight * devicePixelRatio) < 3;
}

test(`${TAB_CHANGES} changes of tab leave it alive and paused`, async (t) => {
  const game = await Game.open(t);
  await game.desktop.browser.newPage();
  await game.page.bringToFront();
  await game.start();
  for (let change = 0; change < TAB_CHANGES; change++) {
    // The key falls at another point of a frame each time.
    await sleep((change * 7) % 50);
    await game.desktop.send("key ctrl+Tab");
    // A freed cursor goes back to where it was taken, and would choose a row of the menu there.
    await game.until(() => document.hidden && !document.pointerLockElement);
    await game.desktop.send("mousemove 1200 700 key ctrl+Tab");
    await game.until(() => !document.hidden && document.hasFocus());
    await game.wait(0.1);
    assert.ok((await game.row()).paused, `after change ${change + 1}`);
    await resume(game);
  }
  assert.deepEqual(game.errors, []);
});

test("it comes through what the browser does", async (t) => {
  const game = await Game.open(t);
  const { page, desktop } = game;
  await game.start();
  const window_ = await desktop.send("getactivewindow");

  await t.test("after Back and a new size it has one canvas, and Escape pauses", async () => {
    const { t: played } = await game.row();
    await game.read(() => void location.assign("/elsewhere"));
    await page.waitForFunction(() => location.pathname === "/elsewhere");
    await desktop.send("mousemove 1200 700 key alt+Left");
    await page.waitForFunction(() => location.pathname === "/game/");
    await game.wait(0.2);
    assert.ok((await game.row()).paused && (await game.row()).t > played, "it is the same game");
    const width = await game.read(() => innerWidth);
    await desktop.send(`windowsize ${window_} 560 360`);
    await game.until((width) => innerWidth > width, width);
    await game.until(fitsPage);
    // The cursor was freed over another row, which Enter would choose.
    await game.click(await game.menuRow(0));
    await game.until(() => !window.row.paused && document.pointerLockElement);
    await game.shoot("after-back");
    await game.pause();
  });

  await t.test("the canvas follows the pixel ratio", async () => {
    const [width, height] = await game.read(() => [innerWidth, innerHeight]);
    const session = await page.createCDPSession();
    for (const deviceScaleFactor of [2, 1.5, 1]) {
      await session.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile: false });
      await game.until((ratio) => devicePixelRatio === ratio, deviceScaleFactor);
      await game.until(fitsPage);
    }
    await session.send("Emulation.clearDeviceMetricsOverride");
    for (const [keys, isZoomed] of [["ctrl+plus", true], ["ctrl+0", false]]) {
      await desktop.send(`key ${keys}`);
      await game.until((isZoomed) => devicePixelRatio > 1 === isZoomed, isZoomed);
      await game.wait(0.2);
      await game.until(fitsPage);
    }
    await resume(game);
  });

  await t.test("Holdout waits while another window has the focus", async () => {
    await game.playLevel("holdout");
    const other = await desktop.browser.newPage({ type: "window", windowBounds: { left: 700, top: 0, width: 500, height: 300 } });
    await game.until(() => window.row.paused && !document.hasFocus());
    await game.wait(1);
    // The click that brings the focus back is on Resume.
    await game.click(await game.menuRow(0));
    await game.until(() => document.hasFocus());
    await game.wait(0.5);
    assert.ok((await game.row()).paused);
    await other.close();
  });

  await t.test("F11, F5 and Ctrl+R are the browser's", async () => {
    for (const isFull of [true, false]) {
      await desktop.send("key F11");
      await game.until((isFull) => (innerWidth === screen.width) === isFull, isFull);
    }
    for (const keys of ["F5", "ctrl+r"]) {
      await Promise.all([page.waitForNavigation(), desktop.send(`key ${keys}`)]);
      if (keys === "F5") await game.start();
    }
  });
  assert.deepEqual(game.errors, []);
});
