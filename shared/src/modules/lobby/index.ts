// A lobby's rules: teams, choices, ready, a host, results and a rematch. docs/lobby.md describes them.
export { type LobbyGame, NOBODY, type ReadonlyLobbyState } from './declaration.ts';
export { defineLobby, type Lobby } from './lobby.ts';
export type { HostSetting, LobbyOptions, PlayerChoice, SettingValue } from './plan.ts';
export { lobbyScene } from './test-scene.ts';
