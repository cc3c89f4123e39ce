// Writes the brand of client/src/hooks.ts into the built page, where a link's preview and the first paint can see it.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type HtmlTagDescriptor, normalizePath, type Plugin, runnerImport } from 'vite';
import { readEntries } from './registered-games.ts';
import type { Brand, PageHooks } from './src/page-hooks.ts';
import { textOf } from './src/words/catalogue.ts';

const HOOKS = join(import.meta.dirname, 'src', 'hooks.ts');
const COLORS_ID = 'virtual:brand.css';
const USUAL_ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath fill='%2345e0d0' d='M1 2l7 6-7 6zM8 2l7 6-7 6z'/%3E%3C/svg%3E";

export function brand(): Plugin[] {
  let known: Brand = {};
  return [
    {
      name: 'brand',
      resolveId: (id) => (id === COLORS_ID ? `\0${id}` : undefined),
      // A style sheet, since the page's policy allows no style in its HTML.
      async load(id) {
        if (id !== `\0${COLORS_ID}`) return undefined;
        this.addWatchFile(HOOKS);
        const colors = Object.entries((await readBrand()).colors ?? {});
        return `html:root { ${colors.map(([name, color]) => `--${name}: ${color};`).join(' ')} }`;
      },
      // Before Vite's own pass, which then builds the pictures as it does any that the HTML names.
      transformIndexHtml: {
        order: 'pre',
        async handler(_, { path }) {
          return path === '/index.html' ? tagsOf((known = await readBrand())) : [];
        },
      },
    },
    {
      name: 'brand-addresses',
      transformIndexHtml: (html) =>
        html.replace(/(?<="og:image" content=")[^"]+/, (picture) =>
          known.url ? new URL(picture, known.url).href : picture,
        ),
    },
  ];
}

/** A file without a brand is not run, so it may use the browser as it likes. */
async function readBrand(): Promise<Brand> {
  if (!/\bbrand\s*[:,}]/.test(readFileSync(HOOKS, 'utf8'))) return {};
  const options = { root: import.meta.dirname, build: { assetsInlineLimit: 0 } };
  const { module } = await runnerImport<{ hooks: PageHooks }>(HOOKS, options).catch((cause: unknown) => {
    throw new Error(
      `client/src/hooks.ts threw as the build read its brand. That happens in Node, so use the browser only inside its functions. ${String(cause)}`,
    );
  });
  const { brand: found = {} } = module.hooks;
  if (found.url && !URL.canParse(found.url))
    throw new Error(
      `brand.url in client/src/hooks.ts is '${found.url}'. Write it like https://example.com/game/.`,
    );
  return found;
}

async function tagsOf({ title, description, icon, picture, colors }: Brand): Promise<HtmlTagDescriptor[]> {
  const [first] = await readEntries();
  const name = textOf(title ?? first?.title ?? '');
  const about = description ?? textOf(first?.tagline ?? '');
  const metas = [
    { name: 'theme-color', content: colors?.night ?? '#0d1020' },
    { name: 'description', content: about },
    { name: 'twitter:card', content: picture && 'summary_large_image' },
    { property: 'og:title', content: name },
    { property: 'og:description', content: about },
    { property: 'og:image', content: picture && pathOf(picture) },
  ];
  const tags = [
    { tag: 'title', children: name.replaceAll('&', '&amp;').replaceAll('<', '&lt;') },
    { tag: 'link', attrs: { rel: 'icon', href: icon ? pathOf(icon) : USUAL_ICON } },
    ...metas.filter(({ content }) => content).map((attrs) => ({ tag: 'meta', attrs })),
  ];
  return tags.map((tag) => ({ ...tag, injectTo: 'head' }));
}

/** As Vite wants it in HTML. `new URL('./icon.png', import.meta.url)` names a file when it is run here. */
function pathOf(picture: string): string {
  if (picture.startsWith('file:'))
    return `/${normalizePath(relative(import.meta.dirname, fileURLToPath(picture)))}`;
  return URL.canParse(picture) ? picture : picture.replace(/^\.?\/?/, '/');
}
