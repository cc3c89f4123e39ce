declare global {
  interface Window {
    isPainting?: boolean;
  }
}

/**
 * Runs in the page. The view still makes every draw, but WebGL fills in no pixels until `isPainting` is set.
 * Without a GPU, those pixels are most of what a page costs.
 */
export function skipPainting(): void {
  const calls = WebGL2RenderingContext.prototype as unknown as Record<string, (...values: unknown[]) => void>;
  for (const name of [
    'clear',
    'drawArrays',
    'drawArraysInstanced',
    'drawElements',
    'drawElementsInstanced',
  ]) {
    const paint = calls[name];
    calls[name] = function (...values) {
      if (window.isPainting) paint.apply(this, values);
    };
  }
}
