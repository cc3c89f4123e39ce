// Compares each member's checksums with the referee's or, without one, with those of the others.
import type { ChecksumsMessage } from '../protocol/messages.ts';
import type { Member } from './member.ts';
import { tell } from './peer.ts';
import type { RoomCore } from './room-options.ts';

const MAX_ROUND_TRIP_MS = 9999;

export function takeChecksums(room: RoomCore, member: Member, message: ChecksumsMessage): void {
  room.log.checkExists(message.firstFrame + message.checksums.length - 1);
  member.roundTripMs = Math.min(message.roundTripMs, MAX_ROUND_TRIP_MS);
  if (member.phase.name === 'playing') member.phase.claims.add(message);
  judge(room, member);
  const roundTripsMs = new Array<number>(room.game.seats).fill(0);
  for (const { seat, roundTripMs } of room.members.values())
    if (seat !== undefined) roundTripsMs[seat] = roundTripMs;
  tell(member.peer, { type: 'status', verifiedFrame: confirmedFrame(room, member), roundTripsMs });
}

/** Compares one member's checksums as far as the referee has got, and tells whoever must know of a difference. */
export function judge(room: RoomCore, member: Member): void {
  const { log, referee } = room;
  if (member.phase.name !== 'playing') return;
  const frame = member.phase.claims.findMismatch(log, referee?.frame);
  if (frame === undefined) return;
  const canRepair = referee !== undefined;
  const expectedChecksum = log.checksumAt(frame) ?? 0;
  const frameBytes = [...log.after(frame - 1, frame)];
  // Without a referee nobody knows who is right, so everyone is told.
  for (const told of canRepair ? [member] : room.members.values()) {
    if (told.phase.name !== 'playing') continue;
    tell(told.peer, { type: 'desync', frame, expectedChecksum, frameBytes, canRepair });
    told.phase = { name: 'diverged' };
  }
  room.options.onDesync(frame, member.seat);
}

/** The newest frame on which the referee, or without one another member, has had this member's checksum. */
function confirmedFrame({ referee, members }: RoomCore, member: Member): number {
  const agreedBy = ({ phase }: Member): number => (phase.name === 'playing' ? phase.claims.verifiedFrame : 0);
  if (referee) return agreedBy(member);
  const others = [...members.values()].filter((other) => other !== member);
  return Math.min(agreedBy(member), Math.max(0, ...others.map(agreedBy)));
}
