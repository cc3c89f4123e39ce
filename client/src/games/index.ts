import type { GameEntry } from '@lockstep-arena/client';

/** Every game's controls and view. The first is the one that a link without `game=` plays. */
export const clientGames: readonly GameEntry[] = [
  {
    game: { id: 'arena' },
    title: { en: 'Arena', zh: '竞技场' },
    tagline: {
      en: 'Fight your friends, or stand together against a horde of thousands.',
      zh: '与朋友对战，或并肩抵挡成千上万的怪潮。',
    },
    modes: {
      deathmatch: { en: 'Deathmatch', zh: '混战' },
      teams: { en: 'Teams', zh: '团队战' },
      horde: { en: 'Horde', zh: '怪潮' },
    },
    download: () => import('./arena/index.ts'),
    pages: [
      {
        id: 'editor',
        title: { en: 'Map editor', zh: '地图编辑器' },
        download: () => import('./arena/editor/index.ts'),
        opens: { what: { en: 'a map', zh: '地图' }, file: /"lockstep-arena-map"/i, fragment: /[#&]map=/ },
      },
    ],
  },
  {
    game: { id: 'sumo' },
    title: { en: 'Sumo', zh: '相扑' },
    tagline: { en: 'Push the others off the ring.', zh: '把对手推出擂台。' },
    download: () => import('./sumo/index.ts'),
  },
  {
    game: { id: 'outposts' },
    title: { en: 'Outposts', zh: '前哨战' },
    tagline: {
      en: 'Hold the outposts, raise an army, and take the other bases.',
      zh: '守住前哨，招募军队，攻下其他基地。',
    },
    download: () => import('./outposts/index.ts'),
  },
  {
    game: { id: 'crateball' },
    title: { en: 'Crateball', zh: '木箱足球' },
    tagline: {
      en: 'Two teams kick a big ball through towers of crates.',
      zh: '两队在木箱塔之间踢一个大球。',
    },
    download: () => import('./crateball/index.ts'),
  },
];
