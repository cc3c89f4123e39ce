import type { GameEntry } from '@lockstep-arena/client';

/** Every game's controls and view. The first is the one that a link without `game=` plays. */
export const clientGames: readonly GameEntry[] = [
  {
    game: { id: 'arena' },
    title: 'Arena',
    tagline: 'Fight your friends, or stand together against a horde of thousands.',
    download: () => import('./arena/index.ts'),
    pages: [
      {
        id: 'editor',
        title: 'Map editor',
        download: () => import('./arena/editor/index.ts'),
        opens: { what: 'a map', file: /"lockstep-arena-map"/i, fragment: /[#&]map=/ },
      },
    ],
  },
  {
    game: { id: 'sumo' },
    title: 'Sumo',
    tagline: 'Push the others off the ring.',
    download: () => import('./sumo/index.ts'),
  },
  {
    game: { id: 'outposts' },
    title: 'Outposts',
    tagline: 'Hold the outposts, raise an army, and take the other bases.',
    download: () => import('./outposts/index.ts'),
  },
  {
    game: { id: 'crateball' },
    title: 'Crateball',
    tagline: 'Two teams kick a big ball through towers of crates.',
    download: () => import('./crateball/index.ts'),
  },
];
