import assert from "node:assert/strict";
import { test } from "node:test";
import { keyOf } from "../../frontend/static/js/table/keys.js";

/** What each layout sends, and what it should mean. */
const LAYOUTS = {
  QWERTY: "D KeyD d, ? Slash ?, 3 Digit3 3, 3 Numpad3 3, ArrowUp Numpad8 arrowup",
  Russian: "в KeyD d, Г KeyU u, ц KeyW w, ? Digit7 ?",
  Greek: "δ KeyD d, ς KeyW w, Θ KeyU u",
  Arabic: "ي KeyD d, ع KeyU u, ؟ Slash ?, ٣ Digit3 3",
  AZERTY: "a KeyQ a, q KeyA q, z KeyW z, w KeyZ w, & Digit1 1, é Digit2 2, ? KeyM ?",
  Dvorak: "d KeyH d, e KeyD e, ; KeyZ ;, u KeyF u",
  "Turkish F": "ı KeyR ı, ü KeyG ü",
};

for (const [layout, presses] of Object.entries(LAYOUTS)) {
  test(`keys are understood on ${layout}`, () => {
    for (const [key, code, meant] of presses.split(", ").map((press) => press.split(" "))) {
      assert.equal(keyOf({ key, code }), meant);
    }
  });
}
