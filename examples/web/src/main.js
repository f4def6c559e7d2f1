// Starts the game, or says why it cannot run.

// A module with one function, which makes a vector: `i32.const 0`, `i8x16.splat`.
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
  11,
];

function fail(message) {
  document.body.classList.add("failed");
  document.getElementById("notice").hidden = true;
  document.getElementById("controls").disabled = true;
  Object.assign(document.getElementById("error"), { textContent: message, hidden: false });
}

addEventListener("error", (event) => fail(event.error?.message ?? event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason.message));

if (globalThis.WebAssembly?.validate(Uint8Array.from(SIMD_PROBE))) {
  import("./app.js").then(({ App }) => new App().start()).catch((error) => fail(error.message));
} else {
  fail(
    "This browser has no WebAssembly SIMD, which Swath needs. " +
      "Use a current Chrome, Edge, Firefox or Safari, with WebAssembly turned on.",
  );
}
