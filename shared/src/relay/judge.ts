import type { FrameLog } from './frame-log.ts';
import type { Member } from './member.ts';
import { tell } from './peer.ts';

/** The newest frame on which the referee, or without one another member, has had this member's checksum. */
export function confirmedFrame(member: Member, everyone: Iterable<Member>, hasReferee: boolean): number {
  const agreedBy = ({ phase }: Member): number => (phase.name === 'playing' ? phase.claims.verifiedFrame : 0);
  if (hasReferee) return agreedBy(member);
  const others = [...everyone].filter((other) => other !== member);
  return Math.min(agreedBy(member), Math.max(0, ...others.map(agreedBy)));
}

/**
 * Compares one member's checksums as far as the referee has got, and tells whoever must know of a
 * difference. It returns the first frame that differs. `refereeFrame` is undefined without a referee.
 */
export function judge(
  member: Member,
  everyone: Iterable<Member>,
  log: FrameLog,
  refereeFrame: number | undefined,
): number | undefined {
  if (member.phase.name !== 'playing') return undefined;
  const frame = member.phase.claims.findMismatch(log, refereeFrame);
  if (frame === undefined) return undefined;
  const canRepair = refereeFrame !== undefined;
  const expectedChecksum = log.checksumAt(frame) ?? 0;
  const frameBytes = [...log.after(frame - 1, frame)];
  // Without a referee nobody knows who is right, so everyone is told.
  for (const told of canRepair ? [member] : everyone) {
    if (told.phase.name !== 'playing') continue;
    tell(told.peer, { type: 'desync', frame, expectedChecksum, frameBytes, canRepair });
    told.phase = { name: 'diverged' };
  }
  return frame;
}
