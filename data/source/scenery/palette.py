"""The scenery's colours.

Each one in a model costs a draw call. A palette texture would need only one, but Fyrox 1.0.1 filters
embedded textures anisotropically, which is far slower on a software renderer.
"""

from finishes import Finish

MATT = 0.9

BARK = Finish("Bark", "7A5538", MATT)
WOOD = Finish("Wood", "CFA26A", MATT)
TIMBER = Finish("Timber", "654530", MATT)
NEEDLES = Finish("Needles", "2C7450", MATT)
YOUNG_NEEDLES = Finish("YoungNeedles", "43925A", MATT)
LEAVES = Finish("Leaves", "4F9A40", MATT)
YOUNG_LEAVES = Finish("YoungLeaves", "7BB948", MATT)
CACTUS = Finish("Cactus", "4E9B5E", MATT)
PINK = Finish("Pink", "F27DA6", MATT)
YELLOW = Finish("Yellow", "FFD23E", MATT)
RED = Finish("Red", "DC3E32", 0.6)

STONE = Finish("Stone", "8A8E96", MATT)
PALE_STONE = Finish("PaleStone", "A6A9AE", MATT)
DARK_STONE = Finish("DarkStone", "4C4E5A", MATT)
# A black metal reflects nothing, whereas black paint keeps a sheen.
DARKNESS = Finish("Darkness", "07070A", 1, 1)
SANDSTONE = Finish("Sandstone", "D68A52", MATT)
RED_SANDSTONE = Finish("RedSandstone", "B5623E", MATT)
PALE_SANDSTONE = Finish("PaleSandstone", "EBBE88", MATT)
CRYSTAL = Finish("Crystal", "18A8D0", 0.25, glow=0.7)
CRYSTAL_TIP = Finish("CrystalTip", "52D4EC", 0.25, glow=0.7)

LIMESTONE = Finish("Limestone", "E6D8B8", MATT)
WORN_LIMESTONE = Finish("WornLimestone", "C8B592", MATT)
MOSS = Finish("Moss", "86A84C", MATT)
BRONZE = Finish("Bronze", "B57A36", 0.5, 0.2)
GRASS = Finish("Grass", "62A644", MATT)
SAND = Finish("Sand", "E6C98A", MATT)

PLASTER = Finish("Plaster", "F2E8D2", MATT)
TILE = Finish("Tile", "C95F3C", MATT)
SLATE = Finish("Slate", "73879E", 0.7)
BOARDS = Finish("Boards", "B83C30", MATT)
DARK_BOARDS = Finish("DarkBoards", "8E2C26", MATT)
WATER = Finish("Water", "3C8FCE", 0.2)

PALE_BARK = Finish("PaleBark", "916846", MATT)
CANVAS = Finish("Canvas", "E8DCC0", MATT)
SACKING = Finish("Sacking", "C4AE80", MATT)
DARK_SACKING = Finish("DarkSacking", "AB9468", MATT)
EMBERS = Finish("Embers", "FF5A14", MATT, glow=1)
FLAME = Finish("Flame", "FFC85A", MATT, glow=1)
