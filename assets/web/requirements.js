// Says so when the browser is too old for the game. It is a plain script in old syntax, since such a browser may not
// even parse the modules.

(function () {
  /** A WebAssembly module with one reference type, the newest thing that the game's own module uses. */
  const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0];
  const ADVICE =
    "This browser is too old for Powderline, which needs Safari 16, Chrome 102 or Firefox 112. " +
    "Update it, or on an iPhone or iPad update the system.";

  function isRecent() {
    try {
      // Safari before 16 does not know 'wasm-unsafe-eval', and so refuses to compile anything.
      if (window.WebAssembly) new WebAssembly.Module(new Uint8Array(PROBE));
    } catch (error) {
      console.warn(error);
      return false;
    }
    // Whatever has `inert` has all the rest that the scripts use.
    return "inert" in HTMLElement.prototype;
  }

  if (isRecent()) return;
  document.documentElement.setAttribute("data-too-old", ADVICE);
  /** @type {HTMLElement} */ (document.getElementById("trouble")).textContent = ADVICE;
})();
