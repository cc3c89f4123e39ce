// A room that goes on from a save: who its people are, and for whom each seat waits.
import type { Pace, Side } from '../protocol/messages.ts';
import { cleanName } from '../protocol/names.ts';
import type { Start } from './start.ts';
import { type Identity, knownAs, type KnownPerson, NO_TOKEN } from './people.ts';
import type { RoomHeader, StoredRoom } from './saved-room.ts';
import type { Awaiting, SavedSeat } from './seat.ts';
import type { AnnouncedStay } from './stay-log.ts';

/** What a room knows of its people, beside its state. */
export interface Heritage {
  readonly known: readonly KnownPerson[];
  readonly lastPerson: number;
  readonly removed: readonly Identity[];
  /** By seat. */
  readonly names: readonly string[];
  /** Those who have left, and whom a result may yet name. */
  readonly leavers: readonly AnnouncedStay[];
  readonly pace: Pace;
}

/** By seat. `mine` is held as if its player had just lost their connection. */
type Claim = Side | Awaiting;

/** For an uploaded save. With friends to come, it starts paused. */
export function heritageOfSave(
  { company, seats }: Start,
  sides: readonly Side[],
  opener: Identity,
  names: readonly string[],
): Heritage {
  const own = sides.indexOf('mine');
  const known = new Map<number, Identity>(
    company.marks?.map(([person, mark]) => [person, { token: NO_TOKEN, mark }]),
  );
  if (seats[own]?.person) known.set(seats[own].person, opener);
  const isAwaiting = seats.some(({ person }, seat) => person && ['kept', 'open'].includes(sides[seat]));
  return {
    known: [...known].map(([person, identity]) => knownAs(identity, person)),
    lastPerson: 0,
    removed: [],
    names,
    leavers: [],
    pace: isAwaiting ? { speed: 1, pausedBy: cleanName(names[own] ?? '') } : { speed: 1 },
  };
}

export function inherit(
  header: RoomHeader,
  start: Start,
  heritage: Heritage,
  claims: readonly Claim[],
): StoredRoom {
  const { state, door } = start;
  const seats = start.seats.map((_, index) => inheritSeat(start, heritage, index, claims[index] ?? 'free'));
  const stays = seats.flatMap(({ stay }, seat): AnnouncedStay[] => {
    const fromFrame = start.participants.findLast((each) => each.seat === seat)?.frame ?? state.frame;
    return stay ? [{ ...knownAs(stay, stay.person), seat, name: stay.name, fromFrame }] : [];
  });
  const lastPerson = Math.max(start.lastPerson, heritage.lastPerson);
  return {
    header,
    seats,
    baseFrame: state.frame,
    state,
    frames: [],
    door: {
      heardFrame: state.frame,
      wasLocked: door.isLocked,
      mode: door.mode,
      host: door.host,
      pace: heritage.pace,
      stays: [...heritage.leavers, ...stays],
      people: { lastPerson, known: heritage.known },
      passes: [],
      removed: heritage.removed,
    },
  };
}

function inheritSeat(
  { seats, state, door }: Start,
  heritage: Heritage,
  index: number,
  claim: Claim,
): SavedSeat {
  const { presence, person } = seats[index];
  const seat = { announced: presence, announcedPerson: person, commands: { series: 0, count: 0 } };
  // A file may name nobody for a seat, or one person for two.
  const isSomeone = person > 0 && seats.findIndex((each) => each.person === person) === index;
  if (presence === 'empty' || !isSomeone || claim === 'free' || door.removedSeats.includes(index))
    return seat;
  const identity = heritage.known.find((each) => each.person === person) ?? { token: NO_TOKEN };
  const name = cleanName(heritage.names[index] ?? '');
  const stay = {
    ...knownAs(identity, person),
    // Whoever opened the save has been here longest, and so is the host.
    sinceFrame: claim === 'mine' ? 0 : state.frame - 1,
    wantedName: name,
    name,
    pageId: undefined,
    newestPageId: undefined,
    awaits: claim === 'mine' ? undefined : claim,
  };
  return { ...seat, stay };
}
