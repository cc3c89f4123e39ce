/** In a frame, a wheel that nothing here uses would scroll the page around the game. */
export function keepWheel(signal: AbortSignal): void {
  if (window.parent === window) return;
  const keep = (event: WheelEvent): void => {
    const isUsed = event.ctrlKey || event.composedPath().some((target) => canScroll(target, event.deltaY));
    if (!isUsed) event.preventDefault();
  };
  window.addEventListener('wheel', keep, { signal, passive: false });
}

function canScroll(target: EventTarget, deltaY: number): boolean {
  if (!(target instanceof Element) || !/auto|scroll/.test(getComputedStyle(target).overflowY)) return false;
  const { scrollTop, scrollHeight, clientHeight } = target;
  return (deltaY < 0 ? scrollTop : scrollHeight - clientHeight - scrollTop) >= 1;
}
