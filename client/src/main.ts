import { clientGames } from './games/index.ts';
import { installProbe } from './shell/probe.ts';
import { Shell } from './shell/shell.ts';

const shell = new Shell(clientGames);
installProbe(() => shell.screen);

import.meta.hot?.accept(
  './games/index.ts',
  (registry) => registry && shell.replaceGames(registry.clientGames),
);
