// The desktop's window on X11, among other programs.

import { join } from "node:path";
import { test } from "node:test";
import { assertTakesDrops } from "./support/drag.js";
import { scratch, startDisplay, startGame } from "./support/programs.js";
import { inSweep } from "./support/waiting.js";

test("a course dragged from a file manager opens, and a folder does no harm", inSweep, async (t) => {
  const display = await startDisplay(t);
  const settings = scratch(t);
  const game = startGame(t, ["--size=320x200", "--quality=low"], { display, settings });
  await display.window();
  await assertTakesDrops(t, display, game, join(settings, "powderline"));
});
