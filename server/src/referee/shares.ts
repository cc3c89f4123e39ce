// Who may open a room, and whose rooms end when there is not enough. It has no clock and knows no process.

/** What a room takes, or what a referee has. */
export interface Cost {
  readonly cores: number;
  readonly bytes: number;
}

export type Resource = keyof Cost;
export const RESOURCES: readonly Resource[] = ['cores', 'bytes'];

export interface Costed {
  /** Whom it counts against: the address that opened it, and then the account, if there was one. */
  readonly payers: readonly string[];
  readonly cost: Cost;
  /** A room that is not being refereed takes no time now, though its player may come back at any moment. */
  readonly isRefereed: boolean;
}

/** How full new rooms may make the referees: one payer's, and everyone's. The rest is for rooms to grow into. */
export const PAYER_SHARE = 0.7;
export const FULL_SHARE = 0.9;
/** A room past either of these may use only a part of those shares, so that a school's cheap ones still find a place. */
const DEAR: Cost = { cores: 0.03, bytes: 6e6 };
const DEAR_PART = 0.85;

export function total(rooms: readonly Costed[], resource: Resource): number {
  return rooms.reduce((sum, { cost }) => sum + cost[resource], 0);
}

/** Why a new room cannot open, if it cannot. Nobody's first room is past their share. */
export function findShortage(
  rooms: readonly Costed[],
  newcomer: Costed,
  limit: Cost,
): 'SHARE_USED' | 'RELAY_BUSY' | undefined {
  const { cost, payers } = newcomer;
  const part = RESOURCES.some((resource) => cost[resource] > DEAR[resource]) ? DEAR_PART : 1;
  const overfills = (share: number, usedOf: (resource: Resource) => number): boolean =>
    RESOURCES.some((resource) => {
      const used = usedOf(resource);
      return used > 0 && used + cost[resource] > limit[resource] * share * part;
    });
  for (const payer of payers) {
    const own = rooms.filter((room) => room.payers.includes(payer));
    if (overfills(PAYER_SHARE, (resource) => total(own, resource))) return 'SHARE_USED';
  }
  // What an address uses past its share keeps nobody out: if it is ever needed, those rooms are ended.
  const rightfullyUsed = (resource: Resource): number => {
    const counted = rooms.filter(({ isRefereed }) => isRefereed || resource === 'bytes');
    const byAddress = totalsBy(counted, resource, (room) => [room.payers[0]]);
    return [...byAddress.values()].reduce(
      (sum, used) => sum + Math.min(used, limit[resource] * PAYER_SHARE),
      0,
    );
  };
  return overfills(FULL_SHARE, rightfullyUsed) ? 'RELAY_BUSY' : undefined;
}

/** The rooms to give up so that the rest fit: each time, the dearest of all whose payers use more than an equal share. */
export function dearestOverShare<Room extends Costed>(
  rooms: readonly Room[],
  resource: Resource,
  limit: number,
): Room[] {
  const kept = rooms.toSorted((a, b) => b.cost[resource] - a.cost[resource]);
  const givenUp: Room[] = [];
  while (total(kept, resource) > limit) {
    const share = limit / new Set(kept.map(({ payers }) => payers[0])).size;
    const usedBy = totalsBy(kept, resource, ({ payers }) => payers);
    const index = kept.findIndex(({ payers }) => payers.some((payer) => (usedBy.get(payer) ?? 0) > share));
    givenUp.push(...kept.splice(index, 1));
  }
  return givenUp;
}

function totalsBy(
  rooms: readonly Costed[],
  resource: Resource,
  keysOf: (room: Costed) => readonly string[],
): Map<string, number> {
  const totals = new Map<string, number>();
  for (const room of rooms)
    for (const key of keysOf(room)) totals.set(key, (totals.get(key) ?? 0) + room.cost[resource]);
  return totals;
}
