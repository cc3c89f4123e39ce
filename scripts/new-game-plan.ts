import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import {
  CLIENT_REGISTRY,
  isListed,
  RULES_REGISTRY,
  taglineOf,
  withClient,
  withRules,
} from './new-game-registry.ts';
import {
  CLIENT_FOLDER,
  copyOf,
  type Files,
  readTemplate,
  readText,
  RULES_FOLDER,
  templateIds,
} from './new-game-template.ts';

export const USAGE = 'npm run new-game -- robot-tag [--from TEMPLATE]';

const GOOD_NAME = /^(?=.{1,32}$)[a-z][a-z0-9]*(-[a-z0-9]+)*$/;
/** Windows cannot make these folders, and tools pass over a folder called dist. */
const UNUSABLE_NAME = /^(con|prn|aux|nul|com\d|lpt\d|dist|test-results|playwright-report)$/;
const HELPERS_FOLDER = 'common';

/** The files that a new game adds or changes, by path. Throws, with a message for the user, if it cannot be made. */
export async function planNewGame(root: string, id: string, templateId = 'sumo'): Promise<Files> {
  checkName(root, id);
  const templates = templateIds(root).filter((each) => each !== HELPERS_FOLDER);
  if (!templates.includes(templateId)) {
    throw new Error(
      `There is no game '${templateId}' to copy. ` +
        (templates.length > 0
          ? `--from takes one of: ${templates.join(', ')}.`
          : `A template has a folder in both ${RULES_FOLDER} and ${CLIENT_FOLDER}, and none is left.`),
    );
  }
  const template = readTemplate(root, templateId);
  const [rulesRegistry, clientRegistry] = [RULES_REGISTRY, CLIENT_REGISTRY].map((path) =>
    readText(root, path),
  );

  const stem = id.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const [rulesName, clientName] = [`${stem}Game`, `${stem}Client`];
  const words = [rulesRegistry, ...template.files.values()].flatMap((content) =>
    typeof content === 'string' ? content.split(/\W+/) : [],
  );
  const clash = [rulesName, clientName].find((name) => words.includes(name));
  if (clash) throw taken(id, `the code already has a \`${clash}\``);
  if (isListed(clientRegistry, id)) throw taken(id, `${CLIENT_REGISTRY} lists it`);

  const style = (await resolveConfig(join(root, 'package.json'))) ?? {};
  const files = copyOf(template, id, rulesName, clientName)
    .set(RULES_REGISTRY, await withRules(rulesRegistry, id, rulesName, style))
    .set(CLIENT_REGISTRY, await withClient(clientRegistry, id, taglineOf(clientRegistry, templateId), style));
  const originals = new Set(template.files.values());
  for (const [path, content] of files) {
    if (typeof content === 'string' && !originals.has(content))
      files.set(path, await format(content, { ...style, filepath: path }));
  }
  return files;
}

function checkName(root: string, id: string): void {
  if (!GOOD_NAME.test(id) || UNUSABLE_NAME.test(id)) {
    throw new Error(
      `${id ? `'${id}' cannot name a game. ` : ''}Use up to 32 lower-case letters, digits and hyphens, starting with a letter:\n  ${USAGE}`,
    );
  }
  if (id === HELPERS_FOLDER) throw taken(id, 'that folder is for helpers that games share');
  for (const folder of [RULES_FOLDER, CLIENT_FOLDER]) {
    // On Windows and macOS, two names that differ only in case are one folder.
    const existing = readdirSync(join(root, folder)).find((name) => name.toLowerCase() === id);
    if (existing) throw taken(id, `${folder}/${existing} exists`);
  }
}

function taken(id: string, reason: string): Error {
  return new Error(`The name '${id}' is taken: ${reason}. Choose another.`);
}
