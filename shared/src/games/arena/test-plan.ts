// Short matches that bring the sync test to what twenty seconds of random play would miss.
import { lobbyScene } from '@lockstep-arena/shared/lobby';
import { defineTestPlan } from '@lockstep-arena/shared/testing';
import { arena, lobby } from './index.ts';
import { commandOfMap } from './maps/hosting.ts';
import { SHIPPED_MAPS } from './maps/shipped.ts';

const SMALL_HORDE = { mode: 'horde', wave: 3, waveBase: 150, waveStep: 0, waveCurve: 0, restTicks: 1 };
const CAMP = [{ x: 0, z: 0 }];
const AT_THE_CAMP = { camp: CAMP, spawns: CAMP, pickupWaitTicks: 1 };

export default defineTestPlan(arena, {
  scenes: [
    // Everyone starts on one spot, with power to hand, and rounds are short.
    {
      settings: {
        ...AT_THE_CAMP,
        roundTime: 8,
        rematchTicks: 1,
        shieldTicks: 0,
        maxHealth: 40,
        pickupSpots: [{ kind: 'power' }, { kind: 'health' }],
      },
      seconds: 12,
    },
    // Nobody fights back, so the monsters land every kind of blow, and friends revive each other.
    {
      settings: { ...SMALL_HORDE, ...AT_THE_CAMP, bots: 0, reviveTicks: 1, bruteSpeed: 10 },
      player: () => ({}),
      seconds: 15,
    },
    // A nova clears the wave.
    {
      settings: { ...SMALL_HORDE, ...AT_THE_CAMP, novaRadius: 30, pickupSpots: [{ kind: 'nova' }] },
      player: () => ({}),
      seconds: 8,
    },
    // Waves of no monsters bring one offer of upgrades after another.
    {
      settings: { ...SMALL_HORDE, waveBase: 0, restTicks: '0.2', pickTicks: 1 },
      player({ state, frame, send }) {
        if (frame % 3 === 0) send('pick', { wave: state.wave, offer: frame % 2 });
        return {};
      },
      seconds: 4,
    },
    // Teams come from a lobby, and the first kill wins.
    lobbyScene(lobby, {
      settings: { ...AT_THE_CAMP, mode: 'teams', teamScoreLimit: 1, shieldTicks: 0, maxHealth: 10 },
      seconds: 4,
    }),
    // A host picks a map, and a horde is fought on it.
    {
      settings: { ...SMALL_HORDE, lobby: true, countdownTicks: 1 },
      script(match) {
        match.join(0).run().command(0, 'setMap', commandOfMap(SHIPPED_MAPS.crater));
        match.run().command(0, 'lobbyStart', {}).run();
      },
      seconds: 3,
    },
    // A bot wins with its first kill.
    {
      settings: { ...AT_THE_CAMP, scoreLimit: 1, bots: 2, shieldTicks: 0, maxHealth: 1 },
      player: () => ({}),
      seats: 1,
      seconds: 3,
    },
    // Nobody scores, and a lone fighter falls to the horde.
    { settings: { roundTime: 5, bots: 0 }, seats: 1, seconds: 6 },
    {
      settings: { ...SMALL_HORDE, bots: 0, maxHealth: 1, shieldTicks: 0, swarmerSpeed: 10 },
      script(match) {
        for (match.join(0).run(); match.state.lobbyPhase !== 'results';) match.run();
      },
      seconds: 1,
    },
    // A pad lies under everyone's feet.
    { settings: { ...AT_THE_CAMP, pads: [{ toX: 14, toZ: 14 }] }, seconds: 3 },
  ],
});
