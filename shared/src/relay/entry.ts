// From a hello to its welcome, in a room that has been chosen.
import { DecodeError } from '../protocol/bytes.ts';
import type { Hello } from '../protocol/messages.ts';
import { Refusal } from '../protocol/problems.ts';
import { Allowance } from './allowance.ts';
import { Claims } from './claims.ts';
import { hadSeatIn } from './door.ts';
import type { Member, MemberPhase } from './member.ts';
import { identityOf, type Peer, tell } from './peer.ts';
import type { Identity } from './people.ts';
import type { Room } from './room.ts';
import type { Seat } from './seat.ts';

/** Makes a client a member. Throws a Refusal, having changed nothing, if it cannot come in. */
export function admit(room: Room, peer: Peer, hello: Hello, isNewMatch: boolean): void {
  const { pageId, resume } = hello;
  const { header, maxStateRequestsPerMinute } = room.options;
  const { newestFrame } = room.log;
  const isGuest = hello.guest !== undefined;
  if (isGuest && (hello.spectate || !room.game.rules.sharesScreen))
    throw new DecodeError('it brings a guest where there can be none');
  const refusal = room.door.findRefusal(peer, hello);
  if (refusal) throw refusal;
  if (resume && (resume.matchId !== header.matchId || resume.frame > newestFrame))
    throw new Refusal(header.isLasting ? 'WORLD_REOPENED' : 'MATCH_GONE');
  const resumes = !isGuest && resume && room.catchUp.canResumeFrom(resume.frame);
  if (!isGuest && !resumes && !room.isJoinable) throw new Refusal('MATCH_TOO_OLD');

  const identity = identityOf(peer, hello, header);
  // A page that dials again may not have heard that its last rename was taken.
  const keepsName = resume && peer.fixedName === undefined && room.seats.heldFor(identity);
  if (hello.spectate) makeRoomToWatch(room, hello);
  const seat = hello.spectate ? undefined : takeSeat(room, identity, hello);
  const phase: MemberPhase = resumes
    ? { name: 'playing', claims: new Claims() }
    : { name: 'joining', sinceFrame: newestFrame };
  // Objects that begin with a spread get a shape each, and every frame reads these.
  const member: Member = {
    token: identity.token,
    mark: identity.mark,
    playerId: identity.playerId,
    peer,
    seat: seat?.index,
    stayId: seat?.stayId,
    pageId,
    stateRequests: new Allowance(maxStateRequestsPerMinute, 60 * room.game.framesPerSecond),
    phase: isGuest ? { name: 'guest' } : phase,
    heardAt: room.seats.time,
    maySetPace: false,
    roundTripMs: 0,
  };
  room.members.set(peer, member);
  room.door.givePass(member);

  welcome(room, member, hello, isNewMatch);
  if (seat && !keepsName) room.talk.name(member, seat.index, room.talk.fixedNameOf(member) ?? hello.name);
  if (seat && Object.keys(room.game.commands).length > 0) tell(peer, room.seats.tallyFor(seat.index));
  if (resumes) room.catchUp.sendFramesAfter(peer, resume.frame);
  else room.catchUp.serveStates();
}

function makeRoomToWatch(room: Room, { token, pageId, resume }: Hello): void {
  // A page's dead connection may not have been noticed yet, and must not keep that page out.
  const dead = [...room.members.values()].find(
    (member) => resume && member.seat === undefined && member.token === token && member.pageId === pageId,
  );
  if (dead) room.expel(dead);
  else if (room.spectatorCount >= room.options.maxSpectators) throw new Refusal('TOO_MANY_SPECTATORS');
}

/** The person's own seat, from whichever connection has it, or else a free one. */
function takeSeat(room: Room, identity: Identity, hello: Hello): Seat {
  const { pageId, resume } = hello;
  const seat = room.seats.seatFor(identity, room.door.knows(identity));
  if (!seat) throw new Refusal(hadSeatIn(hello, room.options.header) ? 'SEAT_GIVEN_UP' : 'ROOM_FULL');
  if (resume && seat.isInNewerPage(pageId)) throw new Refusal('SEAT_TAKEN');
  for (const member of room.members.values()) {
    if (member.seat !== seat.index) continue;
    // A hello may come late from a connection that this same page gave up on. It need only dial again.
    const isSamePage = pageId !== undefined && pageId === member.pageId;
    room.expel(member, isSamePage ? undefined : new Refusal('SEAT_TAKEN'));
  }
  if (seat.stay?.awaits === 'yielding' && seat !== room.seats.heldFor(identity)) seat.release();
  room.seats.take(seat, room.door.recognise(identity, seat.stay?.person), pageId, !resume);
  return seat;
}

function welcome(room: Room, member: Member, hello: Hello, isNewMatch: boolean): void {
  const { code, matchId, isPublic, isLasting, salt, gameId, choices, settings, seed } = room.options.header;
  const stayId = member.stayId && `${matchId}/${member.stayId}`;
  tell(member.peer, {
    type: 'welcome',
    matchId,
    roomCode: code,
    gameId,
    settings,
    seed,
    seat: member.seat,
    stayId,
    hasLostSeat: hadSeatIn(hello, room.options.header) && hello.stayId !== stayId,
    newestFrame: room.log.newestFrame,
    isPublic,
    isLasting,
    salt,
    marks: room.door.marks,
    choices,
    isNewMatch,
    isNameFixed: room.talk.fixedNameOf(member) !== undefined,
    chatMode: room.talk.mode,
    chat: room.talk.summaryFor(member, hello.resume?.chat),
    pace: room.tempo.paceFor(member),
  });
}
