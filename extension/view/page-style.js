/** The look of popover.js. A string, since a shop's page can load no style sheet of ours; px, since rem is the shop's. */
export const PAGE_CSS = `
.popover, .checkout-button {
  all: initial;
  box-sizing: border-box;
  font: 14px/1.4 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}
.popover {
  color-scheme: light dark;
  --muted: light-dark(#555c6b, #b0b6c3);
  --line: light-dark(#dfe1e7, #424856);
  --accent: light-dark(#27408b, #a9c0ff);
  --wash: light-dark(#eef1f9, #303749);
  display: block;
  width: min(360px, 100vw - 16px);
  max-height: min(440px, 60vh);
  overflow: auto;
  overscroll-behavior: contain;
  overflow-wrap: anywhere;
  padding: 14px;
  border: 1px solid var(--line);
  border-radius: 12px;
  background: light-dark(#fff, #232731);
  color: light-dark(#1c2130, #eceef3);
  box-shadow: 0 10px 32px #0003, 0 1px 3px #0002;
}
.popover :where(p, ul) { margin: 0; padding: 0; list-style: none; }
.popover :where(button) { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
.popover > :nth-child(n + 3) { margin-top: 10px; }
.popover :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
.popover .icon, .checkout-button .icon {
  flex: none; width: 16px; height: 16px;
  fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round;
}
.popover .icon-button {
  float: right; display: grid; place-items: center;
  width: 28px; height: 28px; margin: -6px -6px 0 4px; border-radius: 8px; color: var(--muted);
}
.popover .icon-button:hover { background: var(--wash); }
.popover .topic { padding-left: 10px; border-left: 4px solid var(--group); }
.popover .topic div + div { margin-top: 4px; }
.popover .group { color: var(--muted); font-size: 12px; }
.popover .name { font-weight: 600; }
.popover .topic .name { font-size: 15px; }
.popover .link { min-height: 24px; color: var(--accent); text-decoration: underline; text-underline-offset: 2px; }
.popover .statute { display: inline-block; color: var(--muted); }
.popover .remark { color: var(--muted); }
.popover .flag { padding: 8px 10px; border-radius: 8px; background: light-dark(#fff4dc, #3b3120); }
.popover .flag .icon { margin-right: 6px; vertical-align: -3px; color: light-dark(#8a5200, #f5c26b); }
.popover .sentences { border-top: 1px solid var(--line); }
.popover .sentences li { margin-top: 8px; color: var(--muted); font-size: 13px; }
.popover .sentences li:not([aria-current]) {
  display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden;
}
.popover .sentences [aria-current] { color: inherit; }
.popover .tag {
  display: inline-block; padding: 3px 8px; border-radius: 6px;
  background: var(--wash); color: var(--accent); font-weight: 600; outline-offset: -2px;
}
.checkout-button {
  display: inline-flex; align-items: center; gap: 6px;
  padding: 5px 12px 5px 10px; border: 1px solid #fff8; border-radius: 16px;
  background: #27408b; color: #fff; box-shadow: 0 1px 4px #0004;
  font-size: 13px; font-weight: 600; white-space: nowrap; cursor: pointer;
}
.checkout-button .icon { color: #ffd166; }
.checkout-button:hover { background: #1b2f6b; }
.checkout-button:focus-visible { outline: 2px solid #27408b; outline-offset: 2px; box-shadow: 0 0 0 2px #fff; }
`;
