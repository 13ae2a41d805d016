/** Restyles the page's elements by finished animations, which need no change to the elements themselves. */

export class Restyling {
  /** @type {Map<Element, Animation[]>} */
  #animations = new Map();

  elements() {
    return [...this.#animations.keys()];
  }

  /** @param {Element} element */
  has(element) {
    return this.#animations.has(element);
  }

  /** @param {Element} element @param {Keyframe} style */
  add(element, style) {
    const animation = element.animate([style], { fill: "forwards" });
    animation.persist();
    this.#animations.set(element, [...(this.#animations.get(element) ?? []), animation]);
  }

  /** @param {Element[]} elements */
  undo(elements = this.elements()) {
    for (const element of elements) {
      for (const animation of this.#animations.get(element) ?? []) animation.cancel();
      this.#animations.delete(element);
    }
  }
}
