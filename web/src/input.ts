// Drops stray clicks and recovers the focus, when controls appear and disappear.

/**
 * The first click of a double click may open a dialog or move the page, and so put another control under the pointer.
 * Nobody chose that control, so the second click is dropped.
 */
export function ignoreStraySecondClicks(): void {
  let first: Element | null = null;
  const check = (event: MouseEvent) => {
    const target = event.target as Element;
    const control = target.closest("label") ?? target.closest("button, a, summary, input");
    if (event.detail === 1) {
      first = control;
    } else if (event.detail > 1 && control && control !== first) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", check, { capture: true });
}

/** When the focused control disappears, the focus goes to the card that held it, and not to the top of the page. */
export function keepFocusNearby(): void {
  let path: EventTarget[] = [];
  addEventListener("focusin", (event) => {
    path = event.composedPath();
  });
  const recover = () => {
    const [focused, ...around] = path.filter((target) => target instanceof HTMLElement);
    if (focused && !focused.isConnected && document.activeElement === document.body) {
      const card = around.find((element) => element.isConnected && element.matches(".card"));
      const nearest = card ?? document.querySelector("main");
      nearest?.setAttribute("tabindex", "-1");
      nearest?.focus({ preventScroll: true });
    }
  };
  new MutationObserver(recover).observe(document.body, { childList: true, subtree: true });
}
