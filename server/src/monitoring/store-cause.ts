/** Fit for a log. A file error's message would name a world's code, which lets people in. */
export function causeOf(error: unknown): string {
  const { code, message, path } = Object(error) as NodeJS.ErrnoException;
  return (path ? message.split(',')[0] : message) || code || String(error);
}
