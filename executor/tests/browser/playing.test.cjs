// Playing by keys, mouse and gamepad.

const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { Game, LEVELS, MAIN } = require("./game.cjs");

test("it walks, jumps, shoots, changes level, and keeps a setting and a save", async (t) => {
  const game = await Game.open(t);
  const { send } = game.desktop;
  await game.start();
  assert.deepEqual(game.host.requests.filter((name) => name.includes("/scenes/")).map((name) => path.basename(name)), ["playground.rgs"]);
  await send("keydown w");
  await game.until(() => window.row.position[2] > -9);
  await send("keyup w");
  await game.type("space");
  await game.until(() => window.events.includes("jump") && window.row.grounded);
  await game.type("c");
  await game.until(() => window.row.crouched);
  await game.shoot("playground");

  await game.playLevel("range");
  await game.until(() => document.pointerLockElement);
  await send("mousedown 1");
  await game.until(() => window.row.gun.magazine < 28);
  await send("mouseup 1");
  await game.wait(0.5);
  const { magazine } = (await game.row()).gun;

  await game.pause();
  await game.choose(MAIN.settings, 3);
  await game.shoot("settings");
  await game.type("Escape", "Up", "Up", "Return", "Return");
  await game.until(() => Object.keys(localStorage).some((key) => key.endsWith("/1.save")));

  await game.start();
  assert.match(await game.settings(), /invert_y = true/);
  await game.pause();
  await game.choose(3);
  await game.until((magazine) => window.row.gun?.magazine === magazine && document.pointerLockElement, magazine);
  await game.wait(1);
  const pitch = (await game.row()).view[1];
  await send("mousemove_relative -- 0 -20 sleep 0.2 mousemove_relative -- 0 -20");
  await game.until((pitch) => window.row.view[1] < pitch, pitch);
  assert.deepEqual(game.errors, []);
});

test("it has no debug keys, saves past a damaged file in full storage, and shares nothing with another game", async (t) => {
  const game = await Game.open(t);
  const keys = () => game.read(() => Object.keys(localStorage).filter((key) => key.endsWith(".save")).sort());
  const save = async () => {
    await game.pause();
    await game.choose(MAIN.save, 0);
    await game.until(() => localStorage[`${surefootGameId}/saves/1.save`]?.length > 1000);
  };
  await game.start();
  await game.type("k", "F3");
  assert.equal((await game.row()).health, 100);
  await game.shoot("no-overlay");

  const folder = await game.read(() => `${surefootGameId}/saves`);
  await game.read((folder) => {
    localStorage[`${folder}/1.save`] = "SUREFOOT, cut short";
    const old = `${folder}/2.set-aside-1.save`;
    localStorage[old] = "";
    for (let size = 1 << 23; size > 50; size >>= 1) {
      try {
        localStorage[old] += "x".repeat(size - 50) + "y".repeat(50);
        localStorage.spare = "x".repeat(50);
      } catch {}
    }
    delete localStorage.spare;
  }, folder);
  await save();
  const first = await keys();
  assert.deepEqual(first.map((key) => key.replace(/\d{9,}\.save/, "")), [`${folder}/1.save`, `${folder}/1.set-aside-`]);

  const kept = await game.read((key) => localStorage[key], first[0]);
  await game.page.evaluateOnNewDocument(() => (window.otherId = "other"));
  await game.start();
  await save();
  assert.deepEqual(await keys(), [...first, "other/saves/1.save"].sort());
  assert.equal(await game.read((key) => localStorage[key], first[0]), kept);
});

test("a long press of Escape closes the menu for good", async (t) => {
  const game = await Game.open(t);
  await game.start();
  await game.desktop.send("key Escape");
  await game.until(() => window.row.paused);
  // After a rest and a key, a browser gives the pointer back with no click.
  await game.desktop.send("sleep 2 key Down keydown Escape sleep 0.5 keyup Escape");
  await game.wait(1);
  assert.deepEqual(await game.read(() => [window.row.paused, Boolean(document.pointerLockElement)]), [false, true]);
});

test("every level opens", async (t) => {
  const game = await Game.open(t);
  await game.start();
  for (const level of ["holdout", "valley", "run", "range", "ruins", "keep", "arena", "arena_teams"]) {
    await game.chooseLevel(level);
    await game.waitFor(level, () => game.host.requests.some((name) => name.endsWith(`/${level}.rgs`)));
    await game.page.waitForNetworkIdle();
    await game.wait(1.5);
    await game.shoot(level);
  }
  assert.equal(game.host.requests.filter((name) => /\/scenes\/\w+\.rgs$/.test(name)).length, LEVELS.length);
  assert.deepEqual(game.errors, []);
});

test("the devices work", async (t) => {
  const game = await Game.open(t);
  const { page, desktop } = game;
  await game.addPads();
  await game.start();

  await t.test("after Escape has closed the menu, a click only takes the pointer", async () => {
    await desktop.send("key Escape");
    await game.until(() => window.row.paused);
    // A browser hands the pointer back by itself for some seconds after a key or a click, and each reading counts as one.
    await desktop.send("sleep 6 key Escape sleep 3");
    assert.deepEqual(await game.read(() => [window.row.paused, Boolean(document.pointerLockElement)]), [false, false]);
    await game.shoot("click-to-play");
    await game.click(await game.place(-300, 220));
    await game.until(() => document.pointerLockElement);
    await game.wait(0.5);
    assert.equal(await game.count("shot"), 0);
    await desktop.send("click 1");
    await game.until(() => window.events.includes("shot"));
  });

  await t.test("each notch of a wheel changes weapon", async () => {
    for (const deltaY of [100, 4, undefined]) {
      await game.read(() => (window.weaponChanges = 0));
      for (let notch = 0; notch < 3; notch++) {
        await (deltaY ? page.mouse.wheel({ deltaY }) : desktop.send("click 5"));
        await game.until((count) => window.weaponChanges > count, notch);
      }
      await game.wait(0.5);
      assert.equal(await game.read(() => window.weaponChanges), 3);
    }
  });

  await t.test("a double click chooses once", async () => {
    await game.pause();
    const settings = await game.settings();
    await game.click(await game.menuRow(MAIN.levels), 2);
    await game.wait(1);
    await game.shoot("double-click-levels");
    assert.ok((await game.row()).paused && !game.host.requests.some((name) => name.endsWith("holdout.rgs")));
    await game.type("Escape");
    await game.choose(MAIN.controls - MAIN.levels);
    await game.wait(1);
    await game.click(await game.menuRow(4), 2);
    await game.wait(1);
    assert.equal(await game.settings(), settings);
    await game.type("j");
    assert.match(await game.settings(), /jump = \["KeyJ", "PadSouth"\]/);
    await game.type("Escape", "Escape");
  });

  await t.test("Start on a new pad joins, its stick walks, and a shot shakes it", async () => {
    await game.read(() => window.press(0, 9));
    await game.until(() => window.row.players?.[0].grounded);
    // It starts with the first player's view, which the mouse may have turned.
    const [{ position, view }] = (await game.row()).players;
    const yaw = (view[0] * Math.PI) / 180;
    await game.read(() => window.press(0, undefined, [0, -1, 0, 0]));
    await game.until(([fromX, , fromZ], yaw) => {
      const [x, , z] = window.row.players[0].position;
      return (x - fromX) * Math.sin(yaw) + (z - fromZ) * Math.cos(yaw) > 1;
    }, position, yaw);
    await game.read(() => window.press(0, 7));
    await game.until(() => window.rumbles.includes(0));
  });
  assert.deepEqual(game.errors, []);
});

test("a sword attack is drawn with no error", async (t) => {
  const game = await Game.open(t);
  const { send } = game.desktop;
  await game.start();
  // Its pad is ahead and to the right.
  await send("keydown d");
  await game.until(() => window.row.position[0] < -8.3);
  await send("keyup d keydown w");
  await game.until(() => !window.row.gun);
  await send("keyup w");
  await game.wait(1);
  // The game is held still as the strike ends, so that the picture has the trail.
  await game.read(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => (window.row.attack?.phase === "recovery" ? 0 : request(draw));
  });
  await send("click 1");
  await game.until(() => window.row.attack?.phase === "recovery");
  await game.shoot("duelist");
  // A shader that does not compile for WebGL is an error.
  assert.deepEqual(game.errors, []);
});
