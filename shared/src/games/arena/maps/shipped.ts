import cloister from './cloister.json' with { type: 'json' };
import crater from './crater.json' with { type: 'json' };
import { mapOfFile } from './file.ts';
import gorge from './gorge.json' with { type: 'json' };
import keep from './keep.json' with { type: 'json' };
import type { ArenaMap } from './pieces.ts';

/** By the name that a link gives, as `set.map=NAME`. The first is the default. */
export const SHIPPED_MAPS: Readonly<Record<string, ArenaMap>> = {
  keep: mapOfFile(keep),
  gorge: mapOfFile(gorge),
  cloister: mapOfFile(cloister),
  crater: mapOfFile(crater),
};
