// Downloads the game behind a progress bar, starts it on a click, and does for it what only a page can.

const PROGRAM = "pkg/executor_wasm_bg.wasm";
// The program's share of the bar. The rest is the first level's, whose size is known only as its files are asked for.
const PROGRAM_SHARE = 0.6;

const [cover, progress, play, message] = ["cover", "progress", "play", "message"].map((id) => document.getElementById(id));
const download = window.fetch.bind(window);

function fail(text) {
  message.textContent ||= text;
  [cover.hidden, progress.hidden, play.hidden] = [false, true, true];
  document.exitPointerLock?.();
}

async function get(path) {
  const response = await download(path).catch(() => undefined);
  if (!response?.ok) {
    fail(`${path} could not be loaded (${response?.status ?? "no connection"}). Reload the page to try again.`);
    throw new Error(`${path} could not be loaded`);
  }
  return response;
}

async function getProgram(size) {
  let loaded = 0;
  const count = (chunk, stream) => {
    loaded += chunk.length;
    if (size) progress.value = (PROGRAM_SHARE * loaded) / size;
    stream.enqueue(chunk);
  };
  return new Response((await get(PROGRAM)).body.pipeThrough(new TransformStream({ transform: count }))).arrayBuffer();
}

// The engine takes an error page for the file that it asked for, and asks for import options that most files lack.
function watchFiles(sizes) {
  let [asked, loaded] = [0, 0];
  window.fetch = async (path, options) => {
    if (typeof path !== "string" || !path.startsWith("data/")) return download(path, options);
    if (path.endsWith(".options") && !(sizes ? path in sizes : (await download(path)).ok)) throw new Error("no options");
    const size = sizes?.[path] ?? 1;
    asked += size;
    const response = new Response(await (await get(path)).arrayBuffer());
    loaded += size;
    // Each file may name more, so the bar holds some back.
    progress.value = Math.max(progress.value, PROGRAM_SHARE + ((1 - PROGRAM_SHARE) * loaded) / (asked + 2e6));
    return response;
  };
}

// A browser lets sound start only on a click.
function watchSound() {
  const contexts = [];
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      contexts.push(this);
    }
  };
  return () => contexts.forEach((context) => context.resume());
}

// A browser locks the pointer only on a click, and keeps the Escape that frees it from the game.
function watchPointer(canvas) {
  let isWanted = false;
  const [lock, unlock] = [canvas.requestPointerLock?.bind(canvas), document.exitPointerLock?.bind(document)];
  const tryLock = () => document.pointerLockElement || lock?.()?.catch(() => {});
  canvas.requestPointerLock = () => {
    isWanted = true;
    tryLock();
  };
  document.exitPointerLock = () => {
    isWanted = false;
    unlock?.();
  };
  canvas.addEventListener("pointerdown", (event) => isWanted && event.pointerType === "mouse" && tryLock());
  const openMenu = () => {
    for (const type of isWanted && !document.pointerLockElement ? ["keydown", "keyup"] : []) {
      canvas.dispatchEvent(new KeyboardEvent(type, { code: "Escape", key: "Escape" }));
    }
  };
  // Some browsers do pass the key on, so the game is given a moment to let go by itself.
  document.addEventListener("pointerlockchange", () => document.pointerLockElement || setTimeout(openMenu, 300));
  return tryLock;
}

function fitToPage(canvas) {
  const fit = () => {
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  };
  new ResizeObserver(fit).observe(canvas);
  canvas.addEventListener("webglcontextlost", () => fail("The browser has stopped the game's graphics. Reload the page."));
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return fail("This game needs WebGL 2, which this browser lacks or has turned off.");
  }
  const sizes = await download("files.json").then((response) => response.json()).catch(() => undefined);
  const [game, program] = await Promise.all([import("./pkg/executor_wasm.js"), getProgram(sizes?.[PROGRAM])]);
  await game.default({ module_or_path: program });
  watchFiles(sizes);
  const startSound = watchSound();
  // The game calls these. It also calls `trace`, if a page has one, with each tick's row.
  window.surefoot = {
    ...window.surefoot,
    fail,
    ready: () =>
      new Promise((begin) => {
        const canvas = document.querySelector("canvas");
        const lockPointer = watchPointer(canvas);
        fitToPage(canvas);
        [progress.hidden, play.hidden] = [true, Boolean(message.textContent)];
        play.onclick = (event) => {
          cover.hidden = true;
          canvas.focus();
          startSound();
          if (event.pointerType !== "touch") lockPointer();
          begin();
        };
        play.focus();
      }),
  };
  game.main();
}

start().catch((error) => fail(`The game could not start: ${error.message}`));
