// Safari before 15.4, Firefox before 121 and Chrome before 105 keep the plain entry form.
export const isSupported = Boolean(
  Array.prototype.findLast &&
    window.BroadcastChannel &&
    window.HTMLDialogElement &&
    CSS.supports("selector(:has(a))"),
);
