import type { Desync } from '../../../shared/src/lockstep/frame-queue.ts';
import type { DesyncEvidence } from '../../../shared/src/lockstep/history.ts';
import type { Notice } from './status-panel.ts';
import { saveDesyncReport } from './save-file.ts';

/** A build leaves it out of what players download. */
const explainer = import.meta.env.DEV ? await import('../../../shared/src/replay/explain.ts') : undefined;

/** A notice is made at every draw, and explaining runs a frame. */
const explanations = new WeakMap<DesyncEvidence, string>();

/** Adds the report's download button to a notice of a desync and, in dev, the explanation. */
export function withEvidence(notice: Notice, desync: Desync | undefined): Notice {
  const evidence = desync?.evidence;
  if (!evidence) return notice;
  if (explainer && !explanations.has(evidence))
    explanations.set(evidence, explainer.explain(evidence).join('\n'));
  return {
    ...notice,
    detail: explanations.get(evidence),
    actions: { 'Download report': () => saveDesyncReport(evidence), ...notice.actions },
  };
}
