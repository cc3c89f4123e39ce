import type { Settings } from '../config/settings.ts';

/**
 * The page's security headers. Dev sends the same, so that nothing breaks only after a build. There Vite
 * adds styles to the page, which it marks with `styleNonce`.
 */
export function pageHeaders(settings: Settings, styleNonce?: string): Map<string, string> {
  return new Map([
    ['Content-Security-Policy', contentSecurityPolicy(settings, styleNonce)],
    ['X-Content-Type-Options', 'nosniff'],
    // A link holds its room's code.
    ['Referrer-Policy', 'same-origin'],
    ['Permissions-Policy', 'camera=(), microphone=(), geolocation=()'],
  ]);
}

function contentSecurityPolicy(settings: Settings, styleNonce: string | undefined): string {
  const { EXTRA_SOURCES, FRAME_ANCESTORS, VITE_RELAY_URL } = settings;
  const sites = EXTRA_SOURCES.filter((source) => source !== "'unsafe-eval'");
  const servers = [VITE_RELAY_URL ?? [], sites].flat().flatMap((url) => [url, url.replace(/^http/, 'ws')]);
  // Loaders unpack a model's textures to blob: and data: URLs, and run their decoders in blob: workers.
  const unpacked = ['data:', 'blob:'];
  const directives = {
    'default-src': ["'self'", ...sites],
    'connect-src': ["'self'", ...servers, ...unpacked],
    'script-src': ["'self'", "'wasm-unsafe-eval'", ...EXTRA_SOURCES],
    'worker-src': ["'self'", 'blob:', ...sites],
    'style-src': ["'self'", ...sites, ...(styleNonce ? [`'nonce-${styleNonce}'`] : [])],
    'img-src': ["'self'", ...sites, ...unpacked],
    'media-src': ["'self'", ...sites, ...unpacked],
    'font-src': ["'self'", ...sites, ...unpacked],
    'object-src': ["'none'"],
    'base-uri': ["'none'"],
    'form-action': ["'self'"],
    'frame-ancestors': ["'self'", ...FRAME_ANCESTORS],
  };
  return Object.entries(directives)
    .map(([name, sources]) => [name, ...new Set(sources)].join(' '))
    .join('; ');
}
