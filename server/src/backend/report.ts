import { type EventNote, whereSeated } from '../../../shared/src/relay/notes.ts';
import type { RoomCore } from '../../../shared/src/relay/room-options.ts';
import type { StayLog } from '../../../shared/src/relay/stay-log.ts';
import type { Report } from './hook-types.ts';

/** The rules know only seats. This puts people to them. */
export function reportOf({ header, match }: RoomCore['options'], note: EventNote, stayLog: StayLog): Report {
  const { matchId, gameId, isPublic, isFromSave } = header;
  const { frame, index, settings, event, record } = note;
  const players = stayLog
    .at(frame)
    .map(({ seat, playerId, name }) => ({ seat, id: playerId ?? null, name }))
    .sort((a, b) => a.seat - b.seat);
  const report = {
    id: `${matchId}_${frame}_${index}`,
    matchId,
    gameId,
    frame,
    isPublic,
    isFromSave,
    settings,
    players,
    event,
  };
  if (!record) return report;

  const participants = record.participants.map((participant) => {
    const seated = whereSeated(participant, match.game);
    const stay = participant.isBot ? undefined : stayLog.find(seated.seat, seated.frame);
    return Object.assign({ id: stay?.playerId ?? null, name: stay?.name ?? null }, participant);
  });
  return { ...report, result: { ...record, participants } };
}
