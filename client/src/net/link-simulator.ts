import {
  LINK_PROFILES,
  type LinkProfileName,
  SimulatedLink,
} from '@lockstep-arena/shared/lockstep/link-profiles.ts';
import type { Dial } from '@lockstep-arena/shared/lockstep/link.ts';

/** Makes a connection behave like a worse one. The profile can change while it runs. */
export class LinkSimulator {
  profileName: LinkProfileName | undefined;
  private readonly up = new DelayLine();
  private readonly down = new DelayLine();

  use(profileName: LinkProfileName | undefined): void {
    this.profileName = profileName;
    for (const line of [this.up, this.down]) {
      line.link =
        profileName && new SimulatedLink(LINK_PROFILES[profileName], Math.floor(Math.random() * 2 ** 31));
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
  link: SimulatedLink | undefined;
  private readonly queue: { dueMs: number; deliver(): void }[] = [];
  private timer: number | undefined;

  carry(deliver: () => void): void {
    if (!this.link && this.queue.length === 0) return deliver();
    this.queue.push({ dueMs: this.link?.deliveryMs(performance.now()) ?? 0, deliver });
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
