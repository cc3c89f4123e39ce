import { onShortcut } from '../shell/keys.ts';
import type { Screen } from '../shell/match/match-screen.ts';

/** The inspector is downloaded when its key is first pressed. A build opens it on replays alone. */
export function installInspectorKey(screen: () => Screen): void {
  if (import.meta.hot) void import('./print-state.ts');
  onShortcut('Backquote', async () => {
    const shown = screen();
    if (shown.name === 'match' && (import.meta.hot || !shown.match.client))
      (await import('./toggle.ts')).toggleInspector(shown.match);
  });
}
