// Playing on a phone.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Game, LEVELS, MAIN } = require("./game.cjs");
const { openPhone } = require("./phone.cjs");

// The default of mouse_sensitivity.
const DEGREES_A_PIXEL = 0.12;

test("a phone plays by touch", async (t) => {
  const game = await Game.open(t);
  const { begin, openMenu, setRatio, stop, tapButton, tapRow, touch, walk } = await openPhone(game, [480, 240]);
  const scroll = async (rows) => touch(await game.menuRow(rows > 0 ? 4 : 0), await game.menuRow((rows > 0 ? 4 : 0) - rows));
  await game.load();
  await game.shoot("cover");
  await begin();
  await game.until(() => window.row?.grounded);
  await touch([240, 40]);

  await t.test("the stick walks", async () => {
    const { position } = await game.row();
    await walk();
    await game.until((from) => window.row.position[2] > from + 0.5, position[2]);
    await stop();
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
    await scroll(2);
    await tapRow(MAIN.controls - 2);
    await scroll(4);
    await tapRow(0);
    await game.shoot("phone-binding");
    await tapRow(3);
    assert.equal(await game.settings(), settings);
    await tapRow(0);
    await game.page.keyboard.press("KeyJ");
    await game.wait(0.3);
    assert.match(await game.settings(), /jump = \["KeyJ", "PadSouth"\]/);
    // The arrow beside the heading goes back.
    await touch(await game.place(40, 36));
    await scroll(-4);
  });

  await t.test("Valley has the adventurer's buttons", async () => {
    await tapRow(MAIN.levels);
    await tapRow(LEVELS.indexOf("valley"));
    await game.until(() => window.row.battery && window.row.grounded);
    await game.wait(1);
    await game.shoot("phone-valley");
    await tapButton(1, 0);
    assert.equal(await game.count("swing"), 1);
  });
  assert.deepEqual(game.errors, []);
});
