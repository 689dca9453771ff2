// What `npm run types` must be told about the page, since it does not read the HTML.

/** A square of a grid. */
type Place = [row: number, col: number];

/** Those members of a type that an element may have. */
type MayHave<Kind, Member extends keyof Kind> = Partial<Pick<Kind, Member>>;

/** What the scripts keep on elements of their own making. */
interface Attached {
  place?: Place; // of a board's square
  entry?: any; // the slot that a row of the desk's clues is for
  parts?: Record<string, HTMLElement>; // of that row
}

/** An element that is found by id or selector, or that an event came to. It may be any control. */
interface PageElement
  extends
    HTMLElement,
    Attached,
    MayHave<HTMLAnchorElement, "hash">,
    MayHave<HTMLDialogElement, "close" | "open">,
    MayHave<HTMLFormElement, "reportValidity" | "requestSubmit">,
    MayHave<HTMLImageElement, "src">,
    MayHave<HTMLInputElement, "checked" | "disabled" | "name" | "type" | "value">,
    MayHave<HTMLInputElement, "list" | "placeholder" | "required" | "select">,
    MayHave<HTMLSelectElement, "selectedIndex"> {
  elements?: Iterable<PageElement> & Record<string, any>; // a form's fields, also by name
}

/** What `el` takes for a tag: any of its properties, with values that the browser converts. */
type PropertiesOf<Tag extends keyof HTMLElementTagNameMap> = Attached & {
  [Name in keyof HTMLElementTagNameMap[Tag]]?: unknown;
};

interface ParentNode {
  querySelector(selectors: string): PageElement | null;
  querySelectorAll(selectors: string): NodeListOf<PageElement>;
}

interface Element {
  closest(selectors: string): PageElement | null;
}

interface Document {
  readonly activeElement: PageElement | null;
  getElementById(id: string): PageElement | null;
}

interface UIEvent {
  readonly target: PageElement;
}
