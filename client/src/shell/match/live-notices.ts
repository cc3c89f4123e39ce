// What is worth saying of a live match, at each draw.
import type { Client } from '../../../../shared/src/lockstep/client.ts';
import type { Desync } from '../../../../shared/src/lockstep/frame-queue.ts';
import type { DesyncEvidence } from '../../../../shared/src/lockstep/history.ts';
import { isolated } from '../../dom.ts';
import { shownName } from '../../seat-name.ts';
import { words } from '../../words/index.ts';
import { type Exits, problemNotice, problemText, waysOut, wayToMenu } from '../notices/problems.ts';
import type { Notice } from '../notices/status-panel.tsx';
import { loadSaving } from './load-saving.ts';

const UNREACHABLE_MS = 5000;

/** A build leaves it out of what players download. */
const explainer = import.meta.env.DEV ? await import('../../../../shared/src/replay/explain.ts') : undefined;
/** A notice is made at every draw, and explaining runs a frame. */
const explanations = new WeakMap<DesyncEvidence, string>();

export class LiveNotices {
  private readonly client: Client;
  private readonly exits: Exits;
  /** When it was last connected, or else when it began to dial. */
  private connectedMs = performance.now();
  private hasLostSeat = false;
  private dismissed: Desync | undefined;

  constructor(client: Client, exits: Exits) {
    this.client = client;
    this.exits = exits;
  }

  onSeatGivenUp(): void {
    this.hasLostSeat = true;
  }

  current(nowMs: number): Notice | undefined {
    const { client, exits } = this;
    const { status, problem, download } = client;
    if (status !== 'connecting' && status !== 'reconnecting') this.connectedMs = nowMs;
    const isUnreachable = nowMs - this.connectedMs >= UNREACHABLE_MS;
    if (download) {
      const { receivedBytes, totalBytes } = download;
      const text = words.loadingMatch(Math.ceil(receivedBytes / 1000), Math.ceil(totalBytes / 1000));
      return { text, progress: receivedBytes / (totalBytes || 1) };
    }
    if (problem && status !== 'stopped')
      return {
        text: words.tryingAgain(problemText(problem)),
        problemCode: problem.code,
        actions: waysOut(exits),
      };
    switch (status) {
      case 'connecting':
        if (!isUnreachable) return { text: words.joining() };
        if (client.welcome) return { text: words.joining(), actions: wayToMenu(exits) };
        return { text: words.relaySilent(), actions: waysOut(exits) };
      case 'reconnecting':
        return { text: words.reconnecting(), actions: isUnreachable ? waysOut(exits) : {} };
      case 'catching-up':
        if (!client.queue?.isCatchingUp) return undefined;
        return {
          text: client.queue.isTooSlow ? words.fallingBehind() : words.catchingUp(),
          progress: client.progress,
        };
      case 'stopped':
        if (problem?.code === 'REPEATED_DESYNC')
          return withEvidence(problemNotice(problem, exits), client.desyncs.at(-1));
        return problem && problemNotice(problem, exits);
      default:
        if (client.seat !== undefined && client.reporter.isNetworkTooSlow)
          return { text: words.slowNetwork() };
        return this.lostSeatNotice() ?? this.desyncNotice() ?? this.pauseNotice();
    }
  }

  private pauseNotice(): Notice | undefined {
    const { client } = this;
    if (!client.isPaused) return undefined;
    const { pausedBy, speed, maySet } = client.pace;
    return {
      text: pausedBy ? words.pausedBy(isolated(shownName(pausedBy))) : words.paused(),
      actions: maySet ? { [words.resume()]: () => client.askPace(speed, false) } : {},
    };
  }

  private lostSeatNotice(): Notice | undefined {
    if (!this.hasLostSeat) return undefined;
    return { text: words.backAsNew(), actions: { [words.ok()]: () => (this.hasLostSeat = false) } };
  }

  private desyncNotice(): Notice | undefined {
    const { status, isDiverged, desyncs } = this.client;
    const desync = desyncs.at(-1);
    if (!desync || desync === this.dismissed) return undefined;
    const afterwards = isDiverged ? words.desyncUnrepaired : words.desyncRepaired;
    const notice = {
      text: (status === 'repairing' ? words.desyncRepairing : afterwards)(desync.frame),
      problemCode: 'DESYNC',
      actions: { [words.dismiss()]: () => (this.dismissed = desync) },
    };
    return withEvidence(notice, desync);
  }
}

/** Adds the report's download button to a notice of a desync and, in dev, the explanation. */
function withEvidence(notice: Notice, desync: Desync | undefined): Notice {
  const evidence = desync?.evidence;
  if (!evidence) return notice;
  if (explainer && !explanations.has(evidence))
    explanations.set(evidence, explainer.explain(evidence).join('\n'));
  const download = async (): Promise<void> => (await loadSaving()).saveDesyncReport(evidence);
  return {
    ...notice,
    detail: explanations.get(evidence),
    actions: { [words.downloadReport()]: download, ...notice.actions },
  };
}
