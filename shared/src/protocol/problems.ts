/** Every named reason why a client is refused or a match ends. Only the code travels: these are its English words. */
export const PROBLEMS = {
  BAD_MESSAGE: 'The relay could not read a message from this page. Reload to try again.',
  BAD_RELAY: 'This page could not read a message from the relay. Reload to try again.',
  BAD_ROOM_CODE: 'A room code is 4 to 20 letters or digits.',
  BAD_SETTING: 'The link asks for something that this game does not offer.',
  UNKNOWN_GAME: 'There is no such game here.',
  NO_SUCH_ROOM: 'No room has this code. Check it, or create a room.',
  ROOM_FULL: 'This room is full. You can watch, or try another.',
  ROOM_LOCKED: 'The host has locked this room.',
  REMOVED: 'The host has removed you from this room.',
  SEAT_GIVEN_UP: 'Your seat was given up while you were away, and the room is now full or locked.',
  SIGN_IN_NEEDED: 'You need to sign in to play or watch here.',
  TICKET_EXPIRED: 'Your sign-in has expired. Sign in again.',
  TICKET_INVALID: 'Your sign-in was not accepted. Sign in again.',
  SIGN_IN_UNAVAILABLE: 'The relay cannot check who you are just now.',
  NOT_ADMITTED: 'You have not been let in.',
  RULES_CHANGED: 'The game has been updated since this page was loaded. Reload to play.',
  RULES_THREW: 'The match ended on an error in the rules of the game.',
  MATCH_GONE: 'The match ended while you were away. Reload to start a new one.',
  MATCH_TOO_OLD: 'This match has run too long for anyone to catch up with. Try another room.',
  SEAT_TAKEN: 'You are playing in another tab, so this one has stopped.',
  REPEATED_DESYNC:
    'This browser keeps computing a different world from the others, so it has left the match.',
  DEVICE_TOO_SLOW: 'This device is too slow to keep up with the match.',
  MESSAGE_TOO_BIG: 'This page sent a larger message than the relay allows. Reload to try again.',
  TOO_MANY_MESSAGES: 'This page sent messages faster than the relay allows. Reload to try again.',
  TOO_MANY_COMMANDS: 'This page sent commands faster than the relay allows. Reload to try again.',
  TOO_MANY_STATE_REQUESTS: 'This page asked for the state of the match too often. Reload to try again.',
  TOO_MANY_CONNECTIONS: 'Your network has too many connections to this relay. Closing a tab may help.',
  TOO_MANY_JOINS: 'Your network has joined too many rooms in a short time.',
  TOO_MANY_NEW_ROOMS: 'Your network has opened too many rooms in a short time.',
  TOO_MANY_SPECTATORS: 'This room has all the spectators that it can take.',
  ORIGIN_REFUSED: 'The relay takes no players from this site. Its owner can add it to ALLOWED_ORIGINS.',
  OTHER_VERSION: 'This room is playing another version of the game. Try again later, or try another.',
  RELAY_FULL: 'The relay is full.',
  RELAY_BUSY: 'The relay is too busy to start another match. You can still join one by its code.',
  SHARE_USED:
    'The rooms opened from your network or account use all of their share of the relay. Join one, or close one.',
  ROOM_TOO_COSTLY:
    'This match was ended because the relay ran short, and it was among the heaviest. Try a smaller one.',
  RELAY_CLOSING: 'The relay is shutting down. Reload in a moment to start a new match.',
  RELAY_UNAVAILABLE: 'The relay cannot start a match just now.',
  RELAY_FAULT: 'Something went wrong in the relay. Reload to try again.',
  SAVE_REFUSED: 'The save cannot be opened here.',
  SAVE_TOO_BIG: 'The save is too large for this relay.',
  TOO_MANY_UPLOADS: 'Too many saves are being opened just now.',
  TOO_MANY_WORLDS: 'The relay cannot keep another world just now.',
  WORLD_UNAVAILABLE: 'The relay cannot reach this world just now.',
  WORLD_REFUSED: 'This world cannot be opened. It is kept as it was.',
  WORLD_REOPENED: 'The world has been opened anew. Reload to go on.',

  // These turn down one request, and the match goes on.
  CHAT_TOO_LONG: 'That message is too long. Send it in parts.',
  CHAT_TOO_FAST: 'You are sending messages too quickly. Wait a moment, and send it again.',
  CHAT_BLOCKED: 'That message was not passed on.',
  CHAT_PHRASES_ONLY: 'Only the quick phrases can be sent here.',
  CHAT_OFF: 'There is no chat here.',
  CHAT_NO_SEAT: 'Only players can write in the chat.',
  CHAT_NO_TEAM: 'You are not in a team just now.',
  CHAT_CUT_OFF: 'The connection was lost, so that message may not have arrived.',
  NOT_CONNECTED: 'You are not connected just now. Send it again in a moment.',
  RENAME_TOO_FAST: 'You are changing your name too quickly. Wait a moment, and try again.',
  NAME_BLOCKED: 'That name was not accepted, so you show under another.',
  TEXT_BLOCKED: 'Some text that you sent was not passed on.',
  WORLD_NOT_STORED: 'The relay cannot store this world just now.',
  NAME_FIXED: 'Your name cannot be changed here.',
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

/** These pass by themselves, so a client that is turned away with one dials again. */
const PASSING: readonly string[] = [
  'TOO_MANY_CONNECTIONS',
  'TOO_MANY_JOINS',
  'TOO_MANY_NEW_ROOMS',
  'TOO_MANY_UPLOADS',
  'WORLD_UNAVAILABLE',
  'RELAY_FULL',
  'RELAY_BUSY',
  'RELAY_UNAVAILABLE',
  'SIGN_IN_UNAVAILABLE',
] satisfies ProblemCode[];

export interface Problem {
  /** A ProblemCode; a newer relay may send one that this page does not know. */
  readonly code: string;
  /** In English, with the detail. */
  readonly message: string;
  /** What no catalogue could hold, such as an error's own message or the reason that a hook gave. */
  readonly detail?: string | undefined;
}

export function willPass({ code }: Problem, isInMatch: boolean): boolean {
  return PASSING.includes(code) || (isInMatch && code === 'TOO_MANY_SPECTATORS');
}

export function isProblemCode(code: string): code is ProblemCode {
  return Object.hasOwn(PROBLEMS, code);
}

/** A code that is not known reads as a fault of the relay's. */
export function problemOf(code: string, detail?: string): Problem {
  const sentence = PROBLEMS[isProblemCode(code) ? code : 'RELAY_FAULT'];
  return detail ? { code, message: `${sentence} ${detail}`, detail } : { code, message: sentence };
}

export class Refusal extends Error implements Problem {
  override readonly name = 'Refusal';
  readonly code: ProblemCode;
  readonly detail: string | undefined;

  constructor(code: ProblemCode, detail?: string, options?: ErrorOptions) {
    super(problemOf(code, detail).message, options);
    this.code = code;
    this.detail = detail;
  }
}
