// What the player is told when something goes wrong.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Game } = require("./game.cjs");

async function assertMessage(game, words) {
  await game.until(() => document.getElementById("message")?.textContent);
  assert.match(await game.read(() => document.getElementById("message").textContent), words);
  assert.deepEqual(await game.read(() => ["cover", "play"].map((id) => document.getElementById(id).hidden)), [false, true]);
}

test("a game that cannot start says why", async (t) => {
  const game = await Game.open(t);
  const causes = [
    [".wasm", "cut", /executor_wasm_bg\.wasm could not be loaded \(no connection\)/],
    ["mannequin.glb", 404, /mannequin\.glb could not be loaded \(404\)/],
  ];
  for (const [file, fault, words] of causes) {
    game.host.spoil = (name) => name.endsWith(file) && fault;
    await game.page.goto(game.host.address);
    await assertMessage(game, words);
  }
  await game.page.evaluateOnNewDocument(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await game.page.goto(game.host.address);
  await assertMessage(game, /needs WebGL 2/);
});

test("play goes on after a failed download, but a panic says that it has stopped", async (t) => {
  const game = await Game.open(t);
  await game.start();
  const faults = {
    "no network": () => "cut",
    "a host that never answers": () => "stall",
    "the level, but none of its parts": (name) => !name.includes("/scenes/") && 503,
    "all but its models": (name) => name.endsWith(".glb") && "cut",
  };
  for (const [what, spoil] of Object.entries(faults)) {
    await t.test(what, async () => {
      const [{ position }, jumps] = [await game.row(), await game.count("jump")];
      [game.host.spoil, game.host.requests.length] = [spoil, 0];
      await game.chooseLevel("valley");
      await game.waitFor("the download", () => game.host.requests.includes("data/scenes/valley.rgs"));
      await game.waitFor("a jump", () => game.type("space").then(async () => (await game.count("jump")) > jumps));
      await game.shoot("failed-download");
      assert.ok(await game.read(() => document.getElementById("cover").hidden));
      assert.equal((await game.row()).position[2].toFixed(1), position[2].toFixed(1));
    });
  }

  await t.test("the level opens whole once the network is back", async () => {
    const failed = game.host.requests.filter((name) => name.endsWith(".glb")).at(-1);
    [game.host.spoil, game.host.requests.length, game.errors.length] = [() => undefined, 0, 0];
    await game.playLevel("valley");
    await game.shoot("after-failed-download");
    assert.ok(game.host.requests.includes(failed));
    assert.deepEqual(game.errors, []);
  });

  await t.test("a panic", async () => {
    // winit panics if it cannot ask for a frame.
    await game.read(() => {
      window.requestAnimationFrame = () => {
        throw new Error("no frames");
      };
    });
    await assertMessage(game, /The game has stopped.*panicked/s);
    await game.shoot("panic");
  });
});
