// Runs in the browser, and posts what it finds to browser.test.js.
async function findings() {
  const { drawOnCanvas, init } = await import("jounce");
  await init();
  const scenes = await import("./scenes.js");
  const hashes = Object.entries(scenes).map(([name, build]) => [name, String(build().stateHash())]);

  const context = document.querySelector("canvas").getContext("2d");
  drawOnCanvas(scenes.machine(), context, { center: { x: 0, y: 4 }, pixelsPerUnit: 30 });
  // The first part is a ball that turns on the spot, at (-11, 3).
  const alphas = [3.2, 4].map(
    (y) => context.getImageData(450 - 11 * 30 - 5, 180 - (y - 4) * 30, 1, 1).data[3],
  );
  return { hashes, alphas, picture: context.canvas.toDataURL() };
}

const report = await findings().catch((error) => ({ error: String(error) }));
await fetch("report", { method: "POST", body: JSON.stringify(report) });
