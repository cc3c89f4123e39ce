// Two teams kick a big ball through towers of crates.
import { cos, defineGame, distance, fx, mul, sin } from '@lockstep-arena/shared';
import { botInput } from './bots.ts';
import { declaration, type GameTick, lobby, type Player, SEATS, type State } from './declaration.ts';
import { steer } from './movement.ts';
import { fillTeams, runClock, scoreGoals, startRound } from './round.ts';

const KICK_REACH = fx('2.1');

export const crateballGame = defineGame({
  id: 'crateball',
  seats: SEATS,
  framesPerSecond: 20,
  ticksPerFrame: 2,
  ...declaration,
  settingsFrom: lobby.settingsFrom,
  room: lobby.room,
  backend: { results: ['result'] },
  setup(state, tick) {
    lobby.setup(state, tick);
    startRound(state, tick);
  },
  step(state, roomTick) {
    const tick = lobby.step(state, roomTick);
    if (tick.startsRound) startRound(state, tick);
    if (state.lobbyPhase !== 'playing') return;
    fillTeams(state, tick);
    for (const player of state.players) control(state, player, tick);
    const contacts = state.world.step(tick.settings.gravity);
    scoreGoals(state, contacts, tick);
    runClock(state, tick);
  },
});

function control(state: State, player: Player, tick: GameTick): void {
  const input =
    tick.seats[player.seat] === 'present' ? tick.inputs[player.seat] : botInput(state, player, tick);
  steer(player, input, tick.settings, (act) => {
    tick.emit('acted', { player: player.id, act });
    if (act === 'kick') kick(state, player, tick);
  });
}

/** Sends all that is loose near the foot the way that the player faces, and a little upward. */
function kick({ balls, crates, world }: State, { x, y, z, facing }: Player, tick: GameTick): void {
  const { kickSpeed } = tick.settings;
  const foot = { x: x + cos(facing), y, z: z + sin(facing) };
  for (const thing of [...balls, ...crates]) {
    if (distance(thing, foot) > KICK_REACH) continue;
    const strength = balls.get(thing.id) ? kickSpeed : kickSpeed >> 3;
    world.push(thing, {
      x: mul(cos(facing), strength),
      y: mul(fx('0.35'), strength),
      z: mul(sin(facing), strength),
    });
    tick.emit('kicked', thing);
  }
}
