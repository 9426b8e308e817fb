#!/usr/bin/env python3
"""Takes the README's pictures and clips from the committed scenarios. Run it from the project's root.

It needs Xvfb, xdotool, ImageMagick and faketime. Names given as arguments limit what is made.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

OUTPUT = Path(__file__).parent
EXECUTOR = Path(os.environ.get("CARGO_TARGET_DIR", "target")) / "debug" / "executor"
# A scenario, and the second of it to show.
STILLS = {
    "playground": ("playground", 0.4),
    "range": ("range", 0.4),
    "holdout": ("holdout", 43.5),
    "valley": ("valley", 19.0),
    "cave": ("valley", 53.0),
    "run": ("run", 8.2),
    "ruins": ("ruins", 0.9),
    "ledge": ("ruins", 35.0),
    "planet": ("ruins", 70.0),
    "keep": ("keep", 19.0),
    "arena": ("arena", 5.0),
    "players": ("holdout_4", 17.0),
    "title": ("title", 4.0),
    "korean": ("korean", 8.0),
    "phone": ("holdout", 43.5),
}
# What a picture has in its settings file.
SETTINGS = {"korean": 'language = "ko"', "phone": "on_screen_controls = true\ntext_size = 1.3"}
# Each part is a scenario, and the seconds of it to show.
CLIPS = {
    "clip": [("playground", 2.6, 4.6), ("holdout", 42.5, 44.5), ("ruins", 21.9, 26.4), ("valley", 17.6, 20.0), ("run", 7.6, 9.9)],
    "fight": [("fight", 0.9, 7.2)],
}
FRAME_RATE = 12
# The game's clock runs this much slower while it is filmed, so that a software renderer keeps up.
SLOW_MOTION = 8
FAST_FORWARD = 10


class Game:
    """A scenario playing in a window."""

    def __init__(self, folder: Path, name: str, size: tuple[int, int], own_settings: str) -> None:
        self.trace, self.clock = folder / "trace.jsonl", folder / "clock"
        self.trace.write_text("")
        self.clock.write_text("+0")
        settings = folder / "surefoot" / "settings.toml"
        settings.parent.mkdir(exist_ok=True)
        settings.write_text(f"control_hints = false\n{own_settings}\n")
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
        clock = {"FAKETIME_TIMESTAMP_FILE": str(self.clock), "FAKETIME_NO_CACHE": "1", "FAKETIME_XRESET": "1"}
        scenario = next(path for path in (OUTPUT / f"{name}.json", Path(f"data/scenarios/{name}.json")) if path.exists())
        self.process = subprocess.Popen(
            [EXECUTOR, "--scenario", scenario, "--trace", self.trace],
            env={**os.environ, **clock, "LD_PRELOAD": str(library), "XDG_CONFIG_HOME": str(folder)},
            stdout=subprocess.DEVNULL,
        )
        self.window = subprocess.check_output(["xdotool", "search", "--sync", "--onlyvisible", "--name", "Surefoot"], text=True).strip()
        self.size = size

    def seconds(self) -> float:
        if self.process.poll() is not None:
            sys.exit("the scenario ended too soon")
        with self.trace.open("rb") as trace:
            trace.seek(max(0, self.trace.stat().st_size - 20_000))
            rows = trace.read().split(b"\n")[1:-1]
        return json.loads(rows[-1])["t"] if rows else 0.0

    def resize(self, width: int, height: int) -> None:
        subprocess.run(["xdotool", "windowsize", self.window, str(width), str(height)], check=True)

    def wind_to(self, second: float) -> None:
        """Plays fast in a tiny window until shortly before, and then in slow motion."""
        self.resize(96, 54)
        self.clock.write_text(f"+0 x{FAST_FORWARD}")
        while self.seconds() < second - 1.0:
            time.sleep(0.02)
        self.clock.write_text(f"+0 x{1 / SLOW_MOTION}")
        self.resize(*self.size)
        while self.seconds() < second:
            time.sleep(0.02)

    def capture(self, path: Path) -> None:
        subprocess.run(["import", "-window", self.window, "-quality", "85", path], check=True)


@contextmanager
def playing(folder: Path, name: str, size: tuple[int, int], settings: str = "") -> Iterator[Game]:
    game = Game(folder, name, size, settings)
    try:
        yield game
    finally:
        game.process.terminate()
        game.process.wait()


def film(folder: Path, clip: str) -> None:
    frames: list[Path] = []
    for name, start, end in CLIPS[clip]:
        with playing(folder, name, (560, 315)) as game:
            game.wind_to(start)
            began = time.monotonic()
            for frame in range(round((end - start) * FRAME_RATE)):
                time.sleep(max(0.0, began + frame * SLOW_MOTION / FRAME_RATE - time.monotonic()))
                frames.append(folder / f"{len(frames)}.ppm")
                game.capture(frames[-1])
    subprocess.run(["convert", "-delay", f"1x{FRAME_RATE}", *frames, "-quality", "55", OUTPUT / f"{clip}.webp"], check=True)


def main() -> None:
    subprocess.run(["cargo", "build", "--bin", "executor"], check=True)
    wanted = sys.argv[1:] or [*STILLS, *CLIPS]
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"], stdout=subprocess.PIPE, text=True)
    try:
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        with tempfile.TemporaryDirectory() as folder:
            for picture in filter(wanted.__contains__, STILLS):
                name, second = STILLS[picture]
                with playing(Path(folder), name, (960, 540), SETTINGS.get(picture, "")) as game:
                    game.wind_to(second)
                    game.capture(OUTPUT / f"{picture}.jpg")
            for clip in filter(wanted.__contains__, CLIPS):
                film(Path(folder), clip)
    finally:
        server.terminate()


if __name__ == "__main__":
    main()
