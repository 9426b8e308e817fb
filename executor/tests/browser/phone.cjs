// Makes the page a phone's, and touches it.

// In the units of the kit's HUD: the middle of the stick and of the jump button from their corners, and how far apart buttons are.
const [STICK, JUMP, PITCH] = [[95, -191], [-44, -104], 71];

async function openPhone(game, [width, height]) {
  const session = await game.page.createCDPSession();
  const setRatio = (deviceScaleFactor) => session.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile: true });
  const finger = (type, ...places) => session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y]) => ({ x, y })) });
  const touch = async (first, ...rest) => {
    await finger("touchStart", first);
    for (const place of rest) await finger("touchMove", place);
    await finger("touchEnd");
    await game.wait(0.6);
  };
  await setRatio(1);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  return {
    setRatio,
    touch,
    begin: async () => {
      await finger("touchStart", await game.centreOf("#play"));
      await finger("touchEnd");
    },
    // Of the rows that show.
    tapRow: async (index) => touch(await game.menuRow(index)),
    tapButton: async (column, row) => touch(await game.place(JUMP[0] - PITCH * column, JUMP[1] - PITCH * row)),
    openMenu: async () => touch(await game.place(-44, 44)),
    walk: async () => {
      await finger("touchStart", await game.place(...STICK));
      await finger("touchMove", await game.place(STICK[0], STICK[1] - 75));
    },
    stop: () => finger("touchEnd"),
  };
}

module.exports = { openPhone };
