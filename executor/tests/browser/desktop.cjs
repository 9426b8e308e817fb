// Chromium in a window on an X server of its own, so that tabs, focus and keys are real.

const { execFile, execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const { promisify } = require("node:util");
const puppeteer = require("puppeteer-core");

// Small enough for a good frame rate with no graphics card.
const WINDOW = [500, 340];
// Puppeteer would keep a hidden tab running as a player's browser does not.
const KEEPS_AWAKE = ["--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding"];

async function openDesktop() {
  // A server resets when its last client leaves, and would drop a window manager that is still connecting.
  const server = spawn("Xvfb", ["-noreset", "-displayfd", "1", "-screen", "0", "1280x800x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const env = { ...process.env, DISPLAY: `:${String(await once(server.stdout, "data")).trim()}`, WAYLAND_DISPLAY: "" };
  const manager = spawn("openbox", { env, stdio: "ignore" });
  const tool = async (program, words) => (await promisify(execFile)(program, words, { env })).stdout.trim();
  const send = (events) => tool("xdotool", events.split(" "));
  const stop = () => [manager, server].forEach((child) => child.kill());
  process.on("exit", stop);
  while (!(await send("get_num_desktops").catch(() => ""))) await sleep(100);
  const browser = await puppeteer.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    env,
    headless: false,
    pipe: true,
    defaultViewport: null,
    timeout: 0,
    protocolTimeout: 0,
    ignoreDefaultArgs: [...KEEPS_AWAKE, "--enable-automation"],
    args: [
      ...["--no-sandbox", "--test-type", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
      ...[`--window-size=${WINDOW}`, "--window-position=0,0", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    ],
  });
  return {
    browser,
    // Takes xdotool's commands.
    send,
    photograph: (file) => tool("import", ["-window", "root", file]),
    close: () => browser.close().finally(stop),
  };
}

module.exports = { openDesktop };
