import { textOf } from '@lockstep-arena/client';
import { inWorld } from '@lockstep-arena/client/strategy';
import { BUILDINGS_A_SIDE, outpostsGame } from '@lockstep-arena/shared/games/outposts/index.ts';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { describe, expect, it } from 'vitest';
import { headlineOf } from './hud.ts';
import { lessonsFor } from './lessons.ts';
import { meansOf, mostOf } from './means.ts';
import { colorOf, labelOf, TEAM_SHADES } from './side.ts';

const open = (settings) => new ScriptedMatch(outpostsGame, { settings }).join(0).run();

function viewOf({ state, simulation: { settings } }, seat = 0, pendingCommands = []) {
  const helpers = { on() {}, nameOf: (each) => `Bot ${each + 1}` };
  const clock = { tick: 0, ticksPerSecond: 30 };
  return { state, settings, seat, followedSeat: seat, pendingCommands, width: 800, ...clock, ...helpers };
}

function raze(match, ...seats) {
  for (const building of match.state.buildings) if (seats.includes(building.seat)) building.health = 0;
  return match;
}

describe('the headline', () => {
  it('tells a side that is out of its victory, once its team has won', () => {
    const match = open({ teams: true }).join(1).run();
    const titleFor = (seat) => headlineOf(viewOf(match, seat)).title;
    raze(match, 0).run();
    expect(titleFor(0)).toBe('Out');
    raze(match, 1, 3).run();
    expect([0, 1, 2, 3].map(titleFor)).toEqual(['Victory!', 'Defeat', 'Victory!', 'Defeat']);
  });

  it('tells of no victory to someone who came in the last frame', () => {
    const match = raze(open({ sides: 2, armies: 0 }).run(60), 0);
    expect(headlineOf(viewOf(match.join(1).run(), 1)).title).toBe('Round over');
  });
});

it('names and colours each side by its team', () => {
  const view = viewOf(open({ teams: true }));
  expect([0, 1, 2].map((seat) => labelOf(view, seat))).toEqual(['Sun: You', 'Moon: Bot 2', 'Sun: Bot 3']);
  expect([0, 2, 1, 3].map((seat) => colorOf(view, seat))).toEqual(TEAM_SHADES.flat());
  expect(headlineOf(view).detail).toContain('Sun');
});

describe('the lessons', () => {
  const due = (match, count) =>
    lessonsFor({ view: viewOf(match), selectAllKey: { name: 'Q' } }, { count })
      .filter(({ isDue }) => isDue?.() ?? true)
      .map((lesson) => ({ ...lesson, text: textOf(lesson.text) }));

  it('tell a side that has no troops to buy some, and speak of nothing else that it lacks', () => {
    const texts = due(open({ armies: 0 }), 0).map(({ text }) => text);
    expect(texts).toEqual([expect.stringMatching(/^Buy troops/), expect.stringMatching(/^Raze/)]);
  });

  it("point at a rival's flag once the white ones are gone, and never at an ally's", () => {
    const match = open({ teams: true });
    for (const post of match.state.posts) post.seat = 2;
    expect(due(match, 1).filter(({ text }) => text.includes('flag'))).toEqual([]);
    const [post] = match.state.posts;
    post.seat = 1;
    const lessons = due(match, 1).filter(({ text }) => text.includes('flag'));
    expect(lessons).toMatchObject([{ text: expect.stringContaining("a rival's flag") }]);
    expect(lessons[0].spot()).toEqual(inWorld(post));
  });
});

it('offers only the walls that gold and the limit allow, after the orders that are on their way', () => {
  const pending = [
    { type: 'train', kind: 'pike' },
    { type: 'build', kind: 'wall', cell: 7 },
  ];
  const walls = (gold) => mostOf('wall', meansOf(viewOf(open({ gold }), 0, pending)));
  expect(walls(85)).toBe(3);
  expect(walls(100_000)).toBe(BUILDINGS_A_SIDE - 2);
});
