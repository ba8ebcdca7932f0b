// The text of a box that takes a whole number.

export class WholeNumber {
  /** The number, or `null` if the text is blank or anything else than a number in the range. */
  readonly value: number | null;

  constructor(
    readonly text: string,
    readonly least = 0,
    readonly most = 255,
  ) {
    const number = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    this.value = number >= least && number <= most ? number : null;
  }

  get isValidOrBlank(): boolean {
    return this.value !== null || this.text.trim() === "";
  }
}
