// Plays build/web, or the folder that WEB_FOLDER names, as a player does. It needs puppeteer-core, chromium, Xvfb,
// openbox, xdotool and ImageMagick.

const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { openDesktop } = require("./desktop.cjs");
const { openHost } = require("./host.cjs");

const BUILD = path.join(__dirname, "../../../build");
// Software rendering on a busy machine can be very slow.
const PATIENCE = 180_000;
// The rows of the menu's pages, in a game with no saves.
const MAIN = { resume: 0, restart: 1, levels: 2, save: 3, online: 4, settings: 5, controls: 6 };
const LEVELS = ["playground", "range", "holdout", "valley", "run", "ruins", "keep", "arena", "arena_teams"];

// Runs in the page, before the game.
function watchGame(scene) {
  Object.assign(window, { events: [], weaponChanges: 0 });
  const trace = (row) => {
    if (row.gun?.reserve !== window.row?.gun?.reserve) window.weaponChanges++;
    window.row = row;
    if (!row.paused) window.events.push(...row.events.map((event) => event.kind));
  };
  window.surefoot = { trace, scene: scene ?? undefined };
  // The page's script gives the id, which names the place of the settings.
  let id;
  const set = (given) => {
    id = window.otherId ?? given;
    localStorage[`${id}/settings.toml`] ??= 'graphics = "low"';
  };
  Object.defineProperty(window, "surefootGameId", { get: () => id, set });
}

class Game {
  errors = [];

  // It is closed when the test ends. With a scene of null, it starts at its title.
  static async open(test, scene = "data/scenes/playground.rgs") {
    const game = new Game();
    game.host = await openHost(process.env.WEB_FOLDER ?? path.join(BUILD, "web"));
    test.after(() => game.host.close());
    game.desktop = await openDesktop();
    test.after(() => game.desktop.close());
    [game.page] = await game.desktop.browser.pages();
    game.page.setDefaultTimeout(PATIENCE);
    game.page.on("console", (line) => (line.type() === "error" || line.text().includes("[ERROR]")) && game.errors.push(line.text()));
    game.page.on("pageerror", (error) => game.errors.push(error.message));
    await game.page.evaluateOnNewDocument(watchGame, scene);
    return game;
  }

  // A browser lists a pad only from its first press on.
  addPads() {
    return this.page.evaluateOnNewDocument(() => {
      window.pads = [null, null];
      window.rumbles = [];
      navigator.getGamepads = () => window.pads;
      window.press = (index, held, axes = [0, 0, 0, 0]) => {
        const buttons = Array.from({ length: 17 }, (_, button) => ({ pressed: button === held, value: Number(button === held) }));
        const vibrationActuator = { playEffect: async () => window.rumbles.push(index) };
        window.pads[index] = { id: "pad", index, connected: true, mapping: "standard", axes, buttons, vibrationActuator };
      };
    });
  }

  async load() {
    await this.page.goto(this.host.address);
    await this.until(() => !document.getElementById("play").hidden);
  }

  async start() {
    await this.load();
    await this.click(await this.centreOf("#play"));
    await this.until(() => window.row?.grounded && document.pointerLockElement);
    await this.wait(0.5);
  }

  read(value, ...given) {
    return this.page.evaluate(value, ...given);
  }

  row() {
    return this.read(() => window.row);
  }

  count(kind) {
    return this.read((kind) => window.events.filter((event) => event === kind).length, kind);
  }

  settings() {
    return this.read(() => localStorage[`${surefootGameId}/settings.toml`]);
  }

  async waitFor(what, holds) {
    for (const end = Date.now() + PATIENCE; !(await holds()); await sleep(50)) {
      if (Date.now() < end) continue;
      await this.shoot("failure");
      throw new Error(`waited in vain for ${what}\n${this.errors.join("\n")}`);
    }
  }

  // `holds` runs in the page.
  until(holds, ...given) {
    return this.waitFor(holds, () => this.read(holds, ...given));
  }

  // The game's clock runs in a pause too.
  async wait(seconds) {
    await this.until((end) => window.row.t >= end, (await this.row()).t + seconds);
  }

  async type(...keys) {
    await this.desktop.send(`key ${keys.join(" ")}`);
    await this.wait(0.3);
  }

  centreOf(selector) {
    return this.read((selector) => {
      const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, selector);
  }

  // A place in the page, given in the units of the kit's layouts from its left and top or, if negative, its right and bottom.
  place(across, down) {
    return this.read(
      (across, down) => {
        const scale = Math.min(Math.max(Math.min(innerWidth / 960, innerHeight / 720), 0.8), innerWidth / 440, innerHeight / 440);
        return [across * scale + (across < 0 ? innerWidth : 0), down * scale + (down < 0 ? innerHeight : 0)];
      },
      across,
      down,
    );
  }

  // Of the rows that show. A low window has five.
  menuRow(index) {
    return this.place(120, 110 + 56 * index);
  }

  async click([x, y], times = 1) {
    const [left, top] = await this.read(() => {
      const border = (outerWidth - innerWidth) / 2;
      return [screenX + border, screenY + outerHeight - innerHeight - border];
    });
    await this.desktop.send(`mousemove ${Math.round(left + x)} ${Math.round(top + y)} click --repeat ${times} --delay 120 1`);
  }

  // The cursor is taken off the menu, where it would choose a row.
  async pause() {
    await this.desktop.send("key Escape");
    await this.until(() => window.row.paused && !document.pointerLockElement);
    await this.desktop.send("mousemove 1200 700");
    await this.wait(0.3);
    await this.type("Escape");
    await this.type("Escape");
    await this.until(() => window.row.paused && !document.pointerLockElement);
  }

  // Goes down so many rows and chooses, on one page of the menu after another.
  async choose(...rows) {
    await this.type(...rows.flatMap((row) => [...Array(row).fill("Down"), "Return"]));
  }

  async chooseLevel(name) {
    await this.pause();
    await this.choose(MAIN.levels, LEVELS.indexOf(name));
  }

  // Each level begins at another place.
  async playLevel(name) {
    const { position } = await this.row();
    await this.chooseLevel(name);
    await this.until((old) => window.row.position?.some((part, axis) => Math.abs(part - old[axis]) > 1), position);
    await this.wait(1);
  }

  async shoot(name) {
    fs.mkdirSync(path.join(BUILD, "screenshots"), { recursive: true });
    // The screen lags behind the page.
    await sleep(1000);
    await this.desktop.photograph(path.join(BUILD, "screenshots", `${name}.png`));
  }
}

module.exports = { Game, MAIN, LEVELS };
