// Finds the commit of the kit that a copy has.
import { Refusal } from './git.js';
import { readJson } from './manifests.js';

export const RECORD = 'kit-version.json';

export function findBase(copy, kit, own, nextCommit) {
  // Later versions count too, so that a step backwards is seen. Other branches may be the user's own.
  const head = kit.succeeds('rev-parse', '--verify', 'HEAD') ? ['HEAD'] : [];
  const history = kit
    .list('log', '--topo-order', '--no-show-signature', '--format=%H %T', nextCommit, ...head, '--tags', '--')
    .map((line) => line.split(' '));
  // By tree, since a copy made from a template begins with the kit's files, though not with its commits.
  const ownTrees = new Set(copy.list('log', '--format=%T', 'HEAD', '--'));
  const [shared] = history.find(([, tree]) => ownTrees.has(tree)) ?? [];
  const recorded = recordedCommit(kit, own);
  if (recorded) return shared && kit.isAncestor(recorded, shared) ? shared : recorded;
  return (
    shared ??
    mostAlike(
      kit,
      own,
      history.map(([commit]) => commit),
    )
  );
}

function recordedCommit(kit, own) {
  if (!own.has(RECORD)) return undefined;
  const { format, commit, version } = readJson(own, RECORD);
  // In the kit's own file, git fills the commit in only as it makes a zip.
  if (format === 1 && /^\$Format/.test(commit)) return undefined;
  if (format !== 1 || !/^[\da-f]{40,64}$/.test(commit))
    throw new Refusal(`${RECORD} is damaged, or from a later kit than SOURCE. Mend it, or give --base.`);
  if (kit.succeeds('cat-file', '-e', commit)) return commit;
  throw new Refusal(
    `This copy has the kit ${version} (${commit.slice(0, 7)}), and SOURCE lacks that commit. SOURCE may be older, or a shallow clone. If its history was rewritten, give --base.`,
  );
}

/** For a copy with no commit on record that was edited before its own first commit. */
function mostAlike(kit, own, history) {
  const differences = (tree) =>
    [...new Set([...tree.keys(), ...own.keys()])].filter((path) => tree.get(path)?.id !== own.get(path)?.id);
  // On a tie the oldest wins: a change that is merged twice does no harm, and one that is skipped is lost.
  const [best] = history
    .toReversed()
    .map((commit) => ({ commit, tree: kit.tree(commit) }))
    .filter(({ tree }) => tree.get(RECORD)?.id === own.get(RECORD)?.id)
    .map((version) => ({ ...version, differing: differences(version.tree) }))
    .sort((a, b) => a.differing.length - b.differing.length);
  const isKit = (path) => best.tree.has(path) && !path.includes('/games/');
  if (best && best.differing.filter(isKit).length * 2 < [...best.tree.keys()].filter(isKit).length)
    return best.commit;
  throw new Refusal(
    'SOURCE has no version of the kit that is like this copy. It needs its whole history, so it cannot be a shallow clone or a zip. If you know the commit that this copy came from, give it as --base.',
  );
}
