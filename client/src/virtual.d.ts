// What client/registered-games.ts makes for the page.

declare module 'virtual:cards' {
  /** Each picture's address, by its path. */
  const cards: Readonly<Record<string, string>>;
  export default cards;
}

declare module 'virtual:frozen-rules' {
  /** How to download each file, by its path. */
  const files: Readonly<Record<string, () => Promise<unknown>>>;
  export default files;
}
