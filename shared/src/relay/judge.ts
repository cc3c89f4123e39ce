import type { Report } from '../protocol/messages.ts';
import { Refusal } from '../protocol/problems.ts';
import { Claims } from './claims.ts';
import type { Member } from './member.ts';
import { tell } from './peer.ts';
import type { Room } from './room.ts';

/** Compares a room's checksums, tells whoever differs, and repairs them from the referee's state. */
export class Judge {
  private readonly room: Room;

  constructor(room: Room) {
    this.room = room;
  }

  takeReport(member: Member, report: Report): void {
    if (!member.isDiverged) member.claims.add(report);
    this.compare(member);
  }

  takeRepairRequest(member: Member, atLeastFrame: number): void {
    member.isDiverged = true;
    member.repairFrame = atLeastFrame;
    this.repairIfReady(member);
  }

  /** Call when the referee has moved on, or is gone. */
  review(): void {
    for (const member of this.room.members.values()) {
      this.compare(member);
      this.repairIfReady(member);
    }
  }

  private compare(member: Member): void {
    if (member.isDiverged) return;
    const { log, referee, members, options } = this.room;
    const frame = member.claims.findMismatch(log, referee?.frame);
    if (frame === undefined) return;
    options.onDesync(frame, member.seat);
    const canRepair = referee !== undefined;
    const expectedChecksum = log.checksumAt(frame) ?? 0;
    const frameBytes = [...log.after(frame - 1, frame)];
    // Without a referee nobody knows who is right, so everyone is told.
    for (const told of canRepair ? [member] : members.values()) {
      if (!told.isDiverged)
        tell(told.peer, { type: 'desync', frame, expectedChecksum, frameBytes, canRepair });
      told.isDiverged = true;
    }
  }

  private repairIfReady(member: Member): void {
    const { room } = this;
    if (member.repairFrame === undefined) return;
    if (!room.referee) return room.expel(member, new Refusal('MATCH_TOO_OLD'));
    if (!room.referee.snapshot || room.referee.frame < member.repairFrame) return;
    member.claims = new Claims();
    member.isDiverged = false;
    member.repairFrame = undefined;
    room.sendPresent(member.peer);
  }
}
