import { encodeMessage, type Hello } from '../../../shared/src/protocol/messages.ts';
import { cleanName } from '../../../shared/src/protocol/names.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { Allowance } from '../../../shared/src/relay/allowance.ts';
import { type Identity, type Peer, refuse, tell } from '../../../shared/src/relay/peer.ts';
import type { Connection } from '../../../shared/src/relay/relay.ts';
import * as v from 'valibot';
import { routedConnection } from '../gate/routed-connection.ts';
import type { Monitor } from '../monitoring/monitor.ts';
import type { Settings } from '../config/settings.ts';
import { callHook } from './call-hook.ts';
import { checkedRenames } from './checked-renames.ts';
import type { Hooks, Visitor } from './hook-types.ts';
import { type CheckTicket, makeTicketCheck } from './sign-in.ts';

/** A client that hears nothing for long dials again. */
const WAIT_INTERVAL_MS = 1000;
const MAX_ID_LENGTH = 255;

const answerSchema = v.strictObject({
  refuse: v.optional(v.string()),
  id: v.optional(v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_ID_LENGTH))),
  name: v.optional(v.string()),
});

type Answer = v.InferOutput<typeof answerSchema>;

/** Finds out who a client is, on the relay that has its socket. The ticket goes no further. */
export class FrontDoor {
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

  /** `enter` leads on to the rooms. */
  connect(peer: Peer, enter: (peer: Peer) => Connection): Connection {
    return routedConnection(
      // The relay refuses whatever is not a hello, with the reason.
      async (hello) => (hello ? withoutTicket(hello, await this.letIn(peer, hello, enter)) : enter(peer)),
      (error) => this.turnAway(peer, error),
    );
  }

  private async letIn(peer: Peer, hello: Hello, enter: (peer: Peer) => Connection): Promise<Connection> {
    if (!this.readsTickets) return enter(peer);
    const { address } = peer;
    const timer = setInterval(() => tell(peer, { type: 'wait' }), WAIT_INTERVAL_MS);
    const { identity, visitor } = await this.identify(hello, address).finally(() => clearInterval(timer));
    const inner = enter({ address, identity, send: peer.send.bind(peer), close: peer.close.bind(peer) });
    if (!this.hooks.admit || identity.name !== undefined) return inner;
    const check = (name: string): Promise<string | undefined> => this.checkName(visitor, cleanName(name));
    return checkedRenames(peer, inner, check, (error) => this.turnAway(peer, error));
  }

  private turnAway(peer: Peer, error: unknown): void {
    if (error instanceof Refusal && error.cause) this.logCause(error);
    refuse(peer, this.monitor.refusalFor(error, peer.address));
  }

  private logCause({ code, cause: reason }: Refusal): void {
    if (code === 'SIGN_IN_UNAVAILABLE') this.monitor.warnOfKeys(reason);
    else if (this.logLines.take(performance.now())) this.monitor.log.warn({ reason }, 'ticket refused');
  }

  private async identify(
    hello: Hello,
    address: string | undefined,
  ): Promise<{ identity: Identity; visitor: Visitor }> {
    const { ticket, roomCode, spectate: isSpectator } = hello;
    const { claims, name: claimedName, isExpired } = (await this.checkTicket?.(ticket)) ?? {};
    // Such a ticket only leads back to a room that this tab has been in.
    if (isExpired && roomCode === undefined) throw new Refusal('TICKET_EXPIRED');
    const visitor = {
      ticket,
      claims,
      name: cleanName(hello.name),
      address,
      roomCode,
      isSpectator,
      isRenaming: false,
    };
    const answer = await this.askHook(visitor);
    if (!answer) throw new Refusal('SIGN_IN_UNAVAILABLE');
    // Even without a reason, as when one was looked up and not found.
    if ('refuse' in answer) throw new Refusal('NOT_ADMITTED', answer.refuse);
    const name = 'name' in answer ? answer.name : claimedName;
    const identity = {
      id: answer.id ?? claims?.sub,
      name: cleanName(name ?? '', '') || undefined,
      isExpired,
    };
    return { identity, visitor };
  }

  /** A name that the hook would not let in at the door is not taken later either. */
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

/** Its first packet, which is the hello, goes on without the ticket. */
function withoutTicket(hello: Hello, inner: Connection): Connection {
  let first: Uint8Array | undefined = encodeMessage({ ...hello, ticket: undefined });
  return {
    receive(packet, nowMs) {
      const passed = first ?? packet;
      first = undefined;
      inner.receive(passed, nowMs);
    },
    disconnect: () => inner.disconnect(),
  };
}
