// Two teams kick a big ball through towers of crates.
import { placeLevel } from '@lockstep-arena/shared/level';
import type { Player } from '@lockstep-arena/shared/lobby';
import { playBot } from './bots.ts';
import { type Crateball, declaration, type GameTick, lobby, playerIn, type State } from './declaration.ts';
import { kick, noteTouch } from './kicks.ts';
import { steer } from './movement.ts';
import { level } from './pitch.level.ts';
import { lineUp, runClock, scoreGoals, startRound } from './round.ts';

export const crateballGame = lobby.game({
  id: 'crateball',
  sharesScreen: true,
  framesPerSecond: 20,
  ticksPerFrame: 2,
  ...declaration,
  fillTo: (settings) => 2 * settings.teamSize,
  bot: playBot,
  startRound,
  addPlayer(state, { seat, team }) {
    const player = state.players.add({ seat, team });
    if (player) lineUp(state, player);
  },
  removePlayer: (state, { seat }) => state.players.remove(playerIn(state, seat)),
  playRound(state, tick) {
    for (const participant of tick.players) control(state, participant, tick);
    placeLevel(state.pitch, level);
    const contacts = state.world.step(tick.settings.gravity);
    scoreGoals(state, contacts, tick);
    runClock(state, tick);
  },
});

function control(state: State, participant: Player<Crateball>, tick: GameTick): void {
  const player = playerIn(state, participant.seat);
  steer(player, participant.input, tick.settings, (act) => {
    tick.emit('acted', { player: player.id, act });
    if (act === 'kick') kick(state, player, participant, tick);
  });
  noteTouch(state, player, participant);
}
