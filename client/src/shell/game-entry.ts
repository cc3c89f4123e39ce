import type { ClientGame } from '../view/define-client.ts';

/** A line of the registry. */
export type GameEntry = ClientGame;
