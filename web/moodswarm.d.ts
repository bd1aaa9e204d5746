// What wasm-bindgen makes of the game's exports, so that the page can be checked with no build.

export default function init(from: { module_or_path: Promise<Response> | BufferSource }): Promise<unknown>;
export function start(): void;
export function hide(): void;
export function command(words: string[]): void;
