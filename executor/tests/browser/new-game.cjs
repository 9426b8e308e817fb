// Plays the page of a project from `./dev new`, which WEB_FOLDER names, with each kind of device alone.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { Game } = require("./game.cjs");
const { openPhone } = require("./phone.cjs");

const [NEW_GAME, CONTINUE, SAVE, FIRST_SLOT] = [0, 1, 2, 0];
const [SOUTH, START, DOWN] = [0, 9, 13];

// `choose` takes a row, and the one that is selected at first.
const DEVICES = {
  keys: (game) => ({
    begin: async () => game.click(await game.centreOf("#play")),
    choose: (row, selected = 0) => game.choose(row - selected),
    openMenu: () => game.pause(),
    walk: () => game.desktop.send("keydown w"),
    stop: () => game.desktop.send("keyup w"),
  }),
  pad: async (game) => {
    await game.addPads();
    const hold = (button, axes) => game.read((button, axes) => window.press(0, button, axes), button, axes ?? [0, 0, 0, 0]);
    const tap = async (button) => {
      for (const held of [button, -1]) await hold(held).then(() => game.wait(0.3));
    };
    return {
      begin: async () => {
        // A new window's focus is in its address bar.
        await game.click([5, 5]);
        for (const held of [SOUTH, -1]) await hold(held).then(() => sleep(1500));
      },
      choose: async (row, selected = 0) => {
        for (const button of [...Array(row - selected).fill(DOWN), SOUTH]) await tap(button);
      },
      openMenu: () => tap(START),
      walk: () => hold(-1, [0, -1, 0, 0]),
      stop: () => hold(-1),
    };
  },
  touch: async (game) => {
    const phone = await openPhone(game, [640, 360]);
    return { ...phone, choose: phone.tapRow };
  },
};

for (const [name, open] of Object.entries(DEVICES)) {
  test(`by ${name}, it is begun, saved, and after a restart continued to its goal`, async (t) => {
    const game = await Game.open(t, null);
    const device = await open(game);
    const playFromTitle = async (row) => {
      await game.load();
      await device.begin();
      await game.until(() => window.row);
      await game.wait(2);
      await game.shoot(`new-game-${name}-title`);
      await device.choose(row, row);
      await game.until(() => window.row.grounded);
      await game.wait(1);
    };
    await playFromTitle(NEW_GAME);
    await device.walk();
    await game.until(() => window.row.position[2] > -13);
    await device.stop();
    await game.wait(1);
    const { position } = await game.row();
    assert.equal(await game.count("checkpoint"), 0);
    await device.openMenu();
    await device.choose(SAVE);
    await device.choose(FIRST_SLOT);
    await game.until(() => localStorage[`${surefootGameId}/saves/1.save`]);

    await playFromTitle(CONTINUE);
    (await game.row()).position.forEach((part, axis) => assert.ok(Math.abs(part - position[axis]) < 0.01));
    await device.walk();
    await game.until(() => window.events.includes("finish"));
    await device.stop();
    await game.shoot(`new-game-${name}-goal`);
    assert.deepEqual(game.errors, []);
  });
}
