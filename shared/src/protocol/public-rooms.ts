import * as v from 'valibot';

/** What the relay's `/rooms` answers. */
export const roomListSchema = v.object({
  rooms: v.array(
    v.object({
      code: v.string(),
      gameId: v.string(),
      /** Left out for a game without modes. */
      mode: v.optional(v.string()),
      players: v.number(),
      seats: v.number(),
    }),
  ),
  /** False if the relay takes no name that a player has typed. */
  takesNames: v.optional(v.boolean(), true),
});

export type RoomList = v.InferOutput<typeof roomListSchema>;
export type PublicRoom = RoomList['rooms'][number];
