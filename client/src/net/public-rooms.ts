import { type PublicRoom, type RoomList, roomListSchema } from '../../../shared/src/protocol/public-rooms.ts';
import * as v from 'valibot';

export type { PublicRoom };

/** Rejects if the relay cannot be reached, or answers with anything but a list. */
export async function fetchRoomList(relayUrl: string, signal?: AbortSignal): Promise<RoomList> {
  const response = await fetch(new URL('rooms', relayUrl), { signal });
  return v.parse(roomListSchema, await response.json());
}
