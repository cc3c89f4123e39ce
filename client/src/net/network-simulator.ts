import {
  NETWORK_PROFILES,
  type NetworkProfileName,
  SimulatedNetwork,
} from '../../../shared/src/lockstep/network-profiles.ts';
import type { Dial } from '../../../shared/src/lockstep/relay-connection.ts';

/** Makes a connection behave like a worse one. The profile can change while it runs. */
export class NetworkSimulator {
  profileName: NetworkProfileName | undefined;
  private readonly up = new DelayLine();
  private readonly down = new DelayLine();

  use(profileName: NetworkProfileName | undefined): void {
    this.profileName = profileName;
    for (const line of [this.up, this.down]) {
      line.network =
        profileName &&
        new SimulatedNetwork(NETWORK_PROFILES[profileName], Math.floor(Math.random() * 2 ** 31));
    }
  }

  wrap(dial: Dial): Dial {
    const { up, down } = this;
    return ({ onOpen, onPacket, onClose }) => {
      const transport = dial({
        onOpen: () => down.carry(() => onOpen(performance.now())),
        onPacket: (packet) => down.carry(() => onPacket(packet, performance.now())),
        onClose: () => down.carry(() => onClose(performance.now())),
      });
      return {
        send: (packet) => up.carry(() => transport.send(packet)),
        close: () => up.carry(() => transport.close()),
      };
    };
  }
}

/** One direction. As on TCP, nothing overtakes what is ahead of it. */
class DelayLine {
  network: SimulatedNetwork | undefined;
  private readonly queue: { dueMs: number; deliver(): void }[] = [];
  private timer: number | undefined;

  carry(deliver: () => void): void {
    if (!this.network && this.queue.length === 0) return deliver();
    this.queue.push({ dueMs: this.network?.deliveryMs(performance.now()) ?? 0, deliver });
    this.schedule();
  }

  private schedule(): void {
    if (this.timer !== undefined || this.queue.length === 0) return;
    this.timer = window.setTimeout(
      () => {
        this.timer = undefined;
        while (this.queue[0]?.dueMs <= performance.now()) this.queue.shift()?.deliver();
        this.schedule();
      },
      Math.ceil(this.queue[0].dueMs - performance.now()),
    );
  }
}
