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
});

export type PublicRoom = v.InferOutput<typeof roomListSchema>['rooms'][number];
