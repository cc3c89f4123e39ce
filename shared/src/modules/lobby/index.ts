// Rounds and their lobby: who plays, bots, teams, a host, the result and a rematch. docs/lobby.md describes them.
export { type LobbyGame, NOBODY, type ReadonlyLobbyState } from './declaration.ts';
export { defineLobby, type Lobby } from './lobby.ts';
export type { LobbyParts } from './parts.ts';
export type { HostSetting, LobbyOptions, PlayerChoice, SettingValue } from './plan.ts';
export { shareOf, withBots } from './rounds/bot-settings.ts';
export { BOT_LEVELS, type BotLevel } from './rounds/declaration.ts';
export { type ParticipantResult, resultOf, type RoundResult } from './rounds/result.ts';
export type { BotTick, Ending, Participant, Player, RoundTick, WithRounds } from './rounds/rules.ts';
export { roundContest } from './test-contest.ts';
export { lobbyScene } from './test-scene.ts';
