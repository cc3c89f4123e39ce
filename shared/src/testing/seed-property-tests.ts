import fc from 'fast-check';

// Every run tries the same cases, so a failure is never a matter of luck.
fc.configureGlobal({ seed: 15, numRuns: 500 });
