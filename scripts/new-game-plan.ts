import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';

const TEMPLATE = 'sumo';
const SIDES = [
  { folder: 'shared/src/games', suffix: 'Game' },
  { folder: 'client/src/games', suffix: 'Client' },
];
const GOOD_NAME = /^(?=.{1,32}$)[a-z][a-z0-9]*(-[a-z0-9]+)*$/;
/** Windows cannot make these folders, and tools pass over a folder called dist. */
const UNUSABLE_NAME = /^(con|prn|aux|nul|com\d|lpt\d|dist|test-results|playwright-report)$/;

/** The files that a new game adds or changes, by path. Throws, with a message for the user, if it cannot be made. */
export async function planNewGame(root: string, id: string): Promise<Map<string, string>> {
  if (!GOOD_NAME.test(id) || UNUSABLE_NAME.test(id)) {
    throw new Error(
      `${id ? `'${id}' cannot name a game. ` : ''}Use up to 32 lower-case letters, digits and hyphens, starting with a letter:\n  npm run new-game -- robot-tag`,
    );
  }
  const read = (path: string): string => readFileSync(join(root, path), 'utf8');
  const stem = id.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const title = id[0].toUpperCase() + id.slice(1).replaceAll('-', ' ');
  const renamed = (text: string): string =>
    text.replace(/\b(sumo|Sumo)(Game|Client)?\b/g, (_, word, suffix) =>
      suffix ? stem + suffix : word === TEMPLATE ? id : title,
    );

  const files = new Map<string, string>();
  for (const { folder, suffix } of SIDES) {
    const [registry, template, name] = [`${folder}/index.ts`, `${folder}/${TEMPLATE}`, stem + suffix];
    if (!existsSync(join(root, template)))
      throw new Error(`${template} is gone, so there is no game to copy.`);
    const sources = readdirSync(join(root, template), { recursive: true, encoding: 'utf8' }).filter((file) =>
      /\.(ts|css)$/.test(file),
    );
    const usedNames = [registry, ...sources.map((file) => `${template}/${file}`)].flatMap((path) =>
      read(path).split(/\W+/),
    );
    if (existsSync(join(root, folder, id)) || usedNames.includes(name))
      throw new Error(`The name '${id}' is taken. Choose another.`);
    for (const file of sources) files.set(`${folder}/${id}/${file}`, renamed(read(`${template}/${file}`)));
    files.set(registry, registered(read(registry), name, id, registry));
  }

  const style = await resolveConfig(join(root, 'package.json'));
  for (const [path, text] of files) files.set(path, await format(text, { ...style, filepath: path }));
  return files;
}

function registered(source: string, name: string, id: string, path: string): string {
  const parts = /^(.*^import [^;]*;)(.*= \[)([^\]]*)(\];\s*)$/ms.exec(source);
  if (!parts)
    throw new Error(`${path} no longer ends with its list of games, so the new one cannot be added to it.`);
  const [, imports, middle, list, end] = parts;
  const names = [...list.split(',').filter((entry) => entry.trim()), name];
  return `${imports}\nimport { ${name} } from './${id}/index.ts';${middle}${names.join(', ')}${end}`;
}
