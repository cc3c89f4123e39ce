/** Calls `draw` at each of the browser's draws, until the work is over or `signal` aborts. */
export async function whileWaiting<Result>(
  work: Promise<Result>,
  draw: () => void,
  signal: AbortSignal,
): Promise<Result> {
  let request = requestAnimationFrame(function again() {
    if (signal.aborted) return;
    request = requestAnimationFrame(again);
    draw();
  });
  try {
    return await work;
  } finally {
    cancelAnimationFrame(request);
  }
}
