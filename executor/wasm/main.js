// Downloads the game behind a progress bar, starts it on a click, and does for it what only a page can.

const PROGRAM = "pkg/executor_wasm_bg.wasm";
// The program's share of the bar. The rest is the first level's, whose size is known only as its files are asked for.
const PROGRAM_SHARE = 0.6;
// Downloads are given up after so many seconds in which nothing has arrived.
const STALL_SECONDS = 20;
// After Escape, a browser refuses the pointer for a little less than this, in milliseconds.
const LOCK_REST = 1500;
// An Escape this close to the loss of the pointer is the one that freed it, in milliseconds.
const SAME_ESCAPE = 100;

const [cover, progress, play, message] = ["cover", "progress", "play", "message"].map((id) => document.getElementById(id));
const download = window.fetch.bind(window);
const sounds = [];
let hasBegun = false;
let quietSeconds = 0;

// The package has put the page's words here, from the game's language files.
const languages = globalThis.surefootWords ?? {};
const matching = (code) => Object.keys(languages).find((own) => own.split("-")[0] === code.split("-")[0]);
const language = [storedLanguage(), ...navigator.languages].map((code) => (code in languages ? code : matching(code))).find(Boolean) ?? "en";

function storedLanguage() {
  try {
    return /^language = "(.*)"/m.exec(localStorage.getItem(`${globalThis.surefootGameId}/settings.toml`))?.[1] ?? "";
  } catch {
    return "";
  }
}

function say(key, values = {}) {
  return (languages[language]?.[key] ?? `${key} ${Object.values(values)}`).replace(/\{\$(\w+)\}/g, (_, name) => values[name]);
}

function fail(text) {
  message.textContent ||= text;
  [cover.hidden, progress.hidden, play.hidden] = [false, true, true];
  document.exitPointerLock?.();
  sounds.forEach((sound) => sound.suspend());
}

// Once the game is playing, it shows a notice of its own and goes on.
async function get(path, onBytes = () => {}) {
  const stall = new AbortController();
  const timer = setInterval(() => quietSeconds >= STALL_SECONDS && stall.abort(), 1000);
  let cause = say("page-no-connection");
  quietSeconds = 0;
  const count = (chunk, stream) => {
    quietSeconds = 0;
    onBytes(chunk.length);
    stream.enqueue(chunk);
  };
  try {
    const response = await download(path, { signal: stall.signal });
    if (response.ok) return await new Response(response.body.pipeThrough(new TransformStream({ transform: count }))).arrayBuffer();
    cause = response.status;
  } catch {
    // It is reported below.
  } finally {
    clearInterval(timer);
  }
  if (!hasBegun) fail(say("page-no-file", { file: path, cause }));
  throw new Error(`${path} could not be loaded (${cause})`);
}

function getProgram(size) {
  let loaded = 0;
  return get(PROGRAM, (count) => {
    loaded += count;
    if (size) progress.value = (PROGRAM_SHARE * loaded) / size;
  });
}

// The engine takes an error page for the file that it asked for, and asks for import options that most files lack.
function watchFiles(sizes) {
  let [asked, loaded] = [0, 0];
  window.fetch = async (path, options) => {
    if (typeof path !== "string" || !path.startsWith("data/")) return download(path, options);
    if (path.endsWith(".options") && !(sizes ? path in sizes : (await download(path)).ok)) throw new Error("no options");
    const size = sizes?.[path] ?? 1;
    asked += size;
    const response = new Response(await get(path));
    loaded += size;
    // Each file may name more, so the bar holds some back.
    progress.value = Math.max(progress.value, PROGRAM_SHARE + ((1 - PROGRAM_SHARE) * loaded) / (asked + 2e6));
    return response;
  };
}

const crash = (cause) => fail(say("page-stopped", { cause }));

// A panic is reported by the game. Running out of memory or stack, or an exception that passes through it, ends it too.
function watchCrashes() {
  const report = (error) => crash(error.message);
  addEventListener("error", ({ error }) => /wasm-function/.test(error?.stack) && report(error));
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && report(reason));
}

// A browser lets sound start only on a click, and may stop it while the player is away.
function watchSound() {
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      sounds.push(this);
    }
  };
  for (const type of ["click", "pointerup", "keydown"]) {
    addEventListener(type, () => cover.hidden && sounds.forEach((sound) => sound.state === "running" || sound.resume()));
  }
}

// A browser shows a gamepad only once a button on it is down, and gilrs takes what is down at first sight for no press.
function watchGamepads() {
  const getGamepads = navigator.getGamepads?.bind(navigator);
  const seen = new Set();
  const atRestAtFirst = (pad) => {
    if (!pad || seen.has(pad.index)) return pad;
    seen.add(pad.index);
    const { id, index, connected, mapping, axes, buttons } = pad;
    return { id, index, connected, mapping, axes: axes.map(() => 0), buttons: buttons.map(() => ({ pressed: false, value: 0 })) };
  };
  if (getGamepads) navigator.getGamepads = () => Array.from(getGamepads(), atRestAtFirst);
}

// winit keeps every key from the browser. The game still hears these, but for those with Command, which never come up.
function shareKeys() {
  const share = (event) => {
    const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !["Control", "Alt", "Meta"].includes(event.key);
    if (isShortcut || /^(F\d+|Browser\w+)$/.test(event.code)) event.preventDefault = () => {};
    if (isShortcut && event.metaKey) event.stopPropagation();
  };
  addEventListener("keydown", share, true);
}

// The game pauses when its canvas loses the focus.
function watchLeaving() {
  // The engine would make a second canvas when Back returns to the page. The first is still good, so it is not told.
  for (const type of ["pagehide", "pageshow"]) {
    addEventListener(type, (event) => event.persisted && event.stopImmediatePropagation());
  }
  // A phone can hide a page and leave it the focus.
  document.addEventListener("visibilitychange", () => {
    if (cover.hidden) document.querySelector("canvas")[document.hidden ? "blur" : "focus"]();
  });
}

// A browser locks the pointer only after a click or a key, and frees it on Escape without asking the game.
function watchPointer(canvas) {
  const [request, exit] = [canvas.requestPointerLock?.bind(canvas), document.exitPointerLock?.bind(document)];
  let [isWanted, isTouch, isBarred, lostAt] = [false, false, !request, -Infinity];
  let retry;
  // The release of Escape would free the pointer again, and so open the menu that its press has closed.
  let isEscapeDown = false;
  const isMissed = () => isWanted && !isTouch && !document.pointerLockElement;
  const tryLock = () => isMissed() && !isEscapeDown && request?.()?.catch(() => {});
  // Where the pointer cannot be had at all, as in some frames, the mouse plays without it.
  const tryAgain = () => {
    tryLock();
    retry = setTimeout(() => ([isBarred, retry] = [isBarred || isMissed(), undefined]), LOCK_REST);
  };
  canvas.requestPointerLock = () => {
    isWanted = true;
    tryLock();
  };
  document.exitPointerLock = () => {
    isWanted = false;
    exit?.();
  };
  const onPress = (event) => {
    isTouch = event.pointerType !== "mouse";
    isEscapeDown = false;
    if (isMissed()) retry ??= setTimeout(tryAgain, LOCK_REST);
    tryLock();
  };
  addEventListener("pointerdown", onPress, true);
  const onKey = (event) => {
    // Some browsers pass that Escape on, and it would close the menu that it has opened.
    if (event.code === "Escape" && (event.repeat || Math.abs(event.timeStamp - lostAt) < SAME_ESCAPE)) event.stopPropagation();
    isEscapeDown = event.code === "Escape";
    tryLock();
  };
  const onRelease = (event) => {
    if (event.code !== "Escape") return;
    isEscapeDown = false;
    tryLock();
  };
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", onRelease, true);
  document.addEventListener("pointerlockchange", (event) => {
    if (document.pointerLockElement) {
      clearTimeout(retry);
      [isBarred, retry] = [false, undefined];
      if (!isWanted) exit();
    } else if (isWanted) {
      lostAt = event.timeStamp;
      canvas.blur();
      if (!document.hidden) canvas.focus();
    }
  });
  window.surefoot.isPointerLoose = () => !document.pointerLockElement && !isTouch && !isBarred;
}

// Returns what the game calls before each frame, with the size that it draws.
function watchSize() {
  // winit then measures the canvas as it does the pointer, by the pixel ratio. The two differ in a browser's device mode.
  delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  let ratio = devicePixelRatio;
  return (width, height) => {
    const canvas = document.querySelector("canvas");
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    // No event tells of a new ratio there, so the canvas is changed by a hair to have it measured again.
    if (ratio !== devicePixelRatio) canvas.classList.toggle("nudged");
    ratio = devicePixelRatio;
  };
}

// Waits for the player, and returns whether they came by touch.
function ready(takesPointer) {
  const canvas = document.querySelector("canvas");
  watchPointer(canvas);
  canvas.addEventListener("webglcontextlost", () => fail(say("page-no-graphics")));
  [progress.hidden, play.hidden] = [true, Boolean(message.textContent)];
  play.focus();
  return new Promise((begin) => {
    play.onclick = ({ pointerType }) => {
      cover.hidden = hasBegun = true;
      canvas.focus();
      if (takesPointer) canvas.requestPointerLock();
      begin(pointerType === "touch");
    };
    // A gamepad can press it too. That counts as the button comes up, or the title would take the press as well.
    let wasDown = false;
    const poll = () => {
      const isDown = Array.from(navigator.getGamepads?.() ?? []).some((pad) => pad?.buttons.some((button) => button.pressed));
      if (wasDown && !isDown && !play.hidden) play.click();
      wasDown = isDown;
      if (!hasBegun) requestAnimationFrame(poll);
    };
    poll();
  });
}

async function start() {
  document.documentElement.lang = language;
  play.textContent = say(matchMedia("(pointer: coarse)").matches ? "page-tap" : "page-play");
  if (!document.createElement("canvas").getContext("webgl2")) {
    return fail(say("page-no-webgl"));
  }
  setInterval(() => quietSeconds++, 1000);
  const sizes = await download("files.json").then((response) => response.json()).catch(() => undefined);
  const [game, program] = await Promise.all([import("./pkg/executor_wasm.js"), getProgram(sizes?.[PROGRAM])]);
  await game.default({ module_or_path: program });
  watchFiles(sizes);
  watchCrashes();
  watchSound();
  watchGamepads();
  shareKeys();
  watchLeaving();
  // The game calls these. It also calls `trace`, if a page has one, with each tick's row.
  // What follows the # is sent to no web server, so a link's password is in no log.
  const invitation = new URLSearchParams(location.hash.slice(1));
  const keyboard = await navigator.keyboard?.getLayoutMap?.().catch(() => undefined);
  const files = Object.keys(sizes ?? {});
  window.surefoot = { ...window.surefoot, fail, crash, ready, invitation, keyboard, files, resize: watchSize() };
  game.main();
}

start().catch((error) => fail(say("page-no-start", { cause: error.message })));
