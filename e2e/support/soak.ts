/** Set by `npm run test:soak`, in which a test may try more seeds or play for longer. */
export const IS_SOAK = Boolean(process.env.SOAK);
