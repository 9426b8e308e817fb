// What a first visit downloads.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { gzipSync } = require("node:zlib");
const { Game } = require("./game.cjs");

for (const [language, words] of [["en-GB", "Click to play"], ["ko-KR", "클릭하여 시작"]]) {
  test(`the title in ${language} is under 9 MB away`, async (t) => {
    const game = await Game.open(t, null);
    await game.page.evaluateOnNewDocument((code) => {
      Object.defineProperties(navigator, { language: { value: code }, languages: { value: [code] } });
    }, language);
    await game.load();
    assert.equal(await game.read(() => document.getElementById("play").textContent), words);
    await game.click(await game.centreOf("#play"));
    await game.until(() => window.row);
    await game.page.waitForNetworkIdle();
    await game.wait(1);
    await game.shoot(`title-${language}`);
    assert.ok(await game.read(() => !document.pointerLockElement && !window.row.paused));

    const names = game.host.requests;
    const files = names.map((name) => fs.readFileSync(path.join(game.host.folder, name)));
    const [program, fetched] = [Math.max(...files.map((it) => it.length)), files.reduce((sum, it) => sum + gzipSync(it).length, 0)];
    t.diagnostic(`The program is ${program} bytes, and ${files.length} files are ${fetched} bytes gzipped.`);
    assert.ok(program < 18 * 2 ** 20 && fetched < 9e6);
    assert.equal(names.some((name) => name.endsWith(".font")), language === "ko-KR");
    assert.deepEqual(game.errors, []);
  });
}
