import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { cleanName } from '../../../shared/src/protocol/names.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { Allowance } from '../../../shared/src/relay/allowance.ts';
import { type Peer, refuse, tell } from '../../../shared/src/relay/peer.ts';
import type { Connection } from '../../../shared/src/relay/relay.ts';
import * as v from 'valibot';
import type { Monitor } from '../monitoring/monitor.ts';
import type { Settings } from '../config/settings.ts';
import { callHook } from './call-hook.ts';
import { checkedRenames } from './checked-renames.ts';
import type { Hooks, Visitor } from './hook-types.ts';
import { type CheckTicket, makeTicketCheck, type SignedIn } from './sign-in.ts';

/** A client that hears nothing for long dials again. */
const WAIT_INTERVAL_MS = 1000;
const MAX_ID_LENGTH = 255;

const answerSchema = v.strictObject({
  refuse: v.optional(v.string()),
  id: v.optional(v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_ID_LENGTH))),
  name: v.optional(v.string()),
});

type Answer = v.InferOutput<typeof answerSchema>;

/** Finds out who a client is, on the relay that has its socket. */
export class Reception {
  private readonly checkTicket: CheckTicket | undefined;
  private readonly hooks: Hooks;
  private readonly monitor: Monitor;
  /** Anyone can send a bad ticket. */
  private readonly logLines = new Allowance(10, 10_000);

  constructor(settings: Settings, hooks: Hooks, monitor: Monitor) {
    this.checkTicket = makeTicketCheck(settings);
    this.hooks = hooks;
    this.monitor = monitor;
  }

  get readsTickets(): boolean {
    return this.checkTicket !== undefined || this.hooks.admit !== undefined;
  }

  /** Throws a Refusal, or notes on the peer who it is. `enter` then leads on to the rooms. */
  async connect(
    peer: Peer,
    hello: Hello,
    enter: () => Promise<Connection | undefined>,
  ): Promise<Connection | undefined> {
    if (!this.readsTickets) return enter();
    const timer = setInterval(() => tell(peer, { type: 'wait' }), WAIT_INTERVAL_MS);
    const visitor = await this.identify(peer, hello).finally(() => clearInterval(timer));
    const inner = await enter();
    if (!inner || !this.hooks.admit || peer.fixedName !== undefined) return inner;
    const check = (name: string): Promise<string | undefined> => this.checkName(visitor, cleanName(name));
    return checkedRenames(peer, inner, check, (error) =>
      refuse(peer, this.monitor.refusalFor(error, peer.address)),
    );
  }

  private async verify(ticket: string | undefined): Promise<SignedIn | undefined> {
    try {
      return await this.checkTicket?.(ticket);
    } catch (error) {
      const { code, cause: reason } = error as Refusal;
      if (code === 'SIGN_IN_UNAVAILABLE') this.monitor.warnOfKeys(reason);
      else if (reason && this.logLines.take(performance.now()))
        this.monitor.log.warn({ reason }, 'ticket refused');
      throw error;
    }
  }

  private async identify(peer: Peer, hello: Hello): Promise<Visitor> {
    const { ticket, roomCode, spectate: isSpectator, guest } = hello;
    const { claims, name: claimedName, isExpired } = (await this.verify(ticket)) ?? {};
    // Such a ticket only leads back to a room that this tab has been in.
    if (isExpired && roomCode === undefined) throw new Refusal('TICKET_EXPIRED');
    const visitor = {
      ticket,
      claims,
      name: cleanName(hello.name),
      address: peer.address,
      roomCode,
      isSpectator,
      ...(guest && { guest }),
      isRenaming: false,
    };
    const answer = await this.askHook(visitor);
    if (!answer) throw new Refusal('SIGN_IN_UNAVAILABLE');
    // Even without a reason, as when one was looked up and not found.
    if ('refuse' in answer) throw new Refusal('NOT_ADMITTED', answer.refuse);
    const name = 'name' in answer ? answer.name : claimedName;
    peer.playerId = answer.id ?? claims?.sub;
    peer.fixedName = cleanName(name ?? '', '') || undefined;
    peer.hasExpiredTicket = isExpired;
    return visitor;
  }

  /** A name that the hook would not let in at first is not taken later either. */
  private async checkName(visitor: Visitor, name: string): Promise<string | undefined> {
    const answer = await this.askHook({ ...visitor, name, isRenaming: true });
    return answer && !('refuse' in answer) ? cleanName(answer.name ?? name) : undefined;
  }

  private askHook(visitor: Visitor): Promise<Answer | undefined> {
    const { hooks, monitor } = this;
    const ask = async (): Promise<Answer> =>
      v.parse(answerSchema, hooks.admit ? await hooks.admit(visitor) : {});
    return callHook('admit', ask, monitor, visitor.ticket);
  }
}
