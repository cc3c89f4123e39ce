import './shell/shell.css';
import 'virtual:brand.css';
import { clientGames } from './games/index.ts';
import { installInspectorKey } from './inspect/key.ts';
import { startAudioOnGestures } from './shell/audio.ts';
import { startLanguage } from './shell/language.ts';
import { takeArrival } from './shell/portal.ts';
import { installProbe } from './shell/probe.ts';
import { Shell } from './shell/shell.ts';
import { installTestSeat } from './shell/test-seat.ts';

const shell = new Shell(clientGames);
startAudioOnGestures();
installProbe(() => shell.screen);
installTestSeat(() => shell.screen);
installInspectorKey(() => shell.screen);
void Promise.all([startLanguage(), takeArrival()]).then(() => shell.open());

if (import.meta.hot) {
  const edits = import('./dev/edits.ts').then(({ followEdits }) => followEdits(shell));
  import.meta.hot.accept(
    './games/index.ts',
    async (registry) => registry && (await edits)(registry.clientGames),
  );
}
