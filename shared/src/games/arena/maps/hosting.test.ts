import { describe, expect, it } from 'vitest';
import { fx } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { arena } from '../index.ts';
import { settingsOfMap } from '../map.ts';
import { patrol } from '../test-patrol.ts';
import { Scene } from '../test-scene.ts';
import { type FilePiece, mapOfFile } from './file.ts';
import { commandOfMap, nameOfLetters } from './hosting.ts';
import { SHIPPED_MAPS } from './shipped.ts';
import { lobbyOf, roundOn, startRound } from './test-hosting.ts';

const SPAWN = { kind: 'spawn', x: 9, z: 9 };
const BOX = { kind: 'platform', x: -2, z: -2, width: 4, depth: 4, height: 1.25 };
const mapOf = (...pieces: FilePiece[]) => mapOfFile({ name: 'Hof 🌳', halfSize: 12, pieces });
const YARD = mapOf(SPAWN, BOX, { kind: 'power', x: 0, z: 0 });

describe("a host's map", () => {
  it('is played on, by a late joiner and by a replay too', () => {
    const settings = { lobby: 'true', countdownTicks: '1', bots: '4' };
    const scene = startRound(lobbyOf(settings).command(0, 'setMap', commandOfMap(YARD)).run());
    expect(scene.simulation.settings).toMatchObject(settingsOfMap(YARD));
    expect(nameOfLetters(scene.state.mapName)).toBe('Hof 🌳');
    expect([...scene.state.pickups]).toMatchObject([{ kind: 'power', y: fx('1.25') }]);

    const [joiner, replay] = [0, 1].map(() => new ScriptedMatch(arena, { settings }).simulation);
    joiner.restore(scene.simulation.snapshot());
    for (const frame of scene.seconds(3).frames) {
      replay.step(frame);
      if (frame.number > joiner.frame) joiner.step(frame);
    }
    expect([joiner.checksum(), replay.checksum()]).toEqual(Array(2).fill(scene.simulation.checksum()));
  });

  it("has a name that the relay's filter hears", () => {
    const { commandCodec } = lobbyOf().simulation.match.game;
    expect(commandCodec.textFieldsOf(commandCodec.pack('setMap', commandOfMap(YARD)))).toMatchObject([
      { name: 'name' },
    ]);
  });

  it('stops a countdown, since the others agreed to another', () => {
    const scene = lobbyOf().command(0, 'lobbyStart', {}).run();
    expect(scene.state.lobbyPhase).toBe('countdown');
    expect(scene.command(0, 'setMap', commandOfMap(YARD)).run().state.lobbyPhase).toBe('gathering');
  });

  it.each([
    ['from a guest', () => lobbyOf().join(1).run().command(1, 'setMap', commandOfMap(YARD))],
    ['in a round', () => startRound(lobbyOf()).command(0, 'setMap', commandOfMap(YARD))],
    ['without a lobby', () => new Scene([[0, 0]]).command(0, 'setMap', commandOfMap(YARD))],
    ['with an overlap', () => lobbyOf().command(0, 'setMap', commandOfMap(mapOf(SPAWN, BOX, BOX)))],
    ['with no spawn', () => lobbyOf().command(0, 'setMap', commandOfMap(mapOf(BOX)))],
    ['with 33 spawns', () => lobbyOf().command(0, 'setMap', commandOfMap(mapOf(...Array(33).fill(SPAWN))))],
    ['with a list cut short', () => lobbyOf().command(0, 'setMap', { ...commandOfMap(YARD), low: [] })],
  ])('is ignored %s', (_, send) => {
    expect(send().run(2).simulation.settings.halfSize).toBe(32);
  });
});

describe('a wave goes on', () => {
  const cover = (x: number, z: number, width: number, depth: number) => ({
    kind: 'cover',
    x,
    z,
    width,
    depth,
    height: 8,
  });

  it.each([
    [
      'with no room to rise',
      mapOf({ kind: 'spawn', x: 10, z: 10 }, cover(-12, -12, 24, 19), cover(-12, 7, 19, 5)),
    ],
    ['with half of the floor walled off', mapOf(SPAWN, cover(-12, 0, 24, 1))],
    ['with everyone on a pad that throws to itself', mapOf(SPAWN, { ...SPAWN, kind: 'pad', toX: 9, toZ: 9 })],
    ['with everyone on a pillar', mapOf({ kind: 'spawn', x: 0, z: 0 }, cover(-1, -1, 2, 2))],
  ])('%s', (_, map) => {
    const scene = roundOn(map, { mode: 'horde', bots: '3', waveBase: '20', waveStep: '0' });
    scene.until(() => scene.state.wave > 1 || scene.state.lobbyPhase === 'results', 90);
    expect(scene.eventsOf('blast').length).toBeGreaterThan(0);
  });
});

describe.each(Object.keys(SHIPPED_MAPS).slice(1))('on the %s, which a link may name, bots', (map) => {
  it('all fight in a deathmatch, and none is stuck', () => {
    const scene = patrol(1, 45, { map });
    expect(scene.simulation.match.settings).toMatchObject(settingsOfMap(SHIPPED_MAPS[map]));
    expect(new Set(scene.eventsOf('hurt').map(({ attacker }) => attacker)).size).toBe(4);
    expect(scene.eventsOf('killed').length).toBeGreaterThan(3);
  });

  it('clear a wave, and no monster is stuck', () => {
    expect(patrol(1, 30, { map, mode: 'horde', wave: '3' }).state.wave).toBeGreaterThan(3);
  });
});
