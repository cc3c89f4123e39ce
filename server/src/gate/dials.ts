import type { Settings } from '../config/settings.ts';

/** However low the limits are set, a crowd may dial at once. */
const SPARE_DIALS = 100;

interface Dial {
  close(discard: boolean): unknown;
}

/**
 * The connections that have not been let in yet. After a stall, most are ones that their clients gave up on.
 * So they count against no limit, and when there are too many, the oldest makes way for the newest.
 */
export class Dials {
  private readonly addresses = new Map<Dial, string>();
  private readonly byAddress = new Map<string, Set<Dial>>();
  private readonly settings: Settings;
  private readonly onDrop: (address: string) => void;

  constructor(settings: Settings, onDrop: (address: string) => void) {
    this.settings = settings;
    this.onDrop = onDrop;
  }

  addressOf(dial: Dial): string {
    return this.addresses.get(dial) ?? 'unknown';
  }

  add(dial: Dial, address: string): void {
    const { MAX_CONNECTIONS, MAX_CONNECTIONS_PER_ADDRESS } = this.settings;
    const neighbours = this.byAddress.get(address) ?? new Set();
    this.byAddress.set(address, neighbours.add(dial));
    this.addresses.set(dial, address);
    if (neighbours.size > MAX_CONNECTIONS_PER_ADDRESS + SPARE_DIALS) this.dropOldest(neighbours);
    if (this.addresses.size > MAX_CONNECTIONS + SPARE_DIALS) this.dropOldest(this.addresses.keys());
  }

  remove(dial: Dial): void {
    const address = this.addressOf(dial);
    const neighbours = this.byAddress.get(address);
    this.addresses.delete(dial);
    neighbours?.delete(dial);
    if (neighbours?.size === 0) this.byAddress.delete(address);
  }

  private dropOldest([oldest]: Iterable<Dial>): void {
    this.onDrop(this.addressOf(oldest));
    this.remove(oldest);
    oldest.close(true);
  }
}
