/** Each file's URL by its path, as `import.meta.glob` gives them. The build renames files, so paths are looked up. */
export type Files = Readonly<Record<string, string>>;

/** Takes 0 to 1. */
export type OnProgress = (share: number) => void;

/** Without `.` and `..`, and with forward slashes even where a tool on Windows wrote the path. */
export function tidyPath(path: string): string {
  const steps: string[] = [];
  for (const step of path.normalize().split(/[/\\]/)) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

export function listOf(names: readonly string[]): string {
  return [...new Set(names)].join(', ') || 'none';
}

/** Its errors finish a sentence that starts with the file's path. */
export async function download(files: Files, path: string, onProgress: OnProgress): Promise<Blob> {
  const key = Object.keys(files).find((each) => tidyPath(each) === path);
  if (key === undefined)
    throw new Error(`is not among the game's files. They are: ${listOf(Object.keys(files).map(tidyPath))}.`);
  try {
    return await readBody(await fetch(files[key]), onProgress);
  } catch (cause) {
    throw new Error(`could not be downloaded (${messageOf(cause)}).`, { cause });
  }
}

async function readBody({ ok, status, headers, body }: Response, onProgress: OnProgress): Promise<Blob> {
  if (!ok || !body) throw new Error(`the server answered ${status}`);
  // Of a compressed answer this is too few, so its share is full early.
  const expectedBytes = Number(headers.get('Content-Length')) || Infinity;
  const reader = body.getReader();
  const chunks: BlobPart[] = [];
  let bytes = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    bytes += read.value.length;
    onProgress(Math.min(1, bytes / expectedBytes));
  }
  return new Blob(chunks, { type: headers.get('Content-Type') ?? '' });
}

/** The decoders reject with errors, strings and plain objects. */
export function messageOf(thrown: unknown): string {
  const { message, error } = Object(thrown) as { message?: string; error?: string };
  return (message ?? error ?? String(thrown)).replace(/^THREE\.\w+: /, '').replace(/\.$/, '');
}
