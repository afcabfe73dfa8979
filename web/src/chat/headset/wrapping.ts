// Breaks text into rows for a painted panel. A column is one Latin letter, and an ideograph or emoji takes two.
const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff00-\uff60]/u;
/** A letter with its marks, or emoji that are joined into one. */
const LETTER = /.(?:[\p{M}\p{Emoji_Modifier}]|\u200d.){0,12}/gsu;

/** With `atSpaces` it breaks between words where it can. Without, no character is left out. */
export function rowsOf(text: string, columns: number, atSpaces = true): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const rows: string[] = [];
    let [row, width, space] = ['', 0, { end: 0, width: 0 }];
    for (const letter of paragraph.match(LETTER) ?? []) {
      const [isSpace, size] = [atSpaces && letter === ' ', WIDE.test(letter) ? 2 : 1];
      if (width + size > columns && !isSpace) {
        const cut = space.end > 0 ? space : { end: row.length, width };
        rows.push(atSpaces ? row.slice(0, cut.end).trimEnd() : row);
        [row, width, space] = [row.slice(cut.end), width - cut.width, { end: 0, width: 0 }];
      }
      row += letter;
      width += size;
      if (isSpace) space = { end: row.length, width };
    }
    return atSpaces && !row.trim() ? rows : [...rows, row];
  });
}
