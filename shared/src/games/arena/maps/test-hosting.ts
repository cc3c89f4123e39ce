// A lobby in which the host sends a map. For tests only.
import { Scene } from '../test-scene.ts';
import { commandOfMap } from './hosting.ts';
import type { ArenaMap } from './pieces.ts';

/** Seat 0 is the host. */
export function lobbyOf(settings: Readonly<Record<string, string>> = {}, seed = 1): Scene {
  return new Scene([], { lobby: 'true', countdownTicks: '1', ...settings }, seed).join(0).run();
}

/** Starts a round, and leaves the host's fighter to a bot. */
export function startRound(scene: Scene): Scene {
  scene.command(0, 'lobbyStart', {}).until(() => scene.state.lobbyPhase === 'playing');
  return scene.change(0, 'away').run();
}

export function roundOn(map: ArenaMap, settings: Readonly<Record<string, string>>): Scene {
  return startRound(lobbyOf(settings).command(0, 'setMap', commandOfMap(map)).run());
}
