// Playing on a phone.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Game, LEVELS, MAIN } = require("./game.cjs");

// The default of mouse_sensitivity.
const DEGREES_A_PIXEL = 0.12;

test("a phone plays by touch", async (t) => {
  const game = await Game.open(t);
  const session = await game.page.createCDPSession();
  const setRatio = (deviceScaleFactor) =>
    session.send("Emulation.setDeviceMetricsOverride", { width: 480, height: 240, deviceScaleFactor, mobile: true });
  const finger = (type, ...places) => session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y]) => ({ x, y })) });
  const touch = async (first, ...rest) => {
    await finger("touchStart", first);
    for (const place of rest) await finger("touchMove", place);
    await finger("touchEnd");
    await game.wait(0.6);
  };
  const tapRow = async (index) => touch(await game.menuRow(index));
  const tapButton = async (column, row) => touch(await game.place(-71 - 92 * column, -186 - 92 * row));
  const openMenu = () => tapButton(1, 4);
  await setRatio(1);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  await game.load();
  await game.shoot("cover");
  await finger("touchStart", await game.centreOf("#play"));
  await finger("touchEnd");
  await game.until(() => window.row?.grounded);
  await touch([240, 40]);

  await t.test("the stick walks", async () => {
    const { position } = await game.row();
    await finger("touchStart", [48, 182]);
    await finger("touchMove", [48, 140]);
    await game.until((from) => window.row.position[2] > from + 0.5, position[2]);
    await finger("touchEnd");
  });

  await t.test("a drag turns as far at any density", async () => {
    for (const ratio of [2, 1]) {
      await setRatio(ratio);
      await game.wait(0.5);
      const [before] = (await game.row()).view;
      await touch([100, 40], [150, 40], [200, 40]);
      const turn = before - (await game.row()).view[0];
      assert.ok(Math.abs(turn - 100 * DEGREES_A_PIXEL) < 0.1, `it turned ${turn} degrees at a ratio of ${ratio}`);
    }
  });

  await t.test("a swipe scrolls the Controls page, and a tap cancels a binding", async () => {
    const settings = await game.settings();
    await openMenu();
    await tapRow(MAIN.controls);
    await touch(await game.menuRow(4), await game.menuRow(2), await game.menuRow(0));
    await tapRow(0);
    await game.shoot("phone-binding");
    await tapRow(3);
    assert.equal(await game.settings(), settings);
    await tapRow(0);
    await game.page.keyboard.press("KeyJ");
    await game.wait(0.3);
    assert.match(await game.settings(), /jump = \["KeyJ", "PadSouth"\]/);
    await touch(await game.menuRow(9), [240, 0]);
    await touch(await game.menuRow(9), [240, 0]);
    await tapRow(9);
  });

  await t.test("Valley has the adventurer's buttons", async () => {
    await tapRow(MAIN.levels);
    await tapRow(LEVELS.indexOf("valley"));
    await game.until(() => window.row.battery && window.row.grounded);
    await game.wait(1);
    await game.shoot("phone-valley");
    await tapButton(1, 0);
    assert.equal(await game.count("swing"), 1);
    await tapButton(2, 0);
    await game.shoot("phone-map");
  });
  assert.deepEqual(game.errors, []);
});
