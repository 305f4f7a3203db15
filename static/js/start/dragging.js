// Reorders the name chips by dragging. A press that hardly moves stays a tap.
const MIN_DRAG_PX = 10;

export function allowDragging(list, move) {
  const placeOf = (element) => [...list.children].indexOf(element?.closest("li"));
  let drag;

  list.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    drag = target.matches("button") && { place: placeOf(target), x, y };
  });
  list.addEventListener("pointermove", (event) => {
    const { clientX: x, clientY: y } = event;
    if (!drag || !event.buttons) return;
    if (!drag.boxes && Math.hypot(x - drag.x, y - drag.y) < MIN_DRAG_PX) return;
    // Uses the positions at the start, or a long and a short name would swap back and forth.
    drag.boxes ??= [...list.children].map((item) => item.getBoundingClientRect());
    list.setPointerCapture(event.pointerId);
    const over = drag.boxes.findIndex(
      (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
    );
    if (over >= 0 && over !== drag.place) {
      move(drag.place, over);
      drag.place = over;
    }
    list.children[drag.place].firstChild.classList.add("dragged");
  });
  for (const type of ["pointerup", "pointercancel"]) {
    list.addEventListener(type, () => {
      list.querySelector(".dragged")?.classList.remove("dragged");
      drag = null;
    });
  }
}
