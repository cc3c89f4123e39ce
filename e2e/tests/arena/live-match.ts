import type { LiveMatch } from '../../support/live-match.ts';

export default { isPlayedByKeys: true, fewestColours: 11, isSlow: true } satisfies LiveMatch;
