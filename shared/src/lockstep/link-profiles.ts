// The arena's tests in a copy made from 0.1.0 import these names.
export { NETWORK_PROFILES as LINK_PROFILES, type NetworkProfile as LinkProfile } from './network-profiles.ts';
