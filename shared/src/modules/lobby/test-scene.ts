import type { Game } from '@lockstep-arena/shared';
import type { ScriptedMatch, TestMatchOptions } from '@lockstep-arena/shared/testing';
import { type LobbyGame, NOBODY } from './declaration.ts';
import type { LobbyParts } from './parts.ts';
import type { LobbyPlan } from './plan.ts';

/**
 * A scene for a test plan. Players gather, the host changes each setting and locks the room, a round
 * starts, and the host removes someone from it. The scene's own script and play follow.
 */
export function lobbyScene<G extends Game>(
  { plan }: LobbyParts,
  scene: TestMatchOptions<G> = {},
): TestMatchOptions<G> {
  return {
    seconds: 10,
    ...scene,
    settings: { lobby: true, countdownTicks: 1, ...scene.settings },
    script(gameMatch) {
      const match = gameMatch as object as ScriptedMatch<LobbyGame>;
      checkWiring(plan, match);
      const seats = plan.seats.slice(0, Math.max(3, plan.minPlayers));
      match.join(...seats).run();
      plan.hostSettings.forEach(({ name, options }, setting) => {
        if (scene.settings?.[name] !== undefined) return;
        match.command(0, 'lobbySet', { setting, option: options.length - 1 }).run();
      });
      plan.choices.forEach(({ options }, choice) => {
        match.command(0, 'lobbyChoose', { choice, option: options.length - 1 });
      });
      match.command(0, 'lobbyLock', { isLocked: true }).command(0, 'lobbyStart', {}).run();
      while (match.state.lobbyPhase === 'countdown') match.run();
      const target = seats.length - 1;
      match.command(0, 'lobbyRemove', { target, joinedAt: match.state.lobbyJoinedAt[target] }).run();
      scene.script?.(gameMatch);
    },
  };
}

/** A game with one of these slips compiles and seems to play, but some of the host's buttons do nothing. */
function checkWiring(plan: LobbyPlan, { simulation, state }: ScriptedMatch<LobbyGame>): void {
  const { id, seats, commands, rules } = simulation.match.game;
  const mends = [
    seats !== plan.seats.length &&
      `Give both the same seats: the game has ${seats}, its lobby ${plan.seats.length}.`,
    !('lobbyReady' in commands) && 'Spread `...lobby.commands` into its commands.',
    state.lobbyHost !== NOBODY && 'Call `lobby.setup(state, tick)` in its setup.',
    plan.hostSettings.length > 0 &&
      !rules.settingsFrom &&
      "Add `settingsFrom: lobby.settingsFrom`, or the host's settings change nothing.",
    !rules.room && 'Add `room: lobby.room`, or the relay hears of no lock, removal or team.',
  ].filter(Boolean);
  if (mends.length > 0) throw new Error([`${id} is not joined up with its lobby.`, ...mends].join('\n'));
}
