// game.js is made by wasm-bindgen when the page is built, from the exports of src/page.rs.

export default function init(options: { module_or_path: Promise<Response> }): Promise<MiniquadExports>;
export function status(): string | undefined;
export function advanceWithoutFrame(): boolean;
export function actNow(): void;
export function focusTarget(index: number): void;
export function editField(text: string): void;
export function endField(isSubmitted: boolean): void;
