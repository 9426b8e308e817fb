"""Regenerates data/textures/: /usr/bin/python3 data/source/textures/build.py

Needs python3-numpy, python3-scipy and python3-pil.
"""

from pathlib import Path

import numpy as np
from PIL import Image

import ground
import icons
import letters
import markers
import masonry
import sky
import sprites

OUTPUT = Path(__file__).resolve().parents[2] / "textures"


def grid(size: int = 512) -> np.ndarray:
    """One square metre. Each line straddles the tile's edge, so neighbours complete it."""
    centres = np.arange(size) + 0.5

    def lines(count: int, half_width: float) -> np.ndarray:
        spacing = size / count
        distance = np.abs((centres + spacing / 2) % spacing - spacing / 2)
        coverage = np.clip(half_width + 0.5 - distance, 0, 1)
        return np.maximum.outer(coverage, coverage)

    shade = 0.96 - np.maximum(0.33 * lines(1, 4), 0.11 * lines(4, 2))
    return np.dstack([shade] * 3)


def compact(image: Image.Image) -> Image.Image:
    """A palette makes a smaller download. It is used where no pixel is then off by more than one step."""
    if image.mode != "RGB":
        return image
    indexed = image.quantize(256, method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    error = np.abs(np.asarray(indexed.convert("RGB"), dtype=int) - np.asarray(image)).max()
    return indexed if error <= 1 else image


def main() -> None:
    images = {
        "grid": grid(),
        "flash": sprites.flash(),
        "impact": sprites.impact(),
        "scorch": sprites.scorch(),
        "puff": sprites.puff(),
        "disc": sprites.disc(),
        "ring": sprites.ring(),
        "letters": letters.atlas(),
        "grass": ground.grass(),
        "forest": ground.forest(),
        "sand": ground.sand(),
        "stone": ground.stone(),
        "path": ground.path(),
        "masonry": masonry.ashlar(),
        "hit_marker": markers.hit(),
        "kill_marker": markers.kill(),
        "lock_on": markers.lock_on(),
        "damage_arc": markers.damage_arc(),
        **{f"icon_{design.__name__}": design() for design in icons.DESIGNS},
        **{f"sky_{name}": face for name, face in sky.faces().items()},
    }
    OUTPUT.mkdir(exist_ok=True)
    for name, image in images.items():
        pixels = np.round(np.clip(image, 0, 1) * 255).astype(np.uint8)
        compact(Image.fromarray(pixels)).save(OUTPUT / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
