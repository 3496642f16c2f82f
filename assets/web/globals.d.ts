// The globals of miniquad's gl.js that the page uses, and the page's own.

interface MiniquadExports {
  memory: WebAssembly.Memory;
  main(): void;
  resize(width: number, height: number): void;
  key_down(key: number, modifiers: number, repeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(codePoint: number): void;
  mouse_down(x: number, y: number, button: number): void;
  mouse_wheel(right: number, up: number): void;
  mouse_up(x: number, y: number, button: number): void;
  touch(phase: number, id: number, x: number, y: number): void;
  focus(hasFocus: boolean): void;
}

interface Window {
  importObject: { env: Record<string, unknown> };
  wasm_memory: WebAssembly.Memory;
  wasm_exports: MiniquadExports;
  animation(): void;
  dpi_scale(): number;
  into_sapp_keycode(code: string): number | undefined;
  resize(canvas: HTMLCanvasElement, tell?: MiniquadExports["resize"]): void;
  powderlinePage: object;
  powderline: { status(): unknown };
}
