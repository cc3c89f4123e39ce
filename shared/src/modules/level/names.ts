// The naming convention, which the command and the view must read alike.
const TAGS = ['box', 'hull', 'hidden', 'look', 'sensor', 'grid'] as const;

/** Blender numbers a copy at the very end, and a tag is often typed after that. */
const COPY_NUMBER = /\.\d{3,}$/;

/** `Wall-box-hidden.001` has the name `Wall`, and the tags `box` and `hidden`. */
export function readName(node: string): { name: string; tags: (typeof TAGS)[number][] } {
  const name = node.trim().replace(COPY_NUMBER, '');
  const tag = TAGS.find((each) => name.toLowerCase().endsWith(`-${each}`));
  if (!tag) return { name, tags: [] };
  const rest = readName(name.slice(0, -tag.length - 1));
  return { name: rest.name, tags: [...rest.tags, tag] };
}
