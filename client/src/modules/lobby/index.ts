// The lobby's default screen. docs/lobby.md describes it.
export type { HostRow, LobbyLook } from './look.ts';
export { headingOf } from './names.ts';
export { addLobby } from './screen.tsx';
